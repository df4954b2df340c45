"""`desk`: the referee's pages. Flask and the store are loaded only when it runs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sel_audit.api.setup import CAMPAIGN_FILE, DATABASE_FILE, found_near
from sel_audit.cli import console
from sel_audit.cli.commands import add_command
from sel_audit.cli.options import CampaignFile, Database, Rules, argument, option
from sel_audit.events import InputError, Phrase
from sel_audit.games import load_game
from sel_audit.parsers.files import MISSING
from sel_audit.parsers.folding import fold

DESK = Phrase(
    "Open the referee's desk in the browser. Drop a log, answer the doubts, rule and share the "
    "verdict, with no other command. It is offline, and for this computer only.",
    "Ouvre le bureau de l'arbitre dans le navigateur. Déposez un journal, levez les doutes, "
    "tranchez et partagez le verdict, sans autre commande. Il est hors ligne, et réservé à cet "
    "ordinateur.",
)
IS_OPEN = Phrase(
    "The desk is open at this address, on {folder}. Keep this window open; closing it, or Ctrl+C, "
    "stops the desk.",
    "Le bureau est ouvert à cette adresse, sur {folder}. Gardez cette fenêtre ouverte ; la fermer, "
    "ou Ctrl+C, arrête le bureau.",
)

Places = Annotated[
    list[str] | None,
    argument(
        "FOLDER|FILE...",
        en="The campaign's folder, by default the current one; then logs to import.",
        fr="Le dossier de la campagne, sinon le dossier courant ; puis des journaux à importer.",
    ),
]
Port = Annotated[
    int, option("--port", value="N", en="Default: any free one.", fr="Par défaut : un port libre.")
]
NoOpen = Annotated[
    bool, option("--no-open", en="Only print the address.", fr="Affiche seulement l'adresse.")
]


def register(app: typer.Typer) -> None:
    add_command(app, "desk", desk, DESK, "", "WoWChatLog.txt", "Documents/SEL --port 8642")


def desk(
    places: Places = None,
    port: Port = 0,
    no_open: NoOpen = False,
    rules: Rules = None,
    campaign: CampaignFile = None,
    db: Database = None,
) -> None:
    import webbrowser
    from threading import Thread

    from sel_audit.api import campaign_file
    from sel_audit.desk.server import Server
    from sel_audit.desk.state import Desk

    files = list(places or ())
    folder = Path(files.pop(0)) if files and Path(files[0]).is_dir() else None
    if not folder and files and not any(map(_may_be_a_log, files)):
        raise InputError(MISSING(name=files[0]))
    database = Path(db or _kept(folder, files, DATABASE_FILE))
    sheet = Path(campaign or _kept(folder, files, CAMPAIGN_FILE, f"{CAMPAIGN_FILE}.txt"))
    game = load_game(fold(rules)).name if rules else None
    state = Desk(database, campaign_file.CampaignFile(sheet), console.language(), game)
    server = Server(state, port, files)
    print(server.address, flush=True)
    console.tell(IS_OPEN(folder=database.resolve().parent))
    sys.stderr.flush()
    if not no_open:  # some browsers do not return until they are closed
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()


def _may_be_a_log(name: str) -> bool:
    return "*" in name or "?" in name or Path(name).exists()


def _kept(folder: Path | None, files: list[str], *names: str) -> Path:
    """In the folder that was named; or else where the other commands would look."""
    if folder is None:
        return found_near(files[0] if files else None, *names) or Path(names[0])
    paths = [folder / name for name in names]
    return next(filter(Path.exists, paths), paths[0])
