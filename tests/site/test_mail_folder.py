import email
import email.policy
import io
from pathlib import Path

import pytest
from django.core.mail import send_mail, send_mass_mail

BODY = "Grüße\nhttp://localhost/d/first\nhttp://localhost/d/second\n"


@pytest.fixture
def folder(settings, tmp_path):
    settings.EMAIL_BACKEND = "bingo_site.mail.FolderBackend"
    settings.BINGO_MAIL_FOLDER = tmp_path / "mail"
    return settings.BINGO_MAIL_FOLDER


def test_each_message_is_a_file_of_its_own_and_a_notice(folder, capsys):
    assert send_mass_mail([(subject, BODY, None, ["a@example.org"]) for subject in "AB"]) == 2
    files = [file.read_bytes() for file in folder.glob("*.eml")]
    saved = [email.message_from_bytes(file, policy=email.policy.default) for file in files]
    assert {mail["Subject"]: mail.get_content() for mail in saved} == {"A": BODY, "B": BODY}
    assert len(list(folder.iterdir())) == 2
    assert capsys.readouterr().out == "".join(
        f"Mail to a@example.org: {subject}\n  http://localhost/d/first\n" for subject in "AB"
    )


def test_a_half_written_message_is_never_an_eml_file(folder, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("From: ")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        send_mail("A", BODY, None, ["a@example.org"])
    assert [file.suffix for file in folder.iterdir()] == [".part"]


def test_a_terminal_that_lacks_a_character_still_gets_the_notice(folder, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr("sys.stdout", terminal)
    assert send_mail("Party 🎉", "", None, ["a@example.org"]) == 1
    assert terminal.buffer.getvalue().strip() == b"Mail to a@example.org: Party ?"
