"""Decides what each die was for. A forged or wrong die still fills its slot."""

from collections import Counter

from sel_audit.events import Message
from sel_audit.games.sel.binding.declarations import expire, repeat
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Clash, Contest, Exchange, Initiative, Pay, Wound
from sel_audit.games.sel.book import ANY_TIME, BLOWS, DEFENCES, MISSILES
from sel_audit.games.sel.reading.statements import Claim, Deed, Sureness
from sel_audit.parsers.lexicon import NAME
from sel_audit.replay.dice import is_fair, roll_of

_LARGEST_SMALL_DIE = 20


def bind_roll(floor: Floor, roll: Message) -> None:
    speaker = roll.speaker
    if not speaker or _echoes_a_roll(floor, roll):
        return
    if _is_initiative(floor, roll, speaker):
        _initiative(floor, roll, speaker)
    else:
        floor.initiative, floor.initiative_called = None, False
        if _is_small_die(floor, roll, speaker):
            _small_die(floor, roll, speaker)
        elif _is_aside(floor, roll, speaker):
            return
        elif not _rolled_again(floor, roll, speaker) and not _defence(floor, roll, speaker):
            _attack(floor, roll, speaker)
    floor.last_roll = roll


def _echoes_a_roll(floor: Floor, roll: Message) -> bool:
    """Repeating a true roll in chat is no fault."""
    recent = floor.lines[max(0, floor.rank - 10) : floor.rank]
    return not roll.is_true_roll and any(
        line.message.is_true_roll and line.message.roll == roll.roll for line in recent
    )


def _is_aside(floor: Floor, roll: Message, speaker: str) -> bool:
    """A bystander's die, or an odd one that nobody asked for."""
    waiting = [exchange.attack for exchange in floor.declared.get(speaker, ())]
    words = [deed for deed in (*waiting, floor.guards.get(speaker)) if deed]
    if any(deed.sureness > Sureness.UNLIKELY for deed in words):
        return False
    own, aimed_at = set(floor.characters(speaker)), floor.exchange and floor.exchange.victim
    if len(floor.fighters) > 1 and not own & {*floor.fighters, aimed_at}:
        return True
    return roll_of(roll).high < floor.book.numbers["die"] // 2 and not floor.is_rolling_next(
        speaker
    )


def _is_initiative(floor: Floor, roll: Message, speaker: str) -> bool:
    waiting = floor.declared.get(speaker) or ()
    declared = any(exchange.attack.sureness > Sureness.NARRATED for exchange in waiting)
    following = floor.next_roll()
    faces = floor.book.numbers["initiative_die"]
    next_is_d20 = bool(following and roll_of(following).high == faces)
    if roll_of(roll).high == faces:
        if floor.initiative or floor.initiative_called or next_is_d20:
            return True
        return not declared and speaker not in floor.guards and not _wound_is_due(floor, speaker)
    if declared or floor.is_wound_die(roll):
        return False
    if floor.initiative:
        rolled = {message.speaker for _, message in floor.initiative.rolls}
        return speaker not in rolled or (next_is_d20 and floor.exchange is None)
    return floor.initiative_called or (next_is_d20 and floor.exchange is None)


def _initiative(floor: Floor, roll: Message, speaker: str) -> None:
    if floor.initiative is None:
        floor.initiative = Initiative()
        floor.moves.append(floor.initiative)
        floor.guards.clear()
        for other in list(floor.declared):
            expire(floor, other)
    rolls = floor.initiative.rolls
    characters = _in_stated_order(floor, speaker)
    done = Counter(actor for actor, _ in rolls)
    values = Counter(roll_of(message).value for _, message in rolls)
    tied = [a for a, message in rolls if a in characters and values[roll_of(message).value] > 1]
    actor = min(
        [name for name in characters if not done[name]] or tied or characters, key=done.__getitem__
    )
    rolls.append((actor, roll))
    floor.fighters[actor] = None


def _in_stated_order(floor: Floor, speaker: str) -> list[str]:
    """A referee rolls for their creatures in the order in which they last named them."""
    characters = floor.characters(speaker)
    if len(characters) > 1:
        for line in reversed(floor.lines[max(0, floor.rank - 30) : floor.rank]):
            named = [t.value for t in line.tokens if t.kind == NAME and t.value in characters]
            just_named = named and line is floor.lines[floor.rank - 1]
            if line.message.speaker == speaker and (len(set(named)) > 1 or just_named):
                return list(dict.fromkeys([*named, *characters]))
    return characters


