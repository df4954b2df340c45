"""Gives each number the label that stands beside it: "Vit 14", "120 de mana", "PV : 74/90"."""

from msgspec import Struct

from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.games.zanki.read.words import Words
from sel_audit.games.zanki.rules.kinds import POOLS, STATS

ROLES = ("attack", "defence", "dodge")
_UNITS = ("times", "measure", "ordinal", "metres", "minutes")
_LABELS = (*STATS, *POOLS, *ROLES, "pa", "damage", "value", "skill", "rank", "round", "action")
_BETWEEN = ("filler", "left", "stay", "keeps", "mine", "gives", "change", "price", NAME)
_LINKS = frozenset(":=>(+-")
_REACH = 6  # tokens from a label to its number


class Figure(Struct, frozen=True):
    rank: int
    value: float
    before: str  # the kind of its label on that side, or ""
    after: str
    end: int  # the rank that follows it and its unit
    sign: int = 0
    is_share: bool = False  # "74/90"

    @property
    def label(self) -> str:
        return self.after or self.before


def figures_in(words: Words) -> list[Figure]:
    found: list[Figure] = []
    for rank in words.ranks(NUMBER):
        done = found[-1].end if found else 0
        if rank < done:
            continue
        before = _label_before(words, rank, done)
        is_share = _is_share(words, rank)
        end = rank + 1 + 2 * is_share
        after, end = _label_after(words, end, before)
        sign = {"+": 1, "-": -1}.get(str(words.value(rank - 1)), 0)
        found.append(Figure(rank, words[rank].value, before, after, end, sign, is_share))
    return found


def _is_share(words: Words, rank: int) -> bool:
    if words.value(rank + 1) not in ("/", "sur") or words.kind(rank + 2) != NUMBER:
        return False
    return bool(words[rank].value <= words[rank + 2].value)


def _label_before(words: Words, rank: int, done: int) -> str:
    if words.kind(rank - 1) == "times" and rank > done and words[rank].value < 10:
        return "times"
    for place in range(rank - 1, max(done, rank - _REACH) - 1, -1):
        kind = words.kind(place)
        if kind in _LABELS:
            return kind if place == rank - 1 or kind not in ("round", "action", "rank") else ""
        is_short_for = words.value(place) == "." and len(words.at(place - 1).raw) <= 3
        if not (kind in _BETWEEN or words.value(place) in _LINKS or is_short_for):
            break
    return ""


def _label_after(words: Words, end: int, before: str) -> tuple[str, int]:
    """A label between two numbers is the second's, if the first has one already."""
    is_multiplied = words.kind(end) == "times" and words.kind(end + 1) == NUMBER
    if words.kind(end) in _UNITS and not (
        is_multiplied and words[end - 1].value >= words[end + 1].value
    ):
        return words.kind(end), end + 1
    place = end + (words.kind(end) == "points")
    is_linked = words.value(place) in ("de", "d", "en")
    place += is_linked
    kind = words.kind(place)
    if kind not in _LABELS or kind in ("round", "action", "rank", "value"):
        return ("damage", end + 1) if words.kind(end) == "points" and not before else ("", end)
    following = place + 1 + (words.value(place + 1) in (":", "="))
    if before and not is_linked and (kind in ROLES or words.kind(following) == NUMBER):
        return "", end
    return kind, place + 1
