"""The d100s of an exchange: who wins, what the table made of it, and what follows."""

from collections.abc import Iterator

from sel_audit.events import Blow, RollUse, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules import bonuses, criticals, defences, effects, magic, outcomes, upkeep
from sel_audit.games.sel.rules.binding.moves import Exchange
from sel_audit.games.sel.rules.bout import Bout
from sel_audit.games.sel.rules.kept_rolls import kept_roll
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.totals import attack_total, defence_total
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.dice import roll_of

#: The first cause found explains the rest, so one exchange gives one finding at most.
_CAUSES = (
    bonuses.late_precision,
    bonuses.illegal_sigh,
    defences.forbidden_defence,
    outcomes.wrong_sum,
    outcomes.wrong_disarm,
    outcomes.wrong_winner,
)
_VERDICTS = {True: "hit", False: "miss", None: "open"}


def clash(play: Play, exchange: Exchange) -> None:
    deed = exchange.attack
    attacker, victim = play.table.fighters[deed.actor], play.fighter(exchange.victim)
    if not exchange.rolls or (deed.undone and not play.journal.otherwise("stands")):
        _without_attack_roll(play, exchange, attacker)
        return
    bout = _roll(play, exchange, attacker, victim)
    criticals.check_claim(play, bout)
    for explains in _CAUSES:
        if explains(play, bout):
            break
    hit = bout.hit_as_played()
    if deed.action == "spell":
        magic.land(play, attacker, exchange, hit is not False)
    if deed.heals:
        effects.heal(play, exchange)
    elif victim and deed.action != "fatality":
        upkeep.disturb(play, victim, exchange, hit, bout.attack.natural)
        effects.apply(play, bout, victim, hit)
    if hit is not False and not bout.botched:
        effects.of_home_action(play, deed, exchange.victim)
    extreme = criticals.apply(play, bout, hit)
    for side in bout.sides:
        side.fighter.sigh = None
    reading, uses = _reading(bout, extreme or _VERDICTS[hit]), _uses(bout, extreme)
    defence = exchange.defence.action if exchange.defence else None
    blow = None if deed.heals else Blow(deed.action, defence, hit)
    play.step(
        bout.attack.roll, attacker.name, reading, target=exchange.victim, rolls=uses, blow=blow
    )


def _without_attack_roll(play: Play, exchange: Exchange, attacker: Fighter) -> None:
    if exchange.attack.action == "spell" and exchange.wound_rolls:
        magic.land(play, attacker, exchange, takes_effect=True)
    if (defence := exchange.defence) and not exchange.rolls:
        attacker.pa_unknown = True
        name = say.name_of(defence.action)
        uses = [RollUse(roll, defence.actor, "defence", name) for roll in exchange.defence_rolls]
        play.step(uses[0].message, defence.actor, name, rolls=uses)


def _roll(play: Play, exchange: Exchange, attacker: Fighter, victim: Fighter | None) -> Bout:
    deed, defence, guard = exchange.attack, exchange.defence, None
    rival = roll_of(exchange.defence_rolls[-1]).value if defence else None
    attack = attack_total(play, exchange, kept_roll(play, exchange, deed, rival))
    if defence:
        guard = defence_total(play, defence, kept_roll(play, exchange, defence, attack.likely))
    botched = attack.natural <= play.numbers["fumble"]
    bout = Bout(exchange, attacker, victim, attack, guard, _threshold(play, deed), botched)
    if bout.is_tied:
        bout.tie_hits = {"attacker": True, "defender": False}.get(str(play.option("tie")))
    return bout


def _threshold(play: Play, deed: Deed) -> int | None:
    if deed.action == "throw" and deed.metres is not None:
        by_distance = max(0, int(deed.metres) - 1) * play.numbers["throw_step"]
        return min(play.numbers["throw_cap"], by_distance)
    if deed.threshold is not None:
        return deed.threshold
    if deed.heals or deed.vague or deed.inferred:
        return None
    return play.facts.terms.thresholds.get("shot" if deed.action == "snap_shot" else deed.action)


def _reading(bout: Bout, verdict: str) -> Text:
    attack, name = bout.attack.likely, say.name_of(verdict)
    if bout.defence:
        return say.OPPOSED(attack=attack, defence=bout.defence.likely, verdict=name)
    return say.UNOPPOSED(attack=attack, verdict=name)


def _uses(bout: Bout, extreme: str | None) -> Iterator[RollUse]:
    exchange = bout.exchange
    sides = [("attack", exchange.attack, exchange.rolls, bout.attack, extreme)]
    if exchange.defence and bout.defence:
        sides.append(("defence", exchange.defence, exchange.defence_rolls, bout.defence, None))
    for purpose, deed, rolls, total, mark in sides:
        reading = say.ROLL(action=deed.spell or say.name_of(deed.action), total=total.text)
        marks = deed.inferred, mark == "critical", mark == "fumble"
        for roll in rolls:
            if roll is total.roll:
                yield RollUse(roll, deed.actor, purpose, reading, total.likely, *marks)
            else:
                yield RollUse(roll, deed.actor, purpose, say.SET_ASIDE())
