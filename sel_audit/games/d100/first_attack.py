"""The first attack of a brawl goes to the higher Vitesse."""

from itertools import takewhile

from msgspec.structs import replace

from sel_audit.events import Severity
from sel_audit.french.lexicon import NAME
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.first_cues import FIRM_CUES, LOOSE_CUES, first_attacker
from sel_audit.games.d100.table import Character, Table
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.subjects import subject_of
from sel_audit.replay.forum.words import Words


def hear_master(table: Table, post: Post, sentence: Sentence) -> None:
    name = _named_first(table, post, sentence)
    if name is None:
        if _is_unread(sentence.words) and not table.wounds:
            table.record.not_read(sentence.at)
        return
    if table.record.hand == name or _is_overtaken(table, post, sentence, name):
        return
    foes = _foes(table, post, sentence, name)
    table.brawlers, table.record.hand = [name, *foes], name
    table.record.step(sentence.at, name, say.FIRST(name=name), "first_attack")
    if not _is_riposte(table, post, table.character(name)) and not _answers_claim(table, name):
        _check_speed(table, post, sentence, table.character(name), foes)


def hear_player(table: Table, post: Post, sentence: Sentence) -> None:
    """A player who claims the first attack answers for it."""
    author = table.author(post)
    if not sentence.aside or table.wounds or table.record.hand == author.name:
        return
    if _named_first(table, post, sentence) == author.name and not _is_riposte(table, post, author):
        _check_speed(table, post, sentence, author, _foes(table, post, sentence, author.name))


def _is_unread(words: Words) -> bool:
    return any(words.clause(rank).has("attack") for rank in words.asserts("first"))


def _named_first(table: Table, post: Post, sentence: Sentence) -> str | None:
    words = sentence.words
    loose = () if _tells_result(post, sentence) else words.asserts(*LOOSE_CUES)
    for cue in (*words.asserts(*FIRM_CUES), *loose):
        name = _person(table, post, sentence, first_attacker(words, cue))
        if name and table.is_character(name):
            return name
    return None


def _tells_result(post: Post, sentence: Sentence) -> bool:
    """Once the dice have spoken, whoever won is the quicker in the story."""
    has_rolled = any(earlier.words.has("damage", "target") for earlier in post.before(sentence))
    return has_rolled and not any(later.words.has("target") for later in post.after(sentence))


def _person(table: Table, post: Post, sentence: Sentence, rank: int) -> str | None:
    words, by_referee = sentence.words, table.thread.by_referee(post)
    if words.kind(rank) == NAME:
        return str(words.value(rank))
    if not by_referee:
        is_own = words.kind(rank) == "me" or words.says("moi")
        return table.author(post).name if is_own and rank >= 0 else None
    if words.kind(rank) == "you":
        called = table.names(words.between(0, 2).names) or table.waiting
        return called[0] if len(called) == 1 else None
    if words.kind(rank) == "they":
        earlier = [words.between(0, rank), *(s.words for s in post.before(sentence)[-1:])]
        return next(filter(None, map(_said_faster, earlier)), None)
    return None


def _said_faster(words: Words) -> str | None:
    """Whom "il" or "elle" stands for, after a word on speed."""
    subjects = (subject_of(words, rank) for rank in words.asserts("faster", "speed"))
    names = {words.value(rank) for rank in subjects if words.kind(rank) == NAME}
    return names.pop() if len(names) == 1 and not words.has("slower") else None


def _is_overtaken(table: Table, post: Post, sentence: Sentence, name: str) -> bool:
    """Whether, before any roll, the post goes on to give the attack to another."""
    if sentence.words.has("target"):
        return False
    until_roll = takewhile(lambda s: not s.words.has("damage", "target"), post.after(sentence))
    return any(_named_first(table, post, later) not in (None, name) for later in until_roll)


def _answers_claim(table: Table, name: str) -> bool:
    """Whether the game master only follows a player's claim. A claim overruled becomes a note."""
    findings = table.record.journal.findings
    claims = [f for f in findings if f.rule == "wrong-first-attacker" and f.actor in table.waiting]
    for claim in claims:
        if claim.actor != name:
            findings[findings.index(claim)] = replace(claim, severity=Severity.NOTE, settle=None)
    return any(claim.actor == name for claim in claims)


def _foes(table: Table, post: Post, sentence: Sentence, name: str) -> list[str]:
    """The narrowest circle that names an opponent: the sentence, the figures, the post."""
    later = [s for s in post.sentences if s.at.index >= sentence.at.index]
    until = next((n for n, s in enumerate(later) if s.words.has("damage")), len(later))
    circles = (
        sentence.words.names,
        [other for s in later[until : until + 1] for other in s.words.names],
        [other for s in post.sentences if s.words.has("level") for other in s.words.names],
        [other for s in later[: until + 1] for other in s.words.names],
        post.names,
        [
            *table.waiting,
            *(c.name for c in table.characters.values() if c.is_creature and not c.out_at),
        ],
    )
    for circle in circles:
        if foes := [other for other in dict.fromkeys(table.names(circle)) if other != name]:
            return foes
    return []


def _is_riposte(table: Table, post: Post, attacker: Character) -> bool:
    wound = attacker.wound
    if wound and (wound.claim or wound in table.wounds):
        return True
    unknown_victim = any(wound.victim is None for wound in table.wounds)
    said = any(s.words.asserts("riposte", "to_riposte") for s in post.sentences)
    return unknown_victim or (said and bool(table.wounds or wound))


def _check_speed(
    table: Table, post: Post, sentence: Sentence, first: Character, foes: list[str]
) -> None:
    others = [table.character(name) for name in foes]
    if first.speed is None or not others or any(other.speed is None for other in others):
        table.record.not_checked(say.NO_SPEED())
        return
    slowest = min(others, key=lambda other: other.speed or 0)
    if (slowest.speed or 0) <= first.speed:
        return
    message = say.SLOWER_FIRST(
        name=first.name, speed=first.speed, foe=slowest.name, foe_speed=slowest.speed
    )
    by_referee = table.thread.by_referee(post)
    nearby = [s for s in post.sentences if -3 <= s.at.index - sentence.at.index <= 1]
    excused = any(s.words.asserts("surprise") for s in nearby) or _is_knowing(sentence.words)
    table.record.report(
        "wrong-first-attacker",
        post.author if by_referee else first.name,
        sentence.at,
        message,
        first.sheet_at,
        slowest.sheet_at,
        note=excused and by_referee,
        settle=say.ONLY_CLAIMED() if excused else None,
    )


def _is_knowing(words: Words) -> bool:
    """The game master says that the slower one goes first all the same."""
    return words.has("speed", "slower", "faster") and words.says(
        "malgre", "quand meme", "pourtant", "beau", "meme"
    )
