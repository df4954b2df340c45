"""Writes logs as the game does: UTF-8, CRLF, stamps with no year."""

import os
import shutil
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.chatter import Chatter
from benchmarks.duels import Duel, Marked

EVENING = 2_500  # lines
_FIGHT_SHARE = 1 / 50
_ROLLS_A_THROW = 1.4  # the mean of `Chatter.dice`, rounded down
_FIRST_EVENING = datetime(2024, 12, 1, 19)


@dataclass(frozen=True)
class Mix:
    """Shares of the lines outside fights."""

    rolls: float = 0.01
    asides: float = 0.02


def stamped(time: datetime, line: str) -> str:
    return f"{time.month}/{time.day} {time.time().isoformat('milliseconds')}  {line}\n"


class Log:
    """A file that grows by evenings. The same seed gives the same bytes."""

    def __init__(self, path: Path, seed: int, mix: Mix) -> None:
        self.path = path
        self.lines = self.fights = self.fight_lines = 0
        self.marks: list[tuple[int, str, str]] = []  # line, what is to be found there, and whose
        self._random = Random(seed)
        self._mix = mix
        self._evenings = 0
        path.write_bytes(b"")

    def copy(self, path: Path) -> "Log":
        twin = deepcopy(self)
        twin.path = Path(shutil.copy2(self.path, path))
        return twin

    def add_evenings(self, lines: int) -> "Log":
        for done in range(0, lines, EVENING):
            self._write(self._evening(min(EVENING, lines - done)))
        return self

    def add_fights(self, lines: int) -> "Log":
        """Nothing but whole fights, ten an evening."""
        end = self.lines + lines
        while self.lines < end:
            company = self._chatter().company
            self._write(line for _ in range(10) for line in self._duel(company))
        return self

    def add_fight(self, hp: int) -> "Log":
        """One fight with faults, whose length grows with `hp`."""
        self._write(self._duel(self._chatter().company, hp, faulty=True))
        return self

    def _chatter(self) -> Chatter:
        return Chatter(self._random, self._mix.asides)

    def _duel(self, company: list[str], hp: int = 0, faulty: bool | None = None) -> list[str]:
        lines = list(Duel(self._random, company, hp or self._random.randint(3, 6), faulty=faulty))
        self.fights += 1
        self.fight_lines += len(lines)
        return lines

    def _evening(self, size: int) -> list[str]:
        chatter, random = self._chatter(), self._random
        fights: list[str] = []
        while self.fight_lines < (self.lines + size) * _FIGHT_SHARE:
            for line in self._duel(chatter.company):
                fights.append(line)
                while random.random() < 0.3:  # the world goes on talking
                    fights.append(chatter.line())
        others = list(islice(self._others(chatter), max(size - len(fights), 0)))
        start = random.randint(0, len(others))
        return others[:start] + fights + others[start:]

    def _others(self, chatter: Chatter) -> Iterator[str]:
        while True:
            if self._random.random() < self._mix.rolls / _ROLLS_A_THROW:
                yield from chatter.dice()
            else:
                yield chatter.line()

    def _write(self, evening: Iterable[str]) -> None:
        now = _FIRST_EVENING + timedelta(days=self._evenings)
        with self.path.open("a", encoding="utf-8", newline="\r\n") as file:
            for line in evening:
                now += timedelta(milliseconds=self._random.randint(200, 12_000))
                file.write(stamped(now, line))
                self.lines += 1
                if isinstance(line, Marked):
                    self.marks.append((self.lines, line.what, line.actor))
        self._evenings += 1
        os.utime(self.path, (now.timestamp(), now.timestamp()))
