"""What a wound is called. Only known linking words tie a name to its roll."""

from collections.abc import Iterator

from sel_audit.events import Act
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.figures import is_other
from sel_audit.games.d100.read.vocabulary import BANDS, STRIKES, ZONES

_GRAMMAR = (MARK, "filler", "so", "me", "they", "you")
_RULING = (*_GRAMMAR, "wound", "damage", "band", "roll", "die", DIE, "side")
_GRAVE = 90  # above it, a wound may be named by what it leaves: death, or harm for life
_SLIGHT = ("bruise", "scratches")


def wound_names(said: Sentence) -> Iterator[Act]:
    rolls = [word for word in said.words.of(NUMBER) if word.value % 1 == 0 and not is_other(word)]
    names = [word for word in said.words.of(*BANDS) if _is_a_name(word)]
    names = names or [word for word in said.words.asserts("wound") if word[1].value == "ouverte"]
    for word in {(word.kind, word.start): word for word in reversed(names)}.values():
        before = [figure for figure in rolls if figure.rank < word.rank]
        figure = before[-1] if before else rolls[0] if rolls else None
        if not figure and any(number.value > 10 for number in said.words.of(NUMBER)):
            continue  # the table of bands is being recited
        named = word.clause.names or ([] if figure else said.between(0, 2).names)
        is_own = not said.line.by_referee and word.clause.has("me", "mine", "myself")
        is_only = said.between(word.rank - 3, word.rank).among("minimising")
        act = said.act(
            "wound",
            said.line.speaker if is_own else named[-1] if named else None,
            band=word.kind if word.kind in BANDS else "open",
            value=(figure.value or 100) if figure else None,
            only=is_only,
        )
        if figure or (said.line.by_referee and _follows_a_roll(said)):
            yield act if _is_tied(word, figure) else act.doubted("loose")
        elif not (word.kind == "mortal" or _is_figurative(word)):
            yield act if word.is_aside and is_only else act.doubted("story")


def _is_a_name(word: Word) -> bool:
    """Not a wound that is ruled out or only compared with, nor "un silence mortel"."""
    is_ruled_out = word.is_denied or word.clause.has("instead", "spared")
    if word.is_supposed or is_ruled_out or word[1].value == ":":
        return False
    if word.lead.among("comparing") and not word.lead.says("en"):  # "il s'en sort avec un bleu"
        return False
    before = word.said.between(0, word.start)
    if before.says("point", "points") and before.has("gain", "loss"):
        return False  # "un point de plus, et un organe était atteint"
    is_adjective = word.kind in ("mortal", "open_wound") and word[-1].kind == WORD
    return not is_adjective or word.lead.has("wound") or word.value == "mortellement"


def _is_figurative(word: Word) -> bool:
    """ "Un bleu à l'âme"."""
    return word[1].value in ("a", "au") and not word.rest.has(*ZONES, NAME)


def _follows_a_roll(said: Sentence) -> bool:
    """Or else opens the post, after a true die."""
    return said.rank < 2 or any(other.words.has(NUMBER, "damage") for other in said.earlier[-2:])


def _is_tied(word: Word, figure: Word | None) -> bool:
    """ "64, soit des égratignures". A blow may well leave a slight mark beside the wound."""
    said, rest = word.said, word.rest
    is_topic = rest.among("states") and not rest.has("hurt", *STRIKES)  # "les organes sont saufs"
    is_bent = any(number[-1].value == "+" for number in said.between(0, word.rank).of(NUMBER))
    after = [said.between(word.rank), *(other.words for other in said.later[:1])]
    is_worse = any(words.asserts("out") or words.among("for_good") for words in after)
    is_worse &= bool(figure and figure.value > _GRAVE and word.kind in ("organ", "bleeding"))
    between = [s.words for s in said.earlier[-1:] if not figure and not s.words.has(NUMBER)]
    is_argued = any(w.among("reasons") and w.value != "comme" for w in after[0]) or any(
        words.unknown for words in between
    )
    if is_topic or is_bent or is_worse or is_argued or rest.among("earlier"):
        return False
    if word.kind in ("bleeding", "open_wound") and not _is_a_label(word):
        return False
    colon = word.start - 1 if word[word.start - word.rank - 1].value == ":" else -1
    start, end = sorted((figure.rank if figure else colon, word.rank))
    return links(said.between(start + 1, end), with_blows=word.kind not in _SLIGHT)


def _is_a_label(word: Word) -> bool:
    """Any open wound bleeds, and most are not fatal: only the table's own phrase names the band."""
    is_alone = NUMBER in (word.before.before.kind, word.before.kind) or not word.lead
    return word.said.between(word.rank - 6, word.rank).has("wound") or (is_alone and not word.rest)


def links(words: Run, with_blows: bool) -> bool:
    """One adjective may stand before the noun, and one name be given."""
    kinds = (*_RULING, *BANDS, NAME, *((*STRIKES, *ZONES, "blade", "steel", "hurt") * with_blows))
    return len(words.names) <= 1 and all(
        word.kind in kinds
        or word.among("links")
        or (word.kind == NUMBER and is_other(word))
        or (word.kind == WORD and word[1].kind in (*BANDS, "wound") and word[-1].kind == "filler")
        for word in words
    )
