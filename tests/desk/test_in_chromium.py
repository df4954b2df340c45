"""The real command, in a real browser."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import openpyxl
import pytest
from browsing import chromium, overflow
from desk.playing import CANCELLED, DISMISSED, LOG, MISREAD
from playwright.sync_api import expect

import sel_audit
from sel_audit.api.importing import sample

DROP = """([text, name]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "sel_audit", "desk", "--no-open", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@contextmanager
def visiting(browser, address, width):
    """The desk's first page. It must fetch nothing else, and raise nothing."""
    expect.set_options(timeout=30_000)
    home, noise = address.partition("?")[0], []
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        page = context.new_page()
        page.on("pageerror", noise.append)
        page.on("request", lambda r: r.url.startswith(home) or noise.append(r.url))
        page.goto(address)
        yield page
    assert not noise


@pytest.fixture
def desk(browser):
    @contextmanager
    def opened(*arguments, width=1280):
        with serving(*arguments) as address, visiting(browser, address, width) as page:
            yield page

    return opened


@pytest.fixture(scope="module")
def shared_desk(tmp_path_factory):
    """For the tests that need no empty folder."""
    with serving(tmp_path_factory.mktemp("desk"), "--lang", "en") as address:
        yield address


@contextmanager
def next_page(page):
    with page.expect_event("load"):
        yield


def click(page, name, within=None):
    scope = within or page
    control = scope.get_by_role("link", name=name).or_(scope.get_by_role("button", name=name))
    with next_page(page):
        control.first.click()


def press(page, key):
    with next_page(page):
        page.keyboard.press(key)


def row(page, line):
    return page.locator(f'[id^="line-{line}-"]')


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)


def test_a_referees_evening(desk):
    with desk("--lang", "fr") as page:
        with next_page(page):
            page.evaluate(DROP, [LOG, "WoWChatLog.txt"])
        click(page, "Ouvrir le combat")
        verdict = page.locator("#verdict")
        expect(verdict).to_have_text("3 infractions, 1 doute")

        press(page, "q")
        arc = page.get_by_role("button", name="Arc de cercle").get_attribute("data-key")
        press(page, "1")
        expect(verdict).to_have_text("4 infractions")
        press(page, "z")
        press(page, "s")
        expect(page.locator("h1")).to_have_text("Questions passées : 1")
        press(page, "q")
        press(page, arc)
        expect(page.locator("h1")).to_have_text("Il ne reste aucune question")
        press(page, "Enter")
        expect(verdict).to_have_text("3 infractions")

        row(page, MISREAD).locator(".mend").click()
        page.get_by_label("Fait quoi").first.select_option(label="Arc de cercle")
        click(page, "Enregistrer")
        expect(verdict).to_have_text("2 infractions")
        expect(row(page, MISREAD).locator(".change").first).to_contain_text("Arc de cercle")
        expect(row(page, MISREAD)).to_be_focused()
        expect(row(page, MISREAD)).to_be_in_viewport()

        page.keyboard.press("n")
        card = row(page, DISMISSED).locator(".finding")
        expect(card).to_be_focused()
        page.keyboard.press("r")
        page.keyboard.type("Coup offert par l'arbitre")
        card.get_by_label("Votre nom").fill("Orsolya")
        with next_page(page):
            card.get_by_role("button", name="Classer sans suite").dblclick()
        expect(card).to_be_focused()
        page.keyboard.press("n")
        page.keyboard.press("r")
        page.keyboard.type("Plus assez de PA")
        click(page, "Annuler le coup", row(page, CANCELLED))
        expect(verdict).to_contain_text("1 infraction, 1 sans suite")
        expect(row(page, CANCELLED).locator(".gauges span").first).to_have_text("20")
        headline = verdict.inner_text()

        click(page, "Partager")
        assert "Plus assez de PA" in downloaded(page, "Télécharger").read_text(encoding="utf-8")
        for name, opening in (("Copier le BBCode", "[b]"), ("Copier le message 1", "**")):
            page.get_by_role("button", name=name).click()
            expect(page.locator(".copy", has_text=name).get_by_text("Copié")).to_be_visible()
            copied = page.evaluate("navigator.clipboard.readText()")
            assert copied.startswith(opening)
            assert headline in copied.splitlines()[0]

    with desk("--lang", "fr") as page:
        click(page, "Soirée du")
        click(page, "Ouvrir le combat")
        expect(page.locator("#verdict")).to_have_text(headline)
        click(page, "Qui a décidé quoi")
        expect(page.locator(".list li", has_text="Orsolya")).to_have_count(2)
        expect(page.locator(".list li", has_text="retirée")).to_have_count(1)
        expect(page.locator(".list li")).to_have_count(5)

    Path("WoWChatLog.txt").write_bytes(LOG.encode())
    audit = sel_audit.audit("WoWChatLog.txt", lang="fr")
    assert audit["fights"][0]["verdict"] == headline
    assert [(f["line"], f["status"]) for f in audit["findings"] if f["severity"] != "note"] == [
        (DISMISSED, "dismissed"),
        (CANCELLED, "upheld"),
    ]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("soiree_disputee.txt", "sel"),
        ("duel_lavoir.txt", "duel"),
        ("oltree_tourbe.txt", "oltree"),
        ("actaee_citerne.txt", "actaee"),
        ("d100_ecluse.html", "d100"),
        ("zanki_carriere.html", "zanki"),
    ],
)
def test_each_game_is_recognised_ruled_on_and_mended_on_a_phone(browser, shared_desk, name, rules):
    (fight,) = sel_audit.audit(sample(name), rules=rules)["fights"]
    with visiting(browser, shared_desk, 320) as page:
        page.locator(f'button[value="{name}"]').click()
        click(page, "Open the fight")
        expect(page.locator("#verdict")).to_have_text(fight["verdict"])
        card = page.locator(".finding.violation").first
        card.get_by_label("Reason").fill("seen")
        click(page, "Dismiss", card)
        expect(page.locator("#verdict")).to_contain_text("1 dismissed")
        assert overflow(page) == 0
        page.locator(".row:has(.strong):not(:has-text('rolls')) .mend").first.click()
        for menu in page.locator("#editor > fieldset [data-kinds]").all() or [
            page.locator("[data-kinds]").first
        ]:
            menu.select_option("talk")
        assert page.locator("dialog").evaluate("box => box.scrollWidth - box.clientWidth") == 0
        click(page, "Save")
        expect(page.locator(".notices")).to_contain_text("was corrected")


