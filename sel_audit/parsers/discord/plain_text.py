"""DiscordChatExporter's text, and a copy from the client. Anyone can type a header in either."""

import re
from datetime import datetime

from sel_audit.events import Text
from sel_audit.parsers.discord import bots, dates
from sel_audit.parsers.discord.record import Sent, User, plain_name

_PREAMBLE = re.compile(r"^={20,} *\nGuild: .*\nChannel: ", re.MULTILINE)
_EXPORT_HEADER = re.compile(
    r"\[(?P<date>\d[^\[\]]{5,25}\d[:h.]\d\d[^\[\]]{0,9})\] (?P<name>\S.{0,90}?)(?: \(pinned\))?"
)
_BLOCK = re.compile(r"\{(?:Embed|Attachments|Stickers|Reactions|Forwarded Message)\}|={20,}")

_DAY = r"aujourd'hui|hier|today|yesterday|(?:le )?\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_LONG_DATE = r"(?:\w{3,9},? .{5,40}\d\d(?: [AP]M)?)?"  # a tooltip, copied with the rest
_COPY_HEADER = re.compile(
    rf"(?:(?P<name>[^—]{{1,90}}?) ?(?P<tag>(?-i:BOT|APP))? ?)?(?:[—–]|(?<!\S)-(?= (?:{_DAY}))) ?"
    rf"(?P<date>(?:(?:{_DAY}),?(?: à| at)? )?\d\d?[:h]\d\d(?: ?[AP]M)?){_LONG_DATE}",
    re.IGNORECASE,
)
_BOT_TAG = re.compile(
    r"BOT|APP|APPLI|(?:Application|Bot) (?:certifiée?|vérifiée?)|Verified (?:App|Bot)"
)
_BADGE = re.compile(r"^(?:OP|AP)$|(?:Icône de rôle|Role icon),.*|\[\w{1,4}\],$")
_COMMAND = re.compile(r"@?(?P<name>.{1,90}?)\s(?:used|a utilisé|utilise)\s+/?\s*[\w-]{1,32}")
_EDITED = re.compile(r" ?\((?:modifié|edited)\)" + _LONG_DATE + "$")
_NOT_WRITTEN = re.compile(
    r"Type de fichier joint ?:.*|Attachment file type:.*|Image"
    r"|\[? ?\d\d?:\d\d(?: [AP]M)? ?\]|[\[\]]"
)
_FEWEST_MESSAGES = 3
_TITLE_LINES = 12
_LONGEST_HEADER = 200


def is_export(start: str) -> bool:
    """Whole, or a stretch cut out of one."""
    if _PREAMBLE.search(start, 0, 2000):
        return True
    firsts = [message.partition("\n") for message in start.strip().split("\n\n\n")]
    headed = sum(bool(said and _EXPORT_HEADER.fullmatch(row.strip())) for row, _, said in firsts)
    return (
        headed >= max(_FEWEST_MESSAGES, 0.8 * len(firsts)) and bots.NAMES.search(start) is not None
    )


def read_export(text: str, name: str, saved: datetime, warnings: list[Text]) -> list[Sent]:
    sent: list[Sent] = []
    stamps = []
    is_content, before = False, ""
    for number, row in enumerate((row.rstrip() for row in text.split("\n")), 1):
        is_free = not before or before.startswith("====")
        if is_free and (header := _EXPORT_HEADER.fullmatch(row)):
            sent.append(Sent(User.of_account(header["name"]), number + 1, []))
            stamps.append(header["date"])
            is_content = True
        elif sent and _BLOCK.fullmatch(row):
            sent[-1].has_embed |= row == "{Embed}"
            is_content = False
        elif is_content:
            sent[-1].rows.append(row)
        before = row
    dates.set_times(sent, stamps, saved, warnings)
    return sent


def is_copy(start: str) -> bool:
    rows = [row.strip() for row in start.split("\n") if row.strip()]
    ranks = [rank for rank, row in enumerate(rows) if _copy_header(row)]
    return len(ranks) > 1 and (ranks[0] < _TITLE_LINES or 8 * len(ranks) > len(rows))


def is_dated(text: str) -> bool:
    """Whether every header of a copy gives its day in figures."""
    headers = filter(None, (_copy_header(row.strip()) for row in text.split("\n")))
    return all(re.search(r"\d[-/.]\d", header["date"]) for header in headers)


def _copy_header(row: str) -> re.Match[str] | None:
    may_be = len(row) < _LONGEST_HEADER and ("—" in row or "–" in row or "- " in row)
    return _COPY_HEADER.fullmatch(row) if may_be else None


def read_copy(text: str, name: str, saved: datetime, warnings: list[Text]) -> list[Sent]:
    """One `Sent` holds all the messages under a header, since nothing shows where each ends."""
    sent = [Sent(User("", ""), 1, [])]
    stamps = []
    earlier: dict[str, set[str]] = {}  # by author, how their rows start
    for number, row in enumerate((row.strip() for row in text.split("\n")), 1):
        above = sent[-1]
        if not (header := _copy_header(row)):
            said, edits = _EDITED.subn("", row) if len(row) < 5000 else (row, 0)
            above.is_edited |= bool(edits)
            above.rows.append("" if _NOT_WRITTEN.fullmatch(said) else said)
            continue
        is_bot, author = bool(header["tag"]), header["name"] or ""
        while above.rows and (not author or _BOT_TAG.fullmatch(author) or _BADGE.match(author)):
            is_bot, author = is_bot or bool(_BOT_TAG.fullmatch(author)), above.rows.pop()
        author = plain_name(_BADGE.sub("", author))
        one = Sent(User(f"{author} {is_bot}", author, author, is_bot), number + 1, [])
        _take_lead_in(above, one, earlier)
        earlier.setdefault(above.author.name, set()).update(row[:40] for row in above.rows)
        sent.append(one)
        stamps.append(header["date"])
    dates.set_times(sent[1:], stamps, saved, warnings)
    return sent[1:]


def _take_lead_in(above: Sent, one: Sent, earlier: dict[str, set[str]]) -> None:
    """Just over a header stands the command that it answers, or the message that it replies to."""
    rows = above.rows
    while rows and not rows[-1]:
        rows.pop()
    for size in (1, 2, 3) if one.author.is_bot else ():
        if command := _COMMAND.fullmatch(" ".join(rows[-size:])[:_LONGEST_HEADER]):
            one.caller = User("", plain_name(command["name"]))
            del rows[-size:]
            return
    if len(rows) > 1:
        named, excerpt = plain_name(rows[-2].removeprefix("@")), rows[-1][:40]
        own = (row[:40] for row in rows[:-2]) if named == above.author.name else ()
        if excerpt in earlier.get(named, ()) or excerpt in own:
            one.mentions, one.reply_to = [User("", named)], "?"
            del rows[-2:]
