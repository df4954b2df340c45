"""A run of tokens, and the few questions that Zanki's reader asks of it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sel_audit.french.context import EDGE, EVERYDAY_RULES, in_context
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Lexicon, Names, Token
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.zanki.rules.kinds import stems
from sel_audit.parsers.folding import fold, words_of

SENTENCE_ENDS = frozenset(".!?;")
CLAUSE_ENDS = SENTENCE_ENDS | frozenset(",/|()")
WATER = ("water", "deep", "shallow", "under")

#: Kinds of any table's talk that are one of Zanki's.
_KINDS = {
    **dict.fromkeys(("step", "move"), "go"),
    **{"lose": "loses", "level": "left", "weapon": "melee_weapon", "bow": "missile"},
    **{"heal": "gains", "bonus": "change", "dodged": "succeeded", "miss": "failed"},
    **{"parried": "parry", "back": "revived", "wait": "idle", "hand": "declares"},
}
_SIGNS = {
    **dict.fromkeys("❤♥💗💖💚🩸", "hp"),
    **dict.fromkeys("💧🔮💙🔷🔵", "mana"),
    **{"⚔": "attack", "🗡": "attack", "🛡": "defence", "💥": "damage"},
}
_OPERATORS = {"plus": "+", "moins": "-", "fois": "x"}
_NAMELESS = frozenset(
    {MARK, NUMBER, NAME, "filler", "me", "mine", "myself", "you", "they", "then", "ordinal"}
    | {"attack", "defence", "versus", "throw", "technique", "value", "mana", "pa", "action"}
    | {"round", "times", "gives", "summary", "skill"}
)
_NO_NAME = frozenset({"coup", "coups", "frappe"})
_REACH = 80  # tokens of a sentence, on either side of one
_LONGEST_NAME = 6  # words


class Words(tuple[Token, ...]):
    __slots__ = ()

    def at(self, rank: int) -> Token:
        return self[rank] if 0 <= rank < len(self) else EDGE

    def kind(self, rank: int) -> str:
        return self.at(rank).kind

    def value(self, rank: int) -> object:
        return self.at(rank).value

    def cut(self, start: int, end: int | None = None) -> "Words":
        return Words(self[max(start, 0) : end if end is None else max(end, 0)])

    def ranks(self, *kinds: str) -> list[int]:
        return [rank for rank, token in enumerate(self) if token.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(token.kind in kinds for token in self)

    def is_all(self, *kinds: str) -> bool:
        return all(token.kind in kinds for token in self)

    def says(self, *values: str) -> bool:
        return any(token.value in values for token in self)

    def asserts(self, *kinds: str) -> bool:
        return any(not self.denies(r) and not self.supposes(r) for r in self.ranks(*kinds))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(token.value for token in self if token.kind == NAME))

    @property
    def unknown(self) -> int:
        return sum(token.kind == WORD for token in self)

    @property
    def plain(self) -> "Words":
        """Without what stands in brackets."""
        return Words(token for token in self if not token.tagged)

    @property
    def name(self) -> tuple[str, ...]:
        """The words that may name a weapon or a technique."""
        words = (w for token in self if token.kind not in _NAMELESS for w in token.value.split())
        return stems(word for word in words if word not in _NO_NAME)[:_LONGEST_NAME]

    def span(self, rank: int, ends: frozenset[str] = CLAUSE_ENDS) -> tuple[int, int]:
        start = end = rank
        while start > max(0, rank - _REACH) and self.value(start - 1) not in ends:
            start -= 1
        while end < min(len(self), rank + _REACH) and self.value(end) not in ends:
            end += 1
        return start, end

    def clause(self, rank: int) -> "Words":
        return self.cut(*self.span(rank))

    def sentence(self, rank: int) -> "Words":
        return self.cut(*self.span(rank, SENTENCE_ENDS))

    def sentences(self) -> Iterator["Words"]:
        """Each with its last mark."""
        start = 0
        while start < len(self):
            end = self.span(start, SENTENCE_ENDS)[1] + 1
            if end > start + 1:
                yield self.cut(start, end)
            start = end

    def denies(self, rank: int) -> bool:
        before = self.cut(max(self.span(rank)[0], rank - 4), rank)
        is_over = before.says("ne", "n") and self.cut(rank - 2, rank + 2).says("plus")
        is_over |= self.value(rank - 1) == "plus" or before.says("non", "personne")
        return is_over or before.has("negation") or self.value(rank + 1) in (*SMALL.denying, "rien")

    @property
    def is_to_you(self) -> bool:
        return self.has("you") or self.says("ton", "ta", "tes", "votre", "vos")

    def supposes(self, rank: int) -> bool:
        start, end = self.span(rank, SENTENCE_ENDS)
        return self.value(end) == "?" or self.cut(start, rank).has("supposing", "almost")

    def word_before(self, rank: int) -> str:
        """Even if it ends a phrase."""
        return str(self.value(rank - 1)).rpartition(" ")[2]

    def is_of(self, rank: int) -> bool:
        return self.value(rank - 1) in ("de", "d")

    def is_governed(self, rank: int) -> bool:
        """ "Sur Iwa", "contre Iwa": a name that is nobody's subject."""
        return self.value(rank - 1) in (*SMALL.facing, ">", "face a")


