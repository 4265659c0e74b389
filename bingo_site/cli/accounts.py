"""These commands act on an account."""

from typing import TYPE_CHECKING

import click

from bingo_site.command_errors import BadInput

if TYPE_CHECKING:
    from bingo_site.accounts.models import User


@click.command()
@click.argument("email")
@click.option("--name", default="", help="What the new token is for.")
@click.option("--list", "show", is_flag=True, help="List the account's tokens instead.")
@click.option("--revoke", metavar="TOKEN", help="Revoke this one, or the one with this ending.")
def token(email: str, name: str, show: bool, revoke: str | None) -> None:
    """Print a new API token for EMAIL, creating the account if need be."""
    user = _account(email, create=not show and revoke is None)
    from bingo_site.accounts.models import ApiToken
    from bingo_site.accounts.views import TokenForm

    if revoke is not None:
        if not ApiToken.revoke(user, revoke):
            raise BadInput(f"{user.email} has no such token. See them with --list.")
    elif show:
        for each in user.api_tokens.all():
            click.echo(f"{each.last_characters}\t{each.created_at:%Y-%m-%d}\t{each.name}")
    elif (form := TokenForm({"name": name})).is_valid():
        click.echo(ApiToken.issue(user, form.cleaned_data["name"]))
    else:
        raise BadInput(f"--name: {form.errors['name'][0]}")


@click.command()
@click.argument("email")
@click.argument("new_email")
def rename(email: str, new_email: str) -> None:
    """Give the account of EMAIL another address."""
    user = _account(email, create=False)
    user.email = _validated_email(new_email)
    if type(user).objects.filter(email=user.email).exists():
        raise BadInput(f"{user.email} has an account already. Rename or delete that one first.")
    user.save(update_fields=["email"])


@click.command()
@click.argument("email")
def operator(email: str) -> None:
    """Make EMAIL an operator, creating the account if need be."""
    user = _account(email)
    type(user).objects.create_superuser(user.email)
    click.echo(f"{user.email} can now use /site/ and /admin/.", err=True)


def _validated_email(email: str) -> str:
    from django.core.exceptions import ValidationError

    from bingo_site.accounts.models import User

    try:
        User(email=email).clean_fields(exclude=["password"])
    except ValidationError:
        raise BadInput(f"“{email}” is not an email address. Use name@example.org.") from None
    return email.lower()


def _account(email: str, create: bool = True) -> "User":
    from bingo_site import startup

    startup.load_django()
    from bingo_site.accounts.models import User

    email = _validated_email(email)
    startup.migrate()
    if not create and not User.objects.filter(email=email).exists():
        raise BadInput(f"There is no account for {email}. Check the address.")
    return User.objects.for_email(email)
