import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.game
import games.models.night
import games.models.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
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
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("spared_until", models.DateTimeField(null=True)),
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
                ("game", models.CharField(default="words", max_length=20)),
                ("grid", models.PositiveSmallIntegerField(default=5)),
                ("free", models.BooleanField(default=True)),
                ("first_column", models.CharField(default="1-9", max_length=10)),
                ("prizes", models.JSONField(default=games.models.game.usual_prizes)),
                ("title", models.CharField(blank=True, max_length=80)),
                ("paper", models.CharField(default="a4", max_length=20)),
                ("per_page", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("cut_and_stack", models.BooleanField(default=False)),
                ("theme", models.CharField(default="classic", max_length=20)),
                ("accent", models.CharField(blank=True, max_length=7)),
                ("subtitle", models.CharField(blank=True, max_length=200)),
                ("free_text", models.CharField(blank=True, max_length=80)),
                ("letters", models.CharField(blank=True, max_length=120)),
                ("name_line", models.BooleanField(default=False)),
                ("sign_squares", models.BooleanField(default=False)),
                ("captions", models.BooleanField(default=True)),
                ("logo", models.CharField(blank=True, max_length=40)),
                ("logo_place", models.CharField(default="header", max_length=10)),
                ("qr_code", models.BooleanField(default=False)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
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
                ("frozen_plan", models.JSONField()),
                ("seed", models.TextField()),
                ("warnings", models.JSONField(default=list)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("first", "First order"),
                            ("top-up", "Top-up"),
                            ("reprint", "Reprint"),
                        ],
                        default="first",
                        max_length=20,
                    ),
                ),
                ("batch", models.PositiveIntegerField(null=True)),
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
                (
                    "original",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="follow_ups",
                        to="games.order",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("phones_from", models.PositiveIntegerField(null=True)),
                ("phones_to", models.PositiveIntegerField(null=True)),
                (
                    "order",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="night",
                        to="games.order",
                    ),
                ),
            ],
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
                ("announced_at", models.DateTimeField(null=True)),
                (
                    "about",
                    models.CharField(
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
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="games.order",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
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
                ("place", models.PositiveIntegerField()),
                (
                    "token",
                    models.CharField(
                        default=games.models.tokens.new_link_token, max_length=40, unique=True
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="games.night",
                    ),
                ),
            ],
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
                ("announced_at", models.DateTimeField(null=True)),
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
                ("stage", models.PositiveSmallIntegerField()),
                ("strikes", models.PositiveSmallIntegerField(default=0)),
                ("weight", models.PositiveIntegerField()),
                ("progress", models.FloatField(default=0)),
                ("name", models.CharField(max_length=120)),
                ("key", models.CharField(blank=True, max_length=200)),
                ("bytes", models.PositiveBigIntegerField(default=0)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                ("verified", models.JSONField(default=list)),
                (
                    "order",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="games.order",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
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
                ("items", models.JSONField(default=list)),
                ("clues", models.JSONField(default=list)),
                ("headings", models.JSONField(default=list)),
                ("pictures", models.JSONField(default=list)),
                ("keep_case", models.BooleanField(default=False)),
                ("share_token", models.CharField(max_length=40, null=True, unique=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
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
                    "order",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.order",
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
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="word_list",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to="games.wordlist",
            ),
        ),
        migrations.CreateModel(
            name="Calling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("called", models.JSONField(default=list)),
                ("by_hand", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("prize", models.PositiveSmallIntegerField(default=0)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="callings",
                        to="games.night",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("night", "round"), name="one_calling_a_round")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="order",
            index=models.Index(
                fields=["owner", "-created_at"], name="games_order_owner_i_3df5f5_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="order",
            index=models.Index(
                fields=["status", "expires_at"], name="games_order_status_4adff3_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(
                fields=("owner", "request_key"), name="one_order_a_request"
            ),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(
                fields=("original", "batch"), name="one_top_up_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("night", "place"), name="one_phone_a_card"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                fields=("order", "kind", "volume"), name="one_step_a_file"
            ),
        ),
    ]
