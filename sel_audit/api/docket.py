"""A referee's decisions on one log or one stored fight, for the command line and the desk alike.

Each call holds the database only while it runs, and records nothing that is stored already.
"""

import getpass
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from sel_audit.api.auditing import Request
from sel_audit.api.correcting import checked, find_question, result_of, uncounted
from sel_audit.api.decisions import Decision, decisions_in
from sel_audit.api.opening import open_log
from sel_audit.api.setup import DATABASE_FILE, Setup
from sel_audit.events import Correction, Fight, InputError, Message, Phrase, Ruling, Status, Text
from sel_audit.events.question import place_name, place_of
from sel_audit.parsers.source import Source
from sel_audit.pipeline.anchors import subjects
from sel_audit.pipeline.fights import find_fights
from sel_audit.pipeline.judging import Rereading
from sel_audit.pipeline.places import places_named
from sel_audit.reports.origin import Origin
from sel_audit.store import deciding
from sel_audit.store.copies import fight_marks
from sel_audit.store.corrections import Pinned, pin_of, placed_in
from sel_audit.store.database import Database, reading, writing
from sel_audit.store.deciding import Recorded
from sel_audit.store.decisions import answer_in_force
from sel_audit.store.judging import decisions_on
from sel_audit.store.recall import Wanted, fights_now, recall
from sel_audit.store.rejudging import UNCHANGED, Changes, changes_between
from sel_audit.store.rulings import Accusation, Signature
from sel_audit.store.sources import is_dated
from sel_audit.store.spots import find_line, spots_of
from sel_audit.transcript.editing import answer_to

NEEDS_REASON = Phrase(
    'A ruling needs its reason: --reason "...".',
    'Une décision doit être motivée : --reason "...".',
)
CANCEL_UPHOLDS = Phrase("--cancel goes with --uphold.", "--cancel s'emploie avec --uphold.")
NO_SUCH_FINDING = Phrase(
    'No finding of {source} has the id "{id}". `sel-audit audit`, with the same flags, lists them.',
    "Aucun constat de {source} n'a l'identifiant « {id} ». `sel-audit audit`, avec les mêmes "
    "options, en donne la liste.",
)

_Reader = Callable[[Database | None], list[Fight]]


class _SameAnswer(Exception):
    """Rolls back the undoing that brought a question up again, to tell which choice was meant."""


@dataclass(frozen=True)
class Outcome:
    recorded: tuple[int, ...]  # the decisions' numbers; none if they were stored already
    fight: Fight | None  # the one decided on, as it now stands
    changes: Changes
    warnings: tuple[Text, ...] = ()
    corrections: Sequence[Correction] = ()  # those recorded
    before: Sequence[Fight] = ()


