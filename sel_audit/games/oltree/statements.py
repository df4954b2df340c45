"""Reads what a line states: initiatives, the result of a roll, and how a character fares."""

from collections import Counter
from collections.abc import Iterator

from sel_audit.french.lexicon import NAME, WORD, Token
from sel_audit.games.oltree.script import Action, Remark, Round
from sel_audit.games.oltree.soak import is_kept
from sel_audit.replay.tabletop.fates import fallen
from sel_audit.replay.tabletop.figures import FIGURE, Figure
from sel_audit.replay.tabletop.lines import Clause, Line, Said
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.pools import value_of
from sel_audit.replay.tabletop.table import Table

_HIGHEST_TOTAL = 60
_HIGHEST_BONUS = 5
_WORDIEST = 2  # unknown words in a clause whose bare number is still taken for a result
_LOSS = ("suffer", "cancel")


def tells_result(line: Line) -> bool:
    """Whether a line gives the outcome of an attack, before any call for a new round."""
    for clause in line.clauses:
        if clause.round_called() is not None:
            return False
        roles = {figure.role for figure in clause.figures}
        if clause.kinds & {"hit", "miss", "held"} or roles & {"damage", "against"}:
            return True
    return False


def asks_test(line: Line) -> bool:
    skill = "dice" in line.kinds and "voyageur" in line.kinds
    return (skill or line.says("test")) and "secure" not in line.kinds


def _is_bare(clause: Clause, rank: int) -> bool:
    """A number that stands for itself: not "2 gobelins", "+2", "je prends 3" or "tour 2"."""
    figure: Figure = clause.tokens[rank].value
    if figure.role or figure.sign or clause.talk or figure.value > _HIGHEST_TOTAL:
        return False
    if figure.terms:
        return True
    before = clause.tokens[max(0, rank - 2) : rank]
    after = clause.tokens[rank + 1 : rank + 2]
    counts = any(t.kind not in ("filler", NAME, "hit") and t.raw[-1] in "sx" for t in after)
    governed = any(t.kind in (*_LOSS, "round", "left") or t.value in ("t", "r") for t in before)
    wordy = sum(token.kind == WORD for token in clause.tokens) > _WORDIEST
    return not (counts or governed or wordy)


def note_initiatives(round: Round, line: Line, table: Table) -> None:
    mine = table.plays(line.speaker)
    rolled = line.speaker in round.rolls or "initiative" in line.topics or not round.rolls
    owner = mine[0] if len(mine) == 1 and rolled else None
    if (
        not line.by_referee
        and len(mine) == 1
        and mine[0] in round.stated
        and not _restates(line, round)
    ):
        return
    for clause in line.clauses:
        names = clause.names()
        named_after = bool(names) and FIGURE in [
            t.kind for t in clause.tokens[: _first_name(clause)]
        ]
        for rank, token in enumerate(clause.tokens):
            if token.kind == NAME:
                owner = token.value
            elif token.kind == WORD and line.by_referee and line.names and not names:
                owner = None  # someone is listed under a name that is not known
            elif token.kind == FIGURE and _is_initiative(clause, rank):
                whose = next(iter(clause.names(rank)), owner) if named_after else owner
                if not line.by_referee and named_after and len(mine) == 1:
                    whose = mine[0] if clause.tokens[rank + 1].value != "pour" else whose
                if whose and (line.by_referee or whose in mine) and line.rank >= round.start.rank:
                    round.stated.setdefault(whose, []).append(Said(token.value, line))
        if line is round.start and clause.round_called() is not None:
            for said in round.stated.values():
                said[:] = [earlier for earlier in said if earlier.line is not line]


def _restates(line: Line, round: Round) -> bool:
    """Whether a player who has given an initiative gives it again, and does not just chat."""
    last_said = max(
        said.line.rank
        for stated in round.stated.values()
        for said in stated
        if said.line.speaker == line.speaker or said.line.by_referee
    )
    rolled_since = any(roll.rank > last_said for roll in round.rolls.get(line.speaker, ()))
    mends = not line.topics.isdisjoint(("initiative", "take_back", "sorry", "no", "equals"))
    return rolled_since or mends or WORD not in line.kinds


def _first_name(clause: Clause) -> int:
    return next(rank for rank, token in enumerate(clause.tokens) if token.kind == NAME)


def _is_initiative(clause: Clause, rank: int) -> bool:
    figure: Figure = clause.tokens[rank].value
    labelled = figure.role == "initiative" and not figure.sign and not clause.talk
    return (labelled or _is_bare(clause, rank)) and not clause.kinds & {"delay", "wait"}


