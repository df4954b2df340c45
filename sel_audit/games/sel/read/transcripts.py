"""From a source's messages to the transcripts of what may be fights."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import DIE, HEAD, Act, Message, Transcript
from sel_audit.french.cast import Cast, under_one_name
from sel_audit.french.creatures import creature_names, running_the_fight
from sel_audit.french.sureness import FEW
from sel_audit.games.sel.book import CONTESTS, DEFENCES, Book, book_of
from sel_audit.games.sel.notation import claim_act, deed_act, notation
from sel_audit.games.sel.read import cues
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.fights import Stretch, stretches
from sel_audit.games.sel.read.lines import Line, Reader
from sel_audit.games.sel.read.retouches import link_retouches
from sel_audit.games.sel.read.sheets import SheetReader, campaign_sheet
from sel_audit.games.sel.read.table_words import UNITS, stem, table_words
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
    words = table_words(lines, book)
    if units := {word.spelt: word.means for word in words if word.means in UNITS}:
        reader = reader.knowing(units)
    if units or cast is not scene_cast:
        lines = reader.lines((line.message for line in lines), cast)
    link_retouches(lines, book)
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
        own = list(sheets.opening(line) if rank < first_action else sheets.in_passing(line))
        if rank >= len(stretch.opening):
            own += _acts_of(line, cast, kinds)
        elif not own:
            own += (act for act in _acts_of(line, cast, kinds) if "unexplained" in act.figures)
        if rank >= len(stretch.opening) or sum(c.unknown for c in line.clauses) > FEW:
            own += cues.of_line(lines, rank, cast, book)
        else:  # a few words before the fight settle nothing
            own += (a for a in cues.of_line(lines, rank, cast, book) if a.kind == "lineup")
        acts += _resting_on(units, line, own) if units else own
    acts += (
        Act(word.first, "word", figures={"spelt": word.spelt, "means": word.means})
        for word in words
        if word.means in kinds.meanings
    )
    return Transcript.of("sel", (line.message for line in lines), sheets.weighed(acts))


def _acts_of(line: Line, cast: Cast, kinds: Notation) -> Iterator[Act]:
    if line.message.roll:
        yield Act(line.message, DIE, cast.character(line.message.speaker or ""))
    for said in line.statements:
        yield deed_act(said, kinds) if isinstance(said, Deed) else claim_act(said, kinds)


def _resting_on(units: Mapping[str, str], line: Line, acts: list[Act]) -> Iterator[Act]:
    """A figure whose unit was only guessed is unsure."""
    spelt = (stem(str(token.value)) for token in line.tokens if token.kind in UNITS[:3])
    word = next((word for word in spelt if word in units), None)
    for act in acts:
        if word and any(type(value) is int for value in act.figures.values()):
            act = replace(act, figures={**act.figures, "spelt": word}).doubted("word", "spelt")
        yield act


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


def _with_several_seats(rolls: Sequence[Message], book: Book) -> set[str]:
    """Whoever rolls several first initiatives, with no tie to break, plays several characters."""
    faces = book.numbers["initiative_die"]
    first = list(takewhile(lambda m: m.roll and m.roll.high == faces, rolls))
    seats = Counter(m.speaker for m in first if m.speaker)
    is_tied = len({m.roll for m in first}) < len(first)
    return {name for name, count in seats.items() if count > 1 and len(seats) > 2 and not is_tied}


def _with_creatures(stretch: Stretch, book: Book, cast: Cast) -> tuple[Cast, set[str]]:
    """Gives a referee who rolls with no sheets the creatures that their own words name."""
    gists = [line.gist(book) for line in (*stretch.opening, *stretch.lines)]
    rolls = [line.message for line in stretch.lines if line.message.roll]
    referees = (
        cast.referees or running_the_fight(gists, cast, DIALECT) or _with_several_seats(rolls, book)
    )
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
