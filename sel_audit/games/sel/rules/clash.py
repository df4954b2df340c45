"""The d100s of an exchange: who wins, and what that does to pools and turns."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Message, RollUse, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.moves import Exchange
from sel_audit.games.sel.book import BLOWS
from sel_audit.games.sel.reading.statements import Deed
from sel_audit.games.sel.rules import magic, outcomes
from sel_audit.games.sel.rules.outcomes import Bout
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.pool import stun
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.totals import Total, attack_total, defence_total
from sel_audit.games.sel.rules.weapons import has
from sel_audit.replay.dice import check_rolls, counting_roll, roll_of


def clash(play: Play, exchange: Exchange) -> None:
    deed = exchange.attack
    attacker, victim = play.table.fighters[deed.actor], play.fighter(exchange.victim)
    if not exchange.rolls or (deed.undone and not play.journal.otherwise("stands")):
        _without_attack_roll(play, exchange, attacker)
        return
    bout = _roll(play, exchange, attacker, victim)
    outcomes.check(play, bout)
    hit = bout.hit_as_played()
    if deed.action == "spell":
        magic.land(play, attacker, exchange, hit is not False)
    if victim and not deed.heals and deed.action != "fatality":
        magic.disturb(play, victim, exchange, hit, bout.attack.natural)
        _effects(play, bout, victim, hit)
    elif deed.heals:
        _heal(play, exchange, attacker)
    critical, fumble = _criticals(play, bout, hit)
    attacker.sigh = None
    if victim and bout.defence:
        victim.sigh = None
    reading = _reading(bout, hit, critical, fumble)
    play.step(
        bout.attack.roll,
        attacker.name,
        reading,
        target=exchange.victim,
        rolls=_uses(bout, critical, fumble),
    )


def _without_attack_roll(play: Play, exchange: Exchange, attacker: Fighter) -> None:
    if exchange.attack.action == "spell" and exchange.wound_rolls:
        magic.land(play, attacker, exchange, takes_effect=True)
    if (defence := exchange.defence) and not exchange.rolls:
        attacker.adrift = True
        uses = [
            RollUse(roll, defence.actor, "defence", say.name_of(defence.action))
            for roll in exchange.defence_rolls
        ]
        play.step(uses[0].message, defence.actor, say.name_of(defence.action), rolls=uses)


def _roll(play: Play, exchange: Exchange, attacker: Fighter, victim: Fighter | None) -> Bout:
    deed, defence = exchange.attack, exchange.defence
    faces = play.book.faces(deed.action)
    rival = roll_of(exchange.defence_rolls[-1]).value if defence else None
    attack = attack_total(play, exchange, _kept(play, exchange, deed, exchange.rolls, faces, rival))
    guard = None
    if defence:
        kept = _kept(play, exchange, defence, exchange.defence_rolls, faces, attack.likely)
        guard = defence_total(play, defence, kept)
    return Bout(exchange, attacker, victim, attack, guard, _threshold(play, deed))


def _kept(
    play: Play,
    exchange: Exchange,
    deed: Deed,
    rolls: Sequence[Message],
    faces: int,
    rival: int | None,
) -> Message:
    """The roll that the table played, once the dice themselves are checked."""
    kept = _shown_kept(exchange, deed, rolls, rival) if len(rolls) > 1 else None
    disowned = any(
        c.at.speaker == rolls[0].speaker for c in exchange.said("reroll", "sorry", "take_back")
    )
    withdrawn = len(rolls) == 1 and (
        disowned or (rolls[0].index in play.facts.script.mended and not exchange.wound_rolls)
    )
    if not withdrawn and not (
        deed.inferred and not exchange.defence_rolls and not exchange.wound_rolls
    ):
        allowed = exchange.may_reroll or bool(deed.leave)
        check_rolls(
            play.journal,
            deed.actor,
            rolls,
            faces,
            kept=kept,
            allowed=allowed,
            round=play.table.round,
        )
    return kept or (rolls[-1] if exchange.may_reroll else counting_roll(rolls, faces))


def _shown_kept(
    exchange: Exchange, deed: Deed, rolls: Sequence[Message], rival: int | None
) -> Message | None:
    later = [claim for claim in exchange.claims if claim.at.index > rolls[-1].index]
    first, last = (roll_of(roll).value for roll in (rolls[0], rolls[-1]))
    if (
        roll_of(rolls[0]).high != roll_of(rolls[-1]).high
        or roll_of(rolls[0]).low != roll_of(rolls[-1]).low
    ):
        return None
    bonus = deed.precision or 0
    for claim in reversed(later):
        numbers = {claim.value, *claim.terms}
        shown = [
            roll
            for roll in (rolls[0], rolls[-1])
            if {roll_of(roll).value, roll_of(roll).value + bonus} & numbers
        ]
        if len(shown) == 1:
            return shown[0]
        if claim.kind in ("keep", "refusal", "no_reroll", "sorry", "take_back") and not shown:
            return rolls[0]
    attacks = deed is exchange.attack
    hit = bool(exchange.wound_rolls or exchange.said("hit"))
    if rival is not None and first + bonus < rival < last + bonus:
        return rolls[-1] if hit == attacks else rolls[0]
    asked = any(claim.speaker == deed.actor for claim in exchange.said("reroll"))
    return rolls[-1] if asked or (attacks and rival is None and hit and first <= 5) else None


def _threshold(play: Play, deed: Deed) -> int | None:
    if deed.action == "throw" and deed.metres is not None:
        return min(
            play.numbers["throw_cap"], max(0, int(deed.metres) - 1) * play.numbers["throw_step"]
        )
    if deed.threshold is not None:
        return deed.threshold
    if deed.heals or deed.vague or deed.inferred:
        return None
    return play.facts.terms.thresholds.get("shot" if deed.action == "snap_shot" else deed.action)


def _effects(play: Play, bout: Bout, victim: Fighter, hit: bool | None) -> None:
    deed, attacker, guard = bout.exchange.attack, bout.attacker, bout.defence
    if deed.action == "spell" and hit is not False and not bout.exchange.wound_rolls:
        victim.hexed = play.table.round
    if guard is None:
        return
    if deed.action == "disarm":
        _disarm(play, bout, victim, guard)
    elif (
        hit
        and bout.hit_by_dice() is not False
        and (
            deed.action == "charge"
            or (deed.action in BLOWS and has(play, attacker, deed, "mace") is not False)
        )
    ):
        _drain(play, bout, victim, guard)
    defence = bout.exchange.defence
    parries = defence and (defence.action == "parry" or bout.exchange.said("parried"))
    if parries and hit is not True and deed.action in BLOWS and deed.action != "arc":
        certain = bout.attack.highest < guard.lowest or bout.exchange.said("parried")
        if (
            "two_weapons" in play.sheet(attacker).weapons
            and play.facts.terms.weapon_rules is not False
        ):
            return
        if certain or not play.journal.otherwise("not parried"):
            attacker.parried = guard.roll


def _margin(play: Play, winner: Total, loser: Total) -> int:
    natural, margin = winner.natural - loser.natural, winner.likely - loser.likely
    if natural != margin and play.option("margin") == "natural":
        return natural
    least = winner.lowest - loser.highest
    return least if least < margin and play.journal.otherwise("smallest margin") else margin


def _drain(play: Play, bout: Bout, victim: Fighter, guard: Total) -> None:
    deed = bout.exchange.attack
    cause = "charge" if deed.action == "charge" else "mace"
    unsure = (
        has(play, bout.attacker, deed, "mace") is None
        if cause == "mace"
        else deed.sureness <= 2 and not deed.figure
    )
    if unsure and not play.journal.otherwise("drains"):
        return
    margin = _margin(play, bout.attack, guard)
    if margin > 0:
        play.take(victim, margin, f"{cause}_drain", bout.attack.roll)


def _disarm(play: Play, bout: Bout, victim: Fighter, guard: Total) -> None:
    for loser, won, lost in ((victim, bout.attack, guard), (bout.attacker, guard, bout.attack)):
        if won.likely > lost.likely and _margin(play, won, lost) >= play.numbers["disarm_margin"]:
            # The loser chooses; only saying so takes their PA.
            loser.disarmed = True
            if bout.exchange.said("disarmed_pa"):
                loser.disarmed = False
                play.take(loser, max(0, loser.pa - play.numbers["disarmed_pa"]), "disarm", won.roll)


def _heal(play: Play, exchange: Exchange, healer: Fighter) -> None:
    """The book gives no amount, so hit points are unknown until they are stated again."""
    patient = play.fighter(exchange.victim)
    for fighter in [patient] if patient else play.table.fighters.values():
        fighter.hp = fighter.hp_before = None
        if fighter.out:
            fighter.out, fighter.adrift, fighter.had_hand = None, True, True


def _criticals(play: Play, bout: Bout, hit: bool | None) -> tuple[bool, bool]:
    deed, attacker, victim, guard = bout.exchange.attack, bout.attacker, bout.victim, bout.defence
    if deed.action == "fatality" or roll_of(bout.attack.roll).high != play.numbers["die"]:
        return False, False
    natural = bout.attack.natural
    claws = (
        (natural <= play.numbers["claws_fumble"] or natural >= play.numbers["claws_critical"])
        and deed.action in BLOWS
        and has(play, attacker, deed, "claws")
    )
    fumble = natural <= play.numbers["claws_fumble" if claws else "fumble"]
    critical = natural >= play.numbers["claws_critical" if claws else "critical"] and not deed.heals
    if (fumble or critical) and _may_not_count(play, bout):
        return False, False
    if fumble:
        stun(play, attacker, "missed-fumble", bout.attack.roll)
    elif critical and victim:
        if guard and bout.may_defend and guard.highest >= bout.attack.lowest:
            plainly_hit = hit is True and bout.attack.likely > guard.likely
            critical = plainly_hit and bool(
                bout.exchange.wound_rolls or not play.journal.otherwise("stopped")
            )
            critical = critical or play.journal.otherwise("critical")
        if critical:
            stun(play, victim, "missed-critical", bout.attack.roll)
    elif victim and guard:
        _defence_criticals(play, bout, victim, guard)
    return critical, fumble


def _may_not_count(play: Play, bout: Bout) -> bool:
    exchange = bout.exchange
    if any(c.at.speaker in play.facts.referees for c in exchange.said("no_critical", "grant")):
        return not play.journal.otherwise("critical stands")
    lone = exchange.attack.inferred and not (exchange.defence_rolls or exchange.wound_rolls)
    return lone and play.journal.otherwise("no attack")


def _defence_criticals(play: Play, bout: Bout, victim: Fighter, guard: Total) -> None:
    fumble = guard.natural <= play.numbers["fumble"]
    if (fumble or guard.natural >= play.numbers["critical"]) and play.option("defence_criticals"):
        if fumble:
            stun(play, victim, "missed-fumble", guard.roll)
        else:
            stun(play, bout.attacker, "missed-critical", guard.roll)


def _reading(bout: Bout, hit: bool | None, critical: bool, fumble: bool) -> Text:
    verdict = (
        "fumble"
        if fumble
        else "critical"
        if critical
        else {True: "hit", False: "miss", None: "open"}[hit]
    )
    if bout.defence:
        return say.OPPOSED(
            attack=bout.attack.likely, defence=bout.defence.likely, verdict=say.name_of(verdict)
        )
    return say.UNOPPOSED(attack=bout.attack.likely, verdict=say.name_of(verdict))


def _uses(bout: Bout, critical: bool, fumble: bool) -> Iterator[RollUse]:
    exchange = bout.exchange
    sides = [("attack", exchange.attack, exchange.rolls, bout.attack)]
    if exchange.defence and bout.defence:
        sides.append(("defence", exchange.defence, exchange.defence_rolls, bout.defence))
    for purpose, deed, rolls, total in sides:
        for roll in rolls:
            if roll is not total.roll:
                yield RollUse(roll, deed.actor, purpose, say.SET_ASIDE())
                continue
            reading = say.ROLL(action=deed.spell or say.name_of(deed.action), total=total.text)
            attacks = purpose == "attack"
            yield RollUse(
                roll,
                deed.actor,
                purpose,
                reading,
                total.likely,
                deed.inferred,
                critical and attacks,
                fumble and attacks,
            )
