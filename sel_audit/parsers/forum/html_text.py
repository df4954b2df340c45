"""The lines that a browser shows for a piece of HTML, each with the quotes that it stands in."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sel_audit.parsers import limits
from sel_audit.parsers.folding import tidy
from sel_audit.parsers.forum.page import QUOTE_HEADER, Quote, Row

_BLOCKS = frozenset(
    {"div", "p", "dl", "dt", "dd", "ul", "ol", "li", "table", "tr", "hr", "pre", "center"}
    | {"blockquote", "aside", "details", "summary", "section", "fieldset", "legend", "cite"}
    | {f"h{level}" for level in range(1, 7)}
)
_UNSEEN = frozenset({"script", "style", "noscript", "template", "svg", "button", "select"})
_STRUCK_OUT = frozenset({"s", "strike", "del"})
WIDGETS = frozenset(
    {"vote", "attachbox", "fa_like_div", "spoiler_closed", "material-icons", "onebox"}
)
_BOX_TITLE = re.compile(r"(?:spoiler|code) ?:?(?: ?(?:tout sélectionner|select all))?", re.I)
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:br|hr|img|input|meta|link|p|li|td|th|tr|dd|dt|option|source|wbr|path|area)\b)"
    r"([a-z][a-z0-9-]{0,30})",
    re.IGNORECASE,
)


def parse_html(text: str, name: str) -> LexborHTMLParser:
    # The parser's time grows with the square of the depth, so measure that first.
    unclosed: Counter[str] = Counter()
    depth = 0
    for match in _NESTING_TAG.finditer(text):
        tag = match[2].lower()
        change = -min(unclosed[tag], 1) if match[1] else 1
        unclosed[tag] += change
        depth += change
        if depth > limits.DEEPEST_HTML:
            raise limits.too_deep(name, limits.DEEPEST_HTML)
    return LexborHTMLParser(text)


def classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def text_of(node: LexborNode | None) -> str:
    return " ".join(tidy(node.text()).split()) if node else ""


@dataclass
class Shown:
    """Collects the rows of one post, numbered as its lines are shown."""

    name: str
    line: int = 1
    has_dice: bool = False
    has_hidden_text: bool = False
    _rows: list[Row] = field(default_factory=list)
    _pieces: list[str] = field(default_factory=list)
    _quotes: tuple[Quote, ...] = ()
    _preformatted: int = 0

    def rows(self, nodes: Iterable[LexborNode]) -> list[Row]:
        # A stack, not recursion: unclosed tags nest deeply.
        stack: list[tuple[LexborNode, bool]] = [(node, False) for node in nodes][::-1]
        while stack:
            node, leaving = stack.pop()
            if leaving:
                self._leave(node)
            elif node.is_text_node:
                self._write(node.text_content or "")
            elif node.is_element_node and self._enter(node):
                stack.append((node, True))
                stack += [(child, False) for child in node.iter(include_text=True)][::-1]
        self._end_line()
        rows, self._rows = self._rows, []
        return rows

    def _enter(self, node: LexborNode) -> bool:
        """Whether the element's content is to be read."""
        tag, names = node.tag, classes(node)
        if tag in _UNSEEN or tag in _STRUCK_OUT or WIDGETS.intersection(names):
            return False
        if "dice-display" in names:
            self.has_dice = True
            face = node.css_first("img[alt]")
            self._write(f" {face.attributes['alt'] if face else node.text()} ")
            return False
        if tag == "br" or tag in _BLOCKS:
            self._end_line(even_blank=tag == "br")
        if tag == "img" and node.attributes.get("alt") == ":game_die:":
            self._write("🎲")
        if _is_quote_header(node):
            self.line += 1
            return False
        if _is_quote(node):
            if len(self._quotes) >= limits.DEEPEST_NESTING:
                raise limits.too_deep(self.name)
            self._quotes += (Quote(_quoted_name(node)),)
        self.has_hidden_text |= "hidecode" in names or _is_emptied_spoiler(node)
        self._preformatted += tag == "pre"
        return True

    def _leave(self, node: LexborNode) -> None:
        if node.tag in _BLOCKS or _is_quote(node):
            self._end_line()
        elif node.tag in ("td", "th"):
            self._write(" ")
        if _is_quote(node):
            self._quotes = self._quotes[:-1]
        self._preformatted -= node.tag == "pre"

    def _write(self, text: str) -> None:
        *ended, last = text.split("\n") if self._preformatted else [text]
        for piece in ended:
            self._pieces.append(piece)
            self._end_line(even_blank=True)
        self._pieces.append(last)

    def _end_line(self, *, even_blank: bool = False) -> None:
        text = " ".join(tidy("".join(self._pieces)).split())
        self._pieces.clear()
        if text and not _BOX_TITLE.fullmatch(text):
            self._rows.append(Row(self.line, text, self._quotes))
        self.line += bool(text or even_blank)


def _is_emptied_spoiler(node: LexborNode) -> bool:
    """A browser leaves closed spoilers out of a page that it saves as a single file."""
    content = node.css_first("dd") if "spoiler" in classes(node) else None
    return content is not None and content.first_child is None


def _is_quote(node: LexborNode) -> bool:
    return node.tag == "blockquote" or (node.tag in ("dd", "td", "div") and _has_quote_class(node))


def _has_quote_class(node: LexborNode) -> bool:
    return not {"quote", "quotecontent"}.isdisjoint(classes(node))


def _is_quote_header(node: LexborNode) -> bool:
    """What names the quoted author: inside the quote, or just before it in older themes."""
    if node.tag == "cite":
        return True
    following = _sibling(node, "next") if node.tag in ("dt", "tr", "div") else None
    if following is None:
        return False
    if node.tag == "tr":
        cell = next(following.iter(), None)
        return cell is not None and _is_quote(cell)
    return _is_quote(following) and (
        node.tag == "dt" or bool({"title", "quotetitle"} & {*classes(node)})
    )


def _quoted_name(quote: LexborNode) -> str:
    parent = quote.parent
    if parent and parent.tag == "aside":
        title = text_of(parent.css_first(".title")).rstrip(":")
        return parent.attributes.get("data-username") or title
    header = _sibling(parent if parent and quote.tag == "td" else quote, "prev")
    if quote.tag == "blockquote":
        header = next(quote.iter(), None)
        header = next(header.iter(), None) if header and header.tag == "div" else header
    if header is None or not _is_quote_header(header):
        return ""
    text = text_of(header)
    match = QUOTE_HEADER.match(text)
    return (match["name"] or "").strip() if match else text.rstrip(" :")


def _sibling(node: LexborNode, side: str) -> LexborNode | None:
    sibling: LexborNode | None = getattr(node, side)
    while sibling is not None and not sibling.is_element_node:
        if (sibling.text_content or "").strip():
            return None
        sibling = getattr(sibling, side)
    return sibling
