"""The player's and the host's journeys again, in a second engine."""

from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.steps import party
from tests.harness import ICEBREAKER
from tests.harness.games import line_calls


class Window:
    def __init__(self, driver, url):
        driver.switch_to.new_window("window")
        self.driver, self.handle = driver, driver.current_window_handle
        driver.get(url)

    def until(self, condition):
        """Parts of a page are replaced as the game moves on, so a step is tried again."""
        self.driver.switch_to.window(self.handle)
        WebDriverWait(self.driver, 30, 0.1, [WebDriverException]).until(condition)

    def shows(self, selector, words):
        self.until(lambda driver: words in driver.find_element(By.CSS_SELECTOR, selector).text)

    def click(self, selector):
        self.until(lambda driver: not driver.find_element(By.CSS_SELECTOR, selector).click())

    def press(self, keys):
        self.until(lambda driver: not ActionChains(driver).send_keys(keys).perform())


def test_a_game_from_joining_to_the_award(served, new_firefox):
    driver, game = new_firefox(), served.game(ICEBREAKER[:25])
    at, event, rounds = party(served, game, phones_from=1, phones_to=1, asks_names=True)
    phone = Window(driver, event["join_url"])
    phone.click("#name")
    phone.press(f"Zoë{Keys.ENTER}")
    phone.click(".face button")
    driver.refresh()
    phone.shows(".face [aria-pressed=true]", rounds[0]["cards"][0]["rows"][0][0])
    phone.click("#bingo button")
    phone.shows("#news", "Not yet")

    room, host = Window(driver, event["screen_url"]), Window(driver, event["host_url"])
    needed = line_calls(rounds[0])[1]
    host.press(" " * needed)
    room.shows("#current", f"Call {needed} of 25")
    phone.click("#bingo button")
    phone.shows("#news", "The host has your claim")
    host.shows("#claims", f"Zoë, card 1, on call {needed}")
    host.click("#award")
    room.shows("#current", "Zoë (card 1)")
    phone.shows("#news", "You have won!")
    phone.shows("h1", "Round 2")

    host.click("#open-settings")
    host.click("#hand")
    host.shows("#hand[aria-pressed=true]", "by hand")
    host.press(Keys.ESCAPE)
    host.click("#drawn-call")
    host.press(f"{ICEBREAKER[3]}{Keys.ENTER}")
    room.shows("#current", ICEBREAKER[3])
    host.click("#claim-card")
    host.press(f"4{Keys.ENTER}")
    host.shows("#verdict", "Card 4 has not won")
    assert served.api(f"{at}/results")["awards"][0]["players"] == ["Zoë"]
