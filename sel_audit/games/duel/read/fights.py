"""Makes a transcript of each duel of a log."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import DIE, UNREAD, Act, Channel, Message, Transcript
from sel_audit.french.cast import Cast
from sel_audit.french.context import EVERYDAY_RULES
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import NUMBER, WORD, Token
from sel_audit.french.line import Line
from sel_audit.french.pairings import sides_in
from sel_audit.french.reader import Reader
from sel_audit.french.refereed import result
from sel_audit.french.tables import drafted
from sel_audit.games.duel.read.dice import die_of, purposes
from sel_audit.games.duel.read.evening import FEWEST_DICE, Duel, duels_in
from sel_audit.games.duel.read.lines import BLOWS, acts_of, is_in_character
from sel_audit.games.duel.read.system import terms_of
from sel_audit.replay.dice import roll_of
from sel_audit.replay.lookout import RollTest
from sel_audit.replay.scenes import EVENING, is_near, scenes


def _one(before: Token, token: Token, after: Token, line: list[Token]) -> str | None:
    """ "Un point", "un seul", "sept et un font huit"."""
    counts = after.kind in ("points", "gives") or after.value in ("seul", "seule")
    return NUMBER if counts else EVERYDAY_RULES["un"](before, token, after, line)


DIALECT = Dialect(
    actions=BLOWS | {"defend", "heal", "regains"},
    blows=frozenset({"attack"}),
    context=EVERYDAY_RULES | dict.fromkeys(("un", "une"), _one),
)
_LATELY = 6  # acts
_LASTING = {"side", "first_blood"}.isdisjoint


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    terms: list[Act] = []  # what was said for one duel holds for the evening's next
    for duel in duels_in(_scenes(messages, settings)):
        acts = _acts(duel, settings.numbers["damage"], terms)
        own = [act for act in acts if act.kind in ("system", "sheet") and _LASTING(act.figures)]
        given = {(act.actor, role) for act in own if act.is_sure for role in act.figures}
        terms = [
            act
            for act in terms
            if is_near(act.at, duel.lines[0].message, EVENING)
            and not any(given & {(act.actor, role), (None, role)} for role in act.figures)
        ]
        earlier = [act for act in terms if act.at.index < duel.lines[0].message.index]
        yield Transcript.of("duel", (line.message for line in duel.lines), earlier + acts)
        terms = list({(act.actor, *act.figures): act for act in terms + own}.values())


def lookout(_: Settings) -> RollTest:
    """A blow may be told in any words: a roll is in earnest if its roller has just spoken."""
    return lambda _, before: any(not message.roll for message in before)


def _scenes(messages: Iterable[Message], settings: Settings) -> Iterator[tuple[Cast, list[Line]]]:
    reader = Reader(settings, DIALECT)
    for scene in scenes(messages):
        if sum(message.roll is not None for message in scene) >= FEWEST_DICE:
            cast, lines = reader.scene(scene)
            if units := _own_units(lines):
                knowing = Reader(settings, DIALECT)
                knowing.lexicon.learn({"hp": [f"{unit}|{unit}s" for unit in units]})
                cast, lines = knowing.scene(scene)
            yield cast, lines


def _own_units(lines: Sequence[Line]) -> list[str]:
    """A table's word for hit points: given before the first die, then counted down."""
    first = next(line.message.index for line in lines if line.message.roll)
    counts: defaultdict[str, list[int]] = defaultdict(list)
    for line in lines:
        for number, word in pairwise(line.tokens):
            if number.kind == NUMBER and word.kind == WORD and not is_in_character(line):
                unit = word.value.removesuffix("s")
                if unit in counts or line.message.index < first:
                    counts[unit].append(number.value)
    return [
        unit
        for unit, (full, *later) in counts.items()
        if later[1:] and full >= max(later) and later[0] >= max(later[-1], full / 2)
    ]


