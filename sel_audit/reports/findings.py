"""`audit` and `fights` in a terminal: findings as a compiler gives them, then a summary."""

import re

from sel_audit.events import Fight, Finding, Message, Phrase, Question, Text, join
from sel_audit.reports import wording
from sel_audit.reports.corrections import as_proof
from sel_audit.reports.origin import Origin, short_place
from sel_audit.reports.screen import Screen
from sel_audit.reports.verdict import Tally, Understanding, verdict_of

LONGEST_QUOTE = 400
MOST_UNREAD = 8
MOST_QUESTIONS = 2  # of one doubt; an answer brings up the next

AT_POST = Phrase("{source}, post {post}, line {line}", "{source}, message {post}, ligne {line}")
WHAT_WAS_MEANT = Phrase("WHAT WAS MEANT", "LE SENS VOULU")
CHOICE = Phrase("CHOICE", "CHOIX")
NOT_READ = Phrase(
    "Not read. Say what a line meant, or cancel it with --void:",
    "Non lu. Dites ce qu'une ligne voulait dire, ou annulez-la avec --void :",
)
MORE_UNREAD = Phrase(
    "... and {n} more, which `sel-audit replay` marks.",
    "... et {n} de plus, que `sel-audit replay` signale.",
)
FIGHT_COLUMNS = (
    Phrase("No.", "N°"),
    Phrase("Date", "Date"),
    Phrase("Fighters", "Combattants"),
    Phrase("Winner", "Vainqueur"),
    Phrase("Findings", "Constats"),
)
NO_FINDING = Phrase("none", "aucun")
UNDERSTOOD = Phrase("{percent}% understood", "compris à {percent} %")


def show_origin(screen: Screen, origin: Origin) -> None:
    screen.paragraph(origin.heading, "faint")


def show_caveats(screen: Screen, origin: Origin) -> None:
    if origin.caveats:
        screen.line()
    for caveat in origin.caveats:
        screen.paragraph(caveat, "faint")


def show_heading(screen: Screen, fight: Fight) -> None:
    screen.line()
    screen.paragraph(wording.fight_title(fight), "strong")
    screen.paragraph(wording.fight_facts(fight), "faint")


def show_fight(screen: Screen, fight: Fight, origin: Origin) -> None:
    show_heading(screen, fight)
    for finding in fight.findings:
        show_finding(screen, finding, origin)
    for question in fight.questions:
        screen.line()
        show_question(screen, question, origin)
    show_unread(screen, fight.unread, origin)
    show_summary(screen, fight)


def show_finding(screen: Screen, finding: Finding, origin: Origin) -> None:
    tone, at, proof = wording.tone_of(finding), finding.at, wording.proof_of(finding)
    margin = " " * (max(len(short_place(message)) for message in proof) + 1)
    grade = join([wording.grade_of(finding), f"[{finding.rule}] "], "")
    place = AT_POST(source=origin.source, post=at.post, line=at.line) if at.post else None
    where = [place or f"{origin.source}:{at.line}", wording.round_title(finding.round)]
    screen.line()
    screen.paragraph(wording.finding_title(finding, origin.game), "strong", (grade, tone))
    arrow = f"{margin}--> ", "margin"
    screen.paragraph(join([*where, f"id {finding.id}"], " · "), "faint", arrow)
    for message in proof:
        said = as_proof(message, finding, origin)
        _quote(screen, message, said, len(margin), tone if message is at else "")
    notes = (
        (finding.message, "strong"),
        (wording.rule_of(finding, origin.game), "faint"),
        (finding.ruling and wording.ruling_text(finding.ruling), "change"),
    )
    for text, style in notes:
        if text:
            screen.paragraph(text, style, (f"{margin} = ", "margin"))
    for question in () if finding.ruling else finding.questions[:MOST_QUESTIONS]:
        show_question(screen, question, origin, margin)


