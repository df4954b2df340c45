"""Players' French to tokens: folded words, numbers and punctuation, each given a kind.

A vocabulary maps a kind to its phrases. In a phrase, a final `*` stands for any ending,
`a|b` for either word, and a leading `=` asks for the accents as written (`=paré`).
"""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, partial
from itertools import product
from typing import Any

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from sel_audit.parsers.folding import PIECE, fold, words_of

WORD, NUMBER, NAME, MARK = "word", "number", "name", "mark"

_MARKS = {"−": "-", "–": "-", "→": ">", "×": "x", "…": ".", "—": ".", "÷": "/"}
_MARKS |= dict.fromkeys("⇒➜➔➡➤►⟶", ">")
_OPENING, _CLOSING = "([{<", ")]}>"
_MAY_OPEN = re.compile(r"[(\[{</]")
_STRETCHED = re.compile(r"(.)\1{2,}")
#: The game shows an item's link in square brackets. After such a word it is a noun, and no tag.
_LINK = re.compile(r"\b((?:pour|de|du|des|une?|l[ea]|les|[mts](?:on|a|es)) )\[([A-ZÉ][^\d\[\]]*)\]")
_ELIDED = ("jte", "jme", "jle", "jla", "jt", "j", "t", "l", "d", "m", "s", "re")
_SHORTEST_TYPO = 6
_UNITS = "zero _ deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
_NUMBER_WORDS = {word: value for value, word in enumerate([*_UNITS.split(), "seize"])} | {
    "vingt": 20,
    "vingts": 20,
    "trente": 30,
    "quarante": 40,
    "cinquante": 50,
    "soixante": 60,
    "septante": 70,
    "huitante": 80,
    "octante": 80,
    "nonante": 90,
    "cent": 100,
    "cents": 100,
}
_JOINS = ("-", ":", ".")  # may stand inside a phrase: "corps-à-corps", "post. de tir"
_END = ""
_REMEMBERED = 20_000  # pieces


class Token(Struct, frozen=True, gc=False):
    """`value` is a number, a name, a mark, or else the folded words."""

    kind: str
    value: Any
    raw: str
    tagged: bool = False  # between brackets, where players put the mechanics


def split(text: str) -> list[Token]:
    """Words, numbers and marks, with no vocabulary. Brackets become the mark `(` or `)`."""
    tokens: list[Token] = []
    depth = 0
    pieces = PIECE.findall(_LINK.sub(r"\1\2", text) if "[" in text else text)
    if not _MAY_OPEN.search(text):
        return list(map(_untagged, pieces))
    for rank, piece in enumerate(pieces):
        token = (_tagged if depth else _untagged)(piece)
        if token.kind != MARK:
            tokens.append(token)
        elif _opens_a_tag(pieces, rank):
            depth += 1
            tokens.append(Token(MARK, "(", piece, True))
        elif piece in _CLOSING and depth and (piece != ">" or "<" in text):
            depth -= 1
            tokens.append(Token(MARK, ")", piece, True))
        else:
            tokens.append(token)
    return tokens


def _token(tagged: bool, piece: str) -> Token:
    if piece[0].isdecimal():
        number = int(piece) if piece.isdecimal() else float(piece.replace(",", "."))
        return Token(NUMBER, number, piece, tagged)
    if piece[0].isalpha():
        return Token(WORD, fold(piece), piece, tagged)
    return Token(MARK, ">" if piece[-1] == ">" else _MARKS.get(piece, piece[0]), piece, tagged)


_tagged, _untagged = (lru_cache(_REMEMBERED)(partial(_token, t)) for t in (True, False))


def _opens_a_tag(pieces: list[str], rank: int) -> bool:
    piece = pieces[rank]
    return ">" in pieces[rank:] if piece == "<" else piece in _OPENING or piece.startswith("//")


class _Entry(Struct, frozen=True, gc=False):
    """What a vocabulary holds for one typed word."""

    keys: tuple[str, ...]  # those that it may stand for, best first
    kind: str  # when it stands alone; or ""
    next_keys: frozenset[str]  # of the words and marks that may follow it in a phrase


