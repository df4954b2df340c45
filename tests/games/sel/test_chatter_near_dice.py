import pytest
from support import fights_of, findings_of

from sel_audit.games.sel.read.lines import Reader

INITIATIVE = ["Ana obtient un 15 (1-20).", "Bob obtient un 4 (1-20)."]
TALK = [f"Cléo dit : Il pleut sur le port, voyageur {'o' * n}." for n in range(60)]
STORY = ["Ana lève la tête. « La garde attaque les contrebandiers. »", "Ana obtient un 96 (1-100)."]
DICE = ["[Groupe] Bob : (esquive)", "Ana obtient un 20 (1-100).", "Bob obtient un 70 (1-100)."]


def test_a_bet_on_two_d20s_and_a_late_stray_die_are_no_fight():
    assert not fights_of("\n".join(INITIATIVE + TALK + STORY))


def test_a_late_attack_that_is_answered_is_a_fight():
    assert fights_of("\n".join([*INITIATIVE, *TALK, "[Groupe] Ana : (je frappe)", *DICE]))


@pytest.mark.parametrize(
    "words", ["il me manque 11 po pour [Potion de soins]", "Dan veut 9 po de sa [Potion de soins]"]
)
def test_an_item_link_in_talk_costs_no_points(words):
    blow = ["[Groupe] Ana : (je frappe Bob)", *DICE]
    bold = ["[Groupe] Ana : (mêlée, précision +20)", *DICE]
    log = [*INITIATIVE, "[Groupe] Ana : (tour 1)", *blow, *bold, f"[Groupe] Ana : {words}"]
    assert findings_of("\n".join([*log, "[Groupe] Bob : (tour 2)", *blow])) == []


def test_talk_far_from_a_stray_die_is_not_read(monkeypatch):
    read, line = [], Reader.line
    monkeypatch.setattr(Reader, "line", lambda r, m, cast: read.append(m) or line(r, m, cast))
    assert not fights_of("\n".join([*TALK, "Ana obtient un 96 (1-100).", *TALK]))
    assert 0 < len(read) < 10
