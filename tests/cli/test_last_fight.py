"""`audit --fight last` reads only the end of a long log, and says the same."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest
from cli.evening import CLEAN, DISPUTED

from sel_audit.parsers import blocks

TALK = ["Zoé dit : il pleut encore sur le port"] * 40


def write_days(days):
    """Each day's lines start one minute later than those of the day before, unless they say."""
    rows = []
    for rank, lines in enumerate(days):
        start = datetime(2025, 3, 1, 20) + timedelta(days=rank, minutes=rank % 100)
        for second, line in enumerate(lines):
            now = start + timedelta(seconds=second)
            rows.append(f"{now.month}/{now.day} {now:%H:%M:%S}.000  {line}\n")
    Path("long.txt").write_text("".join(rows), encoding="utf-8")


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 4_000)


def both_ways(run):
    return [run(f"audit long.txt --fight {fight}") for fight in ("last", "2")]


def test_the_end_gives_the_same_lines_and_ids(run):
    write_days([CLEAN, *[TALK] * 60, DISPUTED, TALK])
    last, second = both_ways(run)
    assert (last.status, last.out) == (1, second.out.replace("Fight 2", "Last fight"))
    assert "Last fight" in last.out
    assert run("audit long.txt --fight last --format json").json["fights"][0]["number"] == 2


def test_decisions_apply_to_the_end(run):
    write_days([CLEAN, *[TALK] * 60, DISPUTED, TALK])
    (finding,) = run("audit long.txt --format json").json["findings"]
    run(f"correct long.txt --void --line {finding['line']}")
    last, second = both_ways(run)
    assert last.out == second.out.replace("Fight 2", "Last fight")
    assert "Last fight" in last.out and finding["id"] not in last.out


@pytest.mark.parametrize(
    "days",
    [[CLEAN, DISPUTED, *[TALK] * 60], [DISPUTED, *[TALK] * 99, DISPUTED]],
    ids=["no fight at the end", "a twin at the same time of day"],
)
def test_otherwise_the_whole_log_is_read(run, days):
    write_days(days)
    last, second = both_ways(run)
    assert "Fight 2" in last.out
    assert last == second
