"""What a clause says of the fight, besides its deeds: balances, outcomes, rounds, rulings."""

from collections.abc import Iterator
from itertools import pairwise

from sel_audit.french.actions import is_spoken
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import Line
from sel_audit.french.numbers import Role
from sel_audit.french.remarks import remark_kind, round_called
from sel_audit.french.subjects import about
from sel_audit.french.sureness import FEW
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel.book import DEFENCES, MOST_HP, Book
from sel_audit.games.sel.statements import THEY, YOU, Claim

#: Kinds of word that are a claim on their own.
_SAID = frozenset(
    {
        *("hit", "miss", "dodged", "parried", "critical", "fumble", "graze", "out", "gone"),
        *("pass", "delay", "end", "loot", "initiative", "no_defence", "upkeep"),
        *("drop_cast", "keep", "reroll", "take_back", "sorry", "refusal", "grant"),
        *("cautious", "knows", "interruption", "skips", "success", "keeps_weapon", "keeps_pa"),
        "disarmed",
    }
)
#: What they claim with a negation, where the SEL has its own word for it.
_DENIED = {"critical": "no_critical", "fumble": "no_critical", "reroll": "no_reroll"}
_DENIED |= {"success": "miss"}
_DENIED |= dict.fromkeys(DEFENCES, "no_defence")
_CLAIMING = _SAID | _DENIED.keys() | {"maybe_grant"}
#: The SEL's name for each remark that has another.
_REMARKS = {"leave": "grant", "fall": "out"}
#: Those that the story may tell too.
_NARRATED = frozenset({"gone", "cautious", "knows", "interruption", "end", "loot"})
#: Beside these, they claim nothing: "je touche rien", "tu as réussi", "gagne par abandon".
_UNCLAIMED = {
    "critical": ("miss",),
    "hit": ("graze",),
    "success": ("you", "yourself"),
    "gone": ("wins", "victory"),
}
_ASKED = ("reroll", "initiative")  # they hold even in a question
#: Those that mean something else in a wordy clause: "l'inflation touche tout le monde".
_TERSE = frozenset({"hit", "miss", "dodged", "parried", "reroll", "graze", "dodge", "parry"})
_TERSE |= {"success"}
_BARE = frozenset(
    {NAME, NUMBER, MARK, "me", "you", "myself", "lose", "level", "left", "minus", "plus"}
)
_RENAMED = {"hp_sum": "hp", "open_sum": "sum", "arrow": "level", "result": "bare"}
_RENAMED |= {"lost": "signed", "instalment": "price"}
_RENAMED |= {"maybe_precision": "precision", "cooldown_minutes": "ignored"}
_SHORT_LINE = 14  # tokens
_PRICES = ("price", "pa", "bare", "product", "result")


def claims_of(
    line: Line, clause: Clause, roles: list[Role], book: Book
) -> Iterator[tuple[int, Claim]]:
    """Each claim with its rank. `roles` are the numbers that no deed took."""
    if call := round_called(clause):
        yield _claim("round", line, clause, call[0], call[1])
    for rank, token in enumerate(() if _CLAIMING.isdisjoint(clause.kinds) else clause.tokens):
        if token.kind in _CLAIMING and (kind := _word_kind(line, clause, rank)):
            yield _claim(kind, line, clause, rank)
    for role in roles:
        if kind := _number_kind(line, clause, role, book):
            rank, claim = _claim(kind, line, clause, role.rank, *_figures(role))
            if kind == "pa" and line.by_referee and (whose := _counted_before(line, clause)):
                claim.kind, claim.who = "balance", whose
            yield rank, claim
        if kind == "sum" and _is_someone_s_pool(clause) and min(role.values) < 0:
            yield _claim("balance", line, clause, role.rank, role.value)
        if kind == "level" and _is_a_ledger(role):  # "60/4": PA, then hit points
            yield _claim("hp", line, clause, role.rank, role.value)


