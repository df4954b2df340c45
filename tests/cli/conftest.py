import json
from typing import NamedTuple

import pytest
from cli.evening import DISPUTED, write

from sel_audit.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    for variable in ("COLUMNS", "FORCE_COLOR"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def run(capsys):
    """Runs a command; the words of the first argument are split."""

    def command(words, *more):
        status = main([*words.split(), *map(str, more)])
        return Run(status, *capsys.readouterr())

    return command


@pytest.fixture
def finding_id(run):
    """Writes the disputed evening as soir.txt, and gives the id of its one violation."""
    write("soir.txt", DISPUTED)
    (finding,) = run("audit soir.txt --format json").json["findings"]
    return finding["id"]
