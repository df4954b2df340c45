"""One short fight for each code. `{legal|illegal}` marks where its two versions differ."""

import re
from datetime import datetime, timedelta

from msgspec import Struct

_VARIANT = re.compile(r"\{(.*?)\|(.*?)\}")
_ROLL = re.compile(r"(\w+) (\d+) \((\d+-\d+)\)")
_START = datetime(2000, 1, 1, 21)
_OPENING = "Ana: 5 pv, cuir tous les deux; Ana 15 (1-20); Bob 8 (1-20); "
_HIT = "Bob: esquive; Ana 70 (1-100); Bob 25 (1-100); "
_MISS = "Bob: esquive; Ana 20 (1-100); Bob 60 (1-100); "
_BOB_MISSES = "Ana: esquive; Bob 30 (1-100); Ana 75 (1-100); "
_FIREBALL = '[spells."Boule de feu"]\ncast = 2.5\n'


class Example(Struct, frozen=True):
    legal: str
    illegal: str
    campaign: str


def _example(script: str, campaign: str = "") -> Example:
    return Example(_log(script, 1), _log(script, 2), campaign)


def _log(script: str, variant: int) -> str:
    """As a chat window shows it, ten seconds a line."""
    rows = _VARIANT.sub(lambda both: both[variant], _OPENING + script).split(";")
    lines = [_line(row.strip()) for row in rows if row.strip()]
    return "".join(
        f"[{_START + timedelta(seconds=10 * rank):%H:%M:%S}] {line}\n"
        for rank, line in enumerate(lines)
    )


def _line(row: str) -> str:
    if roll := _ROLL.fullmatch(row):
        return f"{roll[1]} obtient un {roll[2]} ({roll[3]})."
    speaker, _, text = row.partition(": ")
    return f"[Groupe] [{speaker}] : {text}"


EXAMPLES = {
    "pa-overspend": _example("Ana: {mêlée|charge}; " + _MISS + "Ana: mêlée; " + _MISS),
    "wrong-cost": _example("Ana: charge, {80|60} PA; " + _MISS),
    "wrong-balance": _example("Ana: mêlée; " + _MISS + "Ana: il me reste {60|70} PA"),
    "missed-critical": _example(
        "Ana: mêlée; Bob: esquive; Ana {95|96} (1-100); Bob 40 (1-100); Bob: mêlée; " + _BOB_MISSES
    ),
    "missed-fumble": _example(
        "Ana: mêlée; Bob: esquive; Ana {6|5} (1-100); Bob 40 (1-100); Ana: mêlée; " + _MISS
    ),
    "false-critical": _example(
        "Ana: mêlée précision +30; " + _HIT + "Ana: 70 + 30 = 100, {touché|critique} !"
    ),
    "acts-after-parry": _example(
        "Ana: mêlée; Bob: {esquive|parade}; Ana 20 (1-100); Bob 60 (1-100); Ana: mêlée; " + _MISS
    ),
    "out-of-turn": _example(
        "{Ana: délai|}; Bob: mêlée; " + _BOB_MISSES + "Ana: mêlée; " + _MISS,
        "[options]\nsilent_delay = false\n",
    ),
    "illegal-defence": _example(
        "Ana: {mêlée|je tire}; Bob: esquive; Ana 60 (1-100); Bob 85 (1-100); Bob: esquivé !"
    ),
    "wrong-posture": _example("Ana: posture {de combat|neutre}; Ana: mêlée; " + _MISS),
    "illegal-precision": _example("Ana: mêlée précision +{30|40}; " + _HIT),
    "arc-reuse": _example("Ana: arc de cercle; " + _MISS + "Ana: {mêlée|arc de cercle}; " + _MISS),
    "unpaid-spell": _example(
        "{|Ana: transe}; Ana: boule de feu; Ana 64 (1-100); Ana 4 (1-6); Bob: 4 pv", _FIREBALL
    ),
    "cooldown": _example(
        "Ana: trait de feu; Ana 64 (1-100); Ana 1 (1-6); "
        "Ana: {javelot de glace|trait de feu}; Ana 71 (1-100); Ana 4 (1-6)",
        '[spells."Trait de feu"]\ncast = 0\ncooldown = 8\n',
    ),
    "wrong-damage": _example("Ana: mêlée; " + _HIT + "Ana 6 (1-6); Bob: il me reste {3|4} pv"),
    "illegal-sigh": _example(
        "Ana: mêlée{ précision +10|}; " + _MISS + "Ana: mêlée; " + _MISS + "Ana: soupir; "
        "Bob: mêlée; Ana: esquive; Bob 50 (1-100); Ana 45 (1-100); Ana: 45 + {10 = 55|20 = 65}"
    ),
    "illegal-fatality": _example(
        "Ana: mêlée; " + _HIT + "Ana {6|3} (1-6); Bob: {0|1} pv; Ana: fatalité; Ana 52 (1-100)",
        "[characters.Bob]\nhp = 2\n",
    ),
    "ambush-numbers": _example("Ana: feinte, 2 {4 5|5}; Bob 3 (1-6); Ana: mêlée; " + _HIT),
    "missing-roll": _example(
        "Ana: mêlée; " + _HIT + "Ana 1 (1-6); Ana: je tire; {Ana 73 (1-100)|}; Ana 4 (1-6)"
    ),
    "wrong-die": _example("Ana: mêlée; Bob: esquive; Ana 70 ({1|40}-100); Bob 25 (1-100)"),
    "reroll": _example(
        "Ana: mêlée; " + _HIT + "Bob 90 (1-100); Bob: {double clic, je garde le 25|90, esquivé}"
    ),
    "forged-roll": _example(
        "Ana: mêlée; Bob: esquive; {Ana 88 (1-100)|Ana: Ana obtient un 88 (1-100).}; "
        "Bob 25 (1-100); Ana 4 (1-6)"
    ),
    "wrong-outcome": _example("Ana: mêlée; " + _MISS + "Ana: {raté|touché !; Ana 4 (1-6)}"),
    "acts-while-out": _example(
        "Ana: charge; Bob: esquive; Ana 70 (1-100); Bob 55 (1-100); Ana {3|6} (1-6); "
        "Bob: {1|0} pv; Bob: mêlée; " + _BOB_MISSES,
        "[characters.Bob]\nhp = 2\n",
    ),
}
