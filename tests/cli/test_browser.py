"""The HTML report in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from cli.evening import FAULT_LINE
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    program = next(found, None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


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
    assert noise == [address]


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
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
