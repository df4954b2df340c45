"""What a post must mean, whatever its words, from where it stands in the thread. Never sure."""

from collections.abc import Sequence

from msgspec.structs import replace

from sel_audit.events import Act
from sel_audit.french.words import Sentence, Word
from sel_audit.games.d100.read.figures import figures_of
from sel_audit.games.d100.read.loose_ends import spare_numbers
from sel_audit.games.d100.read.memory import Memory

_STEP = 5  # between the targets that tables give


def target(post: Sequence[Sentence], memory: Memory) -> Word | None:
    """The one round number that the game master gives just before rolling."""
    faces = memory.settings.numbers["die"]
    if not memory.is_die_next or any(figures_of(said, faces) for said in post):
        return None
    rolled = memory.dice.get(post[0].line.speaker, ())
    plain = (said for said in post if not said.words.has("gain", "loss", "hidden"))
    spare = (word for said in plain for word in spare_numbers(said, rolled))
    targets = [word for word in spare if _STEP < word.value < faces and word.value % _STEP == 0]
    return targets[0] if len(targets) == 1 else None


def with_inexperience(level: Act, memory: Memory) -> Act:
    """One who has owned to a lack of skill most likely meant the weapon that they hold."""
    is_open = not (level.flag("skilled") or level.flag("unskilled"))
    is_known = level.word("weapon") in memory.armoury.get(level.actor or "", {}).values()
    if level.actor not in memory.novices or is_known or not is_open:
        return level
    return replace(level, figures={**level.figures, "unskilled": True}).doubted("novice")
