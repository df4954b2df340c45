"""The chapter's worked examples, played as a table would type them."""

from support import fights_of, findings_of

from sel_audit.replay.examples import chat

SHEETS = (
    "Myrto: je suis le MJ. Andropos : Instinct 4, Courage 2",
    "Doros: Instinct 3, Courage 5",
)
DOROS = ("Doros: je frappe Andropos, 2 succès", "Myrto: paré")
ANDROPOS = ("Myrto: Andropos frappe Doros", "Doros: Instinct 3, 2 succès")
GUARDS = ("Kastor", "Lykos", "Medon", "Nestor")


def play(*rows):
    (fight,) = fights_of(chat(*rows, die=6), "actaee")
    return fight


def faults(*rows):
    return [(finding.rule, finding.actor) for finding in play(*rows).findings]


def test_the_aggressor_acts_first_then_instinct_decides():
    fight = play(*SHEETS, *DOROS, *ANDROPOS, *DOROS, *ANDROPOS, *DOROS)
    turns = [(s.round, s.actor) for s in fight.steps if s.action in ("attack", "free_action")]
    assert turns == [(0, "Doros"), (1, "Andropos"), (1, "Doros"), (2, "Andropos"), (2, "Doros")]
    assert fight.findings == ()


def test_the_slower_aggressor_does_not_also_open_the_round():
    assert faults(*SHEETS, *DOROS, "Myrto: Tour 1", *DOROS, *ANDROPOS) == [("out-of-turn", "Doros")]


def test_those_who_watch_stay_out_of_the_order():
    watching = ("Hector: Instinct 5, Courage 3", "Hector: je regarde depuis le pont")
    fight = play(*SHEETS, watching[0], *DOROS, "Myrto: Tour 1", *ANDROPOS, watching[1], *DOROS)
    assert fight.findings == ()
    assert [state.name for state in fight.fighters] == ["Doros", "Andropos"]


def test_a_latecomer_takes_a_place_by_instinct():
    first = (*SHEETS, "Hector: Instinct 5, Courage 3", *DOROS, "Myrto: Tour 1", *ANDROPOS, *DOROS)
    hector = "Hector: je frappe Andropos, 1 succès"
    joined = (*first, "Hector: j'interviens", hector, "Myrto: Tour 2")
    assert faults(*joined, hector, *ANDROPOS, *DOROS) == []
    assert faults(*joined, *ANDROPOS, hector, *DOROS) == [("out-of-turn", "Andropos")]


def test_surprise_leaves_round_one_to_courage():
    opening = (*SHEETS, "Myrto: Andropos est surpris", *DOROS, "Myrto: Tour 1")
    assert faults(*opening, *DOROS, *ANDROPOS, "Myrto: Tour 2", *ANDROPOS, *DOROS) == []
    assert faults(*opening, *ANDROPOS, *DOROS) == [("out-of-turn", "Andropos")]


def crowd(*instincts):
    rows = ["Myrto: je suis le MJ", "Doros: Instinct 4, Courage 5"]
    rows += [f"Myrto: {guard} : Instinct 1, Courage 1" for guard in GUARDS]
    rows += ["Myrto: Pas d'action gratuite. Tour 1", "Doros: je passe"]
    for guard, instinct in zip(GUARDS, instincts, strict=True):
        rows += [f"Myrto: {guard} frappe Doros", f"Doros: Instinct {instinct}, 1 succès"]
    return rows


def test_each_further_attacker_costs_one_instinct():
    assert faults(*crowd(4, 3, 2, 1)) == []
    assert faults(*crowd(4, 3, 2, 2)) == [("wrong-instinct", "Doros")]


def test_a_jump_one_success_short_is_the_referees_business():
    jump = ("Doros: je saute du pont", "Myrto: 2 dés Bonus, SR 3", "Doros: 2 succès")
    ruling = "Myrto: tu atterris accroupi, ton tour est fini"
    assert faults(*SHEETS, *DOROS, "Myrto: Tour 1", *ANDROPOS, *jump, ruling) == []


def test_a_riposte_on_another_foe_is_not_a_second_target():
    rows = crowd(4, 3, 2, 1)
    rows[rows.index("Doros: je passe")] = "Doros: je frappe Kastor, 2 succès"
    assert faults(*rows, "Doros: je riposte sur Nestor, 2 succès") == []


def test_a_table_may_say_what_it_calls_instinct():
    rows = [row.replace("Instinct", "flair") for row in crowd(4, 4, 2, 1)]
    assert faults("Myrto: ici flair, c'est l'Instinct", *rows) == [("wrong-instinct", "Doros")]


def test_the_referee_names_the_winner():
    fight = play(*SHEETS, *DOROS, *ANDROPOS, *DOROS, "Myrto: victoire de Doros")
    assert fight.winners == ("Doros",)


def test_storytelling_with_a_die_after_each_post_accuses_nobody():
    told = (
        ("Doros", "frappe à la porte du temple, puis charge le sac sur son épaule."),
        ("Hector", "saute dans la barque, tire sur la corde et pique vers le large."),
        ("Hector", "attend Doros, mort de fatigue, et lance un caillou dans l'eau."),
    )
    rows = [
        row
        for n, (who, text) in enumerate(told * 4)
        for row in (f"{who} {text}", f"{who} {n % 6 + 1}")
    ]
    log = chat("Doros: Instinct 3, Courage 5", "Hector: Instinct 5, Courage 3", *rows, die=6)
    assert findings_of(log, "actaee") == []
