"""Zanki: the book's examples, and each code's legal, illegal and ambiguous cases."""

import pytest
from support import fights_of

from sel_audit.events import Severity
from sel_audit.replay.forum.examples import thread

CLOSE, AWAY, PUNCH = "va au corps à corps", "s'éloigne", "coup de poing"
THROW, DIVE = "lance un shuriken", "plonge en eau profonde"


def campaign(vit=20, adr=16, more=""):
    return f"""
        referees = ["Sensei"]
        [characters.Iwa]
        hp = 80
        mana = 100
        armour = 2
        stats = {{ vit = {vit}, adr = {adr}, for = 10, con = 7, int = 13, sag = 17 }}
        [characters.Ren]
        hp = 90
        mana = 50
        armour = 4
        stats = {{ vit = 15, adr = 14, for = 18, con = 8, int = 5, sag = 6 }}
        {more}
    """


def acts(name, *actions, after=""):
    return name, "\n".join([*(f"Action {n} : {a}" for n, a in enumerate(actions, 1)), after])


def fight(*posts, terrain="forêt", sheets=None, opening="Iwa déclare en premier."):
    """A bare string is the referee's post."""
    posts = (f"Terrain {terrain}, départ à distance. {opening}", *posts)
    log = thread(*(("Sensei", p) if isinstance(p, str) else p for p in posts))
    (only,) = fights_of(log, "zanki", campaign() if sheets is None else sheets)
    return only


def verdicts(*posts, **options):
    """Each finding as "code actor", with a mark: "?" for a doubt, "~" for a note."""
    marks = {Severity.VIOLATION: "", Severity.DOUBT: "?", Severity.NOTE: "~"}
    return [f"{marks[f.severity]}{f.rule} {f.actor}" for f in fight(*posts, **options).findings]


REN = acts("Ren", "parade")


@pytest.mark.parametrize(
    ("agility", "pa"), [(25, 2), (26, 3), (39, 3), (40, 4), (41, 4), (54, 4), (55, 5)]
)
def test_pa_by_adr_and_vit(agility, pa):
    sheets = campaign(adr=agility - 20)
    assert verdicts(acts("Iwa", *[THROW] * pa), sheets=sheets) == []
    assert verdicts(acts("Iwa", *[THROW] * (pa + 1)), sheets=sheets) == ["pa-overspend Iwa"]


def test_a_reserve_adds_one_pa_to_the_next_turn_only():
    turns = (acts("Iwa", THROW, "action de réserve"), REN, REN, acts("Iwa", *[THROW] * 4))
    assert verdicts(*turns) == []
    assert verdicts(*turns, acts("Iwa", *[THROW] * 4)) == ["pa-overspend Iwa"]


@pytest.mark.parametrize(
    "summary",
    [
        "ACTION 1,2: Onde de choc\nACTION 3: esquive\nACTION 4: parade",
        "Actions 1 à 3 : Onde de choc\nAction 4 : parade",
        "Actions 1+2 - Onde de choc / Actions 3 & 4 - Mur de vent, puis esquive",
        "Action 1 : tir\nAction 2 : tir\nAction 3 : tir\nAction 4,5 : Onde de choc",
        "1. tir\n2. tir\n3. esquive\n4. parade",
        "1/ tir 2/ tir 3/ esquive 4/ parade",
        "① tir\n② tir\n③ esquive\n④ parade",
        "I - tir\nII - tir\nIII - esquive\nIV - parade",
        "PA1 tir, PA2 tir, PA3 esquive, PA4 parade",
        "1re action : tir\n2e et 3e actions : Onde de choc\n4e action : parade",
        "Action une : tir. Action deux : tir. Action trois : tir. Action quatre : tir.",
        "Résumé :\n- tir\n- tir\n- esquive\n- parade",
        "Résumé : tir, tir, esquive, puis parade",
        "- tir x3\n- esquive",
        "2 PA : Onde de choc (10 mana)\n2 PA : tir",
        "Action n°1 → tir\nAction n°2 → tir\nAction n°3 → tir\nAction n°4 → tir",
    ],
)
def test_summaries_are_counted_in_any_layout(summary):
    assert verdicts(("Iwa", summary)) == ["pa-overspend Iwa"]


@pytest.mark.parametrize(
    "last",
    [
        "Action 4 : sourit",
        "Action 4 : sort de sa cachette",
        "Action 3 bis : s'il approche, esquive",
        "Action gratuite : un salut",
        "Je réponds à ton action 4 : bien joué.",
        "HRP : pour l'action 4, j'attendrai.",
        "Rappel :\n1. shuriken valeur 8\n2. maîtrise rang 1",
    ],
)
def test_what_costs_nothing(last):
    assert verdicts(acts("Iwa", THROW, THROW, THROW, after=last)) == []


