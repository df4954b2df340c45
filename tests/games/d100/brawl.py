"""A brawl between Odile and Basile, to which a test adds its posts."""

from support import fights_of, findings_of

from sel_audit.events import Severity
from sel_audit.replay.examples import thread

CAMPAIGN = """
referees = ["Régie"]
[characters.Odile]
weapons = ["dague"]
traits = ["blade"]
stats = { vitesse = 7 }
[characters.Basile]
aliases = ["le charretier"]
weapons = ["mousquet"]
traits = ["tough"]
stats = { vitesse = 3 }
[characters.Grognard]
player = "Régie"
stats = { vitesse = 5 }
"""
OPENING = (
    ("Odile", "HJ : je sors ma dague. En cas de blessure, l'épaule gauche."),
    ("Basile", "HJ : je me défends. Si je suis touché, ce sera à la cuisse."),
)
ROLLED = "Seuil 50, le dé donne 20. "


def log(*posts):
    """A bare string is the game master's post."""
    return thread(*OPENING, *(("Régie", p) if isinstance(p, str) else p for p in posts))


def found(*posts, severity=Severity.VIOLATION, campaign=CAMPAIGN):
    assert fights_of(log(*posts), "d100", campaign)
    return findings_of(log(*posts), "d100", campaign, severity)


def doubts(*posts):
    assert found(*posts) == []
    return found(*posts, severity=Severity.DOUBT)


def notes(*posts):
    assert found(*posts) == []
    return found(*posts, severity=Severity.NOTE)
