"""Prices and pools that a whole table plays otherwise than the book. They are no faults."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.french.clauses import Clause
from sel_audit.games.sel.binding.moves import Pay, Said, Script
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading.lines import Line
from sel_audit.games.sel.reading.statements import Deed

POOL = "pa"
_AMOUNTS = ("pa", "price", "level", "balance", "bare", "result")


class HouseRule(Struct, frozen=True):
    setting: str  # an action's name, or POOL
    value: int
    at: Message
    announced: bool = False


def house_rules(opening: Sequence[Line], script: Script, book: Book) -> list[HouseRule]:
    announced = [
        HouseRule(*agreed, line.message, announced=True)
        for line in opening
        for clause in line.clauses
        if clause.roles and (agreed := _agreed(clause, line, book))
    ]
    found = [*_played_prices(script, book), *_played_pool(script, book), *announced]
    return list({rule.setting: rule for rule in found}.values())


def _agreed(clause: Clause, line: Line, book: Book) -> tuple[str, int] | None:
    """What is settled before the first blow: "ce soir la mêlée est à 30", "120 PA chacun"."""
    value = next((role.value for role in clause.roles if role.name in _AMOUNTS), None)
    if value is None or value % 5 or clause.is_talk(0):
        return None
    actions = [token.kind for token in clause.tokens if token.kind in book.costs]
    if not actions:
        is_pool = clause.has("pa") and not any(deed.figure for deed in line.deeds)
        return (POOL, value) if is_pool and value > book.numbers[POOL] else None
    usual = book.costs[actions[0]]
    is_their_way = any(other.has("house") for other in line.clauses)
    # A price a little higher is the weapon table's.
    differs = value < usual or (
        is_their_way and value - usual not in (0, *book.tables["weapon_cost"].values())
    )
    is_a_rule = is_their_way or clause.has("level", "cost")
    return (actions[0], value) if len(actions) == 1 and differs and is_a_rule else None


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
