"""How a fight was read: what its lines do, with none of their words."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events.message import Channel, Message

Value = bool | int | float | str | tuple[float, ...] | tuple[str, ...]

DIE, TALK, UNREAD = "die", "talk", "unread"  # kinds
KIND, ACTOR, TARGET = "kind", "actor", "target"  # what may be unsure, besides a figure
READER, REFEREE = "reader", "referee"  # who read an act, unless it is an assistant

_NUMBER = int | float

#: Line 0 of a transcript: what is known before the fight's first line.
HEAD = Message(-1, 0, Channel.SYSTEM, None, "")


class Act(Struct, frozen=True):
    """One thing that a line does. A game's `acts.toml` lists its kinds and their figures' roles.

    A die's value is no figure: it stays in `at.roll`, where no transcript can reach it.
    """

    at: Message
    kind: str
    actor: str | None = None  # who does it, or whom it is about; None for the table
    targets: tuple[str, ...] = ()
    figures: Mapping[str, Value] = {}  # by role
    answers: Message | None = None  # for a die, the line of what it was rolled for
    doubts: Mapping[str, str] = {}  # the reason, by KIND, ACTOR, TARGET or a figure's role
    alternatives: tuple["Act", ...] = ()  # what it may be instead
    by: str = READER

    @property
    def target(self) -> str | None:
        return self.targets[0] if self.targets else None

    @property
    def is_sure(self) -> bool:
        return not (self.doubts or self.alternatives or self.kind == UNREAD)

    def confirmed(self, *fields: str) -> "Act":
        """Without its doubts on these fields; with none named, without any."""
        if not fields:
            return replace(self, doubts={}, alternatives=())
        return replace(self, doubts={f: why for f, why in self.doubts.items() if f not in fields})

    def doubted(self, reason: str, field: str = KIND) -> "Act":
        return replace(self, doubts={**self.doubts, field: reason})

    def says_the_same(self, other: "Act") -> bool:
        """However sure each is, and whoever read it."""
        ours = self.at.index, self.kind, self.actor, self.targets, self.figures
        return ours == (other.at.index, other.kind, other.actor, other.targets, other.figures)

    def number(self, role: str) -> int | None:
        value = self.figures.get(role)
        return int(value) if isinstance(value, _NUMBER) else None

    def measure(self, role: str) -> float | None:
        value = self.figures.get(role)
        return value if isinstance(value, _NUMBER) else None

    def word(self, role: str) -> str | None:
        value = self.figures.get(role)
        return value if isinstance(value, str) else None

    def numbers(self, role: str) -> tuple[int, ...]:
        value = self.figures.get(role)
        return tuple(map(int, value)) if isinstance(value, tuple) else ()

    def measures(self, role: str) -> tuple[float, ...]:
        value = self.figures.get(role)
        return tuple(map(float, value)) if isinstance(value, tuple) else ()

    def words(self, role: str) -> tuple[str, ...]:
        value = self.figures.get(role)
        return tuple(map(str, value)) if isinstance(value, tuple) else ()

    def flag(self, role: str) -> bool:
        return self.figures.get(role) is True


class Transcript(Struct, frozen=True):
    """One fight's acts, in the order of the log. Each message with a `roll` has one DIE act.

    An act may stand on HEAD, or on a line before the fight's own, such as the evening's sheets.
    """

    rules: str
    messages: tuple[Message, ...]
    acts: tuple[Act, ...]

    @classmethod
    def of(cls, rules: str, messages: Iterable[Message], acts: Iterable[Act]) -> "Transcript":
        """Puts the acts in order, and gives a bare DIE to each roll that has none."""
        lines, read = tuple(messages), list(acts)
        rolled = {act.at.index for act in read if act.kind == DIE}
        read += [Act(m, DIE, m.speaker) for m in lines if m.roll and m.index not in rolled]
        return cls(rules, lines, tuple(sorted(read, key=lambda act: act.at.index)))

    def with_acts(self, acts: Iterable[Act]) -> "Transcript":
        return Transcript.of(self.rules, self.messages, acts)

    def of_kind(self, *kinds: str) -> list[Act]:
        return [act for act in self.acts if act.kind in kinds]

    @property
    def lines(self) -> list[Message]:
        """The fight's messages, and those before it that bear an act."""
        known = {m.index: m for m in [act.at for act in self.acts] + [*self.messages]}
        return [known[index] for index in sorted(known)]

    def on(self, lines: Mapping[int, Message]) -> "Transcript":
        """The same acts, with these messages in the place of those of the same index."""

        def moved(act: Act) -> Act:
            return replace(
                act,
                at=lines.get(act.at.index, act.at),
                answers=act.answers and lines.get(act.answers.index, act.answers),
                alternatives=act.alternatives and tuple(map(moved, act.alternatives)),
            )

        messages = tuple([lines.get(message.index, message) for message in self.messages])
        return Transcript(self.rules, messages, tuple(map(moved, self.acts)))

    def wordless(self) -> "Transcript":
        """All that the rules are given."""
        return self.on({line.index: replace(line, text="") for line in self.lines})
