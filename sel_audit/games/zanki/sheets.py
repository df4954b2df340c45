"""Stats, and what weapons, techniques and skills are worth: from the campaign and the thread."""

import re
from collections.abc import Iterator

from sel_audit.events import Message
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.games.zanki.actions import LABELS, WEAPONS, Action, Deed, label_of
from sel_audit.games.zanki.arena import STATS, Arena, Fighter, Value
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.stated import stated_values
from sel_audit.replay.forum.thread import Thread
from sel_audit.replay.forum.words import Words, is_whole

_HEADING = re.compile(r"\W*([A-ZÀ-Ý][\w'’-]+(?: [\w'’-]+){0,3}?) *[:(—–]")
_NOT_VALUES = (*STATS, "hp", "mana", "pa", "damage", "round", "rank", "action", "attack", "defence")
_NAMING = (*LABELS, "skill")
_WATER = ("water", "deep", "shallow", "under")


def creatures(thread: Thread) -> Iterator[str]:
    """Those who have a sheet in the referee's text, and no account."""
    for post in filter(thread.by_referee, thread.posts):
        for line in post.lines:
            heading = _HEADING.match(line.text)
            words = thread.reader.words(line.text)
            if heading and len(list(stated_values(words, STATS))) >= 3 and not words.names:
                name = thread.reader.words(heading[1])
                is_label = name.value(0) in (
                    "fiche",
                    "stats",
                    "rappel",
                    "caracteristiques",
                    "caracs",
                )
                if name.has(WORD) and not is_label:
                    yield heading[1]


def load_campaign(arena: Arena) -> None:
    settings, reader = arena.thread.settings, arena.thread.reader
    for table in ("weapons", "techniques"):
        for name, amount in settings.tables[table].items():
            arena.values.append(Value(label_of(reader.words(name)), amount, None, False))
    for fighter in arena.fighters.values():
        sheet = arena.thread.cast.sheet(fighter.name)
        fighter.stats = {stat: {value} for stat, value in sheet.stats.items()}
        if sheet.armour is not None:
            fighter.stats["armour"] = {sheet.armour}
        fighter.hp, fighter.mana = sheet.hp, sheet.mana or None
        for name, amount in sheet.skills.items():
            words = reader.words(name)
            is_weapon = name in sheet.weapons or (
                words.has(*WEAPONS) and not words.has("skill", "throw")
            )
            arena.values.append(Value(label_of(words), amount, fighter.name, not is_weapon))


def headed_lines(arena: Arena, post: Post) -> Iterator[tuple[Message, Words, Fighter | None]]:
    """Each line, with the fighter whom it is about when it names nobody."""
    author = arena.own_fighter(post)
    heading = None if arena.thread.by_referee(post) else author
    for line in post.lines:
        words = arena.thread.reader.words(post.text(line))
        names = arena.named(words.names)
        if names and arena.thread.by_referee(post):
            opens = len(names) == 1 and (len(words) <= 8 or words.between(0, 4).has(NAME))
            heading = arena.fighters[names[0]] if opens else None
        elif words.has("mine", "me") or words.value(0) == "moi":
            heading = author
        yield line, words, heading


def read_sheets(arena: Arena, post: Post, with_changes: bool = True) -> None:
    by_referee = arena.thread.by_referee(post)
    for line, words, heading in headed_lines(arena, post):
        if not words.has(NUMBER, "pace", "change") or words.says("?"):
            continue
        for named, part in _parts(arena, words):
            owner = named if by_referee or words.kind(0) == NAME else None
            fighter = owner or heading
            is_sum = sum(token.value == "+" for token in part) > 1 or part.has("defence")
            if with_changes:
                _read_changes(arena, part, owner if by_referee else None, is_sum)
            if is_sum:
                continue
            if fighter:
                _read_stats(
                    fighter,
                    part,
                    line,
                    may_set_mana=by_referee or not (with_changes and post.has("action")),
                )
            if fighter and by_referee:
                _read_pa(arena, fighter, part)
            if part.has("value") or _lists_values(arena, words):
                is_theirs = fighter and (owner or not by_referee)
                arena.values += _values(part, fighter.name if fighter and is_theirs else None)


def _lists_values(arena: Arena, words: Words) -> bool:
    """Values are given before the fight or in a reminder; later numbers are results."""
    is_opening = arena.is_opening and not words.has("action")
    return is_opening or words.value(0) in ("rappel", "rappels", "equipement", "armes")


def _parts(arena: Arena, words: Words) -> Iterator[tuple[Fighter | None, Words]]:
    """The line cut before each name; "18 de Vit pour X" gives X what stands before the name."""
    ranks = [rank for rank in words.ranks(NAME) if words.value(rank) in arena.fighters]
    if len({words.value(rank) for rank in ranks}) <= 1:
        yield (arena.fighters[words.value(ranks[0])] if ranks else None), words
        return
    trails = all(words.value(rank - 1) in ("pour", "a", "chez") for rank in ranks) and any(
        is_whole(words, rank) for rank in range(ranks[0])
    )
    cuts = [0, *(rank + 1 for rank in ranks)] if trails else [*ranks, len(words)]
    if not trails:
        yield None, words.between(0, ranks[0])
    for rank, start, end in zip(ranks, cuts, cuts[1:], strict=False):
        yield arena.fighters[words.value(rank)], words.between(start, end)


