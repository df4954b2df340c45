"""DiscordChatExporter's JSON and CSV."""

import csv
import re
from contextlib import suppress
from datetime import datetime

import msgspec

from sel_audit.events import Text
from sel_audit.parsers import limits
from sel_audit.parsers.discord import dates
from sel_audit.parsers.discord.record import Sent, User, damaged, plain_name
from sel_audit.parsers.folding import tidy

_COLUMNS = re.compile(
    r"^(?=.{0,200}\bAuthorID\b)(?=.{0,200}\bAuthor\b)(?=.{0,200}\bContent\b)[\w\" ]*([,;\t])",
    re.MULTILINE | re.IGNORECASE,
)
_TITLE_SIZE = 1000  # characters above the columns' names
_WRITTEN = ("Default", "Reply", "0", "19", "20", "23")  # the last two answer a command


class _User(msgspec.Struct, rename="camel"):
    id: str | int
    name: str
    nickname: str | None = None
    discriminator: str | int | None = None
    is_bot: bool = False


class _Reference(msgspec.Struct, rename="camel"):
    message_id: str | int | None = None


class _Interaction(msgspec.Struct):
    user: _User | None = None


class _Message(msgspec.Struct, rename="camel"):
    id: str | int
    author: _User
    type: str | int = "Default"
    content: str | None = None
    timestamp: str | None = None
    timestamp_edited: str | None = None
    embeds: list[msgspec.Raw] = []
    mentions: list[_User] = []
    reference: _Reference | None = None
    interaction: _Interaction | None = None


class _Export(msgspec.Struct):
    messages: list[_Message]


def is_json(start: str) -> bool:
    opens = start.find("{")
    keys = ('"guild"', '"channel"', '"exportedAt"', '"isBot"', '"messages"')
    found = sum(key in start for key in keys)
    return opens in range(300) and start[opens + 1 :].lstrip()[:1] == '"' and found > 2


def is_csv(start: str) -> bool:
    return _COLUMNS.search(start, 0, _TITLE_SIZE) is not None


def read_json(text: str, name: str, saved: datetime, warnings: list[Text]) -> list[Sent]:
    """Lines are those of the messages, one after the other."""
    try:
        export = msgspec.json.decode(text[text.find("{") :], type=_Export)
    except RecursionError:
        raise limits.too_deep(name) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(name, error) from error
    sent, line = [], 1
    for message in export.messages:
        caller = message.interaction and message.interaction.user
        one = Sent(
            _user(message.author),
            line,
            tidy(message.content or "").replace("\r", "").split("\n"),
            _time(message.timestamp),
            id=str(message.id),
            reply_to=str((message.reference and message.reference.message_id) or ""),
            caller=_user(caller) if caller else None,
            mentions=list(map(_user, message.mentions)),
            is_edited=bool(message.timestamp_edited),
            edited=_time(message.timestamp_edited),
            has_embed=bool(message.embeds),
            is_notice=str(message.type) not in _WRITTEN,
        )
        sent.append(one)
        line += len(one.rows)
    return sent


def _user(user: _User) -> User:
    # The exporter gives all the characters of a webhook the first one's nickname.
    account = plain_name(user.name)
    name = account if user.is_bot or not user.nickname else plain_name(user.nickname)
    has_tag = None if user.discriminator is None else bool(str(user.discriminator).strip("0"))
    return User(str(user.id), name, account, user.is_bot, has_tag)


def _time(written: str | None) -> datetime | None:
    """As the exporter's own clock showed it, so that ids are the same in every time zone."""
    with suppress(ValueError):
        return datetime.fromisoformat(written or "").replace(tzinfo=None)
    return None


def read_csv(text: str, name: str, saved: datetime, warnings: list[Text]) -> list[Sent]:
    header = next(_COLUMNS.finditer(text, 0, _TITLE_SIZE))
    above = text.count("\n", 0, header.start())
    rows = (f"{row.rstrip(' ')}\n" for row in text[header.start() :].split("\n"))
    reader = csv.reader(rows, delimiter=header[1], skipinitialspace=True, strict=True)
    sent, stamps = [], []
    try:
        columns = [column.strip().lower() for column in next(reader)]
        line = above + reader.line_num + 1
        for values in reader:
            cells = dict(zip(columns, values, strict=False))
            if cells.get("author") and "content" in cells and cells["author"] != "Author":
                # A spreadsheet rounds ids, and then gives several authors the same.
                id_ = cells["authorid"] if cells.get("authorid", "").isdigit() else ""
                author = User.of_account(cells["author"], id_ if id_[-3:] != "000" else "")
                stamps.append(cells.get("date", "").strip())
                sent.append(Sent(author, line, cells["content"].split("\n"), _time(stamps[-1])))
            elif any(values[1:]) and cells.get("author") != "Author":
                raise damaged(name, f"line {line}")
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise damaged(name, f"line {above + reader.line_num}: {error}") from error
    if not any(one.time for one in sent):
        dates.set_times(sent, stamps, saved, warnings)
    return sent
