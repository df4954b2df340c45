"""A text to its tokens and clauses."""

from sel_audit.french.clauses import Clause, clauses_of
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import Lexicon, Names, Token, split

_LONGEST_LINE = 400  # pieces; of a longer line only the end, where tags go, is read
_REMEMBERED = 20_000  # texts


class Cutter:
    """Players repeat themselves, so a text that names nobody is cut into clauses only once."""

    def __init__(self, lexicon: Lexicon, dialect: Dialect) -> None:
        self.lexicon = lexicon
        self.dialect = dialect
        self._known: dict[str, tuple[frozenset[object], list[Token], list[Clause]]] = {}

    def cut(self, text: str, names: Names) -> tuple[list[Token], list[Clause]]:
        known = self._known.get(text)
        if known and not names.may_be_in(known[0]):
            return known[1], known[2]
        pieces = split(text)[-_LONGEST_LINE:]
        words = frozenset([piece.value for piece in pieces])
        names_someone = names.may_be_in(words)
        tokens = self.lexicon.classify(pieces, names if names_someone else None)
        clauses = clauses_of(tokens, self.dialect)
        if not names_someone and len(self._known) < _REMEMBERED:
            self._known[text] = words, tokens, clauses
        return tokens, clauses
