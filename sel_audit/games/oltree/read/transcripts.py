"""What makes a fight one of Oltréé!, and the acts of each of its lines."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from sel_audit.campaign import Character, Settings
from sel_audit.events import ACTOR, TARGET, Act, Message, Transcript
from sel_audit.french.cast import Cast
from sel_audit.french.line import Line
from sel_audit.french.reader import Reader
from sel_audit.french.refereed import characters_of, creatures_of, in_order
from sel_audit.french.tables import SoFar, Table
from sel_audit.games.oltree.kinds import RANKS, STATE, STRIKES
from sel_audit.games.oltree.read import figures
from sel_audit.games.oltree.read.deeds import deeds
from sel_audit.games.oltree.read.dialect import DIALECT
from sel_audit.games.oltree.read.remarks import remarks, unread
from sel_audit.games.oltree.read.soak import soak

_OWN_WORDS = ("soldat", "hit_dice")


class Oltree(Table):
    rules, dialect, stats, blows, fleeting = "oltree", DIALECT, RANKS, STRIKES, STATE
    cues = ("Soldat", "soldat", "nitiative")

    def may_be_played(self, scene: Sequence[Message], reader: Reader, settings: Settings) -> bool:
        has_its_die = any(m.roll and m.roll.high == settings.numbers["die"] for m in scene)
        return has_its_die or reader.lexicon.may_find(_OWN_WORDS, (m.text for m in scene))

    def is_played(
        self, lines: Sequence[Line], cast: Cast, acts: Sequence[Act], settings: Settings
    ) -> bool:
        faces = [m.roll.high for line in lines if (m := line.message).roll and m.is_true_roll]
        if faces and 3 * faces.count(settings.numbers["die"]) >= len(faces):
            return len(faces) > 1
        ranked = any(line.has(*_OWN_WORDS) for line in lines)
        return ranked and any(line.has("initiative") for line in lines)

    def acts_of(self, line: Line, so_far: SoFar) -> Sequence[Act]:
        cast = so_far.cast
        mine, placed = characters_of(line, cast), list(remarks(line, so_far))
        is_a_sheet = figures.is_sheet(line, not so_far.rolled, so_far.after_a_die)
        if is_a_sheet:  # before any die, nobody has fallen: "0 PV = inconscient"
            placed = [pair for pair in placed if so_far.rolled or not pair[1].flag("out")]
            placed += figures.sheets(line, mine)
            loose = figures.statements(line, ()) if so_far.after_a_die else ()
            placed += [pair for pair in loose if "value" in pair[1].figures]
        else:
            given_up, taken = soak(line)
            placed += [(min(taken, default=0), given_up)] if given_up else []
            placed += figures.statements(line, taken)
        if line.by_referee or not is_a_sheet:
            unnamed = cast.referees if so_far.referee_rolled else ()
            placed += deeds(line, mine, creatures_of(cast) or unnamed)
        acts = in_order(placed)
        return [*acts, *filter(None, [unread(line, acts)])]

    def read(self, messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
        return map(_without_nicknames, super().read(messages, settings))

    def character(self, player: str | None, is_foe: bool, values: dict[str, int]) -> Character:
        return Character(
            player=player,
            side="foe" if is_foe else "patrol",
            hp=values.get("hp"),
            armour=values.get("armour"),
            armour_class=values.get("armour_class"),
            stats={stat: values[stat] for stat in (*RANKS, "actions") if stat in values},
        )


def _without_nicknames(transcript: Transcript) -> Transcript:
    """Beside the one creature that has a sheet, a name with no figure may be its own: "la bête"."""
    creatures = {act.actor for act in transcript.of_kind("creature")}
    counted = {
        act.actor
        for act in transcript.of_kind("sheet", "states")
        if act.figures.keys() - {"hit", "miss", "damage", "out"}
    }
    if len(creatures & counted) != 1 or creatures <= counted:
        return transcript
    (name,), others = creatures & counted, creatures - counted

    def renamed(act: Act) -> Act:
        if act.actor in others:
            act = replace(act, actor=name).doubted("unsure", ACTOR)
        if name and act.target in others:
            act = replace(act, targets=(name,)).doubted("unsure", TARGET)
        return act

    kept = (act for act in transcript.acts if act.kind != "creature" or act.actor == name)
    return transcript.with_acts(map(renamed, kept))


TABLE = Oltree()
