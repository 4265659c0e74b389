import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
import uvicorn

from bingo_site.accounts.models import ApiToken
from bingo_site.web.application import Application
from bingo_site.web.server import configuration


class Server:
    def __init__(self, port, token, lines):
        self.port, self.token, self.lines = port, token, lines

    def connect(self):
        line = self.lines.enter_context(closing(HTTPConnection("127.0.0.1", self.port, timeout=20)))
        line.connect()
        return line

    def begin(self, method, path, headers=()):
        """Sends the headers alone, with the owner's token unless they give another."""
        line = self.connect()
        line.putrequest(method, path)
        for name, value in ({"Authorization": f"Bearer {self.token}"} | dict(headers)).items():
            line.putheader(name, value)
        line.endheaders()
        return line

    def get(self, path):
        return self.begin("GET", path).getresponse()


@pytest.fixture
def server(owner, settings):
    """The real web server, in a thread of this process."""
    settings.ALLOWED_HOSTS = ["127.0.0.1", "testserver"]
    web = uvicorn.Server(configuration(Application))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # Otherwise the kernel would take a whole answer, whether or not the client reads it.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        thread = threading.Thread(target=web.run, args=[[listener]])
        port = listener.getsockname()[1]
        thread.start()
        try:
            with ExitStack() as lines:
                yield Server(port, ApiToken.issue(owner), lines)
        finally:
            web.should_exit = True
            thread.join()