def _fighters(duel: Duel) -> list[str]:
    dice = (line for line in duel.lines if line.message.roll)
    played = (duel.cast.played_by(line.message.speaker or "") or [line.speaker] for line in dice)
    return list(dict.fromkeys(name for names in played for name in names))


def _acts(duel: Duel, damage: int, earlier: Sequence[Act]) -> list[Act]:
    lines, cast, fighters = duel.lines, duel.cast, _fighters(duel)
    dice, flags = [line for line in lines if line.message.roll], purposes(lines)
    first = next((line for line in dice if line not in flags), dice[-1]).message.index
    ((faces, _),) = Counter(roll_of(line.message).high for line in dice).most_common(1)
    acts = cast.acts()
    heard = [line for line in lines if line.by_referee or line.speaker in fighters]
    rollers = {
        line: (cast.played_by(die.message.speaker or "") or [die.speaker])
        for line, die in pairwise(heard)
        if die.message.roll and die not in flags
    }
    for line in lines:
        in_play = line.message.index > first
        if line.message.roll:
            acts.append(die_of(line, acts, cast, flags.get(line)))
        elif line.by_referee and line.tokens and in_play and not line.clauses:
            acts.append(Act(line.message, UNREAD, line.speaker))  # "ok" may be leave
        elif line.clauses:
            sets_terms = not in_play or (line.by_referee and line.says("lasting"))
            is_heard = sets_terms and (line.by_referee or not is_in_character(line))
            terms = terms_of(line, fighters, faces, [*earlier, *acts], damage) if is_heard else []
            if not (terms or in_play) and line.tokens[0].kind == "no":
                acts = _disputed(acts, line)
            moves = acts_of(line, fighters, in_play, rollers.get(line, ()))
            if line.says("miss") and _has_just_defended(line, acts):
                moves = [
                    a.doubted("unsure") if a.kind == "miss" and a.is_sure else a for a in moves
                ]
            tells_a_move = not terms or line.message.channel is Channel.EMOTE
            acts += terms + [act for act in moves if tells_a_move or act.kind == "grant"]
            acts += [] if in_play else _stakes(line, fighters)
    said = result(lines, fighters)
    return [a for a in acts if a.kind != UNREAD or all(a.at is not r.at for r in said)] + said


def _has_just_defended(line: Line, acts: Sequence[Act]) -> bool:
    """Their "raté" may then be said of their own die."""
    last = [act for act in acts[-_LATELY:] if act.kind in (DIE, "attack", "gesture")]
    is_theirs = [(act.kind == DIE, act.actor == line.speaker) for act in last]
    return is_theirs[-2:] == [(True, False), (True, True)] and not line.has("you", "they")


def _disputed(acts: Sequence[Act], line: Line) -> list[Act]:
    """ "Non, l'inverse": the rule that was just proposed may not be the one that is played."""
    last = line.message.index - 1
    proposed = (act.kind in ("system", "sheet") and act.at.index == last for act in acts)
    return [a.doubted("retouched") if is_it else a for a, is_it in zip(acts, proposed, strict=True)]


def _stakes(line: Line, fighters: Sequence[str]) -> Iterator[Act]:
    if any(clause.has("first_blood") and not clause.has("negation") for clause in line.clauses):
        yield Act(line.message, "system", figures={"first_blood": True})
    for sides in sides_in(line.tokens):
        everyone = [(name, side[0]) for side in sides for name in side if name in fighters]
        for name, side in everyone if len(everyone) > 2 else ():
            yield Act(line.message, "sheet", name, figures={"side": side})


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    acts = [act for fight in read(messages, settings) for act in fight.acts]
    acts = [act for act in acts if act.is_sure and _LASTING(act.figures)]
    system = {role: v for act in acts if act.kind == "system" for role, v in act.figures.items()}
    return replace(
        drafted(
            "duel", acts, lambda by, _, own: Character(player=by, hp=own.pop("hp", None), stats=own)
        ),
        numbers={role: value for role, value in system.items() if isinstance(value, int)},
        options={role: value for role, value in system.items() if isinstance(value, str)},
    )
