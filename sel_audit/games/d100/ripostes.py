"""Ripostes. One is judged only when play moves on, since its willpower roll may come after it."""

from sel_audit.events import Text
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.riposte_cues import asks_will, is_made, told_riposte
from sel_audit.games.d100.table import Character, Claim, Table, Wound
from sel_audit.replay.forum.prose import Post, Sentence


def wound_of(table: Table, name: str | None) -> Wound | None:
    """The open wound that a sentence about `name` concerns."""
    theirs = [wound for wound in table.wounds if wound.victim == name]
    return (theirs or table.wounds)[-1] if table.wounds else None


def hear_master(table: Table, sentence: Sentence, subject: str | None) -> None:
    words, wound = sentence.words, wound_of(table, subject)
    ranks = words.ranks("riposte", "to_riposte")
    if not wound or wound.settled or not ranks:
        return
    rank = ranks[0]
    after = words.between(rank, words.span(rank)[1] + 3)
    if words.denies(rank) or words.clause(rank).has("unable") or after.has("negation", "unable"):
        _refuse(table, wound, sentence)
    elif words.has("may", "leave"):
        needs_will = words.has("will") and not all(map(words.denies, words.ranks("will")))
        if not needs_will and not words.has("tries", "band"):
            wound.permit = sentence.at
    elif is_made(words, rank) and not words.has("will", "band"):
        table.riposter = wound.victim
        if wound.claim:
            wound.claim.sure |= not wound.claim.by_referee  # the game master read it so too
        elif wound.victim:
            _claim(table, wound, sentence, by_referee=True, sure=wound.victim in words.names)


def _refuse(table: Table, wound: Wound, sentence: Sentence) -> None:
    if wound.claim and not wound.claim.by_referee and wound.victim:
        if message := _fault(table, wound, table.character(wound.victim)):
            at = wound.claim.sentence.at
            table.record.report(
                "illegal-riposte", wound.victim, at, message, wound.at, sentence.at, note=True
            )
        wound.claim = table.riposter = None


def hear_player(table: Table, post: Post) -> None:
    author = table.author(post)
    wound = author.wound
    if not wound or wound.settled or (wound.claim and not _was_turned_down(wound, wound.claim)):
        return
    declared = any(sentence.words.asserts("to_riposte", "riposte") for sentence in post.asides)
    if declared:
        table.riposter = wound.victim
    if told := told_riposte(post, author.name, retells=wound.after_riposte):
        _claim(table, wound, told.sentence, by_referee=False, sure=told.sure)
        assert wound.claim is not None
        wound.claim.declared = declared
        wound.claim.awaits_will = asks_will(post) and not wound.claim.after_will


def _was_turned_down(wound: Wound, claim: Claim) -> bool:
    """A riposte asked for before a willpower roll that failed: telling it now is a new claim."""
    is_request = (claim.sentence.aside or claim.awaits_will) and not claim.after_will
    return is_request and wound.will is not None and wound.will.succeeded is False


def _claim(table: Table, wound: Wound, sentence: Sentence, by_referee: bool, sure: bool) -> None:
    after_will = bool(wound.will and wound.will.succeeded is not None)
    wound.claim = Claim(sentence, by_referee, sure, after_will)
    table.riposter = wound.victim
    target = table.opponent(wound.victim)
    reading = say.RIPOSTE(name=wound.victim, roll=wound.roll)
    table.record.step(sentence.at, wound.victim, reading, "riposte", target=target)


def settle(table: Table, resumed: bool) -> None:
    """`resumed`: the game master has gone on to another roll."""
    for character in table.characters.values():
        wound = character.wound
        if not wound or wound.settled or not wound.claim:
            continue
        wound.settled = True
        if message := _fault(table, wound, character):
            _report(table, wound, wound.claim, character, message, resumed)


def _fault(table: Table, wound: Wound, victim: Character) -> Text | None:
    free, limit = table.numbers["free_riposte"], table.numbers["tough_riposte"]
    if wound.roll <= free:
        return None
    values = {"name": victim.name, "roll": wound.roll, "free": free, "limit": limit}
    if wound.roll > limit:
        return say.TOO_HURT(**values)
    if victim.tough is False:
        return say.NOT_TOUGH(**values)
    if victim.tough is None:
        table.record.not_checked(say.NO_TOUGHNESS())
    will = wound.will
    if will and will.succeeded is False:
        return say.WILL_FAILED(**values)
    return None if will and (will.succeeded or will.roll) else say.NO_WILL(**values)


def _report(
    table: Table, wound: Wound, claim: Claim, victim: Character, message: Text, resumed: bool
) -> None:
    needs_will = message.phrase in (say.NO_WILL, say.WILL_FAILED)
    words = claim.sentence.words
    is_request = claim.sentence.aside or (words.has("me") and words.breaks_at(2))  # "je riposte"
    waives_will = claim.by_referee or claim.after_will or words.has("will")
    only_asked = claim.awaits_will or (is_request and not waives_will)
    if needs_will and only_asked and (not resumed or message.phrase is say.WILL_FAILED):
        return
    will_granted = bool(wound.will and wound.will.succeeded)
    in_band = wound.roll <= table.numbers["tough_riposte"]
    follows_name = wound.named in ("bruise", "scratches", "open_wound")
    allowed = (wound.permit is not None and not victim.is_creature) or (will_granted and in_band)
    settle = None
    if not claim.sure or (claim.by_referee and not victim.is_creature):
        settle = say.WHOSE_RIPOSTE(name=victim.name)
    elif message.phrase is say.NO_WILL and (only_asked or claim.by_referee):
        settle = say.HIDDEN_WILL()
    elif message.phrase is say.WILL_FAILED and claim.declared and not claim.after_will:
        settle = say.BEFORE_WILL()
    table.record.report(
        "illegal-riposte",
        victim.name,
        claim.sentence.at,
        message,
        wound.at,
        wound.permit,
        *(wound.will.proof if wound.will else ()),
        settle=settle,
        note=allowed or follows_name,
    )
