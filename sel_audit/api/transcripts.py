"""How fights were read, as text; a referee's edit of it; and the decisions that it amounts to."""

from collections.abc import Iterator
from pathlib import Path

from sel_audit.api.setup import Setup, read_typed
from sel_audit.campaign import Settings
from sel_audit.events import Correction, Fight, InputError, Language, Phrase, Transcript
from sel_audit.events.question import place_of
from sel_audit.replay.game import Game
from sel_audit.replay.gate import verdict
from sel_audit.transcript.editing import amended, bound, differences
from sel_audit.transcript.parsing import parse, sections
from sel_audit.transcript.printing import Printer

EMPTY = Phrase(
    "{name} holds no row of a transcript.", "{name} ne contient aucune rangée de transcription."
)
NO_SUCH_FIGHT = Phrase(
    "{name}, line {row}: no fight of {source} has a line {place}. Is this its transcript?",
    "{name}, ligne {row} : aucun combat de {source} n'a de ligne {place}. Est-ce bien sa "
    "transcription ?",
)


def shown(fight: Fight) -> Transcript:
    """With what each die was taken for."""
    assert fight.transcript
    return bound(fight.transcript, fight.dice)


def transcript_text(fight: Fight, game: Game, settings: Settings, lang: Language) -> str:
    rows = Printer(game.notation(settings), lang).transcript(shown(fight))
    return "".join(f"{row}\n" for row in rows)


def corrections_between(
    read: Fight, edited: Fight, game: Game, settings: Settings
) -> Iterator[Correction]:
    """The rows that differ; then the dice that these rows alone would bind otherwise."""
    assert read.transcript
    notation, wanted = game.notation(settings), shown(edited)
    changed = list(differences(shown(read), wanted, notation))
    yield from changed
    result, _ = amended(read.transcript, changed, notation, settings.campaign.characters)
    if changed and (replay := verdict(game, result, settings)):
        yield from differences(bound(result, replay.dice), wanted, notation)


class EditedTranscript:
    """Call it with each transcript that is read. The fights that it leaves out stay as they are."""

    def __init__(self, path: str | Path, setup: Setup) -> None:
        self.name = str(path)
        self._setup = setup
        self._unused = sections(read_typed(Path(path)), self.name, setup.game.name)
        self._covered: dict[int, str | None] = {}  # by first line: the second reader, if any
        if not self._unused:
            raise InputError(EMPTY(name=self.name))

    def __call__(self, read: Transcript) -> Transcript:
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
