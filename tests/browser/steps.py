"""What a visitor does in many tests."""

PHONE = {"viewport": {"width": 390, "height": 800}}


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=f"Download {name}").click()
    assert started.value.suggested_filename == name
    return started.value.path()


def current_call(page):
    return page.get_by_role("region", name="The current call")


def claim(page, number, key="c"):
    page.keyboard.press(key)
    page.keyboard.type(f"{number}\n")
    return page.get_by_role("dialog", name="Claim")


def party(site, game, **night):
    prizes = [{"pattern": "line", "name": "A hamper"}]
    rounds = [{"game_id": game, "prizes": prizes}] * 2
    event = site.api("events", {"name": "Party", "rounds": rounds})
    at = f"events/{event['id']}"
    site.finished(site.api(f"{at}/orders", {"cards": 3, "seed": "party"}))
    night = site.api(f"{at}/night", night, method="PATCH")
    return at, event | night, site.api(f"{at}/manifest")["rounds"]


def new_list(page):
    page.get_by_role("link", name="Word lists").click()
    page.get_by_role("link", name="New list", exact=True).click()


def hold(page, pattern):
    """The requests wait in the returned list until the test lets them go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def first_of(page, held):
    for _ in range(600):
        if held:
            return held[0]
        page.wait_for_timeout(50)
    raise AssertionError("The page sent no such request.")
