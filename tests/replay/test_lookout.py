from datetime import datetime, timedelta

from sel_audit.events import Channel, Message, Roll
from sel_audit.replay.lookout import fight_lines, without_strays

START = datetime(2026, 3, 5, 21)


def says(line, speaker, text="j'attaque"):
    return Message(line, line, Channel.PARTY, speaker, text)


def rolls(line, speaker, minutes=None):
    time = None if minutes is None else START + timedelta(minutes=minutes)
    return Message(line, line, Channel.ROLL, speaker, "", time, Roll(50, 1, 100))


def is_declared(roll, before):
    return any(m.speaker == roll.speaker and m.text == "j'attaque" for m in before)


def kept_rolls(*messages):
    stretches = fight_lines(messages, is_declared)
    talk = [m for m in messages if not m.roll] if stretches else []
    kept = list(without_strays(messages, stretches))
    assert set(talk) <= set(kept)
    return [message.line for message in kept if message.roll]


def test_stray_rolls_make_no_stretch():
    assert kept_rolls(says(1, "Aude", "rand"), rolls(2, "Aude"), rolls(3, "Bran")) == []


def test_one_declared_roll_is_enough_if_another_die_is_near():
    assert kept_rolls(says(1, "Aude"), rolls(2, "Aude"), rolls(3, "Bran")) == [2, 3]
    assert kept_rolls(says(1, "Aude"), rolls(2, "Aude"), rolls(140, "Aude")) == [2, 140]
    assert kept_rolls(says(1, "Aude"), rolls(2, "Aude")) == []


def test_an_old_declaration_says_nothing_of_a_roll():
    assert kept_rolls(says(1, "Aude"), rolls(500, "Aude"), rolls(501, "Bran")) == []


def test_a_fighter_s_other_rolls_count_and_so_do_those_between():
    before = [rolls(10, "Zoé"), rolls(900, "Bran"), rolls(901, "Aude"), rolls(950, "Bran")]
    after = [rolls(1100, "Aude"), rolls(1101, "Bran"), rolls(1140, "Zoé"), rolls(2000, "Aude")]
    kept = kept_rolls(*before, says(999, "Aude"), rolls(1000, "Aude"), *after)
    assert kept == [900, 901, 950, 1000, 1100, 1101]


def test_a_flood_of_lines_does_not_part_rolls_that_are_minutes_apart():
    messages = (
        rolls(1, "Aude", 0),
        says(999, "Aude"),
        rolls(1000, "Aude", 5),
        rolls(2000, "Aude", 60),
    )
    assert kept_rolls(*messages) == [1, 1000]


def test_whoever_keeps_rolling_needs_no_words():
    assert kept_rolls(rolls(1, "Aude"), rolls(5, "Aude")) == [1, 5]
    assert kept_rolls(rolls(1, "Aude"), rolls(30, "Aude")) == []
    assert kept_rolls(rolls(1, "Aude"), rolls(30, "Aude"), rolls(60, "Aude")) == [1, 30, 60]


def test_a_raid_s_initiative_is_kept_to_its_first_die():
    initiative = [rolls(15 * rank, f"Joueur{rank}") for rank in range(1, 21)]
    kept = kept_rolls(*initiative, says(309, "Aude"), rolls(310, "Aude"))
    assert kept == [*range(15, 301, 15), 310]
