"""Each code of Actaée: what is legal, what is proved, and what stays a doubt or a note."""

import pytest
from support import fights_of

from sel_audit.replay.examples import chat

CAMPAIGN = """
referees = ["Myrto"]
[characters.Kleon]
stats = { instinct = 4, courage = 3 }
[characters.Daphne]
stats = { instinct = 3, courage = 2 }
[characters.Bias]
player = "Myrto"
stats = { instinct = 2, courage = 4 }
[characters.Straton]
player = "Myrto"
stats = { instinct = 2, courage = 1 }
"""
FREE = (
    "Myrto: Un d10 chacun. Bias frappe Kleon, action gratuite",
    "Myrto 3",
    "Kleon 8",
    "Myrto: paré",
)
OPEN = (*FREE, "Myrto: Tour 1")
STRIKE = "Kleon: je frappe Bias"
KLEON = (STRIKE, "Kleon 7", "Myrto 2", "Myrto: touché")
DAPHNE = ("Daphne: je tire sur Straton", "Daphne 4", "Myrto 9", "Myrto: esquivé")
BIAS = ("Myrto: Bias frappe Daphne", "Myrto 5", "Daphne 6", "Myrto: paré")
STRATON = ("Myrto: Straton frappe Daphne", "Myrto 5")
ROUND = (*OPEN, *KLEON, *DAPHNE, *BIAS, *STRATON, "Daphne 7")
CROWD = (*OPEN, *KLEON, *DAPHNE, *BIAS, *STRATON)
LEAP = "Kleon: je saute par-dessus le puits"


def verdicts(rows, campaign=CAMPAIGN):
    (fight,) = fights_of(chat(*rows, die=10), "actaee", campaign)
    return [(finding.severity.value, finding.rule, finding.actor) for finding in fight.findings]


LEGAL = {
    "a plain round": ROUND,
    "an unannounced round": (*ROUND, *KLEON, *DAPHNE),
    "a pass": (*OPEN, "Kleon: je passe mon tour", *DAPHNE),
    "a turn in words that are not known": (
        *OPEN,
        "Kleon: je lui refais le portrait",
        *KLEON[1:],
        *DAPHNE,
    ),
    "a move and a blow": (*OPEN, "Kleon: je passe devant Straton et je frappe Bias", *KLEON[1:]),
    "a riposte": (
        *OPEN,
        *KLEON,
        *DAPHNE,
        *BIAS,
        "Daphne: je riposte sur Bias",
        "Daphne 9",
        "Myrto 1",
    ),
    "a riposte that the referee offers": (
        *OPEN,
        *KLEON,
        *DAPHNE,
        *BIAS,
        "Myrto: tu as une ouverture",
        "Daphne: je frappe Bias",
        "Daphne 9",
    ),
    "a delay that is only asked for": (*OPEN, "Kleon: je peux jouer après ?", "Myrto: non", *KLEON),
    "a delay that is never used": (*OPEN, "Kleon: je reporte mon tour", *DAPHNE, *BIAS),
    "the crowd penalty spelled out": (*CROWD, "Daphne: Instinct 3 - 1 = 2", "Daphne 7"),
    "full Instinct in the next round": (
        *ROUND,
        "Myrto: Tour 2",
        *KLEON,
        *DAPHNE,
        BIAS[0],
        "Daphne: Instinct 3",
        *BIAS[1:],
    ),
    "a leap with its test": (*OPEN, LEAP, "Myrto: test, 5 ou plus", "Kleon 6", *DAPHNE),
    "an Instinct test with another die": (
        *(*OPEN, *KLEON, *DAPHNE, *BIAS, "Daphne obtient un 2 (1-6)."),
        *("Daphne: dans ses dents, Bias", "Daphne 9", "Myrto 1", *STRATON, "Daphne 7"),
    ),
    "a wait that ends in a pass": (
        *(*OPEN, "Kleon: j'attends de voir... enfin je passe", *DAPHNE, *BIAS, *STRATON),
        *("Daphne 7", "Myrto: tout le monde a joué", *KLEON),
    ),
    "a target that is retyped": (
        *(*OPEN, *KLEON, "Daphne: je tire sur Bias", "Daphne: Straton*"),
        *("Myrto: il pare, Instinct 2", *DAPHNE[1:]),
    ),
    "a bare no after the dice": (
        *(*OPEN, *KLEON, *DAPHNE[:3], "Myrto: non. Bias frappe Daphne", *BIAS[1:]),
    ),
    "a bystander's advice": (*OPEN, "Phaon: frappe-le !", *KLEON, *DAPHNE),
    "scores with the bonus that the referee set": (
        "Myrto: attaque à 1d10 + 2",
        *OPEN,
        STRIKE,
        "Kleon 7",
        "Myrto 8",
        "Myrto: 9 contre 8, touché",
    ),
}

