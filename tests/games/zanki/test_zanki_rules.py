"""Zanki's rules, on transcripts. Iwa has 3 PA and is the faster; so has Ren."""

from random import Random

import pytest
from games.zanki.bout import campaign
from transcripts import check, played

from sel_audit.events import Severity


def rows(posts):
    """`|` separates posts, and `/` their lines. A post opens with its author."""
    for number, post in enumerate(filter(str.strip, posts.split(" | ")), 1):
        author, lines = post.strip().split(" ", 1)
        for line, text in enumerate(lines.split(" / "), 1):
            actor, colon, rest = text.partition(": ")
            named = (
                f"{actor} {rest}" if colon else f"{'*' if author == 'Sensei' else author} {text}"
            )
            yield f"{number}.{line} {author}>{named}"


def bout(posts, terrain="cover", sheets=None, judge=check):
    posts = f"Sensei {terrain} / order >Iwa | {' '.join(posts.split())}"
    return judge("\n".join(rows(posts)), "zanki", campaign() if sheets is None else sheets)


def turns(*posts):
    """Iwa's posts, one a turn, with Ren's in the order of declaration."""
    pairs = ((f"Iwa {post}", "Ren parry")[:: -1 if n % 2 else 1] for n, post in enumerate(posts))
    return " | ".join(post for pair in pairs for post in pair)


def notes(replay):
    return [finding.rule for finding in replay.findings if finding.severity is Severity.NOTE]


@pytest.mark.parametrize(("agility", "pa"), [(25, 2), (26, 3), (39, 3), (40, 4), (54, 4), (55, 5)])
def test_pa_by_adr_and_vit(agility, pa):
    legal, sheets = " / ".join(["throw"] * pa), campaign(adr=agility - 20)
    bout(f"Iwa {legal}", sheets=sheets)
    bout(f"Iwa {legal} / parry [!pa-overspend]", sheets=sheets)


FOUR = "throw / throw / throw / throw"
DIVE = "enter_water ground=under"


@pytest.mark.parametrize(
    "posts",
    [
        "Iwa technique slots=1,2 / technique slots=3,4 [!pa-overspend]",
        "Iwa throw times=3 / parry [!pa-overspend]",
        "Iwa technique cost=3 / dodge cost=0 / come_out",
        "Iwa throw slots=1 / throw slots=2 / throw slots=3 / dodge slots=3 if",
        "Iwa throw / throw / throw / idle [?pa-overspend]",
        "Iwa throw slots=1 / throw slots=2 / move_away slots=3; hide joined [?pa-overspend]",
        turns("reserve", FOUR, f"{FOUR} [!pa-overspend]"),
        turns("technique; change stat=vit by=6 turns=1", FOUR, f"{FOUR} [?pa-overspend]"),
        turns("technique; change stat=vit", f"{FOUR} [?pa-overspend]"),
        f"Sensei Iwa: allots pa=4 | {turns(FOUR, f'{FOUR} [!pa-overspend]')}",
        f"Sensei Iwa: sets pa=4 | Iwa {FOUR}",
        turns(DIVE, "leave_water / throw"),
        turns(DIVE, "swim ground=land / leave_water / throw"),
        turns(DIVE, "leave_water / throw / throw [!pa-overspend]"),
    ],
)
def test_what_a_post_costs(posts):
    bout(posts)


def test_with_no_sheet_a_fighter_has_the_most_that_anybody_has():
    assert bout(f"Iwa {FOUR} / throw", sheets='referees = ["Sensei"]').unchecked
    bout(f"Iwa {FOUR} / throw / throw [!pa-overspend]", sheets='referees = ["Sensei"]')


@pytest.mark.parametrize(
    ("agility", "post"),
    [
        (12, "discreet / reserve [!too-many-hidden]"),
        (13, "discreet / reserve"),
        (20, "discreet / discreet [!too-many-hidden]"),
        (21, "discreet / discreet"),
        (30, "discreet / discreet / reserve [!too-many-hidden]"),
        (40, "discreet / discreet / reserve slots=3,4"),
        (40, "reserve / reserve / reserve [!too-many-hidden]"),
    ],
)
def test_discreet_and_reserve_limits(agility, post):
    bout(f"Iwa {post}", sheets=campaign(vit=10, adr=agility - 10))


