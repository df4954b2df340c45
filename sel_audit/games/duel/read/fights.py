"""Finds the duels of a log, and makes a transcript of each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import DIE, Act, Channel, Message, Transcript
from sel_audit.french.cast import Cast
from sel_audit.french.dialect import Dialect
from sel_audit.french.line import Line
from sel_audit.french.reader import Reader
from sel_audit.games.duel.read.dice import die_of, purposes
from sel_audit.games.duel.read.lines import BLOWS, acts_of
from sel_audit.games.duel.read.system import terms_of
from sel_audit.replay.dice import roll_of
from sel_audit.replay.lookout import RollTest
from sel_audit.replay.scenes import scenes

DIALECT = Dialect(actions=BLOWS | {"defend", "heal", "regains"}, blows=frozenset({"attack"}))
_FEWEST_DICE = 2


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    reader = Reader(settings, DIALECT)
    for scene in scenes(messages):
        if sum(message.roll is not None for message in scene) < _FEWEST_DICE:
            continue
        cast, lines = reader.scene(scene)
        everyone = _fighters(lines, cast)
        terms: dict[object, Act] = {}  # what was said for one duel holds for the next
        for duel in _duels(lines):
            acts = _acts(duel, cast, everyone)
            yield Transcript.of("duel", (line.message for line in duel), [*terms.values(), *acts])
            stated = (act for act in acts if act.kind in ("system", "sheet"))
            terms |= {(act.actor, *act.figures): act for act in stated}


def lookout(_: Settings) -> RollTest:
    """A blow may be told in any words: a roll is in earnest if its roller has just spoken."""
    return lambda roll, before: any(m.speaker == roll.speaker and not m.roll for m in before)


def _duels(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Another begins on a call for one; or, after an ending, with a newcomer or initiative."""
    dice = [rank for rank, line in enumerate(lines) if line.message.roll]
    start, rollers = 0, Counter[str]()
    for rank, (last, following) in enumerate(pairwise(dice)):
        rollers[lines[last].speaker] += 1
        talk = range(last + 1, following)
        ends = [at for at in talk if _is_an_ending(lines[at])]
        calls = [at for at in talk if lines[at].has("rematch") and (ends or not lines[at].is_story)]
        pair = {lines[at].speaker for at in dice[rank + 1 : rank + 3]}
        newcomers = pair - set(rollers)
        if newcomers and len(rollers) == len(pair) == 2:
            calls += [
                at
                for at in talk
                if lines[at].by_referee and set(lines[at].names) == pair and not lines[at].done
            ]
        anew = (newcomers and len(rollers) <= 2) or any(lines[at].has("initiative") for at in talk)
        if rollers.total() > _FEWEST_DICE and (calls or (ends and anew)):
            cut = max(ends[0] + 1 if ends else 0, min(calls) if calls else 0)
            yield lines[start:cut]
            start, rollers = cut, Counter()
    yield lines[start:]


def _is_an_ending(line: Line) -> bool:
    spent = any(figure.value == 0 and not figure.talk for figure in line.figures)
    return spent or bool(line.says("end", "fall", "gone")) or line.has("wins")


def _fighters(lines: Sequence[Line], cast: Cast) -> list[str]:
    dice = (line for line in lines if line.message.roll)
    played = (cast.played_by(line.message.speaker or "") or [line.speaker] for line in dice)
    return list(dict.fromkeys(name for names in played for name in names))


def _acts(lines: Sequence[Line], cast: Cast, everyone: Sequence[str]) -> list[Act]:
    dice = [line for line in lines if line.message.roll]
    flags, fighters = purposes(lines), _fighters(lines, cast)
    first = next((line for line in dice if line not in flags), dice[-1]).message.index
    ((faces, _),) = Counter(roll_of(line.message).high for line in dice).most_common(1)
    acts = cast.acts()
    for line in lines:
        in_play = line.message.index > first
        if line.message.roll:
            acts.append(die_of(line, acts, cast, flags.get(line)))
        elif line.clauses:
            sets_terms = not in_play or (line.by_referee and line.says("lasting"))
            terms = terms_of(line, everyone, faces) if sets_terms else []
            moves = acts_of(line, fighters, in_play)
            tells_a_move = not terms or line.message.channel is Channel.EMOTE
            acts += terms + [act for act in moves if tells_a_move or act.kind == "grant"]
    return acts


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    acts = [act for fight in read(messages, settings) for act in fight.acts if act.is_sure]
    system = {role: v for act in acts if act.kind == "system" for role, v in act.figures.items()}
    sheets: dict[str, dict[str, int]] = {}
    for act in acts:
        if act.actor and act.kind in (DIE, "sheet"):
            stated = {role: act.number(role) or 0 for role in act.figures if act.kind == "sheet"}
            sheets.setdefault(act.actor, {}).update(stated)
    return Campaign(
        rules="duel",
        referees=tuple({act.actor: 1 for act in acts if act.kind == "referee" and act.actor}),
        numbers={role: value for role, value in system.items() if isinstance(value, int)},
        options={role: value for role, value in system.items() if isinstance(value, str)},
        characters={name: Character(hp=s.pop("hp", None), stats=s) for name, s in sheets.items()},
    )
