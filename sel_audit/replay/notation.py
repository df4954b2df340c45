"""The acts that a game's transcripts may hold, and their names in both languages."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sel_audit.campaign.settings import packaged_toml
from sel_audit.events import Phrase, Text, verbatim

_OF_ANY_ACT = ("spelt",)


class Role(Struct, frozen=True, array_like=True):
    french: str
    type: Literal["int", "number", "word", "flag", "ints", "numbers", "words"]
    meaning: str
    allowed: tuple[str, ...] = ()


class Name(Struct, frozen=True, array_like=True):
    french: str
    en: str
    fr: str
    hint: str = ""

    @property
    def text(self) -> Text:
        return Phrase(self.en, self.fr)()


class Kind(Struct, frozen=True):
    french: str
    text: Text
    roles: tuple[str, ...]
    rivals: tuple[str, ...]  # what else an unsure act of this kind may be
    hint: str = ""  # for an assistant, where the name does not say enough


class _Group(Struct, forbid_unknown_fields=True):
    kinds: dict[str, Name]
    roles: tuple[str, ...] = ()
    rivals: bool = False


class _File(Struct, forbid_unknown_fields=True):
    roles: dict[str, Role] = {}
    reasons: dict[str, Name] = {}
    groups: tuple[_Group, ...] = ()
    meanings: dict[str, tuple[str, str]] = {}
    internal: tuple[str, ...] = ()


class Notation(Struct, frozen=True):
    kinds: dict[str, Kind]
    roles: dict[str, Role]
    reasons: dict[str, Name]
    meanings: dict[str, Text]
    internal: set[str]  # kinds and roles that an assistant is not offered
    package: str  # the game's

    def label(self, section: str, key: object) -> Text:
        """`section` is a table of the campaign file, or `values` for what a setting may be."""
        name = str(key).lower() if isinstance(key, bool) else str(key)
        for source in (self.package, __package__):
            if pair := packaged_toml(source, "labels.toml").get(section, {}).get(name):
                return Phrase(*pair)()
        if section == "words" and name in self.meanings:
            return self.meanings[name]
        if section in ("costs", "words", "values") and name in self.kinds:
            return self.kinds[name].text
        return verbatim(name.replace("_", " "))

    def with_kinds(self, names: Iterable[str], like: str) -> "Notation":
        """With a campaign's home-made actions."""
        model = self.kinds[like]
        theirs = {
            name: replace(model, french=name, text=Phrase("{name}", "{name}")(name=name))
            for name in names
        }
        return replace(self, kinds=theirs | self.kinds)


@cache
def notation_of(package: str) -> Notation:
    """Reads `acts.toml` in a game's package, over the shared one."""
    notation = Notation({}, {}, {}, {}, set(), package)
    for source in (__package__, package):
        file = msgspec.convert(packaged_toml(source, "acts.toml"), _File)
        notation.internal.update(file.internal)
        notation.roles.update(file.roles)
        notation.reasons.update(file.reasons)
        notation.meanings.update({key: Phrase(*text)() for key, text in file.meanings.items()})
        for group in file.groups:
            for key, name in group.kinds.items():
                rivals = tuple(other for other in group.kinds if group.rivals and other != key)
                notation.kinds[key] = Kind(
                    name.french, name.text, group.roles + _OF_ANY_ACT, rivals, name.hint
                )
    return notation
