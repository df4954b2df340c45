"""Who is at the table, and whom a word is about."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from sel_audit.campaign import Settings
from sel_audit.events import Message
from sel_audit.french.cast import Cast
from sel_audit.french.creatures import Gist, peopled
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.posts import Post, posts_of
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.figures import publishes
from sel_audit.games.d100.read.shorthand import spelled_out
from sel_audit.games.d100.read.vocabulary import STRIKES, WEAPONS, Prose
from sel_audit.parsers.folding import fold

Posts = Sequence[tuple[Post, list[Sentence]]]

_NAME_PART = re.compile(r"[A-ZÀ-Ý]?[a-zà-ÿ]{4,}")
_SEAM = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Ý])|(?<!\d)0+(?=\d)")
_RULING = Dialect(creature_labels=frozenset({"target", "damage"}))
_ROW = 4  # words and marks in "- Marius : 7"
_NAME_REACH = 12  # words between a name and its sheet


def seated(scene: Sequence[Message], settings: Settings, prose: Prose) -> tuple[Cast, Posts]:
    """Failing the campaign file, the game master is whoever most often publishes figures."""
    cast = Cast(settings.campaign, scene)
    _add_short_names(cast, prose)
    posts, known = _posts(scene, cast, prose), cast.referees
    rulings = {s.line for _, post in posts for s in post if publishes(s, settings)}
    counts = Counter(line.message.speaker for line in rulings if line.message.speaker in known)
    if counts and not settings.campaign.referees:  # "Note du MJ : Marius attaque" calls two so
        cast.referees = {name for name in known if 2 * counts[name] >= max(counts.values())}
    if not cast.referees:
        lines = (line for post, _ in posts for line in post.lines)
        gists = [
            Gist(x.message, x.tokens, ("ruling",) * (x in rulings), False, False) for x in lines
        ]
        cast.referees = peopled(cast, gists, _RULING, prose.table.lexicon.knows)[0].referees
    ruled = [said for post, own in posts if post.author in cast.referees for said in own]
    names = {fold(name): name for name in _creatures(ruled)}
    for name in names.values():
        cast.add_creature(name, cast.referee or "")
    return cast, _posts(scene, cast, prose) if names or cast.referees != known else posts


def _add_short_names(cast: Cast, prose: Prose) -> None:
    """The table says "Marius" for the account "Marius_76" or "PapyMarius"."""
    parts = {name: set(map(fold, _NAME_PART.findall(name))) for name in cast.speakers}
    owners = Counter(part for own in parts.values() for part in own)
    for name, own in parts.items():
        cast.names.add(cast.character(name), _SEAM.sub("-", name))  # "Ti-Jean", "Nyx-4"
        longest = max(sorted(own), key=len, default="")
        if owners[longest] == 1 and not prose.table.lexicon.knows(longest):
            cast.names.add(cast.character(name), longest)


def _posts(scene: Sequence[Message], cast: Cast, prose: Prose) -> Posts:
    lines = prose.table.lines(list(map(spelled_out, scene)), cast)
    for line, message in zip(lines, scene, strict=True):
        line.message = message
    return [(post, prose.sentences(post.lines, cast.referees)) for post in posts_of(lines)]


def _creatures(ruled: Sequence[Sentence]) -> Iterator[str]:
    """The unknown words that are given a Vitesse, the mark PNJ, or damage."""
    unknown = [word for said in ruled for word in said.words.of(WORD)]
    met = {w.value for w in unknown if w[-1].value in ("un", "une") or (w.rank and w.raw.istitle())}
    for word in (w for w in unknown if w.raw.istitle() and w.value in met):
        is_fought = word[-1].value in ("contre", "vs", ">") and word[-2].kind == NAME
        yield from [word.raw] * (is_fought and word.said.words.has(NUMBER))
    for word in (word for said in ruled for word in said.words):
        if word.kind == "creature" or word.role == "speed":
            yield from map(_whole_name, _introduced(word))
        elif word.kind == NUMBER and word.before.kind == WORD and word.before.value in met:
            is_hurt = word.before.before.kind == "damage" and word.before[-1].value != "un"
            is_listed = word.before[-1].kind in (MARK, "then") and lists_speeds(word.said)
            yield from [_whole_name(word.before)] * (is_hurt or is_listed)


def lists_speeds(said: Sentence) -> bool:
    """It names the Vitesse, or follows a sentence or a column of rows that does."""
    rows = takewhile(lambda s: len(s.words) <= _ROW and s.words.has(NUMBER), reversed(said.earlier))
    above = said.earlier[::-1][len(list(rows)) :][:1]
    heading = [s for s in above if len(said.words) <= _ROW or len(s.words) <= _ROW]
    is_next = any(word.role == "speed" for word in (*said.beside(-1), *said.beside(-2)))
    is_under = any(s.words.has("speed") and not s.words.has("target") for s in heading)
    return said.words.has("speed") or is_next or is_under


def _introduced(mark: Word) -> list[Word]:
    """ "Gros Walt, le convoyeur (vitesse 3)", "un pillard (vitesse 2)"."""
    before = reversed(mark.said.between(mark.rank - _NAME_REACH, mark.rank))
    near = takewhile(lambda w: w.kind not in (NAME, "mine") and w.role != "speed", before)
    words = [word for word in near if _may_name(word)]
    set_off = [w for w in words if w[1].kind in (MARK, "speed") or w[1].value in ("a", "n")]
    titled = [w for w in words if w.raw.istitle() and (w.rank or w in set_off)]
    return (titled or [w for w in set_off if w[-1].kind == "filler" and w.link.kind == MARK])[:1]


def _may_name(word: Word) -> bool:
    is_a_nickname = (
        word.raw.istitle() and word.rank > 1 and word[1].value == "(" and word.kind != "referee"
    )
    return is_a_nickname or (word.kind == WORD and not word.among("headings"))


def _whole_name(word: Word) -> str:
    """ "Gros Walt", "Gros-Louis", "Hank le Vacher"."""
    joint = {"-": "-", "le": " le ", "la": " la "}.get(word[-1].raw, " ")
    first = word[-1 - (joint != " ")]
    is_long = first.kind == WORD and first.raw.istitle() and word.raw.istitle()
    return f"{first.raw}{joint}{word.raw}" if is_long else word.raw[0].upper() + word.raw[1:]


def is_object(name: Word) -> bool:
    """ "Contre Jeanne", "plus vif que Jeanne"."""
    is_compared = name.link.value in ("que", "qu") and name.lead.has("faster", "slower")
    is_aimed_at = name[-1].value == ">" and name[-2].kind == NAME
    return is_compared or is_aimed_at or name.link.among("objects")


def subjects(words: Run) -> list[Word]:
    """No object, nor the one who is struck or owns a weapon."""
    return [
        name
        for name in words.of(NAME)
        if not is_object(name)
        and name[-1].kind not in ("attack", "opens", *STRIKES)
        and name.before.kind not in WEAPONS
    ]


def spoken_of(word: Word) -> tuple[str | None, bool]:
    """The nearest name before it, or else the last one spoken of; and whether that is plain."""
    said = word.said
    before = subjects(said.between(0, word.rank))
    after = [name for name in subjects(word.rest) if name.preposition in ("a", "pour", "de", "d")]
    if before or after:
        is_given = word[1].value == "pour" and word[2].kind == NAME  # "45 pour Jeanne"
        return (word[2] if is_given else before[-1] if before else after[0]).value, True
    near = (other.words for other in said.earlier)
    spoken = [w for w in near if w.has("first", "opens") or not w.has("level", *WEAPONS)]
    earlier = [name for words in spoken for name in subjects(words)[:1]]
    is_in_line = earlier and earlier[-1].said.line is said.line and len(said.named_before) == 1
    is_plain = is_in_line or len({name for words in spoken for name in words.names}) <= 1
    return earlier[-1].value if earlier else None, bool(is_plain)
