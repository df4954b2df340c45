"""With no campaign file: who runs the fight, and the names of the creatures that they play."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct

from sel_audit.events import Channel, Message
from sel_audit.french.cast import Cast
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.vocabulary import SMALL

_ARTICLES = SMALL.articles - {"les"}  # a creature is one
_ENOUGH = 3  # points of evidence that make a word a name


class Gist(Struct, frozen=True, gc=False):
    """What a game has made of a line."""

    message: Message
    tokens: list[Token]
    calls: tuple[str, ...]  # "round", "initiative", "end"
    acts: bool  # declares an action
    attacks: bool


def running_the_fight(lines: Sequence[Gist], cast: Cast, dialect: Dialect) -> set[str]:
    """Those who call the rounds without rolling, or who roll for others than themselves."""
    rollers = {line.message.speaker for line in lines if line.message.roll}
    calls: Counter[str] = Counter()
    person: Counter[str] = Counter()
    for line in lines:
        speaker = line.message.speaker
        if not speaker or line.message.roll:
            continue
        if speaker not in rollers:
            calls[speaker] += len(line.calls) + (line.message.channel is Channel.WARNING)
        elif line.acts:
            person[speaker] += _third_person(line, dialect)
        elif line.message.channel is Channel.WARNING and set(line.calls) - {"end"}:
            person[speaker] += 1
    fighting = {cast.character(speaker) for speaker in rollers if speaker}
    return {
        speaker
        for speaker, count in (calls + person).items()
        if count >= 2 and (speaker in person or not cast.sheet(speaker).hp) and len(fighting) > 1
    }


def _third_person(line: Gist, dialect: Dialect) -> int:
    """+1 for an action told of someone else, -2 for one's own."""
    channel, tokens = line.message.channel, line.tokens
    if channel in (Channel.SAY, Channel.YELL):
        return 0
    # A narrator's emote hides its sender's name behind a mark: "Orsolya : Le loup bondit."
    own_emote = channel is Channel.EMOTE and (tokens[0].kind != MARK or tokens[0].value in ",(")
    if own_emote or any(token.kind == "me" for token in tokens):
        return -2
    words = [token for token in tokens if token.kind != MARK]
    return int(
        len(words) > 1
        and (words[0].kind == "they" or words[0].value in _ARTICLES)
        and words[1].kind not in dialect.blows
    )


def creature_names(
    lines: Sequence[Gist], referee: str, sheet: Collection[str] = ("hp",)
) -> list[str]:
    """Words that the referee uses as the subject of actions and the owner of hit points."""
    points: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for line in lines:
        tokens, attacks = line.tokens, line.attacks
        for rank, token in enumerate(tokens):
            if token.kind != WORD or len(token.value) < 3:
                continue
            if line.message.speaker == referee:
                points[token.value] += _evidence(tokens, rank, attacks, sheet)
                points[token.value] += "initiative" in line.calls and _has_article(tokens, rank)
                spelling.setdefault(token.value, token.raw.capitalize())
            elif attacks and rank and tokens[rank - 1].value in ("sur", *_ARTICLES):
                points[token.value] += token.value in spelling and token.tagged
    return [spelling[word] for word, count in points.most_common(6) if count >= _ENOUGH]


def _has_article(tokens: list[Token], rank: int) -> bool:
    return rank > 0 and tokens[rank - 1].value in _ARTICLES | {"du"}


def _evidence(tokens: list[Token], rank: int, attacks: bool, sheet: Collection[str]) -> int:
    start = rank - (rank > 0 and tokens[rank - 1].value in _ARTICLES)
    opens = start == 0 or (tokens[start - 1].kind == MARK and tokens[start - 1].value != ",")
    capital = tokens[rank].raw[0].isupper()
    following = [
        t.kind for t in tokens[rank + 1 : rank + 5] if t.kind not in ("filler", MARK, "level")
    ]
    stated = following[:1] == [NUMBER] and set(following[1:2]) & set(sheet)
    labelled = len(sheet) > 1 and following[1:2] == [NUMBER] and following[0] in sheet
    if (stated or labelled) and (opens or capital):
        return 2
    if opens and (start < rank or capital):
        return 1 + (attacks and NAME in [token.kind for token in tokens[rank:]])
    return int(capital)
