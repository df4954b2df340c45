"""Roleplay boards rewrite their templates, and players write HTML of their own."""

import quopri

import pytest
from parser_support import read, rolls, said, texts, warnings

from sel_audit.events import InputError

POSTS = [
    ("Maëlle", "Il était là le 3 mai 1204 à 10h30."),
    ("Aude la Rouge", '<div class="name">Scène 1</div><div class="content">Action 1 : tir</div>'),
    ("Borin", "Action 1 : parade"),
]
DATE = "Sam 9 Mai 2026 - 1{n}:15"
FIELD = '<div><span class="field_label">Vit : </span><span class="field_content">12</span></div>'
PROFILE = f'<div class="post_profile"><span class="post_pseudo">{{name}}</span>{FIELD}</div>'
THEMES = {
    "own classes": f'<div class="post post--{{n}}"><span class="post_date">{DATE}</span>{PROFILE}'
    '<div class="post_message postbody content"><div>{text}</div></div></div>',
    "a frame named like a message": f'<div class="post post--{{n}}"><div class="post-content">'
    f'{PROFILE}<time>{DATE}</time><div class="postbody"><div class="content">{{text}}</div></div>'
    "</div></div>",
    "no stock class": f'<div class="post--{{n}}"><div class="pseudo">{{name}}</div>{FIELD}'
    f'<p>Inscription : 2 Jan 2017 - 10:00</p><div class="date">{DATE}</div>'
    '<div class="post_message">{text}</div></div>',
    "a name with no link": '<tr class="post post--{n}"><td><span class="usr_grp_clr">{name}</span>'
    f'</td><td>{DATE}<div class="postbody">{{text}}</div></td></tr>',
    "two rows": f'<tr class="post post--{{n}}"><td><span class="name">{{name}}</span> {DATE}</td>'
    '</tr><tr><td><div class="postbody">{text}</div></td></tr>',
    "an older forum": "<tr><td><b>{name}</b><br>Messages: 12</td>"
    f"<td><div>Posté le: {DATE} Sujet du message: Duel</div>{{text}}</td></tr>"
    "<tr><td><a>Revenir en haut</a></td></tr>",
}
COPIES = {
    "own profile fields": (
        "Duel\nVoir le sujet précédent Voir le sujet suivant Aller en bas\n",
        "{name}\n\n{name}\nPOSTS : 543\n\nDuel Empty\nSujet: Duel   Duel Empty- "
        f"{DATE}\n\n{{text}}\nRevenir en haut Aller en bas\n",
    ),
    "phpBB with avatars": (
        "Duel\n\n",
        "Avatar de l’utilisateur\n{name}\nRang\nMessages : 6\n\nRe: Duel\n"
        "Message par {name} » sam. mai 09, 2026 1{n}:15\n\n{text}\n",
    ),
    "phpBB in English": (
        "Duel\n\n",
        "User avatar\n{name}\nPosts: 6\n\nRe: Duel\n"
        "Post by {name} » Sat May 09, 2026 1{n}:15\n\n{text}\nTop\n",
    ),
}


def filled(template, posts):
    return "".join(template.format(n=n, name=a, text=b) for n, (a, b) in enumerate(posts, 1))


def saved(template, posts=POSTS):
    body = filled(template, posts)
    body = f"<table>{body}</table>" if template.startswith("<tr") else body
    return f"<html><head><title>Duel</title></head><body>{body}</body></html>"


def starts(source):
    return [(m.speaker, m.time.hour) for m in source.messages() if m.channel == "post_start"]


def single_file(html):
    return (
        b'From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary="c"\r\n\r\n--c\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quopri.encodestring(html.encode())
        + b"\r\n--c\r\nContent-Type: text/html\r\n\r\n<p>An advert's frame</p>\r\n--c--\r\n"
    )


@pytest.mark.parametrize("theme", THEMES)
def test_a_saved_page_gives_its_authors_dates_and_lines(theme):
    source = read(saved(THEMES[theme]))
    assert starts(source) == [("Maëlle", 11), ("Aude la Rouge", 12), ("Borin", 13)]
    assert [(m.post, m.line, m.text) for m in source.messages() if m.channel == "post"] == [
        (1, 1, POSTS[0][1]),
        (2, 1, "Scène 1"),
        (2, 2, "Action 1 : tir"),
        (3, 1, "Action 1 : parade"),
    ]
    assert (source.title, warnings(source)) == ("Duel", "")


def test_an_older_forums_quotes_end_where_its_markup_says():
    quote = '<table><tr><td>Zoé a écrit:</td></tr><tr><td class="quote">un</td></tr></table>'
    source = read(saved(THEMES["an older forum"], [("Aude", f"{quote}deux")]))
    assert (texts(source, "quote"), texts(source, "post")) == (["un"], ["deux"])


def test_a_page_whose_posts_cannot_be_told_apart_is_refused():
    with pytest.raises(InputError, match="no forum post"):
        read(saved(THEMES["an older forum"].replace("Revenir en haut", "")))


def test_the_forums_signature_is_not_the_players_own_box():
    text = '<p class="signature">Action 1 : tir</p><div class="signature_div">Adr 9</div>'
    source = read(saved(THEMES["own classes"], [("Aude", text)]))
    assert texts(source, "post") == ["Action 1 : tir"]
    assert "Adr 9" in texts(source, "signature")


@pytest.mark.parametrize("theme", COPIES)
def test_a_copy_gives_its_authors_dates_and_lines(theme):
    above, template = COPIES[theme]
    source = read(above + filled(template, [("Aude la Rouge", "un"), ("Borin", "deux")]))
    assert starts(source) == [("Aude la Rouge", 11), ("Borin", 12)]
    assert (texts(source, "post"), source.title, warnings(source)) == (["un", "deux"], "Duel", "")


def test_a_page_saved_as_a_single_file_is_the_same_page():
    dice = "Le membre 'Borin' a effectué l'action suivante : Lancer de dés<hr>'D100' : 64"
    html = saved(THEMES["own classes"], [*POSTS, ("Destin", dice)])
    source = read(single_file(html))
    assert said(source) == said(read(html))
    assert rolls(source) == [("Borin", 64, 100)]


def test_a_spoiler_that_the_browser_left_out_is_reported():
    emptied = '<dl class="codebox spoiler"><dt>Spoiler:</dt><dd></dd></dl>'
    source = read(single_file(saved(THEMES["own classes"], [("Aude", emptied)])))
    assert "spoiler by Aude is missing" in warnings(source)


def test_a_single_file_cut_before_its_page_is_refused():
    with pytest.raises(InputError, match="no forum post"):
        read(single_file("")[:40])


def test_a_single_file_nested_without_end_is_refused():
    levels = (
        b"Content-Type: multipart/related; boundary=%d\n\n--%d\n" % (n, n) for n in range(2000)
    )
    with pytest.raises(InputError, match="levels deep"):
        read(b"From: <Saved by Blink>\n" + b"".join(levels))
