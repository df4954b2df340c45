"""The other lines that a correction names, whose numbers differ from one log to the next."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from sel_audit.events import HEAD, Correction

# Quoted words and comments are matched only to be passed over.
_FOR = re.compile(r'"(?:[^"\\]|\\.)*"|#.*|(\b(?:for|pour) +)(\d+(?:\.\d+)?)\b')
_SAME_EVERYWHERE = (None, "", str(HEAD.line), Correction.END)


def places_named(correction: Correction) -> list[str]:
    rows = filter(None, (correction.acts, correction.adds))
    names = [correction.outside, *(match[2] for row in rows for match in _FOR.finditer(row))]
    return [name for name in dict.fromkeys(names) if name and name not in _SAME_EVERYWHERE]


def renumbered(correction: Correction, names: Mapping[str, str]) -> Correction:
    def moved(match: re.Match[str]) -> str:
        return match[1] + names[match[2]] if match[2] in names else match[0]

    acts, adds = (row and _FOR.sub(moved, row) for row in (correction.acts, correction.adds))
    outside = correction.outside and names.get(correction.outside, correction.outside)
    return replace(correction, acts=acts, adds=adds, outside=outside)
