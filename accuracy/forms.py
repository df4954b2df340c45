"""Each case's form for an assistant, and the case with the filled form merged in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from accuracy.cases import Case
from sel_audit.api.assisting import SecondReading
from sel_audit.api.correcting import checked
from sel_audit.api.setup import Setup
from sel_audit.events import Correction


def write_forms(cases: Sequence[Case], folder: Path) -> None:
    for case in cases:
        for path, second in _readings(case, folder):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(second.form(), encoding="utf-8")


def is_answered(case: Case, folder: Path) -> bool:
    return (folder / f"{case.name}-1.txt").exists()


def with_answers(case: Case, folder: Path) -> Case:
    corrections: list[Correction] = []
    for path, second in _readings(case, folder):
        result = second.merge(path.read_text(encoding="utf-8"))
        given = ((correction, second.fight) for correction in result.corrections)
        setup = Setup(second.game, second.settings, None, "", None)
        corrections += (correction for correction, _ in checked(given, setup))
        for warning in result.warnings:
            print(f"{path}: {warning.render('en')}")
    return replace(case, second_reading=tuple(corrections))


def _readings(case: Case, folder: Path) -> Iterator[tuple[Path, SecondReading]]:
    for fight in case.fights():
        yield folder / f"{case.name}-{fight.number}.txt", SecondReading(fight, *case.setup())
