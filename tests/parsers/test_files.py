import io
import os
import shutil
from datetime import datetime

import pytest
from parser_support import FIXTURES, rolls, texts, warnings

from sel_audit.parsers.detect import read_parts
from sel_audit.parsers.files import open_sources

LOG = FIXTURES / "chat" / "retail.txt"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names(opened):
    return [source.name.replace(os.sep, "/") for source in opened.sources]


def save_page(folder, name, number, ids, topic=7, count=2):
    posts = "".join(
        f'<div class="post post--{n}"><h2><a href="/t{topic}-duel#{n}">Duel</a></h2>'
        f'<p class="author">par Aude 9/5/2026, 9:15</p><div class="content">texte {n}</div></div>'
        for n in ids
    )
    (folder / name).write_text(f"<html><body>Page {number} sur {count}{posts}", encoding="utf-8")


def test_folders_and_wildcards(tmp_path):
    for name in ("soir10.txt", "soir2.TXT", "[RP] é/a.txt", "page_files/b.txt", "notes.toml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(LOG, tmp_path / name)
    assert names(open_sources(["."])) == ["[RP] é/a.txt", "soir2.TXT", "soir10.txt"]
    assert names(open_sources(["soir1*", "soir10.txt", "[RP] é/*.txt"])) == [
        "soir10.txt",
        "[RP] é/a.txt",
    ]


def test_one_bad_file_does_not_cost_the_others(tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "nothing").mkdir()
    opened = open_sources(["empty.txt", "missing.txt", LOG, "*.lua", "nothing", "nul\0"])
    assert len(rolls(opened.sources[0])) == 4
    causes = ["is empty", "no such file", "No file matches", "holds no log", "no such file"]
    assert all(cause in str(error) for cause, error in zip(causes, opened.errors, strict=True))


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LOG.read_bytes())))
    (source,) = open_sources(["-"]).sources
    assert len(rolls(source)) == len(rolls(source)) == 4


def test_the_year_comes_from_the_files_date():
    shutil.copy(LOG, "log.txt")
    os.utime("log.txt", (0, datetime(2019, 2, 1).timestamp()))
    assert next(open_sources(["log.txt"]).sources[0].messages()).time.year == 2018


def test_pages_of_one_topic_make_one_thread(tmp_path):
    save_page(tmp_path, "a.html", 2, [11, 13])
    save_page(tmp_path, "b.html", 1, [11, 12])
    save_page(tmp_path, "c.html", 2, [21], topic=8, count=3)
    whole, other = open_sources(["*.html"]).sources
    assert texts(whole, "post") == ["texte 11", "texte 12", "texte 13"]
    assert ([part.name for part in whole.parts], whole.warnings) == (["b.html", "a.html"], [])
    assert list(read_parts(whole.parts).messages()) == list(whole.messages())
    assert "missing: page 1, 3. Save each page" in warnings(other)
