import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.harness.processes import free_ports, need, running, wait_for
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


@contextmanager
def loudspeaker():
    """Firefox plays nothing without one. This yields the address of one that makes no noise."""
    program = need("pulseaudio", "apt-get install --no-install-recommends pulseaudio")
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        modules = ["null-sink", f"native-protocol-unix socket={socket} auth-anonymous=1"]
        command = [program, "-n", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no"]
        command += [f"--load=module-{each}" for each in modules]
        own = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), folder)
        with running(command, Path(folder, "log"), env=own):
            wait_for(socket.exists, "the loudspeaker")
            yield f"unix:{socket}"


@contextmanager
def firefox(keeps_pages=True):
    """Playwright drives only its own build of Firefox, so Debian's goes through Selenium."""
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "apt-get install firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("browser.sessionhistory.max_total_viewers", 8 if keeps_pages else 0)
    driver = need("geckodriver", INSTALL_TOOLS)
    with loudspeaker() as address:
        settings = os.environ | {"PULSE_SERVER": address}
        service = webdriver.FirefoxService(driver, port=free_ports(1)[0], env=settings)
        with webdriver.Firefox(options, service) as browser:
            yield browser


def choose_folder_in_firefox(driver, folder):
    """Its driver cannot choose a folder, so it chooses the files, whose names must all differ."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    driver.execute_script(
        """const [paths] = arguments;
        const get = function () { return paths[this.name]; };
        Object.defineProperty(File.prototype, "webkitRelativePath", { get });
        const input = document.getElementById("folder");
        Object.assign(input, { webkitdirectory: false, multiple: true });""",
        {path.name: path.relative_to(folder.parent).as_posix() for path in files},
    )
    driver.find_element("id", "folder").send_keys("\n".join(map(str, files)))
