"""What an exchange does besides wounding: drains, disarms, parries, spells that hold, heals."""

from sel_audit.games.sel.book import BLOWS
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.bout import Bout
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.totals import Total
from sel_audit.games.sel.rules.weapons import has, weapon_rules_apply
from sel_audit.games.sel.statements import Deed


def apply(play: Play, bout: Bout, victim: Fighter, hit: bool | None) -> None:
    action, guard = bout.exchange.attack.action, bout.defence
    if action == "spell" and hit is not False and not (bout.botched or bout.exchange.wound_rolls):
        victim.hexed = play.table.round
        if guard is None and bout.exchange.attack.spell not in play.book.spells:
            for fighter in play.table.fighters.values():  # it may have been a heal
                fighter.hp = None if fighter.wound and fighter.hp else fighter.hp
    if guard is None or action not in BLOWS:
        return
    if action == "disarm":
        _disarm(play, bout, victim, guard)
    elif hit and bout.hit_by_dice() is not False and (cause := _drain_cause(play, bout)):
        margin = _margin(play, bout.attack, guard)
        if margin > 0:
            play.take(victim, margin, cause, bout.attack.roll, guard.roll)
    if hit is not True and action != "arc":
        _parry(play, bout, guard)


def _margin(play: Play, winner: Total, loser: Total) -> int:
    natural, margin = winner.natural - loser.natural, winner.likely - loser.likely
    if natural != margin and play.option("margin") == "natural":
        return natural
    least = winner.lowest - loser.highest
    return least if least < margin and play.journal.otherwise("smallest margin") else margin


def _drain_cause(play: Play, bout: Bout) -> str | None:
    deed, otherwise = bout.exchange.attack, play.journal.otherwise
    if deed.action == "charge":
        return "charge_drain" if not deed.may_be_figurative or otherwise("drains") else None
    mace = has(play, bout.attacker, deed, "mace")
    if mace is None:
        only_weapon = play.sheet(bout.attacker).weapons == ("mace",)
        unsettled = play.facts.terms.weapon_rules is None and not bout.attacker.disarmed
        mace = weapon_rules_apply(play) if only_weapon and unsettled else otherwise("drains")
    return "mace_drain" if mace else None


def _disarm(play: Play, bout: Bout, victim: Fighter, guard: Total) -> None:
    """The loser chooses between their weapon and their PA; only saying so takes the PA."""
    for loser, won, lost in ((victim, bout.attack, guard), (bout.attacker, guard, bout.attack)):
        if won.likely > lost.likely and _margin(play, won, lost) >= play.numbers["disarm_margin"]:
            loser.disarmed = True


def _parry(play: Play, bout: Bout, guard: Total) -> None:
    defence, claimed = bout.exchange.defence, bout.exchange.said("parried")
    if not (claimed or (defence and defence.action == "parry")):
        return
    two_weapons = "two_weapons" in play.sheet(bout.attacker).weapons
    if two_weapons and play.facts.terms.weapon_rules is not False:
        return
    # A parry named before the attack may have been a word about the last one.
    is_an_answer = defence and defence.at.index > bout.exchange.attack.at.index
    is_beaten = bout.attack.highest < guard.lowest and (
        is_an_answer or bout.exchange.attack.inferred
    )
    if claimed or is_beaten or not play.journal.otherwise("not parried"):
        bout.attacker.parried = guard.roll


def of_home_action(play: Play, deed: Deed, target: str | None) -> None:
    """What a campaign's own action restores or drains."""
    action, fighters = play.book.home_actions.get(deed.action), play.table.fighters
    if action is None:
        return
    others = [fighter for name, fighter in fighters.items() if name != deed.actor]
    aimed_at = play.fighter(target) or (others[0] if len(others) == 1 else None)
    changes = (
        (fighters[deed.actor], action.pa, action.hp),
        (aimed_at, action.target_pa, action.target_hp),
    )
    for fighter, pa, hp in changes:
        if fighter and pa > 0:
            play.restate(fighter, fighter.pa + pa, deed.action)
        elif fighter and pa:
            play.take(fighter, -pa, deed.action, deed.at)
        if fighter and hp and fighter.hp is not None:
            play.set(fighter, "hp", max(0, fighter.hp + hp), deed.action)
            fighter.out, fighter.hp_before = None if fighter.hp else deed.at, None


def heal(play: Play, exchange: Exchange) -> None:
    patient = play.fighter(exchange.victim)
    for fighter in [patient] if patient else play.table.fighters.values():
        fighter.heal()
