"""Short ids made from what was played, so that they outlive a file's name, length and year.

Stored rulings refer to these ids: the recipe is part of the storage format.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from operator import attrgetter

from sel_audit.events import Channel, Finding, Message, Question
from sel_audit.parsers.folding import words_of


def fight_id(rules: str, messages: Sequence[Message], used: Counter[str]) -> str:
    """From the opening only, which a fight that was cut short already has."""
    messages = [m for m in messages if m.channel is not Channel.GAP]
    if messages[0].post:
        opening = [m for m in messages if m.post == messages[0].post]
    else:
        rolls = [m for m in messages if m.is_true_roll]
        opening = rolls[: 2 if messages[0].time else 4] or list(messages[:3])
    return _short_id([rules, *map(_mark, opening)], used)


def finding_ids(
    findings: Sequence[Finding], messages: Sequence[Message], used: Counter[str]
) -> Iterator[str]:
    """From the code, the character, the line as written and the dice or posts that led to it."""
    if not findings:
        return
    by_index = {message.index: message for message in messages}
    context = [m for m in messages if m.is_true_roll or m.channel is Channel.POST] or messages
    indexes = [message.index for message in context]
    for finding in findings:
        end = bisect_right(indexes, finding.at.index)
        lines = [*context[max(0, end - 4) : end], by_index.get(finding.at.index, finding.at)]
        yield _short_id([finding.rule, finding.actor, *map(_mark, lines)], used)


def question_id(question: Question, messages: Sequence[Message]) -> str:
    """One that holds for the whole campaign is the same in every fight."""
    if question.choices[0].setting:
        return _digest(question.topic)
    rank = bisect_right(messages, question.at.index, key=attrgetter("index"))
    marks = map(_mark, (*messages[:4], *messages[max(0, rank - 4) : rank]))
    act = question.act  # a line may hold several of one kind
    which = repr((act.actor, act.targets, sorted(act.figures.items()))) if act else ""
    return _digest("\n".join([question.topic, question.choices[0].key, which, str(rank), *marks]))


def _mark(message: Message) -> str:
    # A chat log has no year, and a forum's dates may be relative to the day it was saved.
    clock = f"{message.time:%H%M%S}" if message.time and not message.post else ""
    said = str(message.roll.value) if message.roll else " ".join(words_of(message.text))
    return f"{clock} {(message.speaker or '').partition('-')[0]} {said}"


def _short_id(parts: list[str], used: Counter[str]) -> str:
    """`used` tells apart the twins of one source by their rank."""
    key = _digest("\n".join(parts))
    used[key] += 1
    return key if used[key] == 1 else _digest(f"{key} {used[key]}")


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()
