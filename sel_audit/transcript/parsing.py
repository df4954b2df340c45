"""A whole transcript's text to acts, for a fight of the log."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import REFEREE, Act, InputError, Phrase, Transcript, join
from sel_audit.replay.notation import Notation
from sel_audit.transcript.grammar import BARE, PLACE, QUOTED
from sel_audit.transcript.printing import HEADINGS, WITH
from sel_audit.transcript.validation import RowReader

AT_ROW = Phrase("{name}, line {row}: {error}", "{name}, ligne {row} : {error}")
NO_PLACE = Phrase(
    "a row begins with the number of a line of the log, and a comment with #.",
    "une rangée commence par le numéro d'une ligne du journal, et un commentaire par #.",
)
OTHER_GAME = Phrase(
    "this transcript is for --rules {theirs}, not {ours}.",
    "cette transcription vaut pour --rules {theirs}, pas {ours}.",
)
_ROW = re.compile(rf"\s*({PLACE})(?:\s+|$)(.*)")
_HEADING = re.compile(
    rf"\s*(?:{'|'.join(HEADINGS.values())})\s+(\w+)"
    rf"(?:\s+(?:{'|'.join(WITH.values())})\s+({QUOTED}|{BARE}))?\s*(?:#.*)?",
    re.IGNORECASE,
)
_MOST_ERRORS = 10


class Row(Struct, frozen=True):
    number: int  # in the transcript's file
    place: str  # in the log
    text: str
    reader: str | None = None  # the second reader that its heading names


def sections(text: str, name: str, rules: str) -> list[list[Row]]:
    """The rows of each fight."""
    found: list[list[Row]] = [[]]
    reader = None
    for number, line in enumerate(text.splitlines(), 1):
        if heading := _HEADING.fullmatch(line):
            if heading[1].lower() != rules:
                error = OTHER_GAME(theirs=heading[1], ours=rules)
                raise InputError(AT_ROW(name=name, row=number, error=error))
            found.append([])
            reader = heading[2] and heading[2].strip('"')
        elif row := _ROW.fullmatch(line):
            found[-1].append(Row(number, row[1], row[2], reader))
        elif line.strip() and not line.lstrip().startswith("#"):
            raise InputError(AT_ROW(name=name, row=number, error=NO_PLACE()))
    return [rows for rows in found if rows]


def parse(
    rows: Iterable[Row],
    name: str,
    read: Transcript,
    notation: Notation,
    characters: Iterable[str] = (),
) -> Transcript:
    """The rows alone make the acts; `read` gives the lines. A die with no row stays, unbound."""
    reader = RowReader(read, notation, characters)
    by_place: dict[str, list[Act]] = {}
    errors = []
    for row in rows:
        try:
            acts = by_place.setdefault(row.place, [])
            acts += without_repeated_dice(acts, reader.row(row.place, row.text, REFEREE))
        except InputError as error:
            errors.append(AT_ROW(name=name, row=row.number, error=error.text))
            if len(errors) == _MOST_ERRORS:
                break
    if errors:
        raise InputError(join(errors, "\n"))
    return read.with_acts(_keeping_readers(read, chain.from_iterable(by_place.values())))


def _keeping_readers(read: Transcript, typed: Iterable[Act]) -> Iterator[Act]:
    """An act left as it was printed is still the reader's: the rules trust a referee's more."""
    printed: dict[int, list[Act]] = {}
    for act in read.acts:
        printed.setdefault(act.at.index, []).append(act)
    for act in typed:
        olds = printed.get(act.at.index, ())
        yield next((old for old in olds if replace(act, by=old.by) == old), act)


def without_repeated_dice(earlier: Iterable[Act], later: Iterable[Act]) -> list[Act]:
    """Naming a die twice does not make two."""
    rolled = {act.at.index for act in earlier if act.kind == "die"}
    return [act for act in later if act.kind != "die" or act.at.index not in rolled]
