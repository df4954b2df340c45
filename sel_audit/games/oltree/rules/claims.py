"""Gives each stated figure to the initiative, the attack or the fighter that it speaks of."""

from msgspec.structs import replace

from sel_audit.events import Act
from sel_audit.games.oltree.kinds import STATE
from sel_audit.games.oltree.rules.script import Move, Round
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.replay.refereed.claims import Claim
from sel_audit.replay.refereed.dice import values_of

_OF_A_FIGHTER = (*STATE, "loss", "out", "back", "held", "released")
_FIRST = ("init", "value", "total")  # what may hold an initiative
_REACH = 10  # lines within which dice are still being spoken of


class Claims:
    """One round's."""

    def __init__(self, round: Round, sheets: Sheets) -> None:
        self._round, self._sheets = round, sheets
        self._rolled: list[Move] = []  # since the referee last gave results
        self._summed_up = False
        self._subject: tuple[int, Move] | None = None  # a line, and the last move that it named

    def rolled(self, move: Move) -> None:
        kept = [] if self._summed_up else self._rolled[-_REACH:]
        self._rolled, self._summed_up = [*(m for m in kept if m is not move), move], False

    def hear(self, act: Act, rolling: bool) -> None:
        """`rolling`: the last dice were for initiative."""
        round, by_referee = self._round, self._sheets.is_referee(act.at.speaker)
        is_first = rolling and (not round.moves or (act.actor and not round.rolled))
        if "init" in act.figures or (is_first and _is_bare(act)):
            self._initiative(act)
            return
        if not act.figures.keys().isdisjoint(_OF_A_FIGHTER):
            round.entries.append(act)
        move = None
        if self._rolled and not rolling:
            move = self._told_of(act) if by_referee else self._own(act)
        self._summed_up |= by_referee
        if move and act.at.index - move.last.index <= _REACH * (1 + by_referee):
            self._result(act, move)
        elif "value" in act.figures:
            round.entries.append(act)

    def _told_of(self, act: Act) -> Move | None:
        """A referee may let several roll, then tell all their results, each after a name."""
        last, line = self._rolled[-1], act.at.index
        subject = self._subject[1] if self._subject and self._subject[0] == line else None
        untold = [m for m in self._rolled if not m.damages and m.hits is not False]
        if not act.actor:
            last.crowded |= not subject and sum(not m.totals for m in untold) > 1
            return subject or last
        is_a_count = "value" in act.figures  # a figure that names someone else is their hit points
        theirs = [m for m in untold if m.actor == act.actor]
        if is_a_count and not subject:
            theirs = [m for m in theirs if not m.totals]
        elif not is_a_count:
            aimed = (m for m in untold if any(deed.target == act.actor for deed in m.deeds))
            theirs = theirs or list(aimed) or [subject or last]
        if theirs and act.figures.keys().isdisjoint(_OF_A_FIGHTER):
            self._subject = line, theirs[-1]
        return theirs[-1] if theirs else None

    def _own(self, act: Act) -> Move | None:
        """A player tells of their own dice, or of those that the referee has just rolled."""
        move, speaker = self._rolled[-1], act.at.speaker
        is_untold = self._sheets.is_referee(move.speaker) and act.at.index - move.last.index <= 1
        is_untold &= all(claim.at.speaker == speaker for claim in move.totals[-1:])
        if move.speaker != speaker and not is_untold:
            theirs = [m for m in self._round.moves[-3:] if m.speaker == speaker and m.dice]
            is_struck = "damage" in act.figures and self._sheets.is_referee(move.speaker)
            if is_struck or not theirs or theirs[-1].totals or theirs[-1].verdicts:
                if damage := act.number("damage"):
                    loss = Act(act.at, "states", self._sheets.author(act), (), {"loss": damage})
                    self._round.entries.append(loss.doubted("unsure", "loss"))
                return None
            move = theirs[-1]
        is_a_count = "value" in act.figures and (act.actor != move.actor or move.totals)
        return None if act.actor and is_a_count else move

    def _initiative(self, act: Act) -> None:
        round, speaker = self._round, act.at.speaker or ""
        mine = self._sheets.plays(speaker)
        name = act.actor or (mine[0] if len(mine) == 1 and speaker in round.dice else None)
        if not act.actor and self._sheets.is_referee(speaker) and round.dice:
            roller = max(round.dice, key=lambda who: round.dice[who][-1].at.index)
            name = name if roller == speaker else self._sheets.plays(roller)[0]
            act = act if roller == speaker else act.doubted("unsure", _claim(act, *_FIRST).role)
        if name:
            _add(round.stated.setdefault(name, []), _claim(act, *_FIRST))
        if name and "against" in act.figures:  # "4 contre 8", in either order
            _add(round.stated[name], _claim(act, "against"))

    def _result(self, act: Act, move: Move) -> None:
        figures = act.figures
        if "hit" in figures or "miss" in figures:
            move.verdicts.append(act)
        if (bonus := act.number("bonus")) and move.totals and move.totals[-1].role == "terms":
            last = move.totals[-1]  # "6 + 5 + 1, et +2 du retard"
            move.totals[-1] = replace(last, value=last.value + bonus, terms=(*last.terms, bonus))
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
            elif _may_be_damage(claim, move):
                _add(move.damages, replace(claim, act=act.doubted("guessed", "value")))
            elif not claim.terms and move.totals and move.damages:
                self._round.entries.append(act)
                last = move.damages[-1]  # "non, 8"
                is_own = act.at.speaker == last.at.speaker and not self._sheets.is_foe(move.actor)
                if is_own and act.at.index == last.at.index + 1 and claim.value < last.value:
                    move.damages[-1] = replace(last, act=last.act.doubted("retouched", last.role))
            else:
                _add(move.totals, claim)


