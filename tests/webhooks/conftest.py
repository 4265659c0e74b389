import pytest

from games.webhooks import endpoints
from tests.harness.receiver import receiving


@pytest.fixture
def receiver(settings):
    settings.BINGO_WEBHOOK_HOSTS = ["127.0.0.1"]
    with receiving() as server:
        yield server


@pytest.fixture
def webhook(owner, receiver):
    return endpoints.add(owner.workspace.pk, f"{receiver.url}/hook")
