from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "sample_logs"


def test_the_pa_of_two_games_are_not_added_up(run):
    run("import", SAMPLES / "soiree_propre.txt")
    run("import --rules zanki", SAMPLES / "zanki_carriere.html")
    rows = run("query pa-by-action --format json").json
    for game in ("sel", "zanki"):
        share = sum(row["percent"] for row in rows if row["rules"] == game)
        assert share == pytest.approx(100, abs=1)
