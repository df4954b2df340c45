"""What a clause says of the fight, besides its deeds: balances, outcomes, rounds, rulings."""

from collections.abc import Iterator

from sel_audit.events import Channel, Message
from sel_audit.games.sel.reading.clauses import Clause
from sel_audit.games.sel.reading.grammar import Role
from sel_audit.games.sel.reading.statements import THEY, YOU, Claim
from sel_audit.parsers.lexicon import MARK, NAME, NUMBER

#: Kinds of word that are a claim on their own.
_SAID = frozenset(
    {
        *("hit", "miss", "dodged", "parried", "critical", "fumble", "graze", "out", "gone"),
        *("pass", "delay", "new_round", "end", "loot", "initiative", "no_defence", "upkeep"),
        *("drop_cast", "keep", "reroll", "take_back", "sorry", "refusal", "grant"),
        *("cautious", "knows", "interruption", "skips"),
    }
)
#: Those that the story may tell too.
_NARRATED = frozenset({"out", "gone", "cautious", "knows", "interruption", "end", "loot", "pass"})
#: Those that hold even in a question or after an "if".
_ALWAYS = frozenset({"reroll", "refusal", "grant", "sorry", "interruption", "initiative"})
_DENIED = {"hit": "miss", "critical": "no_critical", "dodged": "hit", "parried": "hit"}
_DENIED |= dict.fromkeys(("dodge", "parry", "defend", "resist"), "no_defence")
_DENIED |= {"fumble": "no_critical", "grant": "refusal", "reroll": "no_reroll"}
_ORDINALS = {"deuxieme": 2, "second": 2, "troisieme": 3, "quatrieme": 4, "cinquieme": 5}
_ORDINALS |= {
    "premier": 1,
    "sixieme": 6,
    "septieme": 7,
    "huitieme": 8,
    "neuvieme": 9,
    "dixieme": 10,
}
_OF_THE_DICE = frozenset({"hit", "miss", "dodged", "parried", "reroll", "graze", "dodge", "parry"})
_ALOUD = (Channel.SAY, Channel.YELL)
_BARE = frozenset({NAME, NUMBER, MARK, "me", "you", "myself", "lose", "level", "left"})
_PERSONS = {"te": YOU, "vous": YOU, "t": YOU, "es": YOU, "lui": THEY}
_PERSONS |= dict.fromkeys(("me", "m", "je", "j", "jai", "suis", "chuis", "jsuis"), "me")
_ROLES = {"hp_sum": "hp", "maybe_precision": "precision", "cooldown_minutes": "ignored"}


def subject_of(clause: Clause, rank: int) -> str | None:
    """Whom the words at `rank` are about, when it is not the speaker."""
    subject = None
    for token in clause.tokens[:rank]:
        if token.kind in ("me", "myself"):
            return None
        if token.kind == NAME:
            subject = token.value
        elif token.kind in ("you", "they") and subject is None:
            subject = YOU if token.kind == "you" else THEY
    return subject


def claims_of(
    clause: Clause,
    roles: list[Role],
    message: Message,
    speaker: str,
    narrated: bool,
    is_referee: bool,
) -> Iterator[tuple[int, Claim]]:
    def claim(kind: str, rank: int, value: int | None = None, *terms: int) -> tuple[int, Claim]:
        who = _about(clause, rank, speaker, kind)
        alone = all(token.kind in _BARE for token in clause.tokens)
        return rank, Claim(kind, message, speaker, who, value, terms, not clause.unknown, alone)

    for rank, token in enumerate(clause.tokens):
        kind = token.kind
        if kind == "round" and rank and (number := _ORDINALS.get(clause.tokens[rank - 1].value)):
            if not clause.is_talk(rank):
                yield claim("round", rank, number)
        elif kind not in _SAID and kind not in _DENIED:
            continue
        elif narrated and kind not in _NARRATED and not (is_referee and kind == "grant"):
            continue
        elif narrated and kind == "pass" and (clause.unknown > 1 or message.channel in _ALOUD):
            continue
        elif kind in _OF_THE_DICE and (
            clause.unknown > 2 or (rank in clause.nouns and kind == "hit")
        ):
            continue
        elif clause.is_talk(rank) and kind not in _ALWAYS:
            continue
        elif kind not in ("pass", "graze", "refusal") and clause.is_negated(rank):
            if kind in _DENIED and not (kind in ("dodged", "parried") and clause.unknown):
                yield claim(_DENIED[kind], rank)
        elif kind == "hit" and clause.has("negation"):
            yield claim("miss", rank)
        elif kind == "critical" and clause.sentence_is_negative:
            yield claim("no_critical", rank)
        elif kind == "critical" and (
            clause.unknown > 1
            or rank in clause.nouns
            or any(c.has("natural") for c in clause.whole)
        ):
            continue
        elif kind in _SAID:
            yield claim("round" if kind == "new_round" else kind, rank)
    for role in roles:
        kind = _ROLES.get(role.name, role.name)
        if clause.is_talk(role.rank) or (narrated and kind not in ("round", "hp", "loss")):
            continue
        if clause.has("owed"):
            yield claim("ignored", role.rank)
            continue
        if kind == "ledger" or (
            kind == "fraction" and role.values[0] > role.value > 0 and role.value < 10
        ):
            yield claim("level", role.rank, int(role.values[0]))
            yield claim("own_hp", role.rank, role.value)
            continue
        if clause.has("upkeep") and kind in ("price", "pa", "bare", "product", "result"):
            kind = "upkeep"
            if role is not max(roles, key=lambda other: abs(other.value)):
                continue
        elif kind in ("left", "level") and clause.has("pa"):
            kind = "balance"
        elif kind == "open_sum":
            yield claim("sum", role.rank, int(sum(role.values)), *map(int, role.values))
            continue
        elif kind not in ("sum", "versus") and clause.has("negation") and kind != "bare":
            continue
        yield claim(kind, role.rank, role.value, *map(int, role.values[:-1]))


def _about(clause: Clause, rank: int, speaker: str, kind: str) -> str | None:
    if subject := subject_of(clause, rank):
        return subject
    for token in clause.tokens[: rank + 1]:
        if token.kind in ("left", "have", "level"):
            words = str(token.value).split()
            if person := next((_PERSONS[word] for word in words if word in _PERSONS), None):
                return speaker if person == "me" else person
    if clause.has("me", "myself", "mine"):
        return speaker if kind != "grant" else None
    if kind == "pass":
        return None  # "à toi, Bill" is the speaker's pass, not Bill's
    later = (token for token in clause.tokens[rank:] if token.kind in (NAME, "yourself"))
    return next((token.value if token.kind == NAME else YOU for token in later), None)
