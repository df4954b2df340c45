"""An assistant's answer, as it comes, to acts that the log allows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sel_audit.events import Act, InputError, Message, Phrase, Text, Transcript
from sel_audit.events.question import place_of
from sel_audit.replay.notation import Notation
from sel_audit.transcript.grammar import PLACE
from sel_audit.transcript.validation import RowReader

LONGEST = 2_000_000  # characters
TOO_LONG = Phrase(
    "The assistant's answer is over {limit} characters.",
    "La réponse de l'assistant dépasse {limit} caractères.",
)
BAD_ROW = Phrase("row {place}: {error}", "rangée {place} : {error}")

_FENCE = re.compile(r"\s*(?:```|~~~)")
_ROW = re.compile(rf"[\s`*>|-]{{0,8}}L?({PLACE})[.:)]?[\s|]+([^\s\[].*)")
_THINKING = "</think>"


@dataclass
class Answer:
    """What `reader` made of one fight. It may come in several texts."""

    transcript: Transcript
    notation: Notation
    reader: str
    characters: Iterable[str] = ()
    rows: dict[str, list[Act]] = field(default_factory=dict)  # by place
    errors: dict[str, Text] = field(default_factory=dict)  # by place

    def __post_init__(self) -> None:
        self._rows = RowReader(self.transcript, self.notation, self.characters)

    def add(self, text: str, asked: Iterable[Message] = ()) -> None:
        """Its rows replace those of the same line, but for row 0. `asked` may narrow the lines."""
        if len(text) > LONGEST:
            raise InputError(TOO_LONG(limit=LONGEST))
        found = sorted(dict.fromkeys(_rows_in(text)), key=lambda row: row[0] != "0")
        if wanted := set(map(place_of, asked)):
            others = set(map(place_of, self.transcript.lines)) - wanted - {"0"}
            found = [row for row in found if row[0] not in others]
        for place in {place for place, _ in found}:
            self.errors.pop(place, None)
            if place != "0":
                self.rows.pop(place, None)
        for place, row in found:
            try:
                self._keep(place, self._rows.row(place, row, self.reader))
            except InputError as error:
                self.errors[place] = BAD_ROW(place=place, error=error.text)

    def _keep(self, place: str, acts: list[Act]) -> None:
        kept = self.rows.setdefault(place, [])
        earlier = list(kept)
        kept += (
            act
            for act in acts
            if act.kind not in self.notation.internal and not any(map(act.says_the_same, earlier))
        )


def _rows_in(text: str) -> list[tuple[str, str]]:
    """If code blocks hold rows, what lies outside them is prose."""
    found = list(_candidates(text.rpartition(_THINKING)[2]))
    fenced = [(place, row) for is_fenced, place, row in found if is_fenced]
    return fenced or [(place, row) for _, place, row in found]


def _candidates(text: str) -> Iterator[tuple[bool, str, str]]:
    is_fenced = False
    for line in text.splitlines():
        if _FENCE.match(line):
            is_fenced = not is_fenced
        elif row := _ROW.fullmatch(line):
            yield is_fenced, row[1], re.sub(r"^([^\s:]+): ", r"\1 ", row[2].rstrip("`| \t"))
