"""The wound die against armour, and the Fatalité that needs a fallen foe."""

from sel_audit.events import Message, RollUse, join
from sel_audit.games.sel import topics
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.weapons import held
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.dice import check_rolls, counting_roll, roll_of


def wound(play: Play, exchange: Exchange) -> None:
    deed, victim, faces = exchange.attack, play.fighter(exchange.victim), play.numbers["wound_die"]
    rolls = exchange.wound_rolls
    roll = counting_roll(rolls, faces)
    roller = deed.actor if roll.speaker == deed.at.speaker else exchange.victim or deed.actor
    losses, kept = _losses(play, deed, victim, roll) if victim else {0}, None
    if victim and len(rolls) > 1 and roll is rolls[0]:
        others = _losses(play, deed, victim, rolls[-1])
        kept = rolls[-1] if _stated_loss(exchange, victim) in others - losses else None
        losses |= others
    if not deed.heals:
        allowed, round_ = exchange.may_reroll, play.table.round
        check_rolls(play.journal, roller, rolls, faces, kept=kept, allowed=allowed, round=round_)
    if victim and not deed.heals and not deed.undone:
        _hurt(play, victim, tuple(sorted(losses)), roll)
    reading = say.WOUND(value=roll_of(roll).value, loss=join(map(str, sorted(losses)), "/"))
    uses = [
        RollUse(one, roller, "wound", reading if one is roll else say.SET_ASIDE()) for one in rolls
    ]
    damage = (
        min(losses) if len(losses) == 1 and victim and not (deed.heals or deed.undone) else None
    )
    play.step(roll, deed.actor, reading, target=exchange.victim, rolls=uses, damage=damage)


def _hurt(play: Play, victim: Fighter, losses: tuple[int, ...], roll: Message) -> None:
    least, most = losses[0], losses[-1]
    victim.hp_before, victim.loss, victim.wound = victim.hp, losses, roll
    victim.may_be_down = most > 0 and (victim.hp is None or victim.hp <= 2 * most)
    victim.bled |= least > 0
    victim.hp_slack += most - least
    if victim.hp is None:
        return
    play.set(victim, "hp", max(0, victim.hp - least), "wound")
    doubt = topics.STILL_STANDING(roll, actor=victim.name) if victim.hp_at else None
    if not victim.hp and not play.journal.otherwise("still up", doubt):
        victim.out = roll


def _stated_loss(exchange: Exchange, victim: Fighter) -> int | None:
    for claim in exchange.said("loss", "hp"):
        if claim.kind == "loss":
            return abs(claim.value or 0)
        if victim.hp is not None:
            return victim.hp - (claim.value or 0)
    return None


def _losses(play: Play, deed: Deed, victim: Fighter, roll: Message) -> set[int]:
    """Every loss that the die may cause, given what is known of armour and weapon."""
    attacker, value = play.table.fighters[deed.actor], roll_of(roll).value
    weapons = [set()] if deed.action == "spell" else held(play, attacker, deed)
    harmless = ["staff" in features for features in weapons]
    if deed.action == "disarm" or all(harmless):
        return {0}
    if _may_be_a_firearm(play, attacker, deed):
        weapons = [*weapons, {"ranged"}]
    full = play.numbers["heavy_wound"] if value >= play.numbers["wound_die"] else 1
    protections = _protections(play, deed, victim, weapons)
    losses = {full if value > protection else 0 for protection in protections}
    return losses | {0} if any(harmless) else losses


def _may_be_a_firearm(play: Play, attacker: Fighter, deed: Deed) -> bool:
    unknown = play.facts.terms.weapon_rules is not False and not play.sheet(attacker).weapons
    return unknown and deed.action in ("shot", "snap_shot")


def _protections(play: Play, deed: Deed, victim: Fighter, weapons: list[set[str]]) -> set[int]:
    armours = play.sheet(victim).armour or range(play.numbers["wound_die"])
    piercings = {play.book.weapon_sum("piercing", features) for features in weapons}
    protections = {armour - piercing for armour in armours for piercing in piercings}
    if deed.action != "spell" and not deed.inferred:
        return protections
    known = play.book.spells.get(deed.spell or "")
    if known and known.proven.ignores_armour:
        return {0}
    ignores = known.trait("ignores_armour") if known else None
    if ignores is None and not deed.inferred:
        ignores = play.journal.otherwise("ignores armour", topics.IGNORES_ARMOUR(deed.at))
    return protections if ignores is False else protections | {0}


def check_fatality(play: Play, fighter: Fighter, deed: Deed, target: str | None) -> None:
    victim = play.fighter(target)
    foes = [victim] if victim else [f for f in play.table.fighters.values() if f is not fighter]
    if not foes or not all(foe.standing and foe.hp for foe in foes):
        return
    foe, may_be_down = foes[0], any((f.hp or 0) <= f.hp_slack for f in foes)
    if may_be_down and not foe.hp_at:
        return
    doubt = topics.ALREADY_DOWN(deed.at, actor=foe.name) if may_be_down else None
    message, evidence = say.FATALITY(victim=foe.name, hp=foe.hp), [foe.hp_at or foe.wound]
    play.accuse(
        "illegal-fatality", fighter.name, deed.at, message, evidence, doubt, deed.leave, foe.name
    )
