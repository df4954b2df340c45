"""French as players type it, and fights among everything else that a log holds."""

import pytest
from games.sel.notation import (
    DUEL,
    REFEREED,
    TRIO,
    cases,
    check,
    final,
    logged,
    paid,
    render,
    rolls,
    totals,
)
from support import fights_of, findings_of

ANA = "Ana: mêlée | Bob esquive"
BOB = "Bob: mêlée | Ana esquive"
HIT = "Ana: mêlée | Bob esquive 70 v 30"
GREEDY = f"{DUEL} | {ANA} | {ANA} | {ANA} | {BOB}"

DECLARATIONS = {
    "(cac)": ("melee", 40),
    "((j'attaque))": ("melee", 40),
    "[HRP] MELEE !!!": ("melee", 40),
    "jte colle une beigne": ("melee", 40),
    "j’attaque Bob": ("melee", 40),
    "j'ataque": ("melee", 40),
    "je lui balance un coup de coude": ("melee", 40),
    "jle charge": ("charge", 80),
    "je chrage": ("charge", 80),
    "chaaarge": ("charge", 80),
    "je fonce sur Bob, charge": ("charge", 80),
    "adc": ("arc", 20),
    "arc de cerlce": ("arc", 20),
    "je tente de le desarmer": ("disarm", 40),
    "cac prec 15": ("melee", 55),
    "mêlée avec vingt de précision": ("melee", 60),
    "mêlée, précision vingt-cinq": ("melee", 65),
    "charge pour quatre-vingts PA": ("charge", 80),
    "je frappe, je ne charge pas": ("melee", 40),
    "pas de charge, juste une mêlée": ("melee", 40),
    "I attack Bob": ("melee", 40),
    "I charge": ("charge", 80),
    "melee, precision +10": ("melee", 50),
}

TALK = [
    "Ana: je peux encore charger ?",
    "Ana: la charge c'est bien 80 PA",
    "Ana: au prochain tour je charge",
    "Ana: si tu bouges je tire",
    "Ana: je ne charge pas",
    "Ana: transe c'est 10 PA",
    "Ana: la feinte fait perdre des PA",
    "Ana: un mètre coûte 15",
    "Ana: je déteste la posture neutre",
    "Ana: un coup de fil, je reviens",
    "Ana: j'aurais dû passer en posture de tir",
    "Ana: le repos à 100 PA c'est du vol",
    "Ana: hier j'ai avancé de 6 m pour rien",
    "Ana: tu as attaqué deux fois tout à l'heure",
    "Ana: mon chat attaque le clavier",
    "Ana: mon téléphone est en charge",
    "Ana@Dire: Approche, que je te fende le crâne !",
    "Ana@Guilde: je recule de 3 m dans le classement mdr",
    "Bob: Ana a fait une mêlée, donc",
    "Bob: vas-y, charge-moi pour voir",
    "Zoé: charge-le Ana !",
    "Zoé: moi je passe en posture de tir et je bois une potion",
    "Zoé: nouveau tour de poitrine pour mon armure, lol",
    "Zoé 97",
    "*Ana songe à reculer de quelques mètres.",
]


@pytest.mark.parametrize(("words", "action"), DECLARATIONS.items(), ids=list(DECLARATIONS))
def test_a_declaration_is_read(words, action):
    fight = check(f"Ana: {words} | Bob esquive")
    assert paid(fight) == [("Ana", *action)]
    assert fight.rolls_inferred == 0


@pytest.mark.parametrize("words", ["jpare", "je bloque", "prade", "je tente la parade", "I parry"])
def test_a_parry_is_read(words):
    check(f"Ana: mêlée | Bob: {words} | Ana 30 | Bob 60 | Ana: mêlée [!acts-after-parry] | Ana 50")


@pytest.mark.parametrize("words", ["esq", "jesquive", "j'esquive encore", "esqiuve", "I dodge"])
def test_a_dodge_is_read(words):
    fight = check(f"Ana: mêlée | Bob: {words} | Ana 30 | Bob 60")
    assert [step.action for step in fight.steps if step.action] == ["melee", "dodge"]


@pytest.mark.parametrize("words", ["re", "et un 2eme", "encore", "la même", "j'enchaîne", "again"])
def test_a_blow_may_be_repeated_in_a_word(words):
    assert final(check(f"{ANA} | Ana: {words} | Bob esquive"), "pa")["Ana"] == 20


