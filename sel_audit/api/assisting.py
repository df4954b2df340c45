"""A second reading of one fight: its form, the answer, and the decisions that store it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from sel_audit.assistant.answer import Answer
from sel_audit.assistant.form import Form
from sel_audit.assistant.merging import merged
from sel_audit.campaign import Settings
from sel_audit.campaign.loading import parse_campaign
from sel_audit.events import Correction, Fight, InputError, Language, Phrase, Text, Transcript
from sel_audit.parsers.detect import read_bytes
from sel_audit.pipeline.fights import find_fights
from sel_audit.replay.game import Game
from sel_audit.replay.gate import verdict
from sel_audit.transcript.editing import differences
from sel_audit.transcript.printing import Printer

ANY_ASSISTANT = "assistant"
NO_ROW = Phrase(
    "The assistant's answer holds no row that fits this fight. Give it the form again.",
    "La réponse de l'assistant ne contient aucune rangée qui convienne à ce combat. Redonnez-lui "
    "le formulaire.",
)
LEFT_OUT = Phrase(
    "The built-in reading stands for the assistant's {error}",
    "La lecture intégrée reste seule pour cette {error}",
)
MORE_LEFT_OUT = Phrase(
    "{count} more of its rows were refused.", "{count} autres de ses rangées ont été refusées."
)
WILL_SEND = Phrase(
    "{count} lines of this fight's table chat, and its fighters' sheets, go to {url}.",
    "{count} lignes de ce combat, et les fiches de ses combattants, partent vers {url}.",
)
BAD_ADDRESS = Phrase(
    "An assistant's address looks like http://localhost:11434/v1, with no password or key in it.",
    "L'adresse d'un assistant ressemble à http://localhost:11434/v1, sans mot de passe ni clé.",
)
_ADDRESS = re.compile(r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?(?:/[\w.~/-]*)?", re.ASCII)
_EXAMPLES, _ERRORS_SHOWN = 4, 10


@dataclass(frozen=True)
class Merged:
    transcript: Transcript
    reader: str
    warnings: tuple[Text, ...]
    corrections: tuple[Correction, ...]  # they store it


@dataclass(frozen=True)
class SecondReading:
    fight: Fight
    game: Game
    settings: Settings
    lang: Language = "en"

    def form(self) -> str:
        return self._form().text()

    def notice(self, url: str) -> Text:
        """To be shown before `ask`."""
        return WILL_SEND(count=len(self._form().lines), url=checked_address(url))

    def merge(self, text: str, reader: str = ANY_ASSISTANT) -> Merged:
        answer = self._answer(reader)
        answer.add(text)
        return self._merged(answer)

    def ask(self, url: str, model: str) -> Merged:
        from sel_audit.assistant.endpoint import KEY_VARIABLE, Endpoint  # slow to load

        answer = self._answer(model)
        key = os.environ.get(KEY_VARIABLE, "").strip()
        Endpoint(checked_address(url), model, key).fill(self._form(), answer)
        return self._merged(answer)

    def text(self, result: Merged) -> str:
        printer = Printer(self.game.notation(self.settings), self.lang)
        return "".join(f"{row}\n" for row in printer.transcript(result.transcript, result.reader))

    @property
    def _transcript(self) -> Transcript:
        assert self.fight.transcript
        return self.fight.transcript

    def _form(self) -> Form:
        return Form(self.game, self.settings, self._transcript, _examples(self.game), self.lang)

    def _answer(self, reader: str) -> Answer:
        notation = self.game.notation(self.settings)
        return Answer(self._transcript, notation, reader, self.settings.campaign.characters)

    def _merged(self, answer: Answer) -> Merged:
        if not any(answer.rows.values()):
            raise InputError(NO_ROW())
        both = merged(answer, partial(verdict, self.game, settings=self.settings))
        changed = differences(self._transcript, both, answer.notation)
        warnings = [LEFT_OUT(error=error) for error in answer.errors.values()]
        if len(warnings) > _ERRORS_SHOWN:
            warnings[_ERRORS_SHOWN:] = [MORE_LEFT_OUT(count=len(warnings) - _ERRORS_SHOWN)]
        corrections = tuple(replace(correction, reader=answer.reader) for correction in changed)
        return Merged(both, answer.reader, tuple(warnings), corrections)


def checked_address(url: str) -> str:
    """It is shown and may be stored, so it holds no secret."""
    if not _ADDRESS.fullmatch(url):
        raise InputError(BAD_ADDRESS())
    return url


def _examples(game: Game) -> list[Transcript]:
    """Of the examples that the game's checks give, the few that show most of its acts."""
    pool, chosen, seen = list(_readings(game)), [], set[str]()
    for _ in range(min(_EXAMPLES, len(pool))):
        best = max(pool, key=lambda transcript: len(_shown_by(transcript) - seen))
        pool.remove(best)
        chosen.append(best)
        seen |= _shown_by(best)
    return chosen


def _readings(game: Game) -> Iterator[Transcript]:
    for check in game.checks:
        settings = Settings(game.rulebook, parse_campaign(check.campaign, "", game.rulebook))
        source = read_bytes(check.illegal.encode(), "example.txt", modified=datetime.now())
        yield from (f.transcript for f in find_fights(source, game, settings) if f.transcript)


def _shown_by(transcript: Transcript) -> set[str]:
    return {word for act in transcript.acts for word in (act.kind, *act.figures)}
