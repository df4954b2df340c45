"""Sheets, and what they decide before the roll: who attacks first, and what a weapon is worth."""

from itertools import pairwise

from sel_audit.events import ACTOR, Act, Open, join, verbatim
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.table import ActionRoll, Post, Table


def learn(table: Table, post: Post, sheet: Act) -> None:
    """Only the game master overrules what is known, and never by merely misquoting a Vitesse."""
    if not sheet.actor or not (post.by_referee or sheet.actor == post.author):
        return
    character = table[sheet.actor]
    if sheet.flag("altered") and post.by_referee:
        character.speed = None
    source = character.sources.get("speed")
    is_open = character.speed is None or (source and sheet.is_sure and not source.is_sure)
    if is_open and (speed := sheet.number("speed")) is not None:
        character.speed, character.sources["speed"] = speed, sheet
    for role in ("can", "cannot"):
        for trait in sheet.words(role):
            known = character.traits.get(trait)
            is_firm = trait not in character.sources or character.sources[trait].is_sure
            overrules = sheet.is_sure and (
                not is_firm or (post.by_referee and known != (role == "can"))
            )
            if known is None or overrules:
                character.traits[trait], character.sources[trait] = role == "can", sheet


def check_first(table: Table, post: Post, act: Act) -> None:
    """The higher Vitesse attacks first. A player who claims otherwise answers for it."""
    name = act.actor
    if not name or name == table.hand or _is_overtaken(post, act):
        return
    if not post.by_referee and (table.wounds or name != post.author):
        return
    creatures = (c.name for c in table.characters.values() if c.is_creature and not c.out)
    players = [table[other] for other in table.waiting if other != name]
    keen = [c.name for c in players if c.speed is not None or c.chosen or table.waiting[c.name] > 1]
    foes = [foe for foe in act.targets or (*(keen or table.waiting), *creatures) if foe != name]
    was_struck = bool(table.hand) and name in table.brawlers  # by a blow whose dice were hidden
    if post.by_referee:
        table.brawlers, table.hand = [name, *dict.fromkeys(foes)], name
        table.step(act.at, name, wording.FIRST(name=name), "first_attack")
    wound = table[name].wound
    is_riposte = name in table.riposters or (wound and (wound.riposte or wound in table.wounds))
    if not is_riposte and all(wound.victim for wound in table.wounds):
        _compare(table, act, foes, wording.A_RIPOSTE(act.at) if was_struck else None)


def check_opener(table: Table, roll: ActionRoll, victim: str) -> None:
    """Where nobody was said to go first, a brawl's first roll and its wound show who did."""
    foe = table.likely_opponent(victim)
    is_first = not any(c.wound for c in table.characters.values()) and not table.riposters
    if foe and is_first and roll.proof and roll.succeeded is not None and not table.hand:
        name, other = (foe, victim) if roll.succeeded else (victim, foe)
        if roll.is_guessed or roll.who in (None, name):
            _compare(table, Act(roll.proof[0].at, "first", name).doubted("guessed"), [other], None)


def _compare(table: Table, act: Act, foes: list[str], doubt: Open | None) -> None:
    """Onlookers have no Vitesse that matters."""
    first, post = table[act.actor or ""], table.post_of[act.at.index]
    timed = [table[foe] for foe in foes if table[foe].speed is not None]
    if first.speed is None or len(timed) < max(len(foes), 1):
        table.cannot_check(wording.NO_SPEED())
    slowest = min(timed, key=lambda foe: foe.speed or 0, default=first)
    foe = min((foe for foe in timed if foe.chosen), key=lambda foe: foe.speed or 0, default=slowest)
    if first.speed is None or (foe.speed or 0) <= first.speed or _was_claimed(table, act):
        return
    is_all = len(timed) == len(foes) and (slowest.speed or 0) > first.speed
    table.report(
        "wrong-first-attacker",
        act,
        wording.SLOWER_FIRST(name=first.name, speed=first.speed, foe=foe.name, foe_speed=foe.speed),
        first.sources.get("speed"),
        foe.sources.get("speed"),
        opens=[
            wording.SURPRISE(act.at) if act.flag("surprise") else None,
            None if is_all else wording.OTHER_FOE(act.at, name=foe.name),
            doubt,
        ],
        excused=act.flag("surprise") and post.by_referee,
    )


def _is_overtaken(post: Post, act: Act) -> bool:
    """Whether, before any figure, the post gives the attack to another, or more plainly."""
    order = post.from_line(act, "first", "threshold", "roll", "damage")
    following = (b for a, b in pairwise(order) if a is act and b.kind == "first")
    return any(
        not act.is_sure if b.actor == act.actor else b.actor in act.targets or not act.targets
        for b in following
    )


def _was_claimed(table: Table, act: Act) -> bool:
    """The game master only follows a claim that is already on record."""
    recent = table.journal.findings[-len(table.characters) :]
    claims = (f for f in recent if f.rule == "wrong-first-attacker" and f.actor in table.waiting)
    return any(claim.actor == act.actor for claim in claims)


class Levels:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._slips: set[tuple[str | None, str, int]] = set()  # said again, a slip is still one

    def check(self, act: Act) -> None:
        table, kind, amount = self._table, act.word("weapon"), act.number("value")
        if kind is None or amount is None:
            return
        holder = table[act.actor] if act.actor else None
        skill, source = act.flag("skilled") or (False if act.flag("unskilled") else None), None
        if skill is None and holder:
            skill, source = holder.traits.get(kind), holder.sources.get(kind)
        if holder:
            holder.is_armed = True
        levels = {True: table.numbers[kind], False: table.numbers["unskilled"]}
        due = list(levels.values()) if skill is None else [levels[skill]]
        weapon, shown = wording.weapon(kind, skill), f"{amount:+}"
        table.step(act.at, act.actor, wording.LEVEL(weapon=weapon, amount=shown), "weapon")
        is_right = amount in due or (act.flag("unsigned") and abs(amount) in map(abs, due))
        if is_right or (act.actor, kind, amount) in self._slips:
            return
        self._slips |= {(act.actor, kind, amount), (None, kind, amount)}
        levels_due = join([verbatim(f"{level:+}") for level in due], " / ")
        text = wording.WRONG_LEVEL(amount=shown, weapon=weapon, due=levels_due)
        unused = wording.UNUSED_WEAPON(act.at) if amount == 0 and skill is not False else None
        act = act if amount in levels.values() else act.confirmed(ACTOR)  # wrong for anybody
        is_malus = amount == levels[False] and (source or act.flag("skilled"))
        unskilled = wording.UNSKILLED(act.at) if is_malus else None  # a denial is easily missed
        table.report("wrong-level", act, text, source, opens=[unused, unskilled])
