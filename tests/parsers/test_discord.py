import re
from datetime import datetime

import pytest
from discord_support import AUDE, AVRAE, DICELETTE, ENORA, MAIDEN, ROLLEM, export, sent, user
from parser_support import DISCORD_FILES, FIXTURES, read, rolls, said, texts, warnings

from sel_audit.parsers.files import open_sources


def avrae(name, value, faces=100):
    return f"@{name}  :game_die:\n**Result**: 1d{faces} ({value})\n**Total**: {value}"


def webhook(name):
    return user(50, name, "Premier venu", bot=True)


@pytest.mark.parametrize("path", DISCORD_FILES, ids=lambda path: path.name)
def test_every_format_gives_the_same_play(path):
    source = read(path.read_bytes())
    assert [(m.speaker.title(), m.roll.value if m.roll else m.text) for m in source.play()] == [
        ("Aude", 17),
        ("Énora", 4),
        ("Aude", "(je fonce sur l'éclaireuse)"),
        ("Énora", "s'écarte d'un pas."),
        ("Énora", "(j'esquive)"),
        ("Aude", 72),
        ("Énora", 31),
    ]
    assert {(m.time.month, m.time.hour) for m in source.play()} == {(5, 22)}
    assert source.tells_forgeries == (path.suffix in (".json", ".html"))
    assert not warnings(source)


def test_a_folder_gives_discords_csv_and_no_other(tmp_path):
    (tmp_path / "a.csv").write_bytes((FIXTURES / "discord" / "rollem.csv").read_bytes())
    (tmp_path / "b.csv").write_bytes(b"name,hp\nAude,3\n")
    opened = open_sources([tmp_path])
    assert ([source.format for source in opened.sources], opened.errors) == (["discord-csv"], [])


def test_a_csv_that_a_spreadsheet_saved():
    source = read('Date;Author;AuthorID;Content\n19/05/2026 22:10;aude;9E+17;"oui; non"\n')
    message = next(source.messages())
    assert (message.text, message.time) == ("oui; non", datetime(2026, 5, 19, 22, 10))


@pytest.mark.parametrize(
    ("bot", "content", "dice"),
    [
        (AVRAE, "<@1>  :game_die:\n**Result**: 1d100 (**1**) + 10\n**Total**: 11", [(1, 100)]),
        (AVRAE, "@Aude  🎲\n**Result**: 2d20kh1 (~~4~~, 17)\n**Total**: 17", [(4, 20), (17, 20)]),
        (AVRAE, "@Aude  🎲\n**1d6 (6)**: 1d6 (2) [1d6 (5)]\n**Total**: 2", [(2, 6)]),
        (
            AVRAE,
            "@Aude  🎲\n**a\n@Énora\nb: 1d6 (6)\nTotal: 6\nc**: 1d6 (2)\n**Total**: 2",
            [(2, 6)],
        ),
        (AVRAE, "@Aude\nRolling 2 iterations...\n1d6 (3) = `3`\n1d6 (5) = `5`", [(3, 6), (5, 6)]),
        (MAIDEN, "Aude Request: `[2d6]` Roll: `[5, 2]` Result: `7`", [(5, 6), (2, 6)]),
        (MAIDEN, "🎲 **Aude** Request: `d20+3` Roll: `[9]` = **12** Reason: `[20]`", [(9, 20)]),
        (ROLLEM, "'[9] 1d9', ` 25 ` ⟵ [**20**] 1d20 + 5", [(20, 20)]),
        (DICELETTE, "**__Lame__** (@Aude)\n **Succès** — `1d20+2` ⟶ `[9]+2` = ` [11] `", [(9, 20)]),
    ],
)
def test_each_die_counts_as_it_fell(bot, content, dice):
    reply = sent(bot, content, reference={"messageId": "0"})
    source = read(export(sent(AUDE, "je frappe"), reply))
    assert rolls(source) == [("Aude", *die) for die in dice]


@pytest.mark.parametrize(
    "reply",
    [
        sent(AVRAE, "", embeds=[{"title": "Le gnoll attaque"}]),
        sent(AVRAE, "@Aude  🎲\n**Result**: 1d20mi10 (2 -> 10)\n**Total**: 10"),
        sent(MAIDEN, "🎲 **Aude** Request: `1d6 e6` Roll: `[6, 2]` = **8**"),
        sent(ROLLEM, "` 9 ` ⟵ [9] 1d20"),
    ],
)
def test_dice_that_cannot_be_read_leave_a_gap(reply):
    source = read(export(sent(AUDE, "je frappe"), reply))
    assert [message.channel for message in source.play()] == ["chat", "gap"]
    assert "not read" in warnings(source)


def test_a_label_is_a_declaration_only_where_there_was_none():
    roll = sent(MAIDEN, "🎲 **Aude** Request: `d20` Roll: `[9]` = **9** Reason: `je pare`")
    source = read(export(sent(AUDE, "je frappe"), roll, roll))
    assert texts(source, "chat") == ["je frappe", "je pare"]


