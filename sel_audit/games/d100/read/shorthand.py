"""Spells out the game's shorthand and its label rows, before a line is read."""

import re

from msgspec.structs import replace

from sel_audit.events import Message

_LABELS = (
    r"priorit[ée]|init(?:iative)?|premi[eè]re?|ordre|attaquant|riposte|verdict|issue|r[ée]sultat"
    r"|arme\w*"
)
_HEADING = r"^((?:[^\W\d][\w'-]* ){1,4})"
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in (
        # The layouts of a form: numbered rows, dotted leaders, arrows, a target in brackets.
        (r"^(?:\d ?°|\d[.)]|[a-f]\)|[-•*·](?= \w+ \d+$)) (?=\D)", ""),
        (r"\bsi,? si\b", "oui"),
        (_HEADING + r"(?:\.{4,}|_{3,}|\.+(?= [-+]?\d)) ", r"\1: "),
        (r" ==+> ", " > "),
        (
            r"^(?!.*(?:d[ée]g[aâ]t|dommage|vitesse))"
            + _HEADING
            + r"\((\d[05]) ?%?\) ?[:=>] ?(?=\d+\D*$)",
            r"\1: seuil \2, jet ",
        ),
        (r"(?<=\d \| )ko$", "échec"),
        (r"\b(?-i:(?:M\.|Mme|Mlle|Dr) (?=[A-ZÀ-Ý]))", ""),
        (r"\b(?:d[ée]g|dgts?|dmg)\.(?!\.)", "dégâts "),
        (r"\brip\.(?= ?\w)|^rip(?= ?[|:])", "riposte"),
        (r"\b(vit|vol|niv|init|diff)\.(?= ?[\d:])", r"\1"),
        (r"\b(?-i:V) ?(?=\d{1,2}\b)", "vitesse "),
        (r"\b1(?:re|[èe]re)\b", "première"),
        (r"\b1er\b", "premier"),
        (r"(?<![\w+])\+ ?(?=(?:rapide|vi[fv]e?|lente?)\b)", "plus "),
        (r"(?<![\w-])- ?de (?=\d)", "moins de "),
        (r"\bmoin\b", "moins"),
        (r"\bds\b", "dans"),
        (r"\bpr\b", "pour"),
        (r"\bpa\b(?= (?:de|d|le|un)\b)", "pas"),
        (r"\bfai\b", "fait"),
        # Two cells with no figure would be taken for a table's headings.
        (rf"^[|\s]*({_LABELS})\s?\|([^|]*)\|?$", r"\1 :\2"),
    )
]


def spelled_out(message: Message) -> Message:
    text = message.text
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return message if text == message.text else replace(message, text=text)
