"""Commands that act on an account."""

from typing import TYPE_CHECKING

import click

from bingo_site.cli.errors import BadInput

if TYPE_CHECKING:
    from bingo_site.accounts.models import User


@click.command()
@click.argument("email")
def token(email: str) -> None:
    """Print a new API token for EMAIL, creating the account if need be."""
    user = _account(email)
    from bingo_site.accounts.models import ApiToken

    click.echo(ApiToken.issue(user))


@click.command()
@click.argument("email")
def operator(email: str) -> None:
    """Let EMAIL into the admin, creating the account if need be."""
    user = _account(email)
    type(user).objects.create_superuser(user.email)
    click.echo(f"{user.email} can now use /admin/.", err=True)


def _account(email: str) -> "User":
    from django.core.exceptions import ValidationError

    from bingo_site import startup

    startup.load_django()
    from bingo_site.accounts.models import User

    try:
        User(email=email).clean_fields(exclude=["password"])
    except ValidationError:
        raise BadInput(f"“{email}” is not an email address. Use name@example.org.") from None
    startup.migrate()
    return User.objects.for_email(email)
