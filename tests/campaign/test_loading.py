import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sel_audit.api.setup import settings_from
from sel_audit.campaign import Campaign, Character, Rulebook
from sel_audit.campaign.drafting import campaign_text, merged
from sel_audit.campaign.loading import parse_campaign
from sel_audit.events import InputError
from sel_audit.games import game_names, load_game
from sel_audit.parsers.decoding import decode_typed

BOOK = Rulebook(
    stats=("vit",),
    traits=("tough",),
    costs={"melee": 40, "charge": 80},
    numbers={"critical": 96},
    options={"tie": ("defender", "attacker"), "silent_delay": (True, False), "threshold": ()},
    tables={"armour": {"plate": 4}, "targets": {}},
    words={"melee": ("frappe",)},
)


def parsed(text):
    return parse_campaign(text, "campaign.toml", BOOK)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('referee = ["Bill"]', 'unknown key "referee". Did you mean "referees"?'),
        ("[costs]\nmelée = 30", '"costs.melée". Did you mean "melee"?'),
        ("[costs]\nmelee = -5", "costs.melee cannot be -5. It must be a whole number"),
        ("[costs]\ncritical = 90", 'Move "critical" under [numbers]'),
        ("[costs]\npa = 120", 'Move "pa" to the top'),
        ('[costs]\nreferees = ["Bill"]', 'Move "referees" to the top'),
        ("hp = 5", 'Move "hp" under [characters.NAME]'),
        ('pa = "120"', 'pa cannot be "120". It must be a whole number, without quotes, from 1'),
        ("pa = true", "pa cannot be true"),
        ('referees = "Bill"', 'a list such as ["a", "b"]'),
        ("[characters.Bill]\narmor = 4", '"characters.Bill.armor". Did you mean "armour"?'),
        ("[characters.Bill]\nstats = { vitesse = 4 }", 'Did you mean "vit"?'),
        ('[characters.Bill]\ntraits = ["though"]', 'Did you mean "tough"?'),
        ("[characters]\nBill = 3", "written [characters.Bill]"),
        ('[options]\ntie = "defenseur"', 'Did you mean "defender"?'),
        ("[options]\nsilent_delay = 0", "The choices are: true, false"),
        ('[options]\nthreshold = "haut"', "a whole number"),
        ("[options]\ntie = 2026-01-01", "options.tie cannot be"),
        ('[words]\nmele = ["cogne"]', 'Did you mean "melee"?'),
        ('[words]\nmelee = ["cogne", ""]', 'words.melee cannot be "". It must be one word'),
        ('[actions.x]\nwords = ["cogne|"]', "actions.x.words cannot be"),
        ("[tables.armour]\nplates = 5", 'Did you mean "plate"?'),
        ("[spells.Feu]\ncast = nan", "spells.Feu.cast cannot be"),
        ("pa = 100\nrules = sel", "line 2: cannot read `rules = sel`"),
        ("pa = 100\npa = 120", "given twice"),
    ],
)
def test_a_mistake_is_told_with_its_key_and_cure(text, told):
    with pytest.raises(InputError, match=re.escape(told)) as raised:
        parsed(text)
    assert raised.value.text.render("fr").startswith("campaign.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("quoted", ['"{}"', "“{}”", "«\u00a0{}\u00a0»"])
def test_what_notepad_saves_is_read(encoding, quoted):
    text = f"[characters.Éloïse la Rousse]\r\naliases = [{quoted.format('l’aînée')}]\r\n"
    campaign = parsed(decode_typed(text.encode(encoding)))
    assert campaign.characters == {"Éloïse la Rousse": Character(aliases=("l’aînée",))}


def test_an_open_table_takes_any_key():
    assert parsed("[tables.targets]\neasy = 80").tables == {"targets": {"easy": 80}}


@pytest.mark.parametrize("rules", game_names())
def test_the_manuals_file_suits_every_game(rules):
    manual = (Path(__file__).parents[2] / "docs" / "campaign.md").read_text(encoding="utf-8")
    text = manual.partition("```toml\n")[2].partition("```")[0]
    assert settings_from(text, "campaign.md", rules)[1].campaign.costs == {"melee": 30}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(st.text(), st.lists(st.text(), max_size=2), max_size=3))
def test_a_draft_reads_back_whatever_the_names(aliases):
    sheets = {name: Character(aliases=tuple(others)) for name, others in aliases.items()}
    campaign = Campaign(characters=sheets)
    assert parsed(campaign_text(campaign, BOOK, "fr")) == campaign


@pytest.mark.parametrize("rules", game_names())
def test_every_commented_line_of_a_draft_can_be_switched_on(rules):
    book = load_game(rules).rulebook
    text = campaign_text(Campaign(rules=rules), book, "en")
    campaign = parse_campaign(re.sub(r"^# (?=\w+ = )", "", text, flags=re.M), "draft", book)
    assert (campaign.costs, campaign.numbers) == (book.costs, book.numbers)


def test_drafts_merge_sheet_by_sheet():
    drafts = [
        Campaign(referees=("Bam",), characters={"Bill": Character(hp=4, armour=2)}),
        Campaign(referees=("Zog",), characters={"Bill": Character(hp=5)}),
    ]
    expected = Campaign(referees=("Bam", "Zog"), characters={"Bill": Character(hp=5, armour=2)})
    assert merged(drafts) == expected


@pytest.mark.parametrize(("written", "game"), [("SEL", "sel"), ("Oltréé", "oltree")])
def test_the_games_name_ignores_case_and_accents(written, game):
    chosen, settings = settings_from(f'rules = "{written}"', "campaign.toml")
    assert (chosen.name, settings.campaign.rules) == (game, game)


def test_an_action_may_restore_or_drain_and_a_character_have_their_own_pool():
    campaign = parsed("[actions.vol]\npa = 10\ntarget_hp = -1\n[characters.Ana]\npa = 120")
    assert (campaign.actions["vol"].pa, campaign.actions["vol"].target_hp) == (10, -1)
    assert campaign.characters["Ana"].pa == 120


def test_a_check_to_switch_off_must_exist():
    with pytest.raises(InputError, match='Did you mean "out-of-turn"'):
        settings_from("[checks]\nout_of_turn = false", "campaign.toml")
