"""One message to its deeds and claims."""

from collections.abc import Iterable
from operator import itemgetter

from msgspec import Struct

from sel_audit.events import Channel, Message
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading import figures
from sel_audit.games.sel.reading.claims import Voice, claims_of
from sel_audit.games.sel.reading.clauses import Clause, Sentence, clauses_of
from sel_audit.games.sel.reading.deeds import Deeds
from sel_audit.games.sel.reading.statements import Claim, Deed, Sureness
from sel_audit.parsers.lexicon import NAME, NUMBER, Token, split
from sel_audit.replay.cast import Cast

_IN_CHARACTER = frozenset({Channel.SAY, Channel.YELL, Channel.EMOTE, Channel.POST})
_MECHANICS = ("pa", "hp", "precision", "of_precision", "round", "new_round", "initiative")
_LOOSE = ("bare", "pa", "signed", "ignored")
_LONGEST_TERSE = 2  # unknown words in a line that is still table talk, not story
_LONGEST_LINE = 400  # pieces; of a longer line only the end, where tags go, is read
_REMEMBERED = 20_000  # texts


class Line(Struct):
    message: Message
    tokens: list[Token] = []
    clauses: list[Clause] = []
    statements: list[Deed | Claim] = []
    #: Table talk that looks like play, and of which nothing was understood.
    unread: bool = False

    def claims(self, *kinds: str) -> list[Claim]:
        return [s for s in self.statements if isinstance(s, Claim) and s.kind in kinds]

    @property
    def deeds(self) -> list[Deed]:
        return [said for said in self.statements if isinstance(said, Deed)]


class Reader:
    """Players repeat themselves, so a text that names nobody is cut into clauses only once."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._known: dict[str, tuple[list[Token], list[Token], list[Clause]]] = {}

    def lines(self, messages: Iterable[Message], cast: Cast) -> list[Line]:
        return [Line(m) if m.roll or not m.speaker else self._line(m, cast) for m in messages]

    def _parse(self, text: str, cast: Cast) -> tuple[list[Token], list[Clause]]:
        known = self._known.get(text)
        pieces = known[0] if known else split(text)[-_LONGEST_LINE:]
        names_someone = cast.names.may_be_in(pieces)
        if known and not names_someone:
            return known[1], known[2]
        tokens = self.book.lexicon.classify(pieces, cast.names if names_someone else None)
        clauses = clauses_of(tokens)
        if not names_someone and len(self._known) < _REMEMBERED:
            self._known[text] = pieces, tokens, clauses
        return tokens, clauses

    def _line(self, message: Message, cast: Cast) -> Line:
        assert message.speaker
        speaker = cast.character(message.speaker)
        if message.channel is Channel.POOL:
            who = cast.names.find(message.speaker) or speaker
            return Line(message, statements=[Claim("pool", message, who, who, int(message.text))])
        tokens, clauses = self._parse(message.text, cast)
        is_referee = message.speaker in cast.referees
        story = _story(message, clauses, is_referee)
        deeds = Deeds(message, self.book, cast, clauses)
        statements: list[Deed | Claim] = []
        for clause in clauses:
            voice = Voice(message, speaker, is_referee, clause.sentence in story)
            statements += _in_order(clause, deeds, voice)
        if deeds.found:
            statements = _settled(statements, deeds, clauses, is_referee)
        unread = not any(map(_says_something, statements)) and any(
            _looks_like_play(clause, is_referee)
            for clause in clauses
            if clause.sentence not in story
        )
        return Line(message, tokens, clauses, statements, unread)


def _in_order(clause: Clause, deeds: Deeds, voice: Voice) -> list[Deed | Claim]:
    found: list[tuple[int, Deed | Claim]] = [*deeds.read(clause, voice.narrated)]
    spare = [role for role in clause.roles if not figures.attach(deeds, role, clause)]
    found += claims_of(clause, spare, voice)
    found.sort(key=itemgetter(0))
    return [statement for _, statement in found]


def _settled(
    statements: list[Deed | Claim], deeds: Deeds, clauses: list[Clause], is_referee: bool
) -> list[Deed | Claim]:
    """Last touches, once the whole line is read."""
    claims = [said for said in statements if isinstance(said, Claim)]
    if is_referee and any(claim.kind == "grant" for claim in claims):
        for deed in deeds.found:  # "je t'offre une attaque" is not the referee's attack
            deed.sureness = Sureness.TALK
    takes_care = any("care" in clause.kinds for clause in clauses)
    spare = [figures.adopt_precision(deeds, claims, takes_care), *deeds.spare()]
    return [statement for statement in statements if statement not in spare]


def _story(message: Message, clauses: list[Clause], is_referee: bool) -> set[Sentence]:
    """The sentences that tell the story, as against the table's talk of rules."""
    plain = [clause for clause in clauses if not clause.tagged]
    if not plain or not _narrates(message, plain, len(plain) < len(clauses), is_referee):
        return set()
    rules = {clause.sentence for clause in plain if _is_mechanical(clause)}
    if message.channel in _IN_CHARACTER and not plain[0].has(*_MECHANICS):
        rules.discard(plain[0].sentence)  # "Bill esquive." is story, however short
    return {clause.sentence for clause in plain} - rules


def _narrates(message: Message, plain: list[Clause], has_tag: bool, is_referee: bool) -> bool:
    unknown = sum(clause.unknown for clause in plain)
    if message.channel in _IN_CHARACTER:
        return has_tag or unknown > 0 or message.channel is Channel.EMOTE
    text = message.text.strip()
    is_prose = not text[:1].islower() and (unknown > _LONGEST_TERSE or "." in text)
    return is_prose and (has_tag or (is_referee and unknown > 0))


def _is_mechanical(clause: Clause) -> bool:
    if clause.has(*_MECHANICS):
        return clause.has(NUMBER, "new_round") or not clause.unknown
    first = clause.tokens[0]
    return not clause.sentence.unknown and first.raw[:1].isupper() and first.kind != NAME


def _says_something(said: Deed | Claim) -> bool:
    return isinstance(said, Deed) or said.plain or said.kind not in _LOOSE


def _looks_like_play(clause: Clause, is_referee: bool) -> bool:
    if clause.question:
        return False
    if clause.has("pa") or (is_referee and clause.has("you", "yourself")):
        return True
    prices = (
        t for t in clause.tokens if t.kind == NUMBER and t.raw.isdecimal() and not t.value % 5
    )
    return clause.unknown > 0 and any(prices)
