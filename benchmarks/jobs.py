"""What is timed, each in a process of its own: `python -m benchmarks.jobs JOB ARGUMENT...`.

The last line of standard error gives the job's figure and the peak memory. A job imports only what
it uses, since start-up is measured too.
"""

import re
import sys
from time import process_time

_LINE = r"(\d+)/(\d+) (\d+):(\d+):(\d+)\.(\d+)  (.*)"


def baseline(log: str) -> float:
    pattern, start = re.compile(_LINE), process_time()
    with open(log, encoding="utf-8") as file:  # noqa: PTH123
        for line in file:
            pattern.match(line)
    return process_time() - start


def libraries() -> float:
    import pyparsing  # noqa: F401
    import rich.console  # noqa: F401
    import typer  # noqa: F401

    return process_time()


def command(*arguments: str) -> float:
    """The whole process, from the interpreter's start."""
    from sel_audit.cli import main

    if main(arguments) not in (0, 1):
        sys.exit("sel-audit failed")
    return process_time()


def warm_audit(rules: str, first: str, log: str, statuses: str, repeats: str) -> float:
    """The quickest audit of `log`, once that of `first` has loaded the game."""
    from sel_audit.cli import main

    def audit() -> float:
        start = process_time()
        if (status := main(["audit", log, "--rules", rules])) not in map(int, statuses):
            sys.exit(f"exit status {status} for {log}")
        return process_time() - start

    main(["audit", first, "--rules", rules])
    return min(audit() for _ in range(int(repeats)))


def messages(log: str) -> float:
    from sel_audit.parsers.files import open_sources

    start = process_time()
    for _ in open_sources([log]).sources[0].messages():
        pass
    return process_time() - start


def query(database: str, name: str) -> float:
    from sel_audit.api.history import History

    start = process_time()
    History(database).query(name)
    return process_time() - start


def desk(database: str, how: str) -> float:
    from pathlib import Path

    from benchmarks.desk import seconds_to_decide

    return seconds_to_decide(Path(database))[how]


def poker(hands: str, seed: str, start: str) -> float:
    from benchmarks.poker import actions_a_second

    return actions_a_second(int(hands), int(seed), from_text=start == "text")


def replays(log: str, start: str) -> float:
    from benchmarks.replays import acts_a_second

    return acts_a_second(log, from_text=start == "text")


def _peak_megabytes() -> float:
    """Zero on Windows, where the standard library does not tell."""
    if sys.platform == "win32":
        return 0
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


if __name__ == "__main__":
    figure = globals()[sys.argv[1]](*sys.argv[2:])
    print(figure, _peak_megabytes(), file=sys.stderr)