def _is_small_die(floor: Floor, roll: Message, speaker: str) -> bool:
    high = roll_of(roll).high
    waiting = floor.declared.get(speaker)
    if waiting and floor.book.faces(waiting[0].attack.action) == high:
        return False
    if floor.is_wound_die(roll):
        return True
    contest = floor.contest
    if contest and contest.deed.numbers and not contest.rolls and not waiting:
        return speaker != contest.deed.at.speaker and _answers(floor, contest, speaker)
    if waiting or speaker in floor.guards:
        return False
    following = floor.next_roll()
    mended = floor.is_wound_die(following) and following and following.speaker == speaker
    due = _wound_is_due(floor, speaker)
    sorry = any(_is(said, "sorry", "reroll", "take_back") for said in floor.before_next_roll())
    return due and (high <= _LARGEST_SMALL_DIE or bool(mended and sorry))


def _wound_is_due(floor: Floor, speaker: str) -> bool:
    exchange = floor.exchange
    if not exchange or exchange.wound_rolls or exchange.attack.at.speaker != speaker:
        return False
    return bool(exchange.rolls) and is_fair(exchange.rolls[-1], floor.book.numbers["die"])


def _small_die(floor: Floor, roll: Message, speaker: str) -> None:
    contest, exchange = floor.contest, floor.exchange
    waiting = floor.declared.get(speaker)
    if contest and _answers(floor, contest, speaker):
        _contest_die(floor, contest, roll, speaker)
    elif waiting and _skips_its_d100(floor, waiting[0], speaker):
        moved_on = any(
            _attacks(floor, said) or _is(said, "hp", "loss", "graze", "pass")
            for said in floor.before_next_roll()
        )
        if floor.is_rolling_next(speaker) and not moved_on and not waiting[0].defence_rolls:
            _attack(floor, roll, speaker)
        else:
            _wound(floor, _take_declared(floor, speaker), roll)
    elif feinter := _feint_named_after(floor, speaker):
        floor.contest = Contest(feinter)
        _contest_die(floor, floor.contest, roll, speaker)
    elif exchange and _may_wound(floor, exchange, speaker):
        _wound(floor, exchange, roll)


def _answers(floor: Floor, contest: Contest, speaker: str) -> bool:
    if contest.rolls:
        return floor.last_roll is contest.rolls[-1] and floor.last_roll.speaker == speaker
    after = floor.exchange and floor.exchange.last_die > contest.deed.at.index
    return not after and (speaker != contest.deed.at.speaker or not _wound_is_due(floor, speaker))


def _contest_die(floor: Floor, contest: Contest, roll: Message, speaker: str) -> None:
    if not contest.rolls:
        if speaker != contest.deed.at.speaker:
            contest.victim = _victim_among(floor, contest.victim, speaker)
            floor.fighters[contest.victim] = None
            contest.caution = floor.cautions.pop(contest.victim, None)
        floor.fighters[contest.deed.actor] = None
        if contest.deed.action == "feint" and not floor.is_paid(contest.deed):
            floor.place(Pay(contest.deed))
        floor.moves.append(contest)
    contest.rolls.append(roll)


def _skips_its_d100(floor: Floor, declared: Exchange, speaker: str) -> bool:
    if declared.attack.sureness < Sureness.LIKELY or declared.attack.vague:
        return False
    return not _wound_is_due(floor, speaker) or bool(declared.defence_rolls)


def _feint_named_after(floor: Floor, speaker: str) -> Deed | None:
    if _wound_is_due(floor, speaker):
        return None
    for said in floor.before_next_roll():
        if isinstance(said, Deed) and said.action in ("feint", "ambush") and said.numbers:
            return Deed(said.action, said.at, said.actor, said.sureness, inferred=True)
    return None


def _may_wound(floor: Floor, exchange: Exchange, speaker: str) -> bool:
    if exchange.wound_rolls:
        return floor.last_roll is exchange.wound_rolls[-1] and floor.last_roll.speaker == speaker
    if speaker == exchange.attack.at.speaker:
        return True
    # Some tables let the victim or the referee roll it; but only straight after the attack.
    own = exchange.victim in floor.characters(speaker) or speaker in floor.cast.referees
    between = floor.since(floor.last_roll) if floor.last_roll else ()
    return own and not any(line.message.speaker != speaker for line in between)


