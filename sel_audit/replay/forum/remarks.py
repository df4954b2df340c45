"""Sentences that speak to the table: refusing, taking back, asking leave and giving it."""

from collections.abc import Iterator, Sequence

from sel_audit.french.lexicon import NUMBER, WORD
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

SHORT = 6  # tokens in a remark that needs no aside mark to be one

# These words are too common to count alone: each needs a topic beside it, or a request before it.
_ASKING = (
    *("peux", "peut", "puis", "pourrais", "pourrait", "droit", "possible", "autorises"),
    *("accordes", "permets", "laisses", "acceptes", "aimerais", "voudrais", "demande", "accord"),
)
_AGREEING = ("oui", "ok", "okay", "ouais", "vendu", "vas", "soit", "accord", "go", "banco", "fonce")
_OBJECTING = ("non", "nope", "stop", "hop", "halte", "minute", "attention", "desole", "desolee")
_OWNING_UP = ("pardon", "exact", "effectivement", "effet", "erreur", "edit", "bourde", "boulette")


def remarks(post: Post, *kinds: str) -> Iterator[Sentence]:
    """Sentences with such a word that speak to the table, and are not a piece of the story."""
    for sentence in post.sentences:
        words = sentence.words
        ranks = [rank for rank in words.ranks(*kinds) if not words.supposes(rank)]
        if kinds == ("leave",):
            ranks = [rank for rank in ranks if not words.denies(rank)]
        is_spelled_out = any(" " in words.value(rank) for rank in ranks)
        if ranks and (is_spelled_out or _is_table_talk(sentence)):
            yield sentence


def _is_table_talk(sentence: Sentence) -> bool:
    words = sentence.words
    is_technical = words.has("me", "you", "mine", NUMBER, "action", "referee")
    return sentence.aside or is_technical or len(words) <= SHORT


def asks_leave(post: Post, topic: Sequence[str]) -> bool:
    """ "Je peux riposter quand même ?" """
    return any(
        sentence.words.says(*_ASKING)
        and (sentence.words.says("?") or sentence.words.has("supposing"))
        and post.mentions(sentence, topic)
        for sentence in post.asides
    )


def assent(post: Post) -> Sentence | None:
    """The "oui" or "accordé" with which a referee answers a request."""
    talk = [sentence for sentence in post.sentences if _is_table_talk(sentence)]
    if any(_opens_with(sentence.words, ("non", "nope")) for sentence in talk):
        return None
    agreed = (sentence for sentence in talk if _opens_with(sentence.words, _AGREEING))
    return next(remarks(post, "leave"), None) or next(agreed, None)


def objections(post: Post, topic: Sequence[str]) -> Iterator[Sentence]:
    """ "Stop, on ne se cache pas ici": the topic itself is denied, or met with a protest."""
    for sentence in filter(_is_table_talk, post.sentences):
        words, line = sentence.words, post.line_of(sentence)
        denied = [rank for rank in words.ranks(*topic) if words.denies(rank)]
        is_addressed = words.has("you") or words.says("on")
        protests = any(_opens_with(other.words, _OBJECTING) for other in line)
        is_a_rule = post.mentions(sentence, ("negation", "refusal"))
        if (denied and is_addressed) or (protests and is_a_rule and words.has(*topic)):
            yield sentence


def second_thoughts(post: Post, topic: Sequence[str]) -> Iterator[Sentence]:
    """ "Pardon, c'est +1 pour le sabre"."""
    for sentence in filter(_is_table_talk, post.sentences):
        on_topic = post.mentions(sentence, topic)
        is_for_lateness = sentence.words.says("retard", "absence", "attente")
        if on_topic and _opens_with(sentence.words, _OWNING_UP) and not is_for_lateness:
            yield sentence


def _opens_with(words: Words, openers: Sequence[str]) -> bool:
    """Past the aside mark, a name and a filler or two."""
    first_word = next(
        (rank for rank in words.ranks(WORD) if len(words.value(rank)) > 2), len(words)
    )
    return words.between(0, min(first_word + 1, SHORT)).says(*openers)
