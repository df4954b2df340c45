"""Range, hiding, searching and water."""

import pytest
from games.zanki.bout import (
    AWAY,
    CLOSE,
    DIVE,
    PUNCH,
    REN,
    THROW,
    acts,
    verdicts,
)


def test_invisible_actions_need_somebody_hidden():
    hides, adi = acts("Iwa", "se cache"), acts("Ren", "ADI")
    assert verdicts(hides, adi) == []
    assert verdicts(acts("Iwa", THROW), adi) == ["illegal-adi Ren"]
    found = acts("Ren", "cherche Iwa", "trouve Iwa")
    assert verdicts(hides, found, REN, acts("Iwa", "ADI")) == ["illegal-adi Iwa"]
    failed = "Ren ne trouve qu'un leurre, Iwa reste cachée. Tour 2."
    assert "illegal-adi Iwa" not in verdicts(hides, found, failed, REN, acts("Iwa", "ADI"))
    assert verdicts(acts("Iwa", "Voile d'invisibilité (10 mana)"), adi) == ["?illegal-adi Ren"]


@pytest.mark.parametrize(
    ("terrain", "actions", "legal"),
    [
        ("roche", ["se cache"], True),
        ("forêt", [CLOSE, AWAY, "se cache"], True),
        ("eau", [DIVE, "se cache"], True),
        ("neige, avec quelques rochers", ["se cache"], True),
        ("plat", ["se cache"], False),
        ("squelettique", ["se planque derrière une tombe"], False),
        ("forêt", [CLOSE, "se cache"], False),
        ("eau", ["entre dans l'eau basse", "se cache"], False),
        ("eau", ["entre dans l'eau basse", "se cache sous l'eau"], False),
    ],
)
def test_where_one_may_hide(terrain, actions, legal):
    expected = [] if legal else ["illegal-hide Iwa"]
    assert verdicts(acts("Iwa", *actions), terrain=terrain) == expected


def test_a_hiding_spoiled_by_the_foe_is_no_fault():
    assert verdicts(acts("Iwa", CLOSE), acts("Ren", "se cache")) == []
    assert verdicts(acts("Iwa", CLOSE, "se cache"), acts("Ren", AWAY)) == ["?illegal-hide Iwa"]


def turns_of(*posts):
    """Iwa's posts, one a turn, with Ren's in the order of declaration."""
    return [p for n, post in enumerate(posts) for p in ((REN, post) if n % 2 else (post, REN))]


def test_three_turns_hidden_under_water_and_five_without_air():
    hides, waits = acts("Iwa", DIVE, "se cache", "ADI"), acts("Iwa", "ADI")
    assert verdicts(*turns_of(hides, waits, waits), terrain="eau") == []
    assert verdicts(*turns_of(hides, *[waits] * 3), terrain="eau") == ["illegal-hide Iwa"]
    dives, stays = acts("Iwa", DIVE), acts("Iwa", "parade")
    assert verdicts(*turns_of(dives, *[stays] * 4), terrain="eau") == []
    assert verdicts(*turns_of(dives, *[stays] * 6), terrain="eau") == ["acts-while-out Iwa"]
    breathes = acts("Iwa", "remonte à la surface")
    assert verdicts(*turns_of(dives, stays, breathes, *[stays] * 4), terrain="eau") == []


def test_finding_needs_a_search_even_a_turn_earlier():
    hides, finds = acts("Iwa", "se cache"), acts("Ren", "trouve Iwa")
    assert verdicts(hides, finds) == ["find-without-search Ren"]
    assert verdicts(hides, acts("Ren", "cherche Iwa"), finds) == []
    assert verdicts(hides, acts("Ren", "cherche / trouve Iwa")) == []
    assert verdicts(hides, acts("Ren", "grimpe sur un rocher par adhésion", "trouve Iwa")) == []
    assert verdicts(hides, acts("Ren", "trouve un appui", "parade")) == []
    scent = acts("Ren", "Flair du loup (10 mana)", "trouve Iwa")
    assert verdicts(hides, scent) == ["?find-without-search Ren"]


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([THROW, CLOSE, PUNCH], []),
        ([AWAY, "coup de poing s'il me suit"], []),
        ([AWAY, "Lame de vent (20 mana)"], []),
        ([CLOSE, "frappe avec son kunai"], []),
        (["Liens d'ombre, paralyse une jambe (20 mana)"], []),
        ([CLOSE, THROW], ["illegal-action Iwa"]),
        ([CLOSE, "tir de pistolet"], ["illegal-action Iwa"]),
        (["se met à distance", "coup de sabre"], ["illegal-action Iwa"]),
        ([DIVE, THROW], ["illegal-action Iwa"]),
        ([DIVE, "tir de pistolet"], ["?illegal-action Iwa"]),
        (["Gel (20 mana) : paralyse totalement Ren"], ["illegal-action Iwa"]),
        (["Gel (20 mana) : paralyse Ren"], ["?illegal-action Iwa"]),
    ],
)
def test_illegal_actions(actions, expected):
    assert verdicts(acts("Iwa", *actions), terrain="eau") == expected


def test_leaving_deep_water_takes_two_pa():
    def second_turn(*actions):
        return verdicts(*turns_of(acts("Iwa", DIVE), acts("Iwa", *actions)), terrain="eau")

    assert second_turn("sort de l'eau", THROW) == []
    assert second_turn("nage jusqu'à la rive", "sort de l'eau", THROW) == []
    assert second_turn("sort de l'eau", THROW, THROW) == ["pa-overspend Iwa"]
