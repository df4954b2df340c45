"""Finds the action summary of a post, however it is numbered, and cuts it into entries."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sel_audit.events import Message
from sel_audit.french.lexicon import MARK, NUMBER
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.zanki.read.thread import Said
from sel_audit.parsers.folding import fold

_COUNTING = ("un", "deux", "trois", "quatre", "cinq", "six", "sept")
_NUMERALS = {
    **{word: rank for words in (SMALL.roman, _COUNTING) for rank, word in enumerate(words, 1)},
    **{word[:4]: rank for word, rank in SMALL.ordinals.items()},
    **{"une": 1, "prim": 1, "secu": 2, "tert": 3, "quar": 4},
}
_DIGIT = r"(?:0?[1-9](?![0-9]))"
_ROMAN = r"(?:vii|vi|iv|v|i{1,3})"
_NUMERAL = rf"(?:(?:{_ROMAN}|une|{'|'.join(_COUNTING)})\b(?!'))"
_ORDINAL = (
    r"(?:premiere?|seconde?|(?:deux|trois|quatr|cinqu|six|sept|huit)ieme"
    r"|[1-9] ?(?:i?eme|e?re|er|nde?|e))"
)
_AND = r"(?:\s*(?:,|&|\+|et|-|–|/|a)\s*)"
_NO_COUNT = r"(?!\s*(?:pa|coups?|fois|x|tirs?|ad|ar|adi)\b)"
_ACTION = r"(?:actions?|actes?|act\.?|pa|ac?|points?\ d'action|temps|mouvements?|gestes?)"
_OWNER = r"(?:\s*[(\[](?P<owner>[^)\]]{1,40})[)\]]|\s+(?:de |d')?(?P<named>[\w'-]{1,25})(?=\s*:))?"
_END = r"[\s:.)\]=>»*_|–—\u2190-\u2bff-]*"
# A heading: "Action 1,2", "A3", "Action deux", "2e et 3e actions", "Primo".
_WORDED = re.compile(
    rf"""(?<![a-z'])(?:
        {_ACTION}\s*(?:n[°o]s?\s*|\#)?
        (?P<slots>{_DIGIT}(?:{_AND}(?:{_ACTION}\s*)?{_DIGIT}{_NO_COUNT})*(?!\w))(?P<of>/[1-9])?
      | {_ACTION}\s+(?P<spelled>{_NUMERAL}(?:{_AND}{_NUMERAL})*)(?=\s*[:.)(–—-])
      | (?P<ordinals>{_ORDINAL}(?:{_AND}{_ORDINAL})*)(?:\s+et\ derniere)?\s+{_ACTION}\b
      | (?P<adverb>(?:premiere|(?:deux|trois|quatr|cinqu)ieme)ment|primo|secundo|tertio|quarto)\b,?
    ){_OWNER}{_END}""",
    re.VERBOSE,
)
# "1)", "[2]", "II, III.", "#4"
_BARE = re.compile(
    rf"(?:^|(?<=[\s|;(\[*]))(?P<hash>#|n°\s?)?[(\[{{]?"
    rf"(?P<slots>{_DIGIT}(?:(?:{_AND}#?|[)\]][(\[]?){_DIGIT}{_NO_COUNT})*"
    rf"|{_ROMAN}(?:{_AND}{_ROMAN})*)"
    rf"\s*(?(hash)|(?:°\)?|[).:/\]}}|>»–—\u2190-\u2bff-]|=>)(?!\d))(?P<owner>)(?P<named>){_END}"
)
_CIRCLED = re.compile("[①-⑨❶-❾➀-➈➊-➒]")
_BULLET = re.compile(r"\s*(?:[^\w\s\"«“(\[])+\s*")
# "1 sabre, 2 parade"
_SPACED = re.compile(r"(?im)(?:^|(?<=[:,;/.] ))([1-9]) (?!pa\b)(?=[^\W\d])")
_HEADER_END = re.compile(r"[^:=>→\]–—]{0,60}(?:[:=>→\]–—]+|$)\s*")
_SEPARATOR = re.compile(
    r"(?:\s+(?:[/+>→⇒–—•·-]|[-=]>)\s+|\s*[;|]\s*|[,.]\s+(?:puis |et )?|\s+(?:puis|et|ensuite)\s+"
    r"|\s*: (?=j[e'’]|une? |deux ))"
    r"(?![^()]{0,80}\))"
)
_WRAPPED = re.compile(r"^\W*(?:hrp|ooc|hj)\b\W*|^[(\[]+|\[/\w+\]", re.IGNORECASE)
_REFERRED_TO = re.compile(r"\b(?:l'|mon|ton|son|ma|ta|sa|la|mes|tes|ses|les|en|de|cette|une)\s*$")
_LONGEST_ITEM = 140  # characters


class Entry(NamedTuple):
    at: Message
    slots: tuple[int, ...]  # empty in a list without numbers
    text: str
    owner: str = ""  # as typed in the heading
    is_worded: bool = False  # its heading says that it is an action


def numbered(lines: Sequence[Said], is_worded: bool) -> list[Entry]:
    """ "Action 1 :", or else "1)"."""
    found = _worded(lines) if is_worded else _bare(lines)
    entries = [entry for entry in found if any(map(str.isalpha, entry.text))]
    is_a_sentence = len(entries) == 1 and re.search(r"(?i)d.abord|ensuite", entries[0].at.text)
    return [] if is_a_sentence else entries


def header_end(said: Said) -> int:
    """Where "Résumé :" ends, if the line opens so."""
    words = [word for word in said.words if word.kind not in (MARK, "filler", "mine")]
    if not words or not (words[0].kind == "summary" or words[0].value in ("action", "declaration")):
        return 0
    end = _HEADER_END.match(said.text, max(said.text.find(words[0].raw.split()[0]), 0))
    is_a_sentence = end and end[0].strip()[-1] not in ":=>→]–—" and said.words.plain.unknown
    return end.end() if end and not is_a_sentence and words[0][1].kind != NUMBER else 0


def is_bulleted(line: Said) -> bool:
    is_short = len(line.text) < _LONGEST_ITEM and line.text.rstrip()[-1:] not in "!?»*"
    return is_short and bool(_BULLET.match(line.text))


def items(said: Said) -> list[Entry]:
    """A line with no numbers: one item if it is bulleted, or else as many as it lists."""
    line, start = said.at, header_end(said)
    if is_bulleted(said) and not start:
        return [Entry(line, (), _BULLET.sub("", said.text, count=1))]
    text = _WRAPPED.sub("", said.text[start:])
    text = text.rstrip(")] ") if text.count(")") > text.count("(") else text.rstrip("] ")
    return [Entry(line, (), part) for part in _SEPARATOR.split(text) if any(map(str.isalpha, part))]


def _plain(text: str) -> str:
    """Folded letter for letter, so that positions hold in the text as typed."""
    return "".join("'" if char in "’`´" else fold(char)[:1] or " " for char in text)


def _typed(line: Said) -> str:
    """Circled and key-cap digits become "1)"."""
    text = line.text.replace("\ufe0f\u20e3", ")")
    return _CIRCLED.sub(lambda digit: f"{unicodedata.digit(digit[0])})", text)


def _opens(said: Said, plain: str, heading: re.Match[str]) -> bool:
    before = plain[header_end(said) : min(heading.start(), _LONGEST_ITEM)]
    return not any(map(str.isalnum, re.sub(r"hrp|\bt(?:our)? ?\d+", "", before)))


def _worded(lines: Sequence[Said]) -> Iterator[Entry]:
    for rank, said in enumerate(lines):
        line, text = said.at, _typed(said)
        for word in {word.raw for word in said.words.of("pa", "action")}:
            if not re.fullmatch(_ACTION, fold(word)):  # the table's own
                text = re.sub(rf"\b{re.escape(word)}(?= ?\d)", "Action", text)
        plain = _plain(text)
        headings = [m for m in _WORDED.finditer(plain) if _is_heading(said, plain, m)]
        for entry in _cut(line, text, headings, is_worded=True):
            below = lines[rank + 1 : rank + 2]
            if not entry.text and below and not _WORDED.match(_plain(below[0].text)):
                entry = entry._replace(at=below[0].at, text=below[0].text)
            yield entry


def _is_heading(said: Said, plain: str, heading: re.Match[str]) -> bool:
    before, has_colon = plain[max(0, heading.start() - 8) : heading.start()], ":" in heading[0]
    if _REFERRED_TO.search(before):
        return False
    if re.match(r"(?:a|pa)\s", heading[0]) or re.search("temps|mouvement|geste", heading[0]):
        return has_colon  # "à 2 pas", "dans un premier temps"
    is_set_off = before.rstrip().endswith((*"/|;-–—,.:>→•·+[", "puis"))
    return has_colon or is_set_off or _opens(said, plain, heading)


def _bare(lines: Sequence[Said]) -> Iterator[Entry]:
    last = 0
    digits = _SPACED.findall("\n".join(said.text for said in lines))
    is_spaced = digits[:3] in (["1", "2"], ["1", "2", "3"])
    for said in lines:
        line = said.at
        text = _SPACED.sub(r"\1)", _typed(said)) if is_spaced else _typed(said)
        plain = _plain(text)
        headings: list[re.Match[str]] = []
        for heading in _BARE.finditer(plain):
            before = plain[headings[-1].end() if headings else 0 : heading.start()]
            slots, in_brackets = _slots(heading), before.count("(") > before.count(")")
            follows = slots[0] == last + 1 and (headings or before.rstrip()[-1:] in ":.")
            if _opens(said, plain, heading) or (follows and not in_brackets):
                headings.append(heading)
                last = slots[-1]
        yield from _cut(line, text, headings, is_worded=False)


def _cut(
    line: Message, text: str, headings: Sequence[re.Match[str]], is_worded: bool
) -> Iterator[Entry]:
    for rank, heading in enumerate(headings):
        end = headings[rank + 1].start() if rank + 1 < len(headings) else None
        body = text[heading.end() : end].strip(" /|;,–—-")
        owner = text[slice(*heading.span("owner" if heading["owner"] else "named"))]
        yield Entry(line, _slots(heading), body or owner, owner if body else "", is_worded)


def _slots(heading: re.Match[str]) -> tuple[int, ...]:
    groups = heading.groupdict()
    written = next(groups[k] for k in ("slots", "spelled", "ordinals", "adverb") if groups.get(k))
    words = re.findall(r"[1-9]|[a-z]+", written)
    numerals = (int(w) if w.isdigit() else _NUMERALS.get(w) or _NUMERALS.get(w[:4]) for w in words)
    numbers = [number for number in numerals if number]
    if len(numbers) == 2 and re.search(r"[-–]|\ba\s", written) and numbers[0] < numbers[1]:
        numbers = list(range(numbers[0], numbers[1] + 1))
    return tuple(dict.fromkeys(numbers))
