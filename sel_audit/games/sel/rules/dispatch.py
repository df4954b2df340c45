"""Hands each move to its rule."""

from sel_audit.games.sel import wording as say
from sel_audit.games.sel.rules import (
    balances,
    clash,
    contests,
    health,
    magic,
    payment,
    rounds,
    turns,
    upkeep,
    wounds,
)
from sel_audit.games.sel.rules.binding.moves import (
    Clash,
    Contest,
    Initiative,
    Move,
    Pay,
    Said,
    Wound,
)
from sel_audit.games.sel.rules.facts import Facts
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter, Table
from sel_audit.replay.journal import Journal


def play_move(facts: Facts, table: Table, move: Move, journal: Journal) -> None:
    play = Play(facts, table, journal)
    match move:
        case Pay():
            payment.pay(play, move)
        case Clash():
            clash.clash(play, move.exchange)
        case Said():
            _said(play, move)
        case Wound():
            wounds.wound(play, move.exchange)
        case Contest():
            contests.contest(play, move)
        case Initiative():
            rounds.initiative(play, move)


def _said(play: Play, said: Said) -> None:
    claim, fighter = said.claim, play.fighter(said.who)
    if claim.kind == "round":
        rounds.call_round(play, claim)
    elif claim.kind == "interruption":
        for other in play.table.fighters.values():
            other.may_calm = True
    elif fighter is None:
        return
    elif claim.kind in ("balance", "balance_hint", "have", "funds", "pool"):
        balances.stated_balance(play, fighter, said)
    elif claim.kind in ("hp", "hp_hint", "loss", "graze", "out"):
        health.stated_health(play, fighter, said)
    elif claim.kind in ("pass", "delay"):
        turns.yield_hand(play, fighter, claim)
    elif claim.kind == "upkeep":
        upkeep.stated_upkeep(play, fighter, said)
    else:
        _of_themselves(play, fighter, said)


def _of_themselves(play: Play, fighter: Fighter, said: Said) -> None:
    claim = said.claim
    match claim.kind:
        case "grant":
            fighter.favoured = claim.at
            play.step(claim.at, fighter.name, say.GRANTED(actor=fighter.name))
        case "health":
            health.set_health(play, fighter, said)
        case "healed":
            fighter.heal()
        case "keeps_weapon":
            balances.keep_weapon(play, fighter, claim)
        case "keeps_pa":
            fighter.claims_pa = fighter.parried is not None
        case "skips":
            fighter.admits_stun = True
        case "drop_cast" if fighter.cast:
            magic.abandon(play, fighter)
            play.step(claim.at, fighter.name, say.CAST_DROPPED())
        case "fatigue":
            magic.stated_fatigue(play, fighter, said)
        case "gone" if play.facts.last_active.get(fighter.name, 0) <= claim.at.index:
            fighter.left = True
            play.step(claim.at, fighter.name, say.LEAVES(actor=fighter.name))
