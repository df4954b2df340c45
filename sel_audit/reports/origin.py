"""Where a fight comes from and what it was judged under, which every output names."""

from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Protocol

from sel_audit.campaign import Settings
from sel_audit.events import Channel, Message, Phrase, Text, join
from sel_audit.replay.game import Game
from sel_audit.replay.notation import Notation

RULES = Phrase("rules: {title}", "règles : {title}")
CAMPAIGN = Phrase("campaign file: {path}", "fichier de campagne : {path}")
NO_CAMPAIGN = Phrase("no campaign file", "sans fichier de campagne")
DATABASE = Phrase("rulings: {path}", "décisions : {path}")
TRANSCRIPT = Phrase(
    "judged by the referee's transcript: {path}",
    "jugé d'après la transcription de l'arbitre : {path}",
)
YEAR_GUESSED = Phrase(
    "The log has no year: it is counted back from the file's date. --year sets it.",
    "Journal sans année : elle est déduite de la date du fichier. --year la fixe.",
)
FORGERIES_UNSEEN = Phrase(
    "This format cannot tell a true roll from a typed one.",
    "Ce format ne distingue pas un vrai jet d'un jet tapé à la main.",
)
LINE = Phrase("line {line}", "ligne {line}")
POST_LINE = Phrase("post {post}, line {line}", "message {post}, ligne {line}")


@dataclass(frozen=True)
class Origin:
    source: str
    game: Game
    settings: Settings
    campaign: str | None = None
    database: str | None = None
    title: str | None = None
    year_guessed: bool = False
    tells_forgeries: bool = True
    flags: tuple[str, ...] = ()  # what another command must repeat to see the same fight
    files: tuple[str, ...] = ()  # the pages of a thread
    transcript: str | None = None  # the referee's own reading

    def without_folders(self) -> "Origin":
        """For a report to share: a path tells its owner's name."""
        campaign, database, transcript = (
            path and PurePath(path).name for path in (self.campaign, self.database, self.transcript)
        )
        source = PurePath(self.source).name
        return replace(
            self, source=source, campaign=campaign, database=database, transcript=transcript
        )

    @property
    def notation(self) -> Notation:
        return self.game.notation(self.settings)

    @property
    def used(self) -> Text:
        campaign = CAMPAIGN(path=self.campaign) if self.campaign else NO_CAMPAIGN()
        database = [DATABASE(path=self.database)] if self.database else []
        reading = [TRANSCRIPT(path=self.transcript)] if self.transcript else []
        return join([RULES(title=self.game.title), campaign, *database, *reading], " · ")

    @property
    def heading(self) -> Text:
        return join([self.source, self.used], " · ")

    @property
    def caveats(self) -> list[Text]:
        year = [YEAR_GUESSED()] if self.year_guessed else []
        return year + ([] if self.tells_forgeries else [FORGERIES_UNSEEN()])


class Placed(Protocol):
    @property
    def line(self) -> int | None: ...
    @property
    def post(self) -> int | None: ...


def long_place(at: Placed) -> Text:
    return (POST_LINE if at.post else LINE)(post=at.post, line=at.line)


def anchor_of(message: Message) -> str:
    """The id of a line in the page."""
    if message.channel is Channel.POST_START:
        return f"post-{message.post}"
    return f"line-{message.line}-{message.index}"


def short_place(message: Message) -> str:
    """For a margin: `41` in a log, `#3:2` for the second line of a third post."""
    if message.channel is Channel.POST_START:
        return f"#{message.post}"
    return f"#{message.post}:{message.line}" if message.post else str(message.line)