def words_in(text: str, lexicon: Lexicon, names: Names, slang: Mapping[str, str]) -> Words:
    tokens = in_context(lexicon.tokens(text, names), EVERYDAY_RULES)
    for rank in Words(tokens).ranks(WORD) if slang else ():
        kind = slang.get(tokens[rank].value.removesuffix("s"), WORD)
        tokens[rank] = replace(tokens[rank], kind=kind)
    read: list[Token] = []
    for rank, token in enumerate(tokens):
        after = tokens[rank + 1] if rank + 1 < len(tokens) else EDGE
        if _is_a_decimal(read, token, text):
            whole, _ = read[-2:]
            read[-2:] = [Token(NUMBER, float(f"{whole.raw}.{token.raw}"), whole.raw, whole.tagged)]
        elif token.value != "\ufe0f" and not (token.value == "*" and after.kind != NUMBER):
            kind, value = _as_meant(token, read[-1] if read else EDGE, after, text)
            read.append(Token(kind, value, token.raw, token.tagged))
    return Words(read)


def _is_a_decimal(read: list[Token], token: Token, text: str) -> bool:
    """A dodge's bonus may come to 2,25."""
    if token.kind != NUMBER or len(read) < 2 or read[-2].kind != NUMBER or "+" not in text:
        return False
    written = read[-2].raw + read[-1].raw + token.raw
    is_number = read[-2].raw.isdecimal() and token.raw.isdecimal()
    return is_number and read[-1].raw in (",", ".") and written in text


def _as_meant(token: Token, before: Token, after: Token, text: str) -> tuple[str, object]:
    kind, value = token.kind, token.value
    if value in _OPERATORS and after.kind == NUMBER and (before.kind == NUMBER or value != "fois"):
        return "times" if value == "fois" else MARK, _OPERATORS[value]
    if value == "*":
        return ("times", "x") if before.kind == NUMBER else ("filler", value)
    if value in ("un", "une") and after.kind in ("pa", "measure"):
        return NUMBER, 1
    is_lowered = kind == NAME and token.raw.islower() and not text.islower()
    if is_lowered and fold(token.raw) not in words_of(value):
        return WORD, token.raw  # in prose, a name may only begin like this word
    if value in ("a d", "a d i") and not token.raw.isupper():
        return "filler", value
    if kind == "keeps" and value.startswith(("prend", "reprend")) and after.kind == NUMBER:
        return "suffers", value
    if value in ("action", "actions") and before.kind == NUMBER and after.kind != NUMBER:
        return kind if after.value in ("de", "en") else "pa", value
    if value == "mp" and before.kind == NUMBER:
        return "mana", value
    if value == "x":
        return "times", value
    return _SIGNS.get(value, kind) if kind == MARK else _KINDS.get(kind, kind), value
