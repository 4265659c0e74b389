"""Back, where the browser keeps the page and where it loads it anew.

Chromium's headless shell keeps no page, so Firefox is tried both ways.
"""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import Error
from selenium.common import WebDriverException

from tests.harness.pictures import photo
from tests.harness.processes import wait_for

QUIZ = "Question\tAnswer\n" + "\n".join(f"Clue {n}?\tAnswer {n}" for n in range(12))
SENT = """[...new FormData(document.querySelector("form[data-keep]"))]
    .filter(([name]) => !/^(csrf|form_key|visit|from_page|space)|file$/.test(name))"""


class Tab:
    """Drives either browser by selectors."""

    def __init__(self, goto, evaluate, attach, keeps_pages):
        self.goto, self.evaluate, self.attach = goto, evaluate, attach
        self.keeps_pages = keeps_pages

    def until(self, script):
        def holds():
            with suppress(Error, WebDriverException):
                return self.evaluate(f"document.readyState === 'complete' && ({script})")

        wait_for(holds, script, 30)

    def shows(self, words):
        self.until(f"document.body.innerText.includes({json.dumps(words)})")

    def on(self, selector, action):
        found = f"document.querySelector({json.dumps(selector)})"
        self.until(f"Boolean({found})")
        self.evaluate(f"((it) => {{ {action} }})({found})")

    def fill(self, selector, value):
        event = "new Event('input', {bubbles: true})"
        self.on(selector, f"it.value = {json.dumps(value)}; it.dispatchEvent({event})")
        self.evaluate("window.typedAt = Date.now()")

    def leave_by(self, selector, words):
        # Firefox does not keep a page that has a request under way, as a preview is after typing.
        self.until(
            "!(Date.now() - window.typedAt < 700 || document.querySelector('.htmx-request'))"
        )
        self.on(selector, "window.wasLeft = true; it.click()")
        self.until("!window.wasLeft")
        self.shows(words)

    def back_to(self, selector, pages=1, may_be_kept=True):
        self.evaluate(f"void (window.isBehind = true, history.go({-pages}))")
        self.until(f"!window.isBehind && Boolean(document.querySelector({json.dumps(selector)}))")
        assert self.evaluate("Boolean(window.wasLeft)") == (self.keeps_pages and may_be_kept)


@pytest.fixture(params=["Chromium", "Firefox", "Firefox keeping pages"])
def tab(request, served, new_firefox):
    if request.param == "Chromium":
        page = request.getfixturevalue("organiser")
        return Tab(page.goto, page.evaluate, page.set_input_files, keeps_pages=False)
    driver = new_firefox(keeps_pages := request.param != "Firefox")
    # Selenium sets a cookie only for the site that it is on.
    driver.get(f"{served.url}/join")
    driver.delete_all_cookies()
    driver.add_cookie(served.cookie)
    return Tab(
        driver.get,
        lambda script: driver.execute_script(f"return {script}"),
        lambda at, file: driver.find_element("css selector", at).send_keys(str(file)),
        keeps_pages,
    )


def test_next_weeks_words_keep_every_choice_and_replace_nothing(served, tab, tmp_path):
    (artwork := tmp_path / "art.jpg").write_bytes(photo(1, (700, 1000)))
    tab.goto(f"{served.url}/make")
    tab.fill("[name=text]", QUIZ)
    tab.fill("#role-1", "clue")
    tab.until("document.querySelector('td.clue')?.textContent === 'Clue 0?'")
    tab.fill("#role-2", "square")
    tab.on("#more", "for (const fold of [it, ...it.querySelectorAll('details')]) fold.open = true")
    tab.attach("[name=background_file]", artwork)
    tab.until("document.querySelector('[name=kept_background]').value")
    for name, value in {"title": "Week 1", "cards": 2, "rounds": 2, "label": "5a"}.items():
        tab.fill(f"[name={name}]", value)
    chosen = tab.evaluate(SENT)
    tab.leave_by("button[data-many]", "Week 1")
    # The page reloads when its order is ready, which would cancel a Back that had just begun.
    tab.shows("Download")
    (first,) = served.api("games?limit=1")["items"]
    assert first["background"]

    tab.back_to("#own-words")
    tab.until("document.querySelector('#role-1')?.value === 'clue'")
    tab.until("document.querySelector('[alt=\"The present artwork\"]').naturalWidth")
    assert tab.evaluate(SENT) == chosen
    tab.fill("[name=text]", QUIZ.replace("Answer 1", "Other 1"))
    tab.fill("[name=title]", "Week 2")
    tab.leave_by("button[data-many]", "Week 2")
    second, unchanged = served.api("games?limit=2")["items"]
    assert (unchanged, second["background"]) == (first, first["background"])
    lists = [served.api(f"lists/{game['list_id']}") for game in (first, second)]
    assert [(words["items"][1], words["clues"][1]) for words in lists] == [
        ("Answer 1", "Clue 1?"),
        ("Other 1", "Clue 1?"),
    ]


def test_a_save_that_was_undone_is_saved_again(served, tab):
    at = "lists/" + served.api("lists", {"name": "Pets", "items": ["cat"]})["id"]
    tab.goto(f"{served.url}/{at}")
    tab.fill("[name=text]", "cat\ndog")
    pages_before = tab.evaluate("history.length")
    tab.leave_by("#list-form .primary", "Saved “Pets”")
    tab.leave_by(f"main a[href='/{at}']", "Undo the last save")
    tab.leave_by("#undo", "as it was before")
    assert served.api(at)["items"] == ["cat"]

    tab.back_to("#list-form", tab.evaluate("history.length") - pages_before)
    tab.until("document.querySelector('[name=text]').value === 'cat\\ndog'")
    tab.leave_by("#list-form .primary", "Saved “Pets”")
    assert served.api(at)["items"] == ["cat", "dog"]


def test_a_page_that_is_loaded_anew_still_names_the_version_that_it_saw(served, tab):
    rounds = [{"game_id": served.api("games", {"game": "30"})["id"]}]
    players = f"events/{served.api('events', {'name': 'Fair', 'rounds': rounds})['id']}/players"
    at = f"{players}/{served.api(players, {'players': [{'name': 'Guest'}]})['items'][0]['id']}"
    tab.goto(f"{served.url}/{at}")
    tab.fill("[name=name]", "Guest One")
    tab.leave_by("[data-keep] .primary", "Saved “Guest One”")
    served.api(at, {"name": "Newer"}, method="PATCH")
    tab.back_to("[name=group]", may_be_kept=False)
    tab.fill("[name=name]", "Guest Two")
    tab.leave_by("[data-keep] .primary", "changed somewhere else")
    assert served.api(at)["name"] == "Newer"
