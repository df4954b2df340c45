"""What holds for a whole fight, whichever way its lines are read."""

from bisect import bisect
from itertools import pairwise

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.games.sel.binding.moves import Clash, Pay, Said, Script
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.house_rules import POOL
from sel_audit.games.sel.reading.sheets import Terms
from sel_audit.games.sel.reading.statements import Deed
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
    balances: dict[Deed, int]  # what its author said was left after it
    spoke: dict[str, list[int]]  # by fighter: the indices of their lines that declare nothing

    def waited_in_silence(self, name: str, since: int, until: int) -> bool:
        """Whether a fighter who plays later said nothing that could hide a move."""
        lines = self.spoke[name]
        return (
            bisect(lines, since) == bisect(lines, until) and self.last_active.get(name, 0) > until
        )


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
            for ruling in script.unread_rulings
            for offset in range(-_RULING_AFTER, _RULING_BEFORE + 1)
            if offset
        },
        balances=_balances(script),
        spoke=_spoke(setting),
    )


def _balances(script: Script) -> dict[Deed, int]:
    latest: dict[str, Deed] = {}
    balances = {}
    for move in script.moves:
        if isinstance(move, Pay):
            latest[move.deed.actor] = move.deed
        elif isinstance(move, Said) and move.who in latest and move.claim.kind == "balance":
            balances[latest.pop(move.who)] = move.claim.value or 0
    return balances


def _spoke(setting: Setting) -> dict[str, list[int]]:
    """The referee may speak for anyone."""
    cast, script = setting.cast, setting.script
    declarations = {move.deed.at.index for move in script.moves if isinstance(move, Pay)}
    spoke: dict[str, list[int]] = {name: [] for name in script.fighters}
    for message in setting.messages:
        speaker = message.speaker
        if not speaker or message.roll or message.index in declarations:
            continue
        for name in spoke if speaker in cast.referees else [cast.character(speaker)]:
            spoke.get(name, []).append(message.index)
    return spoke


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