PROVED = {
    "out-of-turn Daphne": [(*OPEN, *DAPHNE, *KLEON)],
    "out-of-turn Straton": [(*OPEN, *KLEON, *DAPHNE, *STRATON, "Daphne 7", *BIAS)],
    "extra-action Kleon": [
        (*OPEN, *KLEON, *DAPHNE, *KLEON, *BIAS),
        (*OPEN, "Kleon: je frappe Bias et Straton d'un même revers", *KLEON[1:]),
        (*OPEN, "Kleon: je frappe Bias et Stratton", "Kleon 7", "Myrto 2", "Kleon 5", "Myrto 3"),
        (*OPEN, *KLEON, "Kleon: et je frappe Straton", *KLEON[1:], *DAPHNE),
    ],
    "illegal-delay Kleon": [
        (*OPEN, "Kleon: je garde mon tour pour plus tard", *DAPHNE, *KLEON),
        (*OPEN, "Kleon: j'attends de voir", *DAPHNE, *KLEON, *BIAS),
    ],
    "wrong-instinct Daphne": [
        (*CROWD, "Daphne: mon Instinct est à 3", "Daphne 7"),
        (*CROWD, "Daphne: je pare, Instinct 3", "Daphne 7"),
        ("Myrto: Daphne est surprise", *OPEN, *KLEON, BIAS[0], "Daphne: Instinct 3", *BIAS[1:]),
    ],
    "wrong-instinct Bias": [
        (*OPEN, *KLEON, "Daphne: je tire sur Bias", "Myrto: Bias pare, Instinct 2", *DAPHNE[1:])
    ],
    "wrong-die Kleon": [(*OPEN, STRIKE, "Kleon obtient un 17 (1-20).", *KLEON[2:], *DAPHNE)],
    "reroll Kleon": [
        (*OPEN, STRIKE, "Kleon 1 9", "Myrto 5", "Myrto: touché", *DAPHNE),
    ],
    "forged-roll Kleon": [(*OPEN, STRIKE, "Kleon: Kleon obtient un 9 (1-10).", *KLEON[2:])],
    "wrong-outcome Kleon": [
        (*OPEN, STRIKE, "Kleon 3", "Myrto 8", "Kleon: 3 contre 8, je gagne", *DAPHNE),
        (*OPEN, STRIKE, "Kleon 3", "Kleon: 3 + 4 = 9", *DAPHNE),
    ],
    "wrong-outcome Myrto": [(*OPEN, STRIKE, "Kleon 8", "Myrto 3", "Myrto: paré", *DAPHNE, *BIAS)],
    "acts-while-out Bias": [(*OPEN, *KLEON, "Myrto: Bias est hors de combat", *DAPHNE, *BIAS)],
}

OPEN_QUESTIONS = {
    "doubt out-of-turn Daphne": (*OPEN, "Kleon: je fouille les amphores", *DAPHNE, *KLEON),
    "note out-of-turn Daphne": (*OPEN, DAPHNE[0], "Myrto: non, Kleon d'abord", *KLEON, *DAPHNE),
    "doubt extra-action Kleon": (*OPEN, *KLEON, *KLEON, *DAPHNE),
    "note extra-action Kleon": (
        *OPEN,
        "Myrto: exceptionnellement, vise les deux",
        "Kleon: je frappe Bias et Straton",
        *KLEON[1:],
    ),
    "note illegal-delay Kleon": (
        *OPEN,
        "Kleon: je reporte mon tour",
        *DAPHNE,
        STRIKE,
        "Myrto: non, trop tard",
    ),
    "note wrong-instinct Daphne": (*CROWD, "Daphne: Instinct 3", "Daphne: pardon, Instinct 2"),
    "doubt missing-roll Kleon": (*OPEN, LEAP, *DAPHNE),
    "note wrong-die Kleon": (*OPEN, STRIKE, "Kleon obtient un 71 (1-100).", *KLEON[1:], *DAPHNE),
    "note wrong-die Daphne": (
        *(*OPEN, *KLEON, DAPHNE[0], "Daphne obtient un 71 (1-100)."),
        *("Myrto: il manque le 10 dans ta commande", *DAPHNE[1:]),
    ),
    "note reroll Kleon": (
        *(*OPEN, STRIKE, "Kleon 1", "Myrto: Le sol est glissant, je t'accorde une relance."),
        *KLEON[1:],
    ),
    "doubt reroll Kleon": (*OPEN, STRIKE, "Kleon 1 9", *DAPHNE),
    "doubt wrong-outcome Myrto": (*OPEN, STRIKE, "Kleon 8", "Myrto 3", "Myrto: raté", *DAPHNE),
    "doubt acts-while-out Bias": (
        *OPEN,
        *KLEON,
        "Myrto: Bias est assommé",
        "Myrto: Un prêtre soigne les blessés",
        *DAPHNE,
        *BIAS,
    ),
}


