"""Each character's Instinct and Courage, surprise, and so their place in the order."""

from itertools import pairwise

from msgspec import Struct

from sel_audit.campaign import Settings
from sel_audit.events import DIE, Act, Phrase, Text, Transcript
from sel_audit.games.actaee.sides import Sides
from sel_audit.replay.refereed.seats import Seats

PLACE = Phrase("Instinct {instinct}, Courage {courage}", "Instinct {instinct}, Courage {courage}")
_ANY = 1000
FIRST, LAST = (_ANY, 0), (-_ANY, 0)


class Place(Struct):
    """The higher plays first. Where the log leaves it open, `low` is below `high`."""

    low: tuple[int, int]
    high: tuple[int, int]
    shown: Text
    sources: tuple[Act | None, ...] = ()


class Sheets(Seats):
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        super().__init__(transcript, settings)
        self.sides = Sides(self.roster, united=not self._fight_each_other(transcript))
        self.numbers = settings.numbers
        self._surprised: dict[str | None, Act] = {}
        self._altered: dict[str | None, int] = {}
        for act in transcript.of_kind("states"):
            known = self._surprised.get(act.actor)
            if act.flag("surprised") and not (known and known.is_sure):
                self._surprised[act.actor] = act
            if act.flag("altered"):
                self._altered.setdefault(act.actor, act.at.index)

    def _fight_each_other(self, transcript: Transcript) -> bool:
        """Whether a player aims at another, or one's die twice answers another's."""
        players = {self.roster.character(s) for s in self.roster.speakers if not self.is_referee(s)}
        blows = [(act.actor, act.target) for act in transcript.of_kind("attack")]
        dice = pairwise(transcript.of_kind(DIE))
        tests = [(a.actor, b.actor) for a, b in dice if b.at.index - a.at.index == 1]
        among = [sum(a != b and {a, b} <= players for a, b in pairs) for pairs in (blows, tests)]
        return among[0] > 0 or among[1] > 1 or not transcript.of_kind(DIE)

    def value(self, name: str, role: str) -> int | None:
        """A whole sheet stated in the log beats the campaign file."""
        on_file, act = self.roster.sheet(name).stats.get(role), self.source(name, role)
        return act.number(role) if act and (on_file is None or len(act.figures) > 1) else on_file

    def is_altered(self, name: str, index: int) -> bool:
        """Whether the referee changed that Instinct, by a wound or a favour, before that line."""
        return any(self._altered.get(whom, index + 1) <= index for whom in (name, None))

    def surprise(self, name: str, round: int, index: int) -> Act | None:
        """What says that the penalty is due, surely or not."""
        act = self._surprised.get(name)
        return act if act and round == 1 and act.at.index <= index else None

    def place(self, name: str, round: int, index: int) -> Place:
        instinct, courage = self.value(name, "instinct"), self.value(name, "courage")
        if instinct is None or self.is_altered(name, index):
            return Place(LAST, FIRST, PLACE(instinct="?", courage="?"))
        surprise, penalty = self.surprise(name, round, index), self.numbers["surprise_penalty"]
        surprise = surprise if surprise and surprise.is_sure else None
        may_be = round == 1 and not self._surprised.keys().isdisjoint((name, None))
        high = instinct - penalty * bool(surprise)
        return Place(
            (instinct - penalty * may_be, -_ANY if courage is None else courage),
            (high, _ANY if courage is None else courage),
            PLACE(instinct=high, courage="?" if courage is None else courage),
            (self.source(name, "instinct"), surprise),
        )
