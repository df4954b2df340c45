"""The flags that several commands share, each declared once, with its help in both languages."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from sel_audit.cli.help import in_help
from sel_audit.events import Phrase


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Tongue(StrEnum):
    FR = "fr"
    EN = "en"


def option(*names: str, value: str | None = None, en: str, fr: str) -> Any:
    """A flag. `value` is the word that stands for its value in the help."""
    return typer.Option(*names, metavar=value, case_sensitive=False, help=in_help(Phrase(en, fr)))


def argument(value: str, *, en: str, fr: str) -> Any:
    return typer.Argument(metavar=value, help=in_help(Phrase(en, fr)))


Files = Annotated[
    list[str],
    argument(
        "FILE...",
        en="Logs or forum pages, folders or wildcards; - is standard input.",
        fr="Journaux ou pages de forum, dossiers ou jokers ; - est l'entrée standard.",
    ),
]
Rules = Annotated[
    str | None,
    option(
        "--rules",
        value="NAME",
        en="The game. Default: the campaign file's, else sel.",
        fr="Le jeu. Par défaut : celui du fichier de campagne, sinon sel.",
    ),
]
CampaignFile = Annotated[
    str | None,
    option(
        "--campaign",
        value="FILE",
        en="House rules and sheets. Default: campaign.toml, here or beside the log.",
        fr="Règles maison et fiches. Par défaut : campaign.toml, ici ou à côté du journal.",
    ),
]
Database = Annotated[
    str | None,
    option(
        "--db",
        value="PATH",
        en="History and rulings. Default: campaign.duckdb, here or beside the log.",
        fr="Historique et décisions. Par défaut : campaign.duckdb, ici ou à côté du journal.",
    ),
]
WhichFight = Annotated[
    str | None,
    option(
        "--fight",
        value="N|last|all",
        en="One fight, by its number or id, the last one, or all.",
        fr="Un combat, par son numéro ou son identifiant, le dernier (last), ou tous (all).",
    ),
]
Since = Annotated[
    str | None,
    option(
        "--since",
        value="DATE",
        en="From this day on: 2026-03-14 or 14/03/2026.",
        fr="À partir de ce jour : 2026-03-14 ou 14/03/2026.",
    ),
]
Until = Annotated[
    str | None,
    option("--until", value="DATE", en="Up to this day, included.", fr="Jusqu'à ce jour inclus."),
]
Year = Annotated[
    int | None,
    option(
        "--year",
        value="YEAR",
        en="The year of the log's last line. Default: from the file's date.",
        fr="L'année de la dernière ligne. Par défaut : d'après la date du fichier.",
    ),
]
Lang = Annotated[
    Tongue | None,
    option("--lang", en="Default: the system's language.", fr="Par défaut : la langue du système."),
]
TextOrJson = Annotated[Format, option("--format", en="Default: text.", fr="Par défaut : text.")]
Output = Annotated[
    str | None,
    option("-o", "--output", value="PATH", en="Write to this file.", fr="Écrit dans ce fichier."),
]
TranscriptFile = Annotated[
    str | None,
    option(
        "--transcript",
        value="FILE",
        en="Judge by this edited transcript, as the referee's own reading.",
        fr="Juge d'après cette transcription modifiée, qui vaut lecture de l'arbitre.",
    ),
]
FilesOrStore = Annotated[
    list[str] | None,
    argument(
        "FILE...",
        en="Logs or forum pages. With none, the imported fights.",
        fr="Journaux ou pages de forum. Sans fichier, les combats importés.",
    ),
]
Round = Annotated[
    int | None, option("--round", value="N", en="This round only.", fr="Ce tour seulement.")
]
