"""A page of a topic, as each forum format gives it."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from sel_audit.events import Phrase, Text
from sel_audit.parsers.forum.dates import Stamp

LOST_SPOILER = Phrase(
    "{name}: the content of a spoiler by {author} is missing, so actions may be too. Save the page "
    "with Ctrl+S while logged in, as HTML and not as a single file, or open every spoiler first.",
    "{name} : le contenu d'un spoiler de {author} manque, et peut-être des actions avec lui. "
    "Enregistrez la page avec Ctrl+S en étant connecté, en HTML et non en fichier unique, ou "
    "ouvrez d'abord chaque spoiler.",
)
UNREAD_POST = Phrase(
    "{name}: a post was not recognised, and is left out. The forum's theme may have been "
    "rewritten: save the page with Ctrl+S if this is a copy, or else copy it with Ctrl+A.",
    "{name} : un message n'a pas été reconnu et reste de côté. Le thème du forum est peut-être "
    "modifié : enregistrez la page (Ctrl+S) si c'est une copie, ou copiez-la (Ctrl+A) sinon.",
)

ADVERTISER = re.compile(r"contenu sponsorisé|publicité|sponsored content", re.IGNORECASE)
PAGE_NUMBER = re.compile(r"\b(?:Page|Página|Seite) (\d{1,5}) (?:sur|of|de|von) (\d{1,5})\b")
QUOTE_HEADER = re.compile(
    r"(?P<name>[^:]{1,60}?) (?:a écrit|wrote|escreveu|escribió|schrieb) ?:|(?:Citation|Quote) ?:"
)
EDIT_NOTICE = re.compile(
    r"(?:Dernière (?:édition|modification)|(?:Modifié|[ÉE]dité) en dernier|Last edited) (?:par|by) "
)
SIGNATURE_RULE = "_" * 17


@dataclass(frozen=True, eq=False)
class Quote:
    name: str = ""  # of whoever is quoted, if given
    open_ended: bool = False  # a copy shows where a quote starts, and not where it ends


@dataclass(frozen=True)
class Row:
    line: int
    text: str
    quotes: tuple[Quote, ...] = ()  # those that it stands in, the outermost first


@dataclass
class Post:
    author: str
    line: int = 1
    id: int | None = None
    subject: str = ""
    stamp: Stamp | None = None
    rows: list[Row] = field(default_factory=list)
    signature: list[Row] = field(default_factory=list)  # with the profile
    edit: Row | None = None
    edit_stamp: Stamp | None = None
    has_dice: bool = False  # the forum's own markup shows that dice were thrown in it
    answers: int | None = None  # the id of the post that it replies to
    is_dice_bot: bool | None = None  # None where only its name can tell
    asks_for: int | None = None  # the faces of the dice that it asks of the bot
    has_gap: bool = False  # a part of it is lost, or what came just before it


@dataclass
class Page:
    format: str
    posts: list[Post]
    title: str | None = None
    topic: str | None = None  # the topic's number on its forum
    number: int | None = None
    page_count: int | None = None
    post_count: int | None = None  # in the whole topic
    last_post: datetime | None = None  # of the whole topic, where the page gives it in full
    warnings: list[Text] = field(default_factory=list)

    def continues(self, other: "Page") -> bool:
        """Whether these are two different pages of one topic."""
        if self.format != other.format or (
            self.topic and other.topic and self.topic != other.topic
        ):
            return False
        if self.title != other.title and not (self.topic and None in (self.title, other.title)):
            return False
        if self.number and other.number and self.number != other.number:
            return True
        ours, theirs = ({post.id for post in page.posts} for page in (self, other))
        same_topic = self.topic is not None and self.topic == other.topic
        return same_topic and None not in ours | theirs and not (ours <= theirs or theirs <= ours)


def plain_title(title: str) -> str:
    return re.sub(r"^Re ?: ?| - Page \d+$", "", " ".join(title.split()))