def mark_claims(line: Line, claims: list[Claim], creatures: list[str]) -> None:
    """What the rest of a line tells of each claim."""
    ownerless = [c for c in claims if c.kind == "hp" and not c.who] if line.by_referee else []
    for claim in ownerless if len(ownerless) > 1 else ():
        claim.plain = False  # they cannot all be the victim's
    for claim, later in pairwise(claims):
        if claim.kind in ("left", "balance") and later.kind in ("bare", "signed"):
            claim.plain &= (
                not MOST_HP < abs(later.value or 0) < (claim.value or 0)
            )  # "80, enfin 60"
    for claim in claims:
        is_small = 0 < (claim.value or 0) <= MOST_HP
        if claim.kind == "sorry":
            claim.plain |= len(line.tokens) < _SHORT_LINE
        elif claim.kind == "level" and line.by_referee and claim.who and is_small:
            claim.kind = "hp" if _tells_of_healing(line) else claim.kind
        elif claim.kind == "hp" and _tells_of_healing(line):
            claim.kind, claim.value = "healed", None  # its figure is a gain, or the new total
        elif line.by_referee and claim.kind in ("grant", "refusal", "take_back"):
            names = (name for name in line.names if name not in (line.speaker, *creatures))
            is_named = claim.who not in (None, YOU, THEY, line.speaker)
            claim.who = claim.who if is_named else next(names, None)


def _tells_of_healing(line: Line) -> bool:
    return not SMALL.regaining.isdisjoint(" ".join([str(t.value) for t in line.tokens]).split())


def _claim(
    kind: str, line: Line, clause: Clause, rank: int, value: int | None = None, *terms: int
) -> tuple[int, Claim]:
    who = about(clause, rank, line.speaker, kind)
    is_a_tale = clause.story and clause.has(WORD) and not clause.has("you", NAME, NUMBER, "pa")
    is_weak = kind == "grant" and (clause.tokens[rank].kind == "maybe_grant" or is_a_tale)
    plain = clause.kinds <= _BARE if kind in ("bare", "signed") else not (clause.unknown or is_weak)
    plain |= kind in ("grant", "hp", "precision") and not is_weak and clause.unknown <= FEW
    plain &= not (kind == "hp" and rank in clause.nouns)  # "finis les 5 PV"
    plain &= not (_has_a_strange_label(clause) or (clause.story and kind == "bare"))
    return rank, Claim(kind, line.message, line.speaker, who, value, terms, plain)


def _word_kind(line: Line, clause: Clause, rank: int) -> str | None:
    kind = clause.tokens[rank].kind.removeprefix("maybe_")
    if clause.has(*_UNCLAIMED.get(kind, ())):
        return None
    if kind == "grant" and not line.by_referee:
        return None  # an opponent grants nothing
    is_said = not clause.story if kind in _ASKED else kind in _NARRATED and not clause.is_talk(rank)
    if is_said and not clause.is_negated(rank):
        return kind
    is_told = kind == "pass" and clause.unknown < FEW and not is_spoken(line.message, clause)
    if (clause.story and not is_told and kind not in ("out", "grant")) or (
        kind in _TERSE and clause.unknown > FEW
    ):
        return None
    if kind in _DENIED and not clause.is_talk(rank):
        if clause.is_negated(rank) or (kind == "critical" and clause.sentence.negative):
            return _DENIED[kind]
        is_hedged = (
            (rank > 1 and clause.unknown > 1) or rank in clause.nouns or clause.sentence.natural
        )
        if kind == "critical" and (is_hedged or _falls_short(line, clause)):
            return None
    said = remark_kind(line, clause, rank, kind)
    return _REMARKS.get(said, said) if said and kind not in DEFENCES else None


def _falls_short(line: Line, clause: Clause) -> bool:
    """ "1 de plus et crit", "crit à 2 près"."""
    before = line.clauses[max(0, line.clauses.index(clause) - 1)]
    is_small = clause.chained and all(abs(role.value) <= MOST_HP for role in before.roles)
    return clause.has("nearly") or (is_small and before.has("more", "fewer", "nearly"))


