"""Files as people save them, and as nobody should."""

import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from parser_support import CHAT_FILES, DISCORD_FILES, FORUM_FILES, game_log, read, rolls

from sel_audit.events import InputError
from sel_audit.parsers import limits

FILES = CHAT_FILES + FORUM_FILES + DISCORD_FILES
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be without a bom": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "twice as cp1252": lambda text: text.encode("utf-8-sig").decode("cp1252").encode(),
    "twice as latin-1": lambda text: text.replace("'", "’").encode().decode("latin-1").encode(),
    "lf": lambda text: text.replace("\r\n", "\n").encode(),
    "cr": lambda text: text.replace("\r\n", "\r").encode(),
    "cr cr lf": lambda text: text.replace("\r\n", "\r\r\n").encode(),
    "curly apostrophes": lambda text: text.replace("'", "’").encode(),
    "thin spaces": lambda text: text.replace("\u00a0", " ").replace(" : ", "\u202f: ").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\r\n", " \r\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "padded with zeros": lambda text: text.encode() + bytes(500),
}
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def play(data):
    return [(m.post, m.channel, m.speaker, m.text, m.time, m.roll) for m in read(data).play()]


@pytest.mark.parametrize("saving", SAVINGS)
def test_any_way_of_saving_gives_the_clean_result(saving):
    for path in FILES:
        clean = path.read_bytes()
        if "cp1252" in saving:
            clean = clean.decode().encode("cp1252", "ignore").decode("cp1252").encode()
        saved = SAVINGS[saving](clean.decode())
        assert list(read(saved).messages()) == list(read(clean).messages()), path.name


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_title_above_and_a_stray_byte_change_nothing(path):
    clean = path.read_bytes()
    assert play("Soirée du samedi\r\n\r\n".encode() + clean) == play(clean)
    end = clean.index(b"\r\n", len(clean) // 2)
    assert play(clean[:end] + b"\x81" + clean[end:]) == play(clean)
    assert play(b"\xff" + clean) == play(clean)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (bytes(range(256)) * 4, "not a text file"),
        (b"%PDF-1.7\nAude rolls 5 (1-20)", "not a text file"),
        (b"Once upon a time.\nNote: nothing happened.\nThe end.\n", "no known format"),
        (b'name: tool\nversion: 2\n{"a": 1}\n', "no known format"),
        (b"<html><body><p>Connexion</p></body></html>", "no forum post"),
        (b'{"post_stream": {"posts": [', "JSON cannot be read"),
        (game_log("COMBAT_LOG_VERSION,21,ADVANCED_LOG_ENABLED,1"), "combat log"),
        (b"8/15/2026 11:27:07.8822  ZONE_CHANGE,0,Elwynn,0", "combat log"),
        (b'{"guild": {}, "channel": {}, "messages": [{"id": "1"', "Discord export, but"),
        (b'{"guild": {}, "channel": {}, "messages": []}', "no message"),
        (b'{"guild": {}, "channel": {}, "messages": [], "x": ' + b"[" * 100_000, "levels deep"),
        (b'AuthorID,Author,Date,Content\n"1","aude","","je', "Discord export, but"),
        (b'<div class="chatlog">' + b"<div>" * 100_000, "5000 levels deep"),
        ("Aude — 21:05\noui\nAude — 21:06\n".encode() + b"a" * 200_000, "line 4 is longer"),
        (b"ElephantDB = " + b"{" * 10_000, "100 levels deep"),
        (b"[quote=A]" * 10_000, "100 levels deep"),
        (b"<html>" + b"<div>" * 100_000, "5000 levels deep"),
        (b"<html>" + b"<b></i>" * 100_000, "5000 levels deep"),
        (b'{"post_stream": {"x": ' + b"[" * 100_000, "levels deep"),
        (game_log("Aude dit : oui", "a" * 200_000), "line 2 is longer"),
        (b"Aude : " + b"a" * 200_000, "line 1 is longer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        list(read(data).play())


def test_only_the_games_log_may_be_of_any_size(monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_WHOLE_FILE", 1000)
    assert len(rolls(read(game_log(*["Aude rolls 5 (1-20)"] * 100)))) == 100
    with pytest.raises(InputError, match="larger than"):
        read("Aude rolls 5 (1-20)\n" * 100)


def test_the_line_limit_counts_characters():
    line = "Aude dit : " + "é" * (limits.LONGEST_CHAT_LINE - 100)
    assert len(list(read(game_log(line, "Aude rolls 5 (1-20)")).play())) == 2


def test_a_file_in_two_encodings():
    data = game_log("Énora dit : l’épée") + game_log("Énora dit : là, ça va").decode().encode(
        "cp1252"
    )
    assert [(m.speaker, m.text) for m in read(data).messages()] == [
        ("Énora", "l'épée"),
        ("Énora", "là, ça va"),
    ]


SYNTAX = [b"[quote]", b"[/quote]", b"{", b"}", b'"', b"\\", b"</div>", b"|", b"\n", b":", b"9" * 12]
edits = st.tuples(
    st.floats(0, 1), st.integers(0, 40), st.binary(max_size=8) | st.sampled_from(SYNTAX)
)


def damaged(path, changes):
    data = path.read_bytes()
    for place, removed, added in changes:
        at = int(place * len(data))
        data = data[:at] + added + data[at + removed :]
    return data


@seeded
@given(st.binary() | st.builds(damaged, st.sampled_from(FILES), st.lists(edits, max_size=6)))
def test_any_bytes_are_read_in_order_or_refused(data):
    with suppress(InputError):
        source = read(data)
        indexes = [message.index for message in source.messages()]
        assert indexes == sorted(set(indexes))
        assert {message.index for message in source.play()} <= set(indexes)


words = st.text("aAé :[]()-.'19|", max_size=25).map(lambda text: text + "x")
chat_lines = st.builds(
    str.format,
    st.sampled_from(["{}", "Aude {}", "[Groupe] Aude-Elune : {}", "Aude obtient un 5 (1-20).", ""]),
    words,
)


@seeded
@given(st.lists(chat_lines, max_size=12), st.sampled_from(["", "[21:05] ", "5/9 21:05:00.000  "]))
def test_every_line_of_chat_gives_one_message(lines, stamp):
    rows = [line and stamp + line for line in ["Aude rolls 1 (1-6)", *lines]]
    numbers = [message.line for message in read("\n".join(rows).encode()).messages()]
    assert numbers == [number for number, row in enumerate(rows, 1) if row]


@seeded
@given(st.lists(st.tuples(st.sampled_from(["", "[quote]", "[quote=Zoé]", "[spoiler]"]), words)))
def test_every_line_of_a_post_is_kept_as_text_or_as_quote(lines):
    rows = ["[quote=Aude]un[/quote]", "[quote=Borin]deux", *(tag + text for tag, text in lines)]
    messages = read("\n".join(rows).encode()).messages()
    assert {message.line for message in messages} == set(range(1, len(rows) + 1))
