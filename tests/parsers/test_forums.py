import html
import json
from datetime import datetime

import pytest
from parser_support import FIXTURES, FORUM_FILES, SAVED, read, rolls, said, texts, warnings

from sel_audit.parsers.forum.dates import stamp_in

DICE = "Le membre '{}' a effectué l'action suivante : Lancer de dés\n{}"


def thread(*posts):
    return read("\n".join(f'[quote="{author}"]{text}[/quote]' for author, text in posts))


def page(*bodies, dates=()):
    dates = dates or ["Sam 9 Mai 2026 - 9:15"] * len(bodies)
    posts = (
        f'<div class="post post--{n}"><div class="postbody"><p class="author">par Joueur{n} {date}'
        f'</p><div class="content"><div>{body}</div></div></div>'
        '<div class="postprofile">PV 9</div></div>'
        for n, (body, date) in enumerate(zip(bodies, dates, strict=True), 1)
    )
    return f"<html><body>{''.join(posts)}</body></html>"


def copy(*posts):
    return read(
        "".join(
            f"Message par {author} Sam 9 Mai - 9:15\n{text}\nRevenir en haut\n"
            for author, text in posts
        )
    )


@pytest.mark.parametrize("path", FORUM_FILES, ids=lambda path: path.name)
def test_every_forum_format_gives_the_same_thread(path):
    source = read(path.read_bytes())
    messages = list(source.messages())
    own = [
        (m.post, m.speaker, m.text) for m in messages if m.channel == "post" and m.text[0] != "@"
    ]
    assert own == [
        (1, "Maëlle", "Le duel commence."),
        (1, "Maëlle", "Terrain : rivière."),
        (2, "Aude", "Aude entre dans l'eau."),
        (2, "Aude", "Action 1 : coup d'épée"),
        (3, "Borin", "Borin tient bon."),
        (3, "Borin", "Action 1 : parade"),
    ]
    assert [m.post for m in messages if m.channel == "post_start"] == [1, 2, 3, 4]
    assert texts(source, "quote") == ["Action 1 : coup d'épée"]
    assert rolls(source) == [("Borin", 64, 100)]
    assert source.is_thread
    assert not source.warnings


@pytest.mark.parametrize(
    "path", [p for p in FORUM_FILES if p.stem not in ("quotes", "discourse")], ids=lambda p: p.name
)
def test_titles_dates_edits_and_signatures(path):
    source = read(path.read_bytes())
    times = {(m.post, m.channel): m.time for m in source.messages()}
    assert source.title == "Duel au gué"
    assert times[2, "post_start"] == datetime(2026, 5, 9, 18, 2)
    assert times[3, "edit"] == datetime(2026, 5, 10, 9)
    assert ("signature", "Aude", "Vit 12 | Adr 9") in said(source)


@pytest.mark.parametrize(
    "written",
    [
        "Dim 31 Mai 2026 - 15:05",
        "le Dim 31 Mai 2026 à 15:05:00",
        "31/5/2026, 15:05",
        "31/05/26, 03:05 pm",
        "2026-05-31, 15:05",
        "Dim 31 Mai - 15:05 (2026)",
        "dim. mai 31, 2026 3:05 pm",
        "31 mai 2026, 15:05",
        "Hier à 15:05",
    ],
)
def test_date_forms(written):
    assert stamp_in(written, SAVED).when == datetime(2026, 5, 31, 15, 5)


@pytest.mark.parametrize(
    ("dates", "years"),
    [
        (["Mer 31 Déc - 23:00", "Jeu 1 Jan - 8:00"], [2025, 2026]),
        (["Lun 11 Mar - 9:00", "Mar 12 Mar - 9:00"], [2024, 2024]),
    ],
)
def test_a_missing_year_is_counted_back_with_the_weekday(dates, years):
    source = read(page("a", "b", dates=dates))
    assert [m.time.year for m in source.messages() if m.channel == "post"] == years
    assert source.year_guessed


