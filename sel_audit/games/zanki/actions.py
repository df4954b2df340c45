"""What one entry of a summary does, and what it costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from sel_audit.events import Message
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.games.zanki.summary import Entry
from sel_audit.replay.forum.prose import Reader
from sel_audit.replay.forum.words import Words, is_whole

WEAPONS = ("melee_weapon", "mixed_weapon", "missile", "pistol", "gun")
TECHNIQUES = ("magic", "melee_technique", "illusion", "ranged_technique")
LABELS = (WORD, *WEAPONS, "unarmed", "kick", "blow", "shoot", "vanish", "illusion", "paralysis")


class Deed(StrEnum):
    CLOSE = "close_in"
    AWAY = "move_away"
    MOVE = "move"
    BLOW = "blow"
    THROW = "throw"
    ATTACK = "attack"  # with no word on its range
    TECHNIQUE = "technique"
    HIDE = "hide"
    UNHIDE = "come_out"
    SEARCH = "search"
    FIND = "find"
    CLIMB = "climb"
    DODGE = "dodge"
    PARRY = "parry"
    DISCREET = "discreet"
    INVISIBLE = "invisible"
    RESERVE = "reserve"
    ENTER_WATER = "enter_water"
    SWIM = "swim"
    SURFACE = "surface"
    LEAVE_WATER = "leave_water"
    IDLE = "idle"
    OTHER = "other"


ATTACKS = (Deed.BLOW, Deed.THROW, Deed.ATTACK, Deed.TECHNIQUE, Deed.OTHER)
_PLAIN = {
    "discreet": Deed.DISCREET,
    "invisible": Deed.INVISIBLE,
    "unhide": Deed.UNHIDE,
    "climb": Deed.CLIMB,
    "dodge": Deed.DODGE,
    "parry": Deed.PARRY,
    "leave_water": Deed.LEAVE_WATER,
    "surface": Deed.SURFACE,
    "idle": Deed.IDLE,
    "hide": Deed.HIDE,
}
_STRIKES = ("blow", "attack", "unarmed", "kick", "throw", "shoot", *WEAPONS)
_MOVES = ("go", "rush", "melee", "apart", "away", "dive", "swim", "shore", "deep", "shallow")
_HEADS = (*_PLAIN, *_STRIKES, *_MOVES, "reserve", "search", "find", "stay", "hidden")


@dataclass(frozen=True)
class Action:
    at: Message
    slots: tuple[int, ...]
    words: Words
    deeds: tuple[Deed, ...]  # the first is the entry's own; others come with "et"
    cost: int
    times: int  # "tir x2"
    mana: int | None  # spent

    @property
    def deed(self) -> Deed:
        return self.deeds[0]

    @property
    def is_conditional(self) -> bool:
        return self.words.has("supposing", "condition")

    @property
    def is_free(self) -> bool:
        return self.words.has("free") or self.deeds in ((Deed.UNHIDE,), (Deed.IDLE,))

    @property
    def target(self) -> str | None:
        return next(iter(self.words.names), None)

    @property
    def formulas(self) -> set[str]:
        """The book's formulas that this attack may fall under."""
        if self.deed in (Deed.TECHNIQUE, Deed.OTHER):
            is_sure = self.mana or self.words.has("technique", "spell")
            return set(TECHNIQUES) | (
                set() if is_sure else {"weapon", "unarmed", "thrown", "pistol"}
            )
        if named := weapon_formulas(self.words):
            ranged = {"thrown", "pistol"}
            by_range = {Deed.BLOW: named - ranged, Deed.THROW: named & ranged}
            return by_range.get(self.deed, named) or {"weapon", "unarmed", *ranged}
        return {
            Deed.BLOW: {"weapon", "unarmed", "melee_technique"},
            Deed.THROW: {"thrown", "pistol"},
        }.get(self.deed, {"weapon", "unarmed", "thrown", "pistol"})


def weapon_formulas(words: Words) -> set[str]:
    by_kind = {
        "unarmed": {"unarmed"},
        "kick": {"unarmed"},
        "melee_weapon": {"weapon"},
        "mixed_weapon": {"weapon", "thrown"},
        "missile": {"thrown"},
        "pistol": {"pistol"},
        "gun": {"pistol", "thrown"},
    }
    return {
        formula for kind, formulas in by_kind.items() if words.has(kind) for formula in formulas
    }


def label_of(words: Words) -> frozenset[str]:
    """The words that name a weapon or a technique, without their plural."""
    return frozenset(
        word.rstrip("sx")
        for token in words
        if token.kind in LABELS
        for word in token.value.split()
        if len(word) > 2 or token.kind == WORD
    ) - {"coup", "frappe", ""}


