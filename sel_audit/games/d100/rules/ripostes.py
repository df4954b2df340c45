"""What the wounded may still do. A riposte is judged late: its willpower roll may follow it."""

from sel_audit.events import Act, Text
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.table import Character, Post, Table, Wound

_MILD = ("bruise", "scratches", "open_wound")
_SOON = 4  # posts within which the game master may go back on a fatal roll


def hear(table: Table, post: Post, act: Act) -> None:
    wound = table.wound_of(act.actor)
    if not wound or not wound.victim or wound.is_answered:
        return
    if not post.by_referee and wound.victim != post.author:
        return
    table.hand = wound.victim if act.is_sure or post.by_referee else table.hand
    if earlier := wound.riposte:
        is_request = earlier.flag("declared") or earlier.flag("awaits")
        if post.by_referee:  # the game master read it so too
            is_players = not table.post_of[earlier.at.index].by_referee
            wound.riposte = earlier.confirmed() if is_players and act.is_sure else earlier
        elif (act.is_sure and not earlier.is_sure) or (is_request and _has_failed(wound)):
            wound.riposte = act
        return
    wound.riposte = act
    roll = table.last_roll
    if roll and roll.proof and not roll.is_will and roll.post is not post:
        is_theirs = roll.is_guessed or roll.is_opposed or roll.who in (None, wound.victim)
        wound.guess = wound.guess or (wording.LATER_ROLL(roll.proof[-1].at) if is_theirs else None)
    reading = wording.RIPOSTE(name=wound.victim, roll=wound.value)
    table.step(act.at, wound.victim, reading, "riposte", table.opponent(wound.victim))


def _has_failed(wound: Wound) -> bool:
    return wound.will is not None and wound.will.succeeded is False


def settle(table: Table, has_resumed: bool) -> None:
    """`has_resumed`: the game master has gone on to another roll."""
    for character in table.characters.values():
        wound = character.wound
        if wound and wound.riposte and not wound.is_answered:
            wound.is_answered = True
            if text := _fault(table, wound, character):
                _report(table, wound, wound.riposte, character, text, has_resumed)


def _fault(table: Table, wound: Wound, victim: Character) -> Text | None:
    free, limit = table.numbers["free_riposte"], table.numbers["tough_riposte"]
    values = {"name": victim.name, "roll": wound.value, "free": free, "limit": limit}
    if wound.value <= free:
        return None
    if wound.value > limit:
        return wording.TOO_HURT(**values)
    if victim.traits.get("tough") is False:
        return wording.NOT_TOUGH(**values)
    if "tough" not in victim.traits:
        table.cannot_check(wording.NO_TOUGHNESS())
    if _has_failed(wound):
        return wording.WILL_FAILED(**values)
    is_rolled = wound.will and (wound.will.succeeded or wound.will.value)
    return None if is_rolled else wording.NO_WILL(**values)


def _report(
    table: Table, wound: Wound, act: Act, victim: Character, text: Text, has_resumed: bool
) -> None:
    post, will = table.post_of[act.at.index], wound.will
    precedes_will = not (will and will.succeeded is not None and will.post.rank <= post.rank)
    is_request = precedes_will and (act.flag("declared") or act.flag("awaits"))
    opens = [wound.guess, wound.doubt]
    if text.phrase is wording.WILL_FAILED:
        if is_request:
            return
        opens += [wording.DROPPED(act.at)] if precedes_will else []
    elif text.phrase is wording.NO_WILL:
        is_passed_over = any(
            later.by_referee for later in table.posts[post.rank + 1 : post.rank + _SOON]
        )
        if is_request and not has_resumed and (act.flag("awaits") or not is_passed_over):
            return
        opens += [wording.HIDDEN_WILL(act.at)] if is_request or post.by_referee else []
    is_imposed = post.by_referee and not victim.is_creature
    if is_imposed or (wound.follows_riposte and not act.flag("declared") and not post.by_referee):
        opens.append(wording.RETOLD(act.at, name=victim.name))
    opens += [wording.BENT(wound.act.at)] if wound.called in _MILD else []
    is_granted_will = will and will.succeeded and wound.value <= table.numbers["tough_riposte"]
    table.report(
        "illegal-riposte",
        act,
        text,
        wound.act,
        victim.sources.get("tough") if text.phrase is wording.NOT_TOUGH else None,
        *(will.proof if will else ()),
        opens=opens,
        actor=victim.name,
        excused=bool(is_granted_will),
    )


def rule_on_fate(table: Table, act: Act) -> None:
    """The game master puts someone out of the fight, or brings them back."""
    wound = table.wound_of(None)
    if act.kind == "revived" or act.number("hp"):
        for character in [table[act.actor]] if act.actor else table.characters.values():
            character.out = None
    elif name := act.actor or (wound and wound.victim):
        character = table[name]
        character.has_told_fall &= character.out is not None
        character.out = character.out if character.out and not act.is_sure else act
        table.step(act.at, name, wording.OUT(name=name))


def check_out(table: Table, post: Post) -> None:
    """The first post of one who is out may go back over the brawl, and tell their fall."""
    author = table[post.author]
    deeds = post.of_kind("deed", "riposte")
    had_told, author.has_told_fall = author.has_told_fall, author.has_told_fall or bool(post.acts)
    if not deeds:
        return
    act = max(deeds, key=lambda act: act.is_sure)
    falls = any(fall.at.index >= deeds[-1].at.index for fall in post.of_kind("out"))
    if had_told or not falls:
        text, wound = wording.ACTS_WHILE_OUT(name=author.name), author.wound
        opens = [wound.guess, wound.doubt] if wound and wound.act is author.out else []
        since = table.post_of[author.out.at.index].rank if author.out else post.rank
        rulings = (p for p in table.posts[since : post.rank][:_SOON] if p.by_referee)
        undoings = [a for p in rulings for a in p.of_kind("reroll", "take_back", "refusal")]
        opens += [wording.BENT(undoing.at) for undoing in undoings[-1:]]
        table.report("acts-while-out", act, text, author.out, opens=opens)
        author.out = None
