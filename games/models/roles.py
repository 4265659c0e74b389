"""Holds the one table of who may do what in a workspace."""

from enum import Enum, auto

from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    EDITOR = "editor", _("Editor")
    HELPER = "helper", _("Helper")


class Action(Enum):
    # This shows the events, their results and the team's members.
    SEE = auto()
    # This calls, checks claims, awards and works the door.
    HOST = auto()
    # This reads and changes lists, games, orders and guests, which hold coming calls and addresses.
    EDIT = auto()
    # This changes the team and its webhooks, and takes work out of it.
    MANAGE = auto()


# In its own workspace, an account is the owner.
MAY = {
    Role.OWNER: {Action.SEE, Action.HOST, Action.EDIT, Action.MANAGE},
    Role.EDITOR: {Action.SEE, Action.HOST, Action.EDIT},
    Role.HELPER: {Action.SEE, Action.HOST},
}


def roles_that_may(action: Action) -> list[Role]:
    return [role for role, actions in MAY.items() if action in actions]
