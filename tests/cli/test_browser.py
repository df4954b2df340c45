"""The HTML report in a real browser."""

from itertools import pairwise
from pathlib import Path

import pytest
from browsing import chromium, overflow
from cli.evening import DISPUTED, FAULT_LINE, blow, party, roll, write
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, run, finding_id):
    """The report at a phone's width. It must log nothing and ask for nothing."""
    run("report soir.txt -o report.html")
    address, noise = Path("report.html").resolve().as_uri(), []
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", noise.append)
    page.on("request", lambda request: noise.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert set(noise) == {address}


def rounds_shown(page):
    return page.locator(".round:visible h3").all_inner_texts()


def test_steps_through_rounds_by_button_and_key(page):
    assert rounds_shown(page) == ["Round 1", "Round 2"]
    page.get_by_label("Next round").click()
    assert rounds_shown(page) == ["Round 1"]
    for key, shown in (("Enter", 2), ("ArrowLeft", 1), ("ArrowRight", 2), ("ArrowRight", 2)):
        page.keyboard.press(key)
        assert rounds_shown(page) == [f"Round {shown}"]
    page.emulate_media(media="print")
    assert len(rounds_shown(page)) == 2


def test_follows_a_finding_to_its_line_and_back(page, finding_id):
    expect(page.locator("h1")).to_have_text("1 violation")
    page.locator("#round").select_option("round-1")
    page.locator("a.mark.violation circle").click(force=True)
    expect(page.locator(":target")).to_have_id(finding_id)
    page.get_by_text("See it in the log").click()
    line = page.locator(":target")
    expect(line).to_be_in_viewport()
    expect(line.locator(".place")).to_have_text(str(FAULT_LINE))
    assert rounds_shown(page) == ["Round 2"]
    line.locator("a.badge").click()
    expect(page.locator(".finding")).to_be_in_viewport()


def test_fits_a_phone_in_light_and_dark(page):
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    assert overflow(page) == 0


def test_back_and_reload_keep_the_round_and_an_arrow_keeps_the_focus(page):
    page.locator("#round").select_option("round-1")
    page.reload()
    assert rounds_shown(page) == ["Round 1"]
    page.get_by_text("See it in the log").click()
    expect(page.locator("#round")).to_have_value("round-2")
    page.go_back()
    expect(page.locator("#round")).to_have_value("round-1")
    page.locator("#round-1 summary").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#round-2")).to_be_focused()


def test_six_fighters_with_long_names_fit_the_narrowest_phone(browser, run):
    long = "Maëlysdesmontsdarathibrume"
    others = "Ana", "Bob", "Célestin", "Dorotéa"
    lines = [roll(name, 5 - rank, 20) for rank, name in enumerate(others)]
    lines = [*DISPUTED[:2], *lines, *DISPUTED[2:], party("Maëlys", "(tour 3)")]
    lines += [
        line for name in others for line in blow(name, 30, "Tancrède", 60, "(je frappe Tancrède)")
    ]
    run(
        "report --lang fr -o six.html", write("six.txt", [x.replace("Maëlys", long) for x in lines])
    )
    page = browser.new_page(viewport={"width": 320, "height": 640})
    page.goto(Path("six.html").resolve().as_uri())
    assert overflow(page) == 0
    assert page.locator(".lane .axis").all_text_contents()[0].split() == ["1", "2", "3"]
    expect(page.locator(".lane .axis")).to_have_count(6)
    links = [link.bounding_box() for link in page.locator(".contents a").all()]
    assert all(b["y"] > a["y"] or b["x"] >= a["x"] + a["width"] + 8 for a, b in pairwise(links))
    page.close()
