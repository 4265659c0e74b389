import logging
import re

_TOKEN_IN_PATH = re.compile(r"(/[dhjps]/|/accounts/enter/)\w+")


class WithoutTokens(logging.Formatter):
    """Errors quote the request's path, and some paths are secrets."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_PATH.sub(r"\1…", super().format(record))
