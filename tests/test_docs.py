"""The README and the manual: commands run, output is real and links lead somewhere."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import sel_audit
from sel_audit import games
from sel_audit.cli import main

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page, *languages):
    found = FENCED.findall(page.read_text(encoding="utf-8"))
    return [text for language, text in found if language in languages]


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def commands(page):
    lines = "".join(blocks(page, "sh", "powershell"))
    found = re.findall(r"^ *(?:uv run )?sel-audit (.*)", lines, re.MULTILINE)
    return [shlex.split(words, comments=True) for words in found]


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    for target in targets:
        if not target.startswith("https://"):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(autouse=True)
def in_a_readers_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_logs", tmp_path / "sample_logs")
    shutil.copy(ROOT / "sample_logs" / "soiree_disputee.txt", tmp_path / "WoWChatLog.txt")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    monkeypatch.setattr("sel_audit.desk.server.Server.run", lambda server: None)
    for variable in ("COLUMNS", "FORCE_COLOR"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.stem)
def test_a_pages_commands_run_in_order(page, capsys):
    for words in commands(page):
        status, printed = main(words), capsys.readouterr()
        assert status in ((0, 1) if words[0] == "audit" else (0,)), (words, printed.err)
        assert printed.out or printed.err or Path(words[-1]).stat().st_size, words


def test_the_readmes_output_is_what_its_first_audit_prints(capsys):
    assert main(next(words for words in commands(README) if words[0] == "audit")) == 1
    printed = capsys.readouterr().out
    for passage in blocks(README, "text")[0].split("…\n"):
        assert passage in printed


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), path


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {path for path, _ in links(README)} == {README}


def test_the_python_example_runs(capsys):
    (example,) = blocks(ROOT / "docs" / "api.md", "python")
    exec(example, {})
    assert "19 pa-overspend" in capsys.readouterr().out


def test_only_public_names_are_offered():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    offered = re.findall(r"from sel_audit import (\w+)|\bsel_audit\.(\w+)\(", text)
    assert {"".join(name) for name in offered} <= set(sel_audit.__all__)


def test_the_example_game_works_from_its_folder_alone(tmp_path, monkeypatch, request):
    """A copy of the duel, under another name, with nothing else touched."""
    folder = tmp_path / "games" / "joust"
    shutil.copytree(ROOT / "sel_audit" / "games" / "duel", folder)
    for path in folder.rglob("*.py"):
        code = path.read_text(encoding="utf-8")
        path.write_text(
            re.sub(r'(?<=games\.)duel|(?<=")duel(?=")', "joust", code), encoding="utf-8"
        )
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(folder.parent)])
    request.addfinalizer(lambda: sys.modules.pop("sel_audit.games.joust", None))
    check = sel_audit.checks(rules="joust")[0]
    for example, status in (("legal", 0), ("illegal", 1)):
        Path("log.txt").write_text(check[example], encoding="utf-8")
        assert main(["audit", "log.txt", "--rules", "joust"]) == status
    for command in ("replay", "report", "transcript", "import", "init"):
        assert main([command, "log.txt", "--rules", "joust"]) == 0