def _is_bare(act: Act) -> bool:
    return not act.figures.keys().isdisjoint(("value", "total")) or set(act.figures) == {"terms"}


def _claim(act: Act, *roles: str) -> Claim:
    role = next((role for role in roles if role in act.figures), "terms")
    terms = act.numbers("terms") if role == "damage" or "damage" not in act.figures else ()
    value = act.number(role)
    if value is None:  # nobody said what it comes to
        return Claim(act.doubted("unexplained", role), role, sum(terms), terms)
    return Claim(act, role, value, terms)


def _add(claims: list[Claim], claim: Claim) -> None:
    """A sum and its total may be written apart: "5 + 2, 7"."""
    last = claims[-1] if claims and claims[-1].at.index == claim.at.index else None
    if last and last.role == "terms" and not claim.terms:
        claims[-1] = replace(claim, terms=last.terms)
    elif last and claim.role == "terms" and not last.terms:
        claims[-1] = replace(last, terms=claim.terms)
    elif last and last.is_bare and claim.terms and last.value + sum(claim.terms) == claim.value:
        claims[-1] = replace(claim, terms=(last.value, *claim.terms))
    else:
        claims.append(claim)
    del claims[:-_REACH]


def _may_be_damage(claim: Claim, move: Move) -> bool:
    """Whatever a table calls it, it is the smaller figure of "15, 9", or too small for a total."""
    values = values_of(move.dice)
    if move.damages or claim.terms or move.hits is False or claim.value < min(values[::2]):
        return False
    total = move.totals[-1] if move.totals else None
    if total and total.at.index == claim.at.index and total.value not in values:
        return claim.value < total.value
    return bool(claim.act.actor) and claim.value <= sum(values)


def _is_damage(claim: Claim, move: Move) -> bool:
    """An attack's sum holds all its dice; that of its damage, only one."""
    values, terms = values_of(move.dice), sorted(claim.terms[:2])
    has_both = any(terms == sorted(values[at : at + 2]) for at in range(len(values) - 1))
    told = bool(move.totals) and move.totals[-1].at.index >= move.dice[-1].at.index
    if has_both:
        return told and bool(move.hits) and claim.value < move.totals[-1].value
    if told and move.totals[-1].value != claim.value:
        return move.hits is not False
    return bool(move.hits) and not told
