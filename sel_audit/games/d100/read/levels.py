"""What a weapon is said to be worth: "+2 pour le colt", "le sabre lui coûte un niveau"."""

from collections.abc import Iterator
from itertools import chain

from sel_audit.events import ACTOR, Act
from sel_audit.french.lexicon import NAME, NUMBER
from sel_audit.french.words import Run, Sentence, Word
from sel_audit.games.d100.read.memory import Armoury, Memory
from sel_audit.games.d100.read.sheets import stated_skill, weapons_in
from sel_audit.games.d100.read.vocabulary import WEAPONS, ZONES

_LARGEST = 5  # a bigger number is a change of target, not of level
_SHORT = 8  # words in an adjustment that leans on the sentence before it
_MOST_UNKNOWN = 2
_OTHER_CAUSES = ("other_level", "surprise", "bare_hands", "wound")


def levels(said: Sentence, memory: Memory) -> Iterator[Act]:
    """Each amount takes the clauses since the last one; the last also takes what trails it."""
    found = [(word, size) for word in said.words if (size := _size(word)) is not None]
    found = [(word, size) for word, size in found if size or len(found) == 1]
    if not found or said.words[-1].value == "?":
        return
    is_idle = said.line.by_referee and _is_last_word(said)  # it may be loot, or experience
    start = 0
    for rank, (word, size) in enumerate(found, 1):
        end = _end(word, found[rank][0] if rank < len(found) else None, start)
        part, start = said.between(start, end), end
        is_spoken = said.line.by_referee or said.is_aside or word[1].kind == "level"
        is_void = word.is_supposed or (size and _is_ruled_out(word)) or part.has(*_OTHER_CAUSES)
        if is_spoken and not is_void and (act := _level(word, size, part, memory)):
            is_loose = (is_idle and memory.has_rolled) or _may_be_a_sum(word, part, len(found))
            yield act.doubted("wordy") if is_loose else act


def _level(amount: Word, size: int, part: Run, memory: Memory) -> Act | None:
    """With no weapon in sight, it is likely for the one that its holder last spoke of."""
    said = amount.said
    about = part if part.has(*WEAPONS, "weapon") else _weapon_before(said, part)
    holder = _holder(said, about or part, memory.armoury)
    owned = set(memory.armoury.get(holder or "", {}).values()) if about else ()
    kinds = weapons_in(about) or list(owned)
    held = memory.held.get(holder or "") if size and (about or not part.unknown) else None
    if len(kinds) > 1 or not (kinds or held):
        return None
    sign, skills = _sign(amount), {stated_skill(part), stated_skill(about)}
    # What one gains, the other may be said to lose; and a target moves the other way.
    is_signed = sign and len(part.names) < 2 and not amount.clause.has("target")
    act = said.act(
        "level",
        holder,
        weapon=kinds[0] if kinds else held,
        value=size * (sign or 1),
        unsigned=not is_signed,
        skilled=bool(about) and True in skills and False not in skills,
        unskilled=False in skills,
    )
    if holder and not _is_tied(holder, amount, about or part):
        act = act.doubted("unnamed", ACTOR)
    return act if kinds and (about is part or not about.unknown) else act.doubted("wordy")


def _is_last_word(said: Sentence) -> bool:
    """No roll follows in the post."""
    rest = (other.words for other in (said, *said.later))
    return not any(w.has("target") or (w.has("roll") and w.has(NUMBER)) for w in rest)


