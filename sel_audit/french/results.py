"""Who is said to have won: "victoire d'Ana", "Bob s'incline", "match nul"."""

from collections.abc import Sequence

from sel_audit.events import Act, Message, Value
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NAME, NUMBER, WORD, Token
from sel_audit.french.vocabulary import SMALL

_PLAIN = ("wins", "victory", "defeat", "draw")
#: The kinds of word that may give a result.
RESULTS = (*_PLAIN, "lose", "tie")
_BEATEN = ("sur", "contre", "vs", "face")
_LISTING = (NAME, "myself", "me")
_SOMETHING_ELSE = ("initiative", "round", "pa", "hp", "first_blood")  # is won, or at stake


def gives_a_result(clauses: Sequence[Clause]) -> bool:
    """Loosely: `stated_result` reads it."""
    said = (c for c in clauses if c.has(*_PLAIN) and not (c.question or c.conditional))
    return any(
        c.has(NAME, "me", "you", "draw") or len(clauses) > 1
        for c in said
        if not c.has("initiative", "pa", "first_blood")
    )


def stated_result(
    message: Message, clauses: Sequence[Clause], speaker: str, fighters: Sequence[str], rules: bool
) -> Act | None:
    """`rules`: the speaker has the last word. Otherwise only owning a defeat or a draw is sure."""
    for clause in sorted(clauses, key=lambda clause: not clause.has(*_PLAIN)):
        rank = next((r for r in range(len(clause.tokens)) if _kind(clause, r)), None)
        if rank is None or clause.is_talk(rank) or _wins_something_else(clause, rank):
            continue
        kind = _kind(clause, rank)
        if kind != "draw" and clause.is_negated(rank):
            continue
        if kind == "tie":  # of the fight, or only of its last dice
            if rules and not any(c.has("reroll", "attack", "defend", "dodge") for c in clauses):
                return Act(message, "result", figures={"ending": "draw"}).doubted("unsure")
            continue
        winners = _winners(clause, rank, speaker, fighters)
        if kind != "draw" and not winners:
            continue
        act = Act(message, "result", None, winners, _ending(kind == "draw", clauses))
        is_sure = rules or (speaker in fighters and speaker not in winners)
        return act if is_sure and clause.unknown <= 2 + 2 * rules else act.doubted("unsure")
    return None


def _kind(clause: Clause, rank: int) -> str | None:
    """ "Bob a perdu" is a defeat when nothing follows but his opponent."""
    token, rest = clause.tokens[rank], clause.tokens[rank + 1 :]
    if token.kind != "lose":
        return token.kind if token.kind in RESULTS else None
    is_bare = not rest or rest[0].kind == "versus"
    is_counted = clause.has(NUMBER) or clause.beside(rank, -1).value == "en"
    return "defeat" if token.value.startswith("perd") and is_bare and not is_counted else None


def _wins_something_else(clause: Clause, rank: int) -> bool:
    following = clause.tokens[rank + 1 : rank + 2]
    is_a_verb = clause.tokens[rank].kind == "wins"
    gains = any(token.kind in _SOMETHING_ELSE[:-1] for token in following) or clause.has(
        "initiative"
    )
    counted = clause.beside(rank, 1).kind == NUMBER and clause.has("pa", "hp")
    has_an_object = clause.beside(rank, 1).value in {*SMALL.definite, *SMALL.determiners}
    others = (token.kind == WORD and token.value not in SMALL.bouts for token in following)
    gains = gains or (is_a_verb and has_an_object and any(others) and not _names_a_bout(clause))
    return gains or counted or (is_a_verb and not rank and clause.has(*_SOMETHING_ELSE))


def _names_a_bout(clause: Clause) -> bool:
    return any(token.value in SMALL.bouts for token in clause.tokens)


def _winners(clause: Clause, rank: int, speaker: str, fighters: Sequence[str]) -> tuple[str, ...]:
    kind, line, place = _kind(clause, rank), clause.line, clause.places[rank]
    before, after = _listed(line[:place][::-1], speaker)[::-1], _listed(line[place + 1 :], speaker)
    if kind == "draw":
        return ()
    is_a_noun = kind == "victory" or clause.tokens[rank].value.startswith(("defaite", "perdant"))
    if is_a_noun and after:
        first = next(at for at in range(place + 1, len(line)) if line[at].kind in _LISTING)
        if line[first - 1].kind in (WORD, "versus") and line[first - 1].value not in _BEATEN:
            # "le vainqueur affrontera Bob"
            after = []
        elif not before and any(token.value in _BEATEN for token in line[first - 2 : first]):
            kind = "victory" if kind == "defeat" else "defeat"  # "victoire sur Bob"
        elif before and line[first - 1].value in _BEATEN:
            after = []
    named = (after or before) if is_a_noun else before
    if not named and clause.has("you", "yourself") and len(fighters) == 2 and speaker in fighters:
        named = [name for name in fighters if name != speaker]
    named = [name for name in named if name in fighters]
    if kind == "defeat":
        return (
            tuple(name for name in fighters if name not in named)
            if named and len(fighters) == 2 * len(named)
            else ()
        )
    return tuple(named)


def _listed(tokens: Sequence[Token], speaker: str) -> list[str]:
    """The first names met, and those joined to them by "et"."""
    names: list[str] = []
    is_open = True
    for token in tokens[:12]:
        if token.kind in _LISTING and is_open:
            names.append(token.value if token.kind == NAME else speaker)
            is_open = False
        elif token.value in ("et", "&", "+"):
            is_open = True
        elif token.value in (".", "!", "?", ";") or (names and token.kind != "filler"):
            break
    return list(dict.fromkeys(names))


def _ending(is_a_draw: bool, clauses: Sequence[Clause]) -> dict[str, Value]:
    if is_a_draw:
        return {"ending": "draw"}
    for ending, kinds in (
        ("forfeit", ("by_forfeit", "gone")),
        ("decision", ("on_points",)),
        ("knockout", ("out",)),
    ):
        if any(clause.has(*kinds) for clause in clauses):
            return {"ending": ending}
    return {}
