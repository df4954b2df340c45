"""How surely an action word declares its action."""

from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NUMBER, WORD
from sel_audit.french.sureness import CHATTY, Sureness, before_a_die
from sel_audit.games.sel.book import CONTESTS, DEFENCES, DICELESS, STANCES

_GIVES_A_BONUS = STANCES | {"sigh", "cover"}
_REFERRING = ("reference", "upkeep", "threshold")
_EVERYDAY = ("item", "move", "spell")  # actions whose words are common in any talk


def is_mention(clause: Clause, rank: int) -> bool:
    """Asked, supposed or referred to: "depuis ta parade", "+30 de transe", "plus de charge"."""
    if clause.is_talk(rank) or {"threshold", "hit"} <= clause.kinds:
        return True
    kind = clause.tokens[rank].kind
    before = [token.kind for token in clause.tokens[max(0, rank - 3) : rank]]
    if kind == "metres":
        return "reference" in before or NUMBER in before[:-1]
    if (before and before[-1] in _REFERRING) or before == ["reference", NUMBER, "ordinal"]:
        return True
    is_taken_up = clause.beside(rank, -1).value == "en" and clause.has("me")
    return (
        kind in _GIVES_A_BONUS
        and not is_taken_up
        and (NUMBER in before[-2:] or "mine" in before[-2:])
    )


def in_story(action: str, clause: Clause, rank: int) -> Sureness:
    if action == "spell" and clause.has("begin"):
        return Sureness.LIKELY
    buried = action in DICELESS and any(token.kind == WORD for token in clause.tokens[:rank])
    return Sureness.TALK if buried else Sureness.NARRATED


def at_table(action: str, clause: Clause, rank: int, has_subject: bool) -> Sureness:
    if action in DICELESS or action in CONTESTS or action == "spell":
        return _with_no_die(action, clause, rank, has_subject)
    owned = has_subject or clause.has("me")
    if action not in DEFENCES and not owned and clause.has("negation") and clause.has(*DEFENCES):
        return Sureness.UNLIKELY  # "un tir ne se pare pas" recalls a rule
    return before_a_die(clause, rank, owned)


def _with_no_die(action: str, clause: Clause, rank: int, has_subject: bool) -> Sureness:
    """No die will refute it, so the words must have the form of a declaration."""
    before = [token.kind for token in clause.tokens[:rank]]
    owned = has_subject or "me" in before or "begin" in before
    possessed = action != "spell" and before[-1:] == ["mine"] and not clause.has("pa")
    if possessed or clause.has("finished"):
        return Sureness.TALK
    if action == "sigh" and clause.has(NUMBER) and (not rank or clause.has("mine", "pa", "left")):
        return Sureness.FIRM
    if rank in clause.nouns and not owned:
        return Sureness.UNLIKELY if action == "spell" else Sureness.TALK
    if not clause.sentence.unknown or _stands_out(action, clause, rank):
        return Sureness.FIRM
    if not owned and clause.unknown and clause.sentence.unknown > CHATTY:
        return Sureness.UNLIKELY if rank == 0 or action == "spell" else Sureness.TALK
    if WORD in before:
        one_verb = owned and before.count(WORD) == 1 and rank not in clause.nouns
        return Sureness.LIKELY if one_verb else Sureness.UNLIKELY
    if owned and not clause.unknown and action not in ("item", "rest"):
        return Sureness.FIRM
    likely = owned or not clause.unknown or clause.has(NUMBER)
    return Sureness.LIKELY if likely else Sureness.UNLIKELY


def _stands_out(action: str, clause: Clause, rank: int) -> bool:
    """A clause of its own in a wordy sentence: "soupir, tant qu'à faire"."""
    leads = clause.opens and action not in _EVERYDAY
    return rank == 0 and not clause.unknown and (leads or clause.sentence.first_person)
