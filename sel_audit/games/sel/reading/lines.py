"""One message to its deeds and claims."""

from sel_audit.events import Channel, Message
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading.claims import claims_of
from sel_audit.games.sel.reading.clauses import Clause, clauses_of
from sel_audit.games.sel.reading.deeds import Deeds
from sel_audit.games.sel.reading.grammar import roles_of
from sel_audit.games.sel.reading.statements import Claim, Deed, Line
from sel_audit.parsers.lexicon import NAME, NUMBER, Token
from sel_audit.replay.cast import Cast

_IN_CHARACTER = frozenset({Channel.SAY, Channel.YELL, Channel.EMOTE, Channel.POST})
_MECHANICS = ("pa", "hp", "precision", "of_precision", "round", "new_round", "initiative")
_LOOSE = ("bare", "pa", "signed", "ignored")
_LONGEST_TERSE = 2  # unknown words in a line that is still table talk, not story
_LONGEST_LINE = 400  # tokens; nothing longer is a declaration


def read_line(message: Message, book: Book, cast: Cast) -> Line:
    if message.roll or not message.speaker:
        return Line(message, [], [])
    speaker = cast.character(message.speaker)
    if message.channel is Channel.POOL:
        who = cast.names.find(message.speaker) or speaker
        return Line(message, [], [Claim("pool", message, who, who, int(message.text))])
    tokens = book.lexicon.tokens(message.text, cast.names)[-_LONGEST_LINE:]
    clauses = clauses_of(tokens)
    is_referee = message.speaker in cast.referees
    story = _story_sentences(message, clauses, is_referee)
    deeds = Deeds(message, book, cast, clauses)
    statements: list[Deed | Claim] = []
    for clause in clauses:
        narrated = clause.sentence in story
        roles = roles_of(clause.tokens)
        found: list[tuple[int, Deed | Claim]] = list(deeds.read(clause, narrated))
        spare = [role for role in roles if not deeds.attach(role, clause)]
        found += claims_of(clause, spare, message, speaker, narrated, is_referee)
        found.sort(key=lambda entry: entry[0])
        statements += [statement for _, statement in found]
    statements = deeds.settle(statements, is_referee)
    talk = [clause for clause in clauses if clause.sentence not in story]
    understood = any(
        isinstance(said, Deed) or said.kind not in _LOOSE or said.plain for said in statements
    )
    unread = not understood and any(_looks_like_play(clause, is_referee) for clause in talk)
    return Line(message, tokens, statements, unread)


def _story_sentences(message: Message, clauses: list[Clause], is_referee: bool) -> set[int]:
    """The sentences that tell the story, as against the table's talk of rules."""
    plain = [clause for clause in clauses if not clause.tagged]
    if not plain or not _narrates(message, plain, len(plain) < len(clauses), is_referee):
        return set()
    rules = {clause.sentence for clause in plain if _is_mechanical(clause)}
    if message.channel in _IN_CHARACTER:
        # The name of whoever emotes is the subject of the first sentence, however short.
        rules -= {plain[0].sentence} if not plain[0].has(*_MECHANICS) else set()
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
    return (
        not clause.unknown_in_sentence
        and clause.tokens[0].raw[:1].isupper()
        and clause.tokens[0].kind != NAME
    )


def _looks_like_play(clause: Clause, is_referee: bool) -> bool:
    if clause.question:
        return False
    if is_referee and clause.has("you", "yourself"):
        return True
    return clause.has("pa") or (clause.unknown > 0 and any(map(_is_figure, clause.tokens)))


def _is_figure(token: Token) -> bool:
    return token.kind == NUMBER and token.raw.isdecimal() and token.value % 5 == 0
