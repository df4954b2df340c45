"""Ripostes. One is judged only when play moves on, since its willpower roll may come after it."""

from sel_audit.events import Text
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.table import Character, Claim, Table, Wound
from sel_audit.parsers.lexicon import NAME, WORD
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

_THOUGHT_OF = (("une", "a"), ("la", "a"), ("une", "d"), ("de", "idee"), ("de", "envie"))
_AGAIN = ("encore", "nouveau", "derechef")
_ARTICLES = ("le", "la", "l", "les", "un", "une", "toute")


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
    elif _is_made(words, rank) and not words.has("will", "band"):
        table.riposter = wound.victim
        if wound.claim is None and wound.victim:
            _claim(table, wound, sentence, by_referee=True, sure=wound.victim in words.names)


def _refuse(table: Table, wound: Wound, sentence: Sentence) -> None:
    if wound.claim and not wound.claim.by_referee and wound.victim:
        if message := _fault(table, wound, table.character(wound.victim)):
            at = wound.claim.sentence.at
            table.record.report(
                "illegal-riposte", wound.victim, at, message, wound.at, sentence.at, note=True
            )
        wound.claim = table.riposter = None


def hear_player(table: Table, post: Post, sentence: Sentence) -> None:
    author, words = table.author(post), sentence.words
    wound = author.wound
    if not wound or wound.settled or wound.claim:
        return
    if sentence.aside and words.asserts("to_riposte", "riposte"):
        table.riposter = wound.victim
    for rank in words.ranks("riposte", "to_riposte") or _blows_back(words, author):
        if not _is_made(words, rank) or (is_theirs := _is_theirs(words, rank, author)) is False:
            continue
        again = words.clause(rank).says(*_AGAIN) or words.has("payback")
        retells = wound.after_riposte and not sentence.aside and not again
        _claim(table, wound, sentence, by_referee=False, sure=bool(is_theirs) and not retells)
        return


def _blows_back(words: Words, author: Character) -> list[int]:
    """ "Elle tire pourtant sur Marius": a riposte under another name."""
    return [
        rank
        for rank in (words.ranks("attack") if words.has("payback") else ())
        if set(words.between(rank, words.span(rank)[1]).names) - {author.name}
        and not set(words.between(0, rank).names) - {author.name}
        and not words.value(rank).endswith(("er", "ir"))
    ]


def _is_made(words: Words, rank: int) -> bool:
    if words.denies(rank) or words.supposes(rank):
        return False
    lead = words.between(words.span(rank)[0], rank)
    if lead.has("tries", "unable", "may") or words.value(rank + 2) == "t":
        return False
    if (lead.value(len(lead) - 1), lead.value(len(lead) - 2)) in _THOUGHT_OF and not lead.has(
        "manages", "attack"
    ):
        return False  # "songe à une riposte"
    if words.kind(rank) == "to_riposte":
        return lead.has("manages")
    return not words.between(rank, words.span(rank)[1]).has("negation", "unable", "may")


def _is_theirs(words: Words, rank: int, author: Character) -> bool | None:
    """Whether the riposte is the author's. None when its subject is somebody unnamed."""
    lead = words.between(words.span(rank)[0], rank)
    if words.value(rank + 1) in ("de", "d", "du") and words.kind(rank + 2) == NAME:
        return bool(words.value(rank + 2) == author.name)
    if lead.has("you") or lead.value(len(lead) - 1) in ("ta", "votre"):
        return False
    if lead.has("me", "mine") or (lead.names and lead.names[0] == author.name):
        return True
    if lead.names:
        return False
    opens_with_noun = lead.value(0) in _ARTICLES and (len(lead) == 1 or lead.kind(1) == WORD)
    return None if opens_with_noun else True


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
    only_asked = is_request and not (claim.by_referee or claim.after_will or words.has("will"))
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
