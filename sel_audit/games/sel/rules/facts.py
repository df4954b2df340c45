"""What holds for a whole fight, whichever way its lines are read."""

from itertools import pairwise

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.games.sel.binding.moves import Clash, Pay, Said, Script
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.house_rules import POOL
from sel_audit.games.sel.reading.sheets import Terms
from sel_audit.games.sel.setting import Setting

OPENING_CALL = -1  # the fight's start stands for a call of round 1
_RULING_BEFORE, _RULING_AFTER = 6, 2  # lines around a fault in which a ruling may allow it


class Facts(Struct):
    book: Book
    script: Script
    terms: Terms
    costs: dict[str, int]
    pool: int
    referees: set[str]
    vague: set[str]
    sealed_calls: set[int]  # by index: round calls whose next one bears the next number
    last_call: int | None
    last_active: dict[str, int]  # the index of each fighter's last deed
    unread_rulings: dict[int, Message]  # by the index of each line that they may bear on


def facts_of(setting: Setting, book: Book) -> Facts:
    script, referees = setting.script, setting.cast.referees
    house = {rule.setting: rule.value for rule in setting.house_rules}
    calls = [(OPENING_CALL, 1)] + [
        (move.claim.at.index, move.claim.value)
        for move in script.moves
        if isinstance(move, Said) and move.claim.kind == "round" and move.claim.value
    ]
    return Facts(
        book=book,
        script=script,
        terms=setting.terms,
        costs=book.costs | house,
        pool=house.get(POOL, book.numbers[POOL]),
        referees=referees,
        vague=setting.vague,
        sealed_calls={at for (at, now), (_, later) in pairwise(calls) if 0 <= later - now <= 1},
        last_call=calls[-1][0] if len(calls) > 2 else None,
        last_active=_last_active(script),
        unread_rulings={
            ruling.index + offset: ruling
            for ruling in script.unread
            if ruling.speaker in referees
            for offset in range(-_RULING_AFTER, _RULING_BEFORE + 1)
            if offset
        },
    )


def _last_active(script: Script) -> dict[str, int]:
    last: dict[str, int] = {}
    for move in script.moves:
        if isinstance(move, Pay):
            last[move.deed.actor] = move.deed.at.index
        elif isinstance(move, Said) and move.who and move.claim.kind in ("pass", "delay"):
            last[move.who] = move.claim.at.index
        elif isinstance(move, Clash) and move.exchange.victim:
            last.setdefault(move.exchange.victim, move.exchange.attack.at.index)
    return last
