"""A compact notation for short SEL logs. Entries are separated by new lines or by ` | `.

    Ana: je charge         party chat; `Ana@Guilde: ...` names another channel
    *Ana lève son écu      an emote
    Ana 64                 a d100; `Ana 4/6` is a d6, and `Ana 64/30-100` a loaded range
    Bob esquive 85 v 40    Bob declares a defence, the last speaker rolls 85, Bob rolls 40
    Bob parade             the same with 30 v 60, so that the defence wins
    wait 20                minutes go by

An entry may end with the finding that is due there: `[!code]` for a violation, `[?code]` for a
doubt. Its actor is the entry's author, unless another is named: `[!code Gnoll]`.
"""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from support import fights_of

from sel_audit.events import Severity

DUEL = "Ana 15/20 | Bob 8/20"
TRIO = f"{DUEL} | Cyd 3/20"
REFEREED = f"Maud: je suis le MJ | {DUEL}"

MARK = re.compile(r" \[([!?])([a-z-]+)(?: (\w+))?\]$")
SPEECH = re.compile(r"(\w+)(?:@([^:]+))?: (.*)")
EMOTE = re.compile(r"\*(\w+) (.*)")
ROLL = re.compile(r"(\w+) (\d+)(?:/(?:(\d+)-)?(\d+))?")
DEFENCE = re.compile(r"(\w+) (esquive|parade)(?: (\d+) v (\d+))?")
SEVERITIES = {"!": Severity.VIOLATION, "?": Severity.DOUBT}


class Line(NamedTuple):
    time: datetime
    author: str
    text: str
    channel: str  # the game's label, or `roll` or `emote`


class Verdict(NamedTuple):
    line: int
    severity: Severity
    code: str
    actor: str


def parse(script):
    """The lines that a script stands for, and the findings that it marks."""
    lines, marks = [], []
    clock = datetime(2026, 5, 4, 20)
    for entry in filter(None, map(str.strip, re.split(r"\n| \| ", script))):
        if entry.startswith("wait "):
            clock += timedelta(minutes=int(entry.removeprefix("wait ")))
            continue
        for author, text, channel in _expand(MARK.sub("", entry), lines):
            clock += timedelta(seconds=5)
            lines.append(Line(clock, author, text, channel))
        if mark := MARK.search(entry):
            marks.append(Verdict(len(lines), SEVERITIES[mark[1]], mark[2], mark[3] or author))
    return lines, marks


def _expand(entry, earlier):
    if speech := SPEECH.fullmatch(entry):
        return [(speech[1], speech[3], speech[2] or "Groupe")]
    if emote := EMOTE.fullmatch(entry):
        return [(emote[1], emote[2], "emote")]
    if roll := ROLL.fullmatch(entry):
        return [_roll(roll[1], roll[2], roll[3] or 1, roll[4] or 100)]
    defence = DEFENCE.fullmatch(entry)
    assert defence, f"not in the notation: {entry}"
    defender, word, attack, answer = defence.groups()
    return [
        (defender, word, "Groupe"),
        _roll(earlier[-1].author, attack or 30),
        _roll(defender, answer or 60),
    ]


def _roll(author, value, low=1, high=100):
    return author, f"obtient un {value} ({low}-{high}).", "roll"


def pasted(line):
    """As copied from a chat window."""
    if line.channel in ("roll", "emote"):
        return f"[{line.time:%H:%M:%S}] {line.author} {line.text}"
    return f"[{line.time:%H:%M:%S}] [{line.channel}] [{line.author}] : {line.text}"


def logged(line):
    """As the game writes it: all but true rolls carry the realm, which betrays a forgery."""
    stamp = f"{line.time.month}/{line.time.day} {line.time:%H:%M:%S}.000  "
    if line.channel == "roll":
        return f"{stamp}{line.author} {line.text}"
    if line.channel == "emote":
        return f"{stamp}{line.author}-KirinTor {line.text}"
    return f"{stamp}|Hchannel:PARTY|h[{line.channel}]|h {line.author}-KirinTor : {line.text}"


def render(script, style=pasted):
    return "".join(f"{style(line)}\n" for line in parse(script)[0])


def replay(script, campaign="", opening=DUEL, style=pasted):
    """The one fight of a script."""
    fights = fights_of(render(f"{opening}\n{script}", style), campaign=campaign)
    assert len(fights) == 1, f"{len(fights)} fights were found"
    return fights[0]


def check(script, campaign="", opening=DUEL, style=pasted, *, doubts=True):
    """Replays a script whose violations, and doubts unless waived, must be those that it marks."""
    fight = replay(script, campaign, opening, style)
    judged = {Severity.VIOLATION, Severity.DOUBT} if doubts else {Severity.VIOLATION}
    found = sorted(verdict for verdict in verdicts(fight) if verdict.severity in judged)
    due = parse(f"{opening}\n{script}")[1]
    told = [
        f"l. {f.at.line} {f.severity} {f.rule}: {f.message.render('en')}" for f in fight.findings
    ]
    assert found == due, f"due: {[' '.join(map(str, mark)) for mark in due]}, found: {told}"
    return fight


def cases(**scripts):
    """Named scripts, as the values and ids of `pytest.mark.parametrize`."""
    return {"argnames": "script", "argvalues": list(scripts.values()), "ids": list(scripts)}


def verdicts(fight):
    return [Verdict(f.at.line, f.severity, f.rule, f.actor) for f in fight.findings]


def notes(fight):
    return [finding for finding in fight.findings if finding.severity == Severity.NOTE]


def final(fight, resource):
    """Each fighter's `pa`, `hp`, `fatigue` or `out` at the last line."""
    return {fighter.name: getattr(fighter, resource) for fighter in fight.fighters}


def paid(fight):
    """The actor, action and price of every action that cost something."""
    return [(step.actor, step.action, step.cost) for step in fight.steps if step.cost]


def rolls(fight, *purposes):
    return [use for use in fight.roll_uses.values() if use.purpose in purposes]


def totals(fight):
    return [use.total for use in rolls(fight, "attack", "defence")]
