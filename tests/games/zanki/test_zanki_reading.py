"""The referee's sums, balances and calls, and the players' moves, in their usual wordings."""

import pytest
from games.zanki.bout import AWAY, CLOSE, DIVE, IWA, PUNCH, REN, THROW, acts, campaign, verdicts
from support import fights_of

from sel_audit.events import Severity
from sel_audit.replay.examples import thread


@pytest.mark.parametrize(
    "line",
    [
        "Attaque : 5 + Vit 20 + For 10 = {}",
        "ATK = 5 (base) + 20 (Vit) + 10 (For) → {}",
        "Le poing d'Iwa vaut 5 plus 20 plus 10, soit {}, contre 27.",
        "Attaque : 5 + 20 + 10 = 25 + 10 = {}",
        "Iwa attaque à {} (5+20+10).",
        "Attaque d'Iwa : {} = 5 + 20 + 10",
        "Attaque d'Iwa : 5 + Vit + For = {}",
        "Coup de poing d'Iwa\nAttaque : {}\nDéfense : 27",
    ],
)
def test_sums_are_read_in_any_layout(line):
    assert verdicts(acts("Iwa", PUNCH), REN, line.format(35)) == []
    assert verdicts(acts("Iwa", PUNCH), REN, line.format(38)) == ["wrong-formula Sensei"]


@pytest.mark.parametrize(
    "resolution",
    [
        "16 dégâts. Ren : {} PV",
        "8 dégâts par coup, deux fois.\nPV de Ren : {}/90",
        "Ren perd 8 PV, puis encore 8 PV, et tombe à {} PV.",
        "Ren prend 16 dégâts. Ren : {} PV",
        "Attaque 35, deux fois 8 dégâts à Ren. Ren : {} PV",
        "Ren : -16 PV\nIl reste {} PV à Ren.",
        "Dégâts : 20, dont 4 parés, soit 16.\nRen\nPV : {}",
        "Ren subit 16 dégâts : 90 - 16 = {} PV",
        "Ren subit 16 dégâts (90 → {} PV)",
        "Ren perd 26 PV et récupère 10 PV.\nRen : PV {}, mana 50 | Iwa : PV 80, mana 100",
    ],
)
def test_hit_points_follow_the_stated_damage(resolution):
    turn = (acts("Iwa", PUNCH, PUNCH), REN)
    assert verdicts(*turn, resolution.format(74)) == []
    assert verdicts(*turn, resolution.format(79))[0].endswith("wrong-balance Sensei")


@pytest.mark.parametrize(
    ("action", "stated", "expected"),
    [
        ("Brasier (-30 mana)", "Mana restant : 70", []),
        ("Brasier (30 mana)", "Mana : 100 → 70", []),
        ("Brasier (coût : 30 mana)", "Mana dépensé : 30", []),
        ("Brasier", "Mana : 70/100", []),
        ("boit une potion (+20 mana)", "Mana : 120", []),
        ("Brasier (-30 mana)", "Mana restant : 80", ["wrong-balance Iwa"]),
        ("Brasier (-30 mana)", "Mana : 100 - 30 = 80", ["wrong-balance Iwa"]),
        ("Brasier (-30 mana)", "Il m'en reste 80.", ["wrong-balance Iwa"]),
        ("Brasier (-30 mana)", "Mana restant : 60", ["~wrong-balance Iwa"]),
    ],
)
def test_mana_follows_the_stated_spending(action, stated, expected):
    assert verdicts(acts("Iwa", action, "parade", after=stated)) == expected


@pytest.mark.parametrize(
    ("terrain", "actions", "legal"),
    [
        ("roche", ["se cache"], True),
        ("forêt", [CLOSE, AWAY, "se cache"], True),
        ("eau", [DIVE, "se cache"], True),
        ("neige, avec quelques rochers", ["se cache"], True),
        ("plat", ["se cache"], False),
        ("squelettique", ["se planque derrière une tombe"], False),
        ("forêt", [CLOSE, "se cache"], False),
        ("eau", ["entre dans l'eau basse", "se cache"], False),
        ("eau", ["entre dans l'eau basse", "se cache sous l'eau"], False),
    ],
)
def test_where_one_may_hide(terrain, actions, legal):
    expected = [] if legal else ["illegal-hide Iwa"]
    assert verdicts(acts("Iwa", *actions), terrain=terrain) == expected


