"""`rules` and `init`: the book's rules, and a guild's own."""

from pathlib import Path
from typing import Annotated

import typer

from sel_audit.api.auditing import Audit, Request
from sel_audit.api.rules import draft_text, find_checks
from sel_audit.api.setup import CAMPAIGN_FILE
from sel_audit.cli import console, streams
from sel_audit.cli.commands import add_command
from sel_audit.cli.options import (
    CampaignFile,
    Files,
    Format,
    Output,
    Rules,
    TextOrJson,
    argument,
)
from sel_audit.events import InputError, Phrase
from sel_audit.games import game_names
from sel_audit.reports.checks import show_check, show_checks
from sel_audit.reports.data import check_data
from sel_audit.reports.origin import Origin

RULES = Phrase(
    "List the checks, or explain one with examples.",
    "Liste les contrôles, ou en explique un avec des exemples.",
)
INIT = Phrase(
    "Draft a campaign file from the names and values in a log. Shows it, and saves it as "
    "campaign.toml unless that file exists.",
    "Prépare un fichier de campagne d'après les noms et valeurs d'un journal. L'affiche, et "
    "l'enregistre sous campaign.toml si ce fichier n'existe pas.",
)
SAVED = Phrase(
    "Draft saved as {path}. Open it and check each value.",
    "Brouillon enregistré sous {path}. Ouvrez-le et vérifiez chaque valeur.",
)
ALREADY_THERE = Phrase(
    "{path} already exists and was left as it is. -o gives the draft another name.",
    "{path} existe déjà et n'a pas été modifié. -o donne un autre nom au brouillon.",
)

Code = Annotated[
    str | None,
    argument("CODE", en="A finding's code.", fr="Le code d'un constat."),
]


def register(app: typer.Typer) -> None:
    add_command(app, "rules", rules, RULES, "pa-overspend", "--rules oltree")
    add_command(app, "init", init, INIT, "WoWChatLog.txt", "sujet.html --rules zanki -o arene.toml")


def rules(
    code: Code = None,
    rules: Rules = None,
    campaign: CampaignFile = None,
    format: TextOrJson = Format.TEXT,
    output: Output = None,
) -> None:
    setup, checks = find_checks(code, rules, campaign)
    streams.protect([setup.campaign_path], output)
    game, language = setup.game, console.language()
    if format is Format.JSON:
        console.print_json([check_data(check, game.name, language) for check in checks], output)
        return
    with console.screen(output) as screen:
        origin = Origin("", game, setup.settings, str(setup.campaign_path or "") or None)
        screen.paragraph(origin.used, "faint")
        if code:
            show_check(screen, checks[0], setup.settings)
        else:
            show_checks(screen, game, [name for name in game_names() if name != game.name])


def init(files: Files, request: Request, output: Output = None) -> None:
    path = output or CAMPAIGN_FILE
    taken = Path(path).exists()
    if taken and output:
        raise InputError(ALREADY_THERE(path=path))
    run = Audit(request.of(files))
    text, warnings = draft_text(run, request, console.language())
    if output in (None, "-"):
        with streams.output(None, data=True) as stream:
            stream.write(text)
    console.warn(*warnings)
    if taken:
        console.warn(ALREADY_THERE(path=path))
    elif output != "-":
        with streams.output(path) as stream:
            stream.write(text)
        console.tell(SAVED(path=path))
    console.finish(run.errors)
