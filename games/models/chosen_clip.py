from django.db import models

from games.core.clips import Clip
from games.models.event import Event


class ChosenClip(models.Model):
    """Holds what a host chose for a song in the sound check. It outlasts the event's cards."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="chosen_clips")
    label = models.TextField()
    # This is the clip that the list gave it at the time, if any.
    listed = models.JSONField(null=True)
    # With none, the song is called by name.
    clip = models.JSONField(null=True)
    # The host heard that this file is this song. A correction of its name takes that back.
    is_confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"clip for {self.label}"

    @property
    def listed_file(self) -> str:
        """Songs of one name in two lists are the same song, unless the lists say otherwise."""
        return str(self.listed[0]) if self.listed else ""

    def laid_over(self, listed: Clip | None) -> Clip | None:
        """Whatever has been edited in the list since wins."""
        chosen, then = Clip.from_stored(self.clip), Clip.from_stored(self.listed) or Clip("")
        if not (chosen and listed):
            return chosen
        parts = zip(chosen, then, listed, strict=True)
        return Clip._make(own if was == now else now for own, was, now in parts)
