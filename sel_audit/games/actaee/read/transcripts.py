"""What makes a fight one of Actaée, and the acts of each of its lines."""

import re
from collections.abc import Iterator, Sequence

from sel_audit.campaign import Settings
from sel_audit.events import UNREAD, Act, Message
from sel_audit.french.cast import Cast
from sel_audit.french.line import Line
from sel_audit.french.reader import Reader
from sel_audit.french.refereed import characters_of, in_order, is_lost
from sel_audit.french.tables import SoFar, Table
from sel_audit.games.actaee.read.deeds import Deeds
from sel_audit.games.actaee.read.dialect import DIALECT, STATS
from sel_audit.games.actaee.read.figures import statements
from sel_audit.games.actaee.read.remarks import remarks
from sel_audit.games.actaee.read.sheets import sheets
from sel_audit.games.actaee.read.system import system
from sel_audit.games.actaee.sides import Sides

_UNLABELLED = re.compile(r"\b[iI](?![^\W\d])|\w \d, [^,\n]+ \d, ")  # "I4 C3", "Io 4, Bias 3, "


class Actaee(Table):
    rules, dialect, stats, blows = "actaee", DIALECT, (*STATS, "success"), ("attack",)
    cues = ("succ", "Succ", "SUCC", "nstinct", "NSTINCT", "ussite", "our 1", "OUR 1", "remier tour")

    def may_be_played(self, scene: Sequence[Message], reader: Reader, settings: Settings) -> bool:
        if any("instinct" in sheet.stats for sheet in settings.campaign.characters.values()):
            return True
        texts = [message.text for message in scene]
        return reader.lexicon.may_find(self.stats, texts) or bool(
            _UNLABELLED.search("\n".join(texts))
        )

    def is_played(
        self, lines: Sequence[Line], cast: Cast, acts: Sequence[Act], settings: Settings
    ) -> bool:
        names = {name for line in lines for name in (*line.names, line.speaker)}
        on_sheets = any("instinct" in cast.sheet(name).stats for name in names)
        stated = sum(not act.figures.keys().isdisjoint(("instinct", "successes")) for act in acts)
        spoken_of = sum(line.has("instinct") for line in lines)
        is_another = any(line.has("pa", "initiative") for line in lines) and not spoken_of
        return on_sheets or (stated > 1 and not is_another) or (stated == 1 and spoken_of > 1)

    def acts_of(self, line: Line, so_far: SoFar) -> Sequence[Act]:
        cast, begun = so_far.cast, so_far.rolled or so_far.struck
        after_a_test = so_far.after_a_die or any("successes" in a.figures for a in so_far.last)
        mine, placed = characters_of(line, cast), list(remarks(line, so_far))
        opening = [c for c in line.clauses if c.sentence is line.clauses[0].sentence]
        if after_a_test and line.by_referee and all(c.kinds == {"no"} for c in opening):
            # A bare "non" after the dice tells how they fell, and refuses nothing.
            miss = Act(line.message, "states", figures={"miss": True}).doubted("wordy", "miss")
            if not line.has("refusal", "take_back", "reroll") and not (
                line.unknown and not line.done
            ):
                placed = [(0, miss), *(pair for pair in placed if pair[1].kind != "refusal")]
        placed += Deeds(line, mine, Sides(cast)).acts()
        told = system(line, begun) if line.by_referee or not (cast.referees or begun) else None
        placed += [(0, told)] if told else []
        strikes = not line.by_referee and any(a.kind == "attack" and a.targets for _, a in placed)
        asked = so_far.spoken is not None and so_far.spoken.has("instinct")
        given = sheets(line, mine, begun or strikes, asked)
        if given or (told and not begun):  # "riposte au d6", "+2 en attaque", "0 PV = mort"
            placed = [(at, act) for at, act in placed if not _is_a_rule(act, begun)]
        if not (given or (told and told.figures.keys() & {"success_from", "adds"})):
            roller = so_far.last[0].actor if so_far.after_a_die else None
            placed += statements(line, mine, roller if roller not in cast.referees else None)
        acts = [*given, *in_order(placed)]
        is_opaque = not line.by_referee and not after_a_test
        is_opaque &= all(act.doubts.get("value") == "wordy" for act in acts)
        return [*acts, *_unread(line, after_a_test)] if is_opaque or not acts else acts


def _is_a_rule(act: Act, begun: bool) -> bool:
    is_idle = (
        act.kind in ("attack", "defence", "riposte", "move", "hard", "delay") and not act.targets
    )
    return act.kind == "deed" or (not begun and (is_idle or act.flag("out") or act.flag("altered")))


def _unread(line: Line, after_a_test: bool) -> Iterator[Act]:
    """What may be a turn, a delay or a ruling in words that the reader lacks."""
    act = Act(line.message, UNREAD, line.speaker, tuple(line.names))
    talk = [c for c in line.clauses if not (c.story or c.question or c.conditional)]
    is_unknown = any(clause.unknown for clause in talk) or is_lost(line) or line.has("damage")
    if line.by_referee and line.unknown and (after_a_test or not is_unknown):  # how a blow lands
        yield act.doubted("story")
    elif is_unknown or (line.names and talk and not line.by_referee):
        yield act


TABLE = Actaee()