def _wound(floor: Floor, exchange: Exchange, roll: Message) -> None:
    if not exchange.wound_rolls:
        if not exchange.rolls:
            floor.place(Clash(exchange))
        floor.moves.append(Wound(exchange))
    exchange.wound_rolls.append(roll)
    floor.exchange = exchange


def _rolled_again(floor: Floor, roll: Message, speaker: str) -> bool:
    exchange = floor.exchange
    if not exchange or exchange.wound_rolls:
        return False
    attacks = exchange.attack.at.speaker == speaker
    slot = exchange.rolls if attacks else exchange.defence_rolls
    if not slot or slot[-1].speaker != speaker or not _is_second_try(floor, slot[-1], attacks):
        return False
    for waiting in floor.declared.pop(speaker, ()):
        floor.withdraw(Pay, waiting.attack)
    floor.guards.pop(speaker, None)
    slot.append(roll)
    floor.place(Clash(exchange))
    return True


def _is_second_try(floor: Floor, first: Message, attacks: bool) -> bool:
    speaker = first.speaker or ""
    between = list(floor.since(first))
    said = [statement for line in between for statement in line.statements]
    waiting = floor.declared.get(speaker, ())
    declared = any(w.attack.sureness > Sureness.UNLIKELY and not w.attack.vague for w in waiting)
    asked = any(_is(statement, "reroll") for statement in said)
    if not is_fair(first, floor.book.numbers["die"]):
        sorry = any(_is(statement, "sorry", "take_back", "refusal") for statement in said)
        return asked or sorry or (floor.last_roll is first and not declared)
    moved_on = any(_is(statement, "pass", "round") for statement in said)
    recasts = any(w.attack.action == "spell" for w in waiting)
    defended_anew = (
        declared
        and floor.exchange
        and floor.exchange.defence_rolls
        and _is_answered(floor, speaker)
        and not floor.is_wound_die(floor.next_roll())
    )
    if asked and not (moved_on or recasts or defended_anew):
        return attacks or not declared
    if attacks and not declared and _reuses_the_defence(floor):
        return True
    if declared or waiting or floor.last_roll is not first or floor.awaited(but=speaker):
        return False
    after = list(floor.before_next_roll())
    if any(_is(statement, "keep", "reroll") for statement in after):
        return True
    if any(_attacks(floor, statement) and statement.at.speaker == speaker for statement in after):
        return (
            not _is_answered(floor, speaker)
            and not between
            and any(isinstance(s, Claim) for s in after[:1])
        )
    if attacks and floor.exchange:
        settled = any(
            _is(statement, "miss", "hit", "no_defence", "hp", "fumble") for statement in said
        )
        # A blow that nobody has answered yet is not over, whatever is said meanwhile.
        unanswered = (
            floor.exchange.attack.action in BLOWS
            and roll_of(first).value > floor.book.numbers["fumble"]
        )
        return not settled and (
            unanswered or not any(line.message.speaker == speaker for line in between)
        )
    return not _is_answered(floor, speaker)


def _reuses_the_defence(floor: Floor) -> bool:
    """Whether an attacker who lost sets a new roll against the same defence: "87 contre 51"."""
    exchange, roll = floor.exchange, roll_of(floor.lines[floor.rank].message)
    if not exchange or not exchange.defence_rolls:
        return False
    rival = roll_of(exchange.defence_rolls[-1]).value
    said = [claim for claim in floor.before_next_roll() if isinstance(claim, Claim)]
    if any(claim.kind == "versus" and claim.value == rival for claim in said):
        return True
    turns_the_tables = roll_of(exchange.rolls[0]).value < rival < roll.value
    quoted = any(claim.value == roll.value for claim in said) and any(
        claim.kind == "hit" for claim in said
    )
    return (
        turns_the_tables
        and quoted
        and floor.is_wound_die(floor.next_roll())
        and not any(claim.kind == "no_defence" for claim in said)
    )


def _is_answered(floor: Floor, speaker: str) -> bool:
    """Whether what follows this die treats it as an attack: a defence, or its wound die."""
    following = floor.next_roll()
    if following is None:
        return False
    if floor.is_wound_die(following):
        return following.speaker == speaker
    after = list(floor.before_next_roll())
    if following.speaker == speaker or any(_attacks(floor, statement) for statement in after):
        return False
    return not floor.declared.get(following.speaker or "")


