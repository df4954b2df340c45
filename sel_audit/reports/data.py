"""The JSON that users script against. Keys may be added, never renamed or removed."""

from typing import Any

from sel_audit.events import Check, Fight, FighterState, Finding, Language, Message, Question, Text
from sel_audit.reports.origin import Origin
from sel_audit.reports.verdict import verdict_of

SCHEMA = 1
Data = dict[str, Any]


def origin_data(origin: Origin) -> Data:
    return {
        "source": origin.source,
        "rules": origin.game.name,
        "campaign": origin.campaign,
        "db": origin.database,
        "transcript": origin.transcript,
        "year_guessed": origin.year_guessed,
        "tells_forgeries": origin.tells_forgeries,
    }


def fight_data(fight: Fight, lang: Language) -> Data:
    verdict = verdict_of(fight)
    understood, started = verdict.understanding, fight.started_at
    first, last = fight.messages[0], fight.messages[-1]
    return {
        "id": fight.id,
        "number": fight.number,
        "source": fight.source,
        "rules": fight.rules,
        "started_at": started.isoformat() if started else None,
        "first_line": first.line,
        "last_line": last.line,
        "first_post": first.post,
        "last_post": last.post,
        "rounds": fight.rounds,
        "rolls": understood.rolls,
        "rolls_explained": understood.explained,
        "rolls_inferred": understood.inferred,
        "unread_lines": [message.line for message in fight.unread],
        "unread_posts": [message.post for message in fight.unread if message.post],
        "understood": understood.percent,
        "verdict": verdict.headline.render(lang),
        "unchecked": [text.render(lang) for text in fight.unchecked],
        "winner": fight.winner,
        "winners": list(fight.winners),
        "ending": fight.ending,
        "questions": [question_data(question, lang) for question in fight.questions],
        "fighters": [state_data(state, lang) for state in fight.fighters],
    }


def state_data(state: FighterState, lang: Language) -> Data:
    return {
        "name": state.name,
        "pa": state.pa,
        "hp": state.hp,
        "mana": state.mana,
        "fatigue": state.fatigue,
        "stance": rendered(state.stance, lang),
        "out": state.out,
    }


def finding_data(finding: Finding, fight: Fight, lang: Language) -> Data:
    ruling = finding.ruling
    return {
        "id": finding.id,
        "rule": finding.rule,
        "severity": finding.severity.value,
        "actor": finding.actor,
        "source": fight.source,
        "line": finding.at.line,
        "post": finding.at.post,
        "fight": fight.id,
        "round": finding.round,
        "message": finding.message.render(lang),
        "evidence": [message.line for message in finding.evidence],
        "evidence_posts": [message.post for message in finding.evidence if message.post],
        "settle": rendered(finding.settle, lang),
        "questions": [question_data(question, lang) for question in finding.questions],
        "status": finding.status.value,
        "ruling": ruling and {"reason": ruling.reason, "by": ruling.by},
    }


def question_data(question: Question, lang: Language) -> Data:
    return {
        "id": question.id,
        "line": question.at.line or None,
        "post": question.at.post,
        "text": question.text.render(lang),
        "choices": [{"key": c.key, "label": c.label.render(lang)} for c in question.choices],
    }


def message_data(message: Message) -> Data:
    roll = message.roll if message.is_true_roll else None
    return {
        "line": message.line,
        "post": message.post,
        "time": message.time.isoformat() if message.time else None,
        "speaker": message.speaker,
        "text": message.text,
        "roll": roll and {"value": roll.value, "low": roll.low, "high": roll.high},
    }


def check_data(check: Check, rules: str, lang: Language) -> Data:
    return {
        "rules": rules,
        "code": check.code,
        "title": check.title.render(lang),
        "rule": check.rule.render(lang),
        "options": list(check.options),
        "legal": check.legal,
        "illegal": check.illegal,
        "campaign": check.campaign,
    }


def rendered(text: Text | None, lang: Language) -> str | None:
    return text.render(lang) if text else None
