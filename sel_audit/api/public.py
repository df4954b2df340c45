"""The calls of `sel_audit.__all__`. Each returns what its command prints with `--format json`."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from sel_audit.api.auditing import Audit, Request, audit_data
from sel_audit.api.comparing import compare_files
from sel_audit.api.excerpts import Search
from sel_audit.api.rules import find_checks
from sel_audit.api.selection import Selection
from sel_audit.api.sharing import ReportFormat, report_text
from sel_audit.events import InputError, Language, join
from sel_audit.reports.comparison import comparison_data
from sel_audit.reports.data import check_data
from sel_audit.reports.excerpt import Focus
from sel_audit.reports.replay import replay_data

File = str | Path


def audit(
    *files: File,
    fight: int | str | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
    rules: str | None = None,
    campaign: File | None = None,
    db: File | None = None,
    year: int | None = None,
    lang: Language = "en",
) -> dict[str, Any]:
    """The fights and findings of the files. A bad file among good ones is listed in `errors`."""
    run = Audit(Request(files, rules, campaign, db, year, Selection.of(fight, since, until)))
    result = audit_data(run, lang)
    run.require_one()
    return result


def read_events(
    *files: File,
    rules: str | None = None,
    campaign: File | None = None,
    db: File | None = None,
    year: int | None = None,
) -> Iterator[dict[str, Any]]:
    """The event stream. A bad file raises `InputError` once the good ones are read."""
    run = Audit(Request(files, rules, campaign, db, year))
    for reading in run.readings():
        yield from map(msgspec.to_builtins, reading.events())
    if run.errors:
        raise InputError(join(run.errors, "\n"))


def replay_fight(
    *files: File,
    fight: int | str | None = None,
    round: int | None = None,
    line: int | None = None,
    post: int | None = None,
    rules: str | None = None,
    campaign: File | None = None,
    db: File | None = None,
    year: int | None = None,
    lang: Language = "en",
) -> dict[str, Any]:
    """One fight line by line, the last by default. With no file, it comes from the database."""
    request = Request(files, rules, campaign, db, year, Selection.of(fight))
    return replay_data(Search(request, Focus(round, line, post)).excerpt(), lang)


def report(
    *files: File,
    format: str = "html",
    fight: int | str | None = None,
    round: int | None = None,
    finding: str | None = None,
    all_chat: bool = False,
    rules: str | None = None,
    campaign: File | None = None,
    db: File | None = None,
    year: int | None = None,
    lang: Language = "en",
) -> str:
    """The text of a report on one fight, or on "all": "html", "bbcode", "markdown" or "text"."""
    request = Request(files, rules, campaign, db, year, Selection.of(fight))
    subject = Search(request, Focus(round, finding=finding)).to_share(all_chat=all_chat)
    return report_text(subject, ReportFormat(format), lang)


def compare(
    first: File,
    second: File,
    *,
    fight: int | str | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
    rules: str | None = None,
    campaign: File | None = None,
    db: File | None = None,
    year: int | None = None,
) -> dict[str, Any]:
    """The dice and declarations on which two players' logs of one evening differ."""
    selection = Selection.of(fight, since, until)
    comparison, readings = compare_files(
        Request([first, second], rules, campaign, db, year, selection)
    )
    return comparison_data(comparison, [reading.origin for reading in readings])


def checks(
    code: str | None = None, *, rules: str | None = None, lang: Language = "en"
) -> list[dict[str, Any]]:
    """A game's checks with their rule and examples, or the one of that code."""
    setup, found = find_checks(code, rules, None)
    return [check_data(check, setup.game.name, lang) for check in found]
