"""Where no campaign file says: who runs a fight, and the creatures that they play."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise, takewhile
from string import digits

from msgspec import Struct

from sel_audit.events import Channel, Message
from sel_audit.french.cast import Cast
from sel_audit.french.context import EDGE
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.vocabulary import SMALL
from sel_audit.parsers.folding import fold

_ARTICLES = SMALL.articles - {"les"}  # a creature is one
_AT = _ARTICLES | {"sur", "au", "du"}
_TAG = re.compile(r"\b(?:[A-Z]{1,2}\d|[A-Z]{2,3})\b")
_ENOUGH = 2  # clues that make a referee, or a name
_HINTS = 3  # the same, in a story's wording
_FEWEST_VERDICTS = 3
_SHORTEST_NAME = 3
_IDLE = ("filler", "initiative", "level")
_NEAR = 4  # tokens from a name to its one figure


class Gist(Struct, frozen=True, gc=False):
    """What a game has made of a line."""

    message: Message
    tokens: list[Token]
    calls: tuple[str, ...]  # "round", "initiative", "end", "ruling", "verdict"
    acts: bool  # declares an action
    attacks: bool


def peopled(
    cast: Cast,
    lines: Sequence[Gist],
    dialect: Dialect,
    knows: Callable[[str], bool],
    initiative_die: int = 0,
) -> tuple[Cast, set[str]]:
    """The same cast if the lines add nobody; and the names that the dice do not bear out.

    Where each creature rolls an `initiative_die`, those dice tell how many there are.
    """
    rolls = [(m.speaker, m.roll) for line in lines if (m := line.message).roll and m.speaker]
    referees = cast.referees or _referee(lines, cast, dialect) or _seated(lines, initiative_die)
    added: list[tuple[str, str]] = []
    vague: set[str] = set()
    for referee in sorted(referees):
        dice = [roll.high for speaker, roll in rolls if speaker == referee]
        is_free = not (cast.played_by(referee) or cast.has_sheet(referee))
        if dialect.creature_labels is None and not (is_free and (dice or not initiative_die)):
            continue
        names, hinted = _creatures(lines, referee, dialect, knows)
        if dialect.creature_labels is not None:
            names = names or hinted * (len(hinted) == 1 and is_free and bool(dice))
        else:
            seats = max(1, dice.count(initiative_die))
            names = [name for kind in hinted[: max(seats, 2)] for name in _numbered(kind, lines)]
            vague.update((names or [referee]) if len(hinted) != seats or names != hinted else ())
        added += ((name, referee) for name in names)
    if added or referees != cast.referees:
        cast = cast.with_referees(referees)
    for name, referee in added:
        cast.add_creature(name, referee)
    return cast, vague


def _referee(lines: Sequence[Gist], cast: Cast, dialect: Dialect) -> set[str]:
    """Whoever most runs the fight, if they roll no die or only roll for others."""
    rollers = {line.message.speaker for line in lines if line.message.roll}
    said = [line for line in lines if line.message.speaker and not line.message.roll]
    running: Counter[str] = Counter()
    for_others: Counter[str] = Counter()
    for line in said:
        speaker, is_warning = line.message.speaker or "", line.message.channel is Channel.WARNING
        running[speaker] += len(set(line.calls) - {"verdict"}) + is_warning
        for_others[speaker] += _for_others(line, dialect)
        for_others[speaker] += is_warning and not {"round", "initiative"}.isdisjoint(line.calls)
    after_a_die = [b for a, b in pairwise(lines) if a.message.roll and not b.message.roll]
    verdicts = Counter(line.message.speaker for line in after_a_die if "verdict" in line.calls)
    least = max(_FEWEST_VERDICTS, len(after_a_die) / 2)
    is_due = dialect.creature_labels is not None  # the game expects one
    clues: Counter[str] = Counter()
    for speaker, count in running.items():
        if speaker in rollers:
            may_be = for_others[speaker] >= (0 if is_due else _ENOUGH)
        else:
            may_be = not cast.sheet(speaker).hp
            count += is_due + _ENOUGH * (verdicts[speaker] >= least)
        if may_be and (len(rollers) > 1 or is_due):
            clues[speaker] = count + max(0, for_others[speaker])
    best = [speaker for speaker, count in clues.most_common(1) if count >= _ENOUGH]
    return {name for name in best if not (is_due and cast.has_sheet(cast.character(name)))}


def _for_others(line: Gist, dialect: Dialect) -> int:
    """Above 0 for a sheet or an action that is someone else's; below, for one's own."""
    channel, tokens = line.message.channel, line.tokens
    roles = [tokens[rank].kind for rank in _figures(tokens, dialect.labels)]
    if len(roles) > len(set(roles)) > 1 or any(_figures(tokens, dialect.creature_labels or ())):
        return 3
    if not line.acts or channel in (Channel.SAY, Channel.YELL):
        return 0
    # A narrator's emote hides its sender's name behind a mark: "Orsolya : Le loup bondit."
    own_emote = channel is Channel.EMOTE and (tokens[0].kind != MARK or tokens[0].value in ",(")
    if own_emote or any(
        t.kind == "me" or (t.kind in dialect.actions and has_je(t)) for t in tokens
    ):
        return -2
    first, second, *_ = [*(token for token in tokens if token.kind != MARK), EDGE, EDGE]
    is_told = first.kind == "they" or first.value in _ARTICLES
    return int(is_told and second.kind not in (MARK, *dialect.blows))


def has_je(verb: Token) -> bool:
    """Whether "je" is run into it: "jtape"."""
    return verb.value[0] == "j" and not verb.value.startswith(("jet", "jou"))


def _seated(lines: Sequence[Gist], faces: int) -> set[str]:
    """Whoever rolls several first initiatives, with no tie to break, plays several characters."""
    rolls = (line.message for line in lines if line.message.roll)
    first = list(takewhile(lambda m: m.roll and m.roll.high == faces, rolls))
    seats = Counter(m.speaker for m in first if m.speaker)
    is_tied = len({m.roll for m in first}) < len(first)
    return {name for name, count in seats.items() if count > 1 and len(seats) > 2 and not is_tied}


def _creatures(
    lines: Sequence[Gist], referee: str, dialect: Dialect, knows: Callable[[str], bool]
) -> tuple[list[str], list[str]]:
    """The words given a sheet, a figure or a blow; and those that read as names, best first."""
    uses = Counter(stem for line in lines for stem in {_stem(t.raw) for t in line.tokens})
    clues: Counter[str] = Counter()
    hints: Counter[str] = Counter()
    aimed: Counter[str] = Counter()  # by a player: "je frappe le borgne"
    spelt: dict[str, str] = {}
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        speaker, rolls = line.message.speaker, False
        if following and following.message.roll:
            rolls = following.message.speaker == speaker
        if speaker != referee:
            aims = (b for a, b in pairwise(line.tokens) if a.value in _AT or b.raw.istitle())
            aimed.update(_stem(t.raw) for t in aims if t.kind == WORD and (line.attacks or rolls))
            continue
        tokens = [_as_typed(token, knows) for token in line.tokens]
        owners = ((name, _ENOUGH, 1) for name in _owners(tokens, {"hp", *dialect.labels}, uses))
        for name, clue, hint in (*owners, *_subjects(line, tokens, dialect, rolls)):
            stem = _stem(name)
            clues[stem] += clue * (clue == _ENOUGH or uses[stem] > 1)
            hints[stem] += hint
            spelt.setdefault(stem, name[0].upper() + (name.lower() if name.isupper() else name)[1:])
    firm = [
        s for s in clues if clues[s] + aimed[s] * bool(clues[s] or hints[s] >= _HINTS) >= _ENOUGH
    ]
    names = [spelt[stem] for stem in firm if not any(_is_short_for(stem, other) for other in firm)]
    return (
        [*names, *_tags(lines, referee, dialect)],
        [spelt[stem] for stem, count in hints.most_common(6) if count >= _HINTS],
    )


def _tags(lines: Sequence[Gist], referee: str, dialect: Dialect) -> list[str]:
    """Such as "G1" and "G2", where a player attacks one and the referee writes it too."""
    struck = {
        word.raw
        for line in lines
        if line.message.speaker != referee
        for verb, word in pairwise(t for t in line.tokens if t.value not in _AT)
        if verb.kind in dialect.actions and word.kind in (WORD, "filler")
    }
    said = (line.message.text for line in lines if line.message.speaker == referee)
    tags = Counter(tag for text in said for tag in _TAG.findall(text))
    return [tag for tag, count in tags.items() if count > 1 and tag.rstrip(digits) in struck]


def _stem(word: str) -> str:
    return fold(word).removesuffix("s").removesuffix("x")


def _is_short_for(stem: str, other: str) -> bool:
    return stem != other and (other.startswith(stem) or stem in ("l" + other, *other.split()))


def _as_typed(token: Token, knows: Callable[[str], bool]) -> Token:
    """A name may be one letter away from a word that is known."""
    is_mended = token.kind not in (NAME, NUMBER, WORD) and token.raw.isalpha()
    is_mended &= token.raw.istitle() or token.kind == "filler"
    return Token(WORD, fold(token.raw), token.raw) if is_mended and not knows(token.raw) else token


def _may_name(token: Token) -> bool:
    return token.kind == WORD and len(token.raw) >= _SHORTEST_NAME - token.raw.istitle()


def _figures(tokens: list[Token], labels: Collection[str]) -> Iterator[int]:
    """The ranks of the labels that have a plain number: "CA : 12", "12 de CA"."""
    for rank, token in enumerate(tokens if labels else ()):
        if token.kind in labels:
            before, after = (
                [t for t in side if t.value not in (":", "de", "d", "en")][:2]
                for side in (tokens[max(0, rank - 3) : rank][::-1], tokens[rank + 1 : rank + 4])
            )
            if any(
                side and side[0].kind == NUMBER and side[-1].value not in ("+", "=", ">")
                for side in (before, after)
            ):
                yield rank


def _owners(tokens: list[Token], sheet: Collection[str], uses: Counter[str]) -> Iterator[str]:
    """The name before each sheet of a line."""
    start, roles, ranks = 0, set[str](), list(_figures(tokens, sheet))
    is_whole = len({tokens[rank].kind for rank in ranks}) > 1
    is_list = len(ranks) > len({tokens[rank].kind for rank in ranks})
    for rank in ranks:
        between = tokens[start:rank]
        if not roles or tokens[rank].kind in roles or any(t.raw.istitle() for t in between[:-2]):
            roles.clear()
            name = _likeliest_name(between if is_whole else between[-_NEAR:], uses)
            if not (name and (is_whole or uses[_stem(name)] > 2)):
                name = _heading(between, uses) if is_list else None
            if name:
                yield name
        roles.add(tokens[rank].kind)
        start = rank + 1


def _heading(tokens: list[Token], uses: Counter[str]) -> str | None:
    """In a list of sheets, a name may be any word: "le Petit : Instinct 1"."""
    words = [token for token in tokens if token.value not in (":", "(")]
    before, word = [EDGE, EDGE, *words][-2:]
    opens = before.kind in (MARK, "then") or before.value in SMALL.articles | {"un", "une"}
    is_word = word.raw.isalpha() and word.value not in SMALL.determiners | SMALL.prepositions
    is_word &= word.kind != NAME and len(word.raw) > _SHORTEST_NAME
    return word.raw if opens and is_word and uses[_stem(word.raw)] > 1 else None


def _likeliest_name(tokens: Sequence[Token], uses: Counter[str]) -> str | None:
    """Of the words before a sheet, the one that the table uses most, with its companion word."""
    named = max((rank for rank, token in enumerate(tokens) if token.kind == NAME), default=-1)
    words = [rank for rank, token in enumerate(tokens) if _may_name(token)]
    if named >= 0:
        words = [rank for rank in words if rank > named + 2 and tokens[rank].raw[0].isupper()]
    best = max(words, key=lambda rank: (uses[_stem(tokens[rank].raw)], rank), default=None)
    if best is None or uses[_stem(tokens[best].raw)] < 2:
        return None
    first, second = tokens[best - 1].raw, tokens[best].raw
    if best - 1 in words and first[0].isupper() >= second[0].isupper() and uses[_stem(first)] > 1:
        return f"{first} {second}"
    return second


def _subjects(
    line: Gist, tokens: list[Token], dialect: Dialect, rolls: bool
) -> Iterator[tuple[str, int, int]]:
    """A word that opens a clause is a hint. It is a clue with a bare figure, with a blow on
    someone, or when it is "le Borgne" and the referee then `rolls`."""
    for rank, token in enumerate(tokens):
        if not _may_name(token):
            continue
        before = tokens[rank - 1] if rank else EDGE
        has_article, capital = before.value in _ARTICLES, token.raw[0].isupper()
        opener = (tokens[rank - 2] if rank > 1 else EDGE) if has_article else before
        ahead = (t for t in tokens[rank + 1 : rank + 12] if t.value != ":" and t.kind not in _IDLE)
        rest = [t.kind for t in takewhile(lambda t: t.kind not in (MARK, "then"), ahead)]
        strikes = line.attacks and NAME in rest and not dialect.actions.isdisjoint(rest[:2])
        clue = opener.kind in (MARK, "then", "initiative") and (rest == [NUMBER] or strikes)
        clue |= opener.kind == MARK and has_article and capital and (rolls or line.attacks)
        opens = opener.kind == MARK and opener.value != "," and (has_article or capital)
        aims = line.attacks and any(t.kind == NAME for t in tokens[rank : rank + 30])
        hint = 1 + aims if opens else int(capital)
        hint += "initiative" in line.calls and (has_article or before.value == "du")
        if clue or hint:
            yield token.raw, clue, hint


def _numbered(kind: str, lines: Sequence[Gist]) -> list[str]:
    """ "Bandit 1" and "Bandit 2", where the number is part of a name and counts nothing."""
    numbers, folded = set(), fold(kind)
    for tokens in ([EDGE, *line.tokens, EDGE] for line in lines):
        for before, word, number, after in zip(*(tokens[n:] for n in range(4)), strict=False):
            goes_on = after.value in (":", "(") or after.kind not in (MARK, "hp", "pa", "metres")
            if word.value == folded and (before.value == "sur" or goes_on):
                numbers |= {number.value} & set(range(1, 10))
    return [f"{kind} {number}" for number in sorted(numbers)] if numbers >= {1, 2} else [kind]
