"""Sheets, and what they decide before the roll: who attacks first, and what a weapon is worth."""

from itertools import pairwise

from sel_audit.events import ACTOR, Act, join, verbatim
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.table import Post, Table


def learn(table: Table, post: Post, sheet: Act) -> None:
    """Only the game master overrules what is known, and never by merely misquoting a Vitesse."""
    if not sheet.actor or not (post.by_referee or sheet.actor == post.author):
        return
    character = table[sheet.actor]
    if sheet.flag("altered") and post.by_referee:
        character.speed = None
    if character.speed is None and (speed := sheet.number("speed")) is not None:
        character.speed, character.sources["speed"] = speed, sheet
    for role in ("can", "cannot"):
        for trait in sheet.words(role):
            known = character.traits.get(trait)
            if known is None or (post.by_referee and known != (role == "can")):
                character.traits[trait], character.sources[trait] = role == "can", sheet


def check_first(table: Table, post: Post, act: Act) -> None:
    """The higher Vitesse attacks first. A player who claims otherwise answers for it."""
    name = act.actor
    if not name or name == table.hand or _is_overtaken(post, act):
        return
    if not post.by_referee and (table.wounds or name != post.author):
        return
    creatures = (c.name for c in table.characters.values() if c.is_creature and not c.out)
    foes = [foe for foe in act.targets or (*table.waiting, *creatures) if foe != name]
    was_struck = bool(table.hand) and name in table.brawlers  # by a blow whose dice were hidden
    if post.by_referee:
        if table.hand and not (table.last_roll and table.last_roll.is_opposed):
            post.mends["wrong-first-attacker"] = act
        table.brawlers, table.hand = [name, *dict.fromkeys(foes)], name
        table.step(act.at, name, wording.FIRST(name=name), "first_attack")
    first = table[name]
    if name in table.riposters:
        return
    is_riposte = first.wound and (first.wound.riposte or first.wound in table.wounds)
    if (
        is_riposte
        or any(not wound.victim for wound in table.wounds)
        or _was_claimed(table, post, act)
    ):
        return
    if first.speed is None or not foes or any(table[foe].speed is None for foe in foes):
        table.cannot_check(wording.NO_SPEED())
        return
    foe = min((table[foe] for foe in foes), key=lambda foe: foe.speed or 0)
    if (foe.speed or 0) > first.speed:
        table.report(
            "wrong-first-attacker",
            act,
            wording.SLOWER_FIRST(name=name, speed=first.speed, foe=foe.name, foe_speed=foe.speed),
            first.sources.get("speed"),
            foe.sources.get("speed"),
            opens=[
                wording.SURPRISE(act.at) if act.flag("surprise") else None,
                wording.A_RIPOSTE(act.at) if was_struck else None,
            ],
            excused=act.flag("surprise") and post.by_referee,
        )


def _is_overtaken(post: Post, act: Act) -> bool:
    """Whether, before any figure, the post goes on to give the attack to another."""
    order = post.from_line(act, "first", "threshold", "roll", "damage")
    following = [after for before, after in pairwise(order) if before is act]
    return any(other.kind == "first" and other.actor != act.actor for other in following)


def _was_claimed(table: Table, post: Post, act: Act) -> bool:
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
        levels = {True: table.numbers[kind], False: table.numbers["unskilled"]}
        due = list(levels.values()) if skill is None else [levels[skill]]
        weapon, shown = wording.weapon(kind, skill), f"{amount:+}"
        table.step(act.at, act.actor, wording.LEVEL(weapon=weapon, amount=shown), "weapon")
        is_right = amount in due or (act.flag("unsigned") and abs(amount) in map(abs, due))
        if is_right and any((act.actor, kind, slip) in self._slips for slip in range(-5, 6)):
            table.post_of[act.at.index].mends["wrong-level"] = act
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
