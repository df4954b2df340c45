"""Hit points, mana and knock-outs."""

import pytest
from games.zanki.bout import (
    IWA,
    PUNCH,
    REN,
    THROW,
    acts,
    fight,
    verdicts,
)


@pytest.mark.parametrize(
    "resolution",
    [
        "16 dégâts. Ren : {} PV",
        "8 dégâts par coup, deux fois.\nPV de Ren : {}/90",
        "Ren perd 8 PV, puis encore 8 PV, et tombe à {} PV.",
        "Ren : -16 PV\nIl reste {} PV à Ren.",
        "Dégâts : 20, dont 4 parés, soit 16.\nRen\nPV : {}",
        "Ren subit 16 dégâts : 90 - 16 = {} PV",
        "Ren subit 16 dégâts (90 → {} PV)",
        "Ren perd 26 PV et récupère 10 PV.\nRen : PV {}, mana 50 | Iwa : PV 80, mana 100",
    ],
)
def test_hit_points_follow_the_stated_damage(resolution):
    turn = (acts("Iwa", PUNCH, PUNCH), REN)
    assert verdicts(*turn, resolution.format(74)) == []
    assert verdicts(*turn, resolution.format(79))[0].endswith("wrong-balance Sensei")


@pytest.mark.parametrize(
    ("action", "stated", "expected"),
    [
        ("Brasier (-30 mana)", "Mana restant : 70", []),
        ("Brasier (30 mana)", "Mana : 100 → 70", []),
        ("Brasier (coût : 30 mana)", "Mana dépensé : 30", []),
        ("Brasier", "Mana : 70/100", []),
        ("boit une potion (+20 mana)", "Mana : 120", []),
        ("Brasier (-30 mana)", "Mana restant : 80", ["wrong-balance Iwa"]),
        ("Brasier (-30 mana)", "Mana : 100 - 30 = 80", ["wrong-balance Iwa"]),
        ("Brasier (-30 mana)", "Il m'en reste 80.", ["wrong-balance Iwa"]),
        ("Brasier (-30 mana)", "Mana restant : 60", ["~wrong-balance Iwa"]),
    ],
)
def test_mana_follows_the_stated_spending(action, stated, expected):
    assert verdicts(acts("Iwa", action, "parade", after=stated)) == expected


def test_the_knocked_out_do_not_act_from_the_next_turn():
    last_spell = acts("Iwa", "Brasier (100 mana)")
    assert verdicts(last_spell, acts("Ren", THROW)) == []
    assert verdicts(last_spell, acts("Ren", THROW), REN, IWA) == ["acts-while-out Iwa"]
    felled = "Ren perd 95 PV.\nRen : -5 PV"
    assert verdicts(IWA, REN, felled, REN) == ["acts-while-out Ren"]
    assert verdicts(IWA, REN, felled, "Un soigneur ranime Ren : 10 PV.", REN) == []
    assert fight(IWA, REN, felled).winner == "Iwa"
