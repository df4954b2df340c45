"""A labelled fight, and the log or page that a user would have of it."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from sel_audit.api.setup import settings_from
from sel_audit.campaign import Settings
from sel_audit.events import Correction, Fight
from sel_audit.parsers.detect import read_bytes
from sel_audit.pipeline.fights import find_fights
from sel_audit.pipeline.judging import Rereading
from sel_audit.replay.game import Game

_MARK = re.compile(r" *⟦ *(\??) *([^|]+?) *\| *([^|]+?) *\|(.*?)⟧")
_NEW_POST = re.compile(r"post (\S.{0,30})|dice (.+) (\d+) (\d+)")
_EVENING = datetime(2026, 2, 7, 20, 30)
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_SPEECH = {
    "party": "|Hchannel:PARTY|h[Groupe]|h {} : {}",
    "leader": "|Hchannel:PARTY|h[Chef de groupe]|h {} : {}",
    "raid": "|Hchannel:RAID|h[Raid]|h {} : {}",
    "guild": "|Hchannel:GUILD|h[Guilde]|h {} : {}",
    "warning": "[Avertissement raid] {} : {}",
    "channel": "[2. Commerce] {} : {}",
    "say": "{} dit : {}",
    "yell": "{} crie : {}",
    "whisper": "{} chuchote : {}",
    "emote": "{} {}",
}
_BLOCKS = {
    "endquote": "</div></blockquote>",
    "spoiler": '<dl class="codebox spoiler"><dt>Spoiler:</dt><dd><div class="spoiler_content">',
    "endspoiler": "</div></dd></dl>",
}


@dataclass(frozen=True)
class Label:
    code: str
    actor: str
    place: int  # a line of a log, or a post of a thread
    is_arguable: bool
    why: str


@dataclass(frozen=True)
class Case:
    name: str
    rules: str
    campaign: str
    title: str | None  # of a thread
    rows: tuple[str, ...]
    second_reading: tuple[Correction, ...] = ()

    @classmethod
    def read(cls, path: Path) -> "Case":
        top, _, log = path.read_text(encoding="utf-8").partition("--- log\n")
        top, _, campaign = top.partition("--- campaign\n")
        keys = dict(re.findall(r"(?m)^(\w+): (.*)", top))
        rows = [row for row in log.splitlines() if not row.lstrip().startswith("##")]
        rows = rows if "title" in keys else [row for row in rows if row.strip()]
        name = f"{path.parent.name}/{path.stem}"
        return cls(name, keys["rules"].strip(), campaign, keys.get("title"), tuple(rows))

    def with_row(self, rank: int, row: str) -> "Case":
        return replace(self, rows=(*self.rows[:rank], row, *self.rows[rank + 1 :]))

    def places(self) -> Iterator[tuple[int, str]]:
        place = 0
        for row in self.rows:
            plain = _plain(row)
            place += bool(_NEW_POST.fullmatch(plain) if self.title else not row.startswith("wait "))
            yield place, row

    @property
    def labels(self) -> list[Label]:
        return [
            Label(code, actor, place, bool(arguable), why.strip())
            for place, row in self.places()
            for arguable, code, actor, why in _MARK.findall(row)
        ]

    @property
    def text(self) -> str:
        rows = list(map(_plain, self.rows))
        return _page(self.title, rows) if self.title else "".join(_log(rows))

    def setup(self) -> tuple[Game, Settings]:
        return settings_from(self.campaign, self.name, self.rules)

    def fights(
        self, corrections: Sequence[Correction] = (), reread: Rereading | None = None
    ) -> list[Fight]:
        name = self.name + (".html" if self.title else ".txt")
        source = read_bytes(self.text.encode(), name, modified=_EVENING + timedelta(days=60))
        corrections = (*self.second_reading, *corrections)
        return list(find_fights(source, *self.setup(), corrections, reread=reread))


def cases_in(*paths: Path) -> list[Case]:
    files = (sorted(path.rglob("*.case")) if path.is_dir() else [path] for path in paths)
    return [Case.read(file) for found in files for file in found]


def _plain(row: str) -> str:
    return _MARK.sub("", row).rstrip()


def _log(rows: Sequence[str]) -> Iterator[str]:
    """As the game writes it."""
    clock = _EVENING
    for row in rows:
        kind, _, rest = row.partition(" ")
        if kind == "wait":
            clock += timedelta(seconds=int(rest[:-1]) * _SECONDS[rest[-1]])
            continue
        clock += timedelta(seconds=10)
        name, _, said = rest.partition(" ")
        if kind == "roll":
            rest = "{} obtient un {} ({}).".format(name, *said.split())
        elif kind != "system":
            said = f", {said}" if name.endswith(",") else said
            rest = _SPEECH[kind].format(f"{name.rstrip(',')}-Uldaman", said)
        yield f"{clock.month}/{clock.day} {clock:%H:%M:%S}.000  {rest}\n"


def _page(title: str, rows: Sequence[str]) -> str:
    """As a phpBB forum serves it."""
    starts = [rank for rank, row in enumerate(rows) if _NEW_POST.fullmatch(row)]
    posts = (
        _post(number, title, rows[start:end])
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1)
    )
    top = f'<html><head><title>{title}</title></head><body id="phpbb"><h1>{title}</h1>'
    return f"<!DOCTYPE html>{top}{''.join(posts)}</body></html>"


def _post(number: int, title: str, rows: Sequence[str]) -> str:
    opening = _NEW_POST.fullmatch(rows[0])
    assert opening
    author, roller, value, faces = opening.groups()
    posted = _EVENING + timedelta(hours=2 * number)
    body = "".join(_in_html(row) for row in rows[1:] if row != "edited")
    if roller:
        author = "Maître du Jeu"
        body = f"Le membre '<b>{roller}</b>' a effectué l'action suivante : Lancer de dés"
        body += f"<br>'Dé {faces}' : <b>{value}</b>"
    edit = f"Dernière édition par {author} le {posted + timedelta(hours=3):%d/%m/%Y, %H:%M}"
    return (
        f'<div id="p{number}" class="post post--{number}"><div class="postbody">'
        f'<h2 class="topic-title"><a href="#{number}">{title}</a></h2><p class="author">par '
        f'<a href="/u1"><strong>{author}</strong></a> {posted:%d/%m/%Y, %H:%M}</p>'
        f'<div class="content"><div>{body}</div></div>'
        f"{f'<br>{edit}, édité 1 fois' if 'edited' in rows else ''}</div>"
        f'<div class="postprofile"><dl><dt><strong>{author}</strong></dt></dl></div></div>\n'
    )


def _in_html(row: str) -> str:
    if quote := re.fullmatch(r"quote (.+)", row):
        return f"<blockquote><div><cite>{quote[1]} a écrit:</cite>"
    return _BLOCKS.get(row) or f"{html.escape(row, quote=False)}<br>"
