import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from bingo_site.accounts.models import ApiToken, User


class Api:
    def __init__(self, user):
        self.client = Client(headers={"Authorization": f"Bearer {ApiToken.issue(user)}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, body=None, **options):
        return self.client.post(f"/api/v1/{path}", body, "application/json", **options)

    def send(self, method, path, body=None):
        return getattr(self.client, method)(f"/api/v1/{path}", body, "application/json")

    def upload(self, path, name, content, /, **fields):
        return self.client.post(
            f"/api/v1/{path}", {"file": SimpleUploadedFile(name, content), **fields}
        )


@pytest.fixture
def api(owner):
    return Api(owner)


@pytest.fixture
def strangers_api(site):
    return Api(User.objects.for_email("stranger@example.org"))
