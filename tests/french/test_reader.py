"""What the reader makes of a few lines, under a made-up game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sel_audit.campaign import Campaign, Rulebook, Settings
from sel_audit.events import Channel, Message, Roll
from sel_audit.french.dialect import Dialect
from sel_audit.french.posts import posts_of
from sel_audit.french.reader import Reader

BOOK = Rulebook(words={"might": ("vigueur", "vig")})
DIALECT = Dialect(actions=frozenset({"attack", "move"}), labels=frozenset({"might"}))
CHANNELS = {"*": Channel.EMOTE, '"': Channel.SAY, "#": Channel.POST}


def read(*rows, **words):
    """A row is `Name: text`; a mark before the name gives its channel. Maud is the referee."""
    messages = []
    for index, row in enumerate(("Léa: ok", "Bob: ok", "Maud: ok", *rows)):
        speaker, text = row.lstrip('*"#').split(": ", 1)
        channel = Channel.ROLL if text == "ROLL" else CHANNELS.get(row[0], Channel.PARTY)
        roll, post = Roll(7, 1, 20) if text == "ROLL" else None, 1 if row[0] == "#" else None
        messages.append(Message(index, index + 1, channel, speaker, text, None, roll, post))
    settings = Settings(BOOK, Campaign(referees=("Maud",), words=words))
    return Reader(settings, DIALECT).scene(messages)[1][3:]


def figures(line):
    return [(f.who, f.role, f.value) for f in line.figures if not (f.talk or f.replaced_by)]


@pytest.mark.parametrize(
    ("row", "mood"),
    [
        ("Léa: je frappe Bob", "done"),
        ("Léa: je le frappe", "done"),
        ("*Léa: frappa Bob de toutes ses forces.", "done"),
        ("Léa: je frappe Bob ?", "talk"),
        ("Léa: si je frappe il tombe", "talk"),
        ("Léa: je vais frapper", "talk"),
        ("Léa: je frapperai", "talk"),
        ('"Léa: Je te frappe quand tu veux, vaurien !', "talk"),
        ("Léa: je ne frappe pas", "denied"),
        ("Léa: j'ai frappé", "past"),
        ("Léa: joli, ton attaque", "named"),
        ("Léa: un instant pour frapper", "purpose"),
    ],
)
def test_an_action_has_a_mood(row, mood):
    assert [action.mood for action in read(row)[0].actions] == [mood]


def test_a_subject_carries_over_clauses_and_pronouns():
    lines = read("Maud: L'ogre : 12 PV", "Maud: L'ogre grogne, puis frappe Léa. Il frappe Bob.")
    done = [(action.who, action.target) for action in lines[1].done]
    assert done == [("Ogre", "Léa"), ("Ogre", "Bob")]


@pytest.mark.parametrize(
    ("row", "stated"),
    [
        ("Léa: il me reste 3 pv", [("Léa", "hp", 3)]),
        ("Léa: pv : 4/10", [("Léa", "hp", 4)]),
        ("Maud: Léa perd 2 pv, Bob est à 5 pv", [("Léa", "loss", 2), ("Bob", "hp", 5)]),
        ("Maud: -3 pv pour Bob", [("Bob", "loss", 3)]),
        ("Léa: vig. 3, 8 dégâts", [("Léa", "might", 3), ("Léa", "damage", 8)]),
        ("Léa: 4 en vigueur", [("Léa", "might", 4)]),
        ("Léa: 2d8", [("Léa", "die", 8)]),
        ("Léa: je suis à 6/12", [("Léa", "left", 6)]),
        ("Léa: zorglub 7", [("Léa", "unexplained", 7)]),
        ("Léa: si j'ai 2 pv je fuis", []),
    ],
)
def test_every_number_has_a_role_and_an_owner(row, stated):
    assert figures(read(row)[0]) == stated


@pytest.mark.parametrize(
    "text", ["6+3=9", "6 (dé) + 3 (vigueur) = 9", "9 (6+3)", "6 + vigueur 3 = 9", "6 plus 3 soit 9"]
)
def test_a_sum_is_one_figure(text):
    (figure,) = read(f"Léa: {text}")[0].figures
    assert (figure.terms, figure.value) == ((6, 3), 9)


@pytest.mark.parametrize(
    "again", ["*2", "2*", "2 pv", "pardon, 2", "je voulais dire 2", "2 et pas 3", "EDIT : 2 pv"]
)
def test_a_figure_that_is_retyped_is_replaced(again):
    first, second = read("Léa: il me reste 3 pv", f"Léa: {again}")
    assert (figures(first), figures(second)) == ([], [("Léa", "hp", 2)])
    assert second.says("retouch")


@pytest.mark.parametrize("rows", [("Bob: ROLL", "Léa: 2 pv"), ("Bob: *2",), ("Léa: 2 dégâts",)])
def test_a_new_figure_replaces_nothing(rows):
    assert figures(read("Léa: il me reste 3 pv", *rows)[0]) == [("Léa", "hp", 3)]


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("Tour 2", [2]),
        ("on passe au tour 3", [3]),
        ("deuxième manche !", [2]),
        ("4e tour", [4]),
        ("Round IV", [4]),
        ("nouveau tour", [None]),
        ("des renforts arrivent au tour 3", []),
        ("depuis le tour 2", []),
        ("tour 2 ?", []),
        ("fin du tour 2", []),
    ],
)
def test_a_round_is_called_or_only_mentioned(text, calls):
    assert [call.value for call in read(f"Maud: {text}")[0].says("round")] == calls


@pytest.mark.parametrize(
    ("row", "remarks"),
    [
        ("Léa: je passe", [("Léa", "pass")]),
        ("Léa: je passe derrière Bob", []),
        ("Maud: Bob est KO", [("Bob", "fall")]),
        ("Maud: Bob est presque mort", []),
        ("Maud: accordé, Léa", [("Léa", "leave")]),
        ("Maud: tu ne peux pas, Bob", [("Bob", "refusal")]),
        ("Léa: j'annule", [("Léa", "take_back")]),
        ("Léa: ça ne touche pas", [(None, "miss")]),
        ("Maud: fin du combat", [(None, "end")]),
    ],
)
def test_the_tables_remarks(row, remarks):
    assert [(remark.who, remark.kind) for remark in read(row)[0].remarks] == remarks


def test_a_post_has_story_dialogue_asides_and_tables():
    rows = ["Léa avance. « Je frappe fort ! » HRP : 8 pv", "Nom | PV | Vigueur", "Bob | 5 | 2"]
    lines = read(*(f"#Léa: {row}" for row in rows))
    assert [action.kind for action in lines[0].actions] == []
    assert [clause.story for clause in lines[0].clauses] == [True, False]
    assert figures(lines[2]) == [("Bob", "hp", 5), ("Bob", "might", 2)]
    assert [len(post.lines) for post in posts_of(lines)] == [3]


def test_unknown_words_are_counted_until_a_campaign_gives_them():
    (line,) = read("Maud: zou")
    assert (line.unread, line.known, line.unknown) == (True, 0, 1)
    assert read("Maud: zou", leave=("zou",))[0].says("leave")


def test_an_emote_is_about_its_author_whoever_it_names_first():
    (action,) = read("*Léa: prend Bob par le col et frappe.")[0].actions
    assert action.who == "Léa"


PIECES = (
    "je tu il Bob pv tour 2 0 2.5 99 + - = / ( ) : , . ? * « » d x h un pas frappe pardon HRP |"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=14),
    st.sampled_from(["", *CHANNELS]),
)
def test_any_line_is_read_and_each_of_its_numbers_is_in_a_figure(pieces, mark):
    for line in read(f"{mark}Maud: {' '.join(pieces)}", f"{mark}Léa: {' '.join(pieces)}"):
        for clause in line.clauses:
            has_figure = any(figure.clause is clause for figure in line.figures)
            assert has_figure == clause.has("number", "die_size")
