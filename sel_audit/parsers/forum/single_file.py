"""A page that Chrome or Edge saved as a single file (.mhtml): a MIME message, the HTML first."""

from sel_audit.parsers import limits
from sel_audit.parsers.blocks import blocks
from sel_audit.parsers.decoding import decode
from sel_audit.parsers.source import Part

_FIRST_HEADER = b"From: <Saved by"


def page_within(part: Part) -> str | None:
    """None for any other kind of file."""
    if not next(blocks(part), b"").startswith(_FIRST_HEADER):
        return None
    try:
        return _first_page(part)
    except RecursionError:
        raise limits.too_deep(part.name) from None


def _first_page(part: Part) -> str:
    from email.parser import BytesFeedParser  # slow to load, and seldom needed

    parser, size = BytesFeedParser(), 0
    for block in blocks(part):
        size += len(block)
        if size > limits.LARGEST_WHOLE_FILE:
            raise limits.file_too_large(part.name)
        parser.feed(block)
    pages = (piece for piece in parser.close().walk() if piece.get_content_type() == "text/html")
    html = next((page.get_payload(decode=True) for page in pages), None)
    return decode(html) if isinstance(html, bytes) else ""
