"""With no campaign file: who runs the fight, and the names of the creatures that they play."""

from collections import Counter
from collections.abc import Sequence

from sel_audit.events import Channel
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.reading.lines import Line
from sel_audit.games.sel.reading.statements import Claim, Deed
from sel_audit.parsers.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.replay.cast import Cast

_ARTICLES = frozenset({"le", "la", "l", "un", "une"})
_ENOUGH = 3  # points of evidence that make a word a name


def running_the_fight(lines: Sequence[Line], cast: Cast) -> set[str]:
    """Those who call the rounds without rolling, or who roll for others than themselves."""
    rollers = {line.message.speaker for line in lines if line.message.roll}
    calls: Counter[str] = Counter()
    person: Counter[str] = Counter()
    for line in lines:
        speaker = line.message.speaker
        if not speaker or line.message.roll:
            continue
        if speaker not in rollers:
            calls[speaker] += sum(
                isinstance(said, Claim) and said.kind in ("round", "initiative", "end")
                for said in line.statements
            ) + (line.message.channel is Channel.WARNING)
        elif line.deeds:
            person[speaker] += _third_person(line)
        elif line.message.channel is Channel.WARNING and line.claims("round", "initiative"):
            person[speaker] += 1
    fighting = {cast.character(speaker) for speaker in rollers if speaker}
    return {
        speaker
        for speaker, count in (calls + person).items()
        if count >= 2 and (speaker in person or not cast.sheet(speaker).hp) and len(fighting) > 1
    }


def _third_person(line: Line) -> int:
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
        and words[1].kind != "melee"
    )


def creature_names(lines: Sequence[Line], referee: str, book: Book) -> list[str]:
    """Words that the referee uses as the subject of actions and the owner of hit points."""
    points: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for line in lines:
        tokens = line.tokens
        attacks = any(isinstance(s, Deed) and s.action in book.rolled for s in line.statements)
        for rank, token in enumerate(tokens):
            if token.kind != WORD or len(token.value) < 3:
                continue
            if line.message.speaker == referee:
                points[token.value] += _evidence(tokens, rank, attacks)
                points[token.value] += bool(line.claims("initiative")) and _has_article(
                    tokens, rank
                )
                spelling.setdefault(token.value, token.raw.capitalize())
            elif attacks and rank and tokens[rank - 1].value in ("sur", *_ARTICLES):
                points[token.value] += token.value in spelling and token.tagged
    return [spelling[word] for word, count in points.most_common(6) if count >= _ENOUGH]


def _has_article(tokens: list[Token], rank: int) -> bool:
    return rank > 0 and tokens[rank - 1].value in _ARTICLES | {"du"}


def _evidence(tokens: list[Token], rank: int, attacks: bool) -> int:
    start = rank - (rank > 0 and tokens[rank - 1].value in _ARTICLES)
    opens = start == 0 or (tokens[start - 1].kind == MARK and tokens[start - 1].value != ",")
    capital = tokens[rank].raw[0].isupper()
    following = [
        t.kind for t in tokens[rank + 1 : rank + 5] if t.kind not in ("filler", MARK, "level")
    ]
    if following[:2] == [NUMBER, "hp"] and (opens or capital):
        return 2
    if opens and (start < rank or capital):
        return 1 + (attacks and NAME in [token.kind for token in tokens[rank:]])
    return int(capital)