@pytest.mark.parametrize("story", LEGAL)
def test_legal_play_gives_no_finding(story):
    assert verdicts(LEGAL[story]) == []


@pytest.mark.parametrize(
    ("fault", "rows"), [(fault, rows) for fault, logs in PROVED.items() for rows in logs]
)
def test_a_proved_fault_gives_one_violation(fault, rows):
    assert verdicts(rows) == [("violation", *fault.split())]


@pytest.mark.parametrize("expected", OPEN_QUESTIONS)
def test_what_is_open_or_mended_accuses_nobody(expected):
    assert verdicts(OPEN_QUESTIONS[expected]) == [tuple(expected.split())]


def test_a_typed_roll_that_is_then_rolled_for_good_is_no_forgery():
    assert verdicts((*OPEN, STRIKE, "Kleon: Kleon obtient un 9 (1-10).", *KLEON[1:], *DAPHNE)) == []


def test_a_bonus_that_nobody_spelled_out_accuses_nobody():
    rows = (
        *(*OPEN, *KLEON[:3], "Myrto: 10 contre 4, touché"),
        *(*DAPHNE[:3], "Myrto: 7 contre 11, esquivé"),
        *(*BIAS[:3], "Myrto: 8 contre 9, paré"),
    )
    assert verdicts(rows) == []


@pytest.mark.parametrize(
    ("timer", "seconds", "expected"),
    [("true", 9, []), ("true", 14, []), ("true", 30, ["slow-turn"]), ("false", 30, [])],
)
def test_the_timer_runs_only_when_asked_and_allows_for_typing(timer, seconds, expected):
    *before, answer = chat(*OPEN, "Myrto: Kleon, à toi", STRIKE, die=10).split("\n")
    log = "\n".join([*(f"[20:00:00] {line}" for line in before), f"[20:00:{seconds:02}] {answer}"])
    (fight,) = fights_of(log, "actaee", f"{CAMPAIGN}\n[options]\nturn_timer = {timer}")
    assert [finding.rule for finding in fight.findings] == expected


def proved(*rows):
    return [rule for severity, rule, _ in verdicts(rows) if severity == "violation"]


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("je fonce vers Straton et je frappe Bias, 2 succès", []),
        ("je vise Straton, non, je frappe Bias, 2 succès", []),
        ("je frappe les deux, 2 succès", ["extra-action"]),
        ("je frappe les deux jambes de Bias, 2 succès", []),
        ("une flèche sur Bias, une sur Straton, 2 succès et 1 succès", ["extra-action"]),
    ],
)
def test_two_foes_named_in_one_turn(told, expected):
    assert proved(*OPEN, f"Kleon: {told}", *DAPHNE) == expected


@pytest.mark.parametrize(
    "told",
    [
        "je pivote : un joli coup vers Bias",
        "je rejoue",
        "encore une flèche",
        "je lui colle un coup",
        "vu qu'il titube je tire sur Bias",
    ],
)
def test_a_second_turn_with_no_plain_verb(told):
    assert proved(*OPEN, *KLEON, *DAPHNE, f"Kleon: {told}, 2 succès", *BIAS) == ["extra-action"]


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("je laisse Daphne tenter sa chance d'abord", []),
        ("j'agirai juste après Daphne", ["illegal-delay"]),
        ("Daphne d'abord, moi ensuite", []),
    ],
)
def test_giving_way_never_blames_the_ally(told, expected):
    assert proved(*OPEN, f"Kleon: {told}", *DAPHNE, *KLEON, *BIAS) == expected


