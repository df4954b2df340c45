"""What one run of the desk keeps in memory. Everything else is in the campaign's two files."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Lock
from typing import NamedTuple

from flask import current_app

from sel_audit.api.campaign_file import CampaignFile
from sel_audit.api.evenings import Dockets
from sel_audit.events import Language, Text


class Notice(NamedTuple):
    text: Text
    tone: str = "clean"
    undo: tuple[str, int] | None = None  # a fight's id, and the number of a decision on it


@dataclass
class Work:
    """Something long, done apart from the request that asked for it."""

    title: Text
    share: float = 0
    done: Event = field(default_factory=Event)
    #: Once done: called in a request, it gives the address to go to, or raises what went wrong.
    conclude: Callable[[], str] | None = None


@dataclass
class Desk:
    db: Path
    campaign: CampaignFile
    lang: Language = "fr"
    rules: str | None = None  # the game that every new log is taken for
    key: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    #: Held for each request: a process may open the database only once at a time.
    lock: Lock = field(default_factory=Lock)
    notices: list[Notice] = field(default_factory=list)  # for the next page
    work: Work | None = None
    dockets: Dockets = field(init=False)

    def __post_init__(self) -> None:
        self.dockets = Dockets(self.db)

    def tell(self, text: Text, tone: str = "clean") -> None:
        self.notices.append(Notice(text, tone))


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found
