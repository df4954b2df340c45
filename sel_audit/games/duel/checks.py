"""A duel's codes, each with a legal and an illegal example."""

from sel_audit.events import Check, Phrase
from sel_audit.replay.checks import shared_check

_SYSTEM = "[Groupe] Ana : d20 contre d20, le plus haut touche. 2 pv chacun, 1 dégât par coup\n"
_ANA = "[Groupe] Ana : j'attaque\nAna obtient un {} (1-20).\nBob obtient un 9 (1-20).\n"
_BOB = "[Groupe] Bob : j'attaque\n{}\nAna obtient un 8 (1-20).\n"
_ROLL = "Bob obtient un {} (1-20).".format
_HIT, _MISS = _SYSTEM + _ANA.format(15), _SYSTEM + _ANA.format(4)
_FAIR = _MISS + _BOB.format(_ROLL(12))
_TWICE = _HIT + _BOB.format(_ROLL(3))

CHECKS = (
    Check(
        "wrong-damage",
        Phrase("wrong hit points", "points de vie faux")(),
        Phrase(
            "A stated loss or remainder of hit points must follow from the hits.",
            "Une perte ou un reste de points de vie annoncé doit découler des coups reçus.",
        )(),
        legal=_FAIR + "[Groupe] Ana : il me reste 1 pv",
        illegal=_FAIR + "[Groupe] Ana : il me reste 2 pv",
    ),
    Check(
        "extra-action",
        Phrase("extra attack", "attaque de trop")(),
        Phrase(
            "Nobody attacks again before every other standing fighter has attacked or passed.",
            "Nul ne réattaque avant que chaque autre combattant debout ait attaqué ou passé.",
        )(),
        legal=_MISS + "[Groupe] Bob : je passe\n" + _ANA.format(15),
        illegal=_MISS + _ANA.format(15),
    ),
    shared_check(
        "wrong-outcome",
        _FAIR + "[Groupe] Ana : touchée",
        _FAIR + "[Groupe] Ana : raté",
        ("resolution", "tie"),
    ),
    shared_check(
        "acts-while-out", _TWICE + _ANA.format(15), _TWICE + _ANA.format(15) + _BOB.format(_ROLL(5))
    ),
    shared_check("wrong-die", _FAIR, _MISS + _BOB.format("Bob obtient un 61 (1-100).")),
    shared_check(
        "reroll",
        _MISS + _BOB.format(f"{_ROLL(3)}\n{_ROLL(12)}") + "[Groupe] Bob : je garde le premier",
        _MISS + _BOB.format(f"{_ROLL(3)}\n{_ROLL(12)}") + "[Groupe] Bob : touché",
    ),
    shared_check("forged-roll", _FAIR, _MISS + _BOB.format(f"[Groupe] Bob : {_ROLL(19)}")),
)
