"""Which settings each stretch of a source is judged under."""

import sys
from collections.abc import Callable
from functools import lru_cache

import msgspec
from msgspec import Struct

from sel_audit.campaign import Campaign, Settings
from sel_audit.games import load_game
from sel_audit.replay.game import Game
from sel_audit.store.database import Database


class HouseRules(Struct, frozen=True):
    """A game and a campaign file."""

    rules: str
    text: str
    campaign: Campaign

    def load(self) -> tuple[Game, Settings]:
        return _loaded(self.rules, _parsed(self))


@lru_cache(maxsize=4)
def _loaded(rules: str, parsed: str) -> tuple[Game, Settings]:
    """The same object each time, so that a game keeps what it has built from it."""
    game = load_game(rules)
    return game, Settings(game.rulebook, msgspec.json.decode(parsed, type=Campaign))


class Spans:
    """Maps the first line of each stretch of one source to its settings' id."""

    def __init__(self, database: Database, source_id: int) -> None:
        self._database = database
        self._source_id = source_id
        sql = "SELECT first_line, settings_id FROM facts.spans WHERE source_id = $id"
        self._starts: dict[int, int] = dict(database.rows(sql, id=source_id))

    def at(self, line: int) -> int:
        return self._starts[max(start for start in self._starts if start <= line)]

    def from_line(self, line: int) -> dict[int, int]:
        later = {
            start: settings for start, settings in sorted(self._starts.items()) if start > line
        }
        return {line: self.at(line)} | later

    def begin(self, line: int, house: HouseRules) -> None:
        """From `line` to the next stretch, `house` holds."""
        self._starts[line] = _keep(self._database, house)
        self._database.run("DELETE FROM facts.spans WHERE source_id = $id", id=self._source_id)
        previous = None
        for start, settings_id in sorted(self._starts.items()):
            if settings_id != previous:
                self._database.insert(
                    "facts.spans",
                    source_id=self._source_id,
                    first_line=start,
                    settings_id=settings_id,
                )
            previous = settings_id

    def revise(self, line: int, revision: Callable[[HouseRules], HouseRules]) -> None:
        for start, settings_id in self.from_line(line).items():
            self.begin(start, revision(house_rules(self._database, settings_id)))


def house_rules(database: Database, settings_id: int) -> HouseRules:
    sql = "SELECT rules, campaign, parsed FROM facts.settings WHERE settings_id = $id"
    rules, text, parsed = database.rows(sql, id=settings_id)[0]
    return HouseRules(rules, text, msgspec.json.decode(parsed, type=Campaign))


def latest_house(database: Database, source_id: int) -> HouseRules:
    return house_rules(database, Spans(database, source_id).at(sys.maxsize))


def settings_id_of(database: Database, house: HouseRules) -> int | None:
    """By meaning: a new comment in the campaign file does not make new settings."""
    sql = "SELECT settings_id FROM facts.settings WHERE rules = $rules AND parsed = $parsed"
    found: int | None = database.value(sql, rules=house.rules, parsed=_parsed(house))
    return found


def _keep(database: Database, house: HouseRules) -> int:
    settings_id = settings_id_of(database, house)
    if settings_id is None:
        settings_id = database.next_id("facts.settings", "settings_id")
        database.insert(
            "facts.settings",
            settings_id=settings_id,
            rules=house.rules,
            campaign=house.text,
            parsed=_parsed(house),
        )
    return settings_id


def _parsed(house: HouseRules) -> str:
    return msgspec.json.encode(house.campaign).decode()
