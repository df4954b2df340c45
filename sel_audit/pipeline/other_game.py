"""Notices a file that belongs to another game than the one chosen."""

from collections.abc import Iterable
from itertools import islice

from sel_audit.events import Fight, Message, Phrase, Text
from sel_audit.games import game_names, load_game
from sel_audit.parsers.lexicon import words_of
from sel_audit.parsers.source import Source
from sel_audit.replay.game import Game

SAMPLE = 2000  # messages: enough to tell, whatever the log's length
PLAIN = 2  # different hallmarks that make a game's presence plain
OTHER_GAME = Phrase(
    "{source} looks like {title} ({words}). Try --rules {name}.",
    "{source} ressemble à {title} ({words}). Essayez --rules {name}.",
)


def bears_hallmark(fight: Fight, game: Game) -> bool:
    """Cheap, unlike `better_game`, which loads every game."""
    return bool(_hallmarks(game, _folded(fight.messages)))


def better_game(source: Source, chosen: Game) -> Text | None:
    games = [load_game(name) for name in game_names()]
    cues = [cue for game in games for cue in game.cues]
    text = _folded(source.play(cues)) + _folded(source.messages())
    found = {game.name: _hallmarks(game, text) for game in games}
    best = max(games, key=lambda game: len(found[game.name]))
    if len(found[best.name]) < max(PLAIN, 2 * len(found[chosen.name])):
        return None
    words = ", ".join(found[best.name][:3])
    return OTHER_GAME(source=source.name, title=best.title, words=words, name=best.name)


def _folded(messages: Iterable[Message]) -> str:
    lines = (" ".join(words_of(m.text)) for m in islice(messages, SAMPLE) if not m.roll)
    return " " + " \n ".join(lines) + " "


def _hallmarks(game: Game, text: str) -> list[str]:
    return [mark for mark in game.hallmarks if f" {' '.join(words_of(mark))} " in text]
