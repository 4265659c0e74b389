from tests.harness.processes import need

_NO_OUTSIDE_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def chromium_in(playwright):
    chromium = need("chromium", "apt-get install chromium")
    return playwright.chromium.launch(executable_path=chromium, args=_NO_OUTSIDE_TRAFFIC)
