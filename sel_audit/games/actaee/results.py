"""Gives each die, stated figure and verdict to the move that it is for."""

from sel_audit.games.actaee.exchange import NEAR, Exchange
from sel_audit.games.actaee.scores import compares
from sel_audit.games.actaee.script import GIVING_UP, Move
from sel_audit.replay.tabletop.figures import FIGURE
from sel_audit.replay.tabletop.lines import Clause, Line, Said

_AT_ONCE = 3  # lines within which a bare number is taken for the dice just rolled
_SCORES = ("", "success", "against")


def note_roll(now: Exchange, line: Line) -> None:
    mine = now.table.plays(line.speaker)
    together = [blow for blow in now.unanswered if blow.actor in mine]
    latest = [move.actor for move in now.moves[-1:] if not move.is_resolved or move.rolls]
    parties = [now.blow.actor, now.blow.target] if now.blow else []
    strikers = [blow.actor for blow in together if not blow.rolls]
    likely = mine if len(mine) == 1 else [n for n in (*strikers, *latest, *parties) if n in mine]
    if not likely or likely[0] is None:
        now.minutes.unread.append(line)
        return
    move = _tested(now, likely[0], line)
    move.rolls.append(line)
    rivals = [blow for blow in now.unanswered if now.may_strike(blow, move.actor)]
    for shared in together if len(together) > 1 else [move] * bool(rivals):
        shared.shares_dice = True
    if now.blow and now.blow.defence and line in (*now.blow.rolls, *now.blow.defence.rolls[:1]):
        now.blow.verdicts.clear()


def _tested(now: Exchange, actor: str, line: Line) -> Move:
    """The move that a character's dice or successes are for."""
    last = next((m for m in reversed(now.moves) if m.actor == actor and m.kind != "wait"), None)
    if (
        last
        and last.kind not in GIVING_UP
        and (line.rank - last.line.rank < NEAR or line.message.post)
    ):
        told = [m for m in now.moves if m.actor == actor and m.line.place == last.line.place]
        waiting = next(
            (m for m in told if not m.successes and not (m.rolls and line.message.roll)), None
        )
        struck_since = any(
            (blow.line.rank > last.line.rank or not (last.plain or last.kind == "defence"))
            and now.may_strike(blow, actor)
            for blow in now.unanswered
        )
        if not struck_since and (waiting or _adds_to(now, last, line)):
            move = waiting or last
            strikes = move.kind in ("attack", "riposte")
            if strikes and not move.is_resolved and move not in now.unanswered:
                now.strike(move, line)
            return move
    awaited = any(now.may_strike(blow, actor) for blow in now.unanswered)
    if awaited and (defence := now.defence(actor, line, anew=True)):
        return defence
    if last and last.kind == "defence":
        since = now.minutes.between(max(last.done, last.line.rank) + 1, line.rank)
        if any("test" in said.topics for said in since):
            return now.add(Move(actor, "defence", line))  # the Instinct test for a riposte
    now.blow = now.blow if now.is_struck(actor) else None
    return now.add(Move(actor, "test", line))


def _adds_to(now: Exchange, move: Move, line: Line) -> bool:
    """Whether a figure or a die is more of the same test: its other dice, or a second try."""
    latest = max([move.line.rank, *(roll.rank for roll in move.rolls)])
    between = now.minutes.between(latest + 1, line.rank + 1)
    if any(
        said.says("reroll") or not said.kinds.isdisjoint(("take_back", "sorry")) for said in between
    ):
        return True
    if any(said.by_referee and said.clauses for said in between):
        return False
    return not move.successes or move.successes[-1].line is line or bool(move.rolls)


def note_figures(now: Exchange, clause: Clause, line: Line) -> None:
    for rank, token in enumerate(() if clause.talk else clause.tokens):
        if token.kind != FIGURE:
            continue
        said = Said(token.value, line)
        actor = _whose(now, clause, rank, line)
        if said.figure.role == "instinct":
            _note_instinct(now, actor, said)
        elif said.figure.sign or said.figure.role not in _SCORES:
            continue
        elif line.by_referee:
            _note_referees_score(now, clause, said)
        elif actor and said.figure.role == "success":
            _tested(now, actor, line).stated.append(said)
        elif actor and (move := now.last(actor)) and _was_just_tested(move, line):
            move.stated.append(said)


def _was_just_tested(move: Move, line: Line) -> bool:
    tests = [*move.rolls, *(move.defence.rolls if move.defence else ())]
    tests += [said.line for said in move.successes]
    return bool(tests) and line.rank - max(test.rank for test in tests) < _AT_ONCE


def _whose(now: Exchange, clause: Clause, rank: int, line: Line) -> str | None:
    target = now.blow.target if now.blow else None
    if not line.by_referee:
        mine = now.table.plays(line.speaker)
        guess = target if not clause.sure and target in mine else clause.subject
        return guess if guess in mine else None
    named = clause.owner(rank) or (None if clause.addressed else clause.subject)
    return named or (target if clause.addressed or set(line.names) <= {target} else None)


def _note_instinct(now: Exchange, actor: str | None, said: Said) -> None:
    line = said.line
    if actor is None or line.topics & {"courage", "order", "outside"}:
        return
    told = now.last(actor, "attack", "riposte")
    if told and not told.is_resolved and told.plain and told.line is line:
        return
    last = now.last(actor, "defence")
    move = now.defence(actor, line, anew=bool(last and last.instincts))
    restated = move and move.instincts and not line.by_referee
    if move and (not move.is_resolved or _was_just_tested(move, line) or restated):
        move.instincts.append(said)


def _note_referees_score(now: Exchange, clause: Clause, said: Said) -> None:
    blow, line = now.blow, said.line
    if blow is None:
        return
    creatures = [m for m in (blow.defence, blow) if m and m.actor in now.table.creatures]
    rolled = [m for m in (blow, blow.defence) if m and m.rolls and _was_just_tested(m, line)]
    if compares(line):
        blow.stated += [said] if blow.is_attack or blow.kind == "riposte" else []
    elif said.figure.role == "success" or said.figure.terms:
        own = [m for m in creatures if m.actor == clause.subject or m.line.place == line.place]
        for move in (own or [m for m in rolled if len(rolled) == 1 and not m.stated])[:1]:
            move.stated.append(said)
    if not blow.line.by_referee and (blow.target is None or blow.target in now.table.creatures):
        blow.answered = blow.answered or said.figure.role == "success" or "defence" in clause.kinds


def note_verdict(now: Exchange, clause: Clause, line: Line) -> None:
    """Notes whether the blow is said to land, until the table speaks of something else."""
    blow = now.blow
    if blow is None or not blow.is_resolved or clause.talk:
        return
    if blow.verdicts and blow.verdicts[0][1] is not line:
        return
    mine = now.table.plays(line.speaker)
    attacker = blow.actor in mine and not line.by_referee
    defender = blow.target in mine and not line.by_referee
    if not (attacker or defender or line.by_referee):
        return
    wounds = clause.says("wounded") or (clause.says_hit() and not defender)
    holds = defender and compares(line) and clause.says("defence") and not clause.figures
    if clause.says("win") and "me" in clause.kinds and not line.by_referee:
        blow.verdicts.append((attacker, line))
    elif clause.says("parried") or (clause.says("miss") and not defender) or holds:
        blow.verdicts.append((False, line))
    elif wounds or (
        line.by_referee and clause.says("out", "down") and clause.subject != blow.actor
    ):
        blow.verdicts.append((True, line))
