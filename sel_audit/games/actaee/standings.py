"""Each character's Instinct and Courage, surprise, and so their place in the order."""

from collections.abc import Sequence

from sel_audit.events import Phrase
from sel_audit.games.actaee.script import Entry, Move
from sel_audit.replay.tabletop.lines import Clause, Line
from sel_audit.replay.tabletop.minutes import Minutes
from sel_audit.replay.tabletop.order import FIRST, LAST, Slot

PLACE = Phrase("Instinct {instinct}, Courage {courage}", "Instinct {instinct}, Courage {courage}")
NO_INSTINCT = Phrase(
    "{name}'s place in the order: no sheet gives their Instinct",
    "la place de {name} dans l'ordre : aucune fiche ne donne son Instinct",
)
_ANY = 99


class Standings:
    def __init__(self, minutes: Minutes, entries: Sequence[Entry]) -> None:
        self._minutes = minutes
        self._table = table = minutes.table
        self._numbers = table.settings.numbers
        moves = [entry for entry in entries if isinstance(entry, Move)]
        in_play = {said.line.rank for move in moves for said in move.instincts}
        start = min((move.line.rank for move in moves if move.is_attack), default=0)
        self._stated = table.sheets(
            [
                line
                for line in table.lines[: minutes.lines[-1].rank + 1]
                if "courage" in line.topics
                or (
                    (line.rank not in in_play and not line.topics & {"surprised", "success"})
                    and (line.rank <= start or line.by_referee or "outside" in line.kinds)
                )
            ]
        )
        self.surprised: dict[str, Line] = {}
        self._maybe_surprised: set[str | None] = set()
        self._changed: dict[str | None, int] = {}  # from which line a ruling alters Instinct
        for line in minutes.lines:
            self._note_surprise(line)
            self._note_change(line, line.rank in in_play)

    def _note_surprise(self, line: Line) -> None:
        for clause in line.clauses:
            if not clause.says("surprised"):
                continue
            names = self._surprised_in(clause, line)
            about_rules = line.topics & {"instinct", "round", "bonus"} or any(
                figure.sign for figure in line.figures
            )
            self._maybe_surprised.update(line.names or [self._table.own(line.speaker)])
            self._maybe_surprised.update(names)
            as_a_state = any(t.value in ("est", "sont", "etes", "es") for t in clause.tokens)
            if line.by_referee and (about_rules or as_a_state) and not clause.hedged:
                self.surprised.update(dict.fromkeys(names, line))

    def _surprised_in(self, clause: Clause, line: Line) -> list[str]:
        if any(token.value == "vous" for token in clause.tokens) and not line.names:
            speakers = self._table.cast.speakers
            return [name for speaker in speakers if (name := self._table.own(speaker))]
        sentence = line.sentence(clause)
        names = clause.names()[:1] if clause.subject in clause.names() else []
        names = names or ([clause.subject] if clause.subject and clause.sure else [])
        place = next(n for n, other in enumerate(sentence) if other is clause)
        for earlier in reversed(sentence[:place]):
            if len(earlier.tokens) > 2 or not earlier.names():
                break
            names += earlier.names()
        return names

    def _note_change(self, line: Line, in_a_defence: bool) -> None:
        if not line.by_referee or in_a_defence or "instinct" not in line.topics:
            return
        signed = any(figure.sign for figure in line.figures) or bool(
            line.kinds & {"left", "bonus", "leave"}
        )
        loses = any(token.value in ("perd", "perds", "gagne", "gagnes") for token in line.tokens)
        general = not line.names and not line.kinds & {"you", "thee", "they"}
        if (signed or loses) and "surprised" not in line.kinds and not general:
            whom: Sequence[str | None] = line.names
            for name in whom or [None]:
                self._changed.setdefault(name, line.rank)

    def value(self, name: str, role: str) -> int | None:
        stated = self._stated.get(name, {}).get(role)
        on_file = self._table.cast.sheet(name).stats.get(role)
        if stated and (on_file is None or self._table.is_sheet(stated.line)):
            return stated.value
        return on_file

    def source(self, name: str) -> Line | None:
        stated = self._stated.get(name, {}).get("instinct")
        return stated.line if stated else None

    def is_altered(self, name: str, rank: int) -> bool:
        """Whether the referee changed that Instinct, by a wound or a favour, before that line."""
        return any(self._changed.get(whom, rank + 1) <= rank for whom in (name, None))

    def surprise(self, name: str, round: int, rank: int) -> int:
        """The penalty that is certainly due."""
        announced = name in self.surprised and self.surprised[name].rank <= rank
        return self._numbers["surprise_penalty"] if round == 1 and announced else 0

    def slot(self, name: str, round: int, rank: int) -> Slot:
        instinct, courage = self.value(name, "instinct"), self.value(name, "courage")
        if instinct is None:
            self._minutes.cannot_check(NO_INSTINCT(name=name))
        if instinct is None or self.is_altered(name, rank):
            return Slot(name, LAST, FIRST, PLACE(instinct="?", courage="?"))
        high = low = instinct - self.surprise(name, round, rank)
        if round == 1 and not self._maybe_surprised.isdisjoint((name, None)):
            low = instinct - self._numbers["surprise_penalty"]
        shown = PLACE(instinct=high, courage="?" if courage is None else courage)
        return Slot(
            name,
            (low, -_ANY if courage is None else courage),
            (high, _ANY if courage is None else courage),
            shown,
            self.surprised.get(name) if high < instinct else self.source(name),
        )
