"""Notices a file that belongs to another game than the one chosen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from sel_audit.campaign import Campaign, Settings
from sel_audit.events import Fight, Message, Phrase, Text
from sel_audit.games import game_names, load_game
from sel_audit.parsers.folding import words_of
from sel_audit.parsers.source import Source
from sel_audit.pipeline.fights import find_fights
from sel_audit.replay.game import Game
from sel_audit.reports.verdict import Understanding

SAMPLE = 1000  # messages: enough to tell, whatever the log's length
HALLMARK = 2  # what one of a game's own words is worth, in actions that it understands
PLAIN = 4  # the least score that is worth a hint
CONVINCING_ROLLS = 4
WITHOUT_POINTS = "duel"
_COUNTS_POINTS = re.compile(r"\d pa | pa \d")
OTHER_GAME = Phrase(
    "{source} seems to be of another game: {title}. Try --rules {name}.",
    "{source} semble relever d'un autre jeu : {title}. Essayez --rules {name}.",
)


def suits(game: Game, fight: Fight) -> bool:
    """Cheap, unlike `better_game`. With few dice to go by, a game must also hear its own words."""
    understood = Understanding.of(fight)
    if understood.is_poor or _is_a_duel(game, list(fight.messages)):
        return False
    return understood.explained >= CONVINCING_ROLLS or _hallmarks(game, _folded(fight.messages)) > 0


def seems_to_suit(game: Game, source: Source) -> bool:
    """By the start of the source alone."""
    return any(suits(game, fight) for fight in _fights(game, _start_of(source, game.cues)))


def better_game(source: Source, chosen: Game, *, plainly: bool = True) -> Game | None:
    """Tries every game on the start of the source. Unless `plainly`, any lead is enough."""
    games = [load_game(name) for name in game_names()]
    start = _start_of(source, [cue for game in games for cue in game.cues])
    text = _folded(start.messages())
    scores = {
        game.name: HALLMARK * _hallmarks(game, text) + _actions(game, start) for game in games
    }
    if _is_a_duel(chosen, list(start.messages())):  # other games count no PA either
        others = (game for game in games if game.name != chosen.name)
        return max(others, key=lambda game: (scores[game.name], game.name == WITHOUT_POINTS))
    best = max(games, key=lambda game: scores[game.name])
    lead, own = scores[best.name], scores[chosen.name]
    return best if (lead >= max(PLAIN, 2 * own) if plainly else lead > own) else None


def other_game_hint(source: Source, chosen: Game) -> Text | None:
    game = better_game(source, chosen)
    return OTHER_GAME(source=source.name, title=game.title, name=game.name) if game else None


def _is_a_duel(game: Game, messages: list[Message]) -> bool:
    """The game counts PA; the table has no word of them, and tells a system of its own."""
    if "pa" not in game.rulebook.numbers:
        return False
    text = _folded(messages)
    if _COUNTS_POINTS.search(text) or _hallmarks(game, text):
        return False
    duel = load_game(WITHOUT_POINTS)
    read = duel.read(messages, Settings(duel.rulebook, Campaign()))
    told = (act for transcript in read for act in transcript.of_kind("system"))
    return any(act.figures.keys() & {"resolution", "damage"} for act in told)


def _start_of(source: Source, cues: Sequence[str]) -> Source:
    messages = list(islice(source.play(cues), SAMPLE)) or list(islice(source.messages(), SAMPLE))
    return Source(source.name, source.format, messages.__iter__)


def _fights(game: Game, source: Source) -> Iterator[Fight]:
    return find_fights(source, game, Settings(game.rulebook, Campaign()))


def _actions(game: Game, source: Source) -> float:
    """Those that it reads, worth far less in a fight that it half understands."""
    understood = map(Understanding.of, _fights(game, source))
    return sum(each.actions * (each.percent / 100) ** 2 for each in understood)


def _folded(messages: Iterable[Message]) -> str:
    lines = (" ".join(words_of(message.text)) for message in messages if not message.roll)
    return " " + " \n ".join(lines) + " "


def _hallmarks(game: Game, text: str) -> int:
    return sum(f" {' '.join(words_of(mark))} " in text for mark in game.hallmarks)