def _defence(floor: Floor, roll: Message, speaker: str) -> bool:
    guard = floor.guards.get(speaker)
    exchange = _undefended(floor, speaker)
    if exchange is None:
        following = floor.next_roll()
        ahead = following and following.speaker != speaker and not floor.is_wound_die(following)
        firm = guard and guard.sureness > Sureness.NARRATED and not floor.declared.get(speaker)
        if not (guard and firm and not floor.early_defence):
            return False
        floor.early_defence = (floor.guards.pop(speaker), roll) if ahead else None
        return True
    if not _defends(floor, exchange, guard, speaker):
        return False
    floor.guards.pop(speaker, None)
    waiting = floor.declared.get(speaker)
    if waiting and waiting[0].attack.sureness <= Sureness.NARRATED:
        expire(floor, speaker)
    _add_defence(floor, exchange, guard, roll)
    return True


def _undefended(floor: Floor, speaker: str) -> Exchange | None:
    """Someone else's attack that this speaker could still answer."""
    rolled, awaited = floor.exchange, floor.awaited(but=speaker)
    if rolled and (
        rolled.defence_rolls or rolled.wound_rolls or rolled.attack.at.speaker == speaker
    ):
        rolled = None
    if rolled and awaited and awaited.attack.at.index > rolled.last_die:
        following = floor.next_roll()
        if following and following.speaker == awaited.attack.at.speaker:
            rolled = rolled if floor.is_wound_die(following) else None
    return rolled or (awaited if awaited and not awaited.defence_rolls else None)


def _defends(floor: Floor, exchange: Exchange, guard: Deed | None, speaker: str) -> bool:
    attack = exchange.attack
    own = [w.attack for w in floor.declared.get(speaker, ()) if w.attack.sureness > Sureness.TALK]
    if guard and guard.sureness > Sureness.NARRATED:
        return not any(
            d.sureness is Sureness.FIRM
            and d.at.index > max(guard.at.index, exchange.last_die)
            and attack.action not in BLOWS
            for d in own
        )
    following = floor.next_roll()
    attacker_next = bool(following and following.speaker == attack.at.speaker)
    if attacker_next and floor.is_wound_die(following) and exchange.rolls:
        return True
    if any(deed.sureness > Sureness.NARRATED for deed in own) or attack.heals:
        return False
    if guard and guard.sureness > Sureness.TALK:
        return True
    if not exchange.rolls:
        return attacker_next and not own and attack.action != "spell" and not attack.vague
    after = [said for said in floor.before_next_roll() if said.at.speaker == speaker]
    if any(_is(said, "dodged", "parried") or _is_defence(said) for said in after):
        return True
    if exchange.said("no_defence") or (
        exchange.victim
        and exchange.victim not in floor.characters(speaker)
        and attack.sureness > Sureness.NARRATED
    ):
        return False
    if attack.action in BLOWS and not own:
        return not (floor.is_wound_die(following) and following and following.speaker == speaker)
    if _is_answered(floor, speaker) or any(_attacks(floor, said) for said in after):
        return False
    return bool(guard) or attack.action not in MISSILES or attack.inferred


def _add_defence(floor: Floor, exchange: Exchange, guard: Deed | None, roll: Message) -> None:
    speaker = roll.speaker or ""
    named = guard.actor if guard and not guard.guessed_actor else None
    victim = named or _victim_among(floor, exchange.victim, speaker)
    defence = guard or Deed("defend", roll, victim, Sureness.FIRM)
    defence.actor = exchange.victim = victim
    attack = exchange.attack
    if attack.action != "melee" and (
        attack.vague or attack.inferred or _is_figurative(floor, attack)
    ):
        if attack.action in MISSILES or (attack.action == "spell" and defence.action == "parry"):
            attack.action, attack.spell = "melee", None
    exchange.defence = defence
    exchange.defence_rolls.append(roll)
    floor.fighters[victim] = floor.fighters[attack.actor] = None
    if not floor.is_paid(attack):
        floor.place(Pay(attack, exchange))
    floor.place(Pay(defence, exchange))
    floor.place(Clash(exchange))
    floor.exchange = exchange


def _is_figurative(floor: Floor, attack: Deed) -> bool:
    if attack.action == "spell":
        return attack.sureness <= Sureness.NARRATED
    return (
        attack.homonym and attack.sureness < Sureness.LIKELY and attack.actor not in floor.shooters
    )