class Lexicon:
    """Gives each word or phrase its kind. The longest phrase wins; then the last one listed.

    Words of the `forgiving` kinds are also found with one typo.
    """

    def __init__(self, vocabulary: Mapping[str, Iterable[str]], forgiving: Iterable[str] = ()):
        self._phrases: dict[str, Any] = {}
        self._stems: set[str] = set()
        self._words: set[str] = set()
        self._accented: set[str] = set()
        self._entries: dict[str, _Entry] = {}
        self._spellings: list[str] = []
        self.learn(vocabulary, forgiving)

    def learn(self, vocabulary: Mapping[str, Iterable[str]], forgiving: Iterable[str] = ()) -> None:
        """Lays more words over those that it has."""
        self._entries.clear()
        for kind, phrases in vocabulary.items():
            for phrase in phrases:
                self._learn(kind, phrase)
        self._spellings = sorted(
            set(self._spellings)
            | {
                word
                for kind in forgiving
                for phrase in vocabulary.get(kind, ())
                if "*" not in phrase
                for word in words_of(phrase)
                if len(word) >= _SHORTEST_TYPO
            }
        )

    def _learn(self, kind: str, phrase: str) -> None:
        slots = [self._slot(part) for part in re.split(r"[\s'’:-]+", phrase.strip()) if part]
        for keys in product(*slots):
            node = self._phrases
            for key in keys:
                node = node.setdefault(key, {})
            node[_END] = kind

    def _slot(self, part: str) -> list[str]:
        keys = []
        for word in part.split("|"):
            key = word.lower() if word.startswith("=") else fold(word)
            known = self._accented if key[:1] == "=" else self._stems if "*" in key else self._words
            known.add(key)
            keys.append(key)
        return keys

    def _entry(self, raw: str) -> _Entry:
        if (entry := self._entries.get(raw)) is None:
            word = fold(raw)
            keys = self._exact(word, raw.lower()) or self._mended(word, raw)
            keys += (mark,) if (mark := _MARKS.get(raw, raw[0])) in _JOINS else ()
            nodes = [self._phrases[key] for key in keys if key in self._phrases]
            kind = next((node[_END] for node in nodes if _END in node), "")
            following = {key for node in nodes for key in node if key}
            entry = _Entry(keys, kind, frozenset(following and {*following, *_JOINS}))
            if len(self._entries) < 100_000:
                self._entries[raw] = entry
        return entry

    def _exact(self, word: str, typed: str) -> tuple[str, ...]:
        keys = [key for key in ("=" + typed,) if key in self._accented]
        keys += [word] if word in self._words else []
        stems = (word[:size] + "*" for size in range(min(len(word), 20), 2, -1))
        return (*keys, *(stem for stem in stems if stem in self._stems))

    def _mended(self, word: str, raw: str) -> tuple[str, ...]:
        typed = raw.lower()
        guesses = [(_STRETCHED.sub(r"\1", word), typed), (_STRETCHED.sub(r"\1\1", word), typed)]
        guesses += [
            (word[len(start) :], typed[len(start) :])
            for start in _ELIDED
            if start != "t" or not raw.istitle()  # "Terreur"
            if word.startswith(start) and _may_follow(start, word[len(start) :])
        ]
        for guess, accents in guesses:
            if guess != word and (keys := self._exact(guess, accents)):
                return keys
        if len(word) >= _SHORTEST_TYPO - 1:
            near = process.extractOne(word, self._spellings, scorer=OSA.distance, score_cutoff=1)
            if near and near[0][0] == word[0]:
                return self._exact(near[0], near[0])
        return ()

    def knows(self, word: str) -> bool:
        return bool(self._exact(fold(word), word.lower()))

    def may_find(self, kinds: Collection[str], texts: Iterable[str]) -> bool:
        """Much quicker than reading them. False only if no phrase of these kinds is there."""
        spellings = set(PIECE.findall(" ".join(set(" ".join(texts).split()))))
        keys = {key for spelling in spellings for key in self._entry(spelling).keys}
        nodes = [self._phrases]
        while nodes := [node[key] for node in nodes for key in node.keys() & keys]:
            if any(node.get(_END) in kinds for node in nodes):
                return True
        return False

    def tokens(self, text: str, names: "Names | None" = None) -> list[Token]:
        return self.classify(split(text), names)

    def classify(self, pieces: list[Token], names: "Names | None" = None) -> list[Token]:
        """Unknown words keep the kind WORD. A full name beats a word; a word beats a nickname."""
        tokens: list[Token] = []
        known, named = self._entries, names.first_words if names else ()
        entries = [known.get(piece.raw) or self._entry(piece.raw) for piece in pieces]
        done, last = 0, len(pieces) - 1
        for rank, piece in enumerate(pieces):
            if rank < done:
                continue
            entry, value = entries[rank], piece.value
            goes_on = (
                entry.next_keys
                and rank < last
                and not entry.next_keys.isdisjoint(entries[rank + 1].keys)
            )
            if piece.kind == MARK:
                token = piece
            elif goes_on or value in named or value in _NUMBER_WORDS:
                token, size = self._token_at(pieces, rank, names)
                done = rank + size
            else:  # most words stand alone
                token = Token(entry.kind, value, piece.raw, piece.tagged) if entry.kind else piece
            tokens.append(token)
        return tokens

    def _token_at(self, pieces: list[Token], rank: int, names: "Names | None") -> tuple[Token, int]:
        piece = pieces[rank]
        kind, size = self._longest(self._phrases, pieces, rank)
        if names and piece.kind == WORD:
            name, name_size = names.at(pieces, rank, loosely=not size)
            if name and name_size >= size:
                return Token(NAME, name, piece.raw, piece.tagged), name_size
        if piece.value in _NUMBER_WORDS and size <= 1:
            number, size = _spelled_number(pieces, rank)
            return Token(NUMBER, number, piece.raw, piece.tagged), size
        if not size:
            return piece, 1
        if size == 1:
            return Token(kind, piece.value, piece.raw, piece.tagged), 1
        span = [part for part in pieces[rank : rank + size] if part.kind != MARK]
        value = " ".join([str(part.value) for part in span])
        return Token(kind, value, " ".join([part.raw for part in span]), piece.tagged), size

    def _longest(self, node: dict[str, Any], pieces: list[Token], rank: int) -> tuple[str, int]:
        best, longest = "", 0
        for key in self._entry(pieces[rank].raw).keys:
            if (child := node.get(key)) is None:
                continue
            if not longest and _END in child:
                best, longest = child[_END], 1
            if len(child) > (_END in child) and (after := rank + 1) < len(pieces):
                joins = _JOINS[:2] if _END in child or len(key) > 4 else _JOINS
                after += pieces[after].value in joins and after + 1 < len(pieces)
                kind, size = self._longest(child, pieces, after)
                if size and after - rank + size > longest:
                    best, longest = kind, after - rank + size
        return best, longest


