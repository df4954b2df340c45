"""Gives each deed of a line the numbers that describe it: price, Précision, metres, seconds."""

from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import MARK, NUMBER, WORD
from sel_audit.french.numbers import Role
from sel_audit.french.sureness import CHATTY, Sureness
from sel_audit.games.sel.book import CONTESTS, DEFENCES
from sel_audit.games.sel.read.deeds import Deeds
from sel_audit.games.sel.statements import Claim, Deed, Figure

_TIMES = ("seconds", "cooldown", "cooldown_minutes")
_MODIFIERS = ("precision", "maybe_precision", "signed")
_WORKED_OUT = ("product", "result", "sum")
_LOOSE = frozenset({"extra", "signed", "bare", "pa", "price", "precision"})
_ROLELESS = ("bare", "level")
_SMALLEST_PRICE = 10
_SMALLEST_BONUS, _LARGEST_BONUS = 5, 50
_CHOSEN = 3  # numbers
_FARTHEST = 40  # metres
_LONGEST_CAST = 10  # seconds; a longer time is a cooldown


def attach(deeds: Deeds, role: Role, clause: Clause) -> bool:
    """False leaves the number to the claims."""
    deed = _described(deeds, role, clause)
    if deed is None or (clause.has("upkeep") and role.name not in ("seconds", "precision")):
        return False
    is_a_total = role.name == "sum" or (deed.action == "sigh" and role.value > _LARGEST_BONUS)
    if is_a_total and deed.sureness is Sureness.TALK:
        return False  # "70 avec le soupir" is a total
    if role.name in _MODIFIERS:
        return _modifier(deeds, role, clause, deed)
    if _buys_precision(deeds, role, clause, deed):
        return _modifier(deeds, Role("precision", role.rank, role.values), clause, deed)
    unit = clause.beside(role.rank, 1).kind
    if deed.action == "move" and sum(token.kind == "metres" for token in clause.line) > 1:
        deed.homonym = True  # another distance, or the price of one metre
    is_cut_down = role.name in _ROLELESS and 0 < role.value < (deed.metres or 0) and unit != WORD
    if (role.name == "funds" and unit == "metres") or is_cut_down:  # "des 5 m j'en fais 2"
        role = Role("metres", role.rank, role.values)
    if (
        deed.action in CONTESTS
        and (unit != WORD or deed.numbers)
        and _chosen_numbers(role, clause, deed)
    ):
        return True
    if role.name == "fatigue" and role.value >= _SMALLEST_PRICE:
        role = Role("price", role.rank, role.values)  # "40 avec la fatigue"
    return _measure(role, deed) or _price(role, clause, deed)


def _described(deeds: Deeds, role: Role, clause: Clause) -> Deed | None:
    if deeds.in_clause:
        before = [deed for rank, deed in deeds.in_clause if rank <= role.rank + 1]
        return before[-1] if before else deeds.in_clause[0][1]
    last = deeds.found[-1] if deeds.found else None
    if last is None or (
        last.sureness is Sureness.TALK and role.name not in _TIMES and last.action not in CONTESTS
    ):
        return None
    is_choosing = last.action in CONTESTS and not last.numbers[2:] and role.value < _SMALLEST_PRICE
    elsewhere = clause.sentence is not deeds.sentence and clause.unknown and not is_choosing
    return None if elsewhere and role.name in ("pa", "bare", "signed", "price") else last


def _buys_precision(deeds: Deeds, role: Role, clause: Clause, deed: Deed) -> bool:
    """A small amount, alone with the word: "je dépense 20 pour la précision", "20 de plus"."""
    if role.name not in ("price", "pa", "funds") or len(clause.roles) > 1 or clause.has("negation"):
        return False
    is_small = 0 < role.value <= deeds.book.numbers["precision"] and deed.precision is None
    is_its_price = role.value == deeds.book.costs.get(deed.action) or deed.action == "spell"
    return is_small and not is_its_price and clause.has("precision", "of_precision", "more")


def _last_rolled(deeds: Deeds) -> Deed | None:
    return next((d for d in reversed(deeds.found) if deeds.book.takes_a_d100(d.action)), None)


def _modifier(deeds: Deeds, role: Role, clause: Clause, near: Deed) -> bool:
    deed = near if deeds.book.takes_a_d100(near.action) else _last_rolled(deeds)
    if deed is None:
        return False
    limit = deeds.book.numbers["precision"]
    if role.name == "signed" and limit < -role.value:
        is_the_price = -role.value == deeds.book.costs.get(deed.action)
        deed.figure = Figure(-role.value, "price" if is_the_price else "bare")
    elif role.name == "signed":
        deed.modifiers += (role.value,)
    elif role.name == "maybe_precision" and role.value > limit:
        deed.figure, deed.unknown_precision = Figure(role.value, "bare"), True
    elif 0 < role.value < _SMALLEST_BONUS:  # a typo, or a scale of the table's own
        deed.unknown_precision = True
    elif not clause.is_talk(role.rank) or deed.sureness is Sureness.TALK:
        deed.precision, deed.precision_at = role.value, deed.at
        is_priced = clause.beside(role.rank, 1).kind == "pa" and not clause.has("of_precision")
        if role.value > limit and is_priced:  # "précision 60 PA en tout"
            deed.doubt()
    return True


