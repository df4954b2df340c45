"""A transcript is complete, and a bad one is refused."""

import re
from datetime import datetime
from random import Random

import pytest
from games.sel.generator import CAMPAIGN, FAULTS, Table
from games.sel.notation import DUEL, render

from accuracy import TUNED
from accuracy.cases import cases_in
from sel_audit.api.setup import settings_from
from sel_audit.api.transcripts import transcript_text
from sel_audit.events import InputError
from sel_audit.parsers.detect import read_bytes
from sel_audit.pipeline.fights import find_fights
from sel_audit.transcript.parsing import parse, sections


def by_their_text(texts, game, settings):
    """Stands for the reader, and gives each fight's text instead."""

    def reread(read):
        rows = texts.get(read.messages[0].index)
        if rows is None:
            return read
        [rows] = sections(rows, "t.txt", game.name)
        return parse(rows, "t.txt", read, game.notation(settings), settings.campaign.characters)

    return reread


def printed(fights, game, settings, lang):
    return {f.messages[0].index: transcript_text(f, game, settings, lang) for f in fights}


def verdicts(fights):
    return [(f.id, f.winners, [(one.id, one.severity) for one in f.findings]) for f in fights]


def replayed(script, edit=lambda text: text, lang="en"):
    game, settings = settings_from(CAMPAIGN, "campaign.toml", "sel")
    source = read_bytes(render(script).encode(), "soir.txt", modified=datetime(2026, 6, 1))
    read = list(find_fights(source, game, settings))
    texts = {start: edit(text) for start, text in printed(read, game, settings, lang).items()}
    return read, list(
        find_fights(source, game, settings, reread=by_their_text(texts, game, settings))
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_fight_replays_to_the_same_findings(seed):
    script = Table(seed, Random(seed).choice(FAULTS)).play()
    read, again = replayed(script, lang="fr" if seed % 2 else "en")
    assert read
    assert verdicts(again) == verdicts(read)


@pytest.mark.parametrize("case", cases_in(TUNED)[::7], ids=lambda case: case.name)
def test_a_written_fight_replays_to_the_same_findings(case):
    read, setup = case.fights(), case.setup()
    texts = printed(read, *setup, "fr" if len(case.rows) % 2 else "en")
    assert verdicts(case.fights(reread=by_their_text(texts, *setup))) == verdicts(read)


GREEDY = f"{DUEL} | Ana: charge | Bob esquive | Ana: mêlée | Bob esquive 31 v 61"


def test_an_edit_changes_the_verdict():
    [read], [edited] = replayed(GREEDY, lambda text: text.replace("Ana  charge", "Ana  melee"))
    assert [finding.rule for finding in read.findings] == ["pa-overspend"]
    assert edited.findings == ()


def test_a_die_with_no_row_is_still_played():
    def without(text):
        return "\n".join(row for row in text.splitlines() if "d100=31" not in row)

    [read], [edited] = replayed(GREEDY, without)
    assert edited.rolls_explained == read.rolls_explained == 6


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Ana  charge", "Ana  chrage", r'line 4: there is no act "chrage". Did you mean "charge"'),
        ("Ana  charge", "Ana  charge >Bobb", r'line 4: .*Did you mean "Bob"'),
        ("Ana  charge", "Ana  charge precison=10", r'line 4: .*Did you mean "precision"'),
        ("Ana  charge", "Ana  charge precision=ten", "line 4: write precision like this"),
        ("Ana  charge", "Ana  charge; d100=99", "line 4: .*cannot add or alter"),
        ("d100=31", "d100=91", "line 10: .*cannot add or alter"),
        ("  3  Ana", " 99  Ana", "line 4: this fight has no line 99"),
        ("fight sel", "fight zanki", "line 1: this transcript is for --rules zanki"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError) as error:
        replayed(GREEDY, lambda text: text.replace(old, new))
    assert re.search(message, error.value.text.render("en"))


def test_only_the_acts_that_were_edited_are_the_referees():
    script = Table(0, FAULTS[0]).play()
    _, [again] = replayed(script, lambda text: text.replace(" melee", " charge", 1))
    edited = [act.kind for act in again.transcript.acts if act.by == "referee"]
    assert [kind for kind in edited if kind != "die"] == ["charge"]
