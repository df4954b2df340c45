"""A line's text to its tokens and clauses, for a game whose logs hold years of chat."""

from sel_audit.french.clauses import Clause, clauses_of
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import Lexicon, Names, Token, split
from sel_audit.french.line import Line
from sel_audit.french.story import story_of

_LONGEST_LINE = 400  # pieces; of a longer line only the end, where tags go, is read
_REMEMBERED = 20_000  # texts


class Cutter:
    """Players repeat themselves, so a text that names nobody is cut into clauses only once."""

    def __init__(self, lexicon: Lexicon, dialect: Dialect) -> None:
        self.lexicon = lexicon
        self.dialect = dialect
        self._known: dict[object, tuple[frozenset[object], list[Token], list[Clause]]] = {}

    def cut(self, line: Line, names: Names) -> None:
        message = line.message
        key = message.text, message.channel, line.by_referee
        if key in self._known:
            words, line.tokens, line.clauses = self._known[key]
            if not names.may_be_in(words):
                return
        pieces = split(message.text)[-_LONGEST_LINE:]
        words = frozenset([piece.value for piece in pieces])
        names_someone = names.may_be_in(words)
        line.tokens = self.lexicon.classify(pieces, names if names_someone else None)
        line.clauses = clauses_of(line.tokens, self.dialect)
        story = story_of(message, line.clauses, line.by_referee, self.dialect)
        for clause in line.clauses if story else ():
            clause.story = clause.sentence in story
        if not names_someone and len(self._known) < _REMEMBERED:
            self._known[key] = words, line.tokens, line.clauses