def _number_kind(line: Line, clause: Clause, role: Role, book: Book) -> str | None:
    kind = _RENAMED.get(role.name, role.name)
    may_be_a_count = kind in ("bare", "level") and role.value <= MOST_HP and clause.has(NAME)
    may_be_ruled = line.by_referee and (kind == "signed" or may_be_a_count)
    may_be_told = may_be_ruled or kind in ("hp", "loss")
    is_talk = clause.is_talk(role.rank) and not clause.has("ambush_numbers")
    if is_talk or (clause.story and not may_be_told):
        return None
    if clause.story and may_be_a_count:
        return "bare"
    if kind in ("ordinal", "elsewhere", "round"):
        return None
    if kind == "bare" and (end := _end_of_a_change(clause, role.rank)):
        return "level" if end == role.rank else "ignored"
    is_spent = kind == "level" and clause.has("cost")  # "j'en suis à 80 dépensés"
    if (
        is_spent
        or clause.has("owed")
        or (clause.has("had") and kind in ("balance", "level", "left", "hp"))
    ):
        return "ignored"
    if role.name == "maybe_precision" and role.value > book.numbers["precision"]:
        return "bare"  # "69 avec la précision" is a total
    if role.name == "arrow" and role.value > MOST_HP and any(value % 5 for value in role.values):
        return "versus" if clause.beside(role.rank, 1).raw == ">" else kind  # "65 > 61"
    if _is_a_ledger(role):
        return "level"
    if (
        kind in ("price", "pa")
        and not clause.has("upkeep")
        and any(token.kind == "upkeep" for token in clause.line)
    ):
        return "upkeep"
    if clause.has("upkeep") and kind in _PRICES:
        largest = max(abs(other.value) for other in clause.roles if other.name in _PRICES)
        return "upkeep" if abs(role.value) == largest else None
    if kind == "have" and role.value <= MOST_HP and not clause.has("pa"):
        return "left"
    if (kind in ("left", "level") and clause.has("pa")) or (
        kind == "pa" and _is_someone_s_pool(clause)
    ):
        return "balance"
    return kind if kind in ("sum", "versus", "bare") or not clause.has("negation") else None


def _end_of_a_change(clause: Clause, rank: int) -> int | None:
    """The rank of the 3, if this number is one of "de 4 à 3"."""
    for end in (rank, rank + 1):
        if 0 < end < len(clause.tokens) and clause.tokens[end].kind == NUMBER:
            before = [clause.beside(end, step) for step in (-3, -2, -1)]
            if (before[0].value, before[1].kind, before[2].value) == ("de", NUMBER, "a"):
                return end
    return None


def _is_someone_s_pool(clause: Clause) -> bool:
    """ "Ana : 60 PA"."""
    is_bare = [token.kind for token in clause.tokens] == [NAME, NUMBER, "pa"]
    is_labelled = clause.tokens[0].kind == NAME and (is_bare or clause.beside(0, 1).value == ":")
    return is_labelled and clause.has("pa") and not clause.unknown


def _counted_before(line: Line, clause: Clause) -> str | None:
    """The PA are Ana's in "Ana 2 PV, 60 PA"."""
    before = line.clauses[line.clauses.index(clause) - 1]
    goes_on = before.sentence is clause.sentence and not clause.opens and before.has("hp")
    return next(iter(before.names()), None) if goes_on and clause.kinds == {NUMBER, "pa"} else None


def _has_a_strange_label(clause: Clause) -> bool:
    """ "H : 1 pv", where nobody is called so."""
    first = clause.line[: clause.places[0] + 2][-4:]
    return any(
        len(label.raw) == 1 and label.raw.isupper() and label.kind != NAME and mark.value == ":"
        for label, mark in pairwise(first)
    )


def _is_a_ledger(role: Role) -> bool:
    small = 0 < role.value < min(role.values[0], 10)
    return role.name == "ledger" or (role.name == "fraction" and small)


def _figures(role: Role) -> list[int]:
    """The claim's value, then the numbers that led to it."""
    values = [int(value) for value in role.values]
    if _is_a_ledger(role):
        return values[:1]
    if role.name == "lost":
        return [-abs(values[-1])]
    return [sum(values), *values] if role.name == "open_sum" else [values[-1], *values[:-1]]
