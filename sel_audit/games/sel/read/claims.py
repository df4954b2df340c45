"""What a clause says of the fight, besides its deeds: balances, outcomes, rounds, rulings."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.numbers import ORDINALS, Role
from sel_audit.french.subjects import about
from sel_audit.french.sureness import FEW
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel.book import DEFENCES
from sel_audit.games.sel.read.deeds import ALOUD
from sel_audit.games.sel.statements import Claim

#: Kinds of word that are a claim on their own.
_SAID = frozenset(
    {
        *("hit", "miss", "dodged", "parried", "critical", "fumble", "graze", "out", "gone"),
        *("pass", "delay", "new_round", "end", "loot", "initiative", "no_defence", "upkeep"),
        *("drop_cast", "keep", "reroll", "take_back", "sorry", "refusal", "grant"),
        *("cautious", "knows", "interruption", "skips", "success", "keeps_weapon", "keeps_pa"),
        "disarmed",
    }
)
#: What they claim with a negation.
_DENIED = {"hit": "miss", "success": "miss", "dodged": "hit", "parried": "hit", "grant": "refusal"}
_DENIED |= {"critical": "no_critical", "fumble": "no_critical", "reroll": "no_reroll"}
_DENIED |= dict.fromkeys(DEFENCES, "no_defence")
_CLAIMING = _SAID | _DENIED.keys() | {"round", "maybe_grant"}
#: Those that the story may tell too.
_NARRATED = frozenset({"out", "gone", "cautious", "knows", "interruption", "end", "loot"})
#: Those that hold even in a question or after an "if".
_ALWAYS = frozenset({"reroll", "refusal", "grant", "sorry", "interruption", "initiative"})
#: Those that mean something else in a wordy clause: "l'inflation touche tout le monde".
_TERSE = frozenset({"hit", "miss", "dodged", "parried", "reroll", "graze", "dodge", "parry"})
_TERSE |= {"success"}
_NEGATIVE = ("pass", "graze", "refusal")  # their phrases hold a negation already
_BARE = frozenset(
    {NAME, NUMBER, MARK, "me", "you", "myself", "lose", "level", "left", "minus", "plus"}
)
_RENAMED = {"hp_sum": "hp", "open_sum": "sum", "arrow": "level", "result": "bare"}
_RENAMED |= {"lost": "signed", "instalment": "price"}
_RENAMED |= {"maybe_precision": "precision", "cooldown_minutes": "ignored"}
_MOST_HP = 9
_PRICES = ("price", "pa", "bare", "product", "result")


class Voice(Struct, frozen=True, gc=False):
    """Who says a clause, and how."""

    message: Message
    speaker: str
    is_referee: bool
    narrated: bool
    precision_limit: int


def claims_of(clause: Clause, roles: list[Role], voice: Voice) -> Iterator[tuple[int, Claim]]:
    """Each claim with its rank. `roles` are the numbers that no deed took."""
    if not _CLAIMING.isdisjoint(clause.kinds):
        for rank, token in enumerate(clause.tokens):
            if token.kind == "round":
                number = ORDINALS.get(clause.tokens[rank - 1].value) if rank else None
                if number and not clause.is_talk(rank) and _calls_a_round(clause, rank - 1):
                    yield rank, _claim("round", clause, rank, voice, number)
            elif token.kind in _CLAIMING and (kind := _word_kind(clause, rank, voice)):
                yield rank, _claim(kind, clause, rank, voice)
    for role in roles:
        if kind := _number_kind(clause, role, voice):
            yield role.rank, _claim(kind, clause, role.rank, voice, *_figures(role))
        if kind == "sum" and _is_someone_s_pool(clause) and min(role.values) < 0:
            yield role.rank, _claim("balance", clause, role.rank, voice, role.value)
        if kind == "level" and _is_a_ledger(role):  # "60/4": PA, then hit points
            yield role.rank, _claim("hp", clause, role.rank, voice, role.value)


def _claim(
    kind: str, clause: Clause, rank: int, voice: Voice, value: int | None = None, *terms: int
) -> Claim:
    who = about(clause, rank, voice.speaker, kind)
    is_weak = kind == "grant" and clause.tokens[rank].kind == "maybe_grant"
    plain = clause.kinds <= _BARE if kind in ("bare", "signed") else not (clause.unknown or is_weak)
    plain |= kind in ("grant", "hp", "precision") and not is_weak and clause.unknown <= FEW
    plain &= not (_has_a_strange_label(clause) or (voice.narrated and kind == "bare"))
    return Claim(kind, voice.message, voice.speaker, who, value, terms, plain)


def _word_kind(clause: Clause, rank: int, voice: Voice) -> str | None:
    kind = clause.tokens[rank].kind.removeprefix("maybe_")
    if kind == "gone" and clause.has("wins", "victory"):
        return None  # it names who stays
    if kind == "grant" and not voice.is_referee:
        return None  # an opponent grants nothing
    if _is_idle(kind, clause, rank, voice):
        return None
    if kind == "critical":
        if clause.sentence.negative:
            return "no_critical"
        hedged = clause.unknown > 1 or rank in clause.nouns or clause.sentence.natural
        return None if hedged else kind
    if kind == "hit" and clause.has("negation"):
        return "miss"
    if kind not in _NEGATIVE and clause.is_negated(rank):
        return None if kind in ("dodged", "parried") and clause.unknown else _DENIED.get(kind)
    return "round" if kind == "new_round" else kind if kind in _SAID else None


def _is_idle(kind: str, clause: Clause, rank: int, voice: Voice) -> bool:
    if voice.narrated and not _may_be_told(kind, clause, voice):
        return True
    if kind in _TERSE and (clause.unknown > 2 or (kind == "hit" and rank in clause.nouns)):
        return True
    return clause.is_talk(rank) and kind not in _ALWAYS


def _may_be_told(kind: str, clause: Clause, voice: Voice) -> bool:
    if kind == "pass":
        return clause.unknown < 2 and voice.message.channel not in ALOUD
    return kind in _NARRATED or (kind == "grant" and voice.is_referee)


def _number_kind(clause: Clause, role: Role, voice: Voice) -> str | None:
    kind = _RENAMED.get(role.name, role.name)
    may_be_a_count = kind in ("bare", "level") and role.value <= _MOST_HP and clause.has(NAME)
    may_be_ruled = voice.is_referee and (kind == "signed" or may_be_a_count)
    may_be_told = may_be_ruled or kind in ("round", "hp", "loss")
    if clause.is_talk(role.rank) or (voice.narrated and not may_be_told):
        return None
    if voice.narrated and may_be_a_count:
        return "bare"
    if kind in ("ordinal", "elsewhere") or (
        kind == "round" and not _calls_a_round(clause, role.rank - 1)
    ):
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
    if role.name == "maybe_precision" and role.value > voice.precision_limit:
        return "bare"  # "69 avec la précision" is a total
    if _is_a_ledger(role):
        return "level"
    if kind == "loss" and [token.kind for token in clause.tokens[:2]] == [NUMBER, "lose"]:
        return None  # "un 6 enlève 2 pv" recalls the rule
    if (
        kind in ("price", "pa")
        and not clause.has("upkeep")
        and any(token.kind == "upkeep" for token in clause.line)
    ):
        return "upkeep"
    if clause.has("upkeep") and kind in _PRICES:
        largest = max(abs(other.value) for other in clause.roles if other.name in _PRICES)
        return "upkeep" if abs(role.value) == largest else None
    if kind == "have" and role.value <= _MOST_HP and not clause.has("pa"):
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


def _has_a_strange_label(clause: Clause) -> bool:
    """ "H : 1 pv", where nobody is called so."""
    first = clause.line[: clause.places[0] + 2][-4:]
    return any(
        len(label.raw) == 1 and label.raw.isupper() and label.kind != NAME and mark.value == ":"
        for label, mark in pairwise(first)
    )


def _calls_a_round(clause: Clause, rank: int) -> bool:
    """After a verb and an article it is only spoken of: "il joue le tour 3"."""
    rank = max(rank, 0)
    is_opened = any(token.value in SMALL.round_openers for token in clause.tokens[:rank])
    return rank not in clause.nouns or not rank or is_opened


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
