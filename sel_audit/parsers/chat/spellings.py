"""Gives one spelling to a name that typed chat writes with another case, or without its accents."""

import re
from collections import Counter, defaultdict

from sel_audit.events import Phrase, Text
from sel_audit.parsers.chat.line import Line, read_line
from sel_audit.parsers.folding import fold
from sel_audit.parsers.source import warn

ONE_PLAYER = Phrase(
    "{other} is taken to be {name}. If they are two players, rename one in the file.",
    "{other} est identifié à {name}. Si ce sont deux joueurs, renommez-en un dans le fichier.",
)
TWO_PLAYERS = Phrase(
    "{name} and {other} both roll, and are taken for two players. If they are one, write the name "
    "in one way.",
    "{name} et {other} lancent chacun des dés, et comptent pour deux joueurs. S'ils ne font "
    "qu'un, écrivez son nom d'une seule façon.",
)
_OPENING = re.compile(r"(?:\[[^\[\]]{1,30}\] ?)?([^\W\d_][\w'-]*)( ?:)?")


def respell(lines: list[Line], texts: list[str], warnings: list[Text]) -> None:
    """`texts` are the same lines, as written. The game allows both an Élise and an Elise."""
    rolls = Counter(line.speaker for line in lines if line.roll)
    uses = Counter(line.speaker for line in lines if line.speaker)
    alike = defaultdict(list)
    for name in sorted(uses, key=lambda name: (-rolls[name], -uses[name])):
        alike[fold(name)].append(name)
    usual = {}
    for name, *others in alike.values():
        for other in others:
            is_sure = other.casefold() == name.casefold()
            if not is_sure and rolls[other]:
                warn(warnings, TWO_PLAYERS(name=name, other=other))
                continue
            if not is_sure and uses[name] > rolls[name]:
                warn(warnings, ONE_PLAYER(name=name, other=other))
            usual[other] = name
    for rank, (line, text) in enumerate(zip(lines, texts, strict=True)):
        if (other := line.speaker or "") in usual:
            line.speaker, texts[rank] = usual[other], text.replace(other, usual[other], 1)
            line.whole = line.whole and texts[rank]
        elif line.channel is None and (start := _OPENING.match(text)):
            # An emote; or speech under a name that did not pass for one, being in lower case.
            word, is_speech = start.groups()
            is_other = word in usual or (word not in uses and fold(word) in alike)
            if is_other and (is_speech or not word.islower()):
                texts[rank] = text.replace(word, alike[fold(word)][0], 1)
                lines[rank] = read_line(line.number, line.time, texts[rank])
