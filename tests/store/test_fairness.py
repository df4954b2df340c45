import random

import pytest
from store.logs import day, roll, save, stamped

from sel_audit.store.database import writing
from sel_audit.store.queries import find_query

LOADED = {
    "best of two": lambda dice: max(dice.randint(1, 100), dice.randint(1, 100)),
    "low": lambda dice: dice.randint(1, 60),
    "criticals": lambda dice: (
        dice.randint(96, 100) if dice.random() < 0.25 else dice.randint(1, 95)
    ),
    "never extreme": lambda dice: dice.randint(25, 76),
    "pet number": lambda dice: 50 if dice.random() < 0.15 else dice.randint(1, 100),
}


def verdicts(history, log, rolls):
    history.add(save(log, stamped(day(0), rolls)))
    return {row["player"]: row for row in history.query("fairness").records()}


def test_loaded_dice_are_flagged_and_fair_ones_are_not(history, log):
    dice = random.Random(6)
    names = dict(zip(["Aude", "Basile", "Corin", "Dagmar", "Elwin"], LOADED.values(), strict=True))
    rolls = [roll(name, die(dice)) for name, die in names.items() for _ in range(150)]
    rolls += [roll("Oswin", dice.randint(1, faces), faces) for faces in (6, 20, 100) * 100]
    found = verdicts(history, log, rolls)
    assert {name for name, row in found.items() if row["flagged"]} == set(names)
    assert (found["Oswin"]["rolls"], found["Oswin"]["verdict"]) == (300, "consistent with chance")
    assert found["Aude"]["verdict"] == "unusual, but no proof"


def test_a_lucky_evening_is_no_evidence(history, log):
    row = verdicts(history, log, [roll("Aude", value) for value in (100, 99, 97, 100, 98)])["Aude"]
    assert (row["rolls"], row["p_value"], row["flagged"]) == (5, None, False)
    assert row["verdict"] == "too few rolls"


def test_the_number_of_players_is_allowed_for(history, log):
    lucky = [roll("Aude", value) for value in range(42, 102, 2)]
    alone = verdicts(history, log, lucky)["Aude"]["p_value"]
    assert alone == pytest.approx(0.0021, abs=0.0001)  # z = 3.89, and two tests
    others = [roll(name, value) for name in ("Basile", "Corin") for value in range(2, 100, 4)]
    assert verdicts(history, log, lucky + others)["Aude"]["p_value"] == pytest.approx(
        3 * alone, rel=0.1
    )


@pytest.mark.parametrize(("faces", "count"), [(2, 25), (6, 20), (20, 60), (100, 20), (100, 150)])
def test_fair_dice_are_flagged_no_more_often_than_stated(history, faces, count):
    """Each player stands for a guild of one, so `alpha` is multiplied by their number."""
    guilds, rate, dice = 300, 0.05, random.Random(faces + count)
    rolls = (
        {"type": "roll", "line": 1, "actor": str(n), "value": v, "low": 1, "high": faces}
        for n in range(guilds)
        for v in dice.choices(range(1, faces + 1), k=count)
    )
    with writing(history.path) as database:
        database.append("derived.events", 1, rolls)
    uncapped = find_query("fairness").sql.replace("least(1, ", "least(1e9, ")
    values = {"since": None, "until": None, "player": None, "lang": "en", "alpha": rate * guilds}
    rows = history.sql(uncapped, values).records()
    assert len(rows) == guilds
    assert sum(row["flagged"] for row in rows) <= rate * guilds