def _may_be_a_sum(amount: Word, part: Run, amounts: int) -> bool:
    """It may take in the opponent's weapon, or a cause or an epithet that was not understood."""
    said, weapons = amount.said, part.of(*WEAPONS)
    before = [s.words for s in said.earlier[-1:] if not s.words.has("level", NUMBER)]
    is_matched = len(weapons_in(Run(chain(*before, said.words)))) > amounts
    is_shared = any(len(words.names) > 1 for words in before) and not weapons
    is_shared |= len(part.names) > 1 and not amount.clause.has(*WEAPONS)
    is_special = any(
        Run([*weapon.rest, *said.between(weapon.rank, amount.start)]).unknown
        or weapon.rest.has(*ZONES)
        or (weapon[-1].value == "en" and weapon[-2].kind == "level")  # a rank in a skill
        for weapon in weapons[:1]
    )
    causes = (said.between(word.rank, word[1].end) for word in part if word.among("adding"))
    is_added = (
        any(cause.unknown for cause in causes)
        or said.between(part[0].rank, amount.rank).unknown > _MOST_UNKNOWN
    )
    return is_matched or is_shared or is_special or is_added


def _is_tied(holder: str, amount: Word, about: Run) -> bool:
    """Whether the name goes with the weapon or the amount, and not with something else."""
    if holder not in about.names:
        return holder != amount.said.line.speaker or not about.has("they", "you")
    is_beside = any(holder in word.clause.names for word in (amount, *about.of(*WEAPONS, "weapon")))
    is_heading = any(len(name.clause) <= 2 and name[-1].value != ":" for name in about.of(NAME))
    return is_beside or is_heading or about.has("they", "you") or about.says("sa", "son", "lui")


def _size(word: Word) -> int | None:
    if word.among("adjustments") and word.before.kind == "negation":
        return 0
    size = 1 if word.value == "un" else word.value
    if not isinstance(size, int) or size > _LARGEST:
        return None
    if word[1].kind == "level":
        return size
    if word.kind == NUMBER and word[-1].value in ("+", "-") and word[-2].kind != NUMBER:
        return None if word.clause.has("speed", "damage") else size
    return size if word.before.among("adjustments") and word.kind == NUMBER else None


def _end(word: Word, following: Word | None, start: int) -> int:
    said = word.said
    if following and following.rank < word.end:
        amount_leads = not said.between(start, word.rank).has(*WEAPONS, NAME)
        return following.rank - 1 if amount_leads else word.rank + 1 + (word[1].kind == "level")
    has_weapon = said.between(start, word.end).has(*WEAPONS)
    trail = said.between(word.end, following.start if following else None)
    is_over = following or (has_weapon and trail.has(*WEAPONS, NAME))
    return word.end if is_over else len(said.words)


def _is_ruled_out(word: Word) -> bool:
    near = word.said.between(max(word.start - 1, word.rank - 4), word.rank)
    return near.has("instead") or (near.has("negation") and not near.has("skilled"))


def _sign(word: Word) -> int:
    if word[-1].value in ("+", "-"):
        return 1 if word[-1].value == "+" else -1
    is_gained = word.clause.has("gain") or word.clause.among("gaining")
    return -1 if word.clause.has("loss") else int(is_gained)


def _weapon_before(said: Sentence, part: Run) -> Run:
    """ "Jeanne a un sabre. Elle gagne un niveau."; or a field under the weapon's."""
    is_field = said.words[0].kind in ("level", "gain", "loss") and said.words[0][1].value == ":"
    before = said.earlier[-1].words if is_field and said.rank else said.beside(-1)
    is_about = before.has(*WEAPONS, "weapon") and not before.has("level")
    return before if is_about and not part.names and len(part) <= _SHORT else Run()


def _holder(said: Sentence, about: Run, armoury: Armoury) -> str | None:
    weapons = about.of(*WEAPONS)
    owners = [weapon.owner for weapon in weapons if weapon.owner]
    if owners or len(about.names) == 1:
        return (owners or about.names)[0]
    if not about.names and not said.line.by_referee:
        return said.line.speaker
    owners = [name for name, own in armoury.items() if any(w.value in own for w in weapons)]
    if not owners and not about.names and (about.has("they") or about.says("sa", "son", "lui")):
        owners = list(dict.fromkeys([*said.named_before, *said.between(0, about[0].rank).names]))
    return owners[0] if len(owners) == 1 else None