def test_a_players_imitation_is_a_typed_roll_and_a_copy_is_nothing():
    true = sent(AVRAE, avrae("Aude", 12))
    source = read(export(true, sent(AUDE, avrae("Aude", 12)), sent(AUDE, avrae("Aude", 99))))
    assert [(m.channel, m.roll.value) for m in source.play()] == [("roll", 12), ("chat", 99)]
    assert "is not the dice bot" in warnings(source)


@pytest.mark.parametrize("impostor", [webhook("Avrae"), user(51, "Avrae", bot=True, tag="4010")])
def test_a_bots_name_rolls_nothing_and_accuses_nobody(impostor):
    true = sent(AVRAE, avrae("Aude", 12))
    source = read(export(true, true, sent(impostor, avrae("Aude", 99))))
    assert [message.roll.value for message in source.play()] == [12, 12]


def test_a_character_gets_the_dice_that_answer_them():
    turn = [sent(webhook("L\u200aa Louve"), "je frappe"), sent(AVRAE, avrae("Aude", 40))]
    source = read(export(sent(AUDE, "on y va ?"), *turn, *turn))
    assert {message.speaker for message in source.play()} == {"La Louve"}
    assert "La Louve is taken to be Aude" in warnings(source)


def test_what_a_proxy_posts_again_counts_once():
    twice = sent(AUDE, "l: je frappe"), sent(webhook("La Louve"), "je frappe")
    source = read(export(*twice, sent(AVRAE, avrae("Aude", 40))))
    assert [(m.channel, m.speaker) for m in source.play()] == [
        ("chat", "La Louve"),
        ("roll", "La Louve"),
    ]


def test_a_roller_who_never_speaks_and_a_channel_with_no_dice():
    assert "Aude rolls, but" in warnings(read(export(sent(AVRAE, avrae("Aude", 40)))))
    assert "holds no roll" in warnings(read(export(sent(AUDE, "je frappe"))))


def test_two_members_with_one_nickname():
    source = read(export(sent(AUDE, "oui"), sent(user(3, "sosie", "Aude"), "non")))
    assert [speaker for _, speaker, _ in said(source)] == ["brume_77", "sosie"]


def test_only_a_players_own_words_are_play():
    typed = "> je charge\n~~je tire~~ ||je **pare**|| <@1>, 2*10\n!r 1d100"
    notice = sent(AUDE, "Pinned a message.", type="ChannelPinnedMessage")
    source = read(
        export(notice, sent(ENORA, typed), sent(user(9, "Horloge", bot=True, tag="1"), "dong"))
    )
    assert [message.text for message in source.play()] == ["je pare Aude, 2*10"]


@pytest.mark.parametrize(("second", "gaps"), [("00.9", 0), ("30", 1)])
def test_an_edit_matters_once_the_die_is_seen(second, gaps):
    edited = sent(AUDE, "je frappe", timestampEdited=f"2026-05-09T22:10:{second}+02:00")
    source = read(export(edited, sent(AVRAE, avrae("Aude", 40))))
    assert len(texts(source, "gap")) == warnings(source).count("edited this") == gaps


def test_an_export_with_the_newest_first():
    roll = sent(AVRAE, avrae("Aude", 40), timestamp="2026-05-09T22:30:00+02:00")
    source = read(export(roll, sent(AUDE, "je frappe")))
    assert [message.channel for message in source.play()] == ["chat", "roll"]


def test_a_nickname_that_ends_in_brackets():
    aude = user(1, "brume_77", "Aude (Titou)")
    roll = sent(AVRAE, avrae("Aude (Titou)", 40), mentions=[aude])
    assert rolls(read(export(sent(aude, "je frappe"), roll))) == [("Aude (Titou)", 40, 100)]


def test_a_stretch_cut_out_of_a_text_export():
    text = (FIXTURES / "discord" / "dicelette.txt").read_text(encoding="utf-8")
    assert rolls(read(text[text.index("\n[") :])) == rolls(read(text)) != []


@pytest.mark.parametrize("header", ["Aude - Hier à", "Aude –", "Aude\nOP\n —", "Aude [LAME], —"])
def test_a_copys_header(header):
    roll = f"Avrae\nAPP\n — 21:06\n{avrae('Aude', 40)}"
    source = read(f"{header} 21:05\nje frappe\n{roll}")
    assert [(m.channel, m.speaker) for m in source.play()] == [("chat", "Aude"), ("roll", "Aude")]


def test_a_csv_whose_rows_end_with_returns_and_whose_cells_hold_line_feeds():
    rows = (FIXTURES / "discord" / "rollem.csv").read_bytes().replace(b"\r", b"")
    rows = rows.replace(b'1d100"', b'1d100\n\n\n"')
    from_a_mac = re.sub(rb'(?<=["s])\n', b"\r", rows).rstrip()
    assert len(rolls(read(rows))) == 4
    assert said(read(from_a_mac)) == said(read(rows))


def test_a_coloured_code_block_is_read_as_its_words():
    source = read(export(sent(AUDE, "```ansi\n\x1b[2;31m(je charge)\x1b[0m\n```")))
    assert texts(source, "chat") == ["(je charge)"]
