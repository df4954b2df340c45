"""A wording that is not plain gives a doubt or nothing, and never a run of findings."""

from random import Random

import pytest
from games.zanki.bout import (
    AWAY,
    CLOSE,
    DIVE,
    IWA,
    PUNCH,
    REN,
    THROW,
    acts,
    campaign,
    fight,
    verdicts,
)
from support import fights_of, findings_of

from sel_audit.replay.examples import thread

FIRE = "Brasier (-30 mana)"


def accusations(*posts, **options):
    return [verdict for verdict in verdicts(*posts, **options) if verdict[0] not in "?~"]


@pytest.mark.parametrize(
    "recap",
    [
        "Résumé du tour 1\nLe shuriken rebondit sur la parade.\nIwa : 80 PV, 100 mana",
        "Récap :\n- mon lancer touche, 6 dégâts\n- parade ratée\nRen : 84 PV",
        "1) Lancer de shuriken : 6 dégâts\n2) Parade ratée\nRen : 84 PV",
    ],
)
def test_a_fighting_referee_sums_up_without_declaring(recap):
    opening = ("Iwa", "Entraînement. J'arbitre. Terrain plat. Initiative : Iwa.")
    log = thread(opening, IWA, REN, ("Iwa", recap), REN, acts("Iwa", FIRE, after="Mana : 70/100"))
    (only,) = fights_of(log, "zanki", campaign().replace("Sensei", "Iwa"))
    assert not only.findings


@pytest.mark.parametrize(
    ("action", "stated"),
    [
        (FIRE, "Mana max : 100"),
        (FIRE, "Mana avant le sort : 100\nMana après : 70"),
        (FIRE, "Mon talisman m'en rembourse 10.\nMana : 80"),
        (FIRE, "Ma gourde contient 90 mana."),
        (FIRE, "Mana : 150"),
        (FIRE, "Mana : 100 (-30)"),
        (FIRE, "PV/Mana : 80/70"),
        (FIRE, "Mana : 100/100 → 70/100"),
        ("Brasier (100 → 70 mana)", "Mana : 70/100"),
        ("Brasier (30 mana, déjà payés)", "Mana : 100/100"),
        ("Brasier (30 mana par tour)", "Mana : 100/100"),
        ("Brasier (130 mana)", "Mana : 70/100"),
        ("s'il approche, Brasier (-30 mana)", "Mana : 100/100"),
        ("parade", "Mana : 120"),
    ],
)
def test_an_unclear_figure_of_mana_accuses_nobody_then_or_later(action, stated):
    later = acts("Iwa", "Étincelle (-10 mana)", after="Mana : 60/100")
    first = acts("Iwa", action, "parade", after=stated)
    assert accusations(first, REN) == []
    if "100/100" not in stated:
        assert accusations(first, REN, REN, later) == []


def test_nothing_is_owed_before_anything_is_spent():
    opening = "Iwa : 80 PV, 100 mana\nIwa : 40 mana dans son anneau\nIwa déclare."
    assert verdicts(acts("Iwa", FIRE, after="Mana : 70/100"), REN, opening=opening) == []


@pytest.mark.parametrize(
    "resolution",
    [
        "Iwa : Brasier, 30 mana.\nIwa : 80 PV, 70 mana",
        "Ren perd 10 PV.\nLes ronces lui en grignotent 7.\nRen : 73 PV",
        "Ren perd 10 PV.\nRen avait 90 PV au début.\nRen : 80 PV",
        "Ren perd 10 PV.\nRen frôle les 75 PV.\nRen : 80 PV",
        "Ren est presque KO.",
        "À 0 mana Iwa tombe KO.",
        "Iwa : 100 mana\nBrasier coûte 30.\nIwa : 70 mana",
        "Iwa est interrompue.\nIwa : 80 PV, 100 mana",
        "Ren perd 10 PV, doublés par le feu.\nRen : 70 PV",
    ],
)
def test_the_referees_loose_words_accuse_nobody(resolution):
    assert accusations(acts("Iwa", FIRE), REN, resolution, REN, IWA) == []


def test_a_computed_knock_out_yields_to_a_stated_balance():
    turns = (acts("Iwa", "Brasier (100 mana)"), REN, REN, IWA)
    assert "acts-while-out Iwa" not in verdicts(*turns, "Iwa : 80 PV, 40 mana")
    assert verdicts(acts("Iwa", "Brasier (130 mana)"), REN, REN, IWA) == ["?acts-while-out Iwa"]