def test_a_stray_closing_tag_loses_nothing():
    assert texts(read(page("un</div></div>deux<br>trois", "quatre")), "post") == [
        "un",
        "deux",
        "trois",
        "quatre",
    ]


def test_an_unclosed_tag_does_not_swallow_later_posts():
    source = read(page("<div><div><div><div>un", "deux"))
    assert [line for line in said(source) if line[0] == "post"] == [
        ("post", "Joueur1", "un"),
        ("post", "Joueur2", "deux"),
    ]


def test_lines_count_within_the_post_and_struck_text_is_withdrawn():
    source = read(page("un", "<strike>zéro</strike>deux<br><br>trois"))
    lines = [(m.post, m.line, m.text) for m in source.messages() if m.channel == "post"]
    assert lines == [(1, 1, "un"), (2, 1, "deux"), (2, 3, "trois")]


def test_quotes_in_an_old_themes_table():
    quote = '<table><tr><td>Zoé a écrit:</td></tr><tr><td class="quote">ailleurs</td></tr></table>'
    source = read(page(quote + "oui"))
    assert (texts(source, "quote"), texts(source, "post")) == (["ailleurs"], ["oui"])


@pytest.mark.parametrize(
    ("reply", "is_own"),
    [
        ("Il pare.[quote]Action 1 : parade[/quote]", True),
        ('Il pare.[quote="Résumé"]Action 1 : parade[/quote]', True),
        ("[quote]Action 1 : tir[/quote]Raté !", False),
        ("[quote]Elle vise [...] longuement[/quote]", False),
        ('[quote="Le règlement"]Action 1 : exemple[/quote]', False),
        ("Il riposte.[quote]Action 1 : tir[/quote]", True),
    ],
)
def test_an_anonymous_quote_is_a_summary_unless_it_repeats(reply, is_own):
    opening = "Elle vise la porte, longuement.[quote]Action 1 : tir[/quote]"
    assert (texts(thread(("Aude", opening), ("Borin", reply)), "quote") == []) == is_own


def test_a_whole_thread_quoted_in_one_post():
    quotes = [("Aude", "un"), ("Borin", "deux"), ("Aude", "trois")]
    body = "".join(
        f"<blockquote><cite>{a} a écrit:</cite>{text}</blockquote>" for a, text in quotes
    )
    assert [line[1:] for line in said(read(page(body))) if line[0] == "post"] == quotes


def test_a_copied_quote_ends_where_it_stops_repeating():
    reply = "Aude a écrit:\nElle vise.\n\nAction 1 : tir\nIl plonge.\nAction 1 : esquive"
    source = copy(("Aude", "Elle vise.\n\nAction 1 : tir"), ("Borin", reply))
    assert texts(source, "quote") == ["Elle vise.", "Action 1 : tir"]


def test_a_copied_quote_from_elsewhere_ends_with_its_paragraph():
    source = copy(("Borin", "Zoé a écrit:\nun\ndeux\n\ntrois"))
    assert (texts(source, "quote"), texts(source, "post")) == (["un", "deux"], ["trois"])


@pytest.mark.parametrize("text", ["Il pare.\nSpoiler:", "Spoiler:\n\nIl pare.", "Résumé:"])
def test_a_closed_spoiler_is_reported(text):
    assert "spoiler by Borin is missing" in warnings(copy(("Borin", text)))


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("'Dé à 20 faces' : 10, 4", [(10, 20), (4, 20)]),
        (
            "#1 'D6' : 5\n\n--------------------------------\n\n#2 'Coup d'éclat' : 77",
            [(5, 6), (77, 100)],
        ),
        ("'Attaque 2' :\nRésultat : 41", [(41, 100)]),
    ],
)
def test_dice_posts(results, expected):
    source = thread(("L'Ombre", "Je frappe."), ("Destin", DICE.format("L'Ombre", results)))
    assert rolls(source) == [("L'Ombre", *roll) for roll in expected]
    assert texts(source, "post") == ["Je frappe."]


