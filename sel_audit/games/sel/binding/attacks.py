"""A d100 that answers nothing is an attack: the one declared, or else one that is inferred."""

from sel_audit.events import Message
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.declarations import expire, go_on_casting, repeat
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Clash, Exchange, Pay
from sel_audit.games.sel.book import ANY_TIME
from sel_audit.games.sel.reading.lines import Line
from sel_audit.games.sel.reading.statements import Deed


def bind(floor: Floor, roll: Message) -> None:
    exchange = take_declared(floor) if floor.own_attacks() else _infer(floor, roll)
    exchange.rolls.append(roll)
    floor.place(Clash(exchange))


def is_answered(floor: Floor) -> bool:
    """Whether what follows this die treats it as an attack: a defence, or its wound die."""
    following = floor.next_roll
    if following is None or floor.is_wound_die(following):
        return floor.next_is_wound_die(of=floor.speaker)
    if following.speaker == floor.speaker or any(map(floor.is_attack, floor.ahead())):
        return False
    return not floor.declared.get(following.speaker or "")


def take_declared(floor: Floor) -> Exchange:
    exchange = floor.declared[floor.speaker].pop(0)
    deed = exchange.attack
    if deed.undone:
        deed.undone = None  # rolled all the same
        if floor.mended.get(deed.at.index, deed.at).speaker == floor.speaker:
            floor.mended.pop(deed.at.index, None)
    _begin(floor, exchange)
    return exchange


def _infer(floor: Floor, roll: Message) -> Exchange:
    actor, several = floor.actor(), len(floor.characters()) > 1
    deed = Deed("melee", roll, actor, Sureness.FIRM, inferred=True, guessed_actor=several)
    deed.leave = floor.use_grant(actor)
    if cast := floor.casts.get(actor):
        go_on_casting(deed, cast.attack)
        deed.inferred, deed.target = False, cast.attack.target
    elif last := floor.last_attacks.get(actor):
        repeat(deed, last)
    before = next(floor.behind(1), None)
    if before and before.message.speaker == floor.speaker:
        _use_words(floor, deed, before)
    exchange = Exchange(deed, victim=deed.target)
    _begin(floor, exchange)
    return exchange


def _use_words(floor: Floor, deed: Deed, line: Line) -> None:
    """The line just before an inferred attack was its declaration, in words that were not read."""
    rush = floor.last_deeds.get(floor.speaker)
    if rush and rush.at is line.message and rush.action == "move" and not rush.metres:
        # "Je fonce sur lui, 80": the run and the blow are one action.
        floor.withdraw(Pay, rush)
        if rush.figure and rush.figure.value == floor.book.costs["charge"]:
            deed.action, deed.at, deed.figure, deed.inferred = "charge", rush.at, rush.figure, False
    elif line.tokens and not any(isinstance(s, Deed) or s.plain for s in line.statements):
        floor.unread.add(line.message.index)
        deed.told = True


def _begin(floor: Floor, exchange: Exchange) -> None:
    deed, previous = exchange.attack, floor.exchange
    for other, queue in floor.declared.items():
        if queue and other != floor.speaker and _is_overtaken(queue[0].attack, deed):
            expire(floor, other)
    floor.guards = {
        other: guard
        for other, guard in floor.guards.items()
        if other != floor.speaker and _still_guards(guard, deed, previous)
    }
    floor.place_payment(deed, exchange)
    floor.casts.pop(deed.actor, None)
    if deed.action == "shot" and not deed.homonym:
        floor.shooters.add(deed.actor)
    floor.fighters[deed.actor] = None
    floor.last_attacks[deed.actor] = floor.last_deeds[floor.speaker] = deed
    floor.focus[floor.speaker] = deed.actor
    floor.exchange = exchange


def _is_overtaken(waiting: Deed, rolled: Deed) -> bool:
    """Only a Tir dégainé or an Arc de cercle may come between a declaration and its die."""
    if rolled.action in ANY_TIME and waiting.sureness >= Sureness.LIKELY:
        return False
    return waiting.at.index < rolled.at.index or waiting.sureness is Sureness.TALK


def _still_guards(guard: Deed, attack: Deed, previous: Exchange | None) -> bool:
    fresh = guard.sureness is Sureness.FIRM and (not previous or guard.at.index > previous.last_die)
    return fresh or guard.at.index > attack.at.index
