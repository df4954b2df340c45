"""Lines that do nothing themselves, and tell how to take those around them."""

from collections.abc import Iterator, Sequence

from sel_audit.events import TALK, UNREAD, Act, Channel
from sel_audit.french.cast import Cast
from sel_audit.french.lexicon import MARK
from sel_audit.french.sureness import FEW
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.read.lines import Line

_OBJECTION = frozenset(
    {"refusal", "negation", "take_back", "supposing", "you", "pass"}
    | {"pa", "left", "critical", "fumble", "cooldown"}
)
_ANSWERED_WITHIN = 7  # lines
_ROLL_CALL_REACH = 30  # lines
_SENTENCE = 6  # tokens


def of_line(lines: Sequence[Line], rank: int, cast: Cast, book: Book) -> Iterator[Act]:
    line = lines[rank]
    speaker = line.message.speaker
    if not line.tokens or not speaker:
        return
    actor = line.speaker
    if line.unclear == UNREAD or (
        line.unclear and _may_be_a_move(line, lines[rank + 1 : rank + 2])
    ):
        act, is_long = Act(line.message, UNREAD, actor), sum(c.unknown for c in line.clauses) > FEW
        yield act.doubted("chatter") if is_long else act
    elif line.unclear:
        yield Act(line.message, TALK, actor).doubted(line.unclear)
    if _is_an_objection(line, lines[rank + 1 : rank + 1 + _ANSWERED_WITHIN]):
        yield Act(line.message, "objects", actor)
    if len(creatures := cast.played_by(speaker)) + (not line.by_referee) < 2:
        return
    named = tuple(name for name in line.names if name in creatures)
    following = lines[rank + 1 : rank + 1 + (_ROLL_CALL_REACH if len(named) > 1 else 1)]
    if named and book.numbers["initiative_die"] in [
        ln.faces for ln in following if ln.speaker == actor
    ]:
        yield Act(line.message, "lineup", actor, named)
    # A sentence that begins with a creature's name turns the referee's next words to it.
    first = next((token for token in line.tokens if token.kind not in ("filler", MARK)), None)
    if len(line.tokens) > _SENTENCE and not line.deeds and first and first.value in named:
        yield Act(line.message, "focus", actor, (first.value,))


def _may_be_a_move(line: Line, following: Sequence[Line]) -> bool:
    """A few unknown words in the first person, from someone who then goes on playing."""
    if line.statements or not line.has("me"):
        return False
    is_short = len(line.clauses) == 1 and line.clauses[0].unknown <= FEW
    return is_short and any(
        later.deeds and later.message.speaker == line.message.speaker for later in following
    )


def _is_an_objection(line: Line, following: Sequence[Line]) -> bool:
    """Such words are everywhere: they only count when someone else then gives way."""
    if _OBJECTION.isdisjoint(line.kinds) and "?" not in line.message.text:
        return False
    return line.message.channel is not Channel.EMOTE and any(
        later.message.speaker != line.message.speaker
        and later.claims("sorry", "take_back", "grant")
        for later in following
        if later.statements
    )
