"""The SEL's pages name all that the game has, and their examples work."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path

from games.sel.notation import check, final
from support import fights_of

from sel_audit.games import load_game

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "games" / "sel.md").read_text(encoding="utf-8")
GUIDE = (DOCS / "guide-fr.md").read_text(encoding="utf-8")


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_each_rule_of_the_book_is_marked_once():
    rows = re.findall(
        r"^\| (\d+)(?:-(\d+))? \|.*\| (?:checked|tracked|uncheckable) \|", MANUAL, re.M
    )
    marked = [rule for first, last in rows for rule in range(int(first), int(last or first) + 1)]
    assert marked == list(range(1, 73))


def test_every_code_and_setting_is_documented():
    rules = tomllib.loads((files("sel_audit.games.sel") / "rules.toml").read_text("utf-8"))
    names = {name for section in rules.values() for name in section}
    names |= {code.code for code in load_game("sel").checks}
    assert names - set(re.findall(r"`([\w-]+)`", MANUAL)) == set()


def test_the_documented_kinds_of_words_are_accepted():
    section = MANUAL.split("### `[words]`")[1].split("###")[0]
    campaign = "".join(f'words.{kind} = ["zz"]\n' for kind in re.findall(r"`(\w+)`", section))
    check("Ana: mêlée | Bob esquive", campaign)


def test_the_manuals_campaign_file_works():
    fight = check("Ana: tête baissée | Bob esquive", block(MANUAL, "toml"))
    assert final(fight, "pa")["Ana"] == 40


def test_the_guides_fight_is_read_whole():
    (fight,) = fights_of(block(GUIDE, "text"))
    assert (fight.findings, fight.unread, fight.rolls_explained) == ((), (), len(fight.rolls))
    assert (final(fight, "pa"), final(fight, "hp")) == (
        {"Ana": 80, "Bob": 50},
        {"Ana": 5, "Bob": 4},
    )
