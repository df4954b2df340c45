"""One message to its deeds and claims."""

from collections.abc import Iterable
from operator import itemgetter

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.french.cast import Cast
from sel_audit.french.clauses import Clause
from sel_audit.french.creatures import Gist
from sel_audit.french.cutter import Cutter
from sel_audit.french.lexicon import NAME, NUMBER, Token
from sel_audit.french.story import story_of
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.read import figures
from sel_audit.games.sel.read.claims import Voice, claims_of
from sel_audit.games.sel.read.deeds import Deeds
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.vocabulary import lexicon_of
from sel_audit.games.sel.statements import THEY, YOU, Claim, Deed
from sel_audit.replay.sureness import Sureness

_LOOSE = ("bare", "pa", "signed", "ignored")
_SHORT_LINE = 14  # tokens
_REGAINED = frozenset({"remonte", "remontes", "regagne", "regagnes", "recupere", "recuperes"})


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

    def gist(self, book: Book) -> Gist:
        deeds = self.deeds
        calls = tuple(claim.kind for claim in self.claims("round", "initiative", "end"))
        attacks = any(deed.action in book.rolled for deed in deeds)
        return Gist(self.message, self.tokens, calls, bool(deeds), attacks)


class Reader:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.lexicon = lexicon_of(book)
        self._cutter = Cutter(self.lexicon, DIALECT)

    def lines(self, messages: Iterable[Message], cast: Cast) -> list[Line]:
        return [Line(m) if m.roll or not m.speaker else self._line(m, cast) for m in messages]

    def _line(self, message: Message, cast: Cast) -> Line:
        assert message.speaker
        speaker = cast.character(message.speaker)
        tokens, clauses = self._cutter.cut(message.text, cast.names)
        is_referee = message.speaker in cast.referees
        story = story_of(message, clauses, is_referee, DIALECT)
        deeds = Deeds(message, self.book, cast, clauses)
        statements: list[Deed | Claim] = []
        for clause in clauses:
            voice = Voice(message, speaker, is_referee, clause.sentence in story)
            statements += _in_order(clause, deeds, voice)
        if deeds.found:
            statements = _settled(statements, deeds, clauses, is_referee)
        _mark_claims(statements, tokens, speaker, cast.played_by(message.speaker), is_referee)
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


def _mark_claims(
    statements: list[Deed | Claim],
    tokens: list[Token],
    speaker: str,
    creatures: list[str],
    is_referee: bool,
) -> None:
    """What the rest of a line tells of each claim."""
    for claim in (said for said in statements if isinstance(said, Claim)):
        if claim.kind == "sorry":
            claim.plain |= len(tokens) < _SHORT_LINE
        elif claim.kind == "hp" and any(_tells_of_healing(token) for token in tokens):
            claim.kind, claim.value = "healed", None  # its figure is a gain, or the new total
        elif is_referee and claim.kind in ("grant", "refusal", "take_back"):
            names = (
                t.value for t in tokens if t.kind == NAME and t.value not in (speaker, *creatures)
            )
            is_named = claim.who not in (None, YOU, THEY, speaker)
            claim.who = claim.who if is_named else next(names, None)


def _tells_of_healing(token: Token) -> bool:
    return not _REGAINED.isdisjoint(str(token.value).split())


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