def test_a_house_rule_the_season_and_a_workbook_on_a_phone(desk, tmp_path):
    (folder := tmp_path / "guilde").mkdir()
    (folder / "campaign.toml").write_text("# Voté en mars\n", encoding="utf-8")
    Path("soir.txt").write_bytes(LOG.encode())
    with desk(folder, "soir.txt", width=320) as page:
        widths = []

        def visit(name):
            widths.append(overflow(page))
            click(page, name)

        page.get_by_text("Set the result").click()
        page.get_by_label("Tancrède").check()
        visit("Declare the winner")
        visit("Questions")
        visit("Table")
        page.get_by_text("Prices, in PA").click()
        price = page.get_by_role("spinbutton", name="Mêlée")
        price.fill("-20")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_contain_text("cannot be -20")
        expect(price).to_have_value("-20")
        price.fill("20")
        page.get_by_role("button", name="Save").click()
        expect(page.locator(".notices")).to_contain_text("4 findings went")
        visit("Season")
        expect(page.locator("#standings tbody tr").first).to_contain_text("Tancrède")
        visit("Tancrède")
        expect(page.locator("main")).to_contain_text("Maëlys")
        visit("Are the dice fair?")
        page.get_by_label("player").fill("Maëlys")
        visit("Show")
        expect(page.locator("table")).not_to_contain_text("Tancrède")
        visit("SQL")
        page.get_by_role("textbox").fill(
            "SELECT actor, max(value) FROM rolls GROUP BY 1 ORDER BY 1"
        )
        visit("Run")
        rows = openpyxl.load_workbook(downloaded(page, "Excel workbook")).active.values
        assert list(rows)[1:] == [("Maëlys", 83), ("Tancrède", 90)]
        visit("Standings")
        visit("Share the season")
        visit("Evenings")
        visit("Français")
        expect(page.locator("h1")).to_have_text("Le bureau de l'arbitre")
        assert set(widths) == {0}
    saved = (folder / "campaign.toml").read_text(encoding="utf-8")
    assert saved.split() == ["#", "Voté", "en", "mars", "[costs]", "melee", "=", "20"]


def test_an_error_leaves_the_form_as_it_was_filled(browser, shared_desk):
    with visiting(browser, shared_desk, 1280) as page:
        page.get_by_text("Or paste some chat").click()
        page.get_by_label("Pasted chat").fill("Trois oeufs et du beurre.")
        page.get_by_role("button", name="Read this chat").click()
        expect(page.get_by_role("alert")).to_contain_text("in no known format")
        expect(page.get_by_label("Pasted chat")).to_have_value("Trois oeufs et du beurre.")
        page.locator("#upload").evaluate("form => form.dataset.limit = 10")
        page.evaluate(DROP, [LOG, "soir.txt"])
        expect(page.get_by_role("alert")).to_contain_text("over the limit")
        page.get_by_label("Pasted chat").fill(LOG)
        page.get_by_role("button", name="Read this chat").click()
        expect(page.locator("article")).to_contain_text("3 violations")
