import ssl

import pytest
from aiosmtpd.controller import Controller

from tests.harness import servers
from tests.harness.processes import free_ports
from tests.harness.sites import Site

# Only root may listen on the usual ports, so the call is put through to the test's server.
SEND = """
import socket
from django.core.mail import send_mail

def put_through(address, *rest, connect=socket.create_connection):
    print(address[1])
    return connect(("127.0.0.1", {port}), *rest)

socket.create_connection = put_through
send_mail("Hello", "Hello", None, ["a@example.org"])
"""


@pytest.mark.parametrize(
    ("address", "dialled"),
    [
        ("smtp://127.0.0.1", 25),
        ("smtp+tls://127.0.0.1", 587),
        ("smtp+ssl://127.0.0.1", 465),
        ("smtp+tls://127.0.0.1:2525", 2525),
    ],
)
def test_each_scheme_has_its_usual_port(tmp_path, address, dialled):
    files, (port,), inbox = servers.certificate(tmp_path), free_ports(1), servers.Inbox()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*files)
    security = {
        "smtp": {},
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtp+ssl": {"ssl_context": context},
    }[address.partition(":")[0]]
    settings = {"BINGO_DATA_DIR": tmp_path, "EMAIL_URL": address, "SSL_CERT_FILE": files[0]}
    server = Controller(inbox, hostname="127.0.0.1", port=port, **security)
    server.start()
    try:
        assert Site("", tmp_path, settings).run_python(SEND.format(port=port)) == f"{dialled}\n"
    finally:
        server.stop()
    assert len(inbox.received) == 1
