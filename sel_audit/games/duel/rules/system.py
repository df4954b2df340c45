"""The table's numbers, from the campaign file or from what was said, each with its source."""

from collections import Counter
from collections.abc import Iterable

from sel_audit.campaign import Settings
from sel_audit.events import DIE, REFEREE, TALK, UNREAD, Act, Transcript, Value
from sel_audit.replay.refereed.seats import Seats


class System(Seats):
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        super().__init__(transcript, settings)
        campaign = settings.campaign
        #: By character, or None for the table, and by role.
        self._values: dict[tuple[str | None, str], Value] = {
            (None, role): value
            for role, value in (campaign.numbers | campaign.options).items()
            if value
        }
        for name, sheet in campaign.characters.items():
            given = {"hp": sheet.hp, "side": sheet.side}
            self._values |= {(name, role): value for role, value in given.items() if value}
            self._values |= {(name, role): value for role, value in sheet.stats.items()}
        self._filed = set(self._values)
        self._sources: dict[tuple[str | None, str], Act] = {}
        dice = [die for die in transcript.of_kind(DIE) if not die.figures]
        first = dice[0].at.index if dice else 0
        opening = [act for act in transcript.acts if act.at.index < first]
        for act in opening:
            self.learn(act)
        #: Lines of the opening that may hold a rule or a bonus.
        self.unread = [act for act in opening if act.kind in (UNREAD, TALK) and not self._filed]
        rolled = Counter(die.at.roll.high for die in dice if die.at.roll)
        usual = rolled.most_common(1)[0][0] if rolled else 0
        self.knows_die = rolled[self.number("die")] * 3 >= rolled.total()
        self.faces = self.number("die") if self.knows_die else usual

    def learn(self, act: Act) -> None:
        """Only a referee's word beats the campaign file, and it may have been misread."""
        for role, value in act.figures.items() if act.kind in ("system", "sheet") else ():
            key = act.actor if act.kind == "sheet" else None, role
            held = self._sources.get(key)
            if held and held.is_sure and not act.is_sure:
                continue
            if key not in self._filed or act.by == REFEREE:
                self._values[key], self._sources[key] = value, act
            elif self.is_referee(act.at.speaker) and act.is_sure and value != self._values[key]:
                self._values[key], self._sources[key] = value, act.doubted("unsure")
            if act.kind == "system" and act.is_sure:  # it settles what was only proposed
                proposed = [k for k, a in self._sources.items() if k[1] == role and not a.is_sure]
                self._drop(proposed)

    def forget(self, *roles: str) -> None:
        """What the words seemed to say, if the dice belie it."""
        self._drop({(None, role) for role in roles} - self._filed)

    def _drop(self, keys: Iterable[tuple[str | None, str]]) -> None:
        for key in keys:
            self._values.pop(key, None)
            self._sources.pop(key, None)

    def has(self, role: str, name: str | None = None) -> bool:
        return (name, role) in self._values

    @property
    def is_told(self) -> bool:
        """Whether anything shows that the table plays by rules at all."""
        return bool(self._values)

    def knows(self, name: str | None) -> bool:
        """Whether a bonus of theirs would have been noticed."""
        said = {who for who, role in self._sources if role in ("attack", "defence")}
        has_one = self.has("attack", name) or self.has("defence", name)
        return has_one or (bool(self._filed) and not said)

    def is_filed(self, role: str) -> bool:
        return (None, role) in self._filed

    def number(self, role: str, name: str | None = None) -> int:
        """A character's own, or else the table's; 0 if nobody gave it."""
        value = self._values.get((name, role), self._values.get((None, role), 0))
        return value if isinstance(value, int) else 0

    def word(self, role: str, name: str | None = None) -> str | None:
        value = self._values.get((name, role))
        return value if isinstance(value, str) else None

    def side(self, name: str) -> str:
        return self.word("side", name) or name

    def sources(self, *roles: str, name: str | None = None) -> list[Act]:
        keys = ((name if self.has(role, name) else None, role) for role in roles)
        return [self._sources[key] for key in keys if key in self._sources]

    def hits(self, attack: int, defence: int | None) -> set[bool]:
        """What these totals may come to. A tie that is rolled again comes to nothing yet."""
        if self.word("resolution") == "threshold" and self.number("threshold"):
            reaches = attack >= self.number("threshold")  # a die that answers belies that rule
            return {reaches} if defence is None else {reaches, attack > defence}
        if defence is None:
            return {True, False}
        if attack != defence:
            return {attack > defence}
        return {"defender": {False}, "attacker": {True}}.get(self.word("tie") or "", {True, False})

    def damage(self, natural: int, is_called_critical: bool) -> set[int]:
        """What a hit may take; nothing if that is unknown."""
        usual, critical = self.number("damage"), self.number("critical")
        if critical and natural >= critical:
            return {self.number("critical_damage")} - {0}
        untold = not (self.has("critical") or self.is_filed("damage"))
        if untold and (is_called_critical or natural * 20 > self.faces * 19):
            return {usual, usual + 1, 2 * usual} if usual else set()
        return {usual} - {0}
