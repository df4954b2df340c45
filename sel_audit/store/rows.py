"""A fight as rows of the derived tables."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

from sel_audit.campaign import Campaign
from sel_audit.events import Fight
from sel_audit.store.copies import fight_marks, finding_marks

Row = dict[str, Any]


class FightRows(NamedTuple):
    rank: int  # in the order of play
    fight: Row
    fighters: list[Row]
    findings: list[Row]


@cache
def product_version() -> str:
    return version("sel-audit")


def rows_of(fight: Fight, settings_id: int, campaign: Campaign) -> FightRows:
    return FightRows(
        fight.messages[0].index,
        _fight(fight, settings_id),
        list(_fighters(fight, campaign)),
        list(_findings(fight, campaign)),
    )


def _fight(fight: Fight, settings_id: int) -> Row:
    first, last = fight.messages[0], fight.messages[-1]
    return {
        "fight": fight.id,
        "settings_id": settings_id,
        "version": product_version(),
        "first_line": first.line,
        "last_line": last.line,
        "first_post": first.post,
        "last_post": last.post,
        "started_at": fight.started_at,
        "ended_at": next((m.time for m in reversed(fight.messages) if m.time), None),
        "rounds": fight.rounds,
        "winner": fight.winner,
        "referee": fight.referee,
        "rolls": len(fight.rolls),
        "rolls_explained": fight.rolls_explained,
        "rolls_inferred": fight.rolls_inferred,
        "unread_lines": len(fight.unread),
        "corrections": len(fight.corrections),
        "marks": fight_marks(fight),
    }


def _fighters(fight: Fight, campaign: Campaign) -> Iterator[Row]:
    for fighter in fight.fighters:
        yield {
            "fight": fight.id,
            "name": fighter.name,
            "player": _player(fighter.name, campaign),
            "pa": fighter.pa,
            "hp": fighter.hp,
            "mana": fighter.mana,
            "out": fighter.out,
        }


def _findings(fight: Fight, campaign: Campaign) -> Iterator[Row]:
    for finding, mark in zip(fight.findings, finding_marks(fight), strict=True):
        yield {
            "fight": fight.id,
            "id": finding.id,
            "rule": finding.rule,
            "severity": finding.severity,
            "actor": finding.actor,
            "player": _player(finding.actor, campaign),
            "line": finding.at.line,
            "post": finding.at.post,
            "time": finding.at.time,
            "round": finding.round,
            "text": finding.at.text,
            "message": finding.message.render("en"),
            "message_fr": finding.message.render("fr"),
            "evidence": [message.line for message in finding.evidence],
            "mark": mark,
        }


def _player(character: str, campaign: Campaign) -> str:
    sheet = campaign.characters.get(character)
    return sheet.player if sheet and sheet.player else character
