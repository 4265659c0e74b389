"""Makes a new database's tables at once. One that has had any of these migrations gets the rest."""

import uuid

import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.locales
import games.models.game
import games.models.messages
import games.models.night
import games.models.tokens


class Migration(migrations.Migration):
    replaces = [
        ("games", "0001_initial"),
        ("games", "0002_mail_strikes"),
        ("games", "0003_typed_lists_and_designs"),
        ("games", "0004_events"),
        ("games", "0005_turns"),
        ("games", "0006_list_summaries"),
        ("games", "0007_submissions"),
        ("games", "0008_previous_versions"),
        ("games", "0009_programmes"),
        ("games", "0010_guests"),
        ("games", "0011_webhooks"),
        ("games", "0012_live_play"),
        ("games", "0013_oblong_grids"),
        ("games", "0014_languages"),
        ("games", "0015_list_tags"),
        ("games", "0016_phones_only"),
        ("games", "0017_winners_books"),
        ("games", "0018_saved_mail"),
        ("games", "0019_request_digests"),
        ("games", "0020_mail_refusals"),
        ("games", "0021_lasting_results"),
        ("games", "0022_recorded_draws"),
        ("games", "0023_standing_answers"),
        ("games", "0024_outdated_invitations"),
        ("games", "0025_workspaces"),
        ("games", "0026_deals_and_holdings"),
        ("games", "0027_editions"),
        ("games", "0028_play_on_the_log"),
        ("games", "0029_play_so_far"),
        ("games", "0030_play_without_a_caller"),
        ("games", "0031_teams"),
    ]

    initial = True

    dependencies = [
        ("accounts", "__first__"),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("key", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("used", models.PositiveBigIntegerField(default=0)),
                ("renews_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Discard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key_prefix", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("teams_may_bring_newcomers", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="LastChange",
            fields=[
                ("thing", models.UUIDField(primary_key=True, serialize=False)),
                ("version", models.CharField(max_length=64)),
                ("at", models.DateTimeField(auto_now=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MailPace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("next_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paused_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("pauses", models.PositiveIntegerField(default=0)),
                ("accepted_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent_at", models.DateTimeField(db_index=True)),
                ("busy_until", models.DateTimeField(null=True)),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("location", models.TextField(blank=True)),
                ("cookies", models.JSONField(default=list)),
                (
                    "owner",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("row_version", models.CharField(blank=True, max_length=64)),
                ("visit", models.CharField(blank=True, max_length=64)),
                ("stands_until", models.DateTimeField(null=True)),
                ("row", models.CharField(blank=True, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("spared_until", models.DateTimeField(null=True)),
                ("size", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="PhotoJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("abandoned", "Abandoned"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("delays", models.PositiveIntegerField(default=0)),
                ("claimable_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("strikes", models.PositiveSmallIntegerField(default=0)),
                (
                    "photo",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.picture",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Workspace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "account",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sponsor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.workspace",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        django.db.models.functions.comparison.Coalesce(
                            "sponsor", "id", output_field=models.BigIntegerField()
                        ),
                        name="workspaces_by_share",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("taken_at", models.DateTimeField(null=True)),
                (
                    "workspace",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.workspace",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Unsubscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.workspace",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("workspace", "digest"), name="one_an_address")
                ],
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("url", models.CharField(max_length=2000)),
                ("secret", models.CharField(max_length=100)),
                ("enabled", models.BooleanField(default=True)),
                ("disabled_reason", models.TextField(blank=True)),
                ("failing_since", models.DateTimeField(null=True)),
                ("tried_at", models.DateTimeField(null=True)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="games.workspace"
                    ),
                ),
                (
                    "set_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "workspace",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="team",
                        to="games.workspace",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("editor", "Editor"), ("helper", "Helper")],
                        max_length=10,
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="games.team",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("account", "team"), name="one_a_member")
                ],
            },
        ),
        migrations.CreateModel(
            name="TeamInvitation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("email", models.EmailField(db_index=True, max_length=254)),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("editor", "Editor"), ("helper", "Helper")],
                        max_length=10,
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.team",
                    ),
                ),
            ],
            options={
                "ordering": ["expires_at"],
                "constraints": [
                    models.UniqueConstraint(fields=("team", "email"), name="one_an_invitee")
                ],
            },
        ),
        migrations.CreateModel(
            name="WordList",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("keep_case", models.BooleanField(default=False)),
                ("share_token", models.CharField(max_length=40, null=True, unique=True)),
                ("kind", models.CharField(default="words", max_length=20)),
                ("columns", models.PositiveSmallIntegerField(default=0)),
                ("item_count", models.PositiveIntegerField(default=0)),
                ("size", models.PositiveIntegerField(default=0)),
                ("first_items", models.JSONField(default=list)),
                ("tags", models.JSONField(default=list)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="games.workspace"
                    ),
                ),
                ("search_text", models.TextField(default="")),
                ("entries", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="PreviousVersion",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("values", models.JSONField()),
                (
                    "word_list",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="games.wordlist"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("grid", models.PositiveSmallIntegerField(default=5)),
                ("free", models.BooleanField(default=True)),
                ("first_column", models.CharField(default="1-9", max_length=10)),
                ("prizes", models.JSONField(default=games.models.game.usual_prizes)),
                (
                    "word_list",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games",
                        to="games.wordlist",
                    ),
                ),
                ("kind", models.CharField(default="words", max_length=20)),
                ("stored_design", models.JSONField(default=games.models.game.usual_design)),
                ("has_own_name", models.BooleanField(default=True)),
                ("grid_rows", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="games.workspace"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("one_winner", models.BooleanField(default=False)),
                (
                    "host_token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "join_token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "scan_key",
                    models.CharField(
                        default=games.models.night.new_scan_key, max_length=10, unique=True
                    ),
                ),
                ("avoid", models.ManyToManyField(related_name="avoided_by", to="games.event")),
                ("date", models.DateField(null=True)),
                ("logo", models.CharField(blank=True, max_length=40)),
                (
                    "screen_token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                ("asks_names", models.BooleanField(null=True)),
                (
                    "join_code",
                    models.CharField(
                        default=games.models.tokens.new_join_code, max_length=10, unique=True
                    ),
                ),
                ("phones_see_calls", models.BooleanField(default=False)),
                ("language", models.CharField(default=games.locales.site_language, max_length=10)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="games.workspace"
                    ),
                ),
                ("order_choices", models.JSONField(default=dict)),
                ("room_for_phones", models.PositiveIntegerField(default=0)),
                ("counts_all_printed", models.BooleanField(default=True)),
                ("approval", models.CharField(default="auto", max_length=10)),
                ("closes_at", models.DateTimeField(null=True)),
                ("opens_at", models.DateTimeField(null=True)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("draw", models.PositiveIntegerField()),
                ("drawn_at", models.DateTimeField()),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draws",
                        to="games.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="FormerHome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("workspace_number", models.BigIntegerField(db_index=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="games.event",
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("role", models.CharField(max_length=10)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("details", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["id"],
                "indexes": [models.Index(fields=["event", "kind"], name="log_by_kind")],
            },
        ),
        migrations.CreateModel(
            name="PictureUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uses",
                        to="games.picture",
                    ),
                ),
                (
                    "word_list",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.wordlist",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.event",
                    ),
                ),
                ("round_index", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("further_claims", models.PositiveIntegerField(default=0)),
                ("moves", models.PositiveIntegerField(default=0)),
                ("shows_join_code", models.BooleanField(default=False)),
                ("has_timer", models.BooleanField(default=False)),
                ("ended", models.BooleanField(default=False)),
                ("is_on_the_log", models.BooleanField(default=False)),
                ("spotlight", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="FrozenGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.event",
                    ),
                ),
                ("stored", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sender", models.CharField(blank=True, max_length=80)),
                ("message", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letters",
                        to="games.event",
                    ),
                ),
                ("was_asked_for", models.BooleanField(default=False)),
                (
                    "written_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.event",
                    ),
                ),
                ("cards", models.PositiveIntegerField()),
                ("rounds", models.PositiveSmallIntegerField()),
                ("per_book", models.PositiveSmallIntegerField(default=0)),
                ("print_options", models.JSONField(default=dict)),
                ("manifest_key", models.CharField(blank=True, max_length=200)),
                ("manifest_sha256", models.CharField(blank=True, max_length=64)),
                ("last_card", models.PositiveIntegerField(default=0)),
                ("draw", models.PositiveIntegerField(default=1)),
                ("verified", games.models.messages.MessagesField(default=list)),
                ("warnings", games.models.messages.MessagesField(default=list)),
                ("is_ready", models.BooleanField(default=False)),
                ("edition", models.PositiveIntegerField(default=1)),
                ("kept_plan", models.JSONField(null=True)),
                ("number", models.PositiveIntegerField(default=1)),
                ("renamed", models.JSONField(default=list)),
                ("replaced_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Raffle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("prize", models.CharField(blank=True, max_length=60)),
                ("among", models.CharField(max_length=10)),
                ("entrants", models.PositiveIntegerField()),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="raffles",
                        to="games.event",
                    ),
                ),
                (
                    "replaces",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replacement",
                        to="games.raffle",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.event",
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.frozengame",
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=40)),
                ("colour", models.CharField(blank=True, max_length=7)),
                ("prizes", models.JSONField()),
                ("has_begun", models.BooleanField(default=False)),
                ("called", models.JSONField(default=list)),
                ("by_hand", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("prize_index", models.PositiveSmallIntegerField(default=0)),
                ("prize_names", models.JSONField(default=list)),
                (
                    "saved_game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                ("skips_unused", models.BooleanField(default=False)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("began_at", models.DateTimeField(null=True)),
                ("hides_calls", models.BooleanField(null=True)),
                ("revealed", models.JSONField(default=list)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                ("corrections", models.JSONField(default=list)),
                ("marking", models.CharField(default="called", max_length=10)),
            ],
            options={
                "ordering": ["index"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("withdrawn_at", None)),
                        fields=("event", "index"),
                        name="one_round_a_slot",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.PositiveIntegerField()),
                ("pattern", models.CharField(max_length=100)),
                ("calls_made", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("prize", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.event",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.round",
                    ),
                ),
                ("holds", models.BooleanField(default=True)),
                ("passed_over", models.JSONField(default=list)),
                ("is_closed", models.BooleanField(default=False)),
                ("is_finish", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_finish", False)),
                        fields=("round", "attempt", "pattern"),
                        name="one_award_a_prize",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Order",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("cards", models.PositiveIntegerField()),
                ("rounds", models.PositiveSmallIntegerField(default=1)),
                ("books", models.PositiveIntegerField(default=0)),
                ("pages", models.PositiveIntegerField(default=0)),
                ("seed", models.TextField()),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("first", "First order"),
                            ("top-up", "Top-up"),
                            ("reprint", "Reprint"),
                            ("reshuffle", "New draw"),
                            ("correction", "Correction"),
                        ],
                        default="first",
                        max_length=20,
                    ),
                ),
                ("request_key", models.CharField(max_length=64)),
                ("request_digest", models.CharField(max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Being made"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                            ("expired", "Expired"),
                        ],
                        default="queued",
                        max_length=20,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ready_at", models.DateTimeField(null=True)),
                ("expires_at", models.DateTimeField(null=True)),
                (
                    "download_token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "share_token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="orders",
                        to="games.game",
                    ),
                ),
                ("own_warnings", games.models.messages.MessagesField(default=list)),
                ("numbers", models.TextField(blank=True)),
                ("last_card", models.PositiveIntegerField(null=True)),
                ("as_books", models.BooleanField(default=False)),
                ("design_changes", models.JSONField(default=dict)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="games.event",
                    ),
                ),
                ("reprinted_by_round", models.JSONField(default=list)),
                ("notify", models.BooleanField(default=True)),
                ("reference", models.TextField(blank=True)),
                ("earlier_warnings", games.models.messages.MessagesField(default=list)),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="games.workspace"
                    ),
                ),
                ("on_phones", models.BooleanField(default=False)),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="games.deal",
                    ),
                ),
                ("changed", models.TextField(null=True)),
                ("edition", models.PositiveIntegerField(default=1)),
                ("made_edition", models.PositiveIntegerField(null=True)),
                ("redeal", models.JSONField(null=True)),
                ("stored_changes", models.JSONField(default=list)),
                (
                    "placed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["status", "expires_at"], name="games_order_status_4adff3_idx"
                    ),
                    models.Index(fields=["workspace", "-created_at"], name="orders_by_age"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("workspace", "request_key"), name="one_order_a_request"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("abandoned", "Abandoned"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("delays", models.PositiveIntegerField(default=0)),
                ("claimable_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("type", models.CharField(max_length=40)),
                ("body", models.TextField()),
                ("created_at", models.DateTimeField()),
                ("tried_at", models.DateTimeField(null=True)),
                ("http_status", models.PositiveSmallIntegerField(null=True)),
                ("error", models.TextField(blank=True)),
                (
                    "order",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="games.order",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="games.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "ordering": ["-created_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("abandoned", "Abandoned"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("delays", models.PositiveIntegerField(default=0)),
                ("claimable_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "about",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Being made"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                            ("expired", "Expired"),
                        ],
                        max_length=20,
                    ),
                ),
                ("sent_at", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                (
                    "order",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="games.order",
                    ),
                ),
                ("unanswered", models.PositiveSmallIntegerField(default=0)),
                (
                    "webhook",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="games.webhook",
                    ),
                ),
                ("only_saved", models.BooleanField(null=True)),
                (
                    "team_invitation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="games.teaminvitation",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("abandoned", "Abandoned"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("delays", models.PositiveIntegerField(default=0)),
                ("claimable_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("manifest", "Manifest"),
                            ("cards", "Cards"),
                            ("caller", "Caller"),
                            ("zip", "Zip"),
                        ],
                        max_length=20,
                    ),
                ),
                ("volume", models.PositiveIntegerField(default=0)),
                ("strikes", models.PositiveSmallIntegerField(default=0)),
                ("weight", models.PositiveIntegerField()),
                ("progress", models.FloatField(default=0)),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(blank=True, max_length=200)),
                ("bytes", models.PositiveBigIntegerField(default=0)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                ("verified", games.models.messages.MessagesField(default=list)),
                (
                    "order",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="games.order",
                    ),
                ),
                ("phase", models.PositiveSmallIntegerField()),
                ("numbers", models.TextField(blank=True)),
                ("crashes", models.PositiveSmallIntegerField(default=0)),
                ("draw", models.PositiveIntegerField(default=1)),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.order",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("source", None)),
                        fields=("order", "kind", "volume"),
                        name="one_step_a_file",
                    ),
                    models.UniqueConstraint(
                        fields=("order", "source", "kind", "volume"),
                        name="one_step_a_corrected_file",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="games.event",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("group", models.CharField(blank=True, max_length=40)),
                ("has_joined", models.BooleanField(default=True)),
                ("is_guest", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("marks", models.JSONField(default=dict)),
                ("taken_with", models.CharField(blank=True, max_length=32)),
                ("taken_from", models.CharField(blank=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempt", models.PositiveIntegerField()),
                ("pattern", models.CharField(max_length=100)),
                ("calls_made", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("card", models.PositiveIntegerField()),
                ("won", models.BooleanField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="claims",
                        to="games.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="games.round",
                    ),
                ),
                ("cards", models.JSONField(default=list)),
                ("is_dismissed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Holding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holdings",
                        to="games.event",
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                (
                    "player",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="games.player"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("stop", models.PositiveIntegerField()),
                ("round_index", models.PositiveSmallIntegerField(null=True)),
                ("named_at", models.DateTimeField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["event", "kind", "start", "stop"], name="holdings_by_kind")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind__in", ["guest", "phone"])),
                        fields=("event", "start"),
                        name="one_player_a_run",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("abandoned", "Abandoned"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("delays", models.PositiveIntegerField(default=0)),
                ("claimable_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("position", models.PositiveIntegerField(default=0)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("error", models.TextField(blank=True)),
                (
                    "player",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="games.player"
                    ),
                ),
                (
                    "letter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.letter",
                    ),
                ),
                ("only_saved", models.BooleanField(null=True)),
                ("refusal", models.CharField(blank=True, max_length=60)),
                ("refused_at", models.DateTimeField(db_index=True, null=True)),
                ("is_outdated", models.BooleanField(default=False)),
                ("is_replacement", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["state", "position", "id"], name="games_invit_state_187c87_idx"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Proof",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card", models.PositiveIntegerField()),
                ("attempt", models.PositiveIntegerField()),
                ("square", models.PositiveSmallIntegerField()),
                ("note", models.CharField(blank=True, max_length=300)),
                ("signed_with", models.PositiveIntegerField(null=True)),
                ("is_photo_raw", models.BooleanField(default=False)),
                ("is_sent_back", models.BooleanField(default=False)),
                ("word", models.CharField(blank=True, max_length=300)),
                (
                    "photo",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="proofs",
                        to="games.picture",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proofs",
                        to="games.player",
                    ),
                ),
                (
                    "signer",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "card", "attempt", "square"), name="one_proof_a_square"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RaffleWinner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                ("card", models.PositiveIntegerField()),
                ("book", models.PositiveIntegerField(null=True)),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "raffle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="winners",
                        to="games.raffle",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Winner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card", models.PositiveIntegerField(db_index=True)),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "award",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="winners",
                        to="games.award",
                    ),
                ),
                ("book", models.PositiveIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="workspace",
            name="last_team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.team",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="deal",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.deal",
            ),
        ),
    ]