def note_results(action: Action, clause: Clause, line: Line, minutes: Minutes) -> None:
    """Adds to an action the total, armour class, verdict and damage that a clause gives."""
    by_actor = action.actor in minutes.table.plays(line.speaker)
    since = action.rolls[-1].rank if action.rolls else action.line.rank
    said_since = [s for s in minutes.between(since + 1, line.rank) if s.speaker == line.speaker]
    fresh = len(said_since) < 2 or bool(line.message.post) or "take_back" in line.kinds
    for_initiative = (
        "initiative" in line.topics and line.round_called() is None and not tells_result(line)
    )
    may_score = (by_actor or line.by_referee) and fresh and not for_initiative
    for rank, token in enumerate(clause.tokens):
        if token.kind == FIGURE and not clause.talk:
            _note_figure(action, clause, rank, line, may_score)
    overruled = not line.kinds.isdisjoint(("no", "refusal", "take_back"))
    if ((action.verdict or action.damages) and not overruled) or clause.talk or not fresh:
        return
    holds = action.does("grab") and clause.says("held")
    hits = True if holds else _verdict(clause, line)
    if hits is not None and hits != action.hits and (may_score or not hits):
        action.hits, action.verdict = hits, line


def _note_figure(action: Action, clause: Clause, rank: int, line: Line, may_score: bool) -> None:
    figure: Figure = clause.tokens[rank].value
    said = Said(figure, line)
    if figure.role in ("against", "armour_class") and not figure.sign:
        if may_score and not action.against and (not action.damages or action.verdict is line):
            action.against = said
    elif not may_score or (line.kinds & {"cancel", "spend"} and line.topics & {"armour", "shield"}):
        return
    elif _is_damage(clause, rank, line):
        action.damages.append(said)
    elif _is_bare(clause, rank) and not (line.by_referee and _follows_name(clause, rank, action)):
        told = action.verdict is not None or any(t.kind == "hit" for t in clause.tokens[:rank])
        after_the_hit = told and bool(action.totals)
        if _repeats_total(action, figure) and after_the_hit:
            return
        if _sums_damage(action, figure, line, told) or (
            after_the_hit and figure.terms and action.hits and not action.damages
        ):
            action.damages.append(said)
        elif not action.damages and (not after_the_hit or "take_back" in line.kinds):
            action.totals.append(said)


def _shows_dice(action: Action, figure: Figure) -> bool:
    terms = Counter(term.value for term in figure.terms)
    return bool(action.rolls) and Counter(map(value_of, action.rolls)) <= terms


def _repeats_total(action: Action, figure: Figure) -> bool:
    return _shows_dice(action, figure) and any(said.value == figure.value for said in action.totals)


def _sums_damage(action: Action, figure: Figure, line: Line, told: bool) -> bool:
    """An unlabelled sum of the Maîtrise die and small bonuses, once the attack is settled."""
    terms = [term.value for term in figure.terms]
    if (
        len(terms) < 2
        or len(action.rolls) != 2
        or action.hits is False
        or "take_back" in line.kinds
    ):
        return False
    return (
        (told or bool(action.totals))
        and terms[0] == value_of(action.rolls[0])
        and all(0 <= term <= _HIGHEST_BONUS for term in terms[1:])
        and not _shows_dice(action, figure)
        and all(said.value != figure.value for said in action.totals)
        and all(said.line is line for said in action.damages)
    )


def _is_damage(clause: Clause, rank: int, line: Line) -> bool:
    """ "8 dégâts", "il perd 8 PV", or the referee's "tu prends 8"."""
    figure: Figure = clause.tokens[rank].value
    if figure.role:
        return figure.role == "damage" or (figure.role == "hp" and _is_loss(clause, figure))
    taken = rank > 0 and clause.tokens[rank - 1].kind == "suffer"
    return line.by_referee and taken and not figure.sign and rank == len(clause.tokens) - 1


def _follows_name(clause: Clause, rank: int, action: Action) -> bool:
    """The referee's "goule 12" after a blow gives its hit points."""
    return any(t.kind == NAME and t.value != action.actor for t in clause.tokens[:rank])


def _is_loss(clause: Clause, figure: Figure) -> bool:
    less = any(token.value in ("en moins", "moins") for token in clause.tokens)
    lost = bool(clause.kinds & {*_LOSS, "damage"}) and "left" not in clause.kinds
    return figure.sign < 0 or less or lost


def _verdict(clause: Clause, line: Line) -> bool | None:
    if clause.says("miss") or ("hit" in clause.kinds and not clause.says("hit")):
        return False
    return True if clause.says_hit() and not line.says("miss") else None


def on_state(clause: Clause, line: Line, last: Action | None, table: Table) -> Iterator[Remark]:
    """What a clause says of hit points, armour, falls and holds. `last` is the latest roll."""
    struck = _struck(last, table)
    if clause is _soak_clause(line, last):
        yield Remark("soak", _whose(clause, len(clause.tokens), line, struck, table), line)
    for rank, token in enumerate(clause.tokens):
        if token.kind == FIGURE and not clause.talk:
            kind = _state_role(clause, rank, line, last, struck)
            if kind:
                name = _whose(clause, rank, line, struck, table)
                yield Remark(kind, name, line, (token.value.value,))
    for name in fallen(clause, line, struck, table):
        yield Remark("out", name, line)
    concerned = line.by_referee or (struck == clause.subject == table.own(line.speaker))
    if concerned and (clause.says("down", "prone") or _tells_of_none_left(clause, line)):
        yield Remark("down", struck, line)
    for kind in ("heal", "back", "held", "release"):
        if clause.says(kind):
            meant = struck if line.by_referee else table.own(line.speaker)
            yield from [Remark(kind, name, line) for name in line.names] or [
                Remark(kind, meant, line)
            ]


