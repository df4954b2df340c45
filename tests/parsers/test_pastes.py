import re
from datetime import datetime

import pytest
from parser_support import CHAT_FILES, read, rolls, said, warnings


@pytest.mark.parametrize("path", CHAT_FILES, ids=lambda path: path.name)
def test_every_chat_format_gives_the_same_play(path):
    played = read(path.read_bytes()).play()
    assert [(m.speaker, m.roll.value if m.is_true_roll else m.text) for m in played] == [
        ("Aude", 17),
        ("Énora", 4),
        ("Aude", "(je fonce sur l'éclaireuse)"),
        ("Énora", "s'écarte d'un pas."),
        ("Énora", "(j'esquive)"),
        ("Aude", 72),
        ("Énora", 31),
    ]


def test_bare_names():
    assert said(read("Aude : je charge\n[Le Borgne]: non\nLe Borgne recule.")) == [
        ("chat", "Aude", "je charge"),
        ("chat", "Le Borgne", "non"),
        ("emote", "Le Borgne", "recule."),
    ]


def test_among_labelled_speech_a_bare_name_opens_an_emote():
    source = read("[Groupe] [Aude] : a\n" * 3 + "Aude : le vent se lève.")
    assert said(source)[-1] == ("emote", "Aude", "le vent se lève.")


def test_a_typed_hyphen_is_no_realm():
    source = read(
        "Jean-Luc : je frappe\nJean-Luc obtient un 83. (1-100)\nGnoll 2 obtient un 4 (1-6)"
    )
    assert rolls(source) == [("Jean-Luc", 83, 100), ("Gnoll 2", 4, 6)]


@pytest.mark.parametrize("title", ["Duel du samedi", "Duel : Aude contre Borin", "Aude vs Borin"])
@pytest.mark.parametrize("stamp", ["", "[21:05] "])
def test_a_title_is_not_play(title, stamp):
    chat = f"{stamp}[Groupe] [Aude] : prête\n{stamp}Aude obtient un 5 (1-20).\n"
    assert [message.line for message in read(f"{title}\n\n{chat}").play()] == [3, 4]


@pytest.mark.parametrize(
    "stamp", ["[21:05]", "21:05:00", "[09:05 PM]", "21h05", "[31/05/2026 21:05]", "(21:05)"]
)
def test_clock_forms(stamp):
    source = read(f"{stamp} Aude obtient un 5 (1-20).")
    assert next(source.messages()).time == datetime(2026, 5, 31, 21, 5)


def test_a_paste_runs_past_midnight():
    source = read("[23:59] Aude obtient un 5 (1-20).\n[00:01] [P] [Aude] : oui")
    assert [message.time.day for message in source.messages()] == [31, 1]
    assert source.year_guessed


def test_two_tabs_without_headers_are_merged():
    source = read(
        """
        21:05:04 Aude obtient un 5 (1-20).
        21:05:30 Aude obtient un 60 (1-100).
        21:05:20 [Aude-Elune]: je charge
        """
    )
    assert [(m.index, m.line) for m in source.messages()] == [(1, 1), (2, 3), (3, 2)]


def test_chat_hidden_from_the_add_on_is_reported():
    assert "Line 2: the game hid" in warnings(read("[21:05] [P] [Aude] : oui\n[21:06] <SECRET>"))


def test_prats_html():
    rows = ["[21:05:01] [P] [70:Aude]: je charge", "[21:05:09] Aude obtient un 5 (1-100)."]
    page = "".join(f'<font color="#aaaaff">{row}</font><br>\n' for row in rows)
    assert rolls(read(page)) == [("Aude", 5, 100)]


def speakers(log):
    return [speaker for channel, speaker, _ in said(read(log)) if channel == "party"]


def test_roleplay_names_are_tied_by_name_then_by_play():
    assert speakers(
        """
        [Groupe] [Dame Aude de Brume] : je charge
        [Groupe] [Sire Taillefer] : j'esquive
        Aude obtient un 72 (1-100).
        Borin obtient un 31 (1-100).
        """
    ) == ["Aude", "Borin"]


def test_two_unrelated_names_are_tied_by_the_order_of_play():
    turn = "[Groupe] [{}] : je frappe\n{} obtient un 50 (1-100).\n"
    log = turn.format("La Louve", "Aude") + turn.format("Sire Taillefer", "Borin")
    assert speakers(log * 2) == ["Aude", "Borin"] * 2
    assert "La Louve is taken to be Aude" in warnings(read(log))


@pytest.mark.parametrize("words", ["à toi", "je crois que c'est à Borin"])
def test_a_referee_is_not_taken_for_a_silent_roller(words):
    log = f"[Groupe] [Maître Corbin] : {words}\nBorin obtient un 31 (1-100).\n"
    assert speakers(log * 3) == ["Maître Corbin"] * 3


def test_a_name_that_fits_two_rollers_is_left_alone():
    turn = "[Groupe] [Sire Taillefer] : je frappe\n{} obtient un 50 (1-100).\n"
    assert speakers(turn.format("Aude") + turn.format("Borin")) == ["Sire Taillefer"] * 2


def test_a_passing_creature_is_not_taken_for_a_silent_roller():
    log = "Garde Fauve dit : je veille\n[Groupe] [Zoé] : je note\nBorin obtient un 31 (1-100)."
    assert [speaker for _, speaker, _ in said(read(log))] == ["Garde Fauve", "Zoé", "Borin"]


TYPED = """\
Énora obtient un 4 (1-20).
Aude obtient un 9 (1-20).
Énora : à moi
{0} : je charge
{0} lève sa hache.
Énora obtient un 55 (1-100).
"""


@pytest.mark.parametrize("name", ["Enora", "ÉNORA", "énora", "enora"])
@pytest.mark.parametrize("label", ["", "[Groupe] "])
def test_a_name_is_one_whatever_its_case_and_accents(name, label):
    """The same messages, and so the same ids."""
    text = re.sub(r"(?m)^(?=\S+ :)", label, TYPED).replace("{0} lève", "{1} lève")
    written = read(text.format(name, name.title()))
    assert list(written.messages()) == list(read(text.format("Énora", "Énora")).messages())


def test_two_who_roll_may_differ_by_an_accent_and_not_by_case():
    for name, roller in (("Enora", "Enora"), ("ÉNORA", "Énora")):
        source = read(TYPED.format("Énora") + f"{name} obtient un 3 (1-6).")
        assert rolls(source)[-1] == (roller, 3, 6)
        assert ("two players" in warnings(source)) == (name == roller)


def test_a_terminals_colours_are_no_part_of_the_chat():
    plain = TYPED.format("Énora")
    coloured = re.sub(r"Énora|\d+|charge", "\x1b[1;33m\\g<0>\x1b[0m", plain)
    assert said(read(coloured)) == said(read(plain))
