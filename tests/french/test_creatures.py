"""Who referees, and whom they play, from the table's words alone."""

import pytest

from sel_audit.api.setup import settings_from
from sel_audit.french.reader import Reader
from sel_audit.games.actaee.read.dialect import DIALECT
from sel_audit.parsers.detect import read_bytes
from sel_audit.replay.examples import chat

PLAYERS = ("Io: Instinct 3, Courage 2", "Lyka: Instinct 2, Courage 2")


def played(*rows):
    messages = list(
        read_bytes(chat(*PLAYERS, *rows, die=20).encode(), "soir.txt", modified=None).messages()
    )
    cast, _ = Reader(settings_from("", "soir", "actaee")[1], DIALECT).scene(messages)
    return {referee: cast.played_by(referee) for referee in cast.referees}


def test_whoever_gives_several_sheets_referees_and_plays_them():
    sheets = "Maud: le borgne Instinct 3 Courage 1, la laie Instinct 2 Courage 4"
    blows = ("Maud: le borgne frappe Io", "Maud 12", "Io 7", "Maud: la laie charge Lyka", "Maud 3")
    assert played(sheets, *blows) == {"Maud": ["Borgne", "Laie"]}


def test_a_lone_creature_of_a_story_needs_no_sheet():
    story = (
        "Maud: Le griffon, furieux, fond sur Io.",
        "Maud: Le griffon, blessé, se jette sur Lyka.",
    )
    assert played("Maud: je suis le MJ", story[0], "Maud 12", story[1], "Maud 4") == {
        "Maud": ["Griffon"]
    }


@pytest.mark.parametrize("blow", ["je frappe Lyka", "jtape lyka"])
def test_a_player_who_calls_the_rounds_is_no_referee(blow):
    rounds = [
        row
        for number in (1, 2, 3)
        for row in (f"Io: tour {number}", f"Io: {blow}", "Io 9", "Lyka 4")
    ]
    assert played(*rounds) == {}
