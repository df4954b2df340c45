"""The Instinct stated for a defence, against the crowd and surprise penalties."""

from collections.abc import Callable
from itertools import pairwise

from sel_audit.events import ACTOR, TARGET, Phrase, Text, Transcript
from sel_audit.games.actaee.rules.script import Move, Round
from sel_audit.games.actaee.rules.sheets import Sheets
from sel_audit.replay.refereed.claims import Claim, only
from sel_audit.replay.refereed.dice import total_of
from sel_audit.replay.refereed.record import OTHER_FIGURE, Record
from sel_audit.replay.refereed.wording import NEW_ROUND, NO_ACTION

WRONG_INSTINCT = Phrase(
    "{name}'s Instinct is stated as {stated}; it is {working}.",
    "L'Instinct de {name} est annoncé à {stated} ; il est de {working}.",
)
CROWD = Phrase(
    "{sum} - {penalty} (attacker no. {place})", "{sum} - {penalty} (attaquant n° {place})"
)
SURPRISE = Phrase("{sum} - {penalty} (surprise)", "{sum} - {penalty} (surprise)")
GIVES = Phrase("{sum} = {right}", "{sum} = {right}")


class Defences:
    def __init__(self, record: Record[Sheets], transcript: Transcript) -> None:
        #: Whether a defence is its die plus Instinct: as the referee says, or as its totals show.
        self._is_said = any("instinct" in a.words("adds") for a in transcript.of_kind("system"))
        self._adds_instinct = self._is_said
        self._record, self._sheets = record, record.sheets
        self._shown: dict[str, int] = {}  # the Instinct stated where no penalty was due
        #: By victim, each attacker's first blow of the round.
        self._blows: dict[str, dict[str, Move]] = {}

    def open_round(self) -> None:
        self._blows = {}

    def note(self, blow: Move, round: Round) -> None:
        """What may be a riposte, or the free action, makes no crowd."""
        is_only_turn = round.turns.get(blow.actor) == [blow] and not (blow.guessed or blow.invited)
        if blow.is_attack and not blow.undone and (blow.is_firm or is_only_turn):
            for name in [blow.victim] if blow.victim else blow.targets:
                self._blows.setdefault(name, {}).setdefault(blow.actor, blow)

    def check(self, move: Move, round: Round, in_order: Callable[[str, str], bool]) -> Text | None:
        """Gives the defence's arithmetic."""
        name, sheets = move.actor, self._sheets
        base = sheets.value(name, "instinct")
        base = self._shown.get(name) if base is None else base
        blows = self._blows.get(name, {})
        attackers = list(blows)
        attacker = move.exchange.actor
        place = attackers.index(attacker) if attacker in blows else 0
        crowd = place * sheets.numbers["crowd_penalty"]
        surprise = sheets.surprise(name, round.number, move.at.index)
        penalty = sheets.numbers["surprise_penalty"] * bool(surprise)
        added = _added(move)
        if not crowd and not penalty:
            self._adds_instinct |= any(claim.value == base for claim in added)
            if move.instincts:
                self._shown[name] = max(self._shown.get(name, 0), move.instincts[0].value)
        if base is None or sheets.is_many(name) or move.guessed or not (crowd or penalty):
            return None
        right = max(0, base - crowd - penalty)
        working: Text | int = CROWD(sum=base, penalty=crowd, place=place + 1) if crowd else base
        working = SURPRISE(sum=working, penalty=penalty) if penalty else working
        text = GIVES(sum=working, right=right)
        added = [claim for claim in added if self._adds_instinct and right <= claim.value <= base]
        stated = move.instincts or added
        if not stated or sheets.is_altered(name, move.at.index):
            return text
        is_raised = stated[0].value <= right < stated[-1].value <= base and stated is not added
        said = stated[-1] if is_raised else stated[0]
        beside = [c for c in (*stated, *move.scores) if c.at.index == said.at.index]
        if all(claim.value > right for claim in beside if claim.role != "successes"):
            counted = [blows[attacker] for attacker in attackers[: place + 1]] if crowd else []
            # With no call, attacks that are out of order may belong to two rounds.
            is_one_round = all(in_order(a.actor, b.actor) for a, b in pairwise(counted))
            turns = round.turns.get(attacker, ())[:8] if move.against else ()
            is_again = sum(turn.is_tested and turn.at.index <= move.at.index for turn in turns) > 1
            is_bare = said.role == "value" and not (said.terms and self._is_said)
            at = said.at
            untested = [blow.at for blow in counted if not blow.is_tested or blow.may_be_free]
            self._record.accuse(
                "wrong-instinct",
                sheets.author(said.act, name),
                at,
                WRONG_INSTINCT(name=name, stated=said.value, working=text),
                cites=[
                    only(said.act, "instinct", said.role, "terms", ACTOR),
                    sheets.source(name, "instinct"),
                    surprise,
                    *(only(d, TARGET) for b in counted if not b.defence for d in b.deeds),
                ],
                evidence=[blow.at for blow in counted],
                opens=[
                    OTHER_FIGURE(at, value=said.value) if is_bare or said.value > base else None,
                    None if round.bounded or (is_one_round and not is_again) else NEW_ROUND(at),
                    *map(NO_ACTION, untested[:1]),
                ],
                mended=not is_raised and any(later.value <= right for later in stated),
            )
        return text


def _added(move: Move) -> list[Claim]:
    """What each total stated for a defence adds to its die."""
    die, blow = total_of(move.dice), move.against
    totals = [claim for claim in move.scores if claim.role == "value"]
    if not totals and blow and blow.compared and blow.defence is move:
        totals = [Claim(blow.compared, "value", blow.compared.number("against") or 0)]
    return [
        Claim(claim.act, "value", claim.value - die, claim.terms * (die in claim.terms[:2]))
        for claim in totals
        if len(move.dice) == 1 and len(claim.terms) < 3
    ]
