"""The dialects of a text to paste. In each, what players typed stays text."""

import re
from collections.abc import Sequence

ZERO_WIDTH = "\u200b"
FENCE = "```"
# An underscore between two letters or digits is no mark.
_MARK = re.compile(r"[\\`*~|<>\[\]&]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|^[#+-]|:(?=[a-z/])")


class Markup:
    """Plain text."""

    def text(self, words: str) -> str:
        return words

    def strong(self, words: str) -> str:
        return words

    def aside(self, words: str) -> str:
        return words

    def listing(self, lines: Sequence[str]) -> str:
        return "\n".join(lines)


class BBCode(Markup):
    """Only tags that Forumactif and phpBB share."""

    def text(self, words: str) -> str:
        # BBCode has no escape: a mark of no width keeps a tag from opening. Forumactif also
        # takes HTML.
        return re.sub(r"[\[<&](?=\S)", rf"\g<0>{ZERO_WIDTH}", words)

    def strong(self, words: str) -> str:
        return f"[b]{self.text(words)}[/b]"

    def aside(self, words: str) -> str:
        return f"[i]{self.text(words)}[/i]"

    def listing(self, lines: Sequence[str]) -> str:
        # Nothing is a tag in there, save its own end.
        safe = (re.sub(r"\[(?=\s*/?\s*code)", f"[{ZERO_WIDTH}", x, flags=re.I) for x in lines)
        return "[code]" + "\n".join(safe) + "[/code]"


class Markdown(Markup):
    """Discord's dialect: no tables, and a name after @ would ring."""

    def text(self, words: str) -> str:
        escaped = _MARK.sub(r"\\\g<0>", words)
        return escaped.replace("@", f"@{ZERO_WIDTH}")

    def strong(self, words: str) -> str:
        return f"**{self.text(words.strip())}**"

    def aside(self, words: str) -> str:
        return f"*{self.text(words.strip())}*"

    def listing(self, lines: Sequence[str]) -> str:
        safe = (re.sub("`(?=`)|@", rf"\g<0>{ZERO_WIDTH}", line) for line in lines)
        return "\n".join([FENCE, *safe, FENCE])
