"""The acts that a finding rests on, and the unread ones close enough to change it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from sel_audit.events import ACTOR, KIND, UNREAD, Act, Message
from sel_audit.games.sel.rules.binding.moves import Row
from sel_audit.games.sel.rules.facts import Facts
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.sureness import REASONS

_RULING_BEFORE, _RULING_AFTER = 6, 2  # lines around a fault in which a ruling may allow it
OF_THE_ROUND = frozenset(
    {"pa-overspend", "wrong-cost", "wrong-balance", "missed-critical", "missed-fumble"}
    | {"acts-after-parry", "out-of-turn", "arc-reuse", "unpaid-spell", "illegal-sigh"}
)
_OF_HEALTH = frozenset({"hp", "hp_hint", "loss", "graze", "out"})
#: What each rule takes from the sheets.
_SHEET_VALUES = {
    "wrong-damage": ("hp", "armour"),
    "acts-while-out": ("hp", "armour"),
    "illegal-fatality": ("hp",),
    "wrong-posture": ("stance", "no_shield"),
}


def cited(
    facts: Facts, rule: str, about: str, at: Message, proof: Iterable[Message | None]
) -> Iterator[Act]:
    """`about` is the character whose sheet counts."""
    for line in (at, *proof):
        if line and (row := facts.rows.get(line.index)):
            yield from _on_the_line(row, rule)
    if sheet := facts.terms.sheets.get(about):
        yield from (sheet.acts[role] for role in _SHEET_VALUES.get(rule, ()) if role in sheet.acts)
    yield from _unread_rulings(facts, at)


def _on_the_line(row: Row, rule: str) -> Iterator[Act]:
    for said in row.statements:
        if isinstance(said, Deed):
            yield from map(_as_played, said.acts if rule != "wrong-damage" else ())
        elif said.act and _bears_on(said, rule):
            yield _as_played(said.act)


def _bears_on(claim: Claim, rule: str) -> bool:
    if claim.kind in _OF_HEALTH:
        return rule not in OF_THE_ROUND
    return claim.kind != "ignored" and rule != "wrong-damage"


def _as_played(act: Act) -> Act:
    """The dice and the search over readings have already weighed its wording, and who spoke."""
    weighed = [KIND] if act.doubts.get(KIND) in REASONS.values() else []
    return act.confirmed(ACTOR, *weighed)


def _unread_rulings(facts: Facts, at: Message) -> Iterator[Act]:
    lines = facts.script.lines
    rank = bisect_left(lines, at.index, key=lambda row: row.message.index)
    for row in lines[max(0, rank - _RULING_BEFORE) : rank + _RULING_AFTER + 1]:
        line = row.message
        if (
            line is not at
            and line.speaker in facts.roster.referees
            and line.index not in facts.script.told
        ):
            yield from (act for act in row.acts if act.kind == UNREAD)
