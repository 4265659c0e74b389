from bingo_site.static_files import StaticFilesMiddleware


class ListedOnceMiddleware(StaticFilesMiddleware):
    """A server lists the static files once. Each of Django's test clients would do it again."""

    _listed = {}

    def add_files_from_finders(self):
        if not self._listed:
            super().add_files_from_finders()
            self._listed.update(self.files)
        self.files.update(self._listed)
