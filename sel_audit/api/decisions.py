"""Decisions as a referee reads them."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import asdict, replace

from sel_audit.api.rules import title_of
from sel_audit.api.setup import Setup, settings_from
from sel_audit.events import Correction, Fight, Text, join
from sel_audit.parsers.source import Source
from sel_audit.pipeline.anchors import Rulings
from sel_audit.reports.corrections import correction_gist
from sel_audit.reports.wording import ruling_gist
from sel_audit.store.corrections import moved_into, stored_corrections, table_answers
from sel_audit.store.database import Database
from sel_audit.store.decisions import Decided, Entry, Lapses, State, decided
from sel_audit.store.judging import decisions_on
from sel_audit.store.sources import is_dated


class Decision(Entry, frozen=True):
    what: Text

    @property
    def is_on_a_line(self) -> bool:
        """A result's line only names its fight."""
        return bool(self.line) and self.kind != "result"


def all_decisions(database: Database) -> list[Decision]:
    return [_worded(one) for one in decided(database)]


def decisions_in(
    database: Database, source: Source, setup: Setup, fights: Sequence[Fight], whole: bool
) -> list[Decision]:
    """Those that bear on these fights; if they are the `whole` source, all that were made on it."""
    every = decided(database)
    own = {place for fight in fights for place in fight.places}
    places = {
        n: at for n, at in _places(database, every, source, fights).items() if whole or at in own
    }
    in_force = {number for fight in fights for number in fight.decisions}
    in_force |= {answer.number for answer in table_answers(database, setup.game.name)}
    lapses = Lapses(database, source, *decisions_on(database, source, setup.game.name))
    for fight in fights:
        lapses.see(fight)
    known = {*places, *in_force, *lapses.numbers(whole)}
    name, found = PurePath(source.name).name, []
    for entry, what, rules in every:
        is_within = whole or (entry.line, entry.post) in own
        is_ours = is_within and PurePath(entry.source or "").name == name
        if not (is_ours or entry.number in known):
            continue
        if entry.number in places:
            line, post = places[entry.number]
            entry = replace(entry, source=source.name, line=line, post=post)
        rewords = isinstance(what, Correction) and what.rewords
        if entry.number in in_force:
            entry = replace(entry, state=State.IN_FORCE)
        elif entry.state is not State.UNDONE:
            state = State.UNMATCHED
            if entry.number in places and (rewords or entry.finding_id):
                state = State.IN_FORCE if rewords else State.REPLACED
            entry = replace(entry, state=state)
        found.append(_worded(Decided(entry, what, rules), setup))
    return found


def _places(
    database: Database,
    every: Sequence[Decided],
    source: Source,
    fights: Sequence[Fight],
) -> dict[int, tuple[int, int | None]]:
    """By number, where the source has each decision, even one that was undone."""
    places = {
        c.number: (c.line, c.post)
        for c, _ in moved_into(source, stored_corrections(database, "facts.rulings"))
    }
    rulings = {str(e.number): what for e, what, _ in every if not isinstance(what, Correction)}
    by_subject = Rulings(rulings)
    for fight in fights:
        lines = {finding.id: finding.at for finding in fight.findings}
        numbers = [(id_, r.number) for id_, r in by_subject.in_fight(fight, is_dated(source))]
        numbers += [(e.finding_id, e.number) for e, *_ in every if e.finding_id in lines]
        places |= {number: (lines[id_].line, lines[id_].post) for id_, number in numbers}
    return places


def _worded(one: Decided, setup: Setup | None = None) -> Decision:
    entry, what, rules = one
    if setup is None or rules not in (None, setup.game.name):
        setup = Setup(*settings_from("", "", rules))
    if isinstance(what, Correction):
        return Decision(**asdict(entry), what=correction_gist(what, setup.notation))
    text = ruling_gist(what)
    if subject := what.subject:
        text = join([text, join([subject.actor, title_of(subject.rule, setup.game)])], " · ")
    return Decision(**asdict(entry), what=text)
