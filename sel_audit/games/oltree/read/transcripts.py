"""From a source's messages to the transcripts of what may be fights."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import DIE, HEAD, Act, Message, Transcript
from sel_audit.french.cast import Cast
from sel_audit.french.fights import fights_in
from sel_audit.french.line import Line
from sel_audit.french.reader import Reader
from sel_audit.french.refereed import (
    Placed,
    characters_of,
    creatures_of,
    groups,
    onlookers,
    result,
)
from sel_audit.games.oltree.kinds import RANKS, STRIKES
from sel_audit.games.oltree.read import figures
from sel_audit.games.oltree.read.deeds import deeds
from sel_audit.games.oltree.read.dialect import DIALECT
from sel_audit.games.oltree.read.remarks import remarks, unread
from sel_audit.games.oltree.read.soak import soak
from sel_audit.replay.scenes import scenes

CUES = ("Soldat", "soldat", "nitiative")
_OWN_WORDS = ("soldat", "hit_dice")
_WOUNDS = ("hp", "armour", "armour_class")


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    reader = Reader(settings, DIALECT)
    for scene in scenes(messages, CUES):
        has_its_die = any(m.roll and m.roll.high == settings.numbers["die"] for m in scene)
        if not (has_its_die or reader.lexicon.may_find(_OWN_WORDS, (m.text for m in scene))):
            continue
        cast, lines = reader.scene(scene)
        ranks: list[Act] = []  # a sheet is given once in an evening
        watching = onlookers(lines, cast, RANKS)
        for fight in fights_in(lines):
            acts = list(_acts(fight, cast, watching))
            if _is_oltree(fight, settings):
                fighters = dict.fromkeys(act.actor for act in acts if act.kind in STRIKES)
                acts += result(fight, list(filter(None, fighters)))
                head = [*cast.acts(), *groups(fight, cast, STRIKES), *ranks]
                yield Transcript.of("oltree", (line.message for line in fight), head + acts)
            ranks = [
                Act(HEAD, "sheet", name, figures=kept)
                for name, values in _sheets([*ranks, *acts]).items()
                if (kept := {role: v for role, v in values.items() if role not in _WOUNDS})
            ]


def _is_oltree(lines: Sequence[Line], settings: Settings) -> bool:
    faces = [m.roll.high for line in lines if (m := line.message).roll and m.is_true_roll]
    if faces and 3 * faces.count(settings.numbers["die"]) >= len(faces):
        return len(faces) > 1
    ranked = any(line.has(*_OWN_WORDS) for line in lines)
    return ranked and any(line.has("initiative") for line in lines)


def _acts(lines: Sequence[Line], cast: Cast, watching: Collection[str]) -> Iterator[Act]:
    creatures = creatures_of(cast)
    spoken: Line | None = None
    before_dice, after_a_die = True, False
    for line in lines:
        message = line.message
        if line.speaker in watching:
            yield from (
                [Act(message, DIE, line.speaker, figures={"aside": True})] if message.roll else ()
            )
        elif message.roll:
            yield Act(message, DIE, line.speaker)
            before_dice, after_a_die = False, True
        elif line.clauses and message.speaker:
            mine = characters_of(line, cast)
            placed = list(remarks(line, spoken, line.by_referee or not cast.referees))
            if figures.is_sheet(line, before_dice, after_a_die):
                if before_dice:  # nobody has fallen yet: "0 PV = inconscient"
                    placed = [pair for pair in placed if not pair[1].flag("out")]
                placed += figures.sheets(line, mine)
                loose = figures.statements(line, ()) if after_a_die else ()
                placed += [pair for pair in loose if "value" in pair[1].figures]
                placed += deeds(line, mine, creatures) if line.by_referee else ()
            else:
                placed += [*_numbers(line), *deeds(line, mine, creatures)]
            acts = [act for _, act in sorted(placed, key=lambda pair: pair[0])]
            yield from filter(None, (*acts, unread(line, acts)))
            spoken, after_a_die = line, False


def _numbers(line: Line) -> Iterator[Placed]:
    given_up, taken = soak(line)
    if given_up:
        yield min(taken, default=0), given_up
    yield from figures.statements(line, taken)


def _sheets(acts: Iterable[Act]) -> dict[str, dict[str, int]]:
    sheets: dict[str, dict[str, int]] = {}
    for act in acts:
        if act.kind == "sheet" and act.actor:
            stated = {role: value for role, value in act.figures.items() if type(value) is int}
            sheets.setdefault(act.actor, {}).update(stated)
    return sheets


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    characters: dict[str, Character] = {}
    referees: dict[str, None] = {}
    for transcript in read(messages, settings):
        players = {act.actor: act.word("player") for act in transcript.of_kind("creature")}
        referees |= {act.actor: None for act in transcript.of_kind("referee") if act.actor}
        for name, values in _sheets(transcript.acts).items():
            sheet = Character(
                player=players.get(name),
                side="foe" if players.get(name) in referees else "patrol",
                hp=values.get("hp"),
                armour=values.get("armour"),
                armour_class=values.get("armour_class"),
                stats={stat: values[stat] for stat in settings.book.stats if stat in values},
            )
            characters.setdefault(name, sheet)
    return Campaign(rules="oltree", referees=tuple(referees), characters=characters)
