"""Vitesse, toughness and skills, from the campaign file and from what the thread states."""

from collections.abc import Iterator

from sel_audit.french.lexicon import NAME, WORD
from sel_audit.games.d100.levels import WEAPONS, stated_skill
from sel_audit.games.d100.table import Character, Table
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.stated import stated_values
from sel_audit.replay.forum.thread import Thread
from sel_audit.replay.forum.words import Words, is_whole

_CHANGES = (
    "tombe",
    "monte",
    "descend",
    "baisse",
    "reduite",
    "desormais",
    "maintenant",
    "malus",
    "bonus",
)
_SHOOTING = ("tirer", "tir", "tireur", "tireuse")
_NAME_REACH = 10  # tokens between a name and its sheet


def creatures(thread: Thread) -> Iterator[str]:
    """Those to whom the game master gives a Vitesse, or the mark PNJ, and who have no account."""
    for post in filter(thread.by_referee, thread.posts):
        for words in (sentence.words for sentence in post.sentences):
            speeds = [stated.rank for stated in stated_values(words, ("speed",))]
            for rank in (*words.ranks("creature"), *speeds):
                if name := _name_before(words, rank):
                    yield name


def _name_before(words: Words, rank: int) -> str | None:
    for end in range(rank - 1, max(rank - _NAME_REACH, -1), -1):
        if words.kind(end) in (NAME, "mine") or words.value(end) in ("fiche", "fiches", "rappel"):
            return None
        is_set_off = end > 0 or words.value(1) in (":", "(", "-", ",", "a")
        if words.kind(end) == WORD and words[end].raw.istitle() and is_set_off:
            start = end - (end > 0 and words.kind(end - 1) == WORD and words[end - 1].raw.istitle())
            name = " ".join(token.raw for token in words.between(start, end + 1))
            is_compound = words.value(end + 1) == "-" and words.kind(end + 2) == WORD
            return f"{name}-{words[end + 2].raw}" if is_compound else name
    return None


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
            if by_referee and owner and part.has("speed") and part.says(*_CHANGES):
                table.character(owner).speed = None  # changed by a ruling: no longer known
            elif by_referee and owner:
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
    """A Vitesse is learnt once: stated wrongly later, it would excuse a wrong first attack."""
    speeds = [s.value for s in stated_values(words, ("speed",)) if not words.supposes(s.rank)]
    is_theirs = words.kind(0) == NAME or not words.says("contre", "vs")
    if speeds and is_theirs and character.speed is None:
        character.speed, character.sheet_at = speeds[0], sentence.at
    if character.tough is None or (overrule and words.asserts("tough")):
        _read_toughness(character, words)
    _read_skills(character, words, overrule)


def _read_toughness(character: Character, words: Words) -> None:
    if words.asserts("tough") and not words.says("peu", "seul", "seuls"):
        character.tough = True
    elif words.asserts("frail") or any(words.denies(rank) for rank in words.ranks("tough")):
        character.tough = False


def _read_skills(character: Character, words: Words, overrule: bool) -> None:
    """The game master's word on a skill is taken, but not the level that they draw from it."""
    named = weapon_kinds(words)
    for clause in words.clauses():
        skill = stated_skill(clause)
        kinds = weapon_kinds(clause)
        if clause.says(*_SHOOTING):
            kinds = {"firearm"}
        elif not kinds and clause.has("weapon") and skill is False:
            kinds = set(WEAPONS)
        elif not kinds and clause.says("servir", "utiliser", "manier"):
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
