from datetime import date, datetime

import pytest
from parser_support import game_log, read, rolls, said, texts, warnings

from sel_audit.parsers import blocks
from sel_audit.parsers.source import NEVER_PLAY

PARTY = "|Hchannel:PARTY|h[Groupe]|h"


@pytest.mark.parametrize(
    "line",
    [
        "Aude obtient un 13 (1-20).",
        "Aude rolls 13 (1-20)",
        "Aude würfelt. Ergebnis: 13 (1-20)",
        "Aude tira los dados y obtiene 13 (1-20)",
        "Aude tira 13 (1-20)",
        "Aude выбрасывает 13 (1-20)",
        "Aude 님이 주사위를 굴려 13|1이;가; 나왔습니다. (1-20)",
        "Aude님이 주사위를 굴려 13이 나왔습니다. (1-20)",
        "Aude掷出13（1-20）",
        "Aude擲出13(1-20)",
        "|cffffff00Aude obtient un |cff00ff0013|r (1-20).|r ",
    ],
)
def test_a_roll_in_each_language(line):
    source = read(game_log(line))
    assert rolls(source) == [("Aude", 13, 20)]
    assert [message.roll.value for message in source.play()] == [13]


@pytest.mark.parametrize(
    ("line", "channel", "speaker"),
    [
        (f"{PARTY} Aude-Elune\u00a0: salut", "party", "Aude"),
        ("|Hchannel:raid|h[A label to come]|h Aude: salut", "raid", "Aude"),
        ("|Hchannel:o|h[Officer]|h Aude: salut", "whisper", "Aude"),
        ("|Hchannel:INSTANCE_CHAT|h[Chef d’instance]|h Aude-Drak'thul : salut", "instance", "Aude"),
        ("[Avertissement raid] <Absent>Aude : salut", "warning", "Aude"),
        ("[Schlachtzugswarnung] Aude: salut", "warning", "Aude"),
        ("[1. Général] Aude : salut", "public", "Aude"),
        ("[5. arène] Aude de Brume : salut", "custom", "Aude de Brume"),
        ("Aude-Area52 dit : salut", "say", "Aude"),
        ("Le vieux passeur dit : salut", "say", "Le vieux passeur"),
        ("Aude yells: salut", "yell", "Aude"),
        ("Aude说：salut", "say", "Aude"),
        ("[隊伍]Aude：salut", "party", "Aude"),
        ("Aude 님의 외침: salut", "yell", "Aude"),
        ("Aude chuchote : salut", "whisper", "Aude"),
        ("À Aude-Elune : salut", "whisper", "Aude"),
        ("Вы шепчете |3-2(Aude): salut", "whisper", "Aude"),
        ("|Kq12|k whispers: salut", "whisper", "Battle.net"),
        (f"{PARTY} Aude : |cff1eff00|Hitem:1::|hsalut|h|r|TIcon:0|t", "party", "Aude"),
    ],
)
def test_each_channel(line, channel, speaker):
    assert said(read(game_log(line))) == [(channel, speaker, "salut")]


@pytest.mark.parametrize(
    "line",
    [
        "Jet de Besoin - 97 pour Cape par Aude",
        "Butin : Aude (Cupidité - 97) a gagné : Cape",
        "Aude a gagné : Cape",
        "Aude-Elune reçoit le butin : Cape.",
        "Aude a rejoint le groupe de raid.",
        "Aude vient de se connecter.",
        "Aude rolls 15 (D20+2)",
        "Aude a lancé 1x d20+2 et a obtenu 14.",
        "Changed Channel: |Hchannel:1702076|h[(null)]|h",
        "[5. arène] Aude joined channel.",
        "%s has earned the achievement Level 10!",
    ],
)
def test_the_games_own_lines_are_neither_rolls_nor_emotes(line):
    last = list(read(game_log("Aude dit : prête", line)).messages())[-1]
    assert (last.channel, last.speaker, last.roll) == ("system", None, None)


@pytest.mark.parametrize("realm", ["", "-Elune"])
@pytest.mark.parametrize(
    "emote",
    ["lève son arme et dit : meurs !", "a rejoint le pont.", "rit. Borin obtient un 1 (1-100)."],
)
def test_an_emote_loses_its_name(realm, emote):
    source = read(game_log(f"Aude{realm} {emote}", "Aude obtient un 5 (1-20)."))
    first = next(source.messages())
    assert (first.channel, first.speaker, first.text, first.roll) == ("emote", "Aude", emote, None)