@pytest.mark.parametrize(
    "posts",
    [
        "Iwa hide | Ren invisible",
        "Iwa throw | Ren invisible [!illegal-adi]",
        "Iwa technique effect=veil | Ren invisible [?illegal-adi]",
        "Iwa hide | Ren search / find | Ren parry | Iwa invisible [!illegal-adi]",
        "Iwa hide | Ren search / find | Sensei Iwa: hidden | Ren parry | Iwa invisible",
        "Iwa hide | Ren find [!find-without-search]",
        "Iwa hide | Ren search | Ren find",
        "Iwa hide | Ren climb / find",
        "Iwa hide | Ren technique / find [?find-without-search]",
        "Iwa close_in / hide [!illegal-hide]",
        "Iwa close_in / move_away / hide",
        "Iwa close_in | Ren hide [?illegal-hide]",
        "Iwa close_in / hide [?illegal-hide] | Ren move_away",
        "Iwa close_in | Ren blow | Ren hide [!illegal-hide]",
        "Iwa enter_water ground=shallow / hide [!illegal-hide]",
        turns(f"{DIVE} / hide / invisible", "invisible", "invisible"),
        turns(f"{DIVE} / hide / invisible", "invisible", "invisible", "invisible [!illegal-hide]"),
    ],
)
def test_hiding_and_finding(posts):
    bout(posts)


def test_bare_ground_hides_nobody():
    bout("Iwa hide [!illegal-hide]", terrain="bare")
    bout("Iwa hide effect=shelter [?illegal-hide]", terrain="bare")
    bout("Iwa hide [?illegal-hide]", terrain="bare?")


@pytest.mark.parametrize(
    "posts",
    [
        "Iwa throw / close_in / blow",
        "Iwa move_away / blow if",
        "Iwa move_away | Ren blow",
        "Iwa move_away / blow [!illegal-action]",
        "Iwa close_in / throw [!illegal-action]",
        f"Iwa {DIVE} / throw [!illegal-action]",
        f"Iwa {DIVE} / throw with=pistol [?illegal-action]",
        "Iwa technique effect=total_paralysis [!illegal-action]",
        "Iwa technique effect=paralysis [?illegal-action]",
        turns("parry", "technique effect=total_paralysis"),
    ],
)
def test_illegal_actions(posts):
    bout(posts)


@pytest.mark.parametrize(
    "posts",
    [
        turns("throw", "throw", "throw"),
        "Ren parry [!out-of-turn] | Iwa throw",
        "Iwa throw | Ren parry | Sensei round number=2 | Iwa throw [!out-of-turn] | Ren parry",
        "Iwa throw | Ren parry | Sensei order >Iwa | Iwa throw | Ren parry",
        "Iwa throw | Iwa dodge [!out-of-turn] | Ren parry",
        "Iwa throw | Iwa throw | Ren parry",
        "Iwa throw | Iwa take_back / dodge | Ren parry",
        "Iwa round number=1 / throw | Ren parry | Ren round number=1 / dodge [!out-of-turn]",
        "Iwa throw | Ren parry | Iwa throw [?out-of-turn] | Ren parry | Iwa throw | Ren parry",
        "Sensei order lasting | Ren parry | Iwa throw | Ren parry | Iwa throw",
    ],
)
def test_the_order_of_posts(posts):
    bout(posts)


def test_an_edit_after_the_answer_is_a_doubt():
    check("1.1 Iwa throw / 2.1 Ren parry / 1.2 Iwa edited [?edited-post]", "zanki")
    check("1.1 Iwa throw / 1.2 Iwa edited / 2.1 Ren parry / 2.2 Ren edited", "zanki")


WRONG_CALL = "Sensei Ren: initiative [!wrong-initiative Sensei]"


@pytest.mark.parametrize(
    "posts",
    [
        "Sensei Iwa: initiative | Iwa throw | Ren parry",
        f"{WRONG_CALL} | Iwa throw | Ren parry | Sensei Ren: initiative",
        f"Iwa {DIVE} | Ren parry | Sensei Ren: initiative",
        f"Sensei Iwa: initiative | Iwa {DIVE} | Ren parry | {WRONG_CALL.replace('Ren: ', '')}",
        "Iwa throw | Ren discreet | Sensei Ren: initiative [?wrong-initiative Sensei]",
        "Iwa throw | Ren technique; change stat=vit by=6 | Sensei Ren: initiative",
        f"Iwa throw | Ren technique; change stat=vit by=6 | Sensei wears_off | {WRONG_CALL}",
    ],
)
def test_the_faster_has_the_initiative(posts):
    bout(posts)


def test_a_fighter_referees_only_without_stakes():
    sheets = campaign().replace("Sensei", "Iwa")
    for opening in (
        "friendly / referee",
        "stakes / referee [!partial-referee]",
        "stakes; friendly / referee [?partial-referee]",
    ):
        check("\n".join(rows(f"Iwa {opening} | Iwa throw | Ren parry")), "zanki", sheets)


def total(kind, *terms, mark=""):
    mark = mark and f" [{mark}wrong-formula Sensei]"
    return f"{kind}_total total={sum(terms)} terms={','.join(map(str, terms))}{mark}"


