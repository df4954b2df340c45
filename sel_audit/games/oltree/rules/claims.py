"""Gives each stated figure to the initiative, the attack or the fighter that it speaks of."""

from msgspec.structs import replace

from sel_audit.events import Act
from sel_audit.games.oltree.rules.script import Move, Round
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.replay.dice import roll_of
from sel_audit.replay.refereed.claims import Claim

_OF_A_FIGHTER = ("loss", "hp", "armour", "armour_class", "out", "back", "held", "released")
_FIRST = ("init", "value", "total")  # what may hold an initiative
_REACH = 10  # lines within which dice are still being spoken of


def attach(act: Act, round: Round, move: Move | None, rolling: bool, sheets: Sheets) -> None:
    """`move` is the last to be rolled; `rolling`, whether initiative was rolled since."""
    speaker = act.at.speaker
    if "init" in act.figures or (rolling and not round.moves and _is_bare(act)):
        _initiative(act, round, sheets)
        return
    if rolling and act.actor and _is_bare(act) and not round.rolled:
        _initiative(act, round, sheets)
        return
    if not act.figures.keys().isdisjoint(_OF_A_FIGHTER):
        round.entries.append(act)
    if move and speaker != move.speaker and not sheets.is_referee(speaker):
        theirs = (m for m in reversed(round.moves[-3:]) if m.speaker == speaker and m.dice)
        is_untold = sheets.is_referee(move.speaker) and (
            not move.totals or move.totals[-1].at.speaker == speaker
        )
        own = next((m for m in theirs if not m.totals and not m.verdicts), None)
        move = move if is_untold and act.at.index - move.last.index <= 1 else own
        if not move and "damage" in act.figures:
            loss = {"loss": act.figures["damage"]}
            taker = sheets.author(act)
            round.entries.append(replace(act, actor=taker, figures=loss, doubts={"loss": "unsure"}))
    is_near = move is not None and act.at.index - move.last.index <= _REACH
    if move and is_near and not _is_a_count(act, move):
        _result(act, move, round)
    elif "value" in act.figures:
        round.entries.append(act)


def _is_a_count(act: Act, move: Move) -> bool:
    """A figure that names someone is their hit points, unless it is the attacker's total."""
    is_total = act.actor == move.actor and not move.totals
    return "value" in act.figures and act.actor is not None and not is_total


def _is_bare(act: Act) -> bool:
    return not act.figures.keys().isdisjoint(("value", "total")) or set(act.figures) == {"terms"}


def _claim(act: Act, *roles: str) -> Claim:
    role = next((role for role in roles if role in act.figures), "terms")
    terms = act.numbers("terms") if role == "damage" or "damage" not in act.figures else ()
    value = act.number(role)
    if value is None:  # nobody said what it comes to
        return Claim(act.doubted("unexplained", role), role, sum(terms), terms)
    return Claim(act, role, value, terms)


def _initiative(act: Act, round: Round, sheets: Sheets) -> None:
    speaker = act.at.speaker or ""
    mine = sheets.plays(speaker)
    name = act.actor or (mine[0] if len(mine) == 1 and speaker in round.dice else None)
    if not act.actor and sheets.is_referee(speaker) and round.dice:
        roller = max(round.dice, key=lambda who: round.dice[who][-1].at.index)
        name = name if roller == speaker else sheets.plays(roller)[0]
        act = act if roller == speaker else act.doubted("unsure", _claim(act, *_FIRST).role)
    if name:
        _add(round.stated.setdefault(name, []), _claim(act, *_FIRST))
    if name and "against" in act.figures:  # "4 contre 8", in either order
        _add(round.stated[name], _claim(act, "against"))


def _add(claims: list[Claim], claim: Claim) -> None:
    """A sum and its total may be written apart: "5 + 2, 7"."""
    last = claims[-1] if claims and claims[-1].at.index == claim.at.index else None
    if last and last.role == "terms" and not claim.terms:
        claims[-1] = replace(claim, terms=last.terms)
    elif last and claim.role == "terms" and not last.terms:
        claims[-1] = replace(last, terms=claim.terms)
    else:
        claims.append(claim)
    del claims[:-_REACH]


def _result(act: Act, move: Move, round: Round) -> None:
    figures = act.figures
    if "hit" in figures or "miss" in figures:
        move.verdicts.append(act)
    if "against" in figures:
        move.against = _claim(act, "against")
    if "total" in figures:
        _add(move.totals, _claim(act, "total"))
    if "damage" in figures:
        move.damages = [c for c in move.damages if c.act.doubts.get("value") != "guessed"]
        _add(move.damages, _claim(act, "damage"))
    elif _is_bare(act) and "total" not in figures:
        claim = _claim(act, "value")
        if claim.terms and _is_damage(claim, move):
            _add(move.damages, claim)
        elif _follows_its_total(claim, move):
            _add(move.damages, replace(claim, act=act.doubted("guessed", "value")))
        elif move.damages and not claim.terms and move.totals:
            round.entries.append(act)
        else:
            _add(move.totals, claim)


def _follows_its_total(claim: Claim, move: Move) -> bool:
    """Whatever a table calls damage, it is the smaller figure of "15, 9"."""
    total = move.totals[-1] if move.totals and not (move.damages or claim.terms) else None
    values = [roll_of(die.at).value for die in move.dice]
    if not total or total.at.index != claim.at.index or total.value in values or move.hits is False:
        return False
    return min(values[::2]) <= claim.value < total.value


def _is_damage(claim: Claim, move: Move) -> bool:
    """An attack's sum holds all its dice; that of its damage, only one."""
    values = [roll_of(die.at).value for die in move.dice]
    terms = sorted(claim.terms[:2])
    has_both = any(terms == sorted(values[at : at + 2]) for at in range(len(values) - 1))
    told = bool(move.totals) and move.totals[-1].at.index >= move.dice[-1].at.index
    if has_both:
        return told and bool(move.hits) and claim.value < move.totals[-1].value
    if told and move.totals[-1].value != claim.value:
        return move.hits is not False
    return bool(move.hits) and not told