def read_action(entry: Entry, reader: Reader) -> Action:
    words = reader.words(entry.text)
    mana = _mana(words)
    deeds = tuple(dict.fromkeys(_deeds(words))) or (Deed.OTHER,)
    is_secret = deeds[0] in (Deed.DISCREET, Deed.INVISIBLE, Deed.RESERVE)
    if is_secret:
        deeds = deeds[:1]
    elif mana or words.has("technique", "spell", "illusion", "rank") or _is_title(words):
        deeds = (Deed.TECHNIQUE,) if mana or deeds[0] in ATTACKS else deeds
    times = _times(words)
    priced = [words.value(r - 1) for r in words.ranks("pa") if is_whole(words, r - 1)]
    cost = len(entry.slots) or (priced[0] if priced else times)
    return Action(entry.at, entry.slots, words, deeds, cost, times, mana)


def _is_title(words: Words) -> bool:
    """ "Lame du héron": a weapon's name that opens the name of a technique."""
    rank = 1 + (words.value(1) in ("de", "du", "des", "d"))
    if words.kind(rank) not in (WORD, "water") or not words[0].raw[0].isupper():
        return False
    return words.kind(0) in (*WEAPONS, "unarmed") or words[rank].raw[0].isupper()


def _deeds(words: Words) -> Iterator[Deed]:
    for place, clause in enumerate(words.clauses()):
        if place and (clause[0].tagged or clause.value(0) in ("en", "pour", "afin")):
            continue
        stop = next(iter(clause.ranks("supposing", "condition")), None)
        main = clause.between(0, stop)
        heads = [rank for rank in main.ranks(*_HEADS) if not main.denies(rank)]
        if heads and (deed := _deed(main, heads[0], words)):
            yield deed
            if deed is Deed.SEARCH and main.has("find"):
                yield Deed.FIND
            if deed in (Deed.ENTER_WATER, Deed.MOVE, Deed.AWAY) and main.has("hide"):
                yield Deed.HIDE


def _deed(clause: Words, rank: int, whole: Words) -> Deed | None:
    kind = clause.kind(rank)
    if kind == "reserve":
        return (
            None
            if whole.has("earlier") or (whole.has(*_STRIKES) and whole.value(1) == ":")
            else Deed.RESERVE
        )
    if kind in ("search", "find"):
        return _looking(clause, rank)
    if kind in ("stay", "hidden"):
        return Deed.OTHER if clause.has("apart", "melee") else Deed.IDLE
    if kind in _STRIKES:
        return _strike(clause, kind)
    return _move(clause, kind) if kind in _MOVES else _PLAIN[kind]


def _looking(clause: Words, rank: int) -> Deed | None:
    """Only a fighter is searched for or found: not an opening, a shelter or a way to."""
    after = clause.between(rank + 1)
    if clause.value(rank - 1) in ("se", "me") or after.value(0) in ("un", "une", "refuge", "des"):
        return None
    if after.value(0) in ("a", "de") and not after.names and after.has(WORD, *_HEADS):
        return None
    return Deed.SEARCH if clause.kind(rank) == "search" else Deed.FIND


def _strike(clause: Words, kind: str) -> Deed:
    if clause.has("shoot"):
        return Deed.THROW
    if clause.has("throw") and clause.has(*WEAPONS) and kind != "blow":
        return Deed.THROW
    if kind == "throw":
        return Deed.OTHER
    if clause.has("missile", "pistol", "gun"):
        return Deed.ATTACK if kind == "blow" else Deed.THROW
    is_close = kind in ("blow", "unarmed", "kick") or clause.has("melee_weapon", "melee", "unarmed")
    return Deed.BLOW if is_close and not clause.has("apart") else Deed.ATTACK


def _move(clause: Words, kind: str) -> Deed:
    if clause.has("leave_water"):
        return Deed.LEAVE_WATER
    if kind == "swim" and not clause.has("melee", "apart", "shallow", "deep", "under"):
        return Deed.SWIM
    if clause.has("shore") and not clause.has("dive", "melee"):
        return Deed.LEAVE_WATER
    if clause.has("away", "apart"):
        return Deed.AWAY
    if clause.has("melee") or (kind == "rush" and clause.has(NAME)):
        return Deed.CLOSE
    if clause.has("water", "deep", "shallow", "under") or (kind == "dive" and len(clause) <= 2):
        return Deed.ENTER_WATER
    return Deed.SURFACE if clause.has("surface") else Deed.MOVE


def _times(words: Words) -> int:
    for rank in words.ranks(NUMBER):
        value = words.value(rank)
        beside = "x" in (words.value(rank - 1), words.value(rank + 1))
        counts = words.value(rank + 1) == "fois" or (rank == 0 and words.kind(1) in _HEADS)
        if is_whole(words, rank) and 1 < value <= 7 and (beside or counts):
            return int(value)
    return 1


def _mana(words: Words) -> int | None:
    for rank in words.ranks("mana"):
        before = rank - 1 - (words.value(rank - 1) in ("de", "en"))
        after = rank + 1 + (words.value(rank + 1) == ":")
        after += words.value(after) == "-"
        number = before if is_whole(words, before) else after
        is_balance = words.clause(rank).has("left", "stay") or words.value(number + 1) in (
            "/",
            "sur",
        )
        is_gain = words.value(number - 1) == "+" or words.clause(rank).has("gains")
        if is_whole(words, number) and not is_balance and not is_gain:
            return int(words.value(number))
    return None
