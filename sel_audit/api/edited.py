"""A transcript that a referee edited, in the place of the reader's."""

from pathlib import Path

from sel_audit.api.setup import Setup, read_typed
from sel_audit.events import Fight, InputError, Phrase, Transcript
from sel_audit.events.question import place_of

EMPTY = Phrase(
    "{name} holds no row of a transcript.", "{name} ne contient aucune rangée de transcription."
)
NO_SUCH_FIGHT = Phrase(
    "{name}, line {row}: no fight of {source} has a line {place}. Is this its transcript?",
    "{name}, ligne {row} : aucun combat de {source} n'a de ligne {place}. Est-ce bien sa "
    "transcription ?",
)


class EditedTranscript:
    """Call it with each transcript that is read. The fights that it leaves out stay as they are."""

    def __init__(self, path: str | Path, setup: Setup) -> None:
        from sel_audit.transcript.parsing import sections  # its grammar is slow to load

        self.name = str(path)
        self._setup = setup
        self._unused = sections(read_typed(Path(path)), self.name, setup.game.name)
        self._covered: dict[int, str | None] = {}  # by first line: the second reader, if any
        if not self._unused:
            raise InputError(EMPTY(name=self.name))

    def __call__(self, read: Transcript) -> Transcript:
        from sel_audit.transcript.parsing import parse

        places = set(map(place_of, read.messages))
        rows = next((rows for rows in self._unused if rows[len(rows) // 2].place in places), None)
        if rows is None:
            return read
        self._unused.remove(rows)
        self._covered[read.messages[0].index] = rows[0].reader
        game, settings = self._setup.game, self._setup.settings
        return parse(rows, self.name, read, game.notation(settings), settings.campaign.characters)

    def covers(self, fight: Fight) -> bool:
        return fight.messages[0].index in self._covered

    def reader_of(self, fight: Fight) -> str | None:
        return self._covered.get(fight.messages[0].index)

    def require_used(self, source: str) -> None:
        for rows in self._unused:
            row = rows[len(rows) // 2]
            raise InputError(
                NO_SUCH_FIGHT(name=self.name, row=row.number, source=source, place=row.place)
            )