class Docket:
    """`fights` stay current. Not to be shared between threads."""

    def __init__(self, source: Source, setup: Setup, read: _Reader) -> None:
        self.source, self.setup = source, setup
        self.path = setup.db_path or Path(DATABASE_FILE)
        self.fights: list[Fight] = []
        self.is_sound = False  # for a caller who has checked the file, and watches it
        self._read = read
        self._is_whole = True
        self._added: list[Correction] = []

    @classmethod
    def of(cls, request: Request) -> "Docket":
        """One log; or, if its file is gone, the latest stored source of its name."""
        source, setup = open_log(request)
        docket = cls(source, setup, partial(_fights_of, source, setup))
        with docket._reading() as database:
            docket.fights = docket._read(database)
        return docket

    @classmethod
    def stored(cls, path: Path, fight_id: str) -> "Docket":
        """One stored fight, under its own settings. Only its evening is read."""
        with reading(path) as database:
            recalled = recall(database, Wanted(fight_id))
        setup = Setup.stored(recalled.house, path)
        docket = cls(recalled.source, setup, partial(fights_now, recalled))
        docket.fights, docket._is_whole = [recalled.fight], False
        return docket

    @property
    def fight(self) -> Fight:
        return self.fights[-1]

    @property
    def origin(self) -> Origin:
        return self.setup.origin(self.source)

    def read_otherwise(self, reread: Rereading) -> list[Fight]:
        with self._reading() as database:
            return _fights_of(self.source, self.setup, database, reread)

    def decisions(self) -> list[Decision]:
        """Those that bear on these fights, or were made on this file."""
        with self._reading() as database:
            if database is None:
                return []
            return decisions_in(database, self.source, self.setup, self.fights, self._is_whole)

    def line(self, line: int, post: int | None = None) -> Message:
        return find_line(self.source, line, post)

    def fight_at(self, line: int, post: int | None) -> Fight | None:
        """The fight that holds a line; or else the first that rests on it, as on a sheet."""
        own = ((fight, fight.messages) for fight in self.fights)
        earlier = ((f, f.transcript.lines) for f in self.fights if f.transcript)
        for fight, lines in (*own, *earlier):
            if any((message.line, message.post) == (line, post) for message in lines):
                return fight
        return None

    def answer(
        self, question_id: str, key: str, *, by: str | None = None, reason: str | None = None
    ) -> Outcome:
        """Another answer to the same question takes the place of the first."""
        if not self.path.exists():
            find_question(self.fights, question_id, key, self.source.name)

        def decide(database: Database) -> Recorded:
            former = answer_in_force(database, question_id, self.setup.game.name)
            fights = self._read(database) if former else self.fights
            is_replaced = not _asking(fights, question_id)
            if former and is_replaced:
                deciding.undo(database, former[0], signed(by, reason))
                fights = self._read(database)
            fight, question, choice = find_question(fights, question_id, key, self.source.name)
            if is_replaced and former and former[1] == choice.key:
                raise _SameAnswer
            assert fight.transcript
            correction = answer_to(question, choice, fight.transcript, self.setup.notation)
            new = self._pinned([(replace(correction, by=by, reason=reason), fight)])
            return self._add(database, new, question=question.id, choice=choice.key)

        try:
            return self._decide(decide, _asking(self.fights, question_id))
        except _SameAnswer:
            return Outcome((), self.fights[0] if len(self.fights) == 1 else None, UNCHANGED)

    def correct(self, corrections: Sequence[Correction], fight: Fight | None = None) -> Outcome:
        """`fight` says whose rows those of line 0, or of lines before any fight, are."""
        return self.correct_each([(c, fight or self.fight_at(c.line, c.post)) for c in corrections])

    def correct_each(self, corrections: Sequence[tuple[Correction, Fight | None]]) -> Outcome:
        if not corrections:
            return Outcome((), None, UNCHANGED)
        pinned = self._pinned(corrections)

        def decide(database: Database) -> Recorded:
            standing = [correction for correction, _ in placed_in(database, self.source)]
            new = _not_yet(pinned, standing)
            return self._add(database, new) if new else ((), UNCHANGED)

        return self._decide(decide, corrections[0][1])

    def set_result(
        self,
        fight: Fight,
        winners: Sequence[str],
        *,
        by: str | None = None,
        reason: str | None = None,
    ) -> Outcome:
        """No winner makes a draw."""
        result = result_of(fight, winners, self.setup)
        return self.correct([replace(result, by=by, reason=reason)], fight)

    def rule(
        self,
        finding_id: str,
        status: Status,
        reason: str,
        *,
        cancel: bool = False,
        by: str | None = None,
    ) -> Outcome:
        ruling = ruling_of(status, reason, cancel, by)
        fight, accusation = self.accusation(finding_id)
        rules = self.setup.game.name
        return self._decide(lambda db: deciding.rule(db, accusation, ruling, rules), fight)

    def accusation(self, finding_id: str) -> tuple[Fight, Accusation]:
        for fight in self.fights:
            for finding in fight.findings:
                if finding.id == finding_id:
                    about = subjects(fight.findings, fight.messages, is_dated(self.source))
                    place = fight.source, finding.at.line, finding.at.post
                    return fight, Accusation(finding_id, about[finding_id], *place)
        raise InputError(NO_SUCH_FINDING(id=finding_id, source=self.source.name))

    def undo(self, number: int, *, by: str | None = None, reason: str | None = None) -> Outcome:
        decided = (fight for fight in self.fights if number in fight.decisions)
        undo = partial(deciding.undo, number=number, signature=signed(by, reason))
        return self._decide(undo, next(decided, None), create=False)

    def _decide(
        self, decide: Callable[[Database], Recorded], fight: Fight | None, create: bool = True
    ) -> Outcome:
        before, self._added = self.fights, []
        with writing(self.path, create=create, is_sound=self.is_sound) as database:
            with database.transaction():
                numbers, stored = decide(database)
                fights = self._read(database)
            self.fights, warnings = (
                fights,
                (*database.warnings, *uncounted(self._added, self.setup)),
            )
        changes = changes_between(before, self.fights, stored)
        now = fight.again_in(self.fights) if fight else None
        only = self.fights[0] if len(self.fights) == 1 else None
        return Outcome(numbers, now or only, changes, warnings, self._added, before)

    def _add(self, database: Database, new: Sequence[Pinned], **details: object) -> Recorded:
        self._added = [correction for correction, _ in new]
        rules, name = self.setup.game.name, self.source.name
        return deciding.correct(database, new, rules, source=name, **details)

    def _pinned(self, given: Iterable[tuple[Correction, Fight | None]]) -> list[Pinned]:
        """Checked, signed, and tied to their lines."""
        ready, lines = [], []
        for correction, fight in checked(given, self.setup):
            correction = replace(correction, by=signed(correction.by, None).author)
            known = (*fight.transcript.lines, *fight.messages) if fight and fight.transcript else ()
            by_name = {place_of(message): message for message in known}
            own = by_name.get(place_of(correction))
            lines.append(own or self.line(correction.line, correction.post))
            lines += [by_name[name] for name in places_named(correction)]
            ready.append((correction, fight_marks(fight) if fight else []))
        spots = {place_name(*place): spot for place, spot in spots_of(self.source, lines).items()}
        return [pin_of(correction, spots, marks) for correction, marks in ready]

    @contextmanager
    def _reading(self) -> Iterator[Database | None]:
        if self.path.exists():
            with reading(self.path) as database:
                yield database
        else:
            yield None


