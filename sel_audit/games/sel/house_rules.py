"""Prices and pools that a whole table plays otherwise than the book. They are no faults."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.games.sel.binding.moves import Pay, Said, Script
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading.clauses import clauses_of
from sel_audit.games.sel.reading.grammar import roles_of
from sel_audit.games.sel.reading.statements import Deed, Line

POOL = "pa"


class HouseRule(Struct, frozen=True):
    setting: str  # an action's name, or POOL
    value: int
    at: Message
    announced: bool = False


def house_rules(opening: Sequence[Line], script: Script, book: Book) -> list[HouseRule]:
    found = [*_played(script, book), *_pools(script, book), *_announced(opening, book)]
    return list({rule.setting: rule for rule in found}.values())


def _announced(opening: Sequence[Line], book: Book) -> Iterator[HouseRule]:
    """What is agreed before the first blow: "ce soir la mêlée est à 30", "120 PA chacun"."""
    for line in opening:
        for clause in (
            clauses_of(line.tokens) if any(t.kind == "number" for t in line.tokens) else ()
        ):
            actions = [t.kind for t in clause.tokens if t.kind in book.costs]
            role = next(
                (
                    r
                    for r in roles_of(clause.tokens)
                    if r.name in ("pa", "price", "level", "balance", "bare", "result")
                ),
                None,
            )
            if role is None or clause.question:
                continue
            if (
                len(actions) == 1
                and role.value % 5 == 0
                and (
                    role.value < book.costs[actions[0]]
                    or (role.value > book.costs[actions[0]] and clause.has("house"))
                )
            ):
                if any(
                    t.kind in ("house", "level", "cost") or t.value in ("lieu", "regle")
                    for t in line.tokens
                ):
                    yield HouseRule(actions[0], role.value, line.message, announced=True)
            elif not actions and clause.has("pa") and role.value > book.numbers[POOL]:
                yield HouseRule(POOL, role.value, line.message, announced=True)


def _played(script: Script, book: Book) -> Iterator[HouseRule]:
    """Several fighters state the same other price, and nobody states the book's."""
    stated: dict[str, list[tuple[int, Deed]]] = {}
    for move in script.moves:
        if (
            isinstance(move, Pay)
            and (figure := move.deed.figure)
            and move.deed.action in book.costs
        ):
            deed = move.deed
            price = (
                figure.value / deed.metres
                if deed.action == "move" and deed.metres
                else figure.value
            )
            stated.setdefault(deed.action, []).append((int(price) - (deed.precision or 0), deed))
    for action, prices in stated.items():
        values = {price for price, _ in prices}
        if len(values) != 1 or len({deed.actor for _, deed in prices}) < 2:
            continue
        value, book_price = values.pop(), book.costs[action]
        if 0 < value < book_price and value != book.numbers[POOL] - book_price:
            yield HouseRule(action, value, prices[0][1].at)


def _pools(script: Script, book: Book) -> Iterator[HouseRule]:
    """Each fighter's first stated balance tells what they think that their pool or price was."""
    spent: dict[str, list[Deed]] = {}
    implied: dict[str, tuple[int, Deed, Message]] = {}
    for move in script.moves:
        if isinstance(move, Pay) and move.deed.action in book.costs:
            spent.setdefault(move.deed.actor, []).append(move.deed)
        elif isinstance(move, Said) and move.claim.kind == "balance" and move.who:
            deeds = spent.get(move.who, [])
            if (
                deeds
                and all(deed.at is move.claim.at for deed in deeds)
                and move.who not in implied
            ):
                total = sum(
                    (d.figure.value if d.figure else book.costs[d.action] + (d.precision or 0))
                    for d in deeds
                )
                implied[move.who] = ((move.claim.value or 0) + total, deeds[0], move.claim.at)
    pools = {pool for pool, _, _ in implied.values()}
    if len(implied) > 1 and len(pools) == 1 and (pool := pools.pop()) > book.numbers[POOL]:
        yield HouseRule(POOL, pool, next(iter(implied.values()))[2])
