"""Long forum posts: which of their lines are only scenery, and which only tell the story."""

from collections.abc import Collection, Sequence
from itertools import groupby

from msgspec.structs import replace

from sel_audit.events import Channel
from sel_audit.french.lexicon import NAME, Token
from sel_audit.replay.tabletop.figures import DICE, FIGURE
from sel_audit.replay.tabletop.lines import Clause, Line

_TERSE = 6  # tokens in a line that is too short to be scenery
_TO_THE_TABLE = {
    *(NAME, FIGURE, DICE, "me", "you", "initiative", "round", "new_round", "end", "out", "free"),
    *("refusal", "take_back", "leave", "any_order", "reroll", "test", "riposte", "surprised"),
}


def tag_aside(tokens: list[Token]) -> list[Token]:
    """What follows "HRP" is as good as between brackets."""
    start = next((rank for rank, token in enumerate(tokens) if token.kind == "aside"), len(tokens))
    return tokens[:start] + [replace(token, tagged=True) for token in tokens[start + 1 :]]


def mark_story(clauses: Sequence[Clause], verbs: Collection[str]) -> None:
    """Where an action is given between brackets, the prose around it only tells its story."""
    if any(c.tokens[0].tagged and next(c.verbs(verbs), None) for c in clauses):
        for clause in clauses:
            clause.story = not clause.tokens[0].tagged


def without_scenery(lines: Sequence[Line], verbs: Collection[str]) -> list[Line]:
    """The lines that may be play, ranked anew, so that nearness means the same as in chat."""
    kept: list[Line] = []
    for _, group in groupby(lines, key=lambda line: line.place):
        post = [line for line in group if line.message.channel is not Channel.POST_START]
        spoken = [line for line in post if line.clauses]
        if len(spoken) > 1 and not spoken[0].by_referee:
            mark_story([clause for line in spoken for clause in line.clauses], verbs)
        kept += [
            line
            for line in post
            if not line.message.post
            or line.message.roll
            or line in spoken[-1:]
            or _is_play(line, verbs)
        ]
    for rank, line in enumerate(kept):
        line.rank = rank
    return kept


def _is_play(line: Line, verbs: Collection[str]) -> bool:
    return (
        (0 < len(line.tokens) <= _TERSE and line.by_referee)
        or not line.kinds.isdisjoint(_TO_THE_TABLE)
        or any(token.tagged for token in line.tokens)
        or any(clause.subject and next(clause.verbs(verbs), None) for clause in line.clauses)
    )
