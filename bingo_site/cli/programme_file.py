"""Reads the TOML file of `bingo make --programme`, whose rounds take the command's own options."""

import datetime
import tomllib
from pathlib import Path
from typing import Annotated, Any

import click
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bingo_site.cli.inputs import Chosen
from bingo_site.command_errors import BadInput, unreadable

# These options are about the whole order, so a round cannot have its own.
_OF_THE_ORDER = {
    *("cards", "seed", "out", "json_file", "rounds", "round_labels", "round_colours", "books"),
    *("per_book", "cover", "one_winner", "after", "reprint", "only", "programme", "avoid"),
    *("reshuffle", "in_play", "from_round", "players", "calling_cards", "calling_card_size"),
    "pads",
}


class PrizeTable(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    pattern: str
    name: str = ""


class RoundTable(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    label: str = ""
    colour: str = ""
    prizes: list[PrizeTable | str] = []
    skip_unused: bool = False


class ProgrammeFile(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    name: Annotated[str, Field(max_length=100)] = ""
    date: datetime.date | None = None
    logo: str = ""
    language: str = ""
    one_winner: bool = False
    rounds: list[RoundTable] = Field(alias="round")


def read_programme(path: Path) -> ProgrammeFile:
    try:
        return ProgrammeFile.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except OSError as error:
        raise unreadable(path, error) from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = " ".join(str(p + 1 if isinstance(p, int) else p) for p in fault["loc"][:4])
        raise BadInput(f"{path}, {where}: {fault['msg']}. See bingo make --help.") from None
    except ValueError as error:
        raise BadInput(f"{path} is not TOML in UTF-8: {error}. Mend it there.") from None


def options_of(table: RoundTable, folder: Path) -> Chosen:
    """Returns a round's options as if they had been given to the command."""
    context = click.get_current_context()
    parameters = {
        flag.lstrip("-").replace("-", "_"): parameter
        for parameter in context.command.params
        for flag in parameter.opts
    }
    parameters["list"] = parameters.pop("file")
    chosen: dict[str, Any] = {}
    for key, value in (table.model_extra or {}).items():
        parameter = parameters.get(key.replace("-", "_"))
        if not parameter or parameter.name in _OF_THE_ORDER or key.startswith("players"):
            raise BadInput(f"A round takes no “{key}”. See bingo make --help.")
        try:
            typed = parameter.type_cast_value(context, str(value))
        except click.BadParameter as error:
            raise BadInput(f"“{key}” is wrong: {error.message}") from None
        chosen[parameter.name or ""] = folder / typed if isinstance(typed, Path) else typed
    return chosen
