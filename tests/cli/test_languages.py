import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from cli.evening import DISPUTED, write

import sel_audit

PACKAGE = Path(sel_audit.__file__).parent


def phrases():
    """The two wordings of every `Phrase(...)` and every flag's help in the source."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(node, ast.Call):
                continue
            pair = [keyword.value for keyword in node.keywords if keyword.arg in ("en", "fr")]
            pair += node.args if getattr(node.func, "id", "") == "Phrase" else []
            if pair and all(isinstance(part, ast.Constant) for part in pair):
                yield f"{path.name}:{node.lineno}", [part.value for part in pair]


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_neither_language_lacks_a_message():
    found = list(phrases())
    assert len(found) > 300
    for place, (english, french) in found:
        assert bool(english.strip()) == bool(french.strip()), place
        assert placeholders(english) == placeholders(french), place
        words = re.findall(r"[a-z]{3,}", re.sub(r"{.*?}", "", english))
        assert english != french or len(words) < 3, place


@pytest.mark.parametrize(
    ("system", "flag", "word"),
    [("fr_FR", "", "infraction"), ("de_DE", "", "violation"), ("fr_FR", "--lang=en", "violation")],
)
def test_the_language_is_the_flags_or_the_systems(run, monkeypatch, system, flag, word):
    monkeypatch.setenv("LANGUAGE", system)
    assert f"{word}[pa-overspend]" in run(f"audit {flag}", write("soir.txt", DISPUTED)).out


def test_every_command_has_help_with_examples_in_both_languages(run):
    listing = run("--help").out.partition("Commands:")[2].partition("Options:")[0]
    commands = re.findall(r"^  (\w+)", listing, re.MULTILINE)
    manual = (PACKAGE.parent / "docs" / "commands.md").read_text(encoding="utf-8")
    assert len(commands) >= 15
    for command in commands:
        english, french = (run(f"{command} --help --lang {lang}").out for lang in ("en", "fr"))
        assert f"Examples:\n  sel-audit {command}" in english
        assert f"Exemples :\n  sel-audit {command}" in french
        assert english.splitlines()[2] != french.splitlines()[2]
        assert f"`{command}" in manual
