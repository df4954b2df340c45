"""Reads a short text or a fixture, for the tests of the readers."""

from datetime import datetime
from pathlib import Path
from textwrap import dedent

from sel_audit.parsers.detect import read_bytes

FIXTURES = Path(__file__).parent / "fixtures" / "parsers"
CHAT_FILES = sorted((FIXTURES / "chat").iterdir())
FORUM_FILES = sorted((FIXTURES / "forum").iterdir())
DISCORD_FILES = sorted((FIXTURES / "discord").iterdir())
SAVED = datetime(2026, 6, 1, 12)


def read(content, **options):
    data = dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
    return read_bytes(data, "test.txt", **{"modified": SAVED} | options)


def game_log(*lines):
    return "".join(f"5/9 22:10:00.250  {line}\r\n" for line in lines).encode()


def said(source):
    return [(m.channel, m.speaker, m.text) for m in source.messages()]


def texts(source, channel):
    return [m.text for m in source.messages() if m.channel == channel]


def rolls(source):
    return [(m.speaker, m.roll.value, m.roll.high) for m in source.messages() if m.is_true_roll]


def warnings(source):
    list(source.messages())
    return " ".join(warning.render("en") for warning in source.warnings)