def test_repeats_corrections_and_answers_are_no_second_turn():
    first = acts("Iwa", FIRE, "parade", after="Mana : 70/100")
    other = acts("Iwa", FIRE, "esquive", after="Mana : 70/100")
    assert verdicts(first, first, REN) == []
    assert verdicts(first, REN, first, "Iwa : 80 PV, 70 mana\nTour 2.", REN, IWA) == []
    assert verdicts(first, ("Iwa", f"Nouvelle version :\n{other[1]}"), REN) == []
    assert verdicts(first, ("Iwa", "Action 2 : esquive"), REN) == ["?out-of-turn Iwa"]
    assert verdicts(first, "Tu es sûre de toi ?", other, REN) == ["?out-of-turn Iwa"]
    assert verdicts(first, other, REN) == ["out-of-turn Iwa"]


def test_an_order_that_may_have_been_changed_is_a_doubt():
    assert verdicts(("Iwa", "Vas-y, je réfléchis."), REN, IWA) == ["?out-of-turn Ren"]
    assert accusations(IWA, REN, "Tour 2. Iwa, on t'écoute.", IWA, REN) == []


@pytest.mark.parametrize(
    "terrain",
    [
        "plat avec des meules de foin",
        "montagneux enneigé",
        "plat. Trois rochers se dressent au nord",
        "plat. Une charrette traîne là",
    ],
)
def test_only_plainly_bare_ground_forbids_hiding(terrain):
    hides = acts("Iwa", "se cache derrière la charrette")
    assert accusations(hides, terrain=terrain) == []
    assert accusations(hides, terrain="plat") == ["illegal-hide Iwa"]


@pytest.mark.parametrize(
    "defence",
    [
        "Défense de Ren : 4 + 15 + 8 = 27\nPuis l'étoile.\nDéfense de Ren : 4 + 15 + 14 = 33",
        "La défense de Ren craque de 12.",
        "Défense de Ren : 4 + 15 + 8 + 5 = 32",
    ],
)
def test_a_defence_that_another_reading_explains_is_no_violation(defence):
    sums = f"Poing, attaque d'Iwa : 5 + 20 + 10 = 35\n{defence}"
    assert accusations(acts("Iwa", PUNCH, THROW), REN, sums) == []


def test_a_status_line_settles_where_a_fighter_stands():
    told = "Ren était encore sur la rive.\nRen : 90 PV, en eau profonde"
    leaves = acts("Ren", "sort de l'eau", "parade", "esquive")
    assert verdicts(IWA, acts("Ren", DIVE), told, leaves, terrain="eau") == ["pa-overspend Ren"]


@pytest.mark.parametrize(
    "remark",
    [
        "Iwa, tu n'as que 3 PA, je ne compte pas la dernière.",
        "Le 4e lancer saute, faute de PA.",
        "Je ne retiens que trois shurikens.",
        "Iwa dépasse son quota, le dernier shuriken reste dans sa main.",
        "Allez, je laisse passer la quatrième.",
    ],
)
def test_a_referee_may_refuse_or_pardon_in_any_words(remark):
    four = acts("Iwa", *[THROW] * 4)
    assert accusations(four, REN, "Les étoiles sifflent.") == ["pa-overspend Iwa"]
    assert accusations(four, REN, remark) == []


@pytest.mark.parametrize(
    "leave",
    [
        "Le vent porte Iwa : +1 PA.",
        "Tout le monde joue à 4 PA.",
        "Vous avez quatre actions chacun.",
    ],
)
def test_a_referee_may_give_more_pa(leave):
    assert accusations(leave, acts("Iwa", *[THROW] * 4), REN) == []


@pytest.mark.parametrize("retouch", ["Mana 80. Non, 70.", "Mana 80\n70*", "Mana 80, pardon : 70"])
def test_a_figure_that_is_typed_again_accuses_nobody(retouch):
    assert accusations(acts("Iwa", FIRE, after=retouch), REN) == []


@pytest.mark.parametrize(
    "actions",
    [
        ("recule d'un pas", "coup de sabre"),
        ("s'éloigne", "Coup de tonnerre"),
        ("charge son pistolet", "tire"),
        ("va au corps à corps", "plante une flèche à la main"),
    ],
)
def test_a_range_that_rests_on_loose_words_accuses_nobody(actions):
    assert accusations(acts("Iwa", *actions), REN) == []


