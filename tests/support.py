"""Audits a short log written in a test."""

from datetime import datetime
from textwrap import dedent

from sel_audit.campaign import Settings
from sel_audit.campaign.loading import parse_campaign
from sel_audit.events import Severity
from sel_audit.games import load_game
from sel_audit.parsers.detect import read_bytes
from sel_audit.pipeline.fights import find_fights


def fights_of(log, rules="sel", campaign=""):
    game = load_game(rules)
    settings = Settings(
        game.rulebook, parse_campaign(dedent(campaign), "campaign.toml", game.rulebook)
    )
    data = dedent(log).lstrip("\n").encode()
    source = read_bytes(data, "test.txt", modified=datetime(2026, 6, 1))
    return list(find_fights(source, game, settings))


def findings_of(log, rules="sel", campaign="", severity=Severity.VIOLATION):
    """The code and actor of each finding of one severity."""
    return [
        (finding.rule, finding.actor)
        for fight in fights_of(log, rules, campaign)
        for finding in fight.findings
        if finding.severity == severity
    ]
