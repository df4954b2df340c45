"""A campaign file as fields to fill in, and those fields back into the file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from sel_audit.api.setup import read_typed, settings_from
from sel_audit.campaign import Campaign, Settings
from sel_audit.campaign.saving import Key, with_values
from sel_audit.events import InputError, Phrase
from sel_audit.replay.game import Game
from sel_audit.store.files import draft_beside

CANNOT_SAVE = Phrase(
    "Cannot save {path}: {cause}. It was left as it was.",
    "Impossible d'enregistrer {path} : {cause}. Rien n'y a été changé.",
)
CHANGED_MEANWHILE = Phrase(
    "{path} has changed since this page was opened. Copy your text, and reload the page.",
    "{path} a changé depuis l'ouverture de cette page. Copiez votre texte, et rechargez la page.",
)
NO_SUCH_KEY = Phrase('There is no setting "{key}".', "Il n'y a pas de réglage « {key} ».")
NEEDS_NUMBER = Phrase(
    '{key}: "{text}" is not a whole number.', "{key} : « {text} » n'est pas un nombre entier."
)


@dataclass(frozen=True)
class CampaignFile:
    """It need not exist yet."""

    path: Path

    @property
    def text(self) -> str:
        return read_typed(self.path).replace("\r\n", "\n") if self.path.exists() else ""

    @property
    def path_if_filled(self) -> Path | None:
        return self.path if self.text else None

    def load(self, rules: str | None = None) -> tuple[Game, Settings]:
        return settings_from(self.text, self.path.name, rules)

    def fill(self, typed: Mapping[Key, str | None], rules: str | None = None) -> bool:
        """Sets these keys and no other; an empty field removes its key, and None its table."""
        old = self.text
        settings_from(old, self.path.name, rules)
        values = {key: None if text is None else _value(key, text) for key, text in typed.items()}
        return self.write(with_values(old, values), old, rules) if values else False

    def write(self, text: str, old: str, rules: str | None = None) -> bool:
        """Whether anything changed. `old` is the text that `text` was made from."""
        current = self.text.splitlines()
        if text.splitlines() == current:
            return False
        if old.splitlines() != current:
            raise InputError(CHANGED_MEANWHILE(path=self.path.name))
        settings_from(text, self.path.name, rules)
        try:
            with draft_beside(real := self.path.resolve()) as draft:
                draft.write_text("".join(f"{x}\n" for x in text.splitlines()), encoding="utf-8")
                draft.replace(real)
        except OSError as error:
            raise InputError(CANNOT_SAVE(path=self.path.name, cause=error.strerror)) from None
        return True


def as_typed(campaign: Campaign, key: Key) -> str:
    """What a field holds; empty if the file does not set it."""
    value: Any = campaign
    for name in key:
        if isinstance(value, msgspec.Struct):
            names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
            is_set = name in msgspec.to_builtins(value)
            value = getattr(value, names[name]) if is_set else {}
        else:
            value = value.get(name, {})
    return typed_text(value)


def typed_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {number}" for name, number in value.items())
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _value(key: Key, text: str) -> object:
    """What cannot be converted stays text, for the campaign's own checks to refuse."""
    types, text = _types(key), text.strip()
    if inspect.StructType in types:
        return {}
    if not text:
        return None
    items = [item.strip() for item in text.split(",") if item.strip()]
    if inspect.VarTupleType in types:
        return items
    if inspect.DictType in types:
        pairs = (item.replace("=", " ").strip().rpartition(" ") for item in items)
        return {name.strip(): _whole(key, number) for name, _, number in pairs}
    if inspect.BoolType in types and text in ("true", "false"):
        return text == "true"
    if inspect.IntType in types and inspect.StrType not in types:
        return _whole(key, text)
    with suppress(ValueError):
        if inspect.IntType in types:
            return int(text)
        if inspect.FloatType in types:
            return float(text.replace(",", "."))
    return text


def _whole(key: Key, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(NEEDS_NUMBER(key=" › ".join(key), text=text[:40])) from None


def _types(key: Key) -> set[type]:
    kind: inspect.Type | None = inspect.type_info(Campaign)
    for name in key:
        if isinstance(kind, inspect.StructType):
            kind = next((field.type for field in kind.fields if field.encode_name == name), None)
        else:
            kind = kind.value_type if isinstance(kind, inspect.DictType) else None
    if kind is None or not key:
        raise InputError(NO_SUCH_KEY(key=".".join(key)))
    return set(map(type, kind.types if isinstance(kind, inspect.UnionType) else [kind]))
