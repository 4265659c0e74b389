"""Regions, permissions and faults of S3, offline or on loopback."""

import io
import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import boto3
import pytest
from django.core.files.storage import default_storage, storages
from django.utils import timezone
from storages.backends.s3 import S3Storage

from bingo_site.bucket import bucket_region, bucket_storage, create_if_missing
from bingo_site.environment import BadSetting
from games.files import discards, storage
from games.models import Discard, Order, Step
from games.orders.links import Link
from tests.harness import broker, servers
from tests.harness.fake_bucket import fake_bucket, models_read_once
from tests.harness.orders import delete_order, order_game
from tests.harness.processes import free_ports
from tests.harness.sites import fetch

__all__ = ["models_read_once"]


@pytest.fixture(autouse=True)
def keys(monkeypatch, tmp_path):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "app")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "none"))


@pytest.fixture
def use_bucket(site, settings):
    def use(endpoint, public=None):
        default, downloads = (bucket_storage("bingo", at) for at in (endpoint, public or endpoint))
        settings.STORAGES = {**settings.STORAGES, "default": default, "downloads": downloads}
        bucket_region.cache_clear()

    return use


@pytest.fixture
def bucket(use_bucket):
    with fake_bucket() as server:
        use_bucket(server.url)
        yield server


def signed_region(address):
    return parse_qs(urlsplit(address).query)["X-Amz-Credential"][0].split("/")[2]


def signed_offline(name):
    """The plain class asks the bucket nothing."""
    return S3Storage(**bucket_storage(name, "")["OPTIONS"]).url("a.pdf")


@pytest.mark.parametrize("variable", ["AWS_REGION", "AWS_DEFAULT_REGION"])
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("cards", "https://cards.s3.eu-south-1.amazonaws.com/a.pdf?"),
        ("cards.example.org", "https://s3.eu-south-1.amazonaws.com/cards.example.org/a.pdf?"),
    ],
)
def test_amazons_links_name_the_regional_host(monkeypatch, variable, name, start):
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-west-2")
    monkeypatch.setenv(variable, "eu-south-1")
    address = signed_offline(name)
    assert (address[: len(start)], signed_region(address)) == (start, "eu-south-1")


def test_an_endpoint_in_botos_own_variable_keeps_the_bucket_in_the_path(monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://localhost:8333")
    assert signed_offline("cards").startswith("http://localhost:8333/cards/a.pdf?")


@pytest.mark.parametrize(
    ("told", "status", "signed"),
    [
        ("eu-south-1", 200, "eu-south-1"),
        ("eu-south-1", 403, "eu-south-1"),
        ("", 200, "eu-west-2"),
        ("ENAM", 200, "eu-west-2"),
    ],
)
def test_links_are_signed_for_the_buckets_region(
    bucket, use_bucket, monkeypatch, told, status, signed
):
    monkeypatch.setenv("AWS_REGION", "eu-west-2")
    bucket.region, bucket.status = told, status
    use_bucket(bucket.url, public=f"http://127.0.0.1:{free_ports(1)[0]}")
    assert signed_region(storages["downloads"].url("a.pdf")) == signed
    assert default_storage.connection.meta.client.meta.region_name == signed


def test_a_process_that_starts_in_an_outage_learns_the_region_later(bucket):
    bucket.status = 503
    with pytest.raises(storage.StorageDown):
        storage.check()
    bucket.status, bucket.region = 200, "eu-south-1"
    assert signed_region(storages["downloads"].url("a.pdf")) == "eu-south-1"


@pytest.mark.parametrize("fault", ["cut", "changed"])
def test_a_broken_download_spends_no_attempt(bucket, game, fault):
    order_game(game, 2_001)
    while not Step.objects.filter(kind="zip", state="queued").exists():
        broker.deliver_waiting()
    bucket.download_fault = fault
    broker.deliver_waiting()
    step = Step.objects.get(kind="zip")
    assert (step.state, step.strikes, step.delays) == ("queued", 0, 1)
    bucket.download_fault = None
    step.order.steps.update(claimable_at=timezone.now())
    broker.recover()
    broker.deliver_all()
    assert Order.objects.get().status == "ready"


def test_a_missing_bucket_is_an_outage_and_not_a_lost_file(bucket):
    with pytest.raises(storage.FileLost):
        storage.read("a.pdf")
    bucket.status = 404
    with pytest.raises(storage.StorageDown):
        storage.read("a.pdf")


def test_keys_that_cannot_be_deleted_hold_up_no_others(bucket):
    bucket.files |= dict.fromkeys(["a.pdf", "b.pdf", "order/a.pdf", "order/b.pdf"], b"")
    bucket.locked = {"a.pdf", "order/a.pdf"}
    discards.discard(["a.pdf", "order/", "b.pdf"])
    assert set(bucket.files) == bucket.locked
    bucket.locked = set()
    discards.retry_discards()
    assert (bucket.files, Discard.objects.count()) == ({}, 0)


def test_an_outage_ends_a_round_of_deletions_at_the_first(bucket):
    bucket.status = 403
    discards.discard(["a.pdf", "b.pdf"])
    assert (bucket.deletes, Discard.objects.count()) == (1, 2)


def test_the_documented_policy_is_enough(use_bucket, game, client, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/storage.md").read_text()
    policy = json.loads(re.search(r"```json(.*?)```", manual, re.DOTALL)[1])
    on_bucket, on_files = policy["Statement"]
    # SeaweedFS wants these on the files. Amazon counts them under what the policy already allows.
    extra = ["ListBucket", "CreateMultipartUpload", "UploadPart", "CompleteMultipartUpload"]
    for_seaweedfs = on_files | {"Action": [f"s3:{action}" for action in extra]}

    def start_with(key, secret):
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", key)
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", secret)
        use_bucket(endpoint)
        create_if_missing(default_storage)

    def start_as(name, *statements):
        iam.create_user(UserName=name)
        key = iam.create_access_key(UserName=name)["AccessKey"]
        document = json.dumps(policy | {"Statement": statements})
        made = iam.create_policy(PolicyName=name, PolicyDocument=document)["Policy"]
        iam.attach_user_policy(UserName=name, PolicyArn=made["Arn"])
        start_with(key["AccessKeyId"], key["SecretAccessKey"])

    with servers.seaweedfs({"s3.iam.readOnly": "false"}) as server:
        endpoint = server.settings["BINGO_S3_ENDPOINT_URL"]
        start_with(server.settings["AWS_ACCESS_KEY_ID"], server.settings["AWS_SECRET_ACCESS_KEY"])
        iam = boto3.Session().client("iam", "us-east-1", endpoint_url=endpoint)
        with pytest.raises(BadSetting, match="s3:ListBucket"):
            start_as("unlisted", on_files)
        start_as("app", on_bucket, on_files, for_seaweedfs)
        assert "storage" not in client.get("/readyz").json()["down"]

        order = order_game(game, 12)
        broker.deliver_all()
        address = f"{Link(order).url}/bingo-cards.pdf"
        assert fetch(client.get(address).url).read().startswith(b"%PDF")
        storage.delete(order.steps.get(kind="cards").key)
        assert client.get(address).status_code == 410

        # Large enough to go up in parts.
        large = storage.save(storage.folder_of(order.pk) + "a.zip", io.BytesIO(bytes(9 << 20)))
        assert storage.is_intact(large.key, large.sha256)
        delete_order(order)
        assert (list(storage.listing(storage.orders_folder())), Discard.objects.count()) == ([], 0)
