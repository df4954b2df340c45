"""Judges a fight written as a transcript, with no log and no French.

Rows are separated by new lines or by ` / `, and numbered in order unless they begin with their
place. `Maud>Wolf` is a row of Wolf's that Maud types; `+20m` before a row lets minutes go by, and
`typed` after a die makes it a forgery. A row may end with the finding that is due there:
`[!code]` for a violation, `[?code]` for a doubt, and `[!code Wolf]` if it is not its actor's.
"""

import re
from datetime import datetime, timedelta
from textwrap import dedent

from sel_audit.campaign import Settings
from sel_audit.campaign.loading import parse_campaign
from sel_audit.events import Channel, Message, Roll, Severity, Transcript
from sel_audit.games import load_game
from sel_audit.replay.gate import verdict
from sel_audit.transcript.parsing import Row, parse

ROW = re.compile(
    r"(?:\+(?P<wait>\d+)m )?(?:(?:(?P<post>\d+)\.)?(?P<line>\d+) +)?(?:(?P<speaker>\w+)>)?"
    r"(?P<text>(?P<actor>\S+).*?)(?P<typed> typed)?"
    r"(?: +\[(?P<grade>[!?])(?P<code>[a-z-]+)(?: (?P<accused>\w+))?\])?"
)
DIE = re.compile(r"\bd(?:(\d+)-)?(\d+)=(\d+)")
GRADES = {"!": Severity.VIOLATION, "?": Severity.DOUBT}


def setup(rules, campaign=""):
    game = load_game(rules)
    sheet = parse_campaign(dedent(campaign), "campaign.toml", game.rulebook)
    return game, Settings(game.rulebook, sheet)


def written(text, rules, campaign=""):
    """The transcript, and the findings that it marks."""
    game, settings = setup(rules, campaign)
    messages, rows, marks, names = [], [], [], []
    clock, line = datetime(2026, 5, 4, 20), 0
    for entry in filter(None, map(str.strip, re.split(r"\n| / ", text))):
        row = ROW.fullmatch(entry)
        names += [row["actor"], *re.findall(r">(\w+)", row["text"])]
        if row["line"] == "0":
            rows.append(Row(len(rows) + 1, "0", row["text"]))
            continue
        line, post = int(row["line"] or line + 1), row["post"] and int(row["post"])
        clock += timedelta(seconds=5, minutes=int(row["wait"] or 0))
        die = DIE.search(row["text"])
        roll = die and Roll(int(die[3]), int(die[1] or 1), int(die[2]))
        channel = (
            Channel.ROLL if die and not row["typed"] else Channel.POST if post else Channel.PARTY
        )
        speaker = row["speaker"] or row["actor"]
        messages.append(Message(len(messages), line, channel, speaker, "", clock, roll, post))
        rows.append(Row(len(rows) + 1, f"{post}.{line}" if post else str(line), row["text"]))
        if row["code"]:
            marks.append(
                (post, line, GRADES[row["grade"]], row["code"], row["accused"] or row["actor"])
            )
    blank = Transcript.of(rules, messages, ())
    characters = [*settings.campaign.characters, *names]
    return parse(rows, "test", blank, game.notation(settings), characters), marks


def played(text, rules, campaign=""):
    game, settings = setup(rules, campaign)
    replay = verdict(game, written(text, rules, campaign)[0], settings)
    assert replay, "this is no fight"
    return replay


def check(text, rules, campaign=""):
    """Its violations and doubts must be those that it marks."""
    replay = played(text, rules, campaign)
    faults = [f for f in replay.findings if f.severity is not Severity.NOTE]
    found = [(f.at.post, f.at.line, f.severity, f.rule, f.actor) for f in faults]
    told = [f"{f.at.line} {f.severity} {f.rule}: {f.message.render('en')}" for f in replay.findings]
    assert sorted(found) == sorted(written(text, rules, campaign)[1]), told
    return replay
