"""Writes a campaign file for a referee to read over: what the logs state, and what can be set."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from sel_audit.campaign.model import Campaign
from sel_audit.campaign.settings import Rulebook
from sel_audit.events import Language, Phrase

HEADING = Phrase(
    "Drafted by sel-audit init from what the logs state. Check every value: it will count\n"
    "as proof. Every line is optional. Remove the # in front of a line to use it.",
    "Brouillon de sel-audit init, d'après ce que disent les journaux. Vérifiez chaque valeur :\n"
    "elle fera foi. Toute ligne est facultative. Ôtez le # devant une ligne pour l'activer.",
)
COMMENTS = {
    "options": Phrase(
        "Where the book is open. Until one is set, what depends on it is only a doubt.",
        "Là où le livre laisse le choix. Sans réglage, ce qui en dépend reste un doute.",
    ),
    "costs": Phrase("The book's prices.", "Les prix du livre."),
    "numbers": Phrase("The book's other numbers.", "Les autres chiffres du livre."),
}
OR = Phrase("or {others}", "ou {others}")
A_NUMBER = Phrase("a number", "un nombre")


def merged(drafts: Iterable[Campaign]) -> Campaign:
    """One campaign from several logs' drafts. A later value beats an earlier one."""
    table: dict[str, Any] = {}
    for draft in drafts:
        _overlay(table, msgspec.to_builtins(draft))
    return msgspec.convert(table, Campaign)


def _overlay(table: dict[str, Any], other: dict[str, Any]) -> None:
    for key, value in other.items():
        if isinstance(value, dict):
            _overlay(table.setdefault(key, {}), value)
        elif isinstance(value, list | tuple):
            table[key] = list(dict.fromkeys([*table.get(key, ()), *value]))
        else:
            table[key] = value


def campaign_text(campaign: Campaign, book: Rulebook, lang: Language) -> str:
    table = msgspec.to_builtins(campaign)
    top = {key: value for key, value in table.items() if not isinstance(value, dict)}
    blocks = [[f"# {line}" for line in HEADING().render(lang).split("\n")], list(_pairs(top))]
    for section in ("characters", "spells", "actions", "tables"):
        for name, values in table.get(section, {}).items():
            blocks.append([f"[{section}.{_key(name)}]", *_pairs(values)])
    for section in ("words", "checks"):
        if section in table:
            blocks.append([f"[{section}]", *_pairs(table[section])])
    for section, comment in COMMENTS.items():
        chosen, known = table.get(section, {}), getattr(book, section)
        hints = [_hint(name, value, lang) for name, value in known.items() if name not in chosen]
        if chosen or hints:
            blocks.append([f"# {comment().render(lang)}", f"[{section}]", *_pairs(chosen), *hints])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _hint(name: str, value: Any, lang: Language) -> str:
    if not isinstance(value, tuple):
        return f"# {_key(name)} = {value}"
    default, *others = [_value(choice) for choice in value] or ["0"]
    remark = OR(others=", ".join(others)) if others else A_NUMBER()
    return f"# {_key(name)} = {default}  # {remark.render(lang)}"


def _pairs(table: dict[str, Any]) -> Iterator[str]:
    return (f"{_key(key)} = {_value(value)}" for key, value in table.items())


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value)) + " }"
    # TOML reads JSON's strings, numbers, booleans and lists, if control characters are escaped.
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028-\u202e]", lambda match: f"\\u{ord(match[0]):04x}", text)
