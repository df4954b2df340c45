"""Finds the action summary of a post, however it is numbered, and cuts it into entries."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sel_audit.events import Message
from sel_audit.parsers.folding import fold

_ORDINALS = ("prem", "deux", "troi", "quat", "cinq", "sixi", "sept", "huit")
_OTHER_NUMERALS = {"seco": 2, "prim": 1, "secu": 2, "tert": 3, "quar": 4, "un": 1, "une": 1}
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6, "vii": 7}
_DIGIT = r"(?:[1-9](?![0-9]))"
_ROMAN_DIGIT = r"(?:vii|vi|iv|v|i{1,3})"
_NUMERAL = rf"(?:{_DIGIT}|(?:{_ROMAN_DIGIT}|une?|deux|trois|quatre|cinq|six)\b(?!'))"
_ORDINAL = (
    r"(?:premiere?|seconde?|(?:deux|trois|quatr|cinqu|six|sept|huit)ieme"
    r"|[1-9] ?(?:i?eme|e?re|er|nde?|e))"
)
_AND = r"(?:\s*(?:,|&|\+|et|-|–|/|a)\s*)"
_SLOTS = rf"{_DIGIT}(?:{_AND}{_DIGIT}(?!\s*(?:pa|coups?|fois|x|tirs?|ad|ar|adi)\b))*"
_OWNER = r"(?:\s*[(\[](?P<owner>[^)\]]{1,40})[)\]]|\s+(?:de |d')?(?P<named>[\w'-]{1,25})(?=\s*:))?"
_END = r"[\s:.)\]=>→⇒»*_|–—-]*"
# A heading: "Action 1,2", "A3", "Action deux", "2e et 3e actions", "Primo".
_WORDED = re.compile(
    rf"""(?<![\w'])(?:
        (?:actions?|act\.?|pa|a|points?\ d'action)\s*(?:n[°o]s?\s*|\#)?
        (?P<slots>{_DIGIT}(?:{_AND}(?:(?:actions?|act\.?|pa|a)\s*)?{_DIGIT}
            (?!\s*(?:pa|coups?|fois|x|tirs?|ad|ar|adi)\b))*(?!\w))
      | actions?\s+(?P<spelled>{_NUMERAL}(?:{_AND}{_NUMERAL})*)(?=\s*[:.)(–—-])
      | (?P<ordinals>{_ORDINAL}(?:{_AND}{_ORDINAL})*)(?:\s+et\ derniere)?\s+(?:actions?|pa|temps)\b
      | (?P<adverb>(?:premiere|(?:deux|trois|quatr|cinqu)ieme)ment|primo|secundo|tertio|quarto)\b,?
    ){_OWNER}{_END}""",
    re.VERBOSE,
)
# "1)", "[2]", "II, III."
_BARE = re.compile(
    rf"(?:^|(?<=[\s|;]))[(\[#]?(?P<slots>{_SLOTS}|{_ROMAN_DIGIT}(?:{_AND}{_ROMAN_DIGIT})*)"
    rf"\s*(?:°\)?|[).:/\]>→–—-]|=>)(?!\d)(?P<owner>)(?P<named>){_END}"
)
_CIRCLED = re.compile("[①-⑨❶-❾➀-➈➊-➒]")
_PRICED = re.compile(r"[(\[]?\b([1-9])\s*pa\b[)\]]?")
_BULLET = re.compile(r"\s*(?:[-–—•·*>→⇒►▸▶➤✦◆●○~+]|=>|->)+\s*")
_HEADER = re.compile(
    r"[\W_]*(?:hrp\W*)?(?:en |mes |mon )?(?:resume|recap\w*|actions|synthese)"
    r"(?: (?:des?|du|mes|actions|tour|hrp|technique|t?\d+))*\s*(?:\([^)]*\))?"
    r"\s*(?:[:=>→\]–—-]+|$)\s*"
)
_SEPARATOR = re.compile(r"\s+[/|+>→–—-]\s+|\s*[;|]\s*|,\s+(?![^()]*\))(?:puis |et )?|\s+puis\s+")
_REFERRED_TO = re.compile(
    r"(?:\b(?:l'|mon|ton|son|ma|ta|sa|la|mes|tes|ses|les|en|de|cette|une)\s*)$"
)
_NOT_AN_ENTRY = re.compile(r"\W*(?:rappel|mana|pv|total|reste|il me reste|note|hrp|ps|cout|etat)\b")


class Entry(NamedTuple):
    at: Message
    slots: tuple[int, ...]  # empty in a list without numbers
    text: str
    owner: str = ""  # as typed in the heading
    worded: bool = False  # its heading says that it is an action


def entries(lines: Sequence[Message]) -> list[Entry]:
    """The surest layout wins: "Action 1 :", then "1)", then a plain list."""
    for layout in (_worded, _numbered, _listed):
        if found := [entry for entry in layout(lines) if any(c.isalpha() for c in entry.text)]:
            return found
    return []


def has_header(lines: Sequence[Message]) -> bool:
    return any(_HEADER.match(_plain(line.text)) for line in lines)


def _plain(text: str) -> str:
    """Folded letter for letter, so that positions hold in the text as typed."""
    return "".join("'" if char in "’`´" else fold(char)[:1] or " " for char in text)


def _typed(line: Message) -> str:
    """Circled and key-cap digits become "1)"."""
    text = line.text.replace("\ufe0f\u20e3", ")")
    return _CIRCLED.sub(lambda digit: f"{unicodedata.digit(digit[0])})", text)


def _worded(lines: Sequence[Message]) -> Iterator[Entry]:
    for rank, line in enumerate(lines):
        text = _typed(line)
        plain = _plain(text)
        headings = [m for m in _WORDED.finditer(plain) if _is_heading(plain, m)]
        for entry in _cut(line, text, headings, worded=True):
            below = lines[rank + 1 : rank + 2]
            if not entry.text and below and not _WORDED.match(_plain(below[0].text)):
                entry = entry._replace(at=below[0], text=below[0].text)
            yield entry


def _is_heading(plain: str, heading: re.Match[str]) -> bool:
    before, has_colon = plain[: heading.start()], ":" in heading[0]
    if _REFERRED_TO.search(before):
        return False
    opens = not any(char.isalnum() for char in _HEADER.sub("", before).replace("hrp", ""))
    if re.match(r"a\s", heading[0]):  # "à 2 pas"
        return opens and has_colon
    if heading["ordinals"] and "temps" in heading[0]:
        return has_colon
    return opens or has_colon or before.rstrip().endswith(("/", "|", ";", "-", "–", "—", ",", "."))


def _numbered(lines: Sequence[Message]) -> Iterator[Entry]:
    last = 0
    for line in lines:
        text = _typed(line)
        plain = _plain(text)
        headings: list[re.Match[str]] = []
        for heading in _BARE.finditer(plain):
            before = _HEADER.sub("", plain[: heading.start()])
            opens = not any(char.isalnum() for char in before)
            in_brackets = before.count("(") > before.count(")")
            slots = _slots(heading)
            if opens or (headings and slots[0] == last + 1 and not in_brackets):
                headings.append(heading)
                last = slots[-1]
        yield from _cut(line, text, headings, worded=False)


def _cut(
    line: Message, text: str, headings: Sequence[re.Match[str]], worded: bool
) -> Iterator[Entry]:
    for rank, heading in enumerate(headings):
        end = headings[rank + 1].start() if rank + 1 < len(headings) else None
        body = text[heading.end() : end].strip(" /|;,–—-")
        owner = text[slice(*heading.span("owner" if heading["owner"] else "named"))]
        yield Entry(line, _slots(heading), body or owner, owner if body else "", worded)


def _slots(heading: re.Match[str]) -> tuple[int, ...]:
    groups = heading.groupdict()
    written = next(groups[k] for k in ("slots", "spelled", "ordinals", "adverb") if groups.get(k))
    numbers = [n for word in re.findall(r"\d|[a-z]+", written) if (n := _numeral(word))]
    if len(numbers) == 2 and re.search(r"[-–]|\ba\s", written) and numbers[0] < numbers[1]:
        numbers = list(range(numbers[0], numbers[1] + 1))
    return tuple(dict.fromkeys(numbers))


def _numeral(word: str) -> int | None:
    if word.isdigit():
        return int(word)
    if word[:4] in _ORDINALS or word == "six":
        return 6 if word == "six" else _ORDINALS.index(word[:4]) + 1
    return _ROMAN.get(word) or _OTHER_NUMERALS.get(word[:4])


def _listed(lines: Sequence[Message]) -> Iterator[Entry]:
    """Bullets, lines priced in PA, or whatever follows the word "Résumé"."""
    in_summary, bulleted = False, False
    for line in lines:
        plain = _plain(line.text)
        bullet = _BULLET.match(plain)
        if header := _HEADER.match(plain):
            in_summary = True
            for part in _SEPARATOR.split(line.text[header.end() :]):
                yield from () if _NOT_AN_ENTRY.match(_plain(part)) else [Entry(line, (), part)]
        elif _NOT_AN_ENTRY.match(plain):
            in_summary = False
        elif bullet and (in_summary or len(plain) < 90) and plain.rstrip()[-1:] not in "!?»":
            bulleted = True
            yield Entry(line, (), line.text[bullet.end() :])
        elif _PRICED.match(plain) or (in_summary and not bulleted and len(plain) < 90):
            yield Entry(line, (), line.text)
