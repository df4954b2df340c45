"""What a player's story claims: that a failed action succeeded, or that the fallen still act."""

from collections.abc import Iterator
from typing import NamedTuple

from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.body import ZONES
from sel_audit.games.d100.table import Character, Table, Test
from sel_audit.parsers.lexicon import NUMBER, WORD, words_of
from sel_audit.replay.forum.prose import Post, Reader, Sentence
from sel_audit.replay.forum.words import Words

STEM = 5  # letters that two words must share to speak of the same thing
_SELF_DENYING = frozenset(("sans", "pas", "ne", "rien", "ni"))
_HOPING = ("croit", "crut", "espere", "attend", "pour")


class Cue(NamedTuple):
    sentence: Sentence
    kind: str


def _cues(reader: Reader, post: Post, *kinds: str) -> list[Cue]:
    """Signs of success and of failure, in the order of the story."""
    cues = []
    for sentence in post.sentences:
        words = reader.words(sentence.text)
        for rank in words.ranks(*kinds, "story_failure"):
            if words.supposes(rank):
                continue
            if not _is_reversed(words, rank):
                cues.append(Cue(sentence, words.kind(rank)))
            elif words.kind(rank) in kinds:
                cues.append(Cue(sentence, "story_failure"))
    return cues


def _is_reversed(words: Words, rank: int) -> bool:
    """ "Ne cède pas", "croit avoir réussi"; a cue that holds its own negation is not reversed."""
    if not _SELF_DENYING.isdisjoint(words.value(rank).split()):
        return False
    lead = words.between(words.span(rank)[0], rank)
    return words.denies(rank) or lead.says(*_HOPING)


def tells_success(reader: Reader, post: Post) -> bool:
    kinds = {cue.kind for cue in _cues(reader, post, "story_success", "story_progress")}
    return bool(kinds) and "story_failure" not in kinds


def check_outcome(table: Table, reader: Reader, post: Post, test: Test) -> None:
    author = table.author(post)
    claims = [s for s in post.sentences if s.aside and _claims_success(s.words)]
    if not claims and all(sentence.aside for sentence in post.sentences):
        return
    author.failure = None
    kinds = ("story_victory",) if test.opposed else ("story_success", "story_progress")
    cues = _cues(reader, post, *kinds)
    if test.opposed:
        cues = sorted([*_blows_landed(table, post), *cues], key=lambda cue: cue.sentence.at.index)
    won = [cue for cue in cues if cue.kind in kinds and not cue.sentence.aside]
    if not claims and not cues and not test.opposed:
        table.record.not_read(post.lines[0])
    if not claims and (not won or cues[-1].kind == "story_failure"):
        return
    is_plain = all(cue.kind in kinds for cue in cues) and _is_conclusive(won, author)
    settle = None if test.sure and (claims or is_plain) else say.STORY_UNCLEAR()
    table.record.report(
        "wrong-outcome",
        author.name,
        claims[0].at if claims else won[0].sentence.at,
        say.WRONG_OUTCOME(name=author.name, roll=test.roll, target=test.target),
        *test.proof,
        settle=say.EQUAL_ROLL() if test.roll == test.target else settle,
    )


def _blows_landed(table: Table, post: Post) -> Iterator[Cue]:
    """Where the loser of a brawl tells of hitting or felling an opponent who took no wound."""
    author = table.author(post).name
    unhurt = {name for name in table.brawlers if name != author} - {w.victim for w in table.wounds}
    for sentence in post.sentences if unhurt else ():
        words = sentence.words
        hits = any(_is_on(words, rank, unhurt) for rank in words.asserts("hit"))
        fells = any(words.value(rank - 1) in unhurt for rank in words.asserts("falls", "out"))
        if hits or fells:
            yield Cue(sentence, "story_victory")


def _is_on(words: Words, rank: int, foes: set[str]) -> bool:
    lead, rest = words.between(0, rank), words.between(rank + 1, words.span(rank)[1])
    if foes.intersection(lead.names) or words.value(rank).endswith("er"):
        return False
    is_mine = lead.has("me", "mine") and words.value(rank - 1) in ("le", "la", "l", "lui")
    wielded = rest.has("blade", "firearm", "bare_hands") and not rest.has(*ZONES)
    return is_mine or (bool(foes.intersection(rest.names)) and not wielded)


def _claims_success(words: Words) -> bool:
    ranks = [rank for rank in words.asserts("succeeded") if words.kind(rank + 2) != "level"]
    return bool(ranks) and words.has("me", NUMBER, "so") and not words.has("failed", "you", "tries")


def _is_conclusive(won: list[Cue], author: Character) -> bool:
    if len(won) > 1 or any(cue.kind != "story_progress" for cue in won):
        return True
    sentences = author.attempt.sentences if author.attempt else []
    tried = {t.value[:STEM] for s in sentences for t in s.words if t.kind in (WORD, "attack")}
    return any(len(w) > 3 and w[:STEM] in tried for cue in won for w in words_of(cue.sentence.text))


def check_out(table: Table, post: Post) -> None:
    """The first post of one who is out may go back over the brawl, and tell their fall."""
    author = table.author(post)
    acts = [sentence for sentence in post.sentences if _acts(sentence, author)]
    story = [sentence for sentence in post.sentences if not sentence.aside]
    had_told, author.exit_told = author.exit_told, author.exit_told or bool(story)
    if not acts:
        return
    falls = any(s.words.asserts("out", "falls") for s in story if s.at.index >= acts[-1].at.index)
    if falls and not had_told:
        return
    sure = not falls and (had_told or any(s.aside or s.words.asserts("rises") for s in acts))
    table.record.report(
        "acts-while-out",
        author.name,
        acts[0].at,
        say.ACTS_WHILE_OUT(name=author.name),
        author.out_at,
        settle=None if sure else say.BEFORE_FALL(),
    )
    author.out_at = None


def _acts(sentence: Sentence, author: Character) -> bool:
    words = sentence.words
    for rank in words.asserts("rises", "attack", "riposte"):
        lead = words.between(0, rank)
        is_theirs = lead.names[:1] == [author.name] or (
            not lead.names and (lead.has("me", "they") or not lead.has(WORD, "filler"))
        )
        is_infinitive = words.value(rank).endswith(("er", "ir"))
        is_chatter = sentence.aside and words.value(rank) in ("joue", "commence", "ouvre", "porte")
        if is_theirs and not (is_infinitive or is_chatter or words.clause(rank).has("tries")):
            return True
    return False
