"""A fight as rows of the derived tables."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

import msgspec

from sel_audit.campaign import Campaign, Character
from sel_audit.events import DIE, Fight, Profile
from sel_audit.pipeline.exchanges import exchanges_of
from sel_audit.replay.second_reading import second_of
from sel_audit.store.copies import fight_marks

Row = dict[str, Any]


class FightRows(NamedTuple):
    rank: int  # in the order of play
    fight: Row
    fighters: list[Row]
    findings: list[Row]
    acts: list[msgspec.Raw]  # encoded at once: there are many, and they wait for the whole source
    exchanges: list[Row]


@cache
def product_version() -> str:
    return version("sel-audit")


def rows_of(fight: Fight, settings_id: int, campaign: Campaign) -> FightRows:
    return FightRows(
        fight.messages[0].index,
        _fight(fight, settings_id),
        list(_fighters(fight, campaign)),
        list(_findings(fight, campaign)),
        [msgspec.Raw(msgspec.json.encode(row)) for row in _acts(fight)],
        list(_exchanges(fight)),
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
        "ended_at": fight.ended_at,
        "rounds": fight.rounds,
        "winner": fight.winner,
        "referee": fight.referee,
        "rolls": len(fight.rolls),
        "rolls_explained": fight.rolls_explained,
        "rolls_inferred": fight.rolls_inferred,
        "unread_lines": len(fight.unread),
        "corrections": len(fight.corrections),
        "marks": fight_marks(fight),
        "winners": fight.victors,
        "ending": fight.ending,
        "questions": len(fight.questions),
    }


def _fighters(fight: Fight, campaign: Campaign) -> Iterator[Row]:
    acts = fight.transcript.of_kind("creature") if fight.transcript else []
    creatures = {act.actor for act in acts}
    referees = {*campaign.referees, *filter(None, [fight.referee])}
    for fighter in fight.fighters:
        sheet = campaign.characters.get(fighter.name, Character())
        stated = fight.profiles.get(fighter.name, Profile())
        yield {
            "fight": fight.id,
            "name": fighter.name,
            "player": _player(fighter.name, campaign),
            "pa": fighter.pa,
            "hp": fighter.hp,
            "mana": fighter.mana,
            "out": fighter.out,
            "side": sheet.side or stated.side,
            "class": sheet.class_ or stated.class_,
            "armour": stated.armour if sheet.armour is None else sheet.armour,
            "weapons": sheet.weapons or stated.weapons,
            "is_creature": fighter.name in creatures or sheet.player in referees,
        }


def _findings(fight: Fight, campaign: Campaign) -> Iterator[Row]:
    for finding in fight.findings:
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
        }


def _acts(fight: Fight) -> Iterator[Row]:
    bound = {die.at.index: die.answers for die in fight.dice}
    read = fight.transcript.acts if fight.transcript else ()
    # Where an assistant read an act otherwise, its reading is a row too.
    for act in (one for first in read for one in (first, second_of(first)) if one):
        at, is_die = act.at, act.kind == DIE
        answers = act.answers or (bound.get(at.index) if is_die else None)
        yield {
            "fight": fight.id,
            "line": at.line,
            "post": at.post,
            "time": at.time,
            "speaker": at.speaker,
            "actor": act.actor,
            "kind": act.kind,
            "targets": act.targets,
            "figures": msgspec.json.encode(act.figures).decode(),
            "value": at.roll.value if is_die and at.roll else None,
            "for_line": answers.line if answers else None,
            "sure": act.is_sure,
            "read_by": act.by,
        }


def _exchanges(fight: Fight) -> Iterator[Row]:
    for exchange in exchanges_of(fight):
        step = exchange.step
        yield {
            "fight": fight.id,
            "line": step.at.line,
            "post": step.at.post,
            "time": step.at.time,
            "round": step.round,
            "attacker": exchange.attacker,
            "target": step.target,
            "action": exchange.blow.action,
            "defence": exchange.blow.defence,
            "attack_total": exchange.total("attack"),
            "defence_total": exchange.total("defence"),
            "outcome": {True: "hit", False: "miss", None: None}[exchange.hit],
            "damage": exchange.damage,
            "inferred": exchange.inferred,
        }


def _player(character: str, campaign: Campaign) -> str:
    sheet = campaign.characters.get(character)
    return sheet.player if sheet and sheet.player else character