def _victim_among(floor: Floor, target: str | None, speaker: str) -> str:
    return target if target and target in floor.characters(speaker) else floor.acting_for(speaker)


def _attack(floor: Floor, roll: Message, speaker: str) -> None:
    exchange = (
        _take_declared(floor, speaker)
        if floor.declared.get(speaker)
        else _inferred(floor, roll, speaker)
    )
    exchange.rolls.append(roll)
    if early := floor.early_defence:
        floor.early_defence = None
        _add_defence(floor, exchange, *early)
    floor.place(Clash(exchange))


def _take_declared(floor: Floor, speaker: str) -> Exchange:
    exchange = floor.declared[speaker].pop(0)
    _begin(floor, exchange, speaker)
    return exchange


def _inferred(floor: Floor, roll: Message, speaker: str) -> Exchange:
    characters = floor.characters(speaker)
    actor = floor.acting_for(speaker)
    deed = Deed(
        "melee", roll, actor, Sureness.FIRM, inferred=True, guessed_actor=len(characters) > 1
    )
    if cast := floor.casts.get(actor):
        deed.action, deed.spell, deed.heals = "spell", cast.attack.spell, cast.attack.heals
        deed.inferred, deed.instalment, deed.target = False, True, cast.attack.target
    elif last := floor.last_attacks.get(actor):
        repeat(deed, last)
    before = floor.lines[floor.rank - 1] if floor.rank else None
    rush = floor.last_deeds.get(speaker)
    if rush and before and rush.at is before.message and rush.action == "move" and not rush.metres:
        # "Je fonce sur lui, 80": the run and the blow are one action.
        floor.withdraw(Pay, rush)
        if rush.figure and rush.figure.value == floor.book.costs["charge"]:
            deed.action, deed.at, deed.figure, deed.inferred = "charge", rush.at, rush.figure, False
    if (
        before
        and before.message.speaker == speaker
        and before.tokens
        and not any(isinstance(s, Deed) or s.plain for s in before.statements)
    ):
        floor.unread[before.message.index] = before.message
    deed.leave = floor.grants.pop(actor, None) or floor.grants.pop(None, None)
    exchange = Exchange(deed, victim=deed.target)
    _begin(floor, exchange, speaker)
    return exchange


def _begin(floor: Floor, exchange: Exchange, speaker: str) -> None:
    deed = exchange.attack
    if deed.undone and deed.undone.index < floor.lines[floor.rank].message.index:
        deed.undone = None  # rolled all the same
        if floor.mended.get(deed.at.index, deed.at).speaker == speaker:
            floor.mended.pop(deed.at.index, None)
    for other, queue in floor.declared.items():
        stale = queue and (
            deed.action not in ANY_TIME or queue[0].attack.sureness < Sureness.LIKELY
        )
        if (
            other != speaker
            and stale
            and (
                queue[0].attack.at.index < deed.at.index
                or queue[0].attack.sureness is Sureness.TALK
            )
        ):
            expire(floor, other)
    previous = floor.exchange
    floor.guards = {
        other: guard
        for other, guard in floor.guards.items()
        if other != speaker and (guard.at.index > deed.at.index or _is_fresh(guard, previous))
    }
    if not floor.is_paid(deed):
        floor.place(Pay(deed, exchange))
    floor.casts.pop(deed.actor, None)
    if deed.action == "shot" and not deed.homonym:
        floor.shooters.add(deed.actor)
    floor.fighters[deed.actor] = None
    floor.last_attacks[deed.actor] = floor.last_deeds[speaker] = deed
    floor.focus[speaker] = deed.actor
    floor.exchange = exchange


def _is_fresh(guard: Deed, previous: Exchange | None) -> bool:
    return guard.sureness is Sureness.FIRM and (not previous or guard.at.index > previous.last_die)


def _is(said: Deed | Claim, *kinds: str) -> bool:
    return isinstance(said, Claim) and said.kind in kinds


def _is_defence(said: Deed | Claim) -> bool:
    return isinstance(said, Deed) and said.action in DEFENCES and said.sureness > Sureness.TALK


def _attacks(floor: Floor, said: Deed | Claim) -> bool:
    return (
        isinstance(said, Deed)
        and said.action in floor.book.rolled
        and said.sureness > Sureness.UNLIKELY
    )
