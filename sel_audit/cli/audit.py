"""`audit`, `fights` and `events`."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from sel_audit.api.auditing import Audit, Reading, Request, audit_data
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.options import (
    Files,
    Format,
    Output,
    TextOrJson,
    TranscriptFile,
    option,
)
from sel_audit.events import Fight, Phrase, join, verbatim
from sel_audit.reports import findings
from sel_audit.reports.census import no_fight_text
from sel_audit.reports.origin import Origin
from sel_audit.reports.screen import Screen
from sel_audit.reports.verdict import NO_VIOLATION, Tally, Tone, Understanding
from sel_audit.reports.wording import FIGHTS, LABELLED

AUDIT = Phrase(
    "Find the fights, replay them and print the faults. Exits with 0 if nothing is proved, 1 on "
    "a violation that no referee dismissed or a finding that one upheld, 2 on bad input.",
    "Trouve les combats, les rejoue et affiche les fautes. Code de sortie : 0 si rien n'est "
    "prouvé, 1 pour une infraction qu'aucun arbitre n'a classée ou une faute qu'il a retenue, 2 "
    "si l'entrée est mauvaise.",
)
LIST = Phrase(
    "List the fights, with their fighters, winner and findings.",
    "Liste les combats, avec leurs combattants, vainqueur et constats.",
)
EVENTS = Phrase(
    "Print what was read, as JSON Lines. Outside a fight, only dice and forum posts are events.",
    "Affiche ce qui a été lu, en JSON Lines. Hors combat, seuls les dés et les messages de forum "
    "sont des événements.",
)
PARTLY_READ = Phrase("{n} only partly understood", "{n} compris en partie seulement")


class EventFormat(StrEnum):
    JSON = "json"


OnlyJson = Annotated[EventFormat, option("--format", en="The only one.", fr="Le seul possible.")]


def register(app: typer.Typer) -> None:
    log = "WoWChatLog.txt"
    add_command(
        app, "audit", audit, AUDIT, f"{log} --fight last", "sujet.html --rules zanki --lang fr"
    )
    add_command(app, "fights", fights, LIST, f"{log} --since 2026-03-01")
    add_command(app, "events", events, EVENTS, f"{log} --fight 2 -o events.jsonl")


def audit(
    files: Files,
    request: Request,
    format: TextOrJson = Format.TEXT,
    output: Output = None,
    transcript: TranscriptFile = None,
) -> None:
    selection = replace(request.selection, counted=format is Format.JSON)
    run = _opened(replace(request.of(files, transcript), selection=selection), output)
    if format is Format.JSON:
        violations = _print_json(run, output)
    else:
        violations = _print_text(run, output, findings.show_fight)
    console.finish(run.errors, proved=violations > 0)


def fights(
    files: Files, request: Request, format: TextOrJson = Format.TEXT, output: Output = None
) -> None:
    run = _opened(request.of(files), output)
    if format is Format.JSON:
        _print_json(run, output)
    else:
        _print_text(run, output, findings.show_fight_row, findings.show_fight_columns)
    console.finish(run.errors)


def events(
    files: Files, request: Request, format: OnlyJson = EventFormat.JSON, output: Output = None
) -> None:
    run = _opened(request.of(files), output)
    with streams.output(output, data=True) as stream:
        for reading in run.readings():
            for event in reading.events():
                stream.write(console.json_text(event) + "\n")
            for text in (reading.origin.heading, *reading.origin.caveats):
                console.tell(text)
            console.warn(*reading.warnings())
        run.require_one()
    console.finish(run.errors)


def _opened(request: Request, output: str | None) -> Audit:
    run = Audit(request)
    streams.protect(run.inputs, output)
    return run


def _print_json(run: Audit, path: str | None) -> int:
    data = audit_data(run, console.language())
    run.require_one()
    console.print_json(data, path)
    for source in data["sources"]:
        console.warn(*map(verbatim, source["warnings"]))
    return sum(
        finding["status"] == "upheld"
        or (finding["severity"], finding["status"]) == ("violation", "open")
        for finding in data["findings"]
    )


def _print_text(
    run: Audit,
    path: str | None,
    show_fight: Callable[[Screen, Fight, Origin], None],
    before_first: Callable[[Screen], None] | None = None,
) -> int:
    """Each fight is shown as soon as it is replayed. Returns the number of violations."""
    tally, count, partly_read = Tally(), 0, 0
    with console.screen(path) as screen:
        for rank, reading in enumerate(run.readings()):
            if rank:
                screen.line()
            origin, before = reading.origin, count
            findings.show_origin(screen, origin)
            for fight in reading.fights:
                if before_first and count == before:
                    before_first(screen)
                show_fight(screen, fight, origin)
                tally.add(fight.findings)
                count += 1
                partly_read += Understanding.of(fight).percent < 100
            _close_source(screen, reading)
        run.require_one()
        if count > 1:
            _show_total(screen, count, tally, partly_read)
    return tally.violations


def _close_source(screen: Screen, reading: Reading) -> None:
    if reading.selected:
        findings.show_caveats(screen, reading.origin)
    elif not reading.failed:
        screen.paragraph(no_fight_text(reading.source, reading.found), Tone.UNSURE)
    console.warn(*reading.warnings())


def _show_total(screen: Screen, count: int, tally: Tally, partly_read: int) -> None:
    parts = tally.parts if tally.violations else [NO_VIOLATION(), *tally.parts]
    parts += [PARTLY_READ(n=partly_read)] if partly_read else []
    screen.line()
    screen.paragraph(LABELLED(label=FIGHTS(count), text=join(parts)), "strong")
