"""Learns from a whole paste how it writes who speaks, and on what channel.

The dice name the players. Whatever else stands before their words is a label, a level or a tag.
A channel that is not known to be the table's stays private.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from sel_audit.events import GROUP_CHANNELS, Channel, Phrase, Text
from sel_audit.parsers.chat import wording
from sel_audit.parsers.chat.line import (
    LONGEST_HEADING,
    Line,
    channel_of,
    ends_as_roll,
    find_roll,
    is_name,
    realm_of,
    split_realm,
)
from sel_audit.parsers.source import warn

LEARNED = Phrase(
    "Line {line}: the unknown channel “{label}” is taken to be the table's, since the dice answer "
    "it. If it is private, take its lines out of the file.",
    "Ligne {line} : le canal inconnu « {label} » est pris pour celui de la table, car les dés y "
    "répondent. S'il est privé, retirez ses lignes du fichier.",
)
KEPT_PRIVATE = Phrase(
    "Line {line} is on an unknown channel, so it and the lines like it are kept private and were "
    "not read. If they are play, write them as “[Groupe] [Name] : …”, or give the game's log.",
    "La ligne {line} vient d'un canal inconnu : elle et ses semblables restent privées et n'ont "
    "pas été lues. Si c'est du jeu, écrivez-les « [Groupe] [Nom] : … », ou donnez le journal du "
    "jeu.",
)

_GROUP = r"\[(?:[^\[\]]|\[[^\[\]]{0,40}\]){0,90}\]|\([^()]{0,60}\)|<[^<>]{0,60}>|\{[^{}]{0,60}\}"
_PIECE = re.compile(rf"{_GROUP}|[^\[(<{{]+")
#: What may part a heading from its words. A colon next to a level or a subgroup does not.
_HEADS = [
    re.compile(rf"((?:{_GROUP}|[\d?]:(?=\S)|:\d{{1,3}}(?=\s?:)|[^\[(<{{:：])++)[:：]"),
    *(
        re.compile(rf"((?:{_GROUP}|[^\[(<{{])+?)(?:{mark})")
        for mark in ("> ", "» ", " [-–—] ", r"\| ", "\t")
    ),
    re.compile(r"((?:[\w.]{1,12} )?(?:(?:\[[^\[\]]{1,90}\]|<[^<>]{1,60}>) ?)++)"),
]
_WITHIN = re.compile(
    rf"{_GROUP}|(?<![^\s:])(?:(?i:lvl|niv)\.? ?)?[\d?]{{1,3}}(?:[:|/]| (?=\D))"
    r"|:\d{1,3}\b"
)
_BREAK = re.compile(r"(?<!\bM)(?<!\b[DSM][rt])(?<!\bMme)\.(?: |$)|[|/•·>»*]| [-–—] |: ")
_EDGES = " \t.,:;-–—*@#~+!"
_FRAMED = re.compile(r"[<({|/:*@#~+]|^\d|\. ")
_ADDRESSED = re.compile(r"->|→|←|=>|<-|<<|^ ?[@>]|^\S+ (?:à|to|pour) \[?[A-ZÀ-Ý]\S*\s*$")
_LETTER = re.compile(r"[^\W\d_]")
_SOMEONE = "(…)"  # stands for any name in brackets: a player's main character, a title
_HEARD = (*GROUP_CHANNELS, Channel.CHAT)
_MOST_WORDS = 2  # after a name and before a colon; more make an emote
_ROLL_WITHIN = 4  # lines


@dataclass
class _Heading:
    speaker: str = ""
    channel: Channel | None = None
    unknown: list[str] = field(default_factory=list)  # what is neither name, label nor level
    words: str = ""  # loose after the name, as in an emote

    @property
    def label(self) -> str:
        return " ".join([*self.unknown, self.words]).strip()


def learn(lines: list[Line], texts: list[str], warnings: list[Text]) -> None:
    """Settles the `lines` that could not be read alone. `texts` are the same, as written."""
    _learn_rolls(lines, texts)
    rollers = {_short(line.speaker) for line in lines if line.roll and line.speaker}
    sure = [line.speaker or "" for line in lines if _is_settled(line)]
    reader = _Reader(rollers | set(map(_short, sure)))
    open_ = [
        rank
        for rank, line in enumerate(lines)
        if not _is_settled(line) and line.channel is not Channel.SYSTEM
    ]
    found = list(reader.read(texts, open_, _HEADS[0]))
    if len(found) + sum(not line.roll for line in lines if _is_settled(line)) < len(open_) / 4:
        others = (list(reader.read(texts, open_, head)) for head in _HEADS[1:])
        best = max(others, key=lambda read: sum(_short(h.speaker) in rollers for _, h, _ in read))
        found = best if 2 * len(best) > len(open_) and rollers else found
    unknown = defaultdict(list)
    for rank, heading, said in found:
        line = lines[rank]
        if not heading.channel and not heading.label and line.speaker == heading.speaker:
            continue
        line.channel, line.speaker = heading.channel or Channel.CHAT, heading.speaker
        line.text, line.whole = said, ""
        if heading.label and not heading.channel:
            line.channel = Channel.WHISPER
            unknown[heading.label].append(rank)
    _settle_channels(lines, unknown, rollers, warnings)


def _short(name: str) -> str:
    return name if " " in name else split_realm(name)[0]


def _is_private(text: str, after_name: bool) -> bool:
    return bool(wording.PRIVATE.search(text) or (after_name and wording.AWAY.match(f"{text}:")))


def _is_settled(line: Line) -> bool:
    """Whether it was read alone, with nothing of its frame left in the name."""
    if not line.speaker or line.whole:
        return False
    first, _, rest = line.speaker.partition(" ")
    is_addressed = rest and channel_of(first) is Channel.WHISPER
    return bool(line.roll) or not (is_addressed or _FRAMED.search(line.speaker))


def _has_realm(line: Line) -> bool:
    return wording.REALM.fullmatch(realm_of(line.speaker or "")) is not None


def _learn_rolls(lines: list[Line], texts: list[str]) -> None:
    """A window may give a roll a label, a level or a tag, as it does speech."""
    plain = any(line.roll for line in lines)
    dice = [line for line in lines if line.roll and line.speaker]
    # One such line is an emote, typed to pass for a roll. If all are, it is the window's way.
    if len({line.speaker for line in dice}) > 1 and all(_has_realm(line) for line in dice):
        for line in dice:
            line.speaker = _short(line.speaker or "")
    for line, text in zip(lines, texts, strict=True):
        if line.channel or not ends_as_roll(text) or len(text) > LONGEST_HEADING:
            continue
        if not (verb := re.search(wording.ROLLS, text)):
            continue
        heading = _Reader(set()).heading(re.sub(r"^[^\w\[(<{]+", "", text[: verb.start()]))
        if not heading or heading.words or (plain and heading.channel):
            continue
        if found := find_roll(bare := heading.speaker + text[verb.start() :]):
            line.channel, line.text = Channel.ROLL, bare
            line.speaker, line.roll = found


class _Reader:
    def __init__(self, cast: set[str]) -> None:
        self._cast = cast

    def read(
        self, texts: list[str], ranks: list[int], head: re.Pattern[str]
    ) -> Iterator[tuple[int, _Heading, str]]:
        known: dict[str, _Heading | None] = {}
        for rank in ranks:
            if match := head.match(texts[rank], 0, LONGEST_HEADING):
                if match[1] not in known:
                    known[match[1]] = self.heading(match[1])
                if heading := known[match[1]]:
                    yield rank, heading, texts[rank][match.end() :].strip()

    def heading(self, head: str) -> _Heading | None:
        """None for the start of a sentence."""
        found = _Heading()
        channels: list[Channel] = []
        pieces = list(self._pieces(head, channels))
        names = [(opens, text) for opens, text in pieces if self._is_name(opens, text)]
        if not names:
            return None
        # The last name is the speaker's, unless it is an aside or the dice name another.
        name = min(names[::-1], key=lambda p: (p[0] in "({", not self._knows(p[1]), p[0] == "<"))
        found.speaker, after = name[1], False
        for piece in pieces:
            opens, text = piece
            if piece is name or (piece == name and not after):
                after = True
            elif _is_private(text, after) or (self._knows(text) and opens in " ["):
                channels.append(Channel.WHISPER)
            elif opens == " " and after and text[0].isupper():
                channels.append(Channel.WHISPER)  # someone is addressed
            elif opens == " " and after:
                found.words = f"{found.words} {text}".strip()
            elif opens != "<":
                found.unknown.append(_SOMEONE if after and text[0].isupper() else text.lower())
        is_private = Channel.WHISPER in channels
        found.channel = Channel.WHISPER if is_private else next(iter(channels), None)
        if found.channel in (Channel.SAY, Channel.YELL) and set(found.unknown) - {_SOMEONE}:
            found.channel = None  # a verb does not vouch for an unknown label
        if len(found.label.split()) > (6 if is_private else _MOST_WORDS + len(found.unknown)):
            return None
        if found.words and wording.SYSTEM_PREDICATE.match(f"{found.words} :"):
            return None
        is_emote = found.words and name[0] == " " and not (found.channel or found.unknown)
        return None if is_emote else found

    def _knows(self, text: str) -> bool:
        return _short(text) in self._cast

    def _is_name(self, opens: str, text: str) -> bool:
        if self._knows(text):
            return True
        is_word = text[0].isalpha() and not wording.PRIVATE.fullmatch(text)
        return is_word and is_name(text) and (opens != " " or len(text.split()) < 5)

    def _pieces(self, head: str, channels: list[Channel]) -> Iterator[tuple[str, str]]:
        """Each stretch of text with its opening bracket, or a space. Labels go to `channels`."""
        if _ADDRESSED.search(head):
            channels.append(Channel.WHISPER)
        for piece in _PIECE.findall(head):
            opens = piece[0] if piece[0] in "[(<{" else " "
            whole = (piece if opens == " " else piece[1:-1]).strip()
            if opens != "<" and not self._knows(whole) and (channel := channel_of(whole)):
                if opens == "[" or _LETTER.search(whole):
                    channels.append(channel)
                continue
            for part in _BREAK.split(_WITHIN.sub(" ", whole)):
                for text in self._cut(" ".join(part.strip(_EDGES).split()), opens):
                    channel = channel_of(text) or wording.VERBS.get(text)
                    if self._knows(text):
                        yield opens, text
                    elif not _LETTER.search(text) or text.lower() in wording.TAGS:
                        continue
                    elif channel:
                        channels.append(channel)
                    else:
                        yield opens, text

    def _cut(self, text: str, opens: str) -> list[str]:
        """Parts a name from the loose words before and after it."""
        words = text.split(" ")
        if len(words) == 1 or self._knows(text):
            return [text]
        if opens != " ":
            return words if channel_of(words[0]) and self._knows(" ".join(words[1:])) else [text]
        for size in range(min(len(words) - 1, 3), 0, -1):
            label, rest = " ".join(words[:size]), words[size:]
            channel = channel_of(label)
            is_private = channel is Channel.WHISPER or wording.PRIVATE.fullmatch(label)
            if is_private or (channel and self._knows(rest[0])):
                return [label, *self._cut(" ".join(rest), opens)]
        if is_name(text) or not text[0].isupper():
            return [text]
        size = next((n for n, word in enumerate(words) if not word[0].isupper()), 1)
        return [" ".join(words[:size]), " ".join(words[size:])]


def _settle_channels(
    lines: list[Line],
    unknown: dict[str, list[int]],
    rollers: set[str],
    warnings: list[Text],
) -> None:
    """An unknown channel is the table's if those who roll have no other, and dice answer it."""
    heard = {_short(line.speaker or "") for line in lines if line.channel in _HEARD}
    uses = Counter(
        (_short(lines[rank].speaker or ""), label)
        for label, ranks in unknown.items()
        for rank in ranks
    )
    usual = {name: label for (name, label), _ in uses.most_common()[::-1]}
    busiest = max(unknown, key=lambda label: len(unknown[label]), default="")
    for label, ranks in unknown.items():
        speakers = {_short(lines[rank].speaker or "") for rank in ranks}
        players = {name for name in speakers & rollers if usual[name] == label}
        # Under roleplay names, nobody who speaks is known to roll.
        is_only_talk = label == busiest and len(speakers) > 1 and not heard
        answers = _answers(lines, ranks, rollers if is_only_talk else players)
        if label == _SOMEONE or (answers > 1 and not speakers & rollers & heard):
            for rank in ranks:
                lines[rank].channel = Channel.CHAT
            if label != _SOMEONE:
                warn(warnings, LEARNED(line=lines[ranks[0]].number, label=label))
            continue
        warn(warnings, KEPT_PRIVATE(line=lines[ranks[0]].number))
        for rank in ranks:
            line = lines[rank]
            name, line.speaker = _short(line.speaker or ""), None
            if name in rollers and name not in heard:
                line.hide()


def _answers(lines: list[Line], ranks: list[int], rollers: set[str]) -> int:
    """How many dice of `rollers` closely follow these lines, counting one at most for each."""
    dice = set()
    for rank in ranks:
        following = enumerate(lines[rank + 1 : rank + 1 + _ROLL_WITHIN], rank)
        theirs = (at for at, line in following if line.roll and line.speaker in rollers)
        dice.add(next(theirs, None))
    return len(dice - {None})
