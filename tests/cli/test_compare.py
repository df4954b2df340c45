import random
import re
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from cli.evening import CLEAN, GUILD, START, TRADE, WHISPER, party, roll, say, stamped, write
from selectolax.lexbor import LexborHTMLParser

EVENING = [
    party("Maëlys", "prêt ?"),
    *CLEAN,
    party("Tancrède", "bien joué"),
    party("Maëlys", "merci"),
]
CHARGE, ITS_ROLL = party("Tancrède", "(je charge)"), roll("Tancrède", 44)
FILLER = TRADE  # takes a removed line's place, so that the others keep their time


def edited(changes):
    return [changes.get(line, line) for line in EVENING]


@pytest.fixture
def differences(run):
    """The discrepancies between the evening and another log of it, whose clock is 7 min ahead."""

    def compare(other, first=EVENING):
        write("a.txt", first)
        later = START + timedelta(minutes=7)
        write("b.txt", other if isinstance(other, str) else stamped(other, later))
        result = run("compare a.txt b.txt --format json")
        found = [(d["kind"], d["what"], d["actor"]) for d in result.json["discrepancies"]]
        assert result.status == bool(found)
        return found

    return compare


def test_drift_and_private_chatter_are_no_discrepancy(run, differences):
    other = edited({WHISPER: say("Garde", "Circulez."), GUILD: party("Bill", "bonsoir")})
    assert differences(other) == []
    assert "B's clock is 420 s ahead" in run("compare a.txt b.txt").out


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({ITS_ROLL: roll("Tancrède", 94)}, ("changed", "roll")),
        ({ITS_ROLL: roll("Tancrède", 44, 50)}, ("changed", "roll")),
        ({ITS_ROLL: FILLER}, ("dropped", "roll")),
        ({CHARGE: party("Tancrède", "(mêlée)")}, ("changed", "declaration")),
        ({CHARGE: FILLER}, ("dropped", "declaration")),
        ({GUILD: roll("Tancrède", 99)}, ("added", "roll")),
    ],
)
def test_an_edit_is_found_once(differences, changes, expected):
    assert differences(edited(changes)) == [(*expected, "Tancrède")]


def test_an_edit_is_shown_side_by_side(run, differences):
    differences(edited({ITS_ROLL: roll("Tancrède", 94)}))
    (row,) = [line for line in run("compare a.txt b.txt").out.splitlines() if " | " in line]
    assert [side.split()[:5] for side in row.split(" | ")] == [
        ["A", "17", "Tancrède", "rolls", "44"],
        ["B", "17", "Tancrède", "rolls", "94"],
    ]


def test_a_paste_with_no_clock_is_compared_with_the_games_log(differences):
    lines = edited({ITS_ROLL: roll("Tancrède", 94)})
    paste = "\n".join(lines).replace("|Hchannel:PARTY|h[Groupe]|h", "[Groupe]")
    paste = paste.replace("|Hchannel:GUILD|h[Guilde]|h", "[Guilde]").replace("-Ysondre", "")
    assert differences(paste) == [("changed", "roll", "Tancrède")]


def test_two_lines_may_arrive_in_either_order(differences):
    assert differences(edited({CHARGE: ITS_ROLL, ITS_ROLL: CHARGE})) == []


def test_what_one_player_could_not_hear_is_no_discrepancy(run, differences):
    aloud = edited({CHARGE: say("Tancrède", "(je charge)"), GUILD: roll("Passant", 12)})
    assert differences(edited({CHARGE: FILLER}), first=aloud) == []
    assert "out of earshot" in run("compare a.txt b.txt").out


@pytest.mark.parametrize("missed", [range(12), range(11, 19), range(20, len(EVENING))])
def test_a_late_comer_or_a_cut_connection_is_no_discrepancy(differences, missed):
    other = [FILLER if rank in missed else line for rank, line in enumerate(EVENING)]
    assert differences(other) == []


def test_a_short_absence_counts_when_the_game_tells_of_it(differences):
    left = "Bill quitte le groupe."
    assert differences(edited({CHARGE: FILLER, ITS_ROLL: FILLER}), edited({})) != []
    first = [*EVENING[:15], left, *EVENING[15:]]
    other = [FILLER if line in (left, CHARGE, ITS_ROLL) else line for line in first]
    assert differences(other, first) == []


def evening_of(seed):
    """The same words every time, with other dice."""
    dice = random.Random(seed)
    return [re.sub(r"\d+(?= \(1-100)", lambda _: str(dice.randint(6, 95)), x) for x in EVENING]


def test_an_evening_is_found_in_a_log_of_months(run):
    write("a.txt", *map(evening_of, range(60)))
    other = evening_of(31)
    other[16] = roll("Tancrède", 100)
    write("b.txt", other)
    (found,) = run("compare a.txt b.txt --format json").json["discrepancies"]
    assert (found["a"]["line"], found["b"]["line"]) == (31 * len(EVENING) + 17, 17)


def test_a_roleplay_name_is_tied_to_its_character(differences):
    lines = edited({ITS_ROLL: roll("Tancrède", 94)})
    renamed = [line.replace("Maëlys", "Capitaine") for line in lines]
    assert differences(renamed) == [("changed", "roll", "Tancrède")]


@pytest.mark.parametrize("other", [[party("Bill", "bonsoir"), roll("Bill", 3)], evening_of(1)])
def test_two_different_evenings_are_refused(run, other):
    status, _, err = run("compare", write("a.txt", EVENING), write("b.txt", other))
    assert status == 2
    assert "same evening" in err


THREAD = Path(__file__).parents[2] / "sample_logs" / "zanki_carriere.html"


@pytest.fixture
def saves(run):
    """The kinds of discrepancy between two saves of the sample thread, each given as a change."""

    def compare(*changes):
        for name, change in zip(("a.html", "b.html"), changes, strict=True):
            page = LexborHTMLParser(THREAD.read_text(encoding="utf-8"))
            change(page.css(".post"))
            Path(name).write_text(page.html, encoding="utf-8")
        result = run("compare a.html b.html --rules zanki --format json")
        return {difference["kind"] for difference in result.json["discrepancies"]}

    return compare


def whole(posts):
    assert len(posts) > 6


def without(*ranks):
    return lambda posts: [posts[rank].decompose() for rank in ranks]


def test_an_action_deleted_at_a_threads_end_is_a_discrepancy(saves):
    def ending_on_play(posts, keeps_action=True):
        last = max(n for n, post in enumerate(posts) if "Action 2" in post.text())
        without(*range(last + 1, len(posts)))(posts)
        if not keeps_action:
            texts = [n for n in posts[last].traverse(include_text=True) if n.tag == "-text"]
            start = max(n for n, node in enumerate(texts) if "Action 2" in node.text())
            texts[start].decompose()

    deleted = partial(ending_on_play, keeps_action=False)
    assert saves(ending_on_play, deleted) == {"dropped"}
    assert saves(deleted, ending_on_play) == {"added"}


def test_a_deleted_post_is_a_discrepancy_and_later_posts_are_none(saves):
    assert saves(whole, without(4)) == {"dropped"}
    assert saves(without(-1, -2, -3), whole) == set()
    assert saves(whole, without(-1, -2, -3)) == set()
    assert "dropped" in saves(lambda posts: without(*range(5, len(posts)))(posts), without(4))
