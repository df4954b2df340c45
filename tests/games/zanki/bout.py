"""A bout between Iwa and Ren, to which a test adds its posts."""

from support import fights_of

from sel_audit.events import Severity
from sel_audit.replay.examples import thread

CLOSE, AWAY, PUNCH = "va au corps à corps", "s'éloigne", "coup de poing"
THROW, DIVE = "lance un shuriken", "plonge en eau profonde"


def campaign(vit=20, adr=16, more=""):
    return f"""
        referees = ["Sensei"]
        [characters.Iwa]
        hp = 80
        mana = 100
        armour = 2
        stats = {{ vit = {vit}, adr = {adr}, for = 10, con = 7, int = 13, sag = 17 }}
        [characters.Ren]
        hp = 90
        mana = 50
        armour = 4
        stats = {{ vit = 15, adr = 14, for = 18, con = 8, int = 5, sag = 6 }}
        {more}
    """


def acts(name, *actions, after=""):
    return name, "\n".join([*(f"Action {n} : {a}" for n, a in enumerate(actions, 1)), after])


def fight(*posts, terrain="forêt", sheets=None, opening="Iwa déclare en premier."):
    """A bare string is the referee's post."""
    posts = (f"Terrain {terrain}, départ à distance. {opening}", *posts)
    log = thread(*(("Sensei", p) if isinstance(p, str) else p for p in posts))
    (only,) = fights_of(log, "zanki", campaign() if sheets is None else sheets)
    return only


def verdicts(*posts, **options):
    """Each finding as "code actor", with a mark: "?" for a doubt, "~" for a note."""
    marks = {Severity.VIOLATION: "", Severity.DOUBT: "?", Severity.NOTE: "~"}
    return [f"{marks[f.severity]}{f.rule} {f.actor}" for f in fight(*posts, **options).findings]


IWA, REN = acts("Iwa", THROW), acts("Ren", "parade")