def test_picture_dice_are_reported():
    source = thread(
        ("Aude", "Je frappe."), ("Destin", DICE.format("Aude", "'Sort' :\n[img]x[/img]"))
    )
    assert "show no number" in warnings(source)


def test_a_player_who_types_the_dice_sentence_has_not_rolled():
    true, forged = DICE.format("Aude", "'D100' : 12"), DICE.format("Aude", "'D100' : 98")
    source = thread(("Destin", true), ("Aude", true), ("Aude", forged))
    assert [(m.channel, m.roll.value) for m in source.messages() if m.roll] == [
        ("roll", 12),
        ("post", 98),
    ]


def test_only_the_extensions_markup_makes_a_phpbb_roll():
    shown = "<em>[57] = 57</em><br><strong>1d100 :</strong> [ {} ] <strong>= 57</strong>"
    true = shown.format('<div class="dice-display"><img alt="57"></div>')
    source = read(page(true, shown.format("57"), f"<blockquote>{true}</blockquote>Bravo"))
    assert rolls(source) == [("Joueur1", 57, 100)]


def test_a_log_pasted_in_a_post_is_chat():
    log = (FIXTURES / "chat" / "retail.txt").read_text(encoding="utf-8")
    for source in (
        read(page("Bonjour", "Voici :<br>" + log.replace("\n", "<br>") + "Merci")),
        thread(("Zoé", "Bonjour"), ("Aude", f"Voici :\n[code]{log}[/code]Merci")),
        copy(("Zoé", "Bonjour"), ("Aude", f"Voici :\n{log}Merci")),
    ):
        assert texts(source, "post") == ["Bonjour", "Voici :", "Merci"]
        assert [(m.post, m.roll.value) for m in source.play() if m.is_true_roll] == [
            (2, value) for value in (17, 4, 72, 31)
        ]


def test_discourse_inside_its_saved_page_and_cut_short():
    topic = json.loads((FIXTURES / "forum" / "discourse.json").read_bytes())
    topic["post_stream"]["stream"] += [15, 16]
    preloaded = html.escape(json.dumps({"topic_7": json.dumps(topic)}))
    source = read(f'<html><body><div data-preloaded="{preloaded}"></div></body></html>')
    assert rolls(source) == [("Borin", 64, 100)]
    assert "4 of the topic's 6 posts" in warnings(source)


def test_bbcode_names_and_players_own_tags():
    source = read(
        '[quote=L\'Ombre post_id=3][HRP]pause[/HRP][/quote]\n[QUOTE="Aude, post:2"]oui[/QUOTE]'
    )
    assert [line[1:] for line in said(source) if line[0] == "post"] == [
        ("L'Ombre", "[HRP]pause[/HRP]"),
        ("Aude", "oui"),
    ]


def test_one_post_from_the_edit_box_has_no_author():
    source = read('[quote="Aude"]Action 1 : tir[/quote]\n[b]Action 1[/b] : parade')
    assert (texts(source, "quote"), texts(source, "post")) == (
        ["Action 1 : tir"],
        ["Action 1 : parade"],
    )
    assert "has no author" in warnings(source)


def test_an_unclosed_quote_is_reported():
    assert "line 2 is never closed" in warnings(read("[quote=A]un[/quote]\n[quote=B]deux"))


def test_a_post_that_is_not_recognised_is_reported():
    copied = (FIXTURES / "forum" / "copy_phpbb3.txt").read_bytes()
    for source in (
        read(copied.replace(b"Message par Aude", b"Aude,")),
        read(page("un", "deux").replace("par Joueur2", "")),
    ):
        assert "a post was not recognised" in warnings(source)


def test_a_copied_post_with_an_unknown_date_is_kept():
    copied = (FIXTURES / "forum" / "copy_phpbb2.txt").read_bytes()
    source = read(copied.replace(b"Sam 9 Mai 2026 - 18:02", b"An 3, au soir"))
    assert "Aude entre dans l'eau." in texts(source, "post")
