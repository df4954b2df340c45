"""A topic saved from the browser: Forumactif in each of its themes, and phpBB."""

import re
from collections.abc import Iterator
from datetime import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sel_audit.parsers.forum import dates
from sel_audit.parsers.forum.html_text import WIDGETS, Shown, classes, text_of
from sel_audit.parsers.forum.page import (
    ADVERTISER,
    LOST_SPOILER,
    PAGE_NUMBER,
    UNREAD_POST,
    Page,
    Post,
    plain_title,
)
from sel_audit.parsers.source import Part

# Where the themes keep each thing. Of a tuple, the first selector that finds something wins.
_POSTS = (
    '[class*="post--"]',
    '.post[id^="p"], .post-section, .post-wrap',
    "tr.post, div.post",
    "table:has(> tbody > tr > td > .postauthor), table:has(> tbody > tr > td > * > .postauthor)",
)
_BODY = (
    "tr.post td .postbody",
    ".entry-content, .post-entry, .content, .post-content, .post_message",
    ".postbody",
    '[class*="message"], [class*="msg"]',
    '[class*="content"]:not([class*="field"]), [class*="text"]:not([class*="like"])',
)
_AUTHOR = (
    ".postprofile-name, .post-author-name, h4.username, span.name, .postauthor",
    ".author .username, .author .username-coloured, .author strong",
    ".postprofile dt strong, .postprofile-head a, .post-details strong",
    '.username, [class*="pseudo"], [class*="name"]',
    '.usr_grp_clr, a[href*="/u"], a[href*="viewprofile"]',
    '[class*="auteur"], [class*="nom"]',
)
_DATE = (
    "p.author, .topic-date, .post-date, .post_date, .posthead h2, .post-info .h3",
    'time, [class*="date"]',
    "td.gensmall",
)
_SIGNATURE = (
    ".signature_div, .sig-content, .post-signature",
    ".signature",
    "table.tablebg span.postbody",
)
_PROFILE = ".postprofile, .poster-profile, .user-info, .post-aside, td.profile"
_CUSTOM_PROFILE = '[class*="profil"]:not(ul)'
_EDIT = ".edited-message, .notice"
_TITLE = ("h1.page-title, h1.cattitle, .main-head h1, .maintitle h1", "h2.topic-title")

_MOST_ROWS = 10  # between a name and its message, counting the blanks between rows
_LOOSE = WIDGETS | {"codebox", "spoiler", "gensmall", "clear"}  # classes that end no message

_POST_ID = re.compile(r"(?:^| )(?:post--?|p)(\d{1,12})(?: |$)")
_TOPIC = re.compile(r"(?:^|[/-])t(\d{1,9})(?:p\d{1,9})?[-.n]|[?&]t=(\d{1,9})")
_LAST_POST = re.compile(r'"dateModified": ?"(\d{4}-\d\d-\d\dT\d\d:\d\d)')
_SUBJECT = re.compile(
    r"(?:Sujet du message|Post subject) ?: ?(.{1,200}?) ?(?:Posté|Publié|Posted) ?:"
)
_BYLINE = re.compile(r"(?:Message )?(?:par |by )?(.*?)(?: le| »| on)? ?$")


def read_page(tree: LexborHTMLParser, text: str, part: Part) -> Page:
    page = Page("forum-html", [], topic=_topic(tree))
    # Last first, each taken out once read: broken HTML nests later posts inside earlier ones.
    for node in reversed(_post_nodes(tree)):
        post = _post(node, page, part)
        if post and post.id != 0 and not ADVERTISER.fullmatch(post.author):
            page.posts.append(post)
        elif not post and _id(node):
            page.warnings.append(UNREAD_POST(name=part.name))
            if page.posts:
                page.posts[-1].has_gap = True
        node.decompose(recursive=False)
    page.posts.reverse()
    page.warnings.reverse()
    subject = page.posts[0].subject if page.posts else ""
    page.title = plain_title(
        _first_text(tree.css("body"), _TITLE) or subject or text_of(tree.css_first("title"))
    )
    if numbers := PAGE_NUMBER.search(text_of(tree.body)):
        page.number, page.page_count = int(numbers[1]), int(numbers[2])
    if last := _LAST_POST.search(text):
        stamp = dates.iso_stamp(last[1])
        page.last_post = stamp.when if stamp else None
    return page


def _post_nodes(tree: LexborHTMLParser) -> list[LexborNode]:
    for selector in _POSTS:
        if nodes := list(filter(_is_post, _all(tree.root, selector))):
            return nodes
    return []


def _is_post(node: LexborNode) -> bool:
    names = classes(node)
    if node.tag == "tr":
        return "post" in names  # phpBB2 repeats the number on a row of buttons
    return _id(node) is not None or not any("post--" in name for name in names)