def test_pa_without_a_sheet_with_a_boost_or_a_grant():
    assert verdicts(acts("Iwa", *[THROW] * 5), sheets="") == []
    assert verdicts(acts("Iwa", *[THROW] * 6), sheets="") == ["pa-overspend Iwa"]
    four = acts("Iwa", *[THROW] * 4)
    assert verdicts(acts("Iwa", "Pas du vent (+6 Vit, 10 mana)"), REN, REN, four) == []
    vague = acts("Iwa", "Hâte, accélère (10 mana)")
    assert verdicts(vague, REN, REN, four) == ["?pa-overspend Iwa"]
    assert verdicts("Iwa, je t'accorde un PA de plus.", four) == ["~pa-overspend Iwa"]
    assert verdicts(four, "Iwa, ton action 4 est refusée.") == ["~pa-overspend Iwa"]


@pytest.mark.parametrize(
    ("agility", "discreet", "reserves", "legal"),
    [
        (12, 1, 1, False),
        (13, 1, 1, True),
        (20, 2, 0, False),
        (21, 2, 0, True),
        (21, 1, 1, True),
        (30, 2, 1, False),
        (40, 2, 2, True),
        (40, 3, 0, False),
    ],
)
def test_discreet_and_reserve_limits(agility, discreet, reserves, legal):
    post = acts("Iwa", *["AD"] * discreet, *["AR"] * reserves)
    expected = [] if legal else ["too-many-hidden Iwa"]
    assert verdicts(post, sheets=campaign(vit=10, adr=agility - 10)) == expected


def test_the_books_worked_posts_are_legal():
    assert verdicts(acts("Iwa", CLOSE, "frappe Ren avec ses poings", AWAY)) == []
    assert verdicts(acts("Iwa", "frappe Ren après l'action 1 de Ren"), acts("Ren", CLOSE)) == []
    pierce = ("Ren", "ACTION 1,2: Transperce Iwa, technique à 30 mana\nACTION 3: Sourit")
    assert verdicts(acts("Iwa", CLOSE, "AD", "frappe Ren"), pierce) == []
    hides = acts("Iwa", "Se cache", "ADI (deux illusions)")
    assert verdicts(hides, acts("Ren", "Cherche Iwa", "Trouve Iwa", "Tape Iwa")) == []


@pytest.mark.parametrize(
    ("post", "pa", "mana"),
    [
        (acts("Iwa", "AD (-15 mana)"), 2, 85),
        (acts("Iwa", "se cache", "ADI (-10 mana)"), 1, 90),
        (acts("Iwa", "se cache", "ADI", "ADI", after="Récapitulatif : -70 mana"), 0, 30),
    ],
)
def test_secret_actions_cost_pa_and_mana(post, pa, mana):
    played = fight(post, REN)
    assert (played.fighters[0].pa, played.fighters[0].mana, played.findings) == (pa, mana, ())


def test_invisible_actions_need_somebody_hidden():
    hides, adi = acts("Iwa", "se cache"), acts("Ren", "ADI")
    assert verdicts(hides, adi) == []
    assert verdicts(acts("Iwa", THROW), adi) == ["illegal-adi Ren"]
    found = acts("Ren", "cherche Iwa", "trouve Iwa")
    assert verdicts(hides, found, REN, acts("Iwa", "ADI")) == ["illegal-adi Iwa"]
    failed = "Ren ne trouve qu'un leurre, Iwa reste cachée. Tour 2."
    assert "illegal-adi Iwa" not in verdicts(hides, found, failed, REN, acts("Iwa", "ADI"))
    assert verdicts(acts("Iwa", "Voile d'invisibilité (10 mana)"), adi) == ["?illegal-adi Ren"]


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


def test_a_hiding_spoiled_by_the_foe_is_no_fault():
    assert verdicts(acts("Iwa", CLOSE), acts("Ren", "se cache")) == []
    assert verdicts(acts("Iwa", CLOSE, "se cache"), acts("Ren", AWAY)) == ["?illegal-hide Iwa"]


def turns_of(*posts):
    """Iwa's posts, one a turn, with Ren's in the order of declaration."""
    return [p for n, post in enumerate(posts) for p in ((REN, post) if n % 2 else (post, REN))]


