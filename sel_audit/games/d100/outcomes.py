"""After a published failure, the player may not tell of a success."""

from collections.abc import Iterator

from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.blows import Force, blows
from sel_audit.games.d100.body import STRIKES, ZONES, Distance, distance
from sel_audit.games.d100.stories import Cue, Ending, Sign, cues_of, ending, stems
from sel_audit.games.d100.table import Character, Table, Test
from sel_audit.replay.forum.prose import Post, Reader
from sel_audit.replay.forum.subjects import is_infinitive, subject_of
from sel_audit.replay.forum.words import Words

_WIDE = ("air", "vide", "devant", "pres", "cote", "au dessus", "ras", "loin")


def check_outcome(table: Table, reader: Reader, post: Post, test: Test) -> None:
    author = table.author(post)
    claim = next((s for s in post.asides if _claims_success(s.words)), None)
    if not claim and not post.story:
        return
    author.failure = None
    if claim:
        told = Ending(claim, sure=True, is_read=True)
    elif test.opposed:
        told = ending(list(_brawl_cues(table, reader, post, test)))
    else:
        told = ending(cues_of(reader, post.story, _attempt(table, post, test)))
    if not told.is_read and not test.opposed:
        table.record.not_read(post.lines[0])
    if told.success is None:
        return
    owns_failure = not claim and any(s.words.asserts("failed") for s in post.asides)
    settle = None if test.sure and told.sure and not owns_failure else say.STORY_UNCLEAR()
    table.record.report(
        "wrong-outcome",
        author.name,
        told.success.at,
        say.WRONG_OUTCOME(name=author.name, roll=test.roll, target=test.target),
        *test.proof,
        settle=say.EQUAL_ROLL() if test.roll == test.target else settle,
    )


def _attempt(table: Table, post: Post, test: Test) -> frozenset[str]:
    """What was attempted, in the player's last words and in the game master's."""
    earlier = table.author(post).attempt
    declared = (earlier.asides or earlier.sentences[-2:]) if earlier else []
    ruled = [s for other in table.thread.posts for s in other.sentences if s.at in test.proof]
    return stems([*declared, *ruled])


def _claims_success(words: Words) -> bool:
    ranks = [rank for rank in words.asserts("succeeded") if words.kind(rank + 2) != "level"]
    is_vague = all(words.value(rank) == "c est bon" for rank in ranks) and not words.has(NUMBER)
    is_bare = words.says("ca passe", "ca touche") and len(words) <= 4
    is_about_roll = (is_bare or words.has("me", NUMBER, "so")) and not words.has(
        "failed", "you", "tries"
    )
    return bool(ranks) and is_about_roll and not is_vague


def _brawl_cues(table: Table, reader: Reader, post: Post, test: Test) -> Iterator[Cue]:
    """The loser tells of winning, or of hitting an opponent who took no wound."""
    author = table.author(post)
    since = [wound for wound in table.wounds if wound.at.index >= test.at.index]
    if author.wound in since and post.has("riposte", "to_riposte", "payback"):
        return  # that blow is a new one
    wounded = {wound.victim for wound in table.wounds}
    unhurt = {name for name in table.brawlers if name != author.name and name not in wounded}
    for sentence in post.story:
        words, told = sentence.words, reader.words(sentence.text)
        wins = any(_is_by(told, rank, author.name) for rank in told.asserts("story_victory"))
        hits = any(_lands_on(words, rank, unhurt) for rank in words.asserts(*STRIKES))
        fells = any(words.value(rank - 1) in unhurt for rank in words.asserts("falls", "out"))
        if wins or hits or fells or _wounds(table, words, author, unhurt):
            yield Cue(sentence, Sign.SUCCESS)
        if told.asserts("story_failure"):
            yield Cue(sentence, Sign.FAILURE)


def _wounds(table: Table, words: Words, author: Character, foes: set[str]) -> bool:
    """A wound on a foe who is named, or at the place that only a foe chose."""
    theirs = [place for foe in foes for place in table.character(foe).chosen]
    for blow in blows(words, gives_wound=False, victim=None):
        if blow.force is not Force.WOUNDS or blow.striker in foes:
            continue
        if words.lead(blow.place.rank).says(*_WIDE):
            continue
        is_theirs = bool(theirs) and distance(blow.place, theirs) is Distance.SAME
        is_not_own = bool(author.chosen) and distance(blow.place, author.chosen) is Distance.FAR
        if blow.struck in foes or (not blow.struck and blow.sure and is_theirs and is_not_own):
            return True
    return False


def _is_by(words: Words, verb: int, author: str) -> bool:
    subject = subject_of(words, verb)
    if words.lead(verb).says("croit", "crut", "pense", "espere", "presque"):
        return False
    if words.value(verb).endswith(("gagne", "mouche", "triomphe")) and words.rest(verb):
        return False  # "elle a gagné une bosse"
    is_own_blow = words.value(subject - 1) in ("mon", "ma") or (
        words.value(subject + 1) in ("de", "d") and words.value(subject + 2) == author
    )
    return words.kind(subject) == "me" or words.value(subject) == author or is_own_blow


def _lands_on(words: Words, verb: int, foes: set[str]) -> bool:
    lead, rest = words.between(0, verb), words.rest(verb)
    subject = subject_of(words, verb)
    is_foes = words.value(subject) in foes or words.value(subject + 2) in foes  # "le poing de X"
    if not foes or is_foes or is_infinitive(words, verb) or lead.has("tries"):
        return False
    if lead.has("me", "mine") and words.value(verb - 1) in ("le", "la", "l", "lui"):
        return words.kind(subject) != NAME
    meets_weapon = rest.has("blade", "firearm", "bare_hands") and not rest.has(*ZONES)
    is_received = words.value(verb) in ("recoit", "encaisse", "rencontre")
    is_stopped = meets_weapon or rest.says(*_WIDE)
    return bool(foes.intersection(rest.names)) and not is_stopped and not is_received
