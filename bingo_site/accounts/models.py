import hashlib
import secrets
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models, transaction
from django.db.models import Q

from games.events import deletion
from games.locales import locale_of
from games.models import Event, Game, WordList
from games.models.log import Actor
from games.models.workspace import Workspace
from games.teams import membership

MAX_TOKEN_NAME_LENGTH = 100
# The link in the terminal of `bingo serve` signs this account in.
OWNER_EMAIL = "me@localhost"


class UserManager(BaseUserManager["User"]):
    def for_email(self, email: str) -> "User":
        """Returns the account with this address, made now if there is none."""
        return self.get_or_create(email=email.lower(), defaults={"password": make_password(None)})[
            0
        ]

    def operators(self) -> models.QuerySet["User"]:
        return self.filter(is_superuser=True, is_active=True)

    def create_superuser(self, email: str, **unused: Any) -> "User":
        user = self.for_email(email)
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])
        return user


class User(AbstractBaseUser, PermissionsMixin):
    """An account is an email address. Nobody has a password."""

    email = models.EmailField(unique=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    invited_at = models.DateTimeField(null=True, blank=True, editable=False)
    guest_mails_a_day = models.PositiveIntegerField(
        null=True, blank=True, help_text="Left blank, BINGO_GUEST_MAILS_A_DAY holds."
    )
    # Left blank, the site follows the browser. Mail follows the one that was last used.
    language = models.CharField(max_length=10, blank=True)
    browser_language = models.CharField(max_length=10, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            is_new = self._state.adding
            super().save(*args, **kwargs)
            if is_new:
                Workspace.objects.create(account=self)

    def clean(self) -> None:
        self.email = self.email.lower()

    @property
    def can_get_mail(self) -> bool:
        return not self.email.endswith("@localhost")

    @property
    def is_only_invited(self) -> bool:
        """Nobody has used it, by a sign-in or by a token, so it holds nothing."""
        if not self.invited_at or self.last_login or self.is_staff or self.api_tokens.exists():
            return False
        return not self.has_work

    @property
    def has_work(self) -> bool:
        return any(kind.of(self.workspace.pk).exists() for kind in (WordList, Game, Event))

    @property
    def reading_language(self) -> str:
        usual = self.browser_language or settings.LANGUAGE_CODE
        return locale_of(self.language, usual) if self.language else usual

    def delete_with_files(self) -> None:
        """Its teams stay whole. It is refused while one of them has no other owner."""
        with membership.leaving_every_team(self.workspace, Actor("organiser", self.pk)):
            deletion.empty_workspace(self.workspace.pk)
            self.delete()


class ApiToken(models.Model):
    """Only a hash is kept. A fast one will do, since the tokens are long and random."""

    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    last_characters = models.CharField(max_length=4, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"bingo_…{self.last_characters}"

    @classmethod
    def issue(cls, owner: User, name: str = "", secret: str = "") -> str:
        token = cls.from_secret(secret or secrets.token_hex())
        cls.objects.create(
            owner=owner, name=name, digest=_digest(token), last_characters=token[-4:]
        )
        return token

    @staticmethod
    def from_secret(secret: str) -> str:
        return f"bingo_{_digest(secret)[:48]}"

    @classmethod
    def revoke(cls, owner: User, token_or_ending: str) -> int:
        """Returns how many matched."""
        named = Q(digest=_digest(token_or_ending)) | Q(last_characters=token_or_ending)
        return cls.objects.filter(named, owner=owner).delete()[0]

    @staticmethod
    def owner_of(token: str) -> User | None:
        owners = User.objects.select_related("workspace").filter(api_tokens__digest=_digest(token))
        return next((user for user in owners if user.is_active), None)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
