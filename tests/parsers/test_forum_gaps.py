"""Threads that come out of order, lack a post, or do not say what die was thrown."""

import json

import pytest
from parser_support import read, rolls, texts, warnings

DIE = '<blockquote><p><img alt=":game_die:"> 3</p></blockquote>'


def page(*posts, head=""):
    boxes = (
        f'<div class="post post--{id_}"><p class="author">par <strong>{author}</strong> '
        f'9/5/2026, 9:{id_}</p><div class="content">{body}</div></div>'
        for id_, author, body in posts
    )
    return read(f"<html><body>{head}{''.join(boxes)}")


def topic(*posts):
    filled = [{"post_number": rank} | post for rank, post in enumerate(posts, 1)]
    return json.dumps({"post_stream": {"posts": filled}})


def post(name, cooked, **more):
    return {"username": name, "cooked": cooked, **more}


@pytest.mark.parametrize("ids", [(11, 12, 13, 14), (14, 13, 12, 11), (11, 14, 13, 12)])
def test_posts_are_played_oldest_first(ids):
    source = page(*((id_, "Aude", f"coup {id_}") for id_ in ids))
    assert texts(source, "post") == ["coup 11", "coup 12", "coup 13", "coup 14"]


def test_a_missing_page_is_a_gap():
    assert texts(page((11, "Aude", "oui"), head="Page 2 sur 2 "), "gap") == [""]


def test_a_table_theme():
    box = """<table class="tablebg"><tr><td><a name="p{0}"></a><b class="postauthor">{1}</b></td>
    <td class="gensmall"><b>Sujet du message:</b> Au gué <b>Posté:</b> Sam 9 Mai 2026 9:{0}</td>
    </tr><tr><td class="profile">Inscrit le: Lun 5 Jan 2026 8:00</td>
    <td><div class="postbody">{2}</div>
    <span class="postbody">_________________<br>Ma devise</span></td></tr></table>"""
    source = read("<html><body>" + box.format(11, "Aude", "un") + box.format(12, "Zoé", "deux"))
    assert [(m.speaker, m.text, m.time.minute) for m in source.play()] == [
        ("Aude", "Au gué", 11),
        ("Aude", "un", 11),
        ("Zoé", "Au gué", 12),
        ("Zoé", "deux", 12),
    ]


@pytest.mark.parametrize(
    ("die", "other", "guessed"), [("Parade", 19, True), ("Parade", 77, False), ("d20", 19, False)]
)
def test_a_die_is_guessed_until_its_name_or_its_results_settle_it(die, other, guessed):
    body = "Le membre 'Aude' a effectué l'action suivante : Dés<hr>'{}' : {}"
    source = page((11, "Sort", body.format(die, 2)), (12, "Sort", body.format(die, other)))
    assert [message.roll.guessed for message in source.play() if message.roll] == [guessed] * 2
    assert ("does not give its faces" in warnings(source)) == guessed


def test_discourse_in_a_script_with_staff_posts():
    posts = [post("Zoé", f"type {kind}", post_type=kind) for kind in (1, 2, 3, 4)]
    held = json.dumps({"topic_3": topic(*posts)})
    source = read(
        f'<html><body><script type="application/json" id="data-preloaded">{held}</script>'
    )
    assert texts(source, "post") == ["type 1", "type 2"]
    assert not warnings(source)


def test_a_deleted_discourse_post_is_a_gap():
    source = read(topic(post("Aude", "un"), post("Aude", "trois", post_number=3)))
    assert [message.post for message in source.play() if message.channel == "gap"] == [2]
    assert "numbered 2" in warnings(source)


@pytest.mark.parametrize(
    ("asked", "answer", "faces"),
    [
        ("<p>@sort jet 1d8</p>", post("sort", DIE, user_id=-2), [8]),
        ("<p>@discobot jet 1d8 ou @discobot jet 1d4</p><p>@discobot jet 1d6</p>", None, [4]),
        ("<p>@discobot jet 1d8</p>", post("Rabot", DIE), []),
        ("<p>@discobot jet 1d8</p>", post("discobot", DIE, user_id=40), []),
        ("<p>@discobot aide</p>", post("discobot", f"<p>@discobot jet 1d6</p>{DIE}"), []),
        ("<p>plus rien</p>", None, []),
    ],
)
def test_only_the_bots_answer_to_a_command_is_a_roll(asked, answer, faces):
    source = read(topic(post("Aude", asked), answer or post("discobot", DIE)))
    assert rolls(source) == [("Aude", 3, size) for size in faces]
