"""The codes of Légende d'Actaée, each with a legal and an illegal log."""

from sel_audit.events import Check, Phrase
from sel_audit.replay.checks import shared_check
from sel_audit.replay.examples import chat

_OPENING = (
    "Myrto: je suis le MJ. Trois d6 par test, succès sur 5+",
    "Kleon: Instinct 4, Courage 3",
    "Daphne: Instinct 3, Courage 2",
    "Myrto: Bias : Instinct 2, Courage 4. Straton : Instinct 1, Courage 1",
    "Myrto: Bias attaque Kleon, c'est son action gratuite",
    "Kleon: défense, Instinct 4, 2 succès",
    "Myrto: Tour 1",
)
_STRIKE = "Kleon: je frappe Bias"
_KLEON = f"{_STRIKE}, 2 succès"
_DAPHNE = "Daphne: je frappe Straton, 1 succès"
_BIAS = ("Myrto: Bias attaque Daphne", "Daphne: défense, Instinct 3, 2 succès")
_CROWDED = (_KLEON, _DAPHNE, *_BIAS, "Myrto: Straton attaque Daphne")
_LEAP = "Kleon: je saute par-dessus le fossé"


def _round(*rows: str) -> str:
    """The order is Kleon, Daphne, Bias, Straton."""
    return chat(*_OPENING, *rows, die=6)


def _timed(seconds: int) -> str:
    *opening, answer = _round("Myrto: Kleon, à toi", _KLEON).split("\n")
    return "\n".join(
        [*(f"[21:00:00] {line}" for line in opening), f"[21:00:{seconds:02}] {answer}"]
    )


CHECKS = (
    Check(
        "out-of-turn",
        Phrase("out of turn", "hors de son tour")(),
        Phrase(
            "The highest Instinct plays first, then the highest Courage. The aggressor's free "
            "action, defences and ripostes stand outside that order.",
            "Le plus haut Instinct joue d'abord, puis le plus haut Courage. L'action gratuite de "
            "l'agresseur, les défenses et les ripostes échappent à cet ordre.",
        )(),
        _round(_KLEON, _DAPHNE),
        _round(_DAPHNE, _KLEON),
    ),
    Check(
        "extra-action",
        Phrase("second turn or second target", "second tour ou seconde cible")(),
        Phrase(
            "A character has one turn in a round, and attacks one opponent in it.",
            "Un personnage joue une fois par tour, et n'y attaque qu'un seul adversaire.",
        )(),
        _round("Kleon: je contourne Straton et je frappe Bias, 2 succès"),
        _round("Kleon: je frappe Straton puis je frappe Bias, 2 succès et 1 succès"),
    ),
    Check(
        "illegal-delay",
        Phrase("turn put off", "tour reporté")(),
        Phrase(
            "A turn is played or passed when it comes. It cannot be kept for later in the round.",
            "Un tour se joue ou se passe quand il vient. On ne peut pas le garder pour plus tard.",
        )(),
        _round("Kleon: je passe mon tour", _DAPHNE),
        _round("Kleon: je reporte mon action", _DAPHNE, _KLEON),
    ),
    Check(
        "wrong-instinct",
        Phrase("wrong Instinct", "Instinct faux")(),
        Phrase(
            "Instinct is 1 lower against a round's second attacker, 2 lower against the third, and "
            "so on. Whoever is taken by surprise has 1 less in round 1.",
            "L'Instinct baisse de 1 contre le deuxième attaquant du tour, de 2 contre le "
            "troisième, etc. Qui est pris par surprise a 1 de moins au premier tour.",
        )(),
        _round(*_CROWDED, "Daphne: défense, Instinct 2, 1 succès"),
        _round(*_CROWDED, "Daphne: défense, Instinct 3, 1 succès"),
    ),
    Check(
        "missing-roll",
        Phrase("hard action with no test", "action difficile sans test")(),
        Phrase(
            "A jump, a gallop, an intimidation or a run of more than 10 metres calls for a test. "
            "Always a doubt: the referee decides what is hard.",
            "Un saut, un galop, une intimidation ou une course de plus de 10 mètres demande un "
            "test. Toujours un doute : l'arbitre décide de ce qui est difficile.",
        )(),
        _round(_LEAP, "Myrto: test, SR 2", "Kleon: 2 succès", _DAPHNE),
        _round(_LEAP, _DAPHNE),
    ),
    Check(
        "slow-turn",
        Phrase("too slow to decide", "décision trop lente")(),
        Phrase(
            "Under the optional timer, whoever has not decided within 10 seconds loses the turn. "
            "5 more seconds are allowed for typing.",
            "Avec le chronomètre optionnel, qui ne s'est pas décidé en 10 secondes perd son tour. "
            "5 secondes de plus sont accordées pour écrire.",
        )(),
        _timed(8),
        _timed(40),
        options=("turn_timer",),
        campaign="[options]\nturn_timer = true\n",
    ),
    shared_check(
        "wrong-die",
        _round(_STRIKE, "Kleon 5 2 3", "Kleon: 1 succès"),
        _round(_STRIKE, "Kleon 5 2", "Kleon obtient un 14 (1-20).", "Kleon: 2 succès"),
    ),
    shared_check(
        "reroll",
        _round(_STRIKE, "Kleon 1 2 3 5 6 4", "Kleon: 0 succès"),
        _round(_STRIKE, "Kleon 1 2 3 5 6 4", "Kleon: 2 succès"),
    ),
    shared_check(
        "forged-roll",
        _round(_STRIKE, "Kleon 5 2 6", "Kleon: 2 succès"),
        _round(_STRIKE, "Kleon 5 2", "Kleon: Kleon obtient un 6 (1-6).", "Kleon: 2 succès"),
    ),
    shared_check(
        "wrong-outcome",
        _round(_STRIKE, "Kleon 5 4 1", "Kleon: 1 succès"),
        _round(_STRIKE, "Kleon 5 4 1", "Kleon: 2 succès"),
    ),
    shared_check(
        "acts-while-out",
        _round(_KLEON, "Myrto: Bias est blessé", _DAPHNE, *_BIAS),
        _round(_KLEON, "Myrto: Bias est mort", _DAPHNE, *_BIAS),
    ),
)