def test_three_turns_hidden_under_water_and_five_without_air():
    hides, waits = acts("Iwa", DIVE, "se cache", "ADI"), acts("Iwa", "ADI")
    assert verdicts(*turns_of(hides, waits, waits), terrain="eau") == []
    assert verdicts(*turns_of(hides, *[waits] * 3), terrain="eau") == ["illegal-hide Iwa"]
    dives, stays = acts("Iwa", DIVE), acts("Iwa", "parade")
    assert verdicts(*turns_of(dives, *[stays] * 4), terrain="eau") == []
    assert verdicts(*turns_of(dives, *[stays] * 6), terrain="eau") == ["acts-while-out Iwa"]
    breathes = acts("Iwa", "remonte à la surface")
    assert verdicts(*turns_of(dives, stays, breathes, *[stays] * 4), terrain="eau") == []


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


def test_leaving_deep_water_takes_two_pa():
    def second_turn(*actions):
        return verdicts(*turns_of(acts("Iwa", DIVE), acts("Iwa", *actions)), terrain="eau")

    assert second_turn("sort de l'eau", THROW) == []
    assert second_turn("nage jusqu'à la rive", "sort de l'eau", THROW) == []
    assert second_turn("sort de l'eau", THROW, THROW) == ["pa-overspend Iwa"]


IWA = acts("Iwa", THROW)


def test_the_order_changes_every_turn():
    assert verdicts(IWA, REN, REN, IWA, IWA, REN) == []
    assert verdicts(REN, IWA) == ["out-of-turn Ren"]
    assert verdicts(IWA, REN, "Tour 2.", IWA, REN) == ["out-of-turn Iwa"]
    assert verdicts(IWA, IWA, REN) == ["out-of-turn Iwa"]
    assert verdicts(IWA, acts("Iwa", "esquive", after="HRP : oups, je corrige."), REN) == []
    assert verdicts(*[IWA, REN] * 3) == ["?out-of-turn Iwa"]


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
        ("Initiative :\n- Ren\n- Iwa", False),
        ("Init → Ren (15) puis Iwa (20)", False),
    ],
)
def test_initiative_goes_to_the_faster(call, legal):
    expected = [] if legal else ["wrong-initiative Sensei"]
    assert verdicts(IWA, REN, opening=f"{call}\nIwa déclare.") == expected


def test_water_and_secrets_bear_on_initiative():
    call = "Tour 2, initiative à Ren."
    assert verdicts(acts("Iwa", DIVE), REN, call, terrain="eau") == []
    wrong = verdicts(acts("Iwa", DIVE), REN, "Tour 2, initiative à Iwa.", terrain="eau")
    assert wrong == ["wrong-initiative Sensei"]
    assert verdicts(IWA, acts("Ren", "AD"), call) == ["?wrong-initiative Sensei"]


@pytest.mark.parametrize(
    ("action", "attack", "defence"),
    [
        (PUNCH, (5, 20, 10), (4, 15, 8)),
        (THROW, (9, 16, 10), (4, 15, 14)),
        ("tir de pistolet", (9, 16, 20), (4, 15, 14)),
        ("coup de sabre", (9, 20, 10), (4, 15, 8)),
        ("Brasier (10 mana)", (25, 3, 13), (10, 4, 8)),
        ("Fendoir (10 mana)", (25, 3, 10), (10, 4, 8)),
        ("Mirage (10 mana)", (25, 3, 17), (10, 4, 6)),
        ("Volée (10 mana)", (25, 3, 16), (4, 10, 15)),
    ],
)
def test_the_seven_formulas(action, attack, defence):
    def resolved(attack, defence):
        sums = [f"{' + '.join(map(str, terms))} = {sum(terms)}" for terms in (attack, defence)]
        line = "Attaque d'Iwa : {}. Défense de Ren : {}.".format(*sums)
        return verdicts(acts("Iwa", action), REN, line)

    assert resolved(attack, defence) == []
    assert resolved((*attack[:2], 19), defence) == ["wrong-formula Sensei"]
    assert resolved(attack, (*defence[:2], 18)) == ["wrong-formula Sensei"]


@pytest.mark.parametrize(
    "line",
    [
        "Attaque : 5 + Vit 20 + For 10 = {}",
        "ATK = 5 (base) + 20 (Vit) + 10 (For) → {}",
        "Le poing d'Iwa vaut 5 plus 20 plus 10, soit {}, contre 27.",
        "Iwa attaque à {} (5+20+10).",
        "Attaque d'Iwa : {} = 5 + 20 + 10",
        "Attaque d'Iwa : 5 + Vit + For = {}",
        "Coup de poing d'Iwa\nAttaque : {}\nDéfense : 27",
    ],
)
def test_sums_are_read_in_any_layout(line):
    assert verdicts(acts("Iwa", PUNCH), REN, line.format(35)) == []
    assert verdicts(acts("Iwa", PUNCH), REN, line.format(38)) == ["wrong-formula Sensei"]


