"""How surely an action word declares its action."""

from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NUMBER, WORD
from sel_audit.replay.sureness import Sureness as Sureness

CHATTY = 3  # a sentence with more unknown words than this is conversation
FEW = 2  # unknown words that leave a clause a declaration


def has_strange_subject(clause: Clause, rank: int) -> bool:
    """Said of someone whom the table does not know: "le boss frappe fort"."""
    is_bare = not clause.has("me", "pa", "precision") and not clause.tagged
    return is_bare and rank == 1 and clause.nouns[:1] == [0] and clause.tokens[0].kind == WORD


def before_a_die(clause: Clause, rank: int, owned: bool) -> Sureness:
    """For table talk that a roll will confirm. `owned`: the clause says who acts."""
    if not clause.sentence.unknown:
        return Sureness.FIRM
    if rank in clause.nouns and not owned:
        return Sureness.UNLIKELY
    owned = owned or rank == 0 or clause.has("pa")
    if not clause.unknown or (owned and clause.unknown <= FEW):
        return Sureness.FIRM
    return Sureness.LIKELY if owned or clause.unknown <= FEW else Sureness.UNLIKELY


def without_a_die(clause: Clause, rank: int, owned: bool, is_common: bool) -> Sureness:
    """No roll will refute it, so the words must have the form of a declaration.

    `is_common`: the action's word is frequent in any talk.
    """
    before = [token.kind for token in clause.tokens[:rank]]
    owned = owned or "me" in before
    if rank in clause.nouns and not owned:
        return Sureness.TALK
    leads = clause.sentence.first_person or (clause.opens and not is_common)
    if not clause.sentence.unknown or (leads and not (rank or clause.unknown)):
        return Sureness.FIRM  # "soupir, tant qu'à faire"
    if WORD in before:
        one_verb = owned and before.count(WORD) == 1 and rank not in clause.nouns
        return Sureness.LIKELY if one_verb else Sureness.UNLIKELY
    if owned and not clause.unknown:
        return Sureness.FIRM
    is_chatty = not owned and clause.sentence.unknown > CHATTY
    likely = owned or not clause.unknown or (clause.has(NUMBER) and not is_chatty)
    return Sureness.LIKELY if likely else Sureness.UNLIKELY