def _read_stats(fighter: Fighter, words: Words, line: Message, may_set_mana: bool) -> None:
    is_sheet = len(words.ranks(*STATS, "hp", "mana")) > 2 and words.has(*STATS)
    for kind, value, rank in stated_values(words, (*STATS, "hp", "mana", "pa")):
        is_total = any(
            words.value(r) == "+" and words.kind(r - 1) in STATS for r in range(rank - 3, rank)
        )
        if is_total or (
            not is_sheet and (words.value(rank - 1) == "-" or words.has("change", *_WATER))
        ):
            continue
        if kind in STATS and kind not in fighter.stats:
            fighter.stats[kind], fighter.sheet_at = {value}, line
        elif kind == "hp" and is_sheet and fighter.hp is None:
            fighter.hp, fighter.hp_at = value, line
        elif kind == "mana" and is_sheet and fighter.mana is None and may_set_mana:
            fighter.mana, fighter.mana_at = value or None, line


def _read_pa(arena: Arena, fighter: Fighter, words: Words) -> None:
    for rank in words.ranks("pa"):
        if is_whole(words, rank - 1) and words.value(rank - 1) <= 9:
            amount = words.value(rank - 1)
            if arena.is_opening:
                fighter.stated_pa = max(amount, fighter.stated_pa or 0)
            fighter.granted_pa = max(amount, fighter.granted_pa)


def _read_changes(arena: Arena, words: Words, owner: Fighter | None, is_sum: bool) -> None:
    """A changed stat keeps its old value as a possible one: nobody says when a spell wears off."""
    everybody = list(arena.fighters.values())
    is_effect = words.has("mana", "technique", "round") and not words.has(*_WATER)
    for fighter in everybody:
        fighter.altered |= is_effect and words.has("pace")
    for rank in words.ranks(*STATS):
        start, end = words.span(rank)
        numbers = [r for r in range(start, end + 2) if is_whole(words, r)]
        is_signed = not is_sum and any(
            _is_modifier(words, r) and abs(r - rank) <= 3 for r in numbers
        )
        if not is_signed and not words.clause(rank).has("change", "left", "loses"):
            continue
        stat, amounts = words.kind(rank), {words.value(r) for r in numbers}
        for fighter in everybody if owner is None or words.has("versus") else [owner]:
            if stat in fighter.stats and amounts:
                fighter.stats[stat] = _changed(fighter.stats[stat], amounts)
            else:
                fighter.altered |= is_effect and stat in ("vit", "adr")


def _is_modifier(words: Words, rank: int) -> bool:
    """ "+4 Vit", but not the dash or the plus sign of a list."""
    is_listed = words.kind(rank - 2) == NUMBER or len(words.ranks(*STATS)) > 3
    return words.value(rank - 1) in ("+", "-") and not is_listed


def _changed(values: set[int], amounts: set[int]) -> set[int]:
    moved = {value + sign * amount for value in values for amount in amounts for sign in (1, -1)}
    return values | amounts | moved if len(values) < 30 else values


def _values(words: Words, owner: str | None) -> Iterator[Value]:
    """ "Katana valeur 12, techniques d'épée 10", "Harpons : 11", "Fendoir (valeur 30)"."""
    ranks = words.ranks(NUMBER)
    for last, rank in zip([-1, *ranks], ranks, strict=False):
        has_unit = words.kind(rank + 1) in _NOT_VALUES or words.kind(rank + 2) in ("damage", "mana")
        is_signed = words.value(rank - 1) in ("+", "-")
        if has_unit or is_signed or not words[rank].raw.isdigit():
            continue
        lead = words.between(last + 1, rank)
        starts = [r for r in range(len(lead)) if lead.value(r) in (",", ".", ";", "/", "|", "et")]
        name = lead.between(max((r for r in starts if lead.between(r).has(*_NAMING)), default=0))
        if name.has(*_NAMING) and not name.between(len(name) - 2).has(*_NOT_VALUES):
            yield Value(label_of(name), words.value(rank), owner, name.has("skill"))


def read_action_values(arena: Arena, owner: str, action: Action) -> None:
    """ "Jugement (valeur 28, compétence 9)": both belong to the technique."""
    label = label_of(Words([token for token in action.words if not token.tagged]))
    kinds = ("value", "skill", "melee") if action.deed is Deed.DODGE else ("value", "skill")
    for stated in stated_values(action.words, kinds):
        arena.values.append(Value(label, stated.value, owner, stated.kind != "value"))
