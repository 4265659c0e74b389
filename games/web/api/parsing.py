"""Reads JSON bodies, after counting what they hold."""

import json
import re
from itertools import islice
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

from games.core.lists.limits import MAX_ITEMS, MAX_ROWS
from games.core.refusal import Refusal

# The fullest body is a list with four arrays, each with room for repeats.
MAX_VALUES = 5 * MAX_ROWS
# This finds a string, with the array that it names if any, or else the start of another value.
_TOKEN = re.compile(r'"([^"\\]*+(?>\\.[^"\\]*+)*+)"?(\s*+:\s*+\[)?|[,\[{]', re.DOTALL)
# A value has at most a comma, a key and itself.
_MOST_TOKENS = 3 * MAX_VALUES


class TooManyValues(Refusal):
    code = "too_large"
    http_status = 413


class CountingParser(Parser):
    """Parsed, a few megabytes of tiny values would take seconds and hundreds of megabytes."""

    def parse_body(self, request: HttpRequest) -> Any:
        text = request.body.decode(json.detect_encoding(request.body), "surrogatepass")
        values, array = 0, None
        for token in islice(_TOKEN.finditer(text), _MOST_TOKENS):
            values += token.lastindex != 1
            array = token[1] if token.lastindex == 2 else array
            if values > MAX_VALUES:
                raise TooManyValues(
                    array,
                    f"The body holds over {MAX_VALUES:,} values, and a list holds up to "
                    f"{MAX_ITEMS:,} items. Send fewer.",
                )
        return json.loads(text)