STORY = (
    "Je recule dans la neige, je lance un regard noir et je frappe du pied.",
    "Elle se cache derrière son éventail et trouve la soirée bien longue.",
    "« Trois coups suffiront », dit-il, prenant l'initiative de la conversation.",
    "Je fonce au corps à corps, je tire sur sa cape, je pare, j'esquive, je cogne encore.",
    "Il lui reste 2 flèches, un peu de mana et aucune réserve de patience.",
    "Le terrain est plat, la défense du village tient à 12 hommes.",
)


@pytest.mark.parametrize("seed", range(12))
def test_storytelling_accuses_nobody_with_or_without_dice(seed):
    chance, lines = Random(seed), []
    for name in chance.choices(("Iwa", "Ren", "Sensei"), k=12):
        lines.append(f"[Groupe] [{name}] : {' '.join(chance.sample(STORY, 2))}")
        lines += [f"{name} obtient un {chance.randint(1, 100)} (1-100)."] * (seed % 2)
    posts = [line.removeprefix("[Groupe] [").split("] : ") for line in lines if line[0] == "["]
    for log in ("\n".join(lines), thread(*posts)):
        assert findings_of(log, "zanki", campaign()) == []


@pytest.mark.parametrize(
    ("move", "gesture", "attack"),
    [
        (CLOSE, "tire sur sa manche", "tire sur Ren"),
        (CLOSE, "tire Ren vers lui", "tire"),
        (CLOSE, "tire son épée", "tire une flèche"),
        (CLOSE, "tire sa dague", "lance sa dague sur Ren"),
        (CLOSE, "ramasse un shuriken", "shuriken sur Ren"),
        (CLOSE, "jette son arc au sol", "lance un shuriken"),
        (AWAY, "range son épée", "coup d'épée"),
        (AWAY, "serre le poing", "coup de poing"),
        (AWAY, "tape du pied", "coup de pied"),
        (AWAY, "sabre au clair", "sabre"),
        (CLOSE, "jette son arc", "jette un kunai"),
        (AWAY, "frappe la terre ferme", "frappe Ren au visage"),
        (DIVE, "tire sur sa manche", THROW),
    ],
)
def test_what_may_be_a_gesture_is_asked_and_a_plain_attack_is_not(move, gesture, attack):
    (finding,) = fight(acts("Iwa", move, gesture), REN, terrain="lac").findings
    assert [question.topic for question in finding.questions] == ["only_a_gesture"]
    assert verdicts(acts("Iwa", move, attack), REN, terrain="lac") == ["illegal-action Iwa"]


@pytest.mark.parametrize(
    "action",
    ["se cache le visage", "cache son jeu", "camouflage de son arme", "renonce à se cacher"],
)
def test_a_word_of_hiding_may_not_be_hiding(action):
    assert verdicts(acts("Iwa", action), REN, terrain="neige") == ["?illegal-hide Iwa"]


@pytest.mark.parametrize(
    ("sums", "topics"),
    [
        ("Attaque : 5 + 20 + 10 = 38.", [[]]),
        ("Attaque : 5 + 20 + 10 = 38.\nDéfense : 4 + 15 + 8 = 30.", [["own_count"]] * 2),
        ("Avec le 3 du vent. Attaque : 5 + 20 + 10 = 38.", [["loose_figure"]]),
        ("Attaque : 5 + 20 + 10 = 35. Défense : 15 + 8 = 23.", [["missing_part"]]),
    ],
)
def test_a_total_is_only_proved_wrong_where_nothing_suggests_a_misreading(sums, topics):
    findings = fight(acts("Iwa", CLOSE, PUNCH), REN, sums).findings
    assert [[question.topic for question in f.questions] for f in findings] == topics


@pytest.mark.parametrize(
    ("opening", "defence", "found"),
    [("", "15 + 8 = 23", []), ("Armures 0.", "23", []), ("Armures 0.", "26", ["wrong-formula"])],
)
def test_an_armour_that_nobody_has_is_left_out(opening, defence, found):
    sheets = campaign().replace("armour = 4", "")
    posts = acts("Iwa", CLOSE, PUNCH), acts("Ren", "réserve"), f"Attaque 35. Défense : {defence}."
    findings = fight(*posts, sheets=sheets, opening=f"{opening} Iwa déclare.").findings
    assert [finding.rule for finding in findings] == found


