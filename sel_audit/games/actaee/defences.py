"""The Instinct stated for a defence, against the crowd and surprise penalties."""

from collections.abc import Sequence

from sel_audit.events import Phrase, Text
from sel_audit.games.actaee.script import Move
from sel_audit.games.actaee.standings import Standings
from sel_audit.replay.tabletop.minutes import Minutes

WRONG_INSTINCT = Phrase(
    "{name}'s Instinct is stated as {stated}; it is {working}.",
    "L'Instinct de {name} est annoncé à {stated} ; il est de {working}.",
)
CROWD = Phrase(
    "{sum} - {penalty} (attacker no. {place})", "{sum} - {penalty} (attaquant n° {place})"
)
SURPRISE = Phrase("{sum} - {penalty} (surprise)", "{sum} - {penalty} (surprise)")
GIVES = Phrase("{sum} = {right}", "{sum} = {right}")
SAME_ROUND = Phrase(
    "Ask whether both attacks fell in the same round.",
    "Demandez si les deux attaques ont eu lieu dans le même tour.",
)


class Defences:
    def __init__(self, minutes: Minutes, standings: Standings) -> None:
        self._minutes = minutes
        self._standings = standings
        self._shown: dict[str, int] = {}  # the Instinct stated where no penalty was due

    def check(self, move: Move, attacks: Sequence[Move], certain: bool) -> Text | None:
        """Gives the defence's arithmetic. `attacks` are, if `certain`, all of this one round."""
        name, minutes = move.actor, self._minutes
        base = self._standings.value(name, "instinct")
        if base is None:
            base = self._shown.get(name)
        earlier = _earlier_attackers(move, attacks)
        crowd = len(earlier) * minutes.table.settings.numbers["crowd_penalty"]
        surprise = self._standings.surprise(name, minutes.round, move.line.rank)
        if move.instincts and not crowd and not surprise:
            self._shown[name] = max(self._shown.get(name, 0), move.instincts[0].value)
        if base is None or name in minutes.table.groups:
            return None
        right = max(0, base - crowd - surprise)
        working: Text | int = base
        if crowd:
            working = CROWD(sum=working, penalty=crowd, place=len(earlier) + 1)
        if surprise:
            working = SURPRISE(sum=working, penalty=surprise)
        text = GIVES(sum=working, right=right) if crowd or surprise else None
        if text and move.instincts and not self._standings.is_altered(name, move.line.rank):
            self._check_stated(move, earlier, right, text, certain or not crowd)
        return text

    def _check_stated(
        self, move: Move, earlier: Sequence[Move], right: int, working: Text, certain: bool
    ) -> None:
        said = move.instincts[0]
        line = said.line
        others = [figure for figure in line.figures if figure is not said.figure]
        if said.figure.sign:
            base = self._standings.value(move.actor, "instinct")
            stated = right if base is None else base + said.figure.sign * said.value
        else:
            stated = said.value + sum(f.sign * f.value for f in others if f.sign < 0)
        lowered = any(
            f.value <= right and f.role in ("", "instinct") and not f.sign for f in others
        )
        if stated <= right or lowered or (line.says("bonus") and not others):
            return
        minutes, name = self._minutes, move.actor
        attack = move.against.line if move.against else None
        minutes.accuse(
            "wrong-instinct",
            name if name in minutes.table.plays(line.speaker) else line.speaker,
            line,
            WRONG_INSTINCT(name=name, stated=stated, working=working),
            [
                self._standings.source(name),
                self._standings.surprised.get(name) if minutes.round == 1 else None,
                *(blow.line for blow in earlier),
                attack,
            ],
            None if certain else SAME_ROUND(),
            about=("instinct",),
            harmless=any(later.value <= right for later in move.instincts),
        )


def _earlier_attackers(defence: Move, attacks: Sequence[Move]) -> list[Move]:
    """The first blow of each attacker who came at the defender before this one first did."""
    if defence.against not in attacks:
        return []
    assert defence.against is not None
    first: dict[str, Move] = {}
    for attack in attacks:
        if attack.actor == defence.against.actor:
            break
        if defence.actor in (attack.targets or attack.aimed[:1]) and attack.sure:
            first.setdefault(attack.actor, attack)
    return list(first.values())
