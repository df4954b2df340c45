"""A message of Discord, as much of it as its format keeps."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from sel_audit.events import InputError, Phrase
from sel_audit.parsers.folding import tidy

DAMAGED = Phrase(
    "{name} looks like a Discord export, but cannot be read ({cause}). Export the channel again.",
    "{name} ressemble à un export de Discord, mais il est illisible ({cause}). Exportez de nouveau "
    "le salon.",
)

_UNSEEN = dict.fromkeys(map(ord, "\u200a\u17b5\u2060"))  # proxies pad names with these
_TAG = re.compile(r"#\d{4}$")


@dataclass(frozen=True)
class User:
    id: str  # the account's name, where the format has no ids
    name: str  # as the table sees it
    account: str = ""
    is_bot: bool | None = None  # also true of a webhook; None if the format does not say
    has_tag: bool | None = None  # "#1234": bots have one, and webhooks none

    @classmethod
    def of_account(cls, written: str, id_: str = "") -> "User":
        """For the formats that give only "name" or "name#1234"."""
        name, has_tag = split_tag(written)
        return cls(id_ or written, name, name, has_tag=has_tag)


@dataclass
class Sent:
    author: User
    line: int  # of its first row
    rows: list[str]  # with their Markdown
    time: datetime | None = None
    id: str = ""
    reply_to: str = ""  # a message's id
    caller: User | None = None  # who ran the slash command that this answers
    mentions: list[User] = field(default_factory=list)
    is_edited: bool = False
    edited: datetime | None = None
    has_embed: bool = False
    is_notice: bool = False  # Discord's own: someone joined, a message was pinned


def split_tag(account: str) -> tuple[str, bool]:
    account = account.strip()
    return plain_name(_TAG.sub("", account)), bool(_TAG.search(account)) and account[-4:] != "0000"


def plain_name(name: str) -> str:
    return " ".join(tidy(name).translate(_UNSEEN).split()) or "?"


def damaged(name: str, cause: object) -> InputError:
    return InputError(DAMAGED(name=name, cause=cause))
