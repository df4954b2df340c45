"""Who is out of the fight, and whether they act all the same."""

from sel_audit.events import Message
from sel_audit.french.lexicon import NAME
from sel_audit.games.d100 import ripostes
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.table import Character, Table
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.subjects import NOBODY, is_infinitive, is_noun, subject_of
from sel_audit.replay.forum.words import Words

_NEARLY = ("presque", "moitie", "demi", "failli", "bientot", "frole", "manque", "doigts", "bord")
_GETTING_UP = ("me releve", "me leve", "me redresse")


def hear_master(table: Table, sentence: Sentence, subject: str | None) -> None:
    """`subject` is whom the post has been speaking of."""
    words = sentence.words
    for rank in words.asserts("out"):
        if name := _fallen(table, words, rank, subject):
            _put_out(table, name, sentence.at)
    if words.asserts("revived"):
        for name in table.names(words.names) or list(table.characters):
            table.character(name).out_at = None


def _fallen(table: Table, words: Words, rank: int, spoken_of: str | None) -> str | None:
    if words.lead(rank).says(*_NEARLY):
        return None
    if names := table.names(words.lead(rank).names):
        return names[-1]
    subject, wound = subject_of(words, rank), ripostes.wound_of(table, spoken_of)
    is_a_person = subject == NOBODY or words.kind(subject) in (NAME, "they", "you")
    return spoken_of if wound and wound.victim == spoken_of and is_a_person else None


def _put_out(table: Table, name: str, at: Message) -> None:
    character = table.character(name)
    if character.out_at is None:
        character.exit_told = False
    if character.out_at is not at:
        character.out_at = at
        table.record.step(at, name, say.OUT(name=name))


def check_out(table: Table, post: Post) -> None:
    """The first post of one who is out may go back over the brawl, and tell their fall."""
    author = table.author(post)
    acts = [sentence for sentence in post.sentences if _acts(sentence, author)]
    had_told, author.exit_told = author.exit_told, author.exit_told or bool(post.story)
    if not acts or post.has("dream"):
        return
    since = [s for s in (acts[-1], *post.after(acts[-1])) if not s.aside]
    falls = any(sentence.words.asserts("out", "falls") for sentence in since)
    if falls and not had_told:
        return
    is_plain = len(acts) > 1 or acts[0].aside or bool(acts[0].words.asserts("rises"))
    table.record.report(
        "acts-while-out",
        author.name,
        acts[0].at,
        say.ACTS_WHILE_OUT(name=author.name),
        author.out_at,
        settle=None if not falls and (had_told or is_plain) else say.BEFORE_FALL(),
    )
    author.out_at = None


def _acts(sentence: Sentence, author: Character) -> bool:
    words = sentence.words
    return any(
        _is_done_by(words, verb, author) and (not sentence.aside or _is_in_play(words, verb))
        for verb in words.asserts("rises", "attack", "riposte", "cuts")
    )


def _is_done_by(words: Words, verb: int, author: Character) -> bool:
    if is_infinitive(words, verb) or is_noun(words, verb) or words.clause(verb).has("tries"):
        return False
    subject = subject_of(words, verb)
    if words.kind(verb) == "cuts" and not set(words.rest(verb).names) - {author.name}:
        return False  # it is their own wound that is told
    return words.kind(subject) in ("me", "they") or words.value(subject) == author.name


def _is_in_play(words: Words, verb: int) -> bool:
    """In an aside, "je tire sur Jeanne" is a move; "je tire ma révérence" is not."""
    rest = words.rest(verb)
    has_object = rest.has(NAME, "blade", "firearm") or words.value(verb - 1) in ("l", "le", "la")
    return not rest or has_object or words.value(verb) in _GETTING_UP
