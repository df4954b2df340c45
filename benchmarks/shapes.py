"""Inputs that grow in one direction: a longer fight, more fighters, a longer line or post.

Each maker takes a size, and its text grows in step with it.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import cycle, islice, product
from random import Random
from typing import NamedTuple

from benchmarks.chatter import PARTY, roll_line
from benchmarks.duels import Duel
from benchmarks.logs import stamped
from sel_audit.replay.examples import thread

_SYLLABLES = ("ba", "do", "fi", "gu", "ka", "lo", "mi", "nu", "ro", "ta", "vi", "zu")
_CROWD = [f"Or{c}{b}{a}n" for a, b, c in product(_SYLLABLES, repeat=3)]
_Post = tuple[str, str]


class Shape(NamedTuple):
    rules: str
    what: str  # what there is ten times more of
    size: int  # the small one
    text: Callable[[int], str]
    is_refused: bool = False  # at the large size


def _log(lines: Iterable[str]) -> str:
    start = datetime(2026, 3, 1, 20)
    return "".join(stamped(start + timedelta(seconds=5 * n), x) for n, x in enumerate(lines))


def _says(name: str, words: str) -> str:
    return PARTY.format(who=name) + words


def _rolls(name: str, faces: int, *values: int) -> list[str]:
    return [roll_line(name, value, faces) for value in values]


def _ring(size: int, turns: int = 0) -> Iterator[tuple[str, str]]:
    """Each fighter in turn, with the next one."""
    names = _CROWD[:size]
    return islice(cycle(zip(names, [*names[1:], names[0]], strict=True)), turns or size)


def sel_rounds(rounds: int) -> str:
    duel = Duel(Random(1), _CROWD, 10_000, faulty=True)
    return _log(islice(duel, 25 * rounds))


def sel_fighters(size: int) -> str:
    lines = [roll_line(name, 20 - rank * 20 // size, 20) for rank, name in enumerate(_CROWD[:size])]
    for one, other in _ring(size, 2 * size):
        lines += [_says(one, f"(je charge {other}, 80 PA)"), _says(other, "(esquive)")]
        lines += [roll_line(one, 30, 100), roll_line(other, 60, 100)]
    return _log(lines)


def sel_speakers(size: int) -> str:
    """A paste, in which those who speak bear other names than those who roll."""
    return "".join(
        f"[21:00:00] [Groupe] [{name} du Lac] : (je frappe)\n"
        f"[21:00:01] {roll_line(_CROWD[-rank], rank % 100 + 1, 100)}\n"
        for rank, name in enumerate(_CROWD[:size], 1)
    )


def sel_stray_dice(size: int) -> str:
    duel = list(Duel(Random(1), _CROWD, 3))
    strays = (roll_line(one, rank % 20 + 1, 20) for rank, (one, _) in enumerate(_ring(8, size)))
    return _log([*duel[:20], *strays, *duel[20:]])


def duel(rounds: int = 2, fighters: int = 2) -> str:
    lines = [_says(_CROWD[0], "d20 contre d20, le plus haut touche, 900 pv chacun, 1 par coup")]
    for rank, (one, other) in enumerate(_ring(fighters, rounds * fighters)):
        lines += [_says(one, f"j'attaque {other}"), roll_line(one, 14, 20), roll_line(other, 6, 20)]
        lines.append(_says(other, f"touché, {899 - rank // fighters} pv"))
    return _log(lines)


def oltree(rounds: int = 2, fighters: int = 2, blows: int = 1, sentences: int = 1) -> str:
    names = _CROWD[:fighters]
    lines = [_says("Maud", "(je suis le MJ)")]
    lines += (_says(name, "(Soldat 1, Guerrier 1, 16 PV, CA 13, épée +2)") for name in names)
    lines.append(_says("Maud", "Un troll barre le pont. (4 DV, CA 12, 90000 PV)"))
    for number in range(1, rounds + 1):
        lines.append(_says("Maud", f"(Tour {number}, initiative)"))
        lines += [*(roll_line(name, 6, 8) for name in names), roll_line("Maud", 1, 8)]
        for name in names * blows:
            lines += [
                _says(name, f"({'je frappe le troll. ' * sentences})"),
                *_rolls(name, 8, 7, 6),
            ]
            lines.append(_says(name, "(14, touché)"))
    return _log(lines)


def actaee(rounds: int = 2, fighters: int = 2, blows: int = 1, sentences: int = 1) -> str:
    names = _CROWD[:fighters]
    lines = [_says("Maud", "(je suis le MJ. On lance trois d6, succès sur 5+)")]
    lines += (_says(name, "(Instinct 4, Courage 3)") for name in names)
    lines.append(_says("Maud", "Un pirate saute à bord. (Lykos : Instinct 2, Courage 2)"))
    for number in range(1, rounds + 1):
        lines.append(_says("Maud", f"(Tour {number})"))
        for name in names * blows:
            words = "1 contre 2, Lykos esquive. " * (sentences - 1) + "j'attaque Lykos"
            lines += [_says(name, f"({words})"), *_rolls(name, 6, 5, 2, 1)]
            lines += [*_rolls("Maud", 6, 6, 5, 3), _says("Maud", "(1 contre 2, Lykos esquive)")]
    return _log(lines)


def zanki(rounds: int = 2, fighters: int = 2, sums: int = 1) -> str:
    names = _CROWD[:fighters]
    sheet = "Vit 16, Adr 12, For 10, Con 9, armure 2, 9000 PV, 60 mana"
    sheets = "\n".join(f"{name} : {sheet}." for name in names)
    posts: list[_Post] = [("Arbitre", f"Terrain : plaine.\n{sheets}\nInitiative : {names[0]}.")]
    for number in range(1, rounds + 1):
        posts += (
            (one, f"Action 1 : va au corps à corps\nAction 2 : coup de poing sur {other}")
            for one, other in _ring(fighters)
        )
        blows = [
            f"{one} attaque {other} : 38 contre 28, 8 dégâts." for one, other in _ring(fighters)
        ]
        counts = [f"{name} : {9000 - 8 * number} PV, 60 mana" for name in names]
        posts.append(("Arbitre", "\n".join([f"Tour {number}", *blows * sums, *counts])))
    return thread(*posts)


def d100(rounds: int = 2, fighters: int = 2) -> str:
    posts: list[_Post] = [("MJ", "\n".join(f"{n} : vitesse 3, lambda." for n in _CROWD[:fighters]))]
    for one, other in _ring(fighters, rounds * fighters):
        posts += [
            (one, f"HJ : j'attaque {other}. Si je suis blessé, c'est au bras."),
            ("MJ", f"{one} attaque {other}. Seuil 50, dé 20 : réussi. Dégâts pour {other} : 5."),
            (other, "Je m'en tire avec un hématome au bras."),
        ]
    return thread(*posts)


LONG_FIGHTS = {
    "sel": Shape("sel", "rounds", 24, sel_rounds),
    "duel": Shape("duel", "rounds", 40, duel),
    "oltree": Shape("oltree", "rounds", 30, oltree),
    "actaee": Shape("actaee", "rounds", 24, actaee),
    "zanki": Shape("zanki", "rounds", 20, zanki),
    "d100": Shape("d100", "rounds", 15, d100),
}
SHAPES = (
    *LONG_FIGHTS.values(),
    Shape("sel", "fighters", 20, sel_fighters),
    Shape("sel", "fighters, past the limit", 50, sel_fighters, is_refused=True),
    Shape("sel", "speakers in a paste, past the limit", 80, sel_speakers, is_refused=True),
    Shape("sel", "stray d20s", 1000, sel_stray_dice),
    Shape("duel", "fighters", 19, lambda size: duel(fighters=size)),
    Shape("oltree", "fighters", 19, lambda size: oltree(fighters=size)),
    Shape("oltree", "blows in one round", 50, lambda size: oltree(1, blows=size)),
    Shape("oltree", "words in a line", 400, lambda size: oltree(sentences=size)),
    Shape("actaee", "fighters", 19, lambda size: actaee(fighters=size)),
    Shape("actaee", "blows in one round", 25, lambda size: actaee(1, blows=size)),
    Shape("actaee", "words in a line", 300, lambda size: actaee(sentences=size)),
    Shape("zanki", "fighters", 19, lambda size: zanki(fighters=size)),
    Shape("zanki", "lines in a post", 100, lambda size: zanki(1, sums=size)),
    Shape("d100", "fighters", 19, lambda size: d100(fighters=size)),
)
