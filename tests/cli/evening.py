"""A small evening in the game's own format, and ways to vary it."""

import os
from datetime import datetime, timedelta
from pathlib import Path

START = datetime(2026, 3, 14, 21, 0)
SAVED = datetime(2026, 6, 1).timestamp()


def party(name, text):
    return f"|Hchannel:PARTY|h[Groupe]|h {name}-Ysondre : {text}"


def say(name, text):
    return f"{name}-Ysondre dit : {text}"


def roll(name, value, faces=100):
    return f"{name} obtient un {value} (1-{faces})."


def blow(attacker, attack, defender, dodge, words="(je frappe)"):
    return [
        party(attacker, words),
        roll(attacker, attack),
        party(defender, "(j'esquive)"),
        roll(defender, dodge),
    ]


WHISPER = "Orsolya-Ysondre chuchote : un secret de famille"
GUILD = "|Hchannel:GUILD|h[Guilde]|h Maugis-Ysondre : cotisation avant dimanche"
TRADE = "[2. Commerce] Grizel-Ysondre : vends sacs en tisse-mage"

# Line 1 is the first of this list.
CLEAN = [
    roll("Maëlys", 17, 20),
    roll("Tancrède", 6, 20),
    party("Maëlys", "(tour 1)"),
    *blow("Maëlys", 31, "Tancrède", 62),
    WHISPER,
    GUILD,
    TRADE,
    *blow("Maëlys", 22, "Tancrède", 71, "(je frappe encore)"),
    *blow("Tancrède", 44, "Maëlys", 83, "(je charge)"),
    party("Maëlys", "(tour 2)"),
    *blow("Maëlys", 18, "Tancrède", 54),
    *blow("Maëlys", 27, "Tancrède", 66, "(je frappe encore)"),
]
# A third blow in round 2: 40 PA, with 20 left.
DISPUTED = [*CLEAN, *blow("Maëlys", 35, "Tancrède", 77, "(je frappe Tancrède)")]
UNSURE = [*CLEAN, *blow("Maëlys", 35, "Tancrède", 77, "(et vlan)")]
FAULT_LINE = len(CLEAN) + 1


def stamped(lines, start=START):
    times = (start + timedelta(seconds=10 * rank) for rank in range(len(lines)))
    return "".join(
        f"{time.month}/{time.day} {time:%H:%M:%S}.000  {line}\r\n"
        for time, line in zip(times, lines, strict=True)
    )


def write(name, *logs):
    """Each log is a list of lines, played a day after the one before; or text, stamped already."""
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    texts = (
        log if isinstance(log, str) else stamped(log, START + timedelta(days=day))
        for day, log in enumerate(logs)
    )
    path.write_bytes("".join(texts).encode())
    os.utime(path, (SAVED, SAVED))
    return name
