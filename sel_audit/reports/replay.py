"""`replay`: a fight move by move, in a terminal or as JSON."""

from sel_audit.events import Channel, FighterState, Language, Phrase, Step, Text, join
from sel_audit.reports import data, findings, wording
from sel_audit.reports.excerpt import Excerpt
from sel_audit.reports.origin import short_place
from sel_audit.reports.screen import Screen, Span
from sel_audit.reports.timeline import Moment, Row, Timeline

CONTEXT = 4  # lines shown on each side of the one asked for
LONGEST_TALK = 130  # characters shown of a line that plays nothing
WRITTEN_SHARE = 0.46  # of the width, for the left column

BEFORE = Phrase("Before: {text}", "Avant : {text}")
AFTER = Phrase("After: {text}", "Après : {text}")
COULD = Phrase("{name} could: {moves}", "{name} pouvait : {moves}")
COULD_NOT = Phrase("{name} could do nothing", "{name} ne pouvait rien faire")
NO_FINDING_HERE = Phrase("No finding here.", "Aucun constat à cet endroit.")


def show_replay(screen: Screen, excerpt: Excerpt) -> None:
    fight, origin = excerpt.fight, excerpt.timeline.origin
    findings.show_origin(screen, origin)
    findings.show_heading(screen, fight)
    if excerpt.focus.is_place:
        _show_moment(screen, excerpt)
    else:
        _show_rounds(screen, excerpt)
    findings.show_unread(screen, tuple(row.message for row in excerpt.rows if row.unread), origin)
    if excerpt.focus.title is None:
        findings.show_summary(screen, fight)
    else:
        findings.show_understanding(screen, fight)
    findings.show_caveats(screen, origin)


def could_text(moment: Moment) -> Text | None:
    if moment.could is None:
        return None
    if not moment.could:
        return COULD_NOT(name=moment.actor)
    return COULD(name=moment.actor, moves=join(moment.could, " · "))


def _show_rounds(screen: Screen, excerpt: Excerpt) -> None:
    timeline = excerpt.timeline
    margin = _margin(excerpt.rows)
    indent = " " * margin, ""
    for number, rows in excerpt.rounds():
        screen.line()
        screen.line((wording.round_title(number), "note"))
        hand, last_could = None, None
        for row in rows:
            moves = (step for step in timeline.steps_of(row) if step.action and step.hand)
            move = next(moves, None)
            if move and move.hand != hand:
                hand = move.hand
                screen.paragraph(wording.HAS_THE_HAND(name=hand), "margin", indent)
            _show_row(screen, timeline, row, margin)
            wanted = excerpt.focus.round is not None or row.findings
            asked = wanted and timeline.is_open_to_question(row)
            could = could_text(timeline.moment([row])) if asked else None
            if could and could != last_could:
                screen.paragraph(last_could := could, "faint", indent)
        if number and (states := wording.states_text(timeline.state_after_round(number))):
            screen.paragraph(wording.ROUND_ENDS(text=states), "change", indent)


def _show_moment(screen: Screen, excerpt: Excerpt) -> None:
    timeline, rows = excerpt.timeline, excerpt.rows
    first, last = rows[0].message.index, rows[-1].message.index
    earlier = [row for row in timeline.rows if row.message.index < first and row.is_play]
    later = [row for row in timeline.rows if row.message.index > last and row.is_play]
    shown = [*earlier[-CONTEXT:], *rows, *later[: CONTEXT // 2]]
    screen.line()
    title = join([excerpt.focus.title or "", wording.round_title(rows[0].round)], " · ")
    screen.line((title, "note"))
    for row in shown:
        _show_row(screen, timeline, row, _margin(shown), pointed=first <= row.message.index <= last)
    moment = timeline.moment(rows)
    screen.line()
    for text, style in (
        (moment.hand and wording.HAS_THE_HAND(name=moment.hand), "strong"),
        (_states(BEFORE, moment.before), "change"),
        (could_text(moment), ""),
        (_states(AFTER, moment.after), "change"),
        (not excerpt.findings and NO_FINDING_HERE(), "strong"),
    ):
        if text:
            screen.paragraph(text, style)
    for finding in excerpt.findings:
        findings.show_finding(screen, finding, timeline.origin)


def _states(label: Phrase, states: tuple[FighterState, ...]) -> Text | None:
    text = wording.states_text(states)
    return label(text=text) if text else None


def _margin(rows: list[Row]) -> int:
    return max(len(short_place(row.message)) for row in rows) + 3


def _show_row(
    screen: Screen, timeline: Timeline, row: Row, margin: int, *, pointed: bool = False
) -> None:
    glosses: list[Span] = list(timeline.glosses(row))
    for finding in row.findings:
        grade = join([wording.grade_of(finding), f"[{finding.rule}]"], "")
        glosses.append((grade, wording.tone_of(finding)))
        if not pointed:  # or else it follows in full
            glosses.append((finding.message, ""))
            glosses += [(wording.ruling_text(finding.ruling), "change")] if finding.ruling else []
    said = screen.plain(wording.in_its_place(row.message))
    place = f"{'>' if pointed else ' '}{short_place(row.message):>{margin - 3}}  "
    lead, style = ((place, "strong"), "strong") if pointed else ((place, "margin"), "")
    if glosses:
        said = findings.clipped(said, findings.LONGEST_QUOTE)
        screen.side_by_side(lead, [(said, style)], glosses, WRITTEN_SHARE)
    else:
        said = findings.clipped(said, findings.LONGEST_QUOTE if pointed else LONGEST_TALK)
        opens_post = row.message.channel is Channel.POST_START
        screen.paragraph(said, "strong" if opens_post else style or "faint", lead)


def replay_data(excerpt: Excerpt, lang: Language) -> data.Data:
    fight, timeline = excerpt.fight, excerpt.timeline
    return {
        "schema": data.SCHEMA,
        "sources": [data.origin_data(timeline.origin)],
        "fight": data.fight_data(fight, lang),
        "lines": [_row_data(timeline, row, lang) for row in excerpt.rows],
        "findings": [data.finding_data(finding, fight, lang) for finding in excerpt.findings],
    }


def _row_data(timeline: Timeline, row: Row, lang: Language) -> data.Data:
    moment, use = timeline.moment([row]), row.use
    return data.message_data(row.message) | {
        "round": row.round,
        "readings": [text.render(lang) for text, _ in timeline.glosses(row)],
        "actions": [_action_data(step) for step in timeline.steps_of(row) if step.action],
        "inferred": any(s.inferred for s in timeline.steps_of(row)) or bool(use and use.inferred),
        "unread": row.unread or row.is_unexplained,
        "hand": moment.hand,
        "before": [data.state_data(state, lang) for state in moment.before],
        "after": [data.state_data(state, lang) for state in moment.after],
        "could": [move.render(lang) for move in moment.could or ()],
        "findings": [finding.id for finding in row.findings],
    }


def _action_data(step: Step) -> data.Data:
    return {"actor": step.actor, "action": step.action, "target": step.target, "cost": step.cost}
