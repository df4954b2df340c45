"""From a source's messages to the transcripts of what may be fights."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from sel_audit.campaign import Settings
from sel_audit.events import DIE, HEAD, UNREAD, Act, Message, Transcript
from sel_audit.french.cast import Cast, under_one_name
from sel_audit.french.creatures import creature_names, running_the_fight
from sel_audit.games.sel.book import CONTESTS, DEFENCES, Book, book_of
from sel_audit.games.sel.notation import claim_act, deed_act, notation
from sel_audit.games.sel.read import cues
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.fights import Stretch, stretches
from sel_audit.games.sel.read.lines import Line, Reader
from sel_audit.games.sel.read.sheets import SheetReader, campaign_sheet
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.notation import Notation
from sel_audit.replay.scenes import scenes
from sel_audit.replay.sureness import Sureness


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    reader = Reader(book_of(settings))
    for heard in scenes(messages):
        scene = under_one_name(settings.campaign, heard)
        cast = Cast(settings.campaign, scene)
        for stretch in stretches(reader.lines(scene, cast), reader.book):
            if not _has_no_action_points(stretch):
                yield _transcript(stretch, reader, cast)


def _has_no_action_points(stretch: Stretch) -> bool:
    """A table that says so, and never speaks of them again, plays another game."""
    lines = (*stretch.opening, *stretch.lines)
    opening = takewhile(lambda line: not line.message.roll, lines)
    said = [clause for line in opening for clause in line.clauses if clause.has("pa")]
    denied = sum(c.has("negation") and not (c.question or c.has("me", "you")) for c in said)
    return 0 < denied == sum(clause.has("pa") for line in lines for clause in line.clauses)


def _transcript(stretch: Stretch, reader: Reader, scene_cast: Cast) -> Transcript:
    book = reader.book
    cast, vague = _with_creatures(stretch, book, scene_cast)
    lines = [*stretch.opening, *stretch.lines]
    if cast is not scene_cast:
        lines = reader.lines((line.message for line in lines), cast)
    played = lines[len(stretch.opening) :]
    rollers = dict.fromkeys(m.speaker for line in played if (m := line.message).roll and m.speaker)
    fighters = [
        n for speaker in rollers for n in (cast.character(speaker), *cast.played_by(speaker))
    ]
    acts = cast.acts(vague) + [
        Act(HEAD, "creature", name, figures={"player": name}).doubted("unsure")
        for name in sorted(vague & cast.referees)
    ]
    for name in fighters:
        acts += campaign_sheet(name, cast.sheet(name), reader.lexicon)
    sheets, kinds = SheetReader(fighters, book, cast), notation(book.settings)
    first_action = len(stretch.opening) + _first_action(played, fighters, book)
    for rank, line in enumerate(lines):
        acts += sheets.opening(line) if rank < first_action else sheets.in_passing(line)
        if rank >= len(stretch.opening):
            acts += _acts_of(line, cast, kinds)
        acts += cues.of_line(lines, rank, cast, book)
    return Transcript.of("sel", (line.message for line in lines), acts)


def _acts_of(line: Line, cast: Cast, kinds: Notation) -> Iterator[Act]:
    speaker = line.message.speaker and cast.character(line.message.speaker)
    if line.message.roll:
        yield Act(line.message, DIE, speaker)
    for said in line.statements:
        yield deed_act(said, kinds) if isinstance(said, Deed) else claim_act(said, kinds)
    if line.unread:
        yield Act(line.message, UNREAD, speaker)


def _first_action(lines: Sequence[Line], fighters: Sequence[str], book: Book) -> int:
    """The rank of the line at which the table stops settling things, and plays."""
    declared: dict[str | None, int] = {}
    for rank, line in enumerate(lines):
        roll, speaker = line.message.roll, line.message.speaker
        if roll and roll.high != book.numbers["initiative_die"]:
            return declared.get(speaker, min(declared.values(), default=rank))
        if roll:
            declared.clear()
        for deed in line.deeds:
            if deed.actor not in fighters or deed.action in DEFENCES or deed.free:
                continue
            if deed.action == "spell" and deed.sureness is Sureness.FIRM:
                return rank
            if deed.action in book.rolled or deed.action in CONTESTS:
                declared[speaker] = rank
            elif deed.sureness > Sureness.UNLIKELY:
                return rank
    return len(lines)


def _with_creatures(stretch: Stretch, book: Book, cast: Cast) -> tuple[Cast, set[str]]:
    """Gives a referee who rolls with no sheets the creatures that their own words name."""
    gists = [line.gist(book) for line in (*stretch.opening, *stretch.lines)]
    referees = cast.referees or running_the_fight(gists, cast, DIALECT)
    rolls = [line.message for line in stretch.lines if line.message.roll]
    sheetless = [
        name
        for name in sorted(referees & {roll.speaker for roll in rolls})
        if not cast.played_by(name) and name not in book.settings.campaign.characters
    ]
    vague: set[str] = set()
    if referees == cast.referees and not sheetless:
        return cast, vague
    cast = cast.with_referees(referees)
    for referee in sheetless:
        dice = [m.roll.high for m in rolls if m.roll and m.speaker == referee]
        seats = max(1, dice.count(book.numbers["initiative_die"]))
        names = creature_names(gists, referee)
        for name in names[: max(seats, 2)]:
            cast.add_creature(name, referee)
        if len(names) != seats:
            vague.update(names or [referee])
    return cast, vague
