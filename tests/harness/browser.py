import shutil

from selenium import webdriver

from tests.harness.processes import free_ports, need
from tests.harness.servers import INSTALL_TOOLS

_NO_OUTSIDE_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def chromium_in(playwright):
    """The headless shell, Playwright's own default, draws no hidden window round each page."""
    chromium = shutil.which("chromium-headless-shell") or need(
        "chromium", "apt-get install chromium-headless-shell"
    )
    return playwright.chromium.launch(executable_path=chromium, args=_NO_OUTSIDE_TRAFFIC)


def firefox(keeps_pages=True):
    """Playwright drives only its own build of Firefox, so Debian's goes through Selenium."""
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "apt-get install firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("browser.sessionhistory.max_total_viewers", 8 if keeps_pages else 0)
    driver = need("geckodriver", INSTALL_TOOLS)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, port=free_ports(1)[0]))
