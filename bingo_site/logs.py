import logging
import re

_TOKEN_IN_PATH = re.compile(r"(/[adhjprsu]/|/door/|/reservation/|/accounts/enter/)[\w:.%-]+")


class RedactingFormatter(logging.Formatter):
    """Hides tokens, since errors quote the request's path and some paths are secrets."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_PATH.sub(r"\1…", super().format(record))
