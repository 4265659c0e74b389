"""What a visitor does in many tests."""


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=f"Download {name}").click()
    assert started.value.suggested_filename == name
    return started.value.path()


def current_call(page):
    return page.get_by_role("region", name="The current call")


def claim(page, number):
    page.keyboard.press("c")
    page.keyboard.type(f"{number}\n")
    return page.get_by_role("dialog", name="Claim")
