"""The rows of the table: what each one runs, and what it is held to."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from benchmarks.logs import EVENING, Log, Mix
from benchmarks.matching import faults_found, fights_found
from benchmarks.shapes import LONG_FIGHTS, SHAPES

ROOT = Path(__file__).resolve().parent.parent
_SHORT_FIGHT = 5  # hit points
_REPLAYED_LINES = 2_500
_OTHER_CHAT_GAMES = ("duel", "oltree", "actaee")
_POKER_HANDS = 300


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    cost: Cost | None = None


def run(job: str, *arguments: object) -> Cost:
    # An installed program has its bytecode, and buffers its output.
    unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.jobs", job, *map(str, arguments)],
        cwd=ROOT,
        env={name: value for name, value in os.environ.items() if name not in unwanted},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        sys.exit(done.stderr)
    return Cost(*map(float, done.stderr.splitlines()[-1].split()))


@dataclass
class Bench:
    folder: Path
    lines: int
    seed: int
    mix: Mix
    repeats: int

    def log(self, name: str) -> Log:
        return Log(self.folder / f"{name}.txt", self.seed, self.mix)

    def best(self, job: str, *arguments: object) -> Cost:
        return min(run(job, *arguments) for _ in range(self.repeats))

    def best_rate(self, job: str, *arguments: object) -> float:
        return max(run(job, *arguments)[0] for _ in range(self.repeats))

    def audit(self, log: Log) -> Cost:
        return self.best("command", "audit", log.path)

    def warm_audit(self, rules: str, first: Path, log: Path, *, refused: bool = False) -> Cost:
        return run("warm_audit", rules, first, log, "2" if refused else "01", self.repeats)

    def net_audit(self, log: Log) -> float:
        """Start-up would flatter a ratio of two sizes, and hide a rate."""
        return max(self.audit(log).seconds - self.start_up.seconds, 1e-3)

    def against_baseline(self, cost: Cost) -> str:
        return f"{cost.seconds / self.baseline.seconds:.1f} × baseline"

    @cached_property
    def long_log(self) -> Log:
        return self.log("long").add_evenings(self.lines)

    @cached_property
    def tenth(self) -> Log:
        return self.log("tenth").add_evenings(self.lines // 10)

    @cached_property
    def baseline(self) -> Cost:
        return self.best("baseline", self.long_log.path)

    @cached_property
    def start_up(self) -> Cost:
        log = self.log("one-fight").add_fight(_SHORT_FIGHT)
        return min(self.audit(log) for _ in range(3))

    @cached_property
    def imports(self) -> tuple[Cost, Cost]:
        """The long log into an empty store; then a copy of it that has one more evening."""
        path = self.folder / "growing.txt"
        firsts, seconds = [], []
        for _ in range(self.repeats):
            self.store.unlink(missing_ok=True)
            log = self.long_log.copy(path)
            firsts.append(run("command", "import", path, "--db", self.store))
            log.add_evenings(EVENING)
            seconds.append(run("command", "import", path, "--db", self.store))
        return min(firsts), min(seconds)

    @property
    def store(self) -> Path:
        return self.folder / "store.duckdb"


def audit(bench: Bench) -> Iterator[Row]:
    log, result = bench.long_log, bench.folder / "audit.json"
    size = f"{log.lines:,} lines, {log.path.stat().st_size / 1e6:.0f} MB"
    yield Row(f"Baseline: one regex on each of {size}", "1", "", bench.baseline)
    cost = bench.audit(log)
    yield Row("`audit` of the long log", bench.against_baseline(cost), "5 ×, 200 MB", cost)
    run("command", "audit", log.path, "--format", "json", "-o", result)
    found = json.loads(result.read_bytes())
    yield Row("Fights that it finds", fights_found(log, found), "all, and no other")
    yield Row("Faults that it finds", faults_found(log, found), "no miss, nothing false")


def last_fight(bench: Bench) -> Iterator[Row]:
    cost = bench.best("command", "audit", bench.long_log.path, "--fight", "last")
    yield Row("`audit --fight last` of the long log", bench.against_baseline(cost), "3 ×", cost)


def reading(bench: Bench) -> Iterator[Row]:
    cost = bench.best("messages", bench.long_log.path)
    yield Row("Reading every line of it into a message", bench.against_baseline(cost), "", cost)


def importing(bench: Bench) -> Iterator[Row]:
    first, again = bench.imports
    yield Row("`import` of the long log", bench.against_baseline(first), "12 ×, 600 MB", first)
    share = f"{again.seconds / first.seconds:.2f} × the first"
    yield Row("`import` again after one more evening", share, "0.2 ×", again)


def growth(bench: Bench) -> Iterator[Row]:
    ratio = bench.net_audit(bench.long_log) / bench.net_audit(bench.tenth)
    yield Row("`audit` of ten times the lines", f"{ratio:.1f} × the time", "13 ×")


def shapes(bench: Bench) -> Iterator[Row]:
    for shape in SHAPES:
        small, large = (bench.folder / f"shape-{name}.txt" for name in ("small", "large"))
        small.write_text(shape.text(shape.size), encoding="utf-8")
        large.write_text(shape.text(10 * shape.size), encoding="utf-8")
        before = bench.warm_audit(shape.rules, small, small)
        after = bench.warm_audit(shape.rules, small, large, refused=shape.is_refused)
        ratios = f"{after.seconds / before.seconds:.1f} × the time"
        if before.megabytes:
            ratios += f", {after.megabytes / before.megabytes:.1f} × the memory"
        work = f"`{shape.rules}`: {shape.size:,}, then {10 * shape.size:,} {shape.what}"
        yield Row(work, ratios, "13 ×", after)


def games(bench: Bench) -> Iterator[Row]:
    path = bench.folder / "game.txt"
    for rules, shape in LONG_FIGHTS.items():
        path.write_text(text := shape.text(2 * shape.size), encoding="utf-8")
        cost = bench.warm_audit(rules, path, path)
        rate = f"{len(text.splitlines()) / cost.seconds:,.0f} lines a second"
        yield Row(f"`{rules}`: `audit` of a file that is all fight", rate, "", cost)
    for rules in _OTHER_CHAT_GAMES:
        cost = bench.warm_audit(rules, path, bench.tenth.path)
        ratio = f"{10 * cost.seconds / bench.baseline.seconds:.0f} × its baseline"
        yield Row(f"`{rules}`: `audit` of a tenth of the long log", ratio, "", cost)


def start_up(bench: Bench) -> Iterator[Row]:
    libraries = min(bench.best("libraries") for _ in range(3))
    ratio = f"{bench.start_up.seconds / libraries.seconds:.1f} × importing typer, rich, pyparsing"
    yield Row("`audit` of one fight, whole process", ratio, "3 ×", bench.start_up)


def queries(bench: Bench) -> Iterator[Row]:
    _ = bench.imports  # fills the store
    names = [path.stem for path in (ROOT / "queries").glob("*.sql")]
    cost, name = max((bench.best("query", bench.store, name), name) for name in names)
    yield Row(f"The slowest query, `{name}`", bench.against_baseline(cost), "1 ×", cost)


def desk(bench: Bench) -> Iterator[Row]:
    _ = bench.imports  # fills the store
    for how, what in (("answer", "An answer"), ("correction", "A correction")):
        cost = bench.best("desk", bench.store, how)
        ratio = f"{cost.seconds / bench.start_up.seconds:.1f} × `audit` of one fight"
        yield Row(f"{what} in the desk, in the long log, to its new verdict", ratio, "1 ×", cost)


def replays(bench: Bench) -> Iterator[Row]:
    log = bench.log("all-fights").add_fights(_REPLAYED_LINES)
    works = (("acts", "Replaying", "3 ×"), ("text", "Parsing and replaying", ""))
    for start, work, target in works:
        ours = bench.best_rate("replays", log.path, start)
        theirs = "PokerKit is not installed"
        if find_spec("pokerkit"):
            rate = bench.best_rate("poker", _POKER_HANDS, bench.seed, start)
            theirs = f"{ours / rate:.1f} × PokerKit's {rate:,.0f} actions"
        yield Row(f"{work} transcripts", f"{ours:,.0f} acts a second, {theirs}", target)


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "audit": audit,
    "last": last_fight,
    "reading": reading,
    "import": importing,
    "growth": growth,
    "start-up": start_up,
    "queries": queries,
    "desk": desk,
    "replays": replays,
    "games": games,
    "shapes": shapes,
}
