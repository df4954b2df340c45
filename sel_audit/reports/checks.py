"""`rules`: a game's checks, and one check explained."""

import json
from difflib import get_close_matches
from textwrap import dedent

from sel_audit.campaign import Settings
from sel_audit.events import Check, InputError, Phrase, Text, join
from sel_audit.replay.game import Game
from sel_audit.reports.screen import Screen

NO_SUCH_CHECK = Phrase(
    'There is no check "{code}". Did you mean "{nearest}"? `sel-audit rules` lists them.',
    "Il n'y a pas de contrôle « {code} ». Vouliez-vous dire « {nearest} » ? `sel-audit rules` "
    "en donne la liste.",
)
HOW_TO_EXPLAIN = Phrase(
    "`sel-audit rules CODE` explains one, with examples. Other games, with --rules: {games}.",
    "`sel-audit rules CODE` en explique un, exemples à l'appui. Autres jeux, avec --rules : "
    "{games}.",
)
LEGAL = Phrase("Legal:", "Permis :")
ILLEGAL = Phrase("Illegal:", "Interdit :")
WITH_CAMPAIGN = Phrase(
    "Both examples use this campaign file:", "Les deux exemples utilisent ce fichier de campagne :"
)
OPTIONS = Phrase(
    "Options, under [options] in the campaign file:",
    "Options, sous [options] dans le fichier de campagne :",
)
SET_TO = Phrase("set to {value}", "réglée à {value}")
NOT_SET = Phrase("not set", "non réglée")
A_NUMBER = Phrase("a number", "un nombre")
HOUSE_NUMBERS = Phrase(
    "These are the book's numbers. Your campaign file sets: {changes}.",
    "Ce sont les chiffres du livre. Votre fichier de campagne fixe : {changes}.",
)


def no_such_check(code: str, known: list[str]) -> InputError:
    nearest = get_close_matches(code.lower(), known, n=1, cutoff=0)[0]
    return InputError(NO_SUCH_CHECK(code=code, nearest=nearest))


def show_checks(screen: Screen, game: Game, other_games: list[str]) -> None:
    width = max(len(check.code) for check in game.checks) + 2
    screen.line()
    for check in game.checks:
        screen.paragraph(check.title, "", (check.code.ljust(width), "strong"))
    screen.line()
    screen.paragraph(HOW_TO_EXPLAIN(games=", ".join(other_games)), "faint")


def show_check(screen: Screen, check: Check, settings: Settings) -> None:
    screen.line()
    screen.paragraph(check.title, "strong", (f"{check.code}: ", "note"))
    screen.paragraph(check.rule)
    if changes := _house_numbers(settings):
        screen.paragraph(HOUSE_NUMBERS(changes=changes), "unsure")
    _show_block(screen, (LEGAL(), "clean"), check.legal)
    _show_block(screen, (ILLEGAL(), "violation"), check.illegal)
    _show_block(screen, (WITH_CAMPAIGN(), "strong"), check.campaign)
    if check.options:
        screen.line()
        screen.paragraph(OPTIONS(), "strong")
    for name in check.options:
        screen.paragraph(_option_text(name, settings), "", (f"  {name} = ", "change"))


def _show_block(screen: Screen, title: tuple[Text, str], text: str) -> None:
    if text:
        screen.line()
        screen.paragraph(*title)
    for line in dedent(text).strip("\n").splitlines():
        screen.paragraph(line, "", ("  ", ""), ("    ", ""))


def _option_text(name: str, settings: Settings) -> Text:
    choices = " | ".join(map(json.dumps, settings.book.options.get(name, ())))
    chosen = settings.campaign.options.get(name)
    state = NOT_SET() if chosen is None else SET_TO(value=json.dumps(chosen))
    return join([choices or A_NUMBER(), " (", state, ")"], "")


def _house_numbers(settings: Settings) -> str:
    book = settings.book
    pairs = (settings.costs, book.costs), (settings.numbers, book.numbers)
    return ", ".join(
        f"{name} = {ours[name]}"
        for ours, theirs in pairs
        for name in theirs
        if ours[name] != theirs[name]
    )
