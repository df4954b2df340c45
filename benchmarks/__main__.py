"""Prints the benchmark's table in Markdown."""

import io
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.logs import Mix
from benchmarks.rows import ROWS, Bench, Row


def main() -> None:
    options = _options()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    with TemporaryDirectory() as scratch:
        folder = Path(options.keep or scratch).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        mix = Mix(options.rolls, options.asides)
        bench = Bench(folder, options.lines, options.seed, mix, options.repeats)
        print("| Work | Measured | Target | CPU s | Peak MB |\n|---|---|---|--:|--:|")
        for name in options.rows or ROWS:
            for row in ROWS[name](bench):
                print(_markdown(row))


def _options() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--rows", nargs="+", choices=ROWS, help="only these rows")
    add("--lines", type=int, default=1_000_000, help="the long log's length")
    add("--rolls", type=float, default=Mix.rolls, help="share of stray rolls outside fights")
    add("--asides", type=float, default=Mix.asides, help="share of chatter in brackets")
    add("--repeats", type=int, default=3, help="runs of each job; the quickest counts")
    add("--seed", type=int, default=1)
    add("--keep", metavar="FOLDER", help="leave the logs and the store there, to profile on them")
    return parser.parse_args()


def _markdown(row: Row) -> str:
    seconds = f"{row.cost.seconds:.2f}" if row.cost else ""
    megabytes = f"{row.cost.megabytes:.0f}" if row.cost and row.cost.megabytes else ""
    return "| " + " | ".join([row.work, row.measured, row.target, seconds, megabytes]) + " |"


if __name__ == "__main__":
    main()
