import contextlib
import shutil
from pathlib import Path

import pytest
from store.logs import History, evening, save

from sel_audit.api import other_game
from sel_audit.cli import main
from sel_audit.store.database import writing


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "empty.duckdb"
    with writing(path, create=True):
        return path


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def short_duels_convince(monkeypatch):
    """Or else each command would try every other game on these few dice."""
    monkeypatch.setattr(other_game, "CONVINCING_ROLLS", 4)


@pytest.fixture(scope="session")
def holding(empty_database, tmp_path_factory):
    """Puts logs in the current folder, and in its database. Each set is imported only once."""
    made = {}

    def holding(**texts):
        def logs():
            return [save(Path(f"{name}.txt"), text) for name, text in texts.items()]

        if (key := tuple(texts.items())) not in made:
            with contextlib.chdir(tmp_path_factory.mktemp("store")):
                made[key] = Path(shutil.copy(empty_database, "campaign.duckdb")).resolve()
                History(made[key]).add(logs())
        logs()
        return History(shutil.copy(made[key], Path.cwd() / "campaign.duckdb"))

    return holding


@pytest.fixture
def imported(holding):
    """The folder's own campaign.duckdb, which holds `log`: the first evening."""
    return holding(WoWChatLog=evening(0))


@pytest.fixture
def history(empty_database, tmp_path):
    """The folder's own campaign.duckdb."""
    return History(shutil.copy(empty_database, tmp_path / "campaign.duckdb"))


@pytest.fixture
def reference(empty_database, tmp_path):
    """A second database, to compare with."""
    return History(shutil.copy(empty_database, tmp_path / "reference.duckdb"))


@pytest.fixture
def log(tmp_path):
    return tmp_path / "WoWChatLog.txt"


@pytest.fixture
def run(capsys):
    """Runs a command in English. Gives its status, its output and its errors."""

    def run(*words):
        status = main([words[0], "--lang", "en", *map(str, words[1:])])
        return status, *capsys.readouterr()

    return run
