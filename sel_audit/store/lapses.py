"""Notices, as a log's fights stream by, the decisions on them that no longer apply."""

from collections.abc import Mapping, Sequence

from sel_audit.events import Correction, Fight, Phrase, Ruling, Text
from sel_audit.parsers.source import Source
from sel_audit.pipeline.anchors import Rulings, played_in, subjects
from sel_audit.pipeline.following import decisions_applied
from sel_audit.store.corrections import stored_corrections
from sel_audit.store.database import Database
from sel_audit.store.sources import is_dated

LAPSED_HERE = Phrase(
    "These decisions no longer match anything in {source}, and were not applied: {numbers}. "
    '`sel-audit rulings "{source}"` shows them; --undo N takes one back.',
    "Ces décisions ne correspondent plus à rien dans {source}, et n'ont pas été appliquées : "
    '{numbers}. `sel-audit rulings "{source}"` les montre ; --undo N en annule une.',
)


class Lapses:
    """A file's name proves nothing, since the game gives every log the same: the dice decide."""

    def __init__(
        self,
        database: Database,
        source: Source,
        corrections: Sequence[Correction],
        rulings: Mapping[str, Ruling],
    ) -> None:
        """`corrections` and `rulings` are those that the source is judged with."""
        self._name, self._dated = source.name, is_dated(source)
        self._rulings = Rulings(rulings)
        self._placed = [c for c in corrections if not (c.setting or c.rewords)]
        placed = {correction.number for correction in corrections}
        self._anchors = {r.number: r.subject.anchor for r in rulings.values() if r.subject} | {
            correction.number: pin.spot.anchor
            for correction, pin in stored_corrections(database)
            if pin.spot.anchor and not (correction.setting or correction.number in placed)
        }
        self._met: set[int] = set()
        self._matched: set[int] = set()

    def see(self, fight: Fight) -> None:
        own = {(message.line, message.post) for message in fight.messages}
        self._met |= {c.number for c in self._placed if (c.line, c.post) in own}
        self._matched |= decisions_applied(fight)
        if self._anchors:
            self._met |= played_in(self._anchors, fight.messages, self._dated)
            about = subjects(fight.findings, fight.messages, self._dated)
            found = dict(zip((finding.id for finding in fight.findings), about, strict=True))
            matches = self._rulings.matches(found, [state.name for state in fight.fighters])
            self._matched |= {ruling.number for _, ruling in matches}  # replaced ones too

    def numbers(self, saw_all: bool) -> set[int]:
        """Once every fight was seen, a corrected line that is in none has lapsed too."""
        return (self._met | {c.number for c in self._placed if saw_all}) - self._matched

    def warnings(self, saw_all: bool) -> list[Text]:
        listed = ", ".join(map(str, sorted(self.numbers(saw_all))))
        return [LAPSED_HERE(source=self._name, numbers=listed)] if listed else []
