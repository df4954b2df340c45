"""From a source's messages to the transcripts of what may be fights."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import DIE, HEAD, UNREAD, Act, Message, Transcript
from sel_audit.french.cast import Cast
from sel_audit.french.fights import fights_in
from sel_audit.french.line import Line
from sel_audit.french.reader import Reader
from sel_audit.french.refereed import characters_of, groups, is_lost, onlookers, result
from sel_audit.games.actaee.read import figures
from sel_audit.games.actaee.read.deeds import Deeds
from sel_audit.games.actaee.read.dialect import BLOWS, DIALECT, STATS
from sel_audit.games.actaee.read.remarks import remarks
from sel_audit.games.actaee.read.system import system
from sel_audit.games.actaee.sides import Sides
from sel_audit.replay.scenes import scenes

CUES = ("succ", "Succ", "SUCC", "nstinct", "NSTINCT", "ussite", "our 1", "OUR 1", "remier tour")
_INITIAL = re.compile(r"\b[iI](?![^\W\d])")  # "I4 C3"


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    reader = Reader(settings, DIALECT)
    has_sheets = any("instinct" in sheet.stats for sheet in settings.campaign.characters.values())
    for scene in scenes(messages, CUES):
        if not (has_sheets or _may_hold_figures(scene, reader)):
            continue
        cast, lines = reader.scene(scene)
        known: dict[tuple[str, str | None], Act] = {}  # sheets and dice are given once an evening
        watching = onlookers(lines, cast, (*STATS, "success"))
        for fight in fights_in(lines):
            acts = list(_acts(fight, cast, watching))
            given = [act for act in acts if act.kind in ("sheet", "system")]
            fresh = {(act.kind, act.actor, role) for act in given for role in act.figures}
            head = [
                Act(HEAD, act.kind, act.actor, figures=kept)
                for act in known.values()
                if (
                    kept := {
                        r: v
                        for r, v in act.figures.items()
                        if (act.kind, act.actor, r) not in fresh
                    }
                )
            ]
            if fight and _is_actaee(fight, cast, [*head, *acts]):
                acts += result(
                    fight,
                    list(dict.fromkeys(a.actor for a in acts if a.actor and a.kind == "attack")),
                )
                head = [*cast.acts(), *groups(fight, cast, BLOWS), *head]
                yield Transcript.of("actaee", (line.message for line in fight), head + acts)
            for act in reversed(given):
                before = known.get(key := (act.kind, act.actor), act)
                known[key] = Act(HEAD, *key, figures={**before.figures, **act.figures})


def _may_hold_figures(scene: Sequence[Message], reader: Reader) -> bool:
    """Without one, `_is_actaee` would refuse all that is read in it."""
    texts = [message.text for message in scene]
    has_a_word = reader.lexicon.may_find((*STATS, "success"), texts)
    return has_a_word or bool(_INITIAL.search("\n".join(texts)))


def _is_actaee(lines: Sequence[Line], cast: Cast, acts: Sequence[Act]) -> bool:
    names = {name for line in lines for name in (*line.names, line.speaker)}
    on_sheets = any("instinct" in cast.sheet(name).stats for name in names)
    stated = sum(not act.figures.keys().isdisjoint(("instinct", "successes")) for act in acts)
    spoken_of = sum(line.has("instinct") for line in lines)
    return on_sheets or stated > 1 or (stated == 1 and spoken_of > 1)


def _acts(lines: Sequence[Line], cast: Cast, watching: Collection[str]) -> Iterator[Act]:
    sides = Sides(cast)
    players = [cast.character(one) for one in cast.speakers if one not in cast.referees]
    spoken: Line | None = None
    begun = after_a_test = False
    for line in lines:
        message = line.message
        if line.speaker in watching:
            yield from (
                [Act(message, DIE, line.speaker, figures={"aside": True})] if message.roll else ()
            )
        elif message.roll:
            yield Act(message, DIE, line.speaker)
            begun = after_a_test = True
        elif line.clauses and message.speaker:
            mine = characters_of(line, cast)
            rules = line.by_referee or not (cast.referees or begun)
            placed = list(remarks(line, spoken, players, line.by_referee or not cast.referees))
            if after_a_test and _says_no(line):
                placed = [
                    (0, Act(message, "states", figures={"miss": True}).doubted("wordy", "miss"))
                ]
            placed += Deeds(line, mine, sides).acts()
            if rules and (told := system(line, begun)):
                placed.append((0, told))
            else:
                told = None
            if figures.is_sheet(
                line, begun or (not line.by_referee and any(a.kind == "attack" for _, a in placed))
            ):
                placed = [pair for pair in placed if pair[1].kind != "deed"]
                placed = [pair for pair in placed if begun or not pair[1].flag("out")]
                placed += figures.sheets(line, mine)
            elif not told or not told.figures.keys() & {"success_from", "adds"}:
                placed += figures.statements(line, mine)
            acts = [act for _, act in sorted(placed, key=lambda pair: pair[0])]
            yield from acts or _unread(line, after_a_test)
            after_a_test = any("successes" in act.figures for act in acts)
            begun |= any(act.kind == "attack" and _is_told(act) for act in acts)
            spoken = line


def _says_no(line: Line) -> bool:
    """A bare "non" after the dice tells how they fell, and refuses nothing."""
    return line.by_referee and all(clause.kinds == {"no"} for clause in line.clauses)


def _is_told(blow: Act) -> bool:
    return "guessed" not in blow.doubts.values() and bool(blow.targets)


def _unread(line: Line, after_a_test: bool) -> Iterator[Act]:
    """What may be a turn, a delay or a ruling in words that the reader lacks."""
    act = Act(line.message, UNREAD, line.speaker, tuple(line.names))
    talk = [c for c in line.clauses if not (c.story or c.question or c.conditional)]
    unknown = sum(clause.unknown for clause in talk)
    if line.by_referee and after_a_test and line.unknown:  # how the blow lands
        yield act.doubted("story")
    elif unknown or is_lost(line):
        yield act
    elif line.by_referee and line.unknown:
        yield act.doubted("story")
    elif not line.by_referee and line.names and not line.is_story and talk:
        yield act


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    stats: dict[str, dict[str, int]] = {}
    players: dict[str | None, str | None] = {}
    referees: dict[str, None] = {}
    for transcript in read(messages, settings):
        players |= {act.actor: act.word("player") for act in transcript.of_kind("creature")}
        referees |= {act.actor: None for act in transcript.of_kind("referee") if act.actor}
        for act in transcript.of_kind("sheet"):
            for stat in STATS:
                if act.actor and (value := act.number(stat)) is not None:
                    stats.setdefault(act.actor, {}).setdefault(stat, value)
    characters = {name: Character(player=players.get(name), stats=stats[name]) for name in stats}
    return Campaign(rules="actaee", referees=tuple(referees), characters=characters)
