"""Sheet values and table settings: from the campaign file, or else as the log states them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from sel_audit.campaign import Character
from sel_audit.events import Channel, Message
from sel_audit.french.cast import Cast
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NAME, Token
from sel_audit.games.sel.book import GRIPS, WEAPONS, Book
from sel_audit.games.sel.reading.dialect import DIALECT
from sel_audit.games.sel.reading.lines import Line
from sel_audit.games.sel.reading.statements import Deed
from sel_audit.parsers.folding import fold

EVERYONE = "<everyone>"
_READY = ("combat_stance", "shooting_stance", "neutral_stance")


class Sheet(Struct):
    hp: int | None = None
    armour: tuple[int, ...] = ()  # every value stated: each check takes the most favourable
    weapons: tuple[str, ...] = ()  # kinds, and grips
    shield: bool | None = None
    stance: str | None = None
    side: str | None = None
    runes: int | None = None
    tireless: bool = False
    surprised: bool = False
    armed_on_sheet: bool = False


class Terms(Struct):
    """What the table agreed on, beside the campaign file."""

    sheets: dict[str, Sheet]
    weapon_rules: bool | None = None
    thresholds: dict[str, int] = {}  # by action: shot, spell
    cast_times: dict[str, float] = {}  # by spell
    cooldowns: dict[str, float] = {}  # by spell
    stated_at: dict[str, Message] = {}  # the line that gave a character's sheet


def read_terms(
    opening: Sequence[Line], rest: Sequence[Line], fighters: Sequence[str], book: Book, cast: Cast
) -> Terms:
    """`opening` is the talk before the first action; `rest` only adds what is said in passing."""
    terms = Terms({EVERYONE: Sheet()} | {name: Sheet() for name in fighters})
    for line in opening:
        if line.tokens and line.message.channel not in (Channel.EMOTE, Channel.YELL):
            _read_opening(line, terms, book, cast)
    for line in (*opening, *rest):
        _read_in_passing(line, terms, cast)
        for said in line.statements:
            if isinstance(said, Deed) and said.spell and said.cooldown:
                terms.cooldowns[said.spell] = said.cooldown
            if isinstance(said, Deed) and said.spell and said.seconds is not None:
                terms.cast_times.setdefault(said.spell, said.seconds)
    common = terms.sheets.pop(EVERYONE)
    for name, sheet in terms.sheets.items():
        _fill(sheet, common, is_creature=name not in map(cast.character, cast.speakers))
        _apply_campaign(sheet, cast.sheet(name), book)
    if "weapon_rules" in book.settings.campaign.options:
        terms.weapon_rules = bool(book.settings.option("weapon_rules"))
    elif terms.weapon_rules is None and any(s.armed_on_sheet for s in terms.sheets.values()):
        terms.weapon_rules = True
    if isinstance(threshold := book.settings.option("shot_threshold"), int):
        terms.thresholds["shot"] = threshold
    return terms


def _read_opening(line: Line, terms: Terms, book: Book, cast: Cast) -> None:
    assert line.message.speaker
    speaker = cast.character(line.message.speaker)
    is_referee = line.message.speaker in cast.referees
    clauses = line.clauses
    if line.message.channel is Channel.SAY and not any(c.has("hp") for c in clauses):
        clauses = [clause for clause in clauses if clause.tagged]
    speaks_of_self = not is_referee and (
        speaker in terms.stated_at
        or any(clause.has("me", "myself", "mine") for clause in clauses)
        or terms.sheets[EVERYONE] != Sheet()
    )
    owners, sentence, listing = [EVERYONE], None, False
    for clause in clauses:
        if clause.sentence is not sentence:
            owners, sentence = [speaker if speaks_of_self else EVERYONE], clause.sentence
            listing = False
        _read_settings(clause, clauses, terms)
        if clause.supposed_from is not None or (clause.unknown > 3 and not clause.has("hp")):
            continue
        for start, tokens in _by_owner(clause.tokens):
            named = _owners(tokens, speaker, terms)
            owners = (owners if listing and not start else []) + named if named else owners
            listing = all(token.kind in (NAME, "myself") for token in tokens)
            for owner in owners:
                if owner in terms.sheets and _read_values(tokens, terms.sheets[owner], book):
                    terms.stated_at.setdefault(owner, line.message)


def _by_owner(tokens: list[Token]) -> Iterable[tuple[int, list[Token]]]:
    """Cuts "Bill en maille les autres en cuir" before each new owner."""
    owner_kinds = (NAME, "myself", "yourself", "others")
    if not tokens or tokens[0].kind not in (*owner_kinds, "me"):
        yield 0, tokens
        return
    start = 0
    for rank in range(1, len(tokens)):
        if tokens[rank].kind in owner_kinds and tokens[rank - 1].kind not in owner_kinds:
            yield start, tokens[start:rank]
            start = rank
    yield start, tokens[start:]


def _owners(tokens: list[Token], speaker: str, terms: Terms) -> list[str]:
    owners = []
    for token in tokens:
        if token.kind == NAME:
            owners.append(token.value)
        elif token.kind in ("me", "myself"):
            owners.append(speaker)
        elif token.kind in ("everyone", "others"):
            owners.append(EVERYONE)
        elif token.kind == "yourself" or token.value == "tu":
            others = [name for name in terms.sheets if name not in (speaker, EVERYONE)]
            owners.append(others[0] if len(others) == 1 else "")
    return owners


def _read_values(tokens: list[Token], sheet: Sheet, book: Book) -> bool:
    read = False
    negated = any(token.kind == "negation" for token in tokens)
    for role in DIALECT.numbers.roles_of(tokens):
        if role.name == "hp":
            sheet.hp = max(role.value, sheet.hp or 0)
        elif role.name == "armour":
            sheet.armour += (role.value,)
        elif role.name == "runes":
            sheet.runes = (sheet.runes or 0) + role.value
        read |= role.name in ("hp", "armour")
    for token in tokens:
        if token.kind == "shield" and negated:
            sheet.shield = False
        elif negated:
            continue
        elif token.kind in book.tables["armour"]:
            sheet.armour += (book.tables["armour"][token.kind],)
            read = True
        elif token.kind in WEAPONS or token.kind in GRIPS:
            sheet.weapons += _features([token])
        elif token.kind in _READY:
            sheet.stance = token.kind
        sheet.tireless |= token.kind == "tireless"
        sheet.surprised |= token.kind == "surprised"
    return read


def _read_settings(clause: Clause, clauses: list[Clause], terms: Terms) -> None:
    if clause.has("weapons_on") and not clause.question:
        terms.weapon_rules = not clause.has("negation", "refusal")
    numbers = [role for role in clause.roles if role.name in ("threshold", "level")]
    sentence = [other for other in clauses if other.sentence is clause.sentence]
    for role in numbers:
        for action in ("shot", "spell"):
            if any(other.has(action) for other in sentence):
                # "À partir de 50" lets a 50 through; the lower figure wrongs nobody.
                inclusive = any(token.value == "a partir de" for token in clause.tokens)
                terms.thresholds[action] = role.value - inclusive


def _read_in_passing(line: Line, terms: Terms, cast: Cast) -> None:
    """Two weapons excuse playing on after a parry, wherever the log mentions them."""
    speaker = line.message.speaker
    if not speaker or not any(token.kind == "two_weapons" for token in line.tokens):
        return
    named = [token.value for token in line.tokens if token.kind == NAME]
    is_own = any(token.kind in ("me", "mine") for token in line.tokens) or not named
    for name in [cast.character(speaker), *cast.played_by(speaker)] if is_own else named:
        if (sheet := terms.sheets.get(name)) and "two_weapons" not in sheet.weapons:
            sheet.weapons += ("two_weapons",)


def _fill(sheet: Sheet, common: Sheet, is_creature: bool) -> None:
    sheet.stance = sheet.stance or common.stance
    if not is_creature:
        sheet.hp = sheet.hp or common.hp
        sheet.armour = sheet.armour or common.armour
        sheet.weapons = sheet.weapons or common.weapons


def _apply_campaign(sheet: Sheet, character: Character, book: Book) -> None:
    sheet.side = character.side
    sheet.hp = sheet.hp if character.hp is None else character.hp
    sheet.armour = sheet.armour if character.armour is None else (character.armour,)
    if character.weapons:
        held = [_features(book.lexicon.tokens(weapon), weapon) for weapon in character.weapons]
        in_hand = [weapon for weapon in held if not {"ranged", "shield"} & set(weapon)]
        sheet.weapons = tuple(feature for weapon in held for feature in weapon)
        sheet.weapons += ("two_weapons",) * (len(in_hand) > 1)
        sheet.armed_on_sheet = True
    if character.shield is not None:
        sheet.shield = character.shield
        sheet.weapons = tuple(kind for kind in sheet.weapons if kind != "shield")
        sheet.weapons += ("shield",) * character.shield
    if character.class_:
        sheet.tireless = any(t.kind == "tireless" for t in book.lexicon.tokens(character.class_))


def _features(tokens: list[Token], name: str = "") -> tuple[str, ...]:
    """A weapon's kinds. On a sheet, "arc" and "lance" can only be weapons."""
    kinds = [token.kind for token in tokens if token.kind in WEAPONS | GRIPS]
    first = fold(name).partition(" ")[0]
    kinds += {"arc": ["ranged"], "lance": ["polearm"], "pique": ["polearm"]}.get(first, [])
    for token in tokens:
        if token.kind == "two_weapons":
            word = str(token.value).rpartition(" ")[2]
            kinds += [kind for stem, kind in _PAIRS.items() if word.startswith(stem)]
    return tuple(kinds)


_PAIRS = {"dague": "dagger", "poignard": "dagger", "hache": "axe", "masse": "mace"}
