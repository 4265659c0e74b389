from bingo_site.accounts.models import ApiToken


def test_a_token_is_shown_once_and_works_until_it_is_revoked(web, client):
    token = web.post("/accounts/", {"name": "Till"}).context["new_token"]

    def status():
        return client.get("/api/v1/lists", headers={"Authorization": f"Bearer {token}"}).status_code

    page = web.get("/accounts/").text
    assert ("Till" in page, token in page, status()) == (True, False, 200)
    web.post(f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke")
    assert status() == 401
