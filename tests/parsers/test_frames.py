"""One fight, however an add-on frames it; and what a paste lacks or must keep private."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from parser_support import game_log, read, rolls, said, texts, warnings
from support import findings_of

from sel_audit.events import Channel

BLOW = [("Aude", "(je frappe Énora)"), ("Énora", "(j'esquive)"), ("Aude", 12), ("Énora", 68)]
FIGHT = [("Aude", 19), ("Énora", 3), *BLOW * 3]
STAMPS = ["", "[21:{m}:{s}] ", "21:{m}:{s} ", "[21:{m}] ", "(9:{m}:{s} PM) ", "[05/19 21:{m}:{s}] "]
STAMPS += ["<21.{m}.{s}> ", "21:{m}:{s}| ", "[mar. 21h{m}] ", "[21:{m}:{s}] 21:{m} "]
frames = st.fixed_dictionaries(
    {
        "prefix": st.sampled_from(["", "", "> ", "[Journal] ", "{n}. ", "• ", "Chat: "]),
        "stamp": st.sampled_from(STAMPS),
        "label": st.sampled_from(
            ["", "[Groupe] ", "[P]", "P. ", "(Raid) ", "Groupe | ", "[Équipe] ", "Grp. ", "{{R}} "]
        ),
        "name": st.sampled_from(
            [
                "{who}",
                "[{who}]",
                "[70:{who}]",
                "70:{who}",
                "[{who}:70]",
                "[70] [{who}]",
                "<{who}>",
                "[<HRP> {who}]",
                "{who}-Hyjal",
                "[{who} (70)]",
                "<Abs>[{who}]",
                "[70:{who}:2]",
            ]
        ),
        "after": st.sampled_from(["", "", " (Titou)", " <Les Lames>", " [70]"]),
        "colon": st.sampled_from([" : ", ": ", " : ", " > ", " - ", " » "]),
        "end": st.sampled_from(["", "", " [21:{m}:{s}]", " - 21:{m}"]),
    }
)


def framed(frame):
    rows = []
    for n, (who, what) in enumerate(FIGHT):
        middle = "{label}{name}{after}{colon}".format(**frame) + str(what)
        if isinstance(what, int):
            middle = f"{who} obtient un {what} (1-{20 if n < 2 else 100})."
        row = frame["prefix"] + frame["stamp"] + middle + frame["end"]
        rows.append(row.format(who=who, n=n + 1, m=10 + n // 6, s=f"{n % 6}5"))
    return "\n".join(rows).encode()


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(frames)
def test_any_frame_gives_the_same_fight(frame):
    source = read(framed(frame))
    assert [(m.speaker, m.roll.value if m.roll else m.text) for m in source.play()] == FIGHT
    assert findings_of(framed(frame).decode()) == [("pa-overspend", "Aude")]


PLAIN = {"prefix": "", "stamp": "", "label": "", "name": "{who}", "after": "", "colon": " : "}
PLAIN |= {"end": ""}


@pytest.mark.parametrize(
    "frame",
    [
        {"label": "PL: "},
        {"label": "[P] ", "name": "[{who}*]"},
        {"label": "[P] ", "name": "[??:{who}]"},
        {"end": " [21.{m}]"},
    ],
)
def test_rarer_frames(frame):
    source = read(framed(PLAIN | frame))
    assert [(m.speaker, m.roll.value if m.roll else m.text) for m in source.play()] == FIGHT


@pytest.mark.parametrize("roll", ["Système : {}", "🎲 {}", "{}-Hyjal"])
def test_a_window_may_frame_every_roll(roll):
    rows = [f"{roll.format(who)} obtient un 5 (1-20)." for who in ("Aude", "Énora")]
    assert rolls(read("\n".join(rows))) == [("Aude", 5, 20), ("Énora", 5, 20)]


@pytest.mark.parametrize("prefix", ["(Bob42) ", "[Soin]: ", "[21:{m}] "])
def test_what_opens_all_of_a_players_messages_is_no_play(prefix):
    text = framed(PLAIN | {"label": "[Groupe] ", "colon": f" : {prefix}"}).decode()
    assert findings_of(text) == [("pa-overspend", "Aude")]


def around(*rows):
    turn = "[Groupe] [Aude] : je frappe\nAude obtient un 5 (1-100).\n"
    return read(turn + "".join(f"{row}\n{turn}" for row in rows))


@pytest.mark.parametrize(
    "head",
    [
        *("[Reçu] [Aude]", "[MP à] [Aude]", "[Aude] -> [Zoé]", "Aude (privé)", "From Zoé"),
        *("Aude vous souffle", "[Zoé] chuchote à [Aude]", "[Groupe] Aude chuchote", "Zz. Aude"),
        *("[Officier] [Aude]", "[Офицер] Aude", "[O] [70:Aude]", "[Aude] glisse", "<W> Aude"),
        *("@Aude", "> Aude", "Aude à Zoé", "Aude è Assente", "Aude暂时离开", "W: Aude"),
        *("Aude ist nicht an der Tastatur", "Aude está ausente", "Aude ne veut pas être dérangée"),
        *(
            "[Aude] отсутствует",
            "[Reçu] [Zoé] dit",
            "Aude > Zoé",
            "[De Aude]",
            "[Aude] (entre nous)",
        ),
    ],
)
def test_a_channel_that_is_not_the_tables_is_private(head):
    source = around(*[f"{head} : chut"] * 3)
    assert not [message for message in source.play() if "chut" in message.text]
    assert "chut" not in warnings(source)


@pytest.mark.parametrize("words", ["est absente", "möchte nicht gestört werden", "è assente"])
def test_an_away_message_in_the_games_log(words):
    assert not list(read(game_log(f"Aude-Elune {words} : chez le médecin")).play())


def test_an_emote_may_hold_a_colon():
    assert texts(around("Aude insiste : un coup bas."), "emote") == ["insiste : un coup bas."]


@pytest.mark.parametrize(
    ("speaker", "line"), [("Aude-Elune", "Aude bâille."), ("Aude", "Aude semble pompette.")]
)
def test_the_games_words_about_a_player_are_no_emote(speaker, line):
    assert said(read(game_log(f"{speaker} dit : oui", line)))[-1] == ("system", None, line)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("<SECRET>", "the game hid"),
        ("???", "the game hid"),
        ("[P] ???: ???", "the game hid"),
        ("Lancer de 1x d20+2 et obtenu 14.", "Total RP 3"),
        ("Dame Aude a lancé 1x d100 et a obtenu 14.", "Total RP 3"),
        ("Zoé rolls 15 (D20+2)", "DiceMaster"),
        ("Zoé a fait un joli 12 (1-20)", "looks like a roll"),
    ],
)
def test_what_is_not_read_leaves_a_gap(row, cause):
    source = around(row)
    assert [(m.line, m.speaker) for m in source.play() if m.channel is Channel.GAP] == [(3, None)]
    assert cause in warnings(source)


@pytest.mark.parametrize("row", ["[Groupe] [Aude] : ???", "Aude rolls 7 (D100+2)"])
def test_a_question_or_an_echo_is_no_gap(row):
    assert not warnings(around(row))


def test_line_after_line_of_dots_is_hidden_chat():
    assert len(texts(around("\n".join(["[Groupe] [Aude] : (...)"] * 3)), "gap")) == 3


def test_dice_alone_and_speech_alone():
    assert "no speech" in warnings(read("Aude obtient un 5 (1-20).\n" * 4))
    assert "no roll" in warnings(read("[Groupe] [Aude] : je frappe\n" * 4))


def test_a_name_typed_without_its_case_or_accent():
    assert said(read("[Groupe] [enora] : oui\nÉnora obtient un 5 (1-20)."))[0][1] == "Énora"


def test_dice_under_names_that_never_speak():
    source = read("[Groupe] [Zoé] : attention\n" + "Aude obtient un 5 (1-20).\n" * 4)
    assert "none of those who roll (Aude" in warnings(source)


def test_a_namesakes_die_is_in_doubt():
    lines = ["[Groupe] Aude-Elune : je charge", "Aude-Hyjal dit : oh", "Aude rolls 5 (1-20)"]
    source = read(game_log(*lines))
    assert [message.roll.guessed for message in source.messages() if message.roll] == [True]
    assert "Several players are called Aude" in warnings(source)


@pytest.mark.parametrize(
    ("stamps", "last", "span", "warning"),
    [
        (["04/02 21:05", "04/13 21:05"], datetime(2026, 4, 13, 21, 5), 11 * 24 * 60, ""),
        (["04/02 21:05"], datetime(2026, 2, 4, 21, 5), 0, "which number is the month"),
        (["12:58:00", "01:02:00"], datetime(2026, 5, 31, 13, 2), 4, "12-hour clock"),
        (["21:30", "21:10"], datetime(2026, 5, 31, 21, 10), 24 * 60 - 20, "another day"),
        (["02:58", "02:01"], datetime(2026, 6, 1, 2, 1), -57, ""),
    ],
)
def test_a_clock_is_read_from_the_whole_file(stamps, last, span, warning):
    source = read("".join(f"[{stamp}] Aude rolls 5 (1-20)\n" for stamp in stamps))
    times = [message.time for message in source.messages()]
    assert times[-1] == last
    assert (times[-1] - times[0]).total_seconds() == span * 60
    assert warning in warnings(source) if warning else not warnings(source)


@pytest.mark.parametrize("first", [3, 41])
def test_minutes_and_seconds_are_no_time_of_day(first):
    source = read("".join(f"[{first:02}:{7 * n:02}] Aude rolls 5 (1-20)\n" for n in range(8)))
    assert {message.time for message in source.messages()} == {None}
    assert "minutes and seconds" in warnings(source)


@pytest.mark.parametrize(
    ("summary", "dice"),
    [
        ("15 (D20+2)", [(13, 20)]),
        ("20! (D20)", [(20, 20)]),
        ("3 and 5 = 8 (2D6)", [(3, 6), (5, 6)]),
    ],
)
def test_listener_keeps_dicemasters_dice_as_a_summary(summary, dice):
    entry = f'{{["t"] = 1780000000, ["e"] = "ROLL", ["m"] = "Aude rolls {summary}"}}'
    source = read(f'ListenerChatHistory = {{["data"] = {{["Aude"] = {{{entry}}}}}}}')
    assert rolls(source) == [("Aude", *die) for die in dice]


def test_elephants_ellipsis_is_a_gap():
    tab = '{["logs"] = {{["time"] = 1780000000, ["type"] = "PARTY", ["ellipsis"] = true}}}'
    source = read(f'ElephantDB = {{["char"] = {{["Aude"] = {{["logs"] = {{{tab}}}}}}}}}')
    assert said(source) == [("gap", None, "")]
    assert "the game hid" in warnings(source)
