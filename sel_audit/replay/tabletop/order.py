"""Who played ahead of whom, in one round."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sel_audit.events import Phrase, Text
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes

OUT_OF_TURN = Phrase(
    "{actor} ({rank}) acts ahead of {other} ({other_rank}), who has not played or passed in this "
    "round.",
    "{actor} ({rank}) agit avant {other} ({other_rank}), qui n'a ni joué ni passé dans ce tour.",
)
MAYBE_PLAYED = Phrase(
    "Line {line} may be {other}'s turn.", "La ligne {line} est peut-être le tour de {other}."
)
MAYBE_GONE = Phrase(
    "{other} does not act again; ask whether they were still in the fight.",
    "{other} n'agit plus ensuite ; demandez si ce personnage était encore en lice.",
)
_ORDER_TOPICS = ("before", "order", "any_order", "free")
_LEAVES = ("down", "flee", "out", "away")
_DOING = ("word", "step", "move", "wait", "pass", "done", "delay", "attack", "shoot", "modal")
_TIMING = ("fin", "dernier", "derniere", "apres", "d abord", "laisse", "bonus")

Rank = tuple[int, int]  # the higher plays first
FIRST, LAST = (1000, 0), (-1000, 0)


@dataclass
class Slot:
    """A character's place in a round. Where the log leaves it open, `low` is below `high`."""

    actor: str
    low: Rank
    high: Rank
    shown: Text
    source: Line | None = None  # the line that gives the place
    declared: Line | None = None  # the turn taken in it, if any
    done: int = 0  # the rank of the line at which that turn was resolved
    firm: bool = False  # the line was certainly a turn, and certainly this character's
    unread: Line | None = None  # an earlier line that may have been this turn, or its delay
    held: bool = False  # a likely turn came at the right time, so a later one does not replace it


def hand(minutes: Minutes, slots: Sequence[Slot]) -> str | None:
    """Who is to play."""
    waiting = [slot for slot in slots if not (slot.firm or slot.held or minutes.is_out(slot.actor))]
    return max(waiting, key=lambda slot: slot.low).actor if waiting else None


def check_order(
    minutes: Minutes,
    slots: Sequence[Slot],
    lines: Sequence[Line],
    seen_later: Collection[str],
) -> None:
    """Reports `out-of-turn`. `seen_later` are those who play in some later round.

    A turn taken later in the round proves that none came before, unless a line went `unread`.
    """
    skipped: set[int] = set()
    listed = _referees_order(lines)
    for slot in sorted((slot for slot in slots if slot.firm), key=lambda slot: slot.done):
        line = slot.declared
        assert line is not None
        due = [
            other
            for other in slots
            if other.actor != slot.actor
            and other.low > slot.high
            and not (other.declared and other.declared.rank <= slot.done)
            and not _is_passed_over(other.actor, minutes, lines, slot.done)
            and not _listed_before(listed, slot.actor, other.actor)
            and (other.firm or not has_left(other.actor, minutes, slot.done))
        ]
        fresh = [other for other in due if id(other) not in skipped]
        if not fresh:
            continue
        doubts = [(_doubt(other, slot, minutes, lines, seen_later), other) for other in fresh]
        settle, other = min(doubts, key=lambda pair: pair[0] is not None)
        text = OUT_OF_TURN(
            actor=slot.actor, rank=slot.shown, other=other.actor, other_rank=other.shown
        )
        proof = [slot.source, other.source, other.declared]
        stood = minutes.accuse(
            "out-of-turn",
            slot.actor,
            line,
            text,
            proof,
            settle,
            about=_ORDER_TOPICS,
            called_on=True,
        )
        skipped.update(map(id, due) if stood else ())


def has_left(name: str, minutes: Minutes, rank: int) -> bool:
    """Whether the character may lately have been told of as down, gone or out."""
    recent = minutes.between(rank - 60, rank + 1)
    return minutes.is_out(name) or any(
        not line.kinds.isdisjoint(_LEAVES)
        and (name in line.names or (line.by_referee and not line.names))
        for line in recent
    )


def _is_passed_over(name: str, minutes: Minutes, lines: Sequence[Line], rank: int) -> bool:
    """Whether its player is away, or the referee has it wait or pass, before that line."""
    for line in (line for line in lines if line.rank <= rank):
        own = not line.by_referee and name in minutes.table.plays(line.speaker)
        if "away" in line.kinds and (own or name in line.names):
            return True
        told = (clause for clause in line.clauses if line.by_referee and clause.subject == name)
        if name not in minutes.table.creatures and any(
            clause.says("delay", "wait", "pass") or clause.is_only("passe") for clause in told
        ):
            return True
    return False


def _doubt(
    other: Slot, slot: Slot, minutes: Minutes, lines: Sequence[Line], seen_later: Collection[str]
) -> Text | None:
    for line in [other.unread] if other.firm else traces(other.actor, minutes, lines):
        if line and line.rank <= slot.done:
            return MAYBE_PLAYED(line=line.message.line, other=other.actor)
    struck = any(other.actor in line.names for line in lines if line.says("attack", "shoot"))
    if other.declared or other.actor in seen_later or not struck:
        return None
    return MAYBE_GONE(other=other.actor)


def traces(name: str, minutes: Minutes, lines: Sequence[Line]) -> Iterator[Line]:
    """The lines that could be a turn of that character's which was not understood."""
    for line in lines:
        if name in minutes.table.plays(line.speaker) or line.by_referee:
            told = [c for c in line.clauses if c.subject == name or (not c.subject and not c.sure)]
            words = any(not c.talk and not c.kinds.isdisjoint(_DOING) for c in told)
            vague = line.by_referee and name not in line.names and "they" not in line.kinds
            if words and not vague and not _only_reacts(line, name, minutes):
                yield line


def _only_reacts(line: Line, name: str, minutes: Minutes) -> bool:
    """The referee's word just after the dice, on how a creature takes a blow."""
    after_dice = any(said.message.roll for said in minutes.between(line.rank - 1, line.rank))
    does_nothing = line.kinds.isdisjoint(set(_DOING) - {"word"}) and set(line.names) <= {name}
    return line.by_referee and after_dice and does_nothing


def _referees_order(lines: Sequence[Line]) -> list[str]:
    for line in reversed(lines):
        if line.by_referee and "order" in line.kinds and len(line.names) > 1:
            return line.names
    return []


def _listed_before(listed: list[str], one: str, other: str) -> bool:
    return one in listed and other in listed and listed.index(one) < listed.index(other)


def note_unread_words(
    minutes: Minutes, slots: Sequence[Slot], lines: Sequence[Line], read: Collection[Line]
) -> None:
    """A player's own words that were not `read` may have put the turn off, or given it up."""
    for slot in slots:
        own = (
            line
            for line in lines
            if not line.by_referee and slot.actor in minutes.table.plays(line.speaker)
        )
        for line in own:
            unread = line not in read and _may_put_off(line)
            if unread and not minutes.rulings.undoing(slot.actor, line, by_referee=True):
                slot.unread = slot.unread or line


def _may_put_off(line: Line) -> bool:
    if not line.kinds.isdisjoint(("wait", "delay", "later", "pass")):
        return True
    if "before" in line.kinds and line.names and not line.figures:
        return True  # "Berthe d'abord"
    to_the_table = any(token.kind == "me" or token.tagged for token in line.tokens)
    tells = any(not c.talk and not c.kinds.isdisjoint(_DOING) for c in line.clauses)
    gives_a_result = any(figure.value and not figure.sign for figure in line.figures)
    times_it = any(token.value in _TIMING for token in line.tokens)
    return to_the_table and tells and (times_it or not gives_a_result)