def _chosen_numbers(role: Role, clause: Clause, deed: Deed) -> bool:
    """A Feinte's numbers, as "1 3 5", "1/3/5", "135" or "de 1 à 3"."""
    digits = str(role.value)
    if role.name in ("bare", "fraction") and max(role.values) < _SMALLEST_PRICE:
        numbers = tuple(abs(int(value)) for value in role.values)
        before = clause.tokens[role.rank - 1].kind if role.rank else MARK
        if len(deed.numbers) == 1 and clause.beside(role.rank, -1).raw == "à":
            deed.numbers = tuple(range(deed.numbers[0], role.value + 1)) or numbers
        elif before == "ambush_numbers":  # "3 chiffres : 1 2 5"
            deed.numbers = numbers
        elif before in (NUMBER, MARK) or len(deed.numbers) < _CHOSEN:  # and not "1 3 5, rand 6"
            deed.numbers += numbers
    elif role.name == "bare" and len(digits) == 3 and set(digits) <= set("123456"):
        deed.numbers = tuple(map(int, digits))
    else:
        return False
    deed.numbers_at = deed.at
    return True


def _measure(role: Role, deed: Deed) -> bool:
    number = role.values[-1]
    match role.name:
        case "metres" if number <= _FARTHEST:
            deed.metres = min(abs(number), deed.metres or _FARTHEST)
        case "seconds" if deed.action == "spell" and number <= _LONGEST_CAST:
            deed.seconds = number
        case "ordinal" | "elsewhere":
            pass
        case "cooldown" | "seconds" if deed.action == "spell" or role.name == "cooldown":
            deed.cooldown = number
        case "cooldown_minutes":
            deed.cooldown = number * 60
        case "threshold" | "to_beat":
            deed.threshold = role.value
        case "times" if deed.action != "spell" and 1 < number < 5:
            deed.times = role.value
        case "runes" if deed.sureness is not Sureness.NARRATED:
            deed.runes = role.value
        case "instalment" if deed.action == "spell":
            deed.instalment = True
        case "funds":
            deed.funds = role.value
        case "pa" | "bare" if deed.action == "sigh":
            deed.funds = role.value
        case _:
            return False
    return True


def _price(role: Role, clause: Clause, deed: Deed) -> bool:
    if role.name not in ("price", "pa", "bare", *_WORKED_OUT):
        return False
    value = abs(role.value)
    if role.name == "bare" and clause.is_talk(role.rank) and deed.sureness > Sureness.TALK:
        return False
    if role.name == "sum" and min(role.values) < 0:
        deed.funds = deed.funds or int(role.values[0])  # "100 - 40 = 60" is a balance
        return False
    if deed.action in DEFENCES:
        return value == 0
    if value < _SMALLEST_PRICE and role.name != "price":
        return value == deed.times
    is_taken = deed.figure or (deed.action != "spell" and value <= _LARGEST_BONUS)
    if role.name == "bare" and is_taken and _has_an_unknown_unit(role, clause):
        return False
    if role.name == "bare" and (clause.unknown > 1 or clause.has("hit", "miss", "critical")):
        return False
    worked_out = role.name in _WORKED_OUT or clause.has("fatigue")
    if deed.figure and deed.action == "spell":
        value = max(value, deed.figure.value)  # the lesser is an instalment
    elif deed.figure and not worked_out:
        return False
    deed.figure = Figure(value, "price" if worked_out else role.name)
    deed.unknown_precision |= role.name == "sum" and bool(clause.unknown)  # "40 + 30 d'huile = 70"
    if deed.sureness > Sureness.TALK and (deed.figure.role != "bare" or not clause.unknown):
        chatty = deed.sureness is Sureness.UNLIKELY and clause.sentence.unknown > CHATTY
        deed.sureness = Sureness.LIKELY if chatty else Sureness.FIRM
    return True


def _has_an_unknown_unit(role: Role, clause: Clause) -> bool:
    return any(token.kind == WORD for token in clause.tokens[max(0, role.rank - 1) : role.rank + 2])


def doubt_lessened(deeds: Deeds) -> None:
    """A smaller number with no role may be what the line brings a deed's measure down to."""
    clauses = deeds.line.clauses
    loose = [role.value for c in clauses for role in c.roles if role.name in _ROLELESS]
    for deed in deeds.found:
        if measure := deed.metres or deed.seconds or deed.precision:
            least = _SMALLEST_BONUS if measure == deed.precision else 1
            if any(least <= n < measure for n in loose) or any(c.has("portion") for c in clauses):
                deed.doubt()


def adopt_precision(deeds: Deeds, claims: list[Claim], takes_care: bool) -> Claim | None:
    """A number that nothing accounts for may be the attack's Précision.

    With a word like "je m'applique", it is; the claim that gave it is then returned.
    """
    deed = _last_rolled(deeds)
    if deed is None or deed.precision is not None:
        return None
    loose = [claim for claim in claims if claim.kind in _LOOSE and claim.value]
    named = ("precision", "extra", "signed") if takes_care else ("precision",)
    if claim := next((claim for claim in loose if claim.kind in named), None):
        deed.precision, deed.precision_at = claim.value, deed.at
        return claim
    deed.unknown_precision |= takes_care or any(
        abs(claim.value or 0) >= _SMALLEST_BONUS for claim in loose
    )
    return None