@pytest.mark.parametrize(
    ("action", "attack", "defence"),
    [
        ("blow with=fist", (5, 20, 10), (4, 15, 8)),
        ("throw with=missile", (9, 16, 10), (4, 15, 14)),
        ("throw with=pistol", (9, 16, 20), (4, 15, 14)),
        ("blow with=weapon", (9, 20, 10), (4, 15, 8)),
        ("technique mana=10", (25, 3, 13), (10, 4, 8)),
        ("technique mana=10", (25, 3, 10), (10, 4, 8)),
        ("technique mana=10", (25, 3, 17), (10, 4, 6)),
        ("technique mana=10", (25, 3, 16), (4, 10, 15)),
    ],
)
def test_the_books_formulas(action, attack, defence):
    turn = f"Iwa {action} | Ren parry | Sensei"
    bout(f"{turn} {total('attack', *attack)} / {total('defence', *defence)}")
    bout(f"{turn} {total('attack', *attack[:2], 19, mark='!')} / {total('defence', *defence)}")
    bout(f"{turn} {total('attack', *attack)} / {total('defence', *defence[:2], 21, mark='!')}")


@pytest.mark.parametrize(
    "sums",
    [
        "attack_total total=36 terms=5,20,10 [!wrong-formula Sensei] / attack_total total=36",
        "attack_total total=38 terms=5,20,10,3 bonus",
        total("attack", 5, 20, 10, 3, mark="?"),
        "attack_total total=35 / defence_total total=27",
        "attack_total total=35 / defence_total total=23 [?wrong-formula Sensei]",
        "attack_total total=35 / defence_total total=31 [?wrong-formula Sensei]",  # with the parry?
    ],
)
def test_sums_and_bonuses(sums):
    bout(f"Iwa blow with=fist | Ren parry | Sensei {sums}")


def test_a_weapons_worth_comes_from_the_thread_or_the_campaign():
    turn = "Iwa blow name=sabre with=weapon | Ren parry | Sensei attack_total name=sabre total="
    assert bout(f"{turn}45").unchecked
    bout(f"Sensei value name=sabre worth=9 | {turn}39")
    bout(f"{turn}45 [!wrong-formula Sensei]", sheets=campaign(more="[tables.weapons]\nsabre = 9"))


def test_water_slows_a_defence():
    turn = "Iwa blow with=fist | Ren enter_water ground=shallow | Ren parry | Iwa blow with=fist"
    bout(f"{turn} | Sensei attack_total total=35 / {total('defence', 4, 11, 8)}")
    bout(f"{turn} | Sensei attack_total total=35 / {total('defence', 4, 15, 8, mark='!')}")


def dodge(*bonus, mark=""):
    return f"Iwa: {total('dodge', 20, 16, 3, *bonus, mark=mark)}"


def test_a_dodge_weakens_with_each_use():
    turn = "Iwa dodge / dodge / dodge | Ren throw | Sensei"
    bout(f"{turn} {dodge(10, 4)} / {dodge(5, 2)} / {dodge(2.5, 1)}")
    bout(f"{turn} {dodge(10, 4)} / {dodge(5, 2)} / {dodge(3, 1)}")
    bout(f"{turn} {dodge(10, 4)} / {dodge(10, 4, mark='!')}")


@pytest.mark.parametrize(("decay", "mark"), [(None, "?"), ("turn", ""), ("fight", "!")])
def test_whether_a_dodge_recovers_each_turn_is_an_option(decay, mark):
    sheets = campaign(more=f'[options]\ndodge_decay = "{decay}"' if decay else "")
    first = f"Iwa dodge | Ren throw | Sensei {dodge(10, 4)}"
    bout(f"{first} | Ren throw | Iwa dodge | Sensei {dodge(10, 4, mark=mark)}", sheets=sheets)


def test_a_tied_dodge_fails():
    turn = f"Iwa dodge | Ren throw | Sensei attack_total total=53 / {dodge(10, 4)}"
    bout(f"{turn} / not_dodged")
    bout(f"{turn} / dodged [!wrong-outcome Sensei]")


@pytest.mark.parametrize(
    "resolution",
    [
        "Ren: damage amounts=8 times=2 / Ren: states hp=74",
        "Ren: damage amounts=8 / Ren: states hp=74",
        "Ren: damage amounts=20,4 / Ren: states hp=74",
        "Ren: damage amounts=26 / Ren: regains hp=10 / Ren: states hp=74",
        "Ren: damage amounts=8 times=2 / Ren: states hp=79 [!wrong-balance Sensei]",
        "attack_total total=35 / damage amounts=8 / Ren: states hp=85 [!wrong-balance Sensei]",
        "Ren: damage amounts=8 / mentions amounts=3 / Ren: states hp=79",
        "Ren: damage amounts=8 / Ren: sets hp=85 / Ren: states hp=85",
        "Ren: states hp=60",
    ],
)
def test_hit_points_follow_the_stated_damage(resolution):
    bout(f"Iwa blow with=fist / blow with=fist | Ren reserve | Sensei {resolution}")


