"""Adds a command, with the flags that it shares with the others."""

from collections.abc import Callable
from dataclasses import replace
from inspect import Parameter, Signature, signature
from typing import Any

import typer

from sel_audit.api.auditing import Request
from sel_audit.api.selection import Selection
from sel_audit.cli.help import Command, in_help
from sel_audit.cli.options import (
    CampaignFile,
    Database,
    Lang,
    Rules,
    Since,
    Until,
    WhichFight,
    Year,
)
from sel_audit.events import Phrase


def add_command(
    app: typer.Typer, name: str, run: Callable[..., None], about: Phrase, *examples: str
) -> None:
    """`about` opens with one short sentence; each example is what follows `sel-audit NAME`.

    Every command takes `--lang`. A `Request` called `how` is made from the flags of `_how`; one
    called `request`, from those of `_which` too.
    """
    epilog = "\n".join(f"sel-audit {name} {example}".rstrip() for example in examples)
    app.command(name, cls=Command, help=in_help(about), epilog=epilog)(_with_shared_flags(run))


def _how(
    rules: Rules = None, campaign: CampaignFile = None, db: Database = None, year: Year = None
) -> Request:
    return Request((), rules, campaign, db, year)


def _which(fight: WhichFight = None, since: Since = None, until: Until = None) -> Selection:
    return Selection.of(fight, since, until)


_HOW, _WHICH = signature(_how).parameters, signature(_which).parameters
_LANG = Parameter("lang", Parameter.KEYWORD_ONLY, default=None, annotation=Lang)


def _with_shared_flags(run: Callable[..., None]) -> Callable[..., None]:
    """typer reads a command's flags from its signature, so this gives it a longer one."""
    own = dict(signature(run).parameters)
    key = next((key for key in ("request", "how") if own.pop(key, None)), None)
    shared = {"request": {**_WHICH, **_HOW}, "how": {**_HOW}, None: {}}[key]

    def command(lang: object, **given: Any) -> None:  # `console` has read --lang already
        if key:
            selection = _which(*(given.pop(name, None) for name in _WHICH))
            given[key] = replace(_how(*map(given.pop, _HOW)), selection=selection)
        run(**given)

    parameters = [*own.values(), *shared.values(), _LANG]
    named = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in parameters]
    command.__signature__ = Signature(named)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
    return command
