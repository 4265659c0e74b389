from collections.abc import Sequence
from typing import Any

from django.db import models

from games.core.language import message_from_json, message_to_json


class MessagesField(models.JSONField[Sequence[str], list[str]]):
    """Stores what a list of messages says, and loads it in the language of whoever is reading."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return stored and [message_from_json(each) for each in stored]

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            value = [message_to_json(each) for each in value]
        return super().get_prep_value(value)
