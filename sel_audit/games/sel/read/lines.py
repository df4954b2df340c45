"""One message to its deeds and claims."""

from collections.abc import Mapping
from operator import itemgetter

from msgspec import field

from sel_audit.events import UNREAD, Message
from sel_audit.french import line as french
from sel_audit.french.cast import Cast
from sel_audit.french.clauses import Clause
from sel_audit.french.creatures import Gist
from sel_audit.french.cutter import Cutter
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel.book import DEFENCES, Book
from sel_audit.games.sel.read import figures
from sel_audit.games.sel.read.claims import claims_of, mark_claims
from sel_audit.games.sel.read.deeds import Deeds
from sel_audit.games.sel.read.dialect import knowing
from sel_audit.games.sel.read.vocabulary import lexicon_of
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.sureness import Sureness

_LOOSE = ("bare", "pa", "signed", "ignored")
_INERT = frozenset({WORD, NAME, "me", "mine", "myself", "you", "they", "negation"})  # on their own
_OF_A_RULING = ("me", "mine", "you", "yourself", "ordinal", "everyone", "round", "supposing")
_LEAST_OPAQUE_STORY = 3  # words
_RANK = itemgetter(0)
_OPAQUE = 0.85  # of its words


class Line(french.Line, eq=False):
    """With what its clauses mean in the SEL."""

    faces: int = 0  # of its die; 0 for talk
    statements: list[Deed | Claim] = field(default_factory=list)
    #: Why it may say more than was read. UNREAD: it looks like play, and nothing was understood.
    unclear: str | None = None
    kinds: set[str] = field(default_factory=set)  # of its clauses' words

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def claims(self, *kinds: str) -> list[Claim]:
        said = self.statements
        return [s for s in said if isinstance(s, Claim) and s.kind in kinds] if said else []

    @property
    def deeds(self) -> list[Deed]:
        return [s for s in self.statements if isinstance(s, Deed)] if self.statements else []

    def gist(self, book: Book) -> Gist:
        calls, acts, attacks = [], False, False
        for said in self.statements:
            if isinstance(said, Deed):
                acts, attacks = True, attacks or said.action in book.rolled
            elif said.kind in ("round", "initiative", "end"):
                calls.append(said.kind)
        return Gist(self.message, self.tokens, tuple(calls), acts, attacks)


class Reader:
    def __init__(self, book: Book, words: Mapping[str, str] = {}) -> None:
        """`words` are one table's own, each with the kind that it seems to have."""
        self.book, self.lexicon = book, lexicon_of(book)
        self._cutter = Cutter(self.lexicon, knowing(words))

    def line(self, message: Message, cast: Cast) -> Line:
        speaker, faces = message.speaker, message.roll.high if message.roll else 0
        if not speaker:
            return Line(message, faces=faces)
        line = Line(message, cast.character(speaker), speaker in cast.referees, faces=faces)
        if message.roll:
            return line
        self._cutter.cut(line, cast.names)
        deeds, fruitless, says_something = Deeds(line, self.book, cast), False, False
        for clause in line.clauses:
            line.kinds |= clause.kinds
            is_inert = clause.kinds <= _INERT
            said = [] if is_inert else _in_order(line, clause, deeds)
            line.statements += said
            if not is_inert and (deeds.in_clause or any(map(_says_something, said))):
                says_something = True
            elif clause.unknown and not (clause.question or clause.story):
                fruitless = True
        if deeds.found:
            _settle(line, deeds)
        if line.statements and (claims := [s for s in line.statements if type(s) is Claim]):
            mark_claims(line, claims, cast.played_by(speaker))
        if not says_something and _looks_like_play(line):
            line.unclear = UNREAD
        elif fruitless or (line.by_referee and _may_give_leave(line, deeds)):
            line.unclear = "unsure"
        elif line.by_referee and not deeds.has_a_creature_act and _may_rule(line):
            line.unclear = "story"
        return line


def _in_order(line: Line, clause: Clause, deeds: Deeds) -> list[Deed | Claim]:
    found: list[tuple[int, Deed | Claim]] = [*deeds.read(clause)]
    spare = clause.roles and [r for r in clause.roles if not figures.attach(deeds, r, clause)]
    found += claims_of(line, clause, spare, deeds.book)
    found.sort(key=_RANK)
    return [statement for _, statement in found]


def _settle(line: Line, deeds: Deeds) -> None:
    """Last touches, once the whole line is read."""
    claims = [said for said in line.statements if isinstance(said, Claim)]
    if line.by_referee and line.claims("grant"):
        for deed in deeds.found:  # "je t'offre une attaque" is not the referee's attack
            deed.sureness = Sureness.TALK
    if NUMBER in line.kinds:
        deeds.name_by_price()
        figures.doubt_lessened(deeds)
    if claims and not line.by_referee:
        _drop_rejected_plans(line.statements)
    spare = [figures.adopt_precision(deeds, claims, "care" in line.kinds), *deeds.spare()]
    line.statements = [said for said in line.statements if said not in spare]


def _drop_rejected_plans(statements: list[Deed | Claim]) -> None:
    """ "Pyro ? 200, non merci": only a die can make it real, and none if another plan follows."""
    plans: list[Deed] = []
    for rank, said in enumerate(list(statements)):
        if isinstance(said, Deed):
            plans += [said] if said.action not in DEFENCES else []
        elif said.kind == "refusal" and plans:
            if any(isinstance(later, Deed) for later in statements[rank:]):
                statements[:] = [other for other in statements if other not in plans]
                return
            plans[-1].sureness = min(plans[-1].sureness, Sureness.UNLIKELY)
        else:
            plans = []


def _says_something(said: Deed | Claim) -> bool:
    return isinstance(said, Deed) or said.plain or said.kind not in _LOOSE


def _may_give_leave(line: Line, deeds: Deeds) -> bool:
    """A referee's bare "ok"; or an attack that is none of their creatures'."""
    offered = [d for d in deeds.found if d.action in deeds.book.rolled and not d.vague]
    if deeds.creatures or not offered:
        return bool(line.tokens) and not line.clauses
    return not any(clause.story or clause.question for clause in line.clauses)


def _may_rule(line: Line) -> bool:
    """A narrator who is curt, speaks in their own name, addresses someone, or counts rounds."""
    if not [clause for clause in line.clauses if clause.story]:
        return False
    words = [str(token.value) for token in line.tokens if token.kind != MARK]
    is_an_order = len(words) < _LEAST_OPAQUE_STORY or words[0].endswith("ez")
    return is_an_order or line.has("again", *_OF_A_RULING) or not SMALL.addressing.isdisjoint(words)


def _looks_like_play(line: Line) -> bool:
    """If not even its small words are known, it is a table's own shorthand, and no chatter."""
    talk = [clause for clause in line.clauses if not clause.story]
    words = [token.kind for token in line.tokens if token.kind not in (MARK, NUMBER, NAME)]
    unknown, least = words.count(WORD), 1 if talk == line.clauses else _LEAST_OPAQUE_STORY
    if unknown >= least and unknown > _OPAQUE * len(words):
        return True
    for clause in talk:
        kinds = set() if clause.question else clause.kinds
        if "pa" in kinds or (line.by_referee and kinds & {"you", "yourself"}):
            return True
        if WORD in kinds and "round" in kinds and clause.supposed_from is None:
            return True
        digits = (t.value for t in clause.tokens if t.kind == NUMBER and t.raw.isdecimal())
        if WORD in kinds and NUMBER in kinds and any(not value % 5 for value in digits):
            return True
    return False
