"""A fight, an evening or a season, in the format that it is shared in."""

from collections.abc import Iterator
from enum import StrEnum

from sel_audit.events import Language
from sel_audit.reports import discord
from sel_audit.reports.evening import Evening, evening_post
from sel_audit.reports.excerpt import Excerpt
from sel_audit.reports.markup import BBCode, Markdown, Markup
from sel_audit.reports.pen import Block, Pen
from sel_audit.reports.post import fight_post
from sel_audit.reports.season import Season, season_post

Subject = Excerpt | Evening | Season


class ReportFormat(StrEnum):
    HTML = "html"
    BBCODE = "bbcode"
    MARKDOWN = "markdown"
    TEXT = "text"


def report_text(subject: Subject, format: ReportFormat, lang: Language) -> str:
    if format is ReportFormat.HTML:
        from sel_audit.reports.html.page import page_of  # Jinja is slow to load

        return page_of(subject, lang)
    if format is ReportFormat.MARKDOWN:
        parts = discord.with_cuts(discord_messages(subject, lang), lang)
    else:
        parts = _blocks(subject, Pen(BBCode() if format is ReportFormat.BBCODE else Markup(), lang))
    return "\n\n".join(parts) + "\n"


def discord_messages(subject: Subject, lang: Language) -> list[str]:
    return discord.messages_of(_blocks(subject, Pen(Markdown(), lang)))


def _blocks(subject: Subject, pen: Pen) -> list[str]:
    blocks: Iterator[Block]
    match subject:
        case Excerpt():
            blocks = fight_post(subject, pen)
        case Evening():
            blocks = evening_post(subject, pen)
        case Season():
            blocks = season_post(subject, pen)
    return ["\n".join(block) for block in blocks]
