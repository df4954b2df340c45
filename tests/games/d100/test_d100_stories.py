"""A thread that only tells a story accuses nobody, whatever its dice."""

from random import Random

import pytest
from games.d100.brawl import CAMPAIGN
from support import fights_of

from sel_audit.events import Severity

STORIES = [
    "pousse le battant, et la porte cède sous la pluie.",
    "frappe du poing sur la table, puis se relève en riant.",
    "réussit enfin à allumer sa pipe.",
    "se souvient de la blessure mortelle de son père.",
    "plante son couteau dans le pain et ouvre la main.",
    "réplique d'un mot sec et ramasse les 12 pièces.",
    "arrive en premier au sommet, le genou couvert d'égratignures.",
    "tire sur la corde, qui lui écorche la paume.",
]


@pytest.mark.parametrize("seed", range(8))
def test_a_die_after_each_story_accuses_nobody(seed):
    chance = Random(seed)
    lines = ["[Groupe] [Régie] : pour la suite, seuil 50", "Régie obtient un 3 (1-100)."]
    for _ in range(12):
        name = chance.choice(["Odile", "Basile"])
        lines.append(f"[{name}] dit : {name} {chance.choice(STORIES)}")
        roller = name if seed % 2 else "Régie"
        lines.append(f"{roller} obtient un {chance.randint(1, 100)} (1-100).")
        lines.append("Régie obtient un 50 (1-100).")
    (fight,) = fights_of("\n".join(lines), "d100", CAMPAIGN)
    assert [f.rule for f in fight.findings if f.severity is Severity.VIOLATION] == []