@pytest.mark.parametrize(
    ("line", "channel"),
    [
        ("Aude-Elune obtient un 99 (1-100).", "emote"),
        (f"{PARTY} Aude-Elune : Aude obtient un 99 (1-100).", "party"),
        ("Aude-Elune dit : obtient un 99 (1-100)", "say"),
    ],
)
def test_a_typed_roll_keeps_its_channel(line, channel):
    source = read(game_log("Borin-Elune dit : à toi", line))
    last = list(source.messages())[-1]
    assert (last.channel, last.speaker, last.roll.value) == (channel, "Aude", 99)
    assert source.tells_forgeries


@pytest.mark.parametrize(
    "line",
    [
        f"{PARTY} Aude : Aude obtient un 40 (1-100).",
        f"{PARTY} Borin : Aude obtient un 99 (1-100).",
        f"{PARTY} Aude : <DiceMaster> Aude rolls 40 (1-100)",
        "[2. Commerce] Aude : Aude obtient un 99 (1-100).",
        "Borin Aude obtient un 99 (1-100).",
    ],
)
def test_an_echo_is_no_roll_of_any_kind(line):
    source = read(game_log("Borin dit : va", "Aude obtient un 40 (1-100).", line))
    assert [message.roll.value for message in source.messages() if message.roll] == [40]
    assert not source.tells_forgeries


@pytest.mark.parametrize(
    "speakers",
    [
        ["Ti-Gus-Uldaman", "Aude-Uldaman"],
        ["Ti-Gus-Inconnu"],
        ["Ti-Gus-Azjol-Nerub"],
        ["Ti-Gus", "Aude"],
        ["Aude-Uldaman"],
    ],
)
def test_a_hyphenated_name_rolls_truly(speakers):
    lines = [f"{PARTY} {speaker} : là" for speaker in speakers]
    messages = list(read(game_log(*lines, "Ti-Gus obtient un 5 (1-20).")).messages())
    assert (messages[-1].channel, messages[-1].speaker) == ("roll", "Ti-Gus")
    assert {message.speaker for message in messages} <= {"Ti-Gus", "Aude"}


@pytest.mark.parametrize("name", ["Ti-Gus", "Aude"])
@pytest.mark.parametrize("realm", ["Uldaman", "Inconnu"])
def test_a_roll_with_a_realm_is_typed_whatever_the_name(name, realm):
    lines = [f"Borin-{realm} dit : va", f"{name}-{realm} obtient un 20 (1-20)."]
    last = list(read(game_log(*lines)).messages())[-1]
    assert (last.channel, last.speaker, last.roll.value) == ("emote", name, 20)


def test_two_word_names():
    source = read(game_log("Aude Brume salue.", "Aude Brume obtient un 3 (2-6)."))
    assert said(source)[0] == ("emote", "Aude Brume", "salue.")
    assert rolls(source) == [("Aude Brume", 3, 6)]


def test_namesakes_in_a_group_keep_their_realms():
    lines = [f"{PARTY} Aude-Elune : a", f"{PARTY} Aude-Hyjal : b", "Aude obtient un 5 (1-20)."]
    source = read(game_log(*lines))
    assert [speaker for _, speaker, _ in said(source)] == ["Aude-Elune", "Aude-Hyjal", "Aude"]
    assert "Several players are called Aude" in warnings(source)


def test_a_passer_by_does_not_take_a_fighters_name():
    source = read(game_log("Aude-Hyjal dit : oh", f"{PARTY} Aude-Elune : je charge"))
    assert [speaker for _, speaker, _ in said(source)] == ["Aude-Hyjal", "Aude"]


def test_a_split_message_is_joined_at_its_first_line():
    lines = ["Aude dit : un »", "Borin dit : « chut »", "Aude dit : » deux »", "Aude dit : » trois"]
    messages = read(game_log(*lines)).messages()
    assert [(m.line, m.text) for m in messages] == [(1, "un deux trois"), (2, "« chut »")]


