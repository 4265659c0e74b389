"""Settings come from the environment. Each unset one falls back to its embedded default."""

import re
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

from django.conf import global_settings
from django.utils.translation import to_language
from environ import Env

from bingo_site import data_folder
from bingo_site import environment as env
from games.core import language
from games.core.reach import Reach, reach_of

_WEB = ["http", "https"]

# The site

BINGO_BASE_URL = env.address("BINGO_BASE_URL", _WEB, "http://127.0.0.1:8000").rstrip("/")
BINGO_KEEP_DAYS = env.count("BINGO_KEEP_DAYS", 30)
if urlsplit(BINGO_BASE_URL).path or not urlsplit(BINGO_BASE_URL).hostname:
    raise env.BadSetting("BINGO_BASE_URL", "the address of a host, with no path")
SECRET_KEY = env.text("BINGO_SECRET_KEY") or data_folder.secret_key()

_base = urlsplit(BINGO_BASE_URL)
BINGO_REACH = reach_of(_base.hostname or "")
# While `bingo serve` lets phones in, this file holds their address.
BINGO_NETWORK_NOTE: Path | None = None
if BINGO_REACH == Reach.COMPUTER:
    with suppress(RuntimeError):
        BINGO_NETWORK_NOTE = data_folder.location() / "network-address"
ALLOWED_HOSTS = [_base.hostname or "", "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.text("BINGO_EXTRA_HOSTS").replace(",", " ").split()
CSRF_TRUSTED_ORIGINS = [f"{_base.scheme}://{_base.netloc}"]
BINGO_PROXIES = env.count("BINGO_PROXIES", 0, least=0)
BINGO_METRICS_TOKEN = env.text("BINGO_METRICS_TOKEN")
BINGO_WEBHOOK_HOSTS = re.findall(r"[^\s,]+", env.text("BINGO_WEBHOOK_HOSTS").lower())
if not all(re.fullmatch(r"[\w.:\[\]-]+", host, re.ASCII) for host in BINGO_WEBHOOK_HOSTS):
    raise env.BadSetting(
        "BINGO_WEBHOOK_HOSTS", "hosts such as crm.internal or 10.0.0.5:8080, with commas between"
    )
# Only the origin: the paths of download pages are secrets.
SECURE_REFERRER_POLICY = "strict-origin"
if _base.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _base.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These two ask for HSTS on subdomains, which are not ours, and for preloading, which lasts.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    if len(SECRET_KEY) < 50 or len(set(SECRET_KEY)) < 5:
        raise env.BadSetting("BINGO_SECRET_KEY", "at least 50 random characters on a public site")
# Room for the largest list, pasted and percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
# Above a list's limit, so that too many pictures get our own explanation.
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000
# A correction's form has a field for each prize of a hundred rounds.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1_200

# Limits for each account, together with the teams that it sponsors.
BINGO_ORDERS_IN_FLIGHT = env.count("BINGO_ORDERS_IN_FLIGHT", 20)
BINGO_ORDERS_A_MINUTE = env.count("BINGO_ORDERS_A_MINUTE", 120)
BINGO_CARDS_A_DAY = env.count("BINGO_CARDS_A_DAY", 2_000_000, most=10**12)
BINGO_PICTURES_A_DAY = env.count("BINGO_PICTURES_A_DAY", 2_000)
BINGO_RESENDS_AN_HOUR = env.count("BINGO_RESENDS_AN_HOUR", 10)
BINGO_INVITATIONS_A_DAY = env.count("BINGO_INVITATIONS_A_DAY", 50)
BINGO_MAX_LISTS = env.count("BINGO_MAX_LISTS", 2_000)
BINGO_MAX_GAMES = env.count("BINGO_MAX_GAMES", 5_000)
BINGO_MAX_STORED_MB = env.count("BINGO_MAX_STORED_MB", 1_000)

INSTALLED_APPS = [
    "bingo_site",
    "bingo_site.accounts",
    "bingo_site.manual",
    "bingo_site.operating",
    "games",
    "allauth",
    "allauth.account",
    "django_htmx",
    "ninja",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "bingo_site.operating.gate.NetworkGateMiddleware",
    "bingo_site.health.ProbeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "bingo_site.security.ContentSecurityPolicyMiddleware",
    "bingo_site.static_files.StaticFilesMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.web.time_zones.TimeZoneMiddleware",
    "games.web.api.errors.ErrorShapeMiddleware",
    "bingo_site.body_limits.BodyLimitMiddleware",
    "games.web.submissions.SubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "bingo_site.accounts.language.AccountLanguageMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.web.admission.AdmissionMiddleware",
    "games.web.outages.OutageMiddleware",
    "games.web.refusals.RefusalMiddleware",
    "games.web.ended_sign_in.EndedSignInMiddleware",
]
# Each feature keeps its templates and its static files in its own package.
_GAMES = Path(__file__).parents[1] / "games"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": sorted(_GAMES.glob("*/templates")),
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {name: f"games.web.tags.{name}" for name in ("fractions", "punctuation")},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "bingo_site.context_processors.site_details",
                "bingo_site.context_processors.workspaces",
            ],
        },
    }
]
FORM_RENDERER = "games.web.forms.rendering.Renderer"
ROOT_URLCONF = "bingo_site.urls"
LANGUAGE_CODE = to_language(
    env.checked(
        "BINGO_LANGUAGE",
        lambda code: to_language(code) in dict(global_settings.LANGUAGES),
        "a language that Django knows, such as de or pt-br",
        "en-gb",
    )
)
# A browser gets the first that matches. The regions here write dates or numbers their own way.
_translated = sorted(language.LANGUAGES.keys() - {language.ENGLISH})
LANGUAGES = [(code, code) for code in [LANGUAGE_CODE, "en-gb", "en-us", *_translated, "es-mx"]]
LOCALE_PATHS = [language.CATALOGUES]
TIME_ZONE = env.checked("BINGO_TIME_ZONE", ZoneInfo, "a time zone such as Europe/London", "UTC")

