"""Joins the long messages that Emote Splitter and Chattery send in several parts."""

from sel_audit.parsers.chat.line import Line

_MARK = "»"
_FARTHEST_PART = 20  # lines
_LONGEST_MESSAGE = 8_000  # characters


def safe_cut(lines: list[Line], wanted: int) -> int:
    """The first place from `wanted` on where no split message is cut in two."""
    for cut in range(max(wanted, 0), len(lines)):
        latest = {line.speaker: line.text for line in lines[max(cut - _FARTHEST_PART, 0) : cut]}
        if not any(text.endswith(_MARK) for text in latest.values()):
            return cut
    return max(wanted, 0)


def join_splits(lines: list[Line]) -> list[Line]:
    """A part ends with the mark and the next one starts with it. The whole stays at the first."""
    joined: set[int] = set()
    whole: dict[int, Line] = {}
    for rank in [rank for rank, line in enumerate(lines) if line.text[:1] == _MARK]:
        part = lines[rank]
        for before in range(rank - 1, max(rank - _FARTHEST_PART, 0) - 1, -1):
            if (lines[before].speaker, lines[before].channel) != (part.speaker, part.channel):
                continue
            start = whole.get(before, lines[before])
            if start.text.endswith(_MARK) and len(start.text) < _LONGEST_MESSAGE:
                start.text = f"{start.text[:-1].rstrip()} {part.text[1:].lstrip()}"
                whole[rank] = start
                joined.add(rank)
            break
    return [line for rank, line in enumerate(lines) if rank not in joined] if joined else lines
