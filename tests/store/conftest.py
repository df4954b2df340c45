import shutil

import pytest
from store.logs import History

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