def signed(by: str | None, reason: str | None) -> Signature:
    try:
        return Signature(by or getpass.getuser(), reason)
    except (OSError, KeyError, ImportError):  # an account with no name
        return Signature(None, reason)


def ruling_of(status: Status, reason: str, cancel: bool, by: str | None) -> Ruling:
    if not reason.strip():
        raise InputError(NEEDS_REASON())
    if cancel and status is not Status.UPHELD:
        raise InputError(CANCEL_UPHOLDS())
    return Ruling(status, reason, signed(by, None).author, cancels=cancel)


def _asking(fights: Iterable[Fight], question_id: str) -> Fight | None:
    return next((f for f in fights if question_id in {q.id for q in f.all_questions}), None)


def _not_yet(new: Sequence[Pinned], standing: Sequence[Correction]) -> list[Pinned]:
    """Without those of a line whose latest corrections are these very ones."""

    def by_place(corrections: Iterable[Correction]) -> dict[object, list[Correction]]:
        rows: dict[object, list[Correction]] = defaultdict(list)
        for c in corrections:
            rows[c.line, c.post, c.outside].append(replace(c, by=None, reason=None, number=0))
        return rows

    old = by_place(standing)
    done = {
        at for at, cs in by_place(c for c, _ in new).items() if old.get(at, [])[-len(cs) :] == cs
    }
    return [p for p in new if (p[0].line, p[0].post, p[0].outside) not in done]


def _fights_of(
    source: Source, setup: Setup, database: Database | None, reread: Rereading | None = None
) -> list[Fight]:
    corrections, rulings = decisions_on(database, source, setup.game.name) if database else ([], {})
    return list(find_fights(source, setup.game, setup.settings, corrections, rulings, reread))