@pytest.mark.parametrize(
    "words",
    [
        "j'avance de 3m puis cac",
        "3m 45pa + cac",
        "j'avance de trois mètres et je frappe",
        "posture de combat, 2 m, mêlée prec +5",
    ],
)
def test_several_actions_fit_in_a_line(words):
    assert final(check(f"Ana: {words} | Bob esquive"), "pa")["Ana"] == 15


def test_two_blows_may_be_declared_at_once():
    fight = check("Ana: deux mêlées | Bob esquive | Ana 35 | Bob 70")
    assert (final(fight, "pa")["Ana"], fight.rolls_inferred) == (20, 0)


@pytest.mark.parametrize(
    ("emote", "price"),
    [("charge Bob en hurlant.", 80), ("abat sa lame sur l'épaule de Bob.", 40)],
)
def test_an_emote_declares(emote, price):
    fight = check(f"*Ana {emote} | *Bob tente d'esquiver. | Ana 30 | Bob 60")
    assert (final(fight, "pa")["Ana"], fight.rolls_inferred) == (100 - price, 0)


def test_an_emote_and_its_declaration_are_one_action():
    fight = check(
        "*Ana frappe Bob au flanc. | Ana: (mêlée) | Bob esquive | *Ana frappe dans le vide."
    )
    assert paid(fight) == [("Ana", "melee", 40)]


@pytest.mark.parametrize(
    **cases(
        after_the_roll="Ana 70 | Ana: charge | Bob: esquive | Bob 40",
        after_both_rolls="Ana 70 | Bob 40 | Ana: charge | Bob: esquive",
        defence_rolled_first="Ana: charge | Bob: esquive | Bob 40 | Ana 70",
        split_by_hand="Ana: je prends mon élan et | Ana: je charge | Bob esquive 70 v 40",
        split_by_an_add_on="Ana: (tant pis, je » | Ana: » charge) | Bob esquive 70 v 40",
        restated="Ana: charge | Bob: pardon ? | Ana: je charge | Bob esquive 70 v 40",
        changed="Ana: mêlée | Ana: non attends, charge plutôt | Bob esquive 70 v 40",
        corrected="Ana: cahgre | Ana: charge* | Bob esquive 70 v 40",
        taken_back="Ana: posture de tir | Ana: ah non j'annule | Ana: charge | Bob esquive 70 v 40",
        bystander="Ana: charge | Bob: esquive | Ana 70 | Zoé 99 | Bob 40",
    )
)
def test_an_exchange_is_read_however_it_comes(script):
    assert final(check(script), "pa") == {"Ana": 20, "Bob": 70}


def test_precision_may_come_in_its_own_message():
    assert totals(check("Ana: mêlée | Ana: précision +20 | Bob esquive")) == [50, 60]


@pytest.mark.parametrize("talk", TALK)
def test_talk_spends_nothing(talk):
    fight = check(f"{ANA} | {talk} | Ana: mêlée précision +20 | Bob esquive")
    assert (fight.rounds, final(fight, "pa")) == (1, {"Ana": 0, "Bob": 100})


def test_talk_that_sounds_like_an_action_proves_nothing():
    talk = "Ana: je vais me chercher un café, je bois et je reviens"
    check(f"{ANA} | {talk} | Ana: mêlée précision +20 | Bob esquive", doubts=False)


@pytest.mark.parametrize("claim", ["touché", "ça passe", "réussi", "tu es touché"])
def test_a_claimed_hit_is_read(claim):
    check(f"{ANA} | Ana: {claim} [!wrong-outcome]")


def test_a_roll_with_no_words_is_an_inferred_attack():
    fight = check(f"{ANA} | Ana: zblam | Ana 30 | Bob 60")
    assert [use.inferred for use in rolls(fight, "attack")] == [False, True]


def test_an_inferred_attack_proves_no_wrong_outcome():
    check(f"{ANA} | Ana: zblam | Ana 50 | Bob 60 | Ana: touché", doubts=False)


def test_a_threshold_is_no_price():
    fight = check("Ana: tir sur Bob, il me faut plus de 30 | Ana 80")
    assert paid(fight) == [("Ana", "shot", 40)]


@pytest.mark.parametrize(
    "sheet",
    [
        "Bob: pour info je suis en maille, 3 pv",
        "Ana: 3 pv chacun, maille pour tout le monde",
        "Bob: protection 3 et trois points de vie pour moi",
        "Ana: Bob a 3 pv et porte de la maille",
    ],
)
def test_sheet_values_are_taken_in_passing(sheet):
    fight = check(f"{HIT} | Ana 3/6 | {HIT} | Ana 4/6", opening=f"{sheet} | {DUEL}")
    assert final(fight, "hp")["Bob"] == 2


