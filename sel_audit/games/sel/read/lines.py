"""One message to its deeds and claims."""

from collections.abc import Iterable, Mapping
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import Message
from sel_audit.french.cast import Cast
from sel_audit.french.clauses import Clause
from sel_audit.french.creatures import Gist
from sel_audit.french.cutter import Cutter
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.story import story_of
from sel_audit.games.sel.book import DEFENCES, Book
from sel_audit.games.sel.read import figures
from sel_audit.games.sel.read.claims import Voice, claims_of
from sel_audit.games.sel.read.deeds import Deeds
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.vocabulary import lexicon_of
from sel_audit.games.sel.statements import THEY, YOU, Claim, Deed
from sel_audit.replay.sureness import Sureness

_LOOSE = ("bare", "pa", "signed", "ignored")
_INERT = frozenset({WORD, NAME, "me", "mine", "myself", "you", "they", "negation"})  # on their own
_OF_A_RULING = (
    "me",
    "mine",
    "you",
    "yourself",
    "ordinal",
    "everyone",
    "round",
    "again",
    "supposing",
)
_LEAST_OPAQUE_STORY = 3  # words
_NO_WORDS = (MARK, NUMBER, NAME)
_OPAQUE = 0.85  # of its words
_MOST_HP = 9
_SHORT_LINE = 14  # tokens
_REGAINED = frozenset({"remonte", "remontes", "regagne", "regagnes", "recupere", "recuperes"})


class Line(Struct):
    message: Message
    tokens: list[Token] = []
    clauses: list[Clause] = []
    statements: list[Deed | Claim] = []
    #: Table talk that looks like play, and of which nothing was understood.
    unread: bool = False
    #: Why it may say more than was read: a clause of unknown words; or, from a referee, a story.
    unclear: str | None = None
    kinds: set[str] = set()  # of its clauses' words

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def claims(self, *kinds: str) -> list[Claim]:
        if not self.statements:
            return []
        return [s for s in self.statements if isinstance(s, Claim) and s.kind in kinds]

    @property
    def deeds(self) -> list[Deed]:
        if not self.statements:
            return []
        return [said for said in self.statements if isinstance(said, Deed)]

    def gist(self, book: Book) -> Gist:
        if not self.statements:
            return Gist(self.message, self.tokens, (), False, False)
        deeds = self.deeds
        calls = tuple(claim.kind for claim in self.claims("round", "initiative", "end"))
        attacks = any(deed.action in book.rolled for deed in deeds)
        return Gist(self.message, self.tokens, calls, bool(deeds), attacks)


