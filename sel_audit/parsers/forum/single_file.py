"""A page that Chrome or Edge saved as a single file (.mhtml): a MIME message, the HTML first."""

from sel_audit.parsers import limits
from sel_audit.parsers.blocks import blocks, whole_bytes
from sel_audit.parsers.decoding import decode
from sel_audit.parsers.source import Part

_FIRST_HEADER = b"From: <Saved by"


def page_within(part: Part) -> str | None:
    """None for any other kind of file."""
    if not next(blocks(part), b"").startswith(_FIRST_HEADER):
        return None
    from email import message_from_bytes  # slow to load, and seldom needed

    try:
        pieces = list(message_from_bytes(whole_bytes(part)).walk())
    except RecursionError:
        raise limits.too_deep(part.name) from None
    pages = (piece for piece in pieces if piece.get_content_type() == "text/html")
    html = next((page.get_payload(decode=True) for page in pages), None)
    return decode(html) if isinstance(html, bytes) else ""