def test_a_cooldown_stated_in_the_log_proves():
    script = "Ana: cri psychique, 30 s de recharge | Ana 50 | wait 5"
    check(f"{script} | Ana: cri psychique [!cooldown] | Ana 50")


def test_the_referee_plays_several_creatures():
    opening = "Maud: je suis MJ. init du loup puis de l'ours | Maud 18/20 | Maud 12/20 | Ana 6/20"
    script = """
        Maud: le loup attaque Ana | Ana esquive | Maud: le loup attaque encore | Ana esquive
        Maud: l'ours charge Ana | Ana esquive 60 v 40
        Ana: mêlée sur le loup | Maud: il esquive | Ana 30 | Maud 60
    """
    pools = final(check(script, opening=opening), "pa")
    assert {name.lower(): pa for name, pa in pools.items()} == {"loup": 20, "ours": 20, "ana": 40}


def test_the_referee_sets_hit_points():
    script = f"Bob: 5 pv, cuir | {HIT} | Ana 4/6 | Maud: la fontaine te soigne, Bob remonte à 5 pv"
    fight = check(f"{script} | {HIT} | Ana 4/6 | Bob: 4 pv", opening=REFEREED)
    assert final(fight, "hp")["Bob"] == 4


def test_the_defender_is_the_target_when_none_is_named():
    fight = check("Ana: charge | Cyd esquive 70 v 40", opening=TRIO)
    assert final(fight, "pa") == {"Ana": 20, "Bob": 100, "Cyd": 70}


@pytest.mark.parametrize(
    **cases(
        chatter="Ana: on charge la carriole ? | Bob: j'esquive la corvée, comme toujours",
        loot="Ana: rand pour la cape | Ana 97 | Bob 3 | Cyd 55 | Ana: à moi !",
        raid_loot="Cyd: le boss frappe fort. rand pour l'épée | Ana 40 | Bob 71 | Cyd 12 | Dov 88",
        death_roll="Ana: 10 po ? | Ana 100/1000 | Bob 42 | Ana 20/42 | Bob 6/20 | Ana 1/6",
        tavern_dice="Ana: le plus bas paie | Ana 4/6 | Bob 2/6 | Ana 6/6 | Bob 5/6",
        who_goes_first="Ana: qui monte la garde ? | Ana 15/20 | Bob 8/20 | Bob: bon, moi",
    )
)
def test_other_dice_make_no_fight(script):
    assert fights_of(render(script)) == []


def test_a_fight_is_found_among_other_dice():
    before = "Ana: rand pour la cape | Ana 98 | Bob 2 | wait 3"
    after = "Bob: fin du combat | Ana: rand pour le butin | Ana 55 | Ana 70 | Bob 99"
    (fight,) = fights_of(render(f"{before} | {DUEL} | {ANA} | {ANA} | {BOB} | {after}", logged))
    assert (len(fight.rolls), fight.findings) == (8, ())


@pytest.mark.parametrize("between", ["Bob: fin du combat | Ana: revanche", "wait 180"])
def test_each_fight_of_a_log_starts_afresh(between):
    log = render(f"{GREEDY} | {between} | Ana 2/20 | Bob 19/20 | {BOB} | {BOB} | {ANA}", logged)
    assert [len(fight.findings) for fight in fights_of(log)] == [1, 0]


def test_a_fight_posted_on_a_forum():
    def post(author, text):
        return f'[quote="{author}"]{text}[/quote]\n'

    def die(member, faces, value):
        notice = f"Le membre '[b]{member}[/b]' a effectué l'action suivante : [b]Lancer de dés[/b]"
        return post("Hasard", f"{notice}\n'D{faces}' : [b]{value}[/b]")

    def blow(words):
        defence = post("Bob", f'[quote="Ana"]{words}[/quote](j\'esquive)')
        return post("Ana", words) + die("Ana", 100, 30) + defence + die("Bob", 100, 60)

    thread = die("Ana", 20, 15) + die("Bob", 20, 8) + blow("Ana s'élance.\n(je charge)")
    assert final(fights_of(thread)[0], "pa") == {"Ana": 20, "Bob": 100}
    assert findings_of(thread + blow("(mêlée)")) == [("pa-overspend", "Ana")]
    assert fights_of(thread + blow("(mêlée)"))[0].findings[0].at.post == 7


def test_a_chat_log_pasted_in_a_forum_post():
    thread = f'[quote="Bob"]Voici le journal :\n[spoiler]{render(GREEDY)}[/spoiler][/quote]'
    assert findings_of(thread) == [("pa-overspend", "Ana")]