@pytest.mark.parametrize(
    "post",
    [
        "technique mana=30 / states mana=70",
        "technique / states mana=70",
        "invisible / spends mana=30 / states mana=70",
        "technique mana=30 / states mana=80 [!wrong-balance]",
        "technique mana=30? / states mana=80 [?wrong-balance]",
        "states mana=70 / technique mana=30",
    ],
)
def test_mana_follows_the_stated_spending(post):
    bout(f"Iwa hide / {post} | Ren parry | Ren parry | Iwa technique mana=10 / states mana=60")


def test_a_slip_to_ones_own_cost_is_a_note():
    assert notes(bout("Iwa technique mana=30 / states mana=60")) == ["wrong-balance"]


@pytest.mark.parametrize(
    "posts",
    [
        turns("technique mana=100", "throw [!acts-while-out]", "throw"),
        turns("technique mana=130", "throw [?acts-while-out]"),
        "Iwa throw | Ren parry | Sensei Ren: states hp=0 | Ren parry [!acts-while-out]",
        "Iwa throw | Ren parry | Sensei Ren: out / Ren: revived | Ren parry",
        turns(DIVE, *["parry"] * 4, "parry [!acts-while-out]", "parry"),
        turns(DIVE, "parry", "surface", *["parry"] * 4),
    ],
)
def test_the_knocked_out_do_not_act_from_the_next_turn(posts):
    bout(posts)


def test_the_last_one_standing_wins():
    replay = bout("Iwa throw | Ren parry | Sensei Ren: damage amounts=95 / Ren: states hp=0")
    assert (replay.winners, replay.ending) == (("Iwa",), "knockout")


@pytest.mark.parametrize(
    "posts",
    [
        f"Sensei grant >Iwa about=pa | Iwa {FOUR}",
        f"Iwa {FOUR} | Sensei refusal >Iwa",
        f"Iwa {FOUR} | Iwa take_back / throw",
        f"Iwa {FOUR} | Ren parry | Sensei grant about=pa | Ren parry | Iwa {FOUR} [!pa-overspend]",
    ],
)
def test_what_is_allowed_refused_or_taken_back_is_a_note(posts):
    assert notes(bout(posts)) == ["pa-overspend"]


@pytest.mark.parametrize(
    "posts",
    [
        f"Iwa {FOUR} [!pa-overspend] | Ren grant about=pa",
        f"Iwa {FOUR} [!pa-overspend] | Sensei refusal >Ren",
        f"Sensei grant about=hiding | Iwa {FOUR} [!pa-overspend]",
        f"Sensei grant? about=pa | Iwa {FOUR} [?pa-overspend]",
        f"Sensei unread | Iwa {FOUR} [?pa-overspend]",
    ],
)
def test_other_remarks_excuse_nothing(posts):
    assert notes(bout(posts)) == []


@pytest.mark.parametrize("seed", range(20))
def test_a_legal_fight_gives_no_finding(seed):
    chance, posts = Random(seed), []
    hp, mana, reserves = {"Iwa": 80, "Ren": 90}, {"Iwa": 100, "Ren": 50}, {"Iwa": 0, "Ren": 0}
    punches = {"Iwa": ((5, 20, 10), (4, 15, 8)), "Ren": ((5, 15, 18), (2, 20, 7))}
    for turn in range(3):
        sums = []
        for name, foe in (("Iwa", "Ren"), ("Ren", "Iwa"))[:: -1 if turn % 2 else 1]:
            moves = ["blow with=fist", "blow with=fist", "parry", "reserve", "discreet mana=5"]
            actions = chance.sample(moves, 3 + reserves[name])
            reserves[name] = actions.count("reserve")
            mana[name] -= 5 * actions.count(moves[-1])
            posts.append(f"{name} {' / '.join(actions)} / states mana={mana[name]}")
            attack, defence = punches[name]
            for _ in range(actions.count(moves[0])):
                hp[foe] -= sum(attack) - sum(defence)
                sums += [total("attack", *attack), total("defence", *defence)]
                sums.append(f"damage amounts={sum(attack) - sum(defence)}")
        sums += [f"{name}: states hp={hp[name]} mana={mana[name]}" for name in hp]
        posts.append(f"Sensei {' / '.join(sums)} / Iwa: initiative")
    replay = bout(" | ".join(posts), judge=played)
    assert replay.findings == ()
    assert {fighter.name: fighter.hp for fighter in replay.fighters} == hp
