"""Finds the first mistake in a campaign file: in its shape, then in the names that a game knows."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect

from sel_audit.campaign.model import Campaign, Character, OptionValue
from sel_audit.campaign.settings import Rulebook, everyday_kinds
from sel_audit.events import InputError, Phrase, Text, join
from sel_audit.parsers.folding import fold, words_of

UNKNOWN_KEY = Phrase(
    'unknown key "{key}". Did you mean "{nearest}"?',
    "clé inconnue « {key} ». Vouliez-vous dire « {nearest} » ?",
)
MISPLACED_KEY = Phrase(
    'the key "{key}" is in the wrong place. Move "{name}" {place}.',
    "la clé « {key} » est mal placée. Mettez « {name} » {place}.",
)
AT_THE_TOP = Phrase(
    "to the top of the file, above any [table]", "en haut du fichier, avant toute [table]"
)
UNDER = Phrase("under [{table}]", "sous [{table}]")
NOT_IN_THIS_GAME = Phrase('"{key}" has no use in this game.', "« {key} » ne sert pas dans ce jeu.")
UNKNOWN_VALUE = Phrase(
    "{key} cannot be {value}. Did you mean {nearest}? The choices are: {choices}.",
    "{key} ne peut pas valoir {value}. Vouliez-vous dire {nearest} ? Les choix sont : {choices}.",
)
WRONG_VALUE = Phrase(
    "{key} cannot be {value}. It must be {expected}.",
    "{key} ne peut pas valoir {value}. Il faut {expected}.",
)
WHOLE_NUMBER = Phrase("a whole number, without quotes", "un nombre entier, sans guillemets")
NUMBER = Phrase("a number such as 2.5, without quotes", "un nombre comme 2.5, sans guillemets")
WITHIN = Phrase("{what}, from {low} to {high}", "{what}, de {low} à {high}")
BOOLEAN = Phrase("true or false, without quotes", "true ou false, sans guillemets")
TEXT = Phrase('text between "quotes"', 'un texte entre "guillemets"')
LIST = Phrase('a list such as ["a", "b"]', 'une liste comme ["a", "b"]')
TABLE = Phrase("a table, written [{key}]", "une table, écrite [{key}]")
WORDS = Phrase("one word or more", "un mot au moins")
OR = Phrase("or", "ou")

Path = tuple[str, ...]


def check_shape(table: dict[str, Any]) -> None:
    try:
        msgspec.convert(table, Campaign)
    except msgspec.ValidationError:
        # msgspec speaks English only, and does not say which character's key is wrong.
        raise InputError(next(_misfits(table, inspect.type_info(Campaign), ()))) from None


def check_names(
    campaign: Campaign, book: Rulebook, other_books: Callable[[], Iterable[Rulebook]]
) -> None:
    for path in _named_paths(campaign):
        value = campaign.options[path[1]] if path[0] == "options" else None
        if _knows(book, path):
            owner: Rulebook | None = book
        else:
            owner = next((other for other in other_books() if _knows(other, path)), None)
        if owner is None:
            raise InputError(_unknown_name(path, book, other_books))
        if value is not None:
            _check_option(path, value, owner.options[path[1]])


def check_words(campaign: Campaign) -> None:
    lists = {f"words.{kind}": phrases for kind, phrases in campaign.words.items()}
    lists |= {f"actions.{name}.words": action.words for name, action in campaign.actions.items()}
    lists |= {f"spells.{name}.words": spell.words for name, spell in campaign.spells.items()}
    for key, phrases in lists.items():
        for phrase in phrases:
            choices = [choice for word in phrase.split() for choice in word.split("|")]
            if not all(choices) or not words_of(phrase):
                raise InputError(WRONG_VALUE(key=key, value=_shown(phrase), expected=WORDS()))


def check_codes(campaign: Campaign, codes: Collection[str]) -> None:
    for code in campaign.checks:
        if code not in codes:
            raise InputError(UNKNOWN_KEY(key=f"checks.{code}", nearest=_nearest(code, codes)))


def check_choice(key: str, value: OptionValue, choices: Iterable[OptionValue]) -> None:
    shown, allowed = _shown(value), [_shown(choice) for choice in choices]
    if shown not in allowed:
        nearest = _nearest(shown, allowed)
        raise InputError(
            UNKNOWN_VALUE(key=key, value=shown, nearest=nearest, choices=", ".join(allowed))
        )


def _misfits(value: object, kind: inspect.Type, path: Path) -> Iterator[Text]:
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in kind.fields}
        for key, item in value.items():
            if key in fields:
                yield from _misfits(item, fields[key], (*path, key))
            else:
                yield _unknown_key((*path, key), fields)
    elif isinstance(kind, inspect.DictType) and isinstance(value, dict):
        for key, item in value.items():
            yield from _misfits(item, kind.value_type, (*path, key))
    elif not _fits(value, kind):
        key = ".".join(path)
        if len(path) > 1 and path[-1] in Campaign.__struct_encode_fields__:
            yield MISPLACED_KEY(key=key, name=path[-1], place=AT_THE_TOP())
        else:
            yield WRONG_VALUE(key=key, value=_shown(value), expected=_expected(kind, key))


def _fits(value: Any, kind: inspect.Type) -> bool:
    match kind:
        case inspect.UnionType():
            return any(_fits(value, member) for member in kind.types)
        case inspect.VarTupleType():
            return isinstance(value, list) and all(_fits(item, kind.item_type) for item in value)
        case inspect.IntType() | inspect.FloatType():
            types = (int,) if isinstance(kind, inspect.IntType) else (int, float)
            return type(value) in types and (kind.ge is None or kind.ge <= value <= kind.le)
        case inspect.BoolType():
            return isinstance(value, bool)
    return isinstance(kind, inspect.StrType) and isinstance(value, str)


def _expected(kind: inspect.Type, key: str) -> Text:
    match kind:
        case inspect.UnionType():
            members = [m for m in kind.types if not isinstance(m, inspect.NoneType)]
            words = [part for member in members for part in (OR(), _expected(member, key))]
            return join(words[1:], " ")
        case inspect.IntType() | inspect.FloatType():
            what = WHOLE_NUMBER() if isinstance(kind, inspect.IntType) else NUMBER()
            return what if kind.ge is None else WITHIN(what=what, low=kind.ge, high=kind.le)
        case inspect.BoolType():
            return BOOLEAN()
        case inspect.StrType():
            return TEXT()
        case inspect.VarTupleType():
            return LIST()
    return TABLE(key=key)


def _named_paths(campaign: Campaign) -> Iterator[Path]:
    """Every key and value whose name is a game's own."""
    for section in ("costs", "numbers", "options", "words", "tables"):
        yield from ((section, key) for key in getattr(campaign, section))
    for name, table in campaign.tables.items():
        yield from (("tables", name, key) for key in table)
    for name, sheet in campaign.characters.items():
        yield from (("characters", name, "stats", key) for key in sheet.stats)
        yield from (("characters", name, "traits", key) for key in sheet.traits)