def _tells_of_none_left(clause: Clause, line: Line) -> bool:
    """A zero or less, or "plus de PV". It fells only someone whose count agrees."""
    if clause.talk or line.topics & {"armour", "shield", "initiative", "delay", "heal"}:
        return False
    if clause.kinds & set(_LOSS):
        return False
    words = [token.value for token in clause.tokens]
    if "hp" in clause.kinds and "plus" in words and not line.figures:
        return True
    return any(
        figure.role in ("", "hp")
        and (not figure.value or (figure.sign < 0 and "left" in clause.kinds))
        for figure in clause.figures
    )


def _state_role(
    clause: Clause, rank: int, line: Line, last: Action | None, struck: str | None
) -> str:
    figure: Figure = clause.tokens[rank].value
    if figure.role == "hp" and last is None:
        return ""
    if figure.role == "hp":
        return "" if figure.sign or _is_loss(clause, figure) or "heal" in clause.kinds else "hp"
    if figure.role == "armour_class":
        return "" if figure.sign or "defend" in line.kinds else "armour_class"
    if figure.role or figure.sign or not last or not last.damages:
        return ""
    just_hit = line.rank - last.damages[-1].line.rank <= 2
    if just_hit and [term.value for term in figure.terms[1:]] == [-last.damages[-1].value]:
        return "hp"
    remains = "left" in clause.kinds and not line.topics & {"armour", "shield"}
    named = (
        line.by_referee and clause.subject == struck and clause.tokens[rank] is clause.tokens[-1]
    )
    short = len(clause.tokens) <= 5 and "initiative" not in line.kinds
    return "hp" if just_hit and short and (remains or (named and len(line.names) == 1)) else ""


def _struck(last: Action | None, table: Table) -> str | None:
    if last is None:
        return None
    if last.actor not in table.creatures and len(table.creatures) == 1:
        return last.target or table.creatures[0]
    return last.target


def _whose(clause: Clause, rank: int, line: Line, struck: str | None, table: Table) -> str | None:
    """The character that a figure is about; None if the line leaves it open."""
    mine = table.plays(line.speaker)
    following = clause.tokens[rank + 1 : rank + 4]
    if following and following[0].value in ("pour", "a", "au", "de", "du") and clause.names(rank):
        named: str | None = clause.names(rank)[0]
    else:
        before = _tokens_before(line, clause, rank)
        named = next((token.value for token in reversed(before) if token.kind == NAME), None)
    if line.by_referee:
        spoken_to = any(
            token.kind in ("you", "thee") or token.value == "ta" for token in clause.tokens
        )
        in_clause = named in clause.names() or named == clause.subject
        if spoken_to and struck not in table.creatures:
            return struck
        return named if named and (in_clause or named == struck or not struck) else struck
    if named in mine or (named and named in clause.names()):
        return named if named in mine else None
    about_another = any(t.value in ("lui", "sa") for t in clause.tokens) or not clause.subject
    if about_another or (struck in table.creatures and not line.kinds & {"me", "mine"}):
        return None
    return mine[0] if len(mine) == 1 else struck if struck in mine else None


def _tokens_before(line: Line, clause: Clause, rank: int) -> list[Token]:
    earlier = line.clauses[: next(n for n, c in enumerate(line.clauses) if c is clause)]
    return [*(token for c in earlier for token in c.tokens), *clause.tokens[:rank]]


def _is_spent_next(clause: Clause, line: Line) -> bool:
    """Whether the next clause gives it up by a pronoun: "mon écu, je le sacrifie"."""
    sentence = line.sentence(clause)
    return "shield" in clause.kinds and any(
        following.says("spend")
        and not following.figures
        and following.tokens[-1].kind == "spend"
        and bool(following.kinds & {"article", "they"})
        and following.kinds.isdisjoint(("modal", NAME))
        and not following.tokens[-1].value.endswith(("rai", "rais", "ra"))
        for following in sentence[sentence.index(clause) + 1 :][:1]
    )


def _soak_clause(line: Line, last: Action | None) -> Clause | None:
    """The first clause of a line that gives up armour or a shield."""
    just_hit = bool(last and last.damages and line.rank - last.damages[-1].line.rank <= 3)
    for clause in line.clauses:
        if not clause.topics & {"armour", "shield"} or clause.talk or "modal" in clause.kinds:
            continue
        counts_points = "armour" not in clause.kinds and "armour" in clause.topics
        offered = counts_points and not line.by_referee and not is_kept(clause)
        lost = any(figure.sign < 0 for figure in clause.figures)
        if _is_spent_next(clause, line):
            return clause
        if clause.says("spend") or line.says("cancel") or lost:
            return clause
        if offered and (line.says("suffer") or (just_hit and len(line.figures) > 1)):
            return clause
    return None
