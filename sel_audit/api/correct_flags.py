"""From the flags of `correct` to decisions on a docket."""

import re
from pathlib import Path

from msgspec.structs import replace

from sel_audit.api.auditing import NO_SUCH_FIGHT
from sel_audit.api.correcting import die_for, with_counts_kept
from sel_audit.api.docket import Docket, Outcome
from sel_audit.api.selection import LAST, Selection
from sel_audit.api.transcripts import EditedTranscript, corrections_between
from sel_audit.events import HEAD, Correction, Fight, InputError, Message, Phrase
from sel_audit.reports.wording import FIGHTS
from sel_audit.store.decisions import State
from sel_audit.store.spots import place_text

WHICH_FIGHT = Phrase(
    "{source} holds {found}. Say which with --fight N; `sel-audit fights` lists them.",
    "{source} contient {found}. Dites lequel avec --fight N ; `sel-audit fights` les liste.",
)
BAD_PLACE = Phrase(
    "{flag} takes a line, such as 41; in a thread, a post and its line, such as 3.2.",
    "{flag} attend une ligne, comme 41 ; dans un sujet, un message et sa ligne, comme 3.2.",
)
NOTHING_TO_UNDO = Phrase(
    "There is no correction to take back at {place}.",
    "Il n'y a aucune correction à annuler à {place}.",
)
NO_RESULT = Phrase(
    "No result was set for fight {number}.", "Aucun résultat n'a été fixé pour le combat {number}."
)


def one_fight(docket: Docket, selection: Selection) -> Fight:
    fights = [fight for fight in docket.fights if selection.wants(fight)]
    found = FIGHTS(len(docket.fights))
    if not fights:
        raise InputError(NO_SUCH_FIGHT(fight=selection.fight or 1, found=found))
    if len(fights) > 1 and selection.fight != LAST:
        raise InputError(WHICH_FIGHT(source=docket.source.name, found=found))
    return fights[-1]


def correct_line(
    docket: Docket, given: Correction, selection: Selection, purpose: str | None
) -> Outcome:
    """`given` may leave out its post, where only one has such a line."""
    if given.line == HEAD.line and given.acts:
        return docket.correct([given], one_fight(docket, selection))
    line = docket.line(given.line, given.post)
    fight = (
        one_fight(docket, selection) if selection.fight else docket.fight_at(line.line, line.post)
    )
    if purpose:
        binding = die_for(line, _line_called(docket, purpose, line), fight, docket.setup)
        given = replace(given, adds=binding.adds)
    if given.acts:
        given = replace(given, acts=with_counts_kept(given.acts, line, fight, docket.setup))
    return docket.correct([replace(given, post=line.post)], fight)


def _line_called(docket: Docket, place: str, near: Message) -> Message:
    """In a thread, a bare number is first sought in the same post."""
    line, post = line_and_post(place, "--for")
    if post is None and docket.fight_at(line, near.post):
        return docket.line(line, near.post)
    return docket.line(line, post)


def line_and_post(place: str, flag: str) -> tuple[int, int | None]:
    """As a transcript writes it, 3.2, or an audit, #3:2."""
    if not (found := re.fullmatch(r"#?(?:(\d{1,18})[.:])?(\d{1,18})", place.strip())):
        raise InputError(BAD_PLACE(flag=flag))
    return int(found[2]), int(found[1]) if found[1] else None


def transcript_corrections(
    docket: Docket, path: str | Path, by: str | None, reason: str | None
) -> list[tuple[Correction, Fight | None]]:
    game, settings = docket.setup.game, docket.setup.settings
    edited = EditedTranscript(path, docket.setup)
    fights = docket.read_otherwise(edited)
    edited.require_used(docket.source.name)
    return [
        (replace(correction, by=by, reason=reason, reader=edited.reader_of(fight)), read)
        for fight in filter(edited.covers, fights)
        if (read := fight.again_in(docket.fights))
        for correction in corrections_between(read, fight, game, settings)
    ]


def last_correction(
    docket: Docket, selection: Selection, line: int | None, post: int | None
) -> int:
    """The number of the last one on that line; with no line, of the fight's result."""
    if line is None:
        fight = one_fight(docket, selection)
        numbers = [c.number for c in fight.corrections if c.outside == Correction.END]
        if not numbers:
            raise InputError(NO_RESULT(number=fight.number))
        return numbers[-1]
    place = (line, post if line == HEAD.line else docket.line(line, post).post)
    applied = [c for fight in docket.fights for c in fight.corrections]
    numbers = [c.number for c in applied if (c.line, c.post) == place]
    numbers += [
        decision.number
        for decision in docket.decisions()
        if (decision.line, decision.post) == place
        and not (decision.finding_id or decision.state is State.UNDONE)
        and decision.number not in {c.number for c in applied}
    ]
    if not numbers:
        raise InputError(NOTHING_TO_UNDO(place=place_text(docket.source.name, *place)))
    return max(numbers)