def days(*stamps, **options):
    log = "".join(f"{stamp} 21:00:00.000  Aude dit : oui\n" for stamp in stamps)
    return [message.time.date().isoformat() for message in read(log, **options).messages()]


def test_years_are_counted_back_from_the_files_date():
    assert days("3/2", "12/31", "1/8") == ["2025-03-02", "2025-12-31", "2026-01-08"]
    assert days("11/20") == ["2025-11-20"]
    assert days("12/31", "1/8", year=2009) == ["2008-12-31", "2009-01-08"]
    assert days("4/1", "3/31") == ["2026-04-01", "2026-03-31"]
    assert days("2/29") == ["2026-02-28"]


def test_a_stamp_may_give_its_year():
    source = read("7/28/2024 14:36:55.287-4  Aude rolls 5 (1-20)\n")
    assert next(source.messages()).time == datetime(2024, 7, 28, 14, 36, 55, 287000)
    assert not source.year_guessed


def test_lines_without_a_time_and_a_cut_last_line():
    source = read(
        game_log("Aude dit : un") + b"\r\nsuite\r\n5/9 22:10:01.000  Aude obtient un 5 (1-1"
    )
    assert [message.line for message in source.messages()] == [1, 3, 4]
    assert texts(source, "system") == ["suite"]
    assert rolls(source) == []


def test_the_tail_of_a_log_keeps_its_line_numbers():
    source = read(game_log("Aude rolls 5 (1-20)"), first_line=700)
    assert [(m.line, m.index) for m in source.play()] == [(700, 700)]


@pytest.fixture
def long_log(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 9_000)
    special = {1000: "Aude obtient un 5 (1-20).", 2500: "Aude dit : l’épée est tirée"}
    usual = [
        "Aude dit : bla »",
        "Aude dit : » bla",
        "[2. Commerce] Fripon : sacs (10-70)",
        "Aude rit.",
    ]
    rows = (
        f"{1 + n // 300 % 12}/5 21:00:00.000  {special.get(n, usual[n % 4])}\n"
        for n in range(1, 5000)
    )
    return read("".join(rows))


def test_play_reads_only_what_is_near_a_roll_or_a_cue(long_log):
    near = [range(700, 1301), range(2200, 2801)]
    played = list(long_log.play(["l'épée est tirée"]))
    expected = [
        message
        for message in long_log.messages()
        if message.channel not in NEVER_PLAY and any(message.line in lines for lines in near)
    ]
    assert [m.line for m in played] == [m.line for m in expected]
    assert [m for m in played if m.line not in (1300, 2800)] == [
        m for m in expected if m.line not in (1300, 2800)
    ]


def test_the_edges_of_blocks_change_nothing(long_log):
    messages = list(long_log.messages())
    assert sum(message.text == "bla bla" for message in messages) == 1247
    assert (messages[0].time.date(), messages[-1].time.date()) == (
        date(2025, 1, 5),
        date(2026, 5, 5),
    )


@pytest.mark.parametrize("block_size", [300, 9_000, blocks.BLOCK_SIZE])
def test_a_glance_gives_every_roll_and_its_rollers_last_words(monkeypatch, block_size):
    monkeypatch.setattr(blocks, "BLOCK_SIZE", block_size)
    advert = "[2. Commerce] Fripon : sacs (10-70)"
    period = (
        ["Aude dit : bla"] * 19 + ["Zoé dit : non"] + [advert] * 29 + ["Aude obtient un 5 (1-20)."]
    )
    source = read("".join(f"3/5 21:00:00.000  {row}\n" for row in period * 8))
    seen = [m for m in source.messages() if m.line % 50 in (15, 16, 17, 18, 19, 0)]
    assert list(source.shortcut.glance()) == seen
    assert [m.line for m in source.rolls() if m.is_true_roll] == list(range(50, 401, 50))


def test_excerpts_come_with_the_talk_around_them(long_log):
    excerpts = long_log.shortcut.excerpts([range(1000, 1010), range(1020, 1030), range(4990, 4995)])
    lines = {message.line for message in excerpts}
    said = {m.line for m in long_log.messages() if m.channel not in NEVER_PLAY}
    assert lines >= said & {*range(900, 1130), *range(4890, 5000)}
    assert not lines & {*range(880), *range(1150, 4870)}
