import pytest
from desk.visiting import Visitor


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def visitor(tmp_path):
    return Visitor(tmp_path)