class Names:
    """Characters' names and aliases, and the short forms that players make of them."""

    def __init__(self, aliases: Mapping[str, Iterable[str]]) -> None:
        self._full: dict[str, list[tuple[list[str], str]]] = {}
        self._short: dict[str, str | None] = {}
        self._initials: dict[str, str | None] = {}
        self.first_words: set[str] = set()  # of any of these
        for name, others in aliases.items():
            for alias in (*others, name):
                self.add(name, alias)

    def add(self, name: str, alias: str) -> None:
        words, shorts = _forms(alias, is_nickname=alias != name)
        if not words:
            return
        entries = self._full.setdefault(words[0], [])
        entries.insert(0, (words, name))
        if len(entries) > 1:
            entries.sort(key=lambda entry: -len(entry[0]))
        for short in shorts:
            self._short[short] = name if self._short.get(short, name) == name else None
        self.first_words.update(shorts, words[:1])

    def add_initial(self, name: str) -> None:
        """A ledger may head a count with it: "A : 60 PA"."""
        letter = fold(name)[:1]
        self._initials[letter] = name if self._initials.get(letter, name) == name else None
        self.first_words.add(letter)

    def may_be_in(self, words: frozenset[object]) -> bool:
        found = self.first_words & words
        return bool(found) and (
            ":" in words or any(w in self._short or w in self._full for w in found)
        )

    def find(self, typed: str) -> str | None:
        pieces = split(typed)
        return self.at(pieces, 0, loosely=True)[0] if pieces else None

    def at(self, pieces: list[Token], rank: int, loosely: bool) -> tuple[str | None, int]:
        first = pieces[rank].value
        for words, name in self._full.get(first, ()):
            if [str(piece.value) for piece in pieces[rank : rank + len(words)]] == words:
                return name, len(words)
        if first in self._initials and _is_a_label(pieces, rank):
            return self._initials[first], 1
        return (self._short.get(first) if loosely else None), 1


@lru_cache(_REMEMBERED)
def _forms(alias: str, is_nickname: bool) -> tuple[list[str], list[str]]:
    """Its words, and their short forms."""
    words = words_of(alias)
    if len(words) > 1 and words[0] in ("le", "la", "les", "l", "un", "une"):
        words = words[1:]
    return words, [
        word[:size]
        for word in words
        for size in range(max(len(word), 4) if is_nickname else 3, len(word) + 1)
    ]


def _is_a_label(pieces: list[Token], rank: int) -> bool:
    return pieces[rank].raw.isupper() and [p.value for p in pieces[rank + 1 : rank + 2]] == [":"]


def _may_follow(start: str, rest: str) -> bool:
    """Whether `start` + `rest` is a word typed without its apostrophe or space: "jesquive"."""
    return len(rest) >= 3 and (start[0] == "j" or start == "re" or rest[0] in "aeiou")


def _spelled_number(pieces: list[Token], start: int) -> tuple[int, int]:
    total, end = 0, start
    for rank in range(start, min(len(pieces), start + 9)):
        word = pieces[rank].value
        if word == "-" or (word == "et" and total >= 20):
            continue
        value = 1 if word == "un" and total >= 20 else _NUMBER_WORDS.get(word)
        if value is None:
            break
        if (value == 20 and total % 100 == 4) or (value == 100 and 1 < total < 10):
            total += total % 100 * (value - 1)
        elif rank == start or _room_after(total) > value:
            total += value
        else:
            break
        end = rank
    return total, end - start + 1


def _room_after(total: int) -> int:
    """How much a French number can still grow: sixty takes up to nineteen, thirty up to nine."""
    rest = total % 100
    if total and not rest:
        return 100
    return 20 if rest in (60, 80) else 10 if rest and not rest % 10 else 0
