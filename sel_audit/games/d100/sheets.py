"""Vitesse, toughness and skills, from the campaign file and from what the thread states."""

import re
from collections.abc import Iterator

from sel_audit.games.d100.levels import WEAPONS, stated_skill
from sel_audit.games.d100.table import Character, Table
from sel_audit.parsers.lexicon import NAME, WORD, fold
from sel_audit.replay.forum.prose import Post, Sentence, Words, is_whole
from sel_audit.replay.forum.stated import stated_values
from sel_audit.replay.forum.thread import Thread

_SHOOTING = ("tirer", "tir", "tireur", "tireuse")
_HEADING = re.compile(r"\W*((?:[A-ZÀ-Ý][\w'’-]+)(?: [\w'’-]+){0,3}?) *[:(,—–-]")


def creatures(thread: Thread) -> Iterator[str]:
    """Those who have a line in the game master's list of sheets, and no account."""
    for post in filter(thread.by_referee, thread.posts):
        for sentence in post.sentences:
            words, heading = sentence.words, _HEADING.match(sentence.text)
            is_sheet = words.has("creature") or any(stated_values(words, ("speed",)))
            if not heading or not is_sheet:
                continue
            name = thread.reader.words(heading[1])
            if all(token.kind in (WORD, "filler") for token in name) and name.has(WORD):
                is_label = fold(heading[1]).startswith(("fiche", "rappel", "carac", "stat"))
                yield from (
                    ()
                    if is_label or words.between(len(name), len(name) + 2).names
                    else [heading[1]]
                )


def load_campaign(table: Table) -> None:
    sheets = table.thread.settings.campaign.characters
    keeps_traits = any(sheet.traits for sheet in sheets.values())
    for name, sheet in sheets.items():
        character = table.character(name)
        character.speed = sheet.stats.get("vitesse")
        for weapon in sheet.weapons:
            character.weapons |= weapon_kinds(table.thread.reader.words(weapon))
        if keeps_traits:
            character.tough = "tough" in sheet.traits
            character.skills = {kind: kind in sheet.traits for kind in WEAPONS}


def weapon_kinds(words: Words) -> set[str]:
    return {kind for kind in WEAPONS if words.has(kind)}


def read_sheets(table: Table, post: Post) -> None:
    """A player speaks only of their own sheet, and cannot overrule the campaign file."""
    by_referee = table.thread.by_referee(post)
    owner: str | None = None
    line = None
    for sentence in post.sentences:
        if sentence.at is not line:
            is_field = (
                line is not None and not table.names(sentence.words.names) and _is_field(sentence)
            )
            owner, line = owner if is_field else None, sentence.at
        for name, part in _parts(table, sentence.words):
            owner = name or owner
            if by_referee and owner:
                _read(table.character(owner), part, sentence, overrule=True)
            elif not by_referee and (sentence.aside or _is_field(sentence)):
                author = table.author(post)
                if owner in (None, author.name) and not part.has("you"):
                    _read(author, part, sentence, overrule=False)
        if by_referee:
            _read_speed_list(table, sentence)


def _is_field(sentence: Sentence) -> bool:
    """A line of a sheet laid out one value a line."""
    words = sentence.words
    return len(words) <= 8 and words.has("speed", "tough", "frail", "skilled")


def _parts(table: Table, words: Words) -> Iterator[tuple[str | None, Words]]:
    """The sentence cut before each name; what comes before the first name may be about it."""
    ranks = [rank for rank in words.ranks(NAME) if table.is_character(words.value(rank))]
    if not ranks:
        yield None, words
    elif len(words.names) == 1:
        yield words.value(ranks[0]), words
    else:
        for rank, end in zip(ranks, [*ranks[1:], None], strict=True):
            is_object = words.value(rank - 1) in (
                "que",
                "qu",
                "a",
                "sur",
                "contre",
                "pour",
                "de",
                "d",
            )
            if not is_object or words.value(rank + 1) == "(":
                yield words.value(rank), words.between(rank, end)


def _read(character: Character, words: Words, sentence: Sentence, overrule: bool) -> None:
    speeds = [s.value for s in stated_values(words, ("speed",)) if not words.supposes(s.rank)]
    compares = len([r for r in range(len(words)) if is_whole(words, r)]) > 1 and any(
        token.value in ("contre", "vs") for token in words
    )
    if (len(speeds) == 1 and not compares and (overrule or character.speed is None)) or (
        speeds and overrule and character.speed is None and words.kind(0) == NAME
    ):
        character.speed, character.sheet_at = speeds[0], sentence.at
    if character.tough is None or (overrule and words.asserts("tough")):
        _read_toughness(character, words)
    _read_skills(character, words, overrule)


def _read_toughness(character: Character, words: Words) -> None:
    if words.asserts("tough") and not any(t.value in ("peu", "seul", "seuls") for t in words):
        character.tough = True
    elif words.asserts("frail") or any(words.denies(rank) for rank in words.ranks("tough")):
        character.tough = False


def _read_skills(character: Character, words: Words, overrule: bool) -> None:
    """The game master's word on a skill is taken, but not the level that they draw from it."""
    named = weapon_kinds(words)
    for clause in words.clauses():
        skill = stated_skill(clause)
        kinds = weapon_kinds(clause)
        if any(token.value in _SHOOTING for token in clause):
            kinds = {"firearm"}
        elif not kinds and clause.has("weapon") and skill is False:
            kinds = set(WEAPONS)
        elif not kinds and any(token.value in ("servir", "utiliser", "manier") for token in clause):
            kinds = named or character.weapons
            kinds = kinds if len(kinds) == 1 else set()
        for kind in kinds if skill is not None else ():
            if overrule or kind not in character.skills:
                character.skills[kind] = bool(skill)


def _read_speed_list(table: Table, sentence: Sentence) -> None:
    """ "Vitesses : Jeanne 4, Marius 2", "vitesse 4 pour Jeanne, 2 pour Marius", "Marius (2)"."""
    words = sentence.words
    names = [rank for rank in words.ranks(NAME) if table.is_character(words.value(rank))]
    if not words.has("speed") or len(names) < 2 or words.has("level", "target", "damage"):
        return
    for rank in names:
        after = rank + 1 + (words.value(rank + 1) in (":", "(", "=", "a"))
        if words.value(rank - 1) == "pour" and is_whole(words, rank - 2):
            number = rank - 2
        elif is_whole(words, after) and words.value(after + 1) != "pour":
            number = after
        else:
            continue
        character = table.character(words.value(rank))
        if character.speed is None:
            character.speed, character.sheet_at = words.value(number), sentence.at