# Served straight from the packages, so that nothing is collected or written at start-up.
STATIC_URL = "/static/"
STATICFILES_DIRS = sorted(_GAMES.glob("*/static"))
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "bingo_site.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "workers": {"level": "INFO"},
        "django.request": {"level": "ERROR"},
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
CSRF_FAILURE_VIEW = "bingo_site.accounts.sign_in.stale_form"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "bingo_site.accounts.sign_in.Adapter"
ACCOUNT_FORMS = {"request_login_code": "bingo_site.accounts.sign_in.EmailForm"}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 10 * 60
# Our own limits take its place: allauth's can be passed by requests that arrive together.
ACCOUNT_RATE_LIMITS = {"request_login_code": None}
BINGO_CODES_AN_HOUR = env.count("BINGO_CODES_AN_HOUR", 10)
_usual_signup = "open" if BINGO_REACH == Reach.COMPUTER else "closed"
BINGO_SIGNUP = re.findall(r"[^\s,@]+", env.text("BINGO_SIGNUP", _usual_signup).lower())
if BINGO_SIGNUP not in (["open"], ["closed"]) and not all("." in d[1:-1] for d in BINGO_SIGNUP):
    raise env.BadSetting(
        "BINGO_SIGNUP", "open, closed, or domains such as example.org with commas between"
    )
ACCOUNT_SESSION_REMEMBER = True
# Where anyone may sign up, anyone could use the site to mail strangers.
BINGO_TRUSTED_GUEST_MAILS_A_DAY = 20_000
BINGO_GUEST_MAILS_A_DAY = env.count(
    "BINGO_GUEST_MAILS_A_DAY",
    100 if BINGO_SIGNUP == ["open"] else BINGO_TRUSTED_GUEST_MAILS_A_DAY,
    least=0,
)
BINGO_MAILS_A_SECOND = env.count("BINGO_MAILS_A_SECOND", 10)
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# The code already proves the address.
ACCOUNT_EMAIL_VERIFICATION = "none"

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any]
if _database_url := env.address("DATABASE_URL", ["postgres", "postgresql", "sqlite"]):
    _database = Env.db_url_config(_database_url)
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.path_to("bingo.sqlite3"),
    }
