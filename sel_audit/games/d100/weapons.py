"""What a weapon is worth: checks each adjustment that is stated for one."""

from sel_audit.events import Text, join, verbatim
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.levels import WEAPONS, Adjustment, adjustments, stated_skill
from sel_audit.games.d100.sheets import weapon_kinds
from sel_audit.games.d100.table import Character, Table
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

SHORT = 8  # tokens in an adjustment that leans on the sentence before it
_OTHER_CAUSES = ("other_level", "surprise", "bare_hands", "wound")


def read_levels(table: Table, post: Post, sentence: Sentence) -> None:
    for adjustment in adjustments(sentence.words, post.mentions(sentence, ("level",))):
        words = adjustment.words
        about = words if words.has(*WEAPONS, "weapon") else _weapon_before(post, sentence, words)
        if about is None or words.has(*_OTHER_CAUSES):
            continue
        holder = _holder(table, post, about)
        kinds = weapon_kinds(about) or (holder.weapons if holder else set())
        if len(table.names(words.names)) > 1:  # what one gains, the other may be said to lose
            adjustment = adjustment._replace(signed=False)
        if len(kinds) == 1:
            skills = [stated_skill(words), stated_skill(about)]
            skill = next((skill for skill in skills if skill is not None), None)
            _check_level(table, post, sentence, adjustment, holder, min(kinds), skill)


def _weapon_before(post: Post, sentence: Sentence, words: Words) -> Words | None:
    """ "Jeanne a un sabre. Elle gagne un niveau."; or a field under the weapon's."""
    is_field = words.kind(0) in ("level", "gain", "loss") and words.value(1) == ":"
    before = [s.words for s in post.before(sentence)[-1:] if is_field or s.at is sentence.at]
    if not before or words.names or len(words) > SHORT or before[0].has("level"):
        return None
    return before[0] if before[0].has(*WEAPONS, "weapon") else None


def _holder(table: Table, post: Post, words: Words) -> Character | None:
    names = table.names(words.names)
    if not names and not table.thread.by_referee(post):
        return table.author(post) if words.has("me", "mine") else None
    if len(names) == 1:
        return table.character(names[0])
    weapons = {words.value(rank) for rank in words.ranks(*WEAPONS)}
    owners = [
        name
        for name, sheet in table.thread.settings.campaign.characters.items()
        if any(t.value in weapons for w in sheet.weapons for t in table.thread.reader.words(w))
    ]
    return table.character(owners[0]) if len(owners) == 1 else None


def _check_level(
    table: Table,
    post: Post,
    sentence: Sentence,
    stated: Adjustment,
    holder: Character | None,
    kind: str,
    skill: bool | None,
) -> None:
    if skill is None and holder:
        skill = holder.skills.get(kind)
    levels = {True: table.numbers[kind], False: table.numbers["unskilled"]}
    due = list(levels.values()) if skill is None else [levels[skill]]
    weapon = say.weapon(kind, skill)
    name = holder.name if holder else None
    reading = say.LEVEL(weapon=weapon, amount=f"{stated.amount:+}")
    table.record.step(sentence.at, name, reading, "weapon")
    if stated.amount in due or (not stated.signed and abs(stated.amount) in map(abs, due)):
        return
    is_heard = table.thread.by_referee(post) or sentence.aside
    if not is_heard or _follows_table(table, post, stated, name):
        return
    shown: Text = join([verbatim(f"{level:+}") for level in due], " / ")
    table.record.report(
        "wrong-level",
        post.author if table.thread.by_referee(post) else table.author(post).name,
        sentence.at,
        say.WRONG_LEVEL(amount=f"{stated.amount:+}", weapon=weapon, due=shown),
        holder.sheet_at if holder else None,
        settle=say.WEAPON_USED() if stated.amount == 0 and skill is not False else None,
    )


def _follows_table(table: Table, post: Post, stated: Adjustment, holder: str | None) -> bool:
    """The same slip, said again, is still one slip."""
    amount = f"{stated.amount:+}"
    return any(
        finding.rule == "wrong-level"
        and finding.at.index < post.start.index
        and any(
            step.at is finding.at
            and step.reading.values.get("amount") == amount
            and (holder is None or step.actor in (holder, None))
            for step in table.record.journal.steps
        )
        for finding in table.record.journal.findings
    )
