"""Wording in French and English, chosen only when it is shown."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Language = Literal["en", "fr"]


class Phrase(Struct, frozen=True):
    """One sentence in both languages, with the same `{placeholders}`. Call it to fill them."""

    en: str
    fr: str

    def __call__(self, **values: object) -> "Text":
        return Text(self, values)


class Text(Struct, frozen=True):
    """A filled phrase. Its values may be texts themselves."""

    phrase: Phrase
    values: dict[str, object]

    def render(self, lang: Language) -> str:
        template = self.phrase.fr if lang == "fr" else self.phrase.en
        return template.format_map(
            {
                name: value.render(lang) if isinstance(value, Text) else value
                for name, value in self.values.items()
            }
        )


_VERBATIM = Phrase("{text}", "{text}")


def verbatim(text: object) -> Text:
    """What reads the same in both languages: a name, a sum, a player's words."""
    return _VERBATIM(text=text)


def join(parts: Iterable[Text | str], separator: str = ", ") -> Text:
    values: dict[str, object] = {f"p{rank}": part for rank, part in enumerate(parts)}
    template = separator.join(f"{{{name}}}" for name in values)
    return Text(Phrase(template, template), values)


class InputError(Exception):
    """Something the user gave cannot be used. `text` names the cause and, if it can, the cure."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text.render("en")
