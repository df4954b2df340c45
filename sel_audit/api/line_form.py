"""A line's acts as menus and fields, and a filled form as the correction that it amounts to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sel_audit.api.setup import Setup
from sel_audit.api.transcripts import shown
from sel_audit.events import (
    DIE,
    REFEREE,
    TALK,
    UNREAD,
    Act,
    Channel,
    Correction,
    Fight,
    InputError,
    Message,
    Phrase,
    Value,
)
from sel_audit.events.question import place_of
from sel_audit.transcript.printing import Printer, rows_of
from sel_audit.transcript.validation import NO_LINE

OUT_OF_DATE = Phrase(
    "This form no longer fits its line. Reload the page.",
    "Ce formulaire ne correspond plus à sa ligne. Rechargez la page.",
)
_USUAL = "price", "pa", "hp", "loss", "damage", "total"
NEARBY = 25  # lines on either side of a die that it may have been rolled for


@dataclass(frozen=True)
class TypedAct:
    """One act, as typed. A figure left empty is not given."""

    kind: str
    actor: str
    targets: Sequence[str]
    figures: Mapping[str, str]
    answers: str  # the place of what a die was for


class LineForm:
    def __init__(self, fight: Fight, setup: Setup, place: str) -> None:
        self.notation = setup.notation
        self._transcript = transcript = shown(fight)
        self._rows = rows_of(transcript)
        if place not in self._rows:
            raise InputError(NO_LINE(place=place))
        self._reader = setup.row_reader(transcript)
        self.place = place
        self.acts = self._rows[place]
        self.line = self._reader.lines_at(place)[-1]
        self.speaker = self._reader.actor_of(self.line)
        acts = (name for act in transcript.acts for name in (act.actor, *act.targets))
        speakers = (line.speaker for line in transcript.lines if line.channel is not Channel.GAP)
        known = dict.fromkeys([*acts, *speakers])
        fighters = [state.name for state in fight.fighters if state.name in known]
        self.names = list(dict.fromkeys([*fighters, *filter(None, known)]))

    def kinds(self) -> tuple[list[str], list[str]]:
        """The moves, which stand in for one another; then all that else a line may do."""
        kinds = {key: kind for key, kind in self.notation.kinds.items() if key not in (DIE, UNREAD)}
        moves = [key for key, kind in kinds.items() if kind.rivals]
        moves.sort(key=lambda key: -len(kinds[key].rivals))
        return moves, [key for key in kinds if key not in moves]

    def usual_roles(self, act: Act | None) -> list[str]:
        """The figures to offer first: those that it has, and those most often set."""
        if act and act.kind == DIE:
            return [role for role in self.notation.kinds[DIE].roles if role != "spelt"]
        given = [role for role in (act.figures if act else ()) if role != "spelt"]
        return list(dict.fromkeys([*given, *(r for r in _USUAL if r in self.notation.roles)]))

    def purposes(self, die: Act) -> list[Message]:
        """The lines that a die may have been rolled for."""
        lines = [acts[0].at for acts in self._rows.values() if acts]
        rank = next(rank for rank, line in enumerate(lines) if place_of(line) == self.place)
        near = lines[max(rank - NEARBY, 0) : rank + NEARBY]
        said = {place_of(line): line for line in near if not line.is_true_roll}
        said |= {place_of(die.answers): die.answers} if die.answers else {}
        return sorted(said.values(), key=lambda line: line.index)

    def correction(self, entries: Sequence[TypedAct], by: str | None) -> Correction | None:
        """None if the line reads so already. Dice come in the order of `acts`."""
        dice = [act.at for act in self.acts if act.kind == DIE]
        if len(dice) != sum(entry.kind == DIE for entry in entries):
            raise InputError(OUT_OF_DATE())
        acts = [self._act(e, dice.pop(0) if e.kind == DIE else self.line) for e in entries]
        printer = Printer(self.notation)
        typed = printer.row(acts or [Act(self.line, TALK, self.speaker)])
        read = self._reader.row(self.place, typed, REFEREE)
        if list(map(_gist, read)) == list(map(_gist, self.acts)) or not (acts or self.acts):
            return None
        row = printer.row(read)
        return Correction(self.line.line, self.line.post, acts=row, by=by)

    def _act(self, entry: TypedAct, at: Message) -> Act:
        if entry.kind not in self.notation.kinds:
            raise InputError(OUT_OF_DATE())
        if entry.kind == DIE and entry.figures.get("aside"):  # it beats what else is still ticked
            return Act(at, DIE, entry.actor or None, figures={"aside": True})
        figures = {
            role: self._value(role, text.strip())
            for role, text in entry.figures.items()
            if text.strip() and role in self.notation.kinds[entry.kind].roles
        }
        answers = self._reader.lines_at(entry.answers)[-1] if entry.answers else None
        targets = tuple(dict.fromkeys(filter(None, entry.targets)))
        return Act(at, entry.kind, entry.actor or None, targets, figures, answers)

    def _value(self, role: str, text: str) -> Value:
        """As words still: the transcript's own reader checks them."""
        match self.notation.roles[role].type:
            case "flag":
                return True
            case "ints" | "numbers":
                return tuple(text.replace(",", " ").split())
            case "words":
                return tuple(filter(None, map(str.strip, text.split(","))))
            case "number":
                return text.replace(",", ".")
        return text


def _gist(act: Act) -> object:
    answers = act.answers and place_of(act.answers)
    return act.kind, act.actor, act.targets, act.figures, answers, act.is_sure
