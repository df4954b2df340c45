import pytest

from sel_audit.french.lexicon import Lexicon

LEXICON = Lexicon({"hit_dice": ["dv", "de|des de vie"], "rank": ["guerrier"]}, ["rank"])


@pytest.mark.parametrize("text", ["un troll (4DV)", "trois dés de vie", "guerier 2", "GUERRIER:2"])
def test_a_glance_finds_whatever_a_reading_would(text):
    kinds = {token.kind for token in LEXICON.tokens(text)} & {"hit_dice", "rank"}
    assert kinds
    assert LEXICON.may_find(kinds, ["bonsoir", text])


def test_a_glance_needs_every_word_of_a_phrase_of_that_kind():
    assert not LEXICON.may_find({"hit_dice"}, ["des sacs de farine", "guerrier"])