def test_a_sum_must_add_up_after_several_dice():
    assert proved(*OPEN, STRIKE, "Kleon 5 2", "Kleon: 5 + 2 + 4 = 13") == ["wrong-outcome"]


@pytest.mark.parametrize(
    ("meanwhile", "expected"),
    [
        ("Daphne: quel suspense", ["violation"]),
        ("Kleon: euh", ["violation"]),
        ("Kleon: bon je vais lui montrer le pays", ["doubt"]),
        ("Myrto: prends ton temps", []),
    ],
)
def test_only_the_referee_restarts_the_clock(meanwhile, expected):
    *before, aside, answer = chat(*OPEN, "Myrto: Kleon ?", meanwhile, STRIKE, die=10).split("\n")
    rows = [*(f"[20:00:00] {row}" for row in before), f"[20:00:12] {aside}", f"[20:00:24] {answer}"]
    (fight,) = fights_of("\n".join(rows), "actaee", f"{CAMPAIGN}\n[options]\nturn_timer = true")
    assert [f.severity.value for f in fight.findings if f.rule == "slow-turn"] == expected


SHEETS = ("Kleon: Instinct 4, Courage 3", "Daphne: Instinct 3, Courage 2")
NO_FILE = 'referees = ["Myrto"]'


@pytest.mark.parametrize(
    ("told", "names", "severity"),
    [
        ("Côté Instinct, le Borgne a 5 et le Rouquin 1", ("le Borgne", "le Rouquin"), "violation"),
        ("le Borgne a 5, le Rouquin 1", ("le Borgne", "le Rouquin"), "doubt"),
        ("le Grand Instinct 5, le Petit Instinct 1", ("le Grand", "le Petit"), "violation"),
        ("G1 I5 / G2 I1", ("G1", "G2"), "violation"),
    ],
)
def test_the_ways_to_give_creatures_their_instinct(told, names, severity):
    fast, slow = names
    rows = (
        *(*SHEETS, f"Myrto: {told}", "Myrto: pas d'action gratuite. Tour 1"),
        *(f"Kleon: je frappe {fast}", *KLEON[1:], f"Myrto: {fast} frappe Kleon", *BIAS[1:2]),
        *("Kleon 6", f"Daphne: je frappe {slow}", *DAPHNE[1:], f"Myrto: {slow} frappe Daphne"),
        *(*BIAS[1:], "Myrto: Tour 2"),
    )
    assert verdicts(rows, NO_FILE) == [(severity, "out-of-turn", "Kleon")]


def test_a_player_calls_the_rounds_when_the_referee_calls_none():
    kleon = ("Kleon: je frappe Daphne", "Kleon 7", "Daphne 2")
    daphne = ("Daphne: je frappe Kleon", "Daphne 5", "Kleon 3")
    rows = ("Myrto: je reviens", *SHEETS, "Kleon: tour 1", *kleon, *daphne, "Kleon: tour 2")
    found = verdicts((*rows, *daphne, *kleon, "Kleon: tour 3"), NO_FILE)
    assert found == [("violation", "out-of-turn", "Daphne")]


@pytest.mark.parametrize(("die", "expected"), [(6, []), (5, [("doubt", "wrong-outcome", "Myrto")])])
def test_a_blow_that_nobody_opposes_must_reach_the_threshold(die, expected):
    blows = (STRIKE, f"Kleon {die}", "Daphne: je tire sur Straton", "Daphne 2")
    rows = ("Myrto: un d10, il faut 6 ou plus. Tour 1", *blows, "Myrto: Kleon touche, Daphne rate")
    assert verdicts(rows) == expected


