"""Small logs in the game's own format, and ways to look at a database."""

import gzip
import os
import random
from datetime import datetime, timedelta
from pathlib import Path

from sel_audit.api.auditing import Audit, Request
from sel_audit.api.docket import Docket
from sel_audit.api.excerpts import Search
from sel_audit.api.history import History as PlainHistory
from sel_audit.api.importing import import_files
from sel_audit.events import Correction, InputError, Status
from sel_audit.reports.excerpt import Focus
from sel_audit.store.schema import views

SPRING = datetime(2026, 3, 14, 21, 0)
SAVED = datetime(2026, 6, 1)


class History(PlainHistory):
    """With shorthands for what the tests do most."""

    def add(self, files, **flags):
        """What each file brought. A bad one raises once the others are in."""
        results = list(import_files(self.path, Request(_listed(files), **flags)))
        for result in results:
            if isinstance(result, InputError):
                raise result
        return [result.brought for result in results]

    def dismiss(self, finding_id, reason, by=None):
        self.rule(finding_id, Status.DISMISSED, reason, by=by)

    def mend(self, files, line, post=None, **how):
        docket = self.docket(files)
        return docket.correct([Correction(line, docket.line(line, post).post, **how)]).changes

    def docket(self, files, **flags):
        return Docket.of(Request(_listed(files), db=self.path, **flags))


def _listed(files):
    return files if isinstance(files, list) else [files]


def day(number):
    return SPRING + timedelta(days=number)


def stamped(start, lines):
    times = (start + timedelta(seconds=10 * rank) for rank in range(len(lines)))
    return "".join(
        f"{time.month}/{time.day} {time:%H:%M:%S}.000  {line}\r\n"
        for time, line in zip(times, lines, strict=True)
    )


def party(name, text):
    return f"|Hchannel:PARTY|h[Groupe]|h {name}-Kirin : {text}"


def roll(name, value, faces=100):
    return f"{name} obtient un {value} (1-{faces})."


def duel(seed=0, blows=3):
    """Maëlys strikes `blows` times at 40 PA each: the third is one more than her 100 PA allow."""
    dice = random.Random(seed)
    lines = [roll("Maëlys", dice.randint(12, 20), 20), roll("Tancrède", dice.randint(1, 11), 20)]
    for _ in range(blows):
        lines += [party("Maëlys", "(je frappe Tancrède)"), roll("Maëlys", dice.randint(10, 45))]
        lines += [party("Tancrède", "(j'esquive)"), roll("Tancrède", dice.randint(50, 90))]
    return lines


THIRD_BLOW = 11  # its line in a duel


def evening(number, blows=3, chatter=0):
    """A duel on its own day, with its own dice."""
    talk = [f"[2. Commerce] Marchand-Kirin : vends cuir, lot {rank}" for rank in range(chatter)]
    return stamped(day(number), talk + duel(number, blows))


def save(path, text, modified=SAVED):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    os.utime(path, (modified.timestamp(), modified.timestamp()))
    return path


def audited(path):
    return [fight for reading in Audit(Request([path])).readings() for fight in reading.fights]


def released(path):
    """A database that version 1.0.0 made: see format-1.sh beside it."""
    packed = Path(__file__).parents[1] / "fixtures/store/format-1.duckdb.gz"
    return History(save(path, gzip.decompress(packed.read_bytes())))


def column(history, sql):
    return [row[0] for row in history.sql(sql).rows]


def contents(history):
    """Every view, without what tells when and under which name a file came in."""
    shown = {
        view: ", ".join(f'"{c}"' for c in declared.columns if c not in _CIRCUMSTANCES)
        for view, declared in views().items()
    }
    as_rows = (
        f"(SELECT list(t ORDER BY t) FROM (SELECT {c} FROM {v}) t)" for v, c in shown.items()
    )
    return dict(zip(shown, history.sql(f"SELECT {', '.join(as_rows)}").rows[0], strict=True))


_CIRCUMSTANCES = {"imported_at", "made_at", "source", "name"}


def stored_fight(selection, **focus):
    """With its origin, from the folder's own database."""
    timeline = Search(Request(selection=selection), Focus(**focus)).excerpt().timeline
    return timeline.fight, timeline.origin