def show_question(screen: Screen, question: Question, origin: Origin, margin: str = "") -> None:
    screen.paragraph(question.text, "unsure", (f"{margin} ? ", "margin"))
    # Keys are English words. `answer` also takes a choice's rank, unless keys are numbers too.
    by_rank = screen.lang != "en" and not any(c.key.isdecimal() for c in question.choices)
    for rank, choice in enumerate(question.choices, 1):
        key, label = str(rank) if by_rank else choice.key, screen.plain(choice.label)
        shown = label if label == key else f"{key} ({label})"
        screen.paragraph(shown, "", (f"{margin}   - ", "margin"))
    command = _command("answer", origin, question.id, screen.plain(CHOICE()))
    screen.line((f"{margin}   ", ""), (command, "command"))


def _quote(screen: Screen, message: Message, said: Text, margin: int, tone: str = "") -> None:
    text = clipped(screen.plain(said), LONGEST_QUOTE)
    lead = f"{short_place(message):>{margin}} {'>' if tone else '|'} ", tone or "margin"
    screen.paragraph(text, tone, lead, (" " * margin + " | ", "margin"))


def clipped(text: str, longest: int) -> str:
    """The middle goes: a long post tends to end on its mechanics."""
    if len(text) <= longest:
        return text
    start, end = text[: longest // 2], text[-longest // 2 :]
    return f"{start.rpartition(' ')[0] or start} [...] {end.partition(' ')[2] or end}"


def show_unread(screen: Screen, unread: tuple[Message, ...], origin: Origin) -> None:
    if not unread:
        return
    screen.line()
    screen.paragraph(NOT_READ(), "unsure")
    margin = max(len(short_place(message)) for message in unread) + 1
    for message in unread[:MOST_UNREAD]:
        _quote(screen, message, wording.quoted(message), margin)
        screen.line((" " * (margin + 3), ""), (correct_command(screen, message, origin), "command"))
    if len(unread) > MOST_UNREAD:
        screen.paragraph(MORE_UNREAD(n=len(unread) - MOST_UNREAD), "faint")


def correct_command(screen: Screen, message: Message, origin: Origin) -> str:
    post = ["--post", str(message.post)] if message.post else []
    place = [*post, "--line", str(message.line)]
    return _command("correct", origin, *place, "--as", screen.plain(WHAT_WAS_MEANT()))


def _command(name: str, origin: Origin, *arguments: str) -> str:
    words = ["sel-audit", name, *(origin.files or [origin.source]), *arguments, *origin.flags]
    return " ".join(map(_shell_word, words))


def _shell_word(word: str) -> str:
    """Double quotes are the ones that cmd, PowerShell and sh share; two of them expand `$`."""
    if re.fullmatch(r"[\w./:-]+", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search('[$`"]', word) else f'"{word}"'


def show_summary(screen: Screen, fight: Fight) -> None:
    verdict = verdict_of(fight)
    screen.line()
    screen.paragraph(join([verdict.headline, "."], ""), verdict.tone)
    screen.paragraph(verdict.understanding.text)
    if states := wording.states_text(fight.fighters):
        screen.paragraph(wording.AT_THE_END(text=states))
    for text in fight.unchecked:
        screen.paragraph(wording.NOT_CHECKED(text=text), "faint")


def show_understanding(screen: Screen, fight: Fight) -> None:
    """For part of a fight, which is no clean bill if the rest was misread."""
    understood = Understanding.of(fight)
    screen.line()
    screen.paragraph(understood.text, "unsure" if understood.is_poor else "faint")


def show_fight_columns(screen: Screen) -> None:
    screen.line()
    screen.cells([(title(), "strong") for title in FIGHT_COLUMNS], _fight_widths(screen))


def show_fight_row(screen: Screen, fight: Fight, _origin: Origin) -> None:
    verdict = verdict_of(fight)
    percent, found = verdict.understanding.percent, Tally(fight.findings).parts
    found += [UNDERSTOOD(percent=percent)] if percent < 100 else []
    cells = [
        (str(fight.number), "margin"),
        (wording.MOMENT(time=fight.started_at) if fight.started_at else "-", ""),
        (", ".join(fighter.name for fighter in fight.fighters), ""),
        (fight.winner or "-", ""),
        (join(found or [NO_FINDING()]), verdict.tone),
    ]
    screen.cells(cells, _fight_widths(screen))


def _fight_widths(screen: Screen) -> tuple[int, ...]:
    room = screen.width - 39
    return 4, 16, max(room // 2, 11), 11, max(room - room // 2, 12)