class Reader:
    def __init__(self, book: Book, cutter: Cutter | None = None) -> None:
        self.book = book
        self._cutter = cutter or Cutter(lexicon_of(book), DIALECT)
        self.lexicon = self._cutter.lexicon

    def knowing(self, words: Mapping[str, str]) -> "Reader":
        """For one fight, with the kinds that its own words seem to have."""

        def kind(before: Token, token: Token, _after: Token, _: list[Token]) -> str:
            means = words.get(token.value) or words[token.value.removesuffix("s")]
            is_a_complement = means == "precision" and before.value in ("de", "d", "en")
            return "of_precision" if is_a_complement else means

        def one(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
            is_counted = words.get(after.value) == "hp"
            return NUMBER if is_counted else DIALECT.context["un"](before, token, after, line)

        context = {**DIALECT.context, "un": one, "une": one}
        context.update((spelling, kind) for word in words for spelling in (word, word + "s"))
        dialect = replace(DIALECT, context=context)
        return Reader(self.book, Cutter(self.lexicon, dialect))

    def lines(self, messages: Iterable[Message], cast: Cast) -> list[Line]:
        return [self.line(message, cast) for message in messages]

    def line(self, message: Message, cast: Cast) -> Line:
        if message.roll or not message.speaker:
            return Line(message)
        speaker = cast.character(message.speaker)
        tokens, clauses = self._cutter.cut(message.text, cast.names)
        is_referee = message.speaker in cast.referees
        story = story_of(message, clauses, is_referee, DIALECT)
        deeds = Deeds(message, self.book, cast, clauses)
        statements: list[Deed | Claim] = []
        fruitful: list[Clause] = []
        kinds: set[str] = set()
        for clause in clauses:
            kinds |= clause.kinds
            if clause.kinds <= _INERT:
                continue
            voice = Voice(
                message,
                speaker,
                is_referee,
                clause.sentence in story,
                self.book.numbers["precision"],
            )
            said = _in_order(clause, deeds, voice)
            statements += said
            fruitful += [clause] if deeds.in_clause or any(map(_says_something, said)) else []
        if deeds.found:
            statements = _settled(statements, deeds, clauses, is_referee)
        if statements:
            _mark_claims(statements, tokens, speaker, cast.played_by(message.speaker), is_referee)
        talk = [clause for clause in clauses if clause.sentence not in story] if story else clauses
        unread = not any(map(_says_something, statements)) and (
            _is_opaque(tokens, _LEAST_OPAQUE_STORY if story else 1)
            or any(_looks_like_play(clause, is_referee) for clause in talk)
        )
        unclear = None
        if WORD in kinds and any(c.unknown and c not in fruitful and not c.question for c in talk):
            unclear = "unsure"
        elif is_referee and story and not deeds.has_a_creature_act and _may_rule(tokens):
            unclear = "story"
        return Line(
            message, tokens, clauses, statements, unread, None if unread else unclear, kinds
        )


def _in_order(clause: Clause, deeds: Deeds, voice: Voice) -> list[Deed | Claim]:
    found: list[tuple[int, Deed | Claim]] = [*deeds.read(clause, voice.narrated)]
    spare = clause.roles and [r for r in clause.roles if not figures.attach(deeds, r, clause)]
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
    if not is_referee:
        _drop_rejected_plans(statements)
    takes_care = any("care" in clause.kinds for clause in clauses)
    spare = [figures.adopt_precision(deeds, claims, takes_care), *deeds.spare()]
    return [statement for statement in statements if statement not in spare]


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


def _mark_claims(
    statements: list[Deed | Claim],
    tokens: list[Token],
    speaker: str,
    creatures: list[str],
    is_referee: bool,
) -> None:
    """What the rest of a line tells of each claim."""
    claims = [said for said in statements if isinstance(said, Claim)]
    ownerless = [claim for claim in claims if claim.kind == "hp" and not claim.who]
    for claim in ownerless if is_referee and len(ownerless) > 1 else ():
        claim.plain = False  # they cannot all be the victim's
    for claim in claims:
        if claim.kind == "sorry":
            claim.plain |= len(tokens) < _SHORT_LINE
        elif (
            claim.kind == "level"
            and is_referee
            and claim.who
            and 0 < (claim.value or 0) <= _MOST_HP
        ):
            claim.kind = "hp" if any(map(_tells_of_healing, tokens)) else claim.kind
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


def _may_rule(tokens: list[Token]) -> bool:
    """A narrator who is curt, speaks in their own name, addresses someone, or counts rounds."""
    words = [str(token.value) for token in tokens if token.kind != MARK]
    if len(words) < _LEAST_OPAQUE_STORY or words[0].endswith("ez"):
        return True
    return any(token.kind in _OF_A_RULING or token.value in ("te", "t", "vos") for token in tokens)


def _is_opaque(tokens: list[Token], least: int) -> bool:
    """Not even its small words are known: it is a table's own shorthand, and no chatter."""
    words = [token.kind for token in tokens if token.kind not in _NO_WORDS]
    return words.count(WORD) >= least and words.count(WORD) > _OPAQUE * len(words)


def _looks_like_play(clause: Clause, is_referee: bool) -> bool:
    if clause.question:
        return False
    if clause.has("pa") or (is_referee and clause.has("you", "yourself")):
        return True
    if clause.unknown and clause.has("round") and clause.supposed_from is None:
        return True
    return bool(clause.unknown and NUMBER in clause.kinds) and any(
        t.kind == NUMBER and t.raw.isdecimal() and not t.value % 5 for t in clause.tokens
    )