if _database["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a transaction that reads and then writes fails at once when others write.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    _database["ENGINE"] = "bingo_site.postgresql"
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
    # Such a cursor lives in a session, which PgBouncer lends for one transaction only.
    _database.setdefault("DISABLE_SERVER_SIDE_CURSORS", True)
DATABASES = {"default": {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True, **_database}}

# In the database: all processes share it, and sign-in outlives a Redis outage.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "bingo_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Broker

BINGO_BROKER_FILE: Path | None = None
BINGO_PUBLISH_OPTIONS: dict[str, Any] = {"max_retries": 0}
CELERY_BROKER_USE_SSL: dict[str, Any] | None = None
if _redis_url := env.address("REDIS_URL", ["redis", "rediss"]):
    CELERY_BROKER_URL = _redis_url
    if _authority := dict(parse_qsl(urlsplit(_redis_url).query)).get("ssl_ca_certs", ""):
        env.checked(
            "REDIS_URL",
            lambda _: ssl.create_default_context(cafile=_authority),
            "an address whose ssl_ca_certs is a readable PEM file",
        )
    if urlsplit(_redis_url).scheme == "rediss":
        # Given no options, Kombu checks nothing. Any in the address replace these, and redis-py
        # then checks the certificate and its name unless they say otherwise.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"}
    # A frozen Redis would otherwise hold a request for ever.
    BINGO_PUBLISH_OPTIONS |= {"socket_timeout": 0.4, "socket_connect_timeout": 0.4}
else:
    BINGO_BROKER_FILE = data_folder.path_to("broker.sqlite3")
    # With "sqla+" in front, Kombu would ignore the transport that `celery.py` names.
    CELERY_BROKER_URL = f"sqlite:///{BINGO_BROKER_FILE}"
# Few enough that a small order placed behind a huge one soon gets a worker.
BINGO_VOLUMES_AT_ONCE = env.count("BINGO_VOLUMES_AT_ONCE", 4 if _redis_url else 2)

# Files

STORAGES: dict[str, dict[str, Any]] = {
    "staticfiles": {"BACKEND": "bingo_site.static_files.HashedStaticFiles"}
}
if env.text("BINGO_S3_BUCKET"):
    from bingo_site.bucket import bucket_storage

    _bucket, _endpoint = env.text("BINGO_S3_BUCKET"), env.address("BINGO_S3_ENDPOINT_URL", _WEB)
    STORAGES["default"] = bucket_storage(_bucket, _endpoint)
    # A presigned address signs its host, so it must be made for the host that browsers use.
    STORAGES["downloads"] = bucket_storage(
        _bucket, env.address("BINGO_S3_PUBLIC_URL", _WEB, _endpoint)
    )
else:
    STORAGES["default"] = {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": data_folder.path_to("files")},
    }

# Mail

# Django's validator takes no name, and refuses a host with no dot.
_MAILBOX = r"[^\s<>@,]+@[^\s<>@,]+"
_is_sender = re.compile(rf'{_MAILBOX}|("[^"]*"|[^",<>@]*) ?<{_MAILBOX}>').fullmatch
_A_SENDER = "like bingo@example.org, or Bingo Night <bingo@example.org>"
DEFAULT_FROM_EMAIL = env.checked(
    "BINGO_FROM_EMAIL", _is_sender, _A_SENDER, f"Bingo Press <bingo@{_base.hostname}>"
)
BINGO_GUEST_FROM_EMAIL = env.checked("BINGO_GUEST_FROM_EMAIL", _is_sender, _A_SENDER)
EMAIL_TIMEOUT = 10
BINGO_MAIL_FOLDER: Path | None = None
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
if _email_url := env.address("EMAIL_URL", _SMTP_PORTS):
    globals().update(Env.email_url_config(_email_url))
    EMAIL_BACKEND = "workers.smtp.SmtpBackend"
    EMAIL_PORT = urlsplit(_email_url).port or _SMTP_PORTS[urlsplit(_email_url).scheme]
else:
    BINGO_MAIL_FOLDER = data_folder.path_to("mail")
    EMAIL_BACKEND = "bingo_site.mail.FolderBackend"
# Django takes any option that is None from EMAIL_URL's server, so none is left so.
BINGO_GUEST_SERVER: dict[str, Any] = {}
if _guest_url := env.address("BINGO_GUEST_EMAIL_URL", _SMTP_PORTS):
    _guest = Env.email_url_config(_guest_url)
    if not _guest["EMAIL_HOST"]:
        raise env.BadSetting("BINGO_GUEST_EMAIL_URL", "an address with a host")
    BINGO_GUEST_SERVER = {
        "host": _guest["EMAIL_HOST"],
        "port": _guest["EMAIL_PORT"] or _SMTP_PORTS[urlsplit(_guest_url).scheme],
        "username": _guest["EMAIL_HOST_USER"] or "",
        "password": _guest["EMAIL_HOST_PASSWORD"] or "",
        "use_tls": bool(_guest.get("EMAIL_USE_TLS")),
        "use_ssl": bool(_guest.get("EMAIL_USE_SSL")),
    }
# What was saved there stays once a server is set. A process with no home has no such folder.
BINGO_SAVED_MAIL: Path | None = None
with suppress(RuntimeError):
    BINGO_SAVED_MAIL = data_folder.location() / "mail"
