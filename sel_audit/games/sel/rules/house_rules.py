"""Prices and pools that a whole table plays otherwise than the book. They are no faults."""

from collections.abc import Iterator

from msgspec import Struct

from sel_audit.events import Act, Message, Open, Transcript
from sel_audit.games.sel import topics
from sel_audit.games.sel.book import POOL, Book
from sel_audit.games.sel.rules.binding.moves import Pay, Said, Script
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.journal import Answers


class HouseRule(Struct, frozen=True):
    setting: str  # an action's name, or POOL
    value: int
    at: Message
    announced: Act | None = None

    @property
    def question(self) -> Open:
        key = POOL if self.setting == POOL else f"[costs] {self.setting}"
        return topics.HOUSE_RULE(self.at, key=f"{key} = {self.value}")


def house_rules(
    transcript: Transcript, script: Script, book: Book, answers: Answers
) -> list[HouseRule]:
    """Without those that the referee has denied."""
    announced = [
        HouseRule(setting, value, act.at, act)
        for act in transcript.of_kind("house")
        if not is_in_mid_fight(act, script)
        for setting, value in ((POOL, act.number(POOL)), (act.word("action"), act.number("price")))
        if value is not None and setting and (setting == POOL or setting in book.costs)
    ]
    found = [*_played_prices(script, book), *_played_pool(script, book), *announced]
    usual = book.costs | {POOL: book.numbers[POOL]}
    rules = {rule.setting: rule for rule in found if rule.value != usual[rule.setting]}.values()
    return [rule for rule in rules if answers.get((rule.at.index, rule.question.topic), True)]


def is_in_mid_fight(act: Act, script: Script) -> bool:
    first = next((move.deed.at.index for move in script.moves if isinstance(move, Pay)), None)
    return first is not None and act.at.index > first


def _played_prices(script: Script, book: Book) -> Iterator[HouseRule]:
    """Several fighters state the same lower price, and nobody states the book's."""
    stated: dict[str, list[Deed]] = {}
    for move in script.moves:
        if isinstance(move, Pay) and move.deed.figure and move.deed.action in book.costs:
            stated.setdefault(move.deed.action, []).append(move.deed)
    for action, deeds in stated.items():
        prices, usual = {_unit_price(deed) for deed in deeds}, book.costs[action]
        if len(prices) == 1 and len({deed.actor for deed in deeds}) > 1:
            price = prices.pop()
            if 0 < price < usual and price != book.numbers[POOL] - usual:
                yield HouseRule(action, price, deeds[0].at)


def _unit_price(deed: Deed) -> int:
    assert deed.figure
    metres = deed.metres if deed.action == "move" and deed.metres else 1
    return int(deed.figure.value / metres) - (deed.precision or 0)


def _played_pool(script: Script, book: Book) -> Iterator[HouseRule]:
    """Each fighter's first stated balance tells what they take their pool to be."""
    spent: dict[str, list[Deed]] = {}
    implied: dict[str, tuple[int, Message]] = {}
    for move in script.moves:
        if isinstance(move, Pay) and move.deed.action in book.costs:
            spent.setdefault(move.deed.actor, []).append(move.deed)
        elif isinstance(move, Said) and move.claim.kind == "balance" and move.who:
            claim, deeds = move.claim, spent.get(move.who, [])
            if deeds and all(deed.at is claim.at for deed in deeds):
                pool = (claim.value or 0) + sum(_paid(deed, book) for deed in deeds)
                implied.setdefault(move.who, (pool, claim.at))
    if len(implied) > 1 and len({pool for pool, _ in implied.values()}) == 1:
        pool, at = next(iter(implied.values()))
        if pool > book.numbers[POOL]:
            yield HouseRule(POOL, pool, at)


def _paid(deed: Deed, book: Book) -> int:
    return deed.figure.value if deed.figure else book.costs[deed.action] + (deed.precision or 0)
