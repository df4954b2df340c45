"""Follows a fight from one replay of its source to the next, as decisions change it."""

from collections.abc import Iterable

from sel_audit.events import Fight, Question


def open_questions(fight: Fight) -> list[Question]:
    return [*(q for finding in fight.findings for q in finding.questions), *fight.questions]


def decisions_applied(fight: Fight) -> set[int]:
    """Their numbers."""
    rulings = (finding.ruling for finding in fight.findings if finding.ruling)
    return {c.number for c in fight.corrections} | {ruling.number for ruling in rulings}


def same_fight(fight: Fight, among: Iterable[Fight]) -> Fight | None:
    """By its lines: a correction may have changed its id and its number."""
    lines = {(message.line, message.post) for message in fight.messages}

    def shared(other: Fight) -> int:
        return sum((message.line, message.post) in lines for message in other.messages)

    return max(filter(shared, among), key=shared, default=None)