def _names_in(book: Rulebook, path: Path) -> Collection[str]:
    """What `book` allows as the last part of `path`."""
    match path:
        case ("words", _):
            return {*book.words, *everyday_kinds()}
        case ("tables", table, key):
            return book.tables.get(table, ()) or ((key,) if table in book.tables else ())
    names: Collection[str] = getattr(book, path[-2])
    return names


def _knows(book: Rulebook, path: Path) -> bool:
    return path[-1] in _names_in(book, path)


def _unknown_name(
    path: Path, book: Rulebook, other_books: Callable[[], Iterable[Rulebook]]
) -> Text:
    for section in ("costs", "numbers", "options"):
        if _knows(book, (section, path[-1])) and path[-1] != "pa":
            return MISPLACED_KEY(key=".".join(path), name=path[-1], place=UNDER(table=section))
    others = (name for other in other_books() for name in _names_in(other, path))
    return _unknown_key(path, _names_in(book, path) or set(others), book)


def _unknown_key(path: Path, known: Collection[str], book: Rulebook | None = None) -> Text:
    key, name = ".".join(path), path[-1]
    if len(path) > 1 and name in Campaign.__struct_encode_fields__:
        return MISPLACED_KEY(key=key, name=name, place=AT_THE_TOP())
    if book is None and len(path) == 1 and name in Character.__struct_encode_fields__:
        return MISPLACED_KEY(key=key, name=name, place=UNDER(table="characters.NAME"))
    if not known:
        return NOT_IN_THIS_GAME(key=key)
    return UNKNOWN_KEY(key=key, nearest=_nearest(name, known))


def _check_option(path: Path, value: OptionValue, choices: tuple[OptionValue, ...]) -> None:
    key = ".".join(path)
    if choices:
        check_choice(key, value, choices)
    elif type(value) is not int:
        raise InputError(WRONG_VALUE(key=key, value=_shown(value), expected=WHOLE_NUMBER()))


def _nearest(name: str, known: Iterable[str]) -> str:
    return get_close_matches(fold(name), sorted(known), n=1, cutoff=0)[0]


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:60]
