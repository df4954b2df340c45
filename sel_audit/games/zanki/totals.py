"""Finds the attack, defence and dodge totals in a line of the referee's."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from sel_audit.events import Message
from sel_audit.french.lexicon import NUMBER
from sel_audit.games.zanki.actions import LABELS, label_of
from sel_audit.games.zanki.arena import STATS
from sel_audit.games.zanki.sums import Reckoning, Sum
from sel_audit.replay.forum.words import Words

ROLES = ("attack", "defence", "dodge")
GUARDS = ("defence", "dodge")
SMALLEST = 10  # a bare number below this is a count, not a total
_UNITS = ("hp", "mana", "pa", "times", "round", *STATS)


@dataclass(frozen=True)
class Total:
    at: Message
    roles: tuple[str, ...]  # likeliest first
    rank: int
    value: Fraction
    working: Sum | None
    lead: Words  # what stands between it and the total before
    tail: Words
    heading: Words  # the short line above, if there is one

    @property
    def terms(self) -> tuple[Fraction, ...]:
        return self.working.terms if self.working else ()

    @property
    def label(self) -> frozenset[str]:
        return label_of(self.lead) or label_of(self.heading)


def totals(at: Message, reckoning: Reckoning, heading: Words) -> Iterator[Total]:
    words, sums = reckoning
    start, last = 0, ""
    for rank in words.ranks(NUMBER):
        lead, working = words.between(start, rank), sums.get(rank)
        if working is None and not _may_be_total(words, rank):
            continue
        is_difference = working is not None and working.is_difference
        roles = (
            ()
            if is_difference or _has_unit(words, rank)
            else _roles(words, lead, rank, last, working)
        )
        start, last = rank + 1, roles[0] if roles else ""
        if roles and not words.supposes(rank):
            value = working.total if working else Fraction(words.value(rank))
            yield Total(at, roles, rank, value, working, lead, words.between(rank + 1), heading)


def _may_be_total(words: Words, rank: int) -> bool:
    label = words.word_before(rank)
    ends_formula = (
        words.value(label - 1) == "+" and words.value(rank - 1) == "="
    )  # "Vit + For = 35"
    is_labelled = words.kind(label) in ("value", "skill", "round", "action", *STATS)
    is_signed = words.value(rank - 1) in ("+", "-") and words.kind(rank - 2) != NUMBER
    return words.value(rank) >= SMALLEST and (ends_formula or not is_labelled) and not is_signed


def _has_unit(words: Words, rank: int) -> bool:
    unit = rank + 1 + (words.value(rank + 1) in ("de", "d"))
    labels_next = words.kind(unit + 1) == NUMBER or words.value(unit + 1) == ":"
    return words.kind(unit) in (*_UNITS, "damage") and not labels_next


def _roles(words: Words, lead: Words, rank: int, last: str, working: Sum | None) -> tuple[str, ...]:
    if words.value(rank + 1) in ("de", "en", "d") and words.kind(rank + 2) in ROLES:
        return (words.kind(rank + 2),)
    stop = max((place for place, token in enumerate(lead) if token.value == "."), default=0)
    lead = lead.between(stop) if lead.between(stop).has(*ROLES, "versus") or not working else lead
    cues = [t.kind for t in lead if t.kind in (*ROLES, "parry", "damage", "loses", "hp")]
    is_parry = "parry" in cues and cues[-1] != "attack"
    if lead.has("initiative") or is_parry or (cues and cues[-1] not in ROLES):
        return ()
    if cues:
        return tuple(dict.fromkeys(cue for cue in reversed(cues) if cue in ROLES))
    faces_last = (lead.has("versus") and len(lead) <= 6) or (len(lead) == 1 and lead.says("/"))
    if last and faces_last:
        return GUARDS if last == "attack" else ("attack",)
    is_pair = words.value(rank + 1) == "/" and words.has("damage") and not words.has("hp", "mana")
    faces = (is_pair or words.kind(rank + 1) == "versus") and not words.has("initiative", "vit")
    if not faces and (not working or words.has("pa", "mana", "gains")):
        return ()
    return (*GUARDS, "attack") if last == "attack" else ROLES


def owns_attack(lead: Words, rank: int) -> bool:
    """ "Le katana d'Aiko", "atk Aiko", "Aiko attaque"; not "sur Aiko", nor a name in the story."""
    is_heading = lead.kind(rank - 1) == "attack" and lead.value(rank - 1) != "attaque"
    is_subject = lead.kind(rank + 1) in ("attack", "blow", "shoot", "throw")
    is_holder = lead.value(rank - 1) in ("de", "d") and lead.kind(rank - 2) in (*LABELS, "attack")
    return (is_heading or is_subject or is_holder) and not lead.has("defence", "dodge", "loses")


def owns_guard(lead: Words, rank: int) -> bool:
    follows = lead.kind(rank - 1) in GUARDS or (
        lead.value(rank - 1) in ("de", "d") and lead.kind(rank - 2) in GUARDS
    )
    next_word = rank + 1 + (lead.value(rank + 1) in (",", ":"))
    return follows or (lead.kind(next_word) in GUARDS and lead.value(rank - 1) not in ("de", "d"))
