"""The wound die, armour and hit points."""

from sel_audit.events import RollUse, join
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.moves import Exchange, Said
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.weapons import held
from sel_audit.replay.dice import check_rolls, counting_roll, roll_of


def wound(play: Play, exchange: Exchange) -> None:
    deed, victim, faces = exchange.attack, play.fighter(exchange.victim), play.numbers["wound_die"]
    rolls = exchange.wound_rolls
    roll = counting_roll(rolls, faces)
    roller = deed.actor if roll.speaker == deed.at.speaker else exchange.victim or deed.actor
    losses = _losses(play, exchange, victim, roll_of(roll).value) if victim else (0,)
    kept = None
    if victim and len(rolls) > 1 and roll is rolls[0]:
        others = _losses(play, exchange, victim, roll_of(rolls[-1]).value)
        kept = rolls[-1] if _stated_loss(exchange, victim) in set(others) - set(losses) else None
        losses = (*others, *losses) if kept or exchange.may_reroll else (*losses, *others)
    if not deed.heals:
        check_rolls(
            play.journal,
            roller,
            rolls,
            faces,
            kept=kept,
            allowed=exchange.may_reroll,
            round=play.table.round,
        )
    if victim and not deed.heals and not deed.undone:
        victim.hp_before, victim.loss, victim.wound = victim.hp, losses, roll
        victim.may_be_down = max(losses) > 0 and (victim.hp is None or victim.hp <= 2 * max(losses))
        if victim.hp is not None:
            play.set(victim, "hp", max(0, victim.hp - min(losses)), "wound")
            if not victim.hp and not play.journal.otherwise(
                "still up", None if not victim.hp_at else say.STATE_HP(actor=victim.name)
            ):
                victim.out = roll
    reading = say.WOUND(value=roll_of(roll).value, loss=join(map(str, sorted(set(losses))), "/"))
    uses = [
        RollUse(one, roller, "wound", reading if one is roll else say.SET_ASIDE()) for one in rolls
    ]
    play.step(roll, deed.actor, reading, target=exchange.victim, rolls=uses)


def _stated_loss(exchange: Exchange, victim: Fighter) -> int | None:
    for claim in exchange.said("loss", "hp"):
        if claim.kind == "loss":
            return abs(claim.value or 0)
        if victim.hp is not None:
            return victim.hp - (claim.value or 0)
    return None


def _losses(play: Play, exchange: Exchange, victim: Fighter, value: int) -> tuple[int, ...]:
    """Every loss that the die may cause, given what is known of armour and weapon."""
    deed = exchange.attack
    armours = play.sheet(victim).armour or tuple(range(play.numbers["wound_die"]))
    weapons = (
        held(play, play.table.fighters[deed.actor], deed) if deed.action != "spell" else [set()]
    )
    protections = {a - play.book.weapon_sum("piercing", w) for a in armours for w in weapons}
    if (
        deed.action in ("shot", "snap_shot")
        and play.facts.terms.weapon_rules is not False
        and not play.sheet(play.table.fighters[deed.actor]).weapons
    ):
        protections |= {a - play.book.weapon_sum("piercing", ["ranged"]) for a in armours}
    if deed.action == "spell" or deed.inferred:
        known = play.book.spells.get(deed.spell or "")
        ignores = known.trait("ignores_armour") if known else None
        proven = known and known.proven.ignores_armour is not None
        protections = (
            {0} if ignores and proven else protections if ignores is False else protections | {0}
        )
    full = play.numbers["heavy_wound"] if value >= play.numbers["wound_die"] else 1
    losses = {full if value > protection else 0 for protection in protections}
    harmless = ["staff" in features for features in weapons]
    if deed.action == "disarm" or all(harmless):
        return (0,)
    return tuple(sorted(losses | ({0} if any(harmless) else set())))


