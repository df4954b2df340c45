"""Whatever an assistant answers, it accuses nobody and hides nothing."""

from contextlib import suppress
from random import Random

import pytest

from accuracy import TUNED
from accuracy.cases import cases_in
from sel_audit.api.assisting import SecondReading
from sel_audit.api.transcripts import transcript_text
from sel_audit.events import InputError, Severity
from sel_audit.events.question import place_of
from sel_audit.replay.alternatives import is_the_same
from sel_audit.replay.gate import verdict


def garbled(rows, notation, names, random):
    """Drops rows, moves them, and makes others up."""
    damage = random.choice([0.03, 0.15, 0.6])
    for place, text in rows:
        luck = random.random() / damage
        if luck > 1:
            yield f"{place} {text}"
        elif luck > 0.7:
            yield f"{place} {random.choice(rows)[1]}"
        elif luck > 0.3:
            kind = random.choice(sorted(notation.kinds))
            roles = [r for r in notation.kinds[kind].roles if notation.roles[r].type == "int"]
            figures = [f"{role}={random.choice([0, 1, 4, 35, 900])}" for role in roles]
            said = random.sample([*figures, f'>"{random.choice(names)}"'], 1)
            yield f'{place} "{random.choice(names)}" {kind} {" ".join(said)}'


def faults(replay):
    return [finding for finding in replay.findings if finding.severity is not Severity.NOTE]


@pytest.mark.parametrize("case", cases_in(TUNED)[1::13], ids=lambda case: case.name)
def test_a_garbled_answer_only_raises_questions(case):
    game, settings = case.setup()
    random, notation, merges = Random(case.name), game.notation(settings), 0
    for fight in case.fights():
        text = transcript_text(fight, game, settings, "en")
        places = set(map(place_of, fight.transcript.lines))
        rows = [row.split(None, 1) for row in text.splitlines()]
        rows = [row for row in rows if row[0] in places]
        names = [fighter.name for fighter in fight.fighters]
        for _ in range(2):
            with suppress(InputError):
                answer = "\n".join(garbled(rows, notation, names, random))
                both = SecondReading(fight, game, settings).merge(answer).transcript
                ours, now = faults(fight), faults(verdict(game, both, settings))
                proved = [finding for finding in now if finding.severity is Severity.VIOLATION]
                assert all(any(is_the_same(a, b) for b in ours) for a in proved), answer
                assert all(any(is_the_same(a, b) for b in now) for a in ours), answer
                merges += 1
    assert merges