def test_bonuses_and_values_in_a_formula():
    punch, sabre = acts("Iwa", PUNCH), acts("Iwa", "coup de sabre")
    assert verdicts(punch, REN, "Attaque : 5 + 20 + 10 + 3 (maîtrise) = 38") == []
    assert verdicts(punch, REN, "Attaque avec son bonus : 38") == ["?wrong-formula Sensei"]
    assert fight(sabre, REN, "Sabre d'Iwa, attaque : 45").unchecked
    sheets = campaign(more="[tables.weapons]\nsabre = 9")
    assert verdicts(sabre, REN, "Sabre d'Iwa, attaque : 39", sheets=sheets) == []
    wrong = verdicts(sabre, REN, "Sabre d'Iwa, attaque : 45", sheets=sheets)
    assert wrong == ["wrong-formula Sensei"]


def dodges(*sums):
    return "\n".join(f"Esquive d'Iwa : 20 + 16 + 3 + {tail}" for tail in sums)


def test_a_dodge_weakens_with_each_use():
    thrice = (acts("Iwa", *["esquive"] * 3), acts("Ren", *[THROW] * 3))
    assert verdicts(*thrice, dodges("10 + 4 = 53", "5 + 2 = 46", "2,5 + 1 = 42,5")) == []
    assert verdicts(*thrice, dodges("20/2 + 16/4 = 53", "5 + 2 = 46", "3 + 1 = 43")) == []
    assert verdicts(*thrice, dodges("10 + 4 = 53", "10 + 4 = 53")) == ["wrong-formula Sensei"]


def test_whether_a_dodge_recovers_each_turn_is_an_option():
    dodge, full = acts("Iwa", "esquive"), dodges("10 + 4 = 53")
    posts = (dodge, REN, full, REN, dodge, full)
    assert verdicts(*posts) == ["?wrong-formula Sensei"]
    for decay, expected in (("turn", []), ("fight", ["wrong-formula Sensei"])):
        sheets = campaign(more=f'[options]\ndodge_decay = "{decay}"')
        assert verdicts(*posts, sheets=sheets) == expected


def test_a_tied_dodge_fails():
    turn = (acts("Iwa", "esquive"), acts("Ren", THROW))
    assert verdicts(*turn, dodges("10 + 4 = 53 contre 53, ratée.")) == []
    assert verdicts(*turn, dodges("10 + 4 = 53 contre 53, réussie.")) == ["wrong-outcome Sensei"]


@pytest.mark.parametrize(
    "resolution",
    [
        "16 dégâts. Ren : {} PV",
        "8 dégâts par coup, deux fois.\nPV de Ren : {}/90",
        "Ren perd 8 PV, puis encore 8 PV, et tombe à {} PV.",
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


def test_the_knocked_out_do_not_act_from_the_next_turn():
    last_spell = acts("Iwa", "Brasier (100 mana)")
    assert verdicts(last_spell, acts("Ren", THROW)) == []
    assert verdicts(last_spell, acts("Ren", THROW), REN, IWA) == ["acts-while-out Iwa"]
    felled = "Ren perd 95 PV.\nRen : -5 PV"
    assert verdicts(IWA, REN, felled, REN) == ["acts-while-out Ren"]
    assert verdicts(IWA, REN, felled, "Un soigneur ranime Ren : 10 PV.", REN) == []
    assert fight(IWA, REN, felled).winner == "Iwa"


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


def test_in_chat_a_summary_may_be_interrupted():
    chat = """
        [Groupe] [Sensei] : terrain plat, initiative Iwa
        [Groupe] [Iwa] : action 1 : je vais au cac
        [Groupe] [Iwa] : action 2 : je frappe
        [Groupe] [Ren] : aïe
        [Groupe] [Iwa] : action 3 : je frappe
        [Groupe] [Iwa] : action 4 : je frappe
        [Groupe] [Ren] : action 1 : parade
    """
    (only,) = fights_of(chat, "zanki", campaign())
    assert [(f.rule, f.actor, f.at.line) for f in only.findings] == [("pa-overspend", "Iwa", 6)]
    assert [step.after[0].pa for step in only.steps if step.actor == "Iwa"][1:] == [2, 1, 0, 0]