def test_finding_needs_a_search_even_a_turn_earlier():
    hides, finds = acts("Iwa", "se cache"), acts("Ren", "trouve Iwa")
    assert verdicts(hides, finds) == ["find-without-search Ren"]
    assert verdicts(hides, acts("Ren", "cherche Iwa"), finds) == []
    assert verdicts(hides, acts("Ren", "cherche / trouve Iwa")) == []
    assert verdicts(hides, acts("Ren", "grimpe sur un rocher par adhésion", "trouve Iwa")) == []
    assert verdicts(hides, acts("Ren", "trouve un appui", "parade")) == []
    scent = acts("Ren", "Flair du loup (10 mana)", "trouve Iwa")
    assert verdicts(hides, scent) == ["?find-without-search Ren"]


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([THROW, CLOSE, PUNCH], []),
        ([AWAY, "coup de poing s'il me suit"], []),
        ([AWAY, "Lame de vent (20 mana)"], []),
        ([CLOSE, "frappe avec son kunai"], []),
        (["Liens d'ombre, paralyse une jambe (20 mana)"], []),
        ([CLOSE, THROW], ["illegal-action Iwa"]),
        ([CLOSE, "tir de pistolet"], ["illegal-action Iwa"]),
        (["se met à distance", "coup de sabre"], ["illegal-action Iwa"]),
        ([DIVE, THROW], ["illegal-action Iwa"]),
        ([DIVE, "tir de pistolet"], ["?illegal-action Iwa"]),
        (["Gel (20 mana) : paralyse totalement Ren"], ["illegal-action Iwa"]),
        (["Gel (20 mana) : paralyse Ren"], ["?illegal-action Iwa"]),
    ],
)
def test_illegal_actions(actions, expected):
    assert verdicts(acts("Iwa", *actions), terrain="eau") == expected


@pytest.mark.parametrize(
    "call",
    [
        "Tour 2 : Iwa déclare.",
        "Tour 2, à toi Iwa.",
        "Tour 2. Ordre : Iwa > Ren",
        "Tour 2. Ren étant absent, Iwa peut poster avant lui.",
        "Tour 2. C'est à Iwa de commencer.",
        "Tour 2. On garde le même ordre.",
        "Tour 2. Ren déclarera en second.",
    ],
)
def test_the_referee_may_set_another_order(call):
    assert "out-of-turn Iwa" not in verdicts(IWA, REN, call, IWA, REN)


@pytest.mark.parametrize(
    ("call", "legal"),
    [
        ("Initiative : Iwa (20 contre 15).", True),
        ("Iwa a l'initiative sur Ren.", True),
        ("Ren perd l'initiative.", True),
        ("Initiative : Ren 15, Iwa 20.", True),
        ("Ren n'a pas l'initiative.", True),
        ("Initiative : Ren.", False),
        ("Ren, plus vif, prend l'initiative.", False),
        ("Init → Ren (15) puis Iwa (20)", False),
    ],
)
def test_initiative_goes_to_the_faster(call, legal):
    expected = [] if legal else ["wrong-initiative Sensei"]
    assert verdicts(IWA, REN, opening=f"{call}\nIwa déclare.") == expected


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("Entraînement", []),
        ("Combat amical, sans enjeu", []),
        ("Tournoi", [Severity.VIOLATION]),
        ("Mission", [Severity.VIOLATION]),
        ("Combat amical, avec un enjeu de 100 gils", [Severity.DOUBT]),
    ],
)
def test_a_fighter_referees_only_without_stakes(kind, expected):
    log = thread(("Iwa", f"{kind}. J'arbitre. Terrain plat. Initiative : Iwa."), IWA, REN)
    (only,) = fights_of(log, "zanki", campaign().replace("Sensei", "Iwa"))
    assert [finding.severity for finding in only.findings] == expected


def test_a_tables_own_words_are_learnt_from_its_thread():
    post = "Bille 1 : tir (-10 de sève)\nBille 2 : Ronce (-20 de sève)\nSève : {}"
    assert verdicts(("Iwa", post.format(70)), REN) == []
    assert verdicts(("Iwa", post.format(80)), REN) == ["wrong-balance Iwa"]


def test_a_player_answers_for_their_own_sums():
    assert verdicts(acts("Iwa", f"{PUNCH}, attaque 5 + 20 + 10 = 35"), REN) == []
    assert verdicts(acts("Iwa", f"{PUNCH}, attaque 5 + 20 + 10 = 38"), REN) == ["wrong-formula Iwa"]


def test_a_sheet_goes_to_the_account_that_plays_its_character():
    opening = (
        "Terrain plat.\nKaï : Vit 18, Adr 14\nOrm : Vit 8, Adr 9\nInitiative : Kaï, il déclare."
    )
    posts = [(name, acts(name, *[PUNCH] * 3)[1]) for name in ("lulu42", "Bébert")]
    told = [
        (name, f"{hero} avance.\n{text}")
        for (name, text), hero in zip(posts, ("Kaï", "Orm"), strict=True)
    ]
    (only,) = fights_of(thread(("Maud", opening), *told), "zanki")
    assert [(f.rule, f.actor) for f in only.findings] == [("pa-overspend", "Bébert")]


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("Esquive de Ren : 15 + 14 + 7 (Vit/2) + 4 (Adr/4) = {}", "40"),
        ("2e esquive de Ren : 15 + 14 + 3,75 + 1,75 = {}", "34,5"),
    ],
)
def test_a_dodge_is_read_with_its_fractions(line, right):
    turn = acts("Iwa", PUNCH), acts("Ren", "esquive", "esquive")
    assert verdicts(*turn, line.format(right)) == []
    assert verdicts(*turn, line.format(44)) == ["wrong-formula Sensei"]


