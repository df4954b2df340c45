import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from cli.evening import DISPUTED, UNSURE, write

import sel_audit
from sel_audit.api.setup import settings_from
from sel_audit.events import Correction, TableAnswer, verbatim
from sel_audit.games import game_names
from sel_audit.reports.corrections import correction_gist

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


@pytest.mark.parametrize("rules", game_names())
def test_every_option_and_value_has_words(rules):
    """In the game's labels.toml, or in that of replay/."""
    game, settings = settings_from("", "", rules)
    notation, options = game.notation(settings), game.rulebook.options
    values = {word for role in notation.roles.values() for word in role.allowed}
    values |= {value for choices in options.values() for value in choices if type(value) is not int}
    keys = [*(("options", name) for name in options), *(("values", value) for value in values)]
    assert [key for key in keys if notation.label(*key).phrase == verbatim("").phrase] == []


@pytest.mark.parametrize(
    ("stored", "french"),
    [
        (Correction(4, acts='"Le Borgne"  charge >Aude; Loup: dodge'), "Loup : Esquive"),
        (Correction(4, acts="Aude  d100=12 for 3.2"), "pour la ligne 3.2"),
        (Correction(4, acts="Aude  sheet weapons=axe,shield"), "armes hache, bouclier"),
        (Correction(4, adds="*  answers yes=new_round"), "Réponse à la question : oui"),
        (Correction(4, adds="*  result >Aude"), "Combat gagné par Aude"),
        (Correction(4, setting=TableAnswer("options", "tie", "defender")), "le défenseur"),
        (Correction(4, setting=TableAnswer("words", "hp", "cœur")), "les points de vie"),
    ],
)
def test_a_stored_decision_is_put_into_french(stored, french):
    game, settings = settings_from("", "", "sel")
    assert french in correction_gist(stored, game.notation(settings)).render("fr")


def test_a_french_referee_meets_no_english_key(run):
    write("soir.txt", UNSURE)
    (doubt,) = run("audit soir.txt --format json").json["findings"]
    question = doubt["questions"][0]
    rank = [choice["key"] for choice in question["choices"]].index("charge") + 1
    shown = [run("audit soir.txt --lang fr").out]
    assert f"- {rank} (Charge" in shown[0]
    for _ in range(2):
        assert run(f"answer soir.txt {question['id']} {rank}").status == 0
    assert [row["choice"] for row in run("rulings --format json").json["rulings"]] == ["charge"]
    (fault,) = run("audit soir.txt --format json").json["findings"]
    run(f"ruling {fault['id']} --log soir.txt --uphold --reason oui")
    for words in ("rulings", "rulings soir.txt", "report soir.txt --format text"):
        shown.append(run(f"{words} --lang fr").out)
        assert "Ligne comptée comme « Maëlys : Charge" in shown[-1]
        assert "pa-overspend" not in shown[-1]
    assert not re.search(r"\b(melee|talk|charge)\b", "".join(shown).replace("je charge", ""))