def _topic(tree: LexborHTMLParser) -> str | None:
    for link in tree.css('link[rel="canonical"], h1 a, h2 a, h3 a'):
        if match := _TOPIC.search(link.attributes.get("href") or ""):
            return match[1] or match[2]
    return None


def _post(node: LexborNode, page: Page, part: Part) -> Post | None:
    body = _body(node) or _body_in_rows_below(node)
    if body is None:
        return None
    # These come out first: an unclosed tag in the message puts them inside the body.
    signatures, profiles = _take(node, *_SIGNATURE), _take(node, _PROFILE)
    message = [_taken_out(piece) for piece in [body, *_spilt(body, node)]] + _take(node, _EDIT)
    author = _first_text([*profiles, node], _AUTHOR) or _byline(node, part.modified)
    if not author:
        return None
    profiles = profiles or _take(node, _CUSTOM_PROFILE)
    shown = Shown(part.name)
    post = Post(author, id=_id(node), subject=_subject(node, part.modified))
    post.stamp = _stamp(node, part.modified)
    post.rows = shown.rows(message)
    post.has_dice = shown.has_dice
    post.has_gap = shown.has_hidden_text
    if shown.has_hidden_text:
        page.warnings.append(LOST_SPOILER(name=part.name, author=author))
    post.signature = shown.rows(signatures) + shown.rows(profiles)
    return post


def _body(post: LexborNode) -> LexborNode | None:
    found = (node for selector in _BODY for node in _all(post, selector))
    return next((node for node in found if not _frames_the_post(node)), None)


def _frames_the_post(node: LexborNode) -> bool:
    """A rewritten theme may give a message's class to the box around it and the profile."""
    return bool(_all(node, ".postbody") and _all(node, _CUSTOM_PROFILE))


def _body_in_rows_below(post: LexborNode) -> LexborNode | None:
    """A rewritten phpBB2 theme may put the name in one row and the message in another."""
    for _ in range(_MOST_ROWS):
        if post.tag != "tr" or (row := post.next) is None:
            break
        post.insert_child(_taken_out(row))
        if body := _body(post):
            return body
    return None


def _spilt(body: LexborNode, post: LexborNode) -> Iterator[LexborNode]:
    """What follows the body loose: an edit notice, or the end of a message after a stray tag."""
    holder: LexborNode | None = body
    while holder is not None and holder.mem_id != post.mem_id and holder.tag != "td":
        sibling = holder.next
        while sibling is not None:
            names = classes(sibling) if sibling.is_element_node else []
            is_part = sibling.tag == "blockquote" or not names or _LOOSE.intersection(names)
            if sibling.tag == "aside" or not is_part:
                return
            yield sibling
            sibling = sibling.next
        holder = holder.parent


def _id(node: LexborNode) -> int | None:
    anchor = node.css_first('a[name^="p"]') if node.tag == "table" else None
    name = anchor.attributes["name"] if anchor else node.id
    match = _POST_ID.search(" ".join([*classes(node), name or ""]))
    return int(match[1]) if match else None


def _subject(node: LexborNode, saved: datetime) -> str:
    if subject := _first_text([node], ("h2 a, h3 a",)):
        return subject
    if labelled := _SUBJECT.search(text_of(node)):
        return labelled[1]
    details = text_of(node).partition("Sujet:")[2][:400]
    found = dates.find_date(details, saved)
    return details[: found[1]].strip() if found else ""


def _stamp(node: LexborNode, saved: datetime) -> dates.Stamp | None:
    holders = [*(found for selector in _DATE for found in _all(node, selector)), node]
    shown = next(filter(None, (dates.stamp_in(text_of(each), saved) for each in holders)), None)
    machine = node.css_first("time[datetime]")
    if machine and not (shown and shown.has_year and not shown.relative):
        return dates.iso_stamp(machine.attributes["datetime"]) or shown
    return shown


def _byline(node: LexborNode, saved: datetime) -> str:
    """The name of a guest, which is no link."""
    text = text_of(node.css_first(".author, .post-details"))[:300]
    found = dates.find_date(text, saved)
    match = _BYLINE.match(text[: found[1]] if found else text)
    return match[1] if match else ""


def _all(node: LexborNode | None, selector: str) -> list[LexborNode]:
    """The descendants that match, each once."""
    if node is None:
        return []
    found = {match.mem_id: match for match in node.css(selector)}
    found.pop(node.mem_id, None)
    return list(found.values())


def _first_text(nodes: list[LexborNode], selectors: tuple[str, ...]) -> str:
    texts = (
        text_of(found) for selector in selectors for node in nodes for found in _all(node, selector)
    )
    return next(filter(None, texts), "")


def _take(post: LexborNode, *selectors: str) -> list[LexborNode]:
    found = [node for selector in selectors for node in _all(post, selector)]
    return [_taken_out(node) for node in found[:1]]


def _taken_out(node: LexborNode) -> LexborNode:
    copy = node.clone()
    node.decompose(recursive=False)
    return copy
