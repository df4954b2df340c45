"""What a campaign file changes in a SEL fight."""

import pytest
from games.sel.notation import DUEL, check, final, paid, totals

ANA = "Ana: mêlée | Bob esquive"
TRIP = """
[actions.croche-pied]
words = ["croche-patte", "fauchage"]
cost = 35
die = 100

[actions.bravade]
words = ["fanfaronne"]
cost = 30
"""


@pytest.mark.parametrize(
    ("kind", "word", "typed", "action"),
    [
        ("melee", "tatane", "TATANE", ("melee", 40)),
        ("charge", "tête baissée", "j'y vais tete baissee", ("charge", 80)),
        ("charge", "bélier*", "je te bélierise", ("charge", 80)),
        ("arc", "coup|revers éclair", "revers éclair", ("arc", 20)),
    ],
)
def test_a_guild_adds_its_words_for_an_attack(kind, word, typed, action):
    fight = check(f"Ana: {typed} | Bob esquive", f'words.{kind} = ["{word}"]')
    assert paid(fight) == [("Ana", *action)]
    assert fight.rolls_inferred == 0


def test_a_guild_adds_its_words_for_a_parry_a_pass_and_a_round():
    campaign = 'words = { parry = ["cling"], pass = ["rideau"], new_round = ["gong"] }'
    parried = "Ana: mêlée | Bob: cling | Ana 30 | Bob 60"
    check(f"{parried} | Ana: mêlée [!acts-after-parry] | Bob esquive", campaign)
    check(f"{parried} | Bob: rideau | {ANA}", campaign)
    assert check(f"{ANA} | Bob: gong", campaign).rounds == 2


def test_the_books_words_still_work_beside_a_guilds():
    assert paid(check(ANA, 'words.melee = ["tatane"]')) == [("Ana", "melee", 40)]


@pytest.mark.parametrize(
    ("campaign", "blows"), [("costs.melee = 30", 3), ("costs.melee = 60", 1), ("pa = 160", 4)]
)
def test_prices_and_the_pool_set_how_many_blows_fit(campaign, blows):
    check(f"{ANA}\n" * blows + "Ana: mêlée [!pa-overspend] | Bob esquive", campaign)


def test_a_round_refills_the_campaigns_pool():
    assert final(check(f"{ANA} | Bob: tour 2", "pa = 120"), "pa") == {"Ana": 120, "Bob": 120}


def test_a_stated_price_is_held_against_the_campaigns():
    check("Ana: mêlée, 40 PA [!wrong-cost] | Bob esquive", "costs.melee = 50")


@pytest.mark.parametrize(
    ("setting", "script", "pools"),
    [
        ("numbers.critical = 90", "mêlée | Ana 90", (60, 0)),
        ("numbers.critical = 100", "mêlée | Ana 99", (60, 100)),
        ("numbers.fumble = 10", "mêlée | Ana 10", (0, 100)),
        ("numbers.precision = 50", "mêlée précision +50 | Ana 40", (10, 100)),
        ("numbers.feint_drain = 30", "feinte 1 2 3 | Bob 6/6", (80, 70)),
        ("numbers.feint_numbers = 2", "feinte 1 2 | Bob 6/6", (80, 50)),
        ("costs.move = 10", "j'avance de 3 m puis mêlée | Ana 40", (30, 100)),
        (
            "costs.spell_second = 30",
            "sort de 1 s sur Bob | Ana 40 | Ana: mêlée | Ana 40",
            (30, 100),
        ),
    ],
)
def test_any_number_may_be_changed(setting, script, pools):
    assert tuple(final(check(f"Ana: {script}", setting), "pa").values()) == pools


def test_another_initiative_die():
    script = "Ana: mêlée [!out-of-turn] | Bob esquive"
    check(
        script, "numbers.initiative_die = 10\noptions.silent_delay = false", "Ana 2/10 | Bob 9/10"
    )


def test_the_weapon_table_may_be_changed():
    campaign = 'tables.weapon_attack.dagger = 25\ncharacters.Ana.weapons = ["dague"]'
    assert totals(check(ANA, campaign)) == [55, 60]


def test_a_home_made_action_with_a_die():
    fight = check("Ana: croche-patte sur Bob | Bob esquive", TRIP)
    assert paid(fight) == [("Ana", "croche-pied", 35)]
    assert fight.rolls_explained == len(fight.rolls)


def test_a_home_made_action_without_a_die():
    assert final(check(f"Ana: je fanfaronne | {ANA}", TRIP), "pa")["Ana"] == 30


@pytest.mark.parametrize(
    "action", ["fauchage [!pa-overspend] | Ana 50", "je fanfaronne [!pa-overspend]"]
)
def test_a_home_made_action_must_be_affordable(action):
    check(f"{ANA} | {ANA} | Ana: {action} | Bob: mêlée | Ana esquive", TRIP)


def test_a_home_made_action_has_its_own_die():
    campaign = 'actions.grappin = { words = ["grappin"], cost = 20, die = 12 }'
    fight = check(f"Ana: grappin sur Bob | Ana 3/12 | {ANA}", campaign)
    assert final(fight, "pa")["Ana"] == 40
    check(f"Ana: grappin sur Bob | Ana 11/8-12 [!wrong-die] | Ana: réussi | {ANA}", campaign)


def test_an_alias_names_the_target():
    campaign = 'characters.Cyd.aliases = ["la rouquine"]'
    fight = check("Ana: tir sur la rouquine | Ana 98", campaign, f"{DUEL} | Cyd 3/20")
    assert final(fight, "pa") == {"Ana": 60, "Bob": 100, "Cyd": 0}


def test_an_alias_ties_a_roleplay_name_to_the_dice():
    script = "Capitaine: charge | Bob: esquive | Ana 30 | Bob 60"
    fight = check(script, 'characters.Ana.aliases = ["Capitaine"]')
    assert final(fight, "pa") == {"Ana": 20, "Bob": 100}


def test_a_player_speaks_and_rolls_for_their_character():
    script = f"{ANA} | {ANA} | Ana: mêlée [!pa-overspend Isaure] | Bob esquive"
    assert set(final(check(script, 'characters.Isaure.player = "Ana"'), "pa")) == {"Isaure", "Bob"}


def test_a_named_referee_needs_no_introduction():
    script = f"{ANA} | {ANA} | Maud: Ana, un coup gratuit pour toi | {ANA}"
    assert check(script, 'referees = ["Maud"]').referee == "Maud"


def test_a_sheets_cast_time_replaces_the_built_in_one():
    fight = check("Ana: boule de feu sur Bob | Ana 50", 'spells."Boule de feu".cast = 1.5')
    assert final(fight, "pa")["Ana"] == 40


def test_a_spell_has_its_own_words_and_effects():
    campaign = """
        characters.Bob = { hp = 5, armour = 4 }
        [spells."Murmure du vide"]
        cast = 1
        words = ["mdv"]
        ignores_armour = true
        tires = false
    """
    fight = check("Ana: mdv sur Bob | Ana 70 | Ana 2/6 | Ana: murmure du vide | Ana 50", campaign)
    assert (final(fight, "pa")["Ana"], final(fight, "hp")["Bob"]) == (20, 4)