@pytest.mark.parametrize(
    "rows",
    [
        (*OPEN, STRIKE, "Kleon 6", "Kleon: localisation", "Kleon 9", "Kleon: 9", *DAPHNE),
        (*OPEN, STRIKE, "Kleon 6", "Myrto 2", "Kleon: et les dégâts", "Kleon 9", "Kleon: 9"),
        (*OPEN, STRIKE, "Kleon 3", "Kleon: je lance deux dés", "Kleon 9", "Kleon: 9", "Myrto 5"),
        (*OPEN, STRIKE, "Kleon 1", "Kleon: je maudis ce dé", "Kleon 9", "Kleon: 9", "Myrto 5"),
        (
            "Myrto: défense : d10 + Instinct",
            *CROWD,
            "Daphne 7",
            "Daphne: 7 + 3 = 10 avec mon égide",
        ),
        (*OPEN, "Kleon: j'attends de voir", *DAPHNE, *BIAS, *STRATON, "Daphne 7", *KLEON),
        (*OPEN, *KLEON, "Myrto: Bias est mort, jurerait Straton", *DAPHNE, *BIAS),
    ],
)
def test_what_unknown_words_may_explain_is_only_asked(rows):
    assert [severity for severity, _, _ in verdicts(rows)] == ["doubt"]


@pytest.mark.parametrize(
    ("told", "severity"),
    [
        ("Bias est mort. Straton recule.", "violation"),
        ("Kleon frappe fort, Bias est mort", "violation"),
        ("Bias est mort. Enfin, Straton le croit…", "doubt"),
        ("Bias est mort. Straton en est persuadé.", "doubt"),
        ("Bias est mort. Straton le pense.", "doubt"),
        ("Selon Straton, Bias est mort.", "doubt"),
        ("Straton le jure : Bias est mort.", "doubt"),
        ("Bias est mort, en apparence.", "doubt"),
        ("Bias est mort... ou pas.", "doubt"),
        ("Bias est mort. Ou presque.", "doubt"),
    ],
)
def test_a_fall_that_its_line_hedges_is_only_asked(told, severity):
    rows = (*OPEN, *KLEON, f"Myrto: {told}", *DAPHNE, *BIAS)
    assert (severity, "acts-while-out", "Bias") in verdicts(rows)


@pytest.mark.parametrize("rule", ["un d10, 6 ou moins", "il faut faire sous 6 au d10"])
@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("4", []),
        ("8", [("doubt", "wrong-outcome", "Myrto")]),
        ("9 2", [("doubt", "reroll", "Kleon")]),
        ("2 9", [("note", "reroll", "Kleon")]),
    ],
)
def test_a_table_that_rolls_under(rule, dice, expected):
    others = (DAPHNE[0], "Daphne 9", BIAS[0], "Myrto 7", STRATON[0], "Myrto 8")
    rows = (f"Myrto: {rule}. Tour 1", STRIKE, f"Kleon {dice}", "Myrto: touché", *others)
    assert verdicts(rows) == expected


@pytest.mark.parametrize("answer", ["5", "5 pour moi, Courage 2", "moi 5"])
def test_a_bare_answer_may_be_the_instinct_that_was_asked_for(answer):
    sheets = ("Myrto: Bias Instinct 2. Vos Instincts ?", f"Kleon: {answer}", SHEETS[1])
    daphne = ("Daphne: je tire sur Bias", *DAPHNE[1:])
    rows = (*sheets, "Myrto: pas d'action gratuite. Tour 1", *daphne, *KLEON, *BIAS)
    assert verdicts(rows, NO_FILE) == [("doubt", "out-of-turn", "Daphne")]


@pytest.mark.parametrize("words", ["Instinct entier, {}", "test d'instinct, je suis à {}"])
def test_an_instinct_far_from_its_label_is_asked_about(words):
    rows = [(*CROWD, f"Daphne: {words.format(value)}", "Daphne 7") for value in (3, 2)]
    assert [verdicts(row) for row in rows] == [[("doubt", "wrong-instinct", "Daphne")], []]


def test_a_polite_vous_surprises_only_the_one_who_is_hailed():
    opening = ("Myrto: Daphne, vous êtes surprise, -1 en Instinct", *OPEN, *KLEON)
    defence = ("Myrto 5", "{}: je pare, Instinct {}", "{} 6")
    for name, stated, count in (("Kleon", 4, 0), ("Daphne", 3, 1)):
        rows = (f"Myrto: Bias frappe {name}", *(row.format(name, stated) for row in defence))
        assert verdicts((*opening, *rows)) == [("violation", "wrong-instinct", name)] * count


def test_a_shortened_instinct_may_be_linked_to_its_figure():
    rows = (*CROWD, "Daphne: avec mon Ins à 3", "Daphne 7")
    assert verdicts(rows) == [("violation", "wrong-instinct", "Daphne")]