def test_the_initiative_may_pass_from_one_to_the_other():
    assert verdicts(IWA, REN, "L'initiative passe de Ren à Iwa.") == []
    assert verdicts(IWA, REN, "L'initiative passe d'Iwa à Ren.") == ["wrong-initiative Sensei"]


def test_a_new_terrain_on_turn_1_begins_another_fight():
    forest, snow = (
        ("Sensei", f"Terrain {t}. Tour 1. Initiative : Iwa.") for t in ("forêt", "neige")
    )
    hides = acts("Iwa", "se cache")
    fights = fights_of(thread(forest, hides, REN, snow, hides, REN), "zanki", campaign())
    assert [[f.rule for f in fight.findings] for fight in fights] == [[], ["illegal-hide"]]


@pytest.mark.parametrize(("turn", "codes"), [(1, ["pa-overspend"]), (4, [])])
def test_a_later_page_may_begin_with_reserves(turn, codes):
    call = ("Sensei", f"Tour {turn}. Initiative : Iwa, qui déclare.")
    (only,) = fights_of(thread(call, acts("Iwa", *[THROW] * 4), REN), "zanki", campaign())
    assert [finding.rule for finding in only.findings] == codes


@pytest.mark.parametrize(
    ("said", "winners"), [("Je déclare forfait.", ("Iwa",)), ("Je ne déclare pas forfait.", ())]
)
def test_a_fighter_may_give_up(said, winners):
    (only,) = fights_of(
        thread(("Sensei", "Terrain forêt."), IWA, REN, ("Ren", said)), "zanki", campaign()
    )
    assert only.winners == winners


@pytest.mark.parametrize(
    "resolution",
    [
        "Poing 35 contre 27. Ren {} PV.",
        "poing 5+20+10=35 c/ 4+15+8=27, 8 et 8\nren {}",
        "Les 2 poings passent, 8 chacun, donc Ren passe de 90 à {}.",
        "[list][*]Poing, deux fois 35 contre 27 : [b]16 dégâts[/b].[/list]\nRen : {}/90 PV",
        "Attaque | Défense | Dégâts\n35 | 27 | 8\nÉtat | PV | Mana\nRen | {}/90 | 50/50",
    ],
)
def test_hit_points_follow_any_number_of_the_declared_blows(resolution):
    turn = (acts("Iwa", PUNCH, PUNCH), acts("Ren", "réserve"))
    assert verdicts(*turn, resolution.format(74)) == []
    assert verdicts(*turn, resolution.format(71))[0].endswith("wrong-balance Sensei")


@pytest.mark.parametrize("more", ["", ", 50 de jus", ". Yo 80 PV"])
def test_a_second_figure_for_one_pool_is_something_else(more):
    turn = (acts("Iwa", PUNCH), acts("Ren", "réserve"))
    assert verdicts(*turn, f"Poing 35 contre 27. Ren 82 PV{more}") == []


def test_a_nickname_is_learnt_from_a_count_of_hit_points():
    turn = (acts("Iwa", PUNCH), acts("Ren", "réserve"))
    assert verdicts(*turn, "Poing 35 contre 27.\nWa 80 PV, Re 85 PV") == ["wrong-balance Sensei"]


@pytest.mark.parametrize(
    "call", ["Initiative à Ren.\nN'importe quoi : initiative à Iwa.", "Init Ren, enfin non, Iwa."]
)
def test_an_initiative_that_is_mended_at_once_is_no_fault(call):
    assert verdicts(IWA, REN, opening=f"{call}\nIwa déclare.") == []


def test_a_miss_after_contre_une_esquive_is_the_blows():
    turn = acts("Iwa", PUNCH), acts("Ren", "esquive")
    dodge = "15 + 14 + 7 + 4 = 40"
    assert verdicts(*turn, f"Poing 35 contre une esquive à {dodge}, raté.") == []
    assert verdicts(*turn, f"Attaque 35. Esquive {dodge}, ratée.") == ["wrong-outcome Sensei"]


def test_an_order_given_by_a_pronoun_yields_to_the_usual_one():
    assert verdicts(IWA, REN, "Iwa souffle un peu. Elle ouvre le tour 2.", REN, IWA) == []


def test_a_sheet_may_be_written_with_equals_signs():
    sheets = "Iwa : VIT=20 ADR=16 CON=7 PV=80\nRen : VIT=15 CON=8 PV=90 lame=9 armure=4"
    opening = ("Maud", f"Terrain plat.\n{sheets}\nInitiative : Iwa.")
    (only,) = fights_of(thread(opening, IWA, REN), "zanki")
    assert [fighter.hp for fighter in only.fighters] == [80, 90]
    assert only.profiles["Ren"].armour == 4


def test_damage_after_a_conditional_still_counts():
    told = "Poing 35 contre 27. Ça ferait 8, le cuir en boit 3, donc 5 dégâts. Ren 85 PV."
    assert verdicts(acts("Iwa", PUNCH), acts("Ren", "réserve"), told) == []
