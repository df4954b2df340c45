"""What the SEL's own words change to how surely an action is declared."""

from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NUMBER, WORD
from sel_audit.french.sureness import Sureness, before_a_die, without_a_die
from sel_audit.games.sel.book import CONTESTS, DEFENCES, DICELESS, STANCES

_TAKING = {"neutral_stance", "me", NUMBER, "pa", "cost"}
_GIVES_A_BONUS = STANCES | {"sigh", "cover"}


def is_mention(clause: Clause, rank: int) -> bool:
    """Asked, supposed or referred to: "depuis ta parade", "+30 de transe", "plus de charge"."""
    if clause.is_talk(rank) or {"threshold", "hit"} <= clause.kinds:
        return True
    kind = clause.tokens[rank].kind
    before = [token.kind for token in clause.tokens[max(0, rank - 2) : rank]]
    if kind == "metres":
        return "reference" in before
    if before and before[-1] in ("reference", "upkeep", "threshold"):
        return True
    is_taken_up = clause.beside(rank, -1).value == "en" and clause.has("me")
    return kind in _GIVES_A_BONUS and NUMBER in before and not is_taken_up


def sureness_of(action: str, clause: Clause, rank: int, has_subject: bool) -> Sureness:
    if clause.story:
        buried = action in DICELESS and any(token.kind == WORD for token in clause.tokens[:rank])
        return Sureness.TALK if buried else Sureness.NARRATED
    if not (action in DICELESS or action in CONTESTS or action == "spell"):
        owned = has_subject or clause.has("me")
        is_a_rule = action not in DEFENCES and clause.has("negation") and clause.has(*DEFENCES)
        if is_a_rule and not owned:
            return Sureness.UNLIKELY  # "un tir ne se pare pas"
        return before_a_die(clause, rank, owned)
    possessed = action != "spell" and clause.beside(rank, -1).kind == "mine"
    if (possessed and not clause.has("pa")) or clause.has("finished"):
        return Sureness.TALK
    if action == "sigh" and clause.has(NUMBER) and (not rank or clause.has("mine", "pa", "left")):
        return Sureness.FIRM
    sure = without_a_die(clause, rank, has_subject, action in ("item", "move", "spell"))
    may_be_left = action == "neutral_stance" and not clause.kinds <= _TAKING  # "fini le neutre"
    if may_be_left or (action in ("item", "rest") and rank and clause.sentence.unknown):
        return min(sure, Sureness.LIKELY)
    return max(sure, Sureness.UNLIKELY) if action == "spell" else sure