def test_a_ground_that_opens_a_sentence_is_not_the_last_named_fighters():
    told = "Ren 90 PV. Dans l'eau profonde Iwa grelotte. Tour 2, Ren déclare."
    assert verdicts(acts("Iwa", DIVE), REN, told, acts("Ren", THROW), terrain="lac") == []


def test_an_unknown_action_may_have_been_hiding_or_searching():
    assert verdicts(acts("Iwa", "joue les fantômes", "ADI")) == ["?illegal-adi Iwa"]
    assert verdicts(acts("Iwa", "joue les fantômes", "ADI"), terrain="plat") == ["illegal-adi Iwa"]
    hides, sniffs = acts("Iwa", "se cache"), acts("Ren", "renifle")
    assert verdicts(hides, sniffs, acts("Ren", "trouve Iwa")) == ["?find-without-search Ren"]


@pytest.mark.parametrize(
    ("post", "mark"),
    [("Elle contourne lentement les fougères, renifle et trébuche.", "?"), ("(hrp : bonsoir)", "")],
)
def test_a_story_from_the_fighter_who_is_due_may_be_their_turn(post, mark):
    assert verdicts(("Iwa", post), REN, IWA) == [f"{mark}out-of-turn Ren"]


@pytest.mark.parametrize(
    ("posts", "found"),
    [
        ([acts("Iwa", *["parade"] * 3, "garde la pose"), REN], "?pa-overspend Iwa"),
        ([acts("Iwa", *["parade"] * 3, "esquive s'il charge"), REN], "?pa-overspend Iwa"),
        ([acts("Iwa", "se méfie des ADI"), REN], "?illegal-adi Iwa"),
        (
            [acts("Iwa", "se cache"), acts("Ren", "parade", "trouve Iwa ridicule")],
            "?find-without-search Ren",
        ),
        ([acts("Iwa", "résiste à la paralysie totale"), REN], "?illegal-action Iwa"),
        (
            [acts("Iwa", "Regard (-10 mana) : paralysie totale au tour 3"), REN],
            "?illegal-action Iwa",
        ),
    ],
)
def test_an_entry_that_may_only_speak_of_an_action_is_asked(posts, found):
    assert verdicts(*posts) == [found]


@pytest.mark.parametrize(
    ("action", "balance", "mark"),
    [("réserve", "86 PV", ""), ("parade", "86 PV", "?"), ("réserve", "80 PV, j'arrondis", "?")],
)
def test_a_balance_that_a_parry_or_a_remark_may_explain_is_asked(action, balance, mark):
    told = f"Attaque 35, défense 27, 8 dégâts. Ren {balance}."
    found = verdicts(acts("Iwa", CLOSE, PUNCH), acts("Ren", action), told)
    assert found == [f"{mark}wrong-balance Sensei"]


def test_a_line_too_long_to_be_read_whole_leaves_a_doubt():
    four = acts("Iwa", *[THROW] * 4)
    assert verdicts("Il pleut. " * 900, four) == ["?pa-overspend Iwa"]
    assert verdicts("Il pleut. " * 9, four) == ["pa-overspend Iwa"]


def boosted(boost):
    return (
        acts("Iwa", f"Élan ({boost}, -15 mana)", CLOSE),
        acts("Ren", "parade"),
        "Tour 2. Iwa déclare.",
        acts("Iwa", PUNCH),
        acts("Ren", FIRE),
        "Poing 5+26+10 = 41 contre 4+15+8 = 27.",
    )


def test_a_boost_that_starts_next_turn_is_counted():
    assert verdicts(*boosted("+6 Vit à partir du prochain tour")) == []


def test_the_defence_against_an_unexplained_attack_accuses_nobody():
    assert set(verdicts(*boosted("secret de famille"))) == {"?wrong-formula Sensei"}


def test_a_pretended_blow_is_no_attack():
    assert verdicts(acts("Iwa", AWAY, "fait mine de frapper Ren"), REN) == []
    assert verdicts(acts("Iwa", AWAY, "frappe Ren du pied"), REN) == ["illegal-action Iwa"]
