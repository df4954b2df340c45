"""DiscordChatExporter's HTML. Only the first message of a group names its author."""

import re
from datetime import datetime

from selectolax.lexbor import LexborNode

from sel_audit.events import Text
from sel_audit.parsers.discord import dates
from sel_audit.parsers.discord.record import Sent, User, plain_name, split_tag
from sel_audit.parsers.folding import tidy
from sel_audit.parsers.forum.dates import stamp_in
from sel_audit.parsers.forum.html_text import classes, parse_html, text_of

_MARKS = {"em": "*", "i": "*", "strong": "**", "b": "**", "s": "~~", "del": "~~", "code": "`"}
_MESSAGE_ID = re.compile(r"\d{6,}")


def read(text: str, name: str, saved: datetime, warnings: list[Text]) -> list[Sent]:
    """Lines are those of the messages, one after the other."""
    sent: list[Sent] = []
    stamps, line, day = [], 1, ""
    for node in parse_html(text, name).css(".chatlog__message-container"):
        header = node.css_first(".chatlog__header")
        author = _author(header) if header else sent[-1].author if sent else None
        content = node.css_first(".chatlog__content > .chatlog__markdown-preserve")
        if author is None or node.css_first(".chatlog__system-notification-content"):
            continue
        one = Sent(author, line, _markdown(content).split("\n") if content else [""])
        one.id = node.attributes.get("data-message-id") or ""
        one.has_embed = node.css_first(".chatlog__embed") is not None
        if edit := node.css_first(".chatlog__content > .chatlog__edited-timestamp"):
            stamp = stamp_in(tidy(edit.attributes.get("title") or ""), saved)
            one.is_edited, one.edited = True, stamp.when if stamp else None
        if reply := node.css_first(".chatlog__reply"):
            _read_reply(reply, one)
        if header:
            stamps.append(text_of(header.css_first(".chatlog__timestamp")))
            day = stamps[-1].partition(" ")[0]
        else:
            stamps.append(f"{day} {text_of(node.css_first('.chatlog__short-timestamp'))}")
        sent.append(one)
        line += len(one.rows)
    dates.set_times(sent, stamps, saved, warnings)
    return sent


def _author(header: LexborNode) -> User | None:
    if (node := header.css_first(".chatlog__author")) is None:
        return None
    account, has_tag = split_tag(node.attributes.get("title") or node.text())
    is_bot = header.css_first(".chatlog__author-tag, .chatlog__bot-tag") is not None
    name = account if is_bot else plain_name(node.text())
    return User(node.attributes.get("data-user-id") or account, name, account, is_bot, has_tag)


def _read_reply(reply: LexborNode, one: Sent) -> None:
    """What it repeats of the earlier message is not play, and is left out."""
    if (named := reply.css_first(".chatlog__reply-author")) is None:
        return
    account = split_tag(named.attributes.get("title") or named.text())[0]
    user = User("", plain_name(named.text()), account)
    link = reply.css_first(".chatlog__reply-link")
    if link is None and text_of(reply.css_first(".chatlog__reply-content")).startswith("used /"):
        one.caller = user
        return
    one.mentions = [user]
    target = _MESSAGE_ID.search(link.attributes.get("onclick") or "") if link else None
    one.reply_to = target[0] if target else "?"


def _markdown(content: LexborNode) -> str:
    """Back to what was typed, which is what the other formats hold."""
    pieces: list[str] = []
    stack: list[LexborNode | str] = [content]
    opened: list[int] = []  # where the open quote starts, in `pieces`
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            if node == ">":
                start = opened.pop()
                quoted = "".join(pieces[start:]).strip("\n").replace("\n", "\n> ")
                pieces[start:] = [f"> {quoted}\n"]
            else:
                pieces.append(node)
        elif node.is_text_node:
            pieces.append(node.text_content or "")
        elif node.tag in ("img", "br"):
            pieces.append("\n" if node.tag == "br" else node.attributes.get("alt") or "")
        elif node.is_element_node:
            mark = _MARKS.get(node.tag or "", "")
            if "chatlog__markdown-quote" in classes(node) and not opened:
                opened.append(len(pieces))
                stack.append(">")
            else:
                pieces.append(mark)
                stack.append("\n" if node.tag in ("li", "h1", "h2", "h3") else mark)
            stack += list(node.iter(include_text=True))[::-1]
    return tidy("".join(pieces)).rstrip("\n")
