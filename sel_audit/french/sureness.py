"""How surely an action word declares its action."""

from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import WORD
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
