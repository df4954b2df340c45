"""From a source's messages to the transcripts of what may be fights."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import DIE, HEAD, TALK, UNREAD, Act, Message, Transcript
from sel_audit.french.cast import Cast, under_one_name
from sel_audit.french.creatures import peopled
from sel_audit.french.lexicon import NAME, WORD
from sel_audit.french.pairings import rejoined, sides_in
from sel_audit.french.refereed import result
from sel_audit.french.sureness import FEW
from sel_audit.games.sel.book import CONTESTS, DEFENCES, Book, book_of
from sel_audit.games.sel.notation import acts_of, notation
from sel_audit.games.sel.read import cues
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.evening import Evening, is_lasting, resumed
from sel_audit.games.sel.read.fights import Stretch, stretches
from sel_audit.games.sel.read.lines import Line, Reader
from sel_audit.games.sel.read.pairings import apart
from sel_audit.games.sel.read.retouches import mark_retouches
from sel_audit.games.sel.read.sheets import SheetReader, campaign_sheet
from sel_audit.games.sel.read.table_words import UNITS, stem, table_words
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.scenes import scenes
from sel_audit.replay.sureness import Sureness

#: The roles that each unit can give.
_ROLES = {
    "pa": {"pa", "amount", "price", "funds", "had", "upkeep"},
    "hp": {"hp", "loss"},
    "precision": {"precision"},
}


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    reader, evening = Reader(book_of(settings)), Evening()
    for stretch in rejoined(_stretches(messages, reader), partial(resumed, book=reader.book)):
        if not _has_no_action_points(stretch):
            yield _Fight(stretch, reader).transcript(evening)


def _stretches(messages: Iterable[Message], reader: Reader) -> Iterator[Stretch]:
    book = reader.book
    for heard in scenes(messages):
        scene = under_one_name(book.settings.campaign, heard)
        for stretch in stretches(scene, reader, Cast(book.settings.campaign, scene)):
            yield from apart(stretch, book)


def _has_no_action_points(stretch: Stretch) -> bool:
    """A table that says so flatly, and never gives a price, plays another game."""
    lines = (*stretch.opening, *stretch.lines)
    opening = takewhile(lambda line: not line.message.roll, lines)
    said = [clause for line in opening for clause in line.clauses if clause.has("pa")]
    denied = sum(c.has("negation") and not (c.question or c.has("me", "you")) for c in said)
    if not denied:
        return False
    is_priced = any(deed.figure for line in stretch.lines for deed in line.deeds)
    mentions = sum(clause.has("pa") for line in lines for clause in line.clauses)
    is_flat = all(clause.unknown <= FEW and not clause.has("lose") for clause in said)
    return denied == mentions and is_flat and not is_priced


class _Fight:
    """One stretch, read again with its own creatures and words."""

    def __init__(self, stretch: Stretch, reader: Reader) -> None:
        self.stretch, self.book, self.lexicon = stretch, reader.book, reader.lexicon
        self.notation = notation(self.book.settings)
        self.lines = [*stretch.opening, *stretch.lines]
        gists, die = [ln.gist(self.book) for ln in self.lines], self.book.numbers["initiative_die"]
        self.cast, self.vague = peopled(stretch.cast, gists, DIALECT, self.lexicon.knows, die)
        words = table_words(self.lines, self.book)
        self.words = [word for word in words if not word.is_explained]
        self.units = {w.spelt: w.means for w in words if w.means in UNITS and not w.is_sure}
        known = self.units | {word.spelt: word.means for word in words if word.is_sure}
        if known or self.cast is not stretch.cast:
            reader = Reader(self.book, known) if known else reader
            self.lines = [reader.line(line.message, self.cast) for line in self.lines]
        mark_retouches(self.lines, self.book)
        rollers = dict.fromkeys(m.speaker for ln in stretch.lines if (m := ln.message).roll)
        self.fighters = [
            name
            for speaker in filter(None, rollers)
            for name in (self.cast.character(speaker), *self.cast.played_by(speaker))
        ]

    def transcript(self, evening: Evening) -> Transcript:
        sheets, start = SheetReader(self.fighters, self.book, self.cast), len(self.stretch.opening)
        for line in filter(is_lasting, self.stretch.preamble):
            for act in sheets.opening(line):
                evening.note(act, is_sure=True)
        first_action = start + _first_action(self.lines[start:], self.fighters, self.book)
        talk_and_blows = [
            line for line in self.lines if line.faces in (0, self.book.numbers["die"])
        ]
        acts = [*self._head(), *self._sides(self.lines[:first_action])]
        acts += result(talk_and_blows, self.fighters)
        settled: list[tuple[Act, bool]] = []
        for rank, line in enumerate(self.lines):
            own = list(sheets.opening(line) if rank < first_action else sheets.in_passing(line))
            if own and any("hp" in act.figures for act in own):  # a sheet, and no count
                line.statements = [s for s in line.statements if s not in line.claims("hp")]
            if rank < first_action:
                settled += ((act, is_lasting(line)) for act in own)
            elif self._only_rules(rank) and (prices := list(sheets.new_prices(line))):
                line.statements = [said for said in line.statements if not isinstance(said, Deed)]
                own += prices
            own += self._in_play(rank) if rank >= start else self._before_play(rank, bool(own))
            acts += _resting_on(self.units, line, own) if self.units and own else own
        acts += (
            Act(word.first, "word", figures={"spelt": word.spelt, "means": word.means})
            for word in self.words
            if word.means in self.notation.meanings
        )
        messages = (line.message for line in self.lines)
        read = evening.applied_to(
            Transcript.of("sel", messages, sheets.weighed(acts)), self.fighters
        )
        for act, lasts in settled:
            evening.note(act, is_sure=lasts)
        return read

    def _only_rules(self, rank: int) -> bool:
        """A referee's line that names nobody in an action, and that no attack of theirs follows."""
        line = self.lines[rank]
        if not line.by_referee or not line.deeds:
            return False
        following = self.lines[rank + 1 : rank + 3]
        is_rolled = any(later.faces and later.speaker == line.speaker for later in following)
        return not is_rolled and not any(c.has(NAME) and c.has("cost") for c in line.clauses)

    def _head(self) -> Iterator[Act]:
        yield from self.cast.acts(self.vague)
        for name in sorted(self.vague & self.cast.referees):
            yield Act(HEAD, "creature", name, figures={"player": name}).doubted("unsure")
        for name in self.fighters:
            yield from campaign_sheet(name, self.cast.sheet(name), self.lexicon)

    def _sides(self, opening: Sequence[Line]) -> Iterator[Act]:
        for line in opening if len(self.fighters) > 2 else ():
            for one, other in sides_in(line.tokens):
                sides = {name: "+".join(team) for team in (one, other) for name in team}
                if len(sides) > 2 and set(self.fighters).issuperset(sides):
                    for name, side in sides.items():
                        yield Act(line.message, "sheet", name, figures={"side": side})

    def _in_play(self, rank: int) -> Iterator[Act]:
        line = self.lines[rank]
        if line.message.roll:
            yield Act(line.message, DIE, line.speaker)
            return
        yield from acts_of(line.statements, self.notation)
        for cue in cues.of_line(self.lines, rank, self.cast, self.book):
            word = self.words and cue.kind in (TALK, UNREAD) and self._word_for_a_blow(line)
            yield replace(cue, figures={"spelt": word}) if word else cue

    def _word_for_a_blow(self, line: Line) -> str | None:
        spelt = {stem(token.value) for token in line.tokens if token.kind == WORD}
        return next((w.spelt for w in self.words if w.means == "melee" and w.spelt in spelt), None)

    def _before_play(self, rank: int, gives_a_sheet: bool) -> Iterator[Act]:
        """A few unknown words before the fight settle nothing; many, or a number, may."""
        line = self.lines[rank]
        if not gives_a_sheet:
            yield from (
                act
                for act in acts_of(line.statements, self.notation)
                if "unexplained" in act.figures
            )
        is_long = sum(clause.unknown for clause in line.clauses) > FEW
        hints = cues.of_line(self.lines, rank, self.cast, self.book)
        yield from (act for act in hints if is_long or act.kind == "lineup")


def _resting_on(units: Mapping[str, str], line: Line, acts: list[Act]) -> Iterator[Act]:
    """A figure is unsure if nothing but a guessed unit gives it its role."""
    tokens = (token for clause in line.clauses if not clause.has("left") for token in clause.tokens)
    spelt = [word for word in (stem(str(token.value)) for token in tokens) if word in units]
    for act in acts:
        if word := next((w for w in spelt if act.figures.keys() & _ROLES.get(units[w], ())), None):
            act = replace(act, figures={**act.figures, "spelt": word}).doubted("word", "spelt")
        yield act


def _first_action(lines: Sequence[Line], fighters: Sequence[str], book: Book) -> int:
    """The rank of the line at which the table stops settling things, and plays."""
    declared: dict[str, int] = {}
    for rank, line in enumerate(lines):
        speaker = line.speaker
        if line.faces and line.faces != book.numbers["initiative_die"]:
            return declared.get(speaker, min(declared.values(), default=rank))
        if line.faces:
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
