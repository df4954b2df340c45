"""Tells the story from the table's talk of rules."""

from sel_audit.events import Channel, Message
from sel_audit.french.clauses import Clause, Sentence
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import NAME, NUMBER

_IN_CHARACTER = frozenset({Channel.SAY, Channel.YELL, Channel.EMOTE, Channel.POST})
_LONGEST_TERSE = 2  # unknown words in a line that is still table talk, not story


def story_of(
    message: Message, clauses: list[Clause], is_referee: bool, dialect: Dialect
) -> set[Sentence]:
    """The sentences that tell the story, as against the table's talk of rules."""
    plain = [clause for clause in clauses if not clause.tagged]
    if not plain or not _narrates(message, plain, len(plain) < len(clauses), is_referee):
        return set()
    rules = {clause.sentence for clause in plain if _is_mechanical(clause, dialect)}
    if message.channel in _IN_CHARACTER and not plain[0].has(*dialect.mechanics):
        rules.discard(plain[0].sentence)  # "Bill esquive." is story, however short
    return {clause.sentence for clause in plain} - rules


def _narrates(message: Message, plain: list[Clause], has_tag: bool, is_referee: bool) -> bool:
    if not (has_tag or is_referee or message.channel in _IN_CHARACTER):
        return False
    unknown = sum([clause.unknown for clause in plain])
    if message.channel in _IN_CHARACTER:
        return has_tag or unknown > 0 or message.channel is Channel.EMOTE
    text = message.text.strip()
    is_prose = not text[:1].islower() and (unknown > _LONGEST_TERSE or "." in text)
    return is_prose and (has_tag or (is_referee and unknown > 0))


def _is_mechanical(clause: Clause, dialect: Dialect) -> bool:
    if clause.has(*dialect.mechanics):
        return clause.has(NUMBER, "new_round") or not clause.unknown
    first = clause.tokens[0]
    return not clause.sentence.unknown and first.raw[:1].isupper() and first.kind != NAME
