"""Kills the commands that write, at random moments, and checks that nothing acknowledged is lost.

From `tests/`, `python -m store.kills 200` makes at least 200 kills.
"""

import contextlib
import multiprocessing
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from hashlib import sha256
from pathlib import Path

from store.logs import (
    THIRD_BLOW,
    History,
    audited,
    contents,
    day,
    duel,
    evening,
    released,
    save,
    stamped,
)

from sel_audit.cli import main

# Forked once warm, so that the kills fall in the commands and not in Python's start.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["store.logs", "sel_audit.cli", "sel_audit.api.correct_flags", "sel_audit.games.sel"]
)
TRIES = 3
_SEEN = {}  # states, by the bytes of the files


def commands(folder):
    """Each changes what the database holds. The first meets a file of format 1."""
    lines = duel(3)
    del lines[THIRD_BLOW - 1]
    log, other = save(folder / "a.txt", evening(0)), save(folder / "b.txt", stamped(day(3), lines))
    finding = audited(log)[0].findings[0].id
    question = audited(other)[0].findings[0].questions[0]
    signed = "--by", "Oswin", "--reason", "vu"
    steps = [
        ("import", log),
        ("ruling", finding, "--uphold", "--cancel", *signed),
        ("import", other),
        ("answer", other, question.id, question.choices[0].key, *signed),
        ("correct", log, "--line", 3, "--hp", 4, *signed),
        ("forget", "soiree_propre.txt"),
        ("ruling", finding, "--undo", *signed),
        ("rebuild", "a.txt", "--campaign", save(folder / "large.toml", "pa = 120")),
    ]
    return [[*map(str, words), "--db", str(folder / "live/c.duckdb")] for words in steps]


def start_over(live):
    shutil.rmtree(live, ignore_errors=True)
    live.mkdir()
    released(live / "c.duckdb")


def state_of(live):
    """Read in a copy, so that the next command meets whatever the kill left."""
    key = tuple(sorted((path.name, sha256(path.read_bytes()).digest()) for path in live.iterdir()))
    if key not in _SEEN:
        with tempfile.TemporaryDirectory() as copy:
            shutil.copytree(live, copy, dirs_exist_ok=True)
            _SEEN[key] = contents(History(Path(copy, "c.duckdb")))
    return _SEEN[key]


def rehearsal(live, steps):
    """The state before and after each step, and how long each takes."""
    start_over(live)
    states, seconds = [state_of(live)], []
    for words in steps:
        start = time.monotonic()
        run_until(words, None, live.with_name("output.txt"))
        seconds.append(time.monotonic() - start)
        states.append(state_of(live))
        assert states[-1] != states[-2]
    return states, seconds


def child(words, output):
    with output.open("w", buffering=1) as stream, contextlib.redirect_stdout(stream):
        sys.exit(main(words))


def run_until(words, seconds, output):
    """Whether it was killed, and whether it had said that it was done."""
    output.write_bytes(b"")
    process = PROCESSES.Process(target=child, args=(words, output))
    process.start()
    process.join(seconds)
    process.kill()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0, bool(output.read_bytes())


def torture(folder, kills, seed=0):
    """Counts the kills by command, and by whether its work was kept."""
    live, steps, dice = folder / "live", commands(folder), random.Random(seed)
    states, seconds = rehearsal(live, steps)
    counts, output = Counter(), folder / "output.txt"
    while counts.total() < kills:
        start_over(live)
        for step, words in enumerate(steps):
            # The writing comes last. The final try is left alone, and must mend what was cut.
            moments = [dice.triangular(0, 1.1, 0.9) * seconds[step] for _ in range(TRIES)]
            for moment in (*moments, None):
                start = time.monotonic()
                killed, acknowledged = run_until(words, moment, output)
                seconds[step] = seconds[step] if killed else time.monotonic() - start
                state = state_of(live)
                is_done = state == states[step + 1]
                assert is_done or (killed and state == states[step] and not acknowledged), words
                counts[words[0], "kept" if is_done else "undone"] += killed
                if is_done:
                    break
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*sorted(torture(Path(scratch), int(sys.argv[1])).items()), sep="\n")