def stated_health(play: Play, fighter: Fighter, said: Said) -> None:
    claim, exchange = said.claim, said.exchange
    fresh = bool(
        exchange
        and exchange.wound_rolls
        and fighter.wound in exchange.wound_rolls
        and (
            fighter.hp_at is None
            or fighter.hp_at is claim.at
            or fighter.hp_at.index < exchange.wound_rolls[0].index
        )
    )
    if claim.kind == "out":
        _knocked_out(play, fighter, said)
    elif claim.kind in ("loss", "graze"):
        if (
            fresh
            and exchange
            and not (claim.kind == "graze" and exchange.said("hp", "loss", "hp_hint"))
        ):
            _check_loss(play, fighter, said, abs(claim.value or 0))
    elif claim.value is not None:
        _remainder(play, fighter, said, claim.value, fresh)


def _knocked_out(play: Play, fighter: Fighter, said: Said) -> None:
    claim = said.claim
    entitled = said.by_referee or claim.speaker == fighter.name
    if entitled and claim.plain and (fighter.wound or fighter.stuns):
        fighter.out = fighter.out or claim.at
        play.step(claim.at, fighter.name, say.IS_OUT(actor=fighter.name))


def _check_loss(play: Play, fighter: Fighter, said: Said, loss: int) -> None:
    claim = said.claim
    if loss not in fighter.loss and (claim.plain or claim.kind == "loss"):
        own = claim.speaker == fighter.name
        if (loss < min(fighter.loss)) == own or said.by_referee:
            if claim.kind == "loss" or own:
                _accuse(play, fighter, said, say.STATED_LOSS(value=loss))
        fighter.loss += (loss,)
    if (
        loss in fighter.loss
        and fighter.hp_before is not None
        and (claim.kind == "loss" or claim.plain)
    ):
        _settle(play, fighter, max(0, fighter.hp_before - loss), said)
    play.step(claim.at, fighter.name, say.STATED_LOSS(value=loss))


def _remainder(play: Play, fighter: Fighter, said: Said, value: int, fresh: bool) -> None:
    claim, before = said.claim, fighter.hp_before
    possible = (
        {max(0, before - loss) for loss in fighter.loss} if fresh and before is not None else None
    )
    if claim.kind == "hp_hint":
        if (
            not fresh
            or (possible is not None and value not in possible)
            or (possible is None and value)
        ):
            fighter.hp_before = None
            return
    elif possible is not None and value not in possible:
        own = claim.speaker == fighter.name
        # "1 pv" may be what is lost rather than what is left.
        restated = bool(said.exchange and len(said.exchange.said("hp", "out")) > 1)
        if value and value in fighter.loss and (value < min(possible) or restated or not own):
            value = max(0, (before or 0) - value)
        elif max(possible) < value <= (before or 0) and (own or said.by_referee):
            _accuse(play, fighter, said, say.STATED_HP(before=before, value=value))
        elif not (own or said.by_referee):
            return
    elif possible is None and not (said.by_referee or claim.speaker == fighter.name):
        return
    _settle(play, fighter, value, said)
    fighter.hp_at = claim.at
    play.step(claim.at, fighter.name, say.STATES_HP(actor=fighter.name, value=value))


def _settle(play: Play, fighter: Fighter, hp: int, said: Said) -> None:
    play.set(fighter, "hp", hp, "stated")
    if hp and fighter.out:
        fighter.adrift = fighter.adrift or not fighter.pa
    fighter.may_be_down = False
    fighter.out = None if hp else said.claim.at


def _accuse(play: Play, fighter: Fighter, said: Said, stated: object) -> None:
    roll = fighter.wound
    assert roll
    armour = play.sheet(fighter).armour
    message = say.WRONG_DAMAGE(
        value=roll_of(roll).value,
        armour=say.AGAINST_ARMOUR(armour=armour[0]) if len(set(armour)) == 1 else "",
        loss=join(map(str, fighter.loss), "/"),
        victim=fighter.name,
        stated=stated,
    )
    play.accuse(
        "wrong-damage",
        said.claim.speaker,
        said.claim.at,
        message,
        [fighter.hp_at, roll],
        leave=fighter.favoured,
    )
