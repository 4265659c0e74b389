import pypdfium2
import pytest
import zxingcpp

from games.core.printing.design import Design
from games.core.printing.sheets.poster import Poster, print_poster
from games.core.printing.themes.catalogue import THEMES
from tests.corrections.steps import refusal
from tests.guests.steps import ok
from tests.harness.pdfs import page_texts
from tests.harness.pictures import photo

URL = "https://bingo.friends-of-the-school.example.org/r/K7C2M9XQ"
NAMES = [
    "W" * 100,
    ("Friends of the Primary School " * 4)[:100],
    "ليلة البنغو الخيرية السنوية لأصدقاء المدرسة",
    "第十二回町内会チャリティービンゴ大会🎉" * 4,
    "वार्षिक दिवाली तंबोला संध्या",
]


def codes_on(pdf):
    (page,) = pypdfium2.PdfDocument(pdf)
    return [code.text for code in zxingcpp.read_barcodes(page.render(1).to_pil())]


def test_every_theme_holds_the_longest_words_and_a_code_that_scans():
    for number, theme in enumerate(THEMES):
        name, note = NAMES[number % len(NAMES)], "Doors open at 7. " * 9
        poster = Poster(name, "Monday", note, "Jackpot £5", "within 9", "Scan", "£2", "Pay", URL)
        pdf = print_poster(poster, Design(theme=theme, paper="letter"), photo(1))
        assert codes_on(pdf) == [URL], theme


def test_the_poster_says_what_the_event_does_and_leads_to_its_page(night, settings):
    settings.BINGO_MAIL_FOLDER = None
    prizes = [{"pattern": "line", "amount": "900"}]
    night.plan(*prizes, date="2099-05-04", poster_note="Doors at 7")
    assert refusal(night.api.get(f"{night.at}/poster"), 409)["code"] == "no_reservations"
    url = ok(night.patch(hall_size=20))["reserve_url"]
    ok(night.api.upload(f"{night.at}/logo", "logo.jpg", photo(1)))
    pdf = night.api.get(f"{night.at}/poster").content
    (text,) = page_texts(pdf)
    for words in ("Fair", "4 May 2099", "Doors at 7", "Top prize £900", "£2.50 a book", url):
        assert words in text
    assert codes_on(pdf) == [url]
    assert night.page(url).status_code == 200
    ok(night.stake(amount="500", within=12))
    ok(night.patch(language="de"))
    (text,) = page_texts(pdf := night.api.get(f"{night.at}/poster").content)
    assert ("Montag" in text, "Jackpot 500" in text, b"/Lang (de)" in pdf) == (True, True, True)


@pytest.mark.parametrize(
    ("reach", "mail_host", "words", "is_a_trial"),
    [
        ("network", "localhost", "cannot open this site", False),
        ("computer", "smtp.example.org", "cannot open this site", False),
        ("computer", "localhost", "cannot open this site", True),
        ("anyone", "", "no mail server", False),
    ],
)
def test_no_poster_leads_where_nobody_can_reserve(
    night, web, settings, tmp_path, reach, mail_host, words, is_a_trial
):
    settings.BINGO_REACH, settings.EMAIL_HOST = reach, mail_host
    settings.BINGO_MAIL_FOLDER = None if mail_host else tmp_path
    url = night.plan(hall_size=20).read()["reserve_url"]
    page = web.get(f"/{night.at}").text
    assert (words in page, "poster.pdf" in page, url in page) == (True, False, False)
    assert web.get(f"/{night.at}/poster.pdf").status_code == 302
    assert night.api.get(f"{night.at}/poster").status_code == (200 if is_a_trial else 409)
    assert ("are closed" in night.page(url).text) != is_a_trial
    ok(night.post("reservations", {"name": "By phone"}), 201)
