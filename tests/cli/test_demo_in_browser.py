"""The real `warpost demo` process, played by taps in headless Chromium at the size of a phone.

The tests share one demo, whose dice are live, and can run in any order.
"""

import os

import pytest
from playwright.sync_api import expect

from tests.support.server.browser import CHROMIUM, PHONE, chromium, running_demo, visiting

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="There is no chromium on PATH. Install it to run this."
)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    assert CHROMIUM, "CI must have chromium on PATH."
    with running_demo(tmp_path_factory.mktemp("demo")) as (process, url):
        with chromium() as browser, visiting(browser, url) as visitor:
            for stop in visitor.page.locator("#welcome button").all():
                expect(stop).to_be_in_viewport(ratio=1)
            yield visitor
        process.terminate()
        assert (process.wait(30), process.stderr.read()) == (0, "")


@pytest.fixture
def visitor(demo):
    demo.page.keyboard.press("Escape")  # whatever the last test left open
    return demo


def test_a_turn_a_ruling_and_their_update(visitor):
    visitor.take("Play a turn")
    for _ in range(2):
        visitor.press("Armies")
        visitor.choose("Highlark Garrison")
        visitor.press("My turn")
    visitor.press("Build")
    visitor.choose("Highlark")
    visitor.choose("Walls")
    expect(visitor.answer).to_contain_text("Build Walls at Highlark")
    visitor.press("Ready")
    visitor.take("Play a turn")
    visitor.press("Map")
    visitor.page.get_by_role("button", name="Its buttons").tap()
    visitor.press("Zoom out")

    visitor.take("Strike a deal")
    assert "Larkspur and Saltmarch" in visitor.place
    visitor.press("Accept")

    visitor.take("Rule on an action")
    expect(visitor.answer).to_contain_text("Train the surviving geese")
    for label in ("Likely", "resources", "Nothing"):
        visitor.press(label)
    visitor.become("Ben")
    visitor.open("Custom actions")
    expect(visitor.message("70%")).to_be_in_viewport()

    visitor.take("Run the update")
    visitor.take("Read the update")
    expect(visitor.answer).to_contain_text("turn 3")
    picture = visitor.answer.locator(".picture img")
    expect(picture).to_have_js_property("complete", True)
    assert picture.evaluate("image => image.naturalWidth") > 0
    assert picture.bounding_box()["width"] > 0.9 * PHONE["width"]
    visitor.page.get_by_role("button", name="Its buttons").tap()
    expect(visitor.answer.get_by_role("button", name="My turn")).to_be_in_viewport()
    visitor.tap(visitor.answer.get_by_role("link", name="in full").last)
    expect(visitor.answer).to_contain_text("Turn 3 in full")
    visitor.page.go_back()
    expect(visitor.page.locator("#title")).to_have_text("#war-room")


def test_a_new_campaign_in_channels_of_its_own(visitor):
    visitor.take("Start a campaign")
    visitor.send()
    visitor.tap(visitor.message("is ready").get_by_role("link", name="the-second-age-updates"))
    visitor.become("Ada")
    visitor.press("Found a nation")
    for choice in ("Monarchy", "Gotta Go Fast", "Hold The Line"):
        visitor.tick(choice)
    visitor.send()
    expect(visitor.answer).to_contain_text("Thistledown")
    visitor.become("Gwen")
    visitor.command("campaign start")
    expect(visitor.message("The Second Age begins")).to_be_in_viewport()
    visitor.become("Ada")
    visitor.press("My turn")
    expect(visitor.answer).to_contain_text("Thistledown, turn 1")


def test_a_match_in_its_thread(visitor):
    visitor.take("N.O.B.A.")
    assert "Ada v the computer" in visitor.place
    for _ in range(2):
        visitor.choose("The Old Guard")
    expect(visitor.page.locator("article", has_text="You play Red")).to_have_count(2)
    visitor.press("Start")
    visitor.press("Automatic")
    visitor.choose("Kestrel")
    visitor.press("Move")
    visitor.choose("Toward")
    expect(visitor.answer).to_contain_text("Kestrel R2 moves to")


def test_taking_the_field_leads_to_the_battle(visitor):
    visitor.take("A faction war")
    visitor.press("Take the field")
    visitor.tap(visitor.answer.get_by_role("link").first)
    expect(visitor.page.locator("article .picture").last).to_be_visible()
    assert "The Ford" in visitor.place


def test_the_chronicle_opens_as_a_page(visitor):
    visitor.take("Open the chronicle")
    book = visitor.page.frame_locator("#viewer iframe")
    expect(book.get_by_role("heading", name="The Isle of Marrow")).to_be_in_viewport()
