"""The games. Each is a folder here whose package offers a `GAME`."""

import pkgutil
from difflib import get_close_matches
from importlib import import_module

from sel_audit.events import InputError, Phrase
from sel_audit.replay.game import Game

DEFAULT = "sel"
UNKNOWN_GAME = Phrase(
    'There is no game "{name}". Did you mean "{nearest}"? The games are: {known}.',
    "Il n'y a pas de jeu « {name} ». Vouliez-vous dire « {nearest} » ? Les jeux sont : {known}.",
)


def game_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)


def load_game(name: str) -> Game:
    """Imports only the game asked for, to keep start-up short."""
    known = game_names()
    if name not in known:
        nearest = get_close_matches(name.lower(), known, n=1, cutoff=0)[0]
        raise InputError(UNKNOWN_GAME(name=name, nearest=nearest, known=", ".join(known)))
    game: Game = import_module(f"{__name__}.{name}").GAME
    return game
