"""Forum threads: several files to a source, and lines that count from each post."""

from pathlib import Path

import pytest
from store.logs import column, contents, save

from sel_audit.events import InputError


def page(number, authors):
    posts = "".join(
        f'<div class="post post--{id_}"><h2><a href="/t7-joute#{id_}">Joute</a></h2>'
        f'<p class="author">par {author} 9/5/2026, 9:{id_}</p>'
        f'<div class="content">{author} salue.</div></div>'
        for id_, author in enumerate(authors, 10 * number)
    )
    return save(Path(f"page{number}.html"), f"<html><body>Page {number} sur 2{posts}")


@pytest.fixture
def pages():
    return [page(1, ["Aude", "Basile"]), page(2, ["Corin"])]


def test_the_pages_of_a_thread_are_one_source(history, pages):
    history.add(pages)
    authors = "SELECT actor FROM events WHERE type = 'post' ORDER BY seq"
    assert column(history, authors) == ["Aude", "Basile", "Corin"]
    once = contents(history)
    assert not history.add(pages[::-1])[0].changed
    assert not history.add(pages[1])[0].changed
    history.rebuild()
    assert contents(history) == once


def test_a_correction_in_a_thread_names_its_post(history, pages, run):
    history.add(pages)
    with pytest.raises(InputError, match="--post"):
        history.mend(pages, 1, void=True)
    assert history.docket(pages).line(1, 3).text == "Corin salue."
    assert history.mend(pages, 1, post=3, void=True).sources == 1
    assert "already recorded" in run("correct", *pages, "--line", "3.1", "--void")[1]
