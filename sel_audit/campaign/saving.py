"""Changes some values of a campaign file, and leaves the rest as typed, comments included."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from sel_audit.campaign.loading import straightened

Key = tuple[str, ...]
_GONE = "sel-audit: table removed"
_DEEPEST_TABLE = 2  # [characters.Name]; a sheet's stats are written on one line


def with_values(text: str, values: Mapping[Key, object]) -> str:
    """`text` must be a sound campaign file. None removes a key; `{}` makes an empty table."""
    lines = text.splitlines()
    try:
        document = tomlkit.parse("".join(f"{line}\n" for line in lines))
    except TOMLKitError:
        document = tomlkit.parse("".join(f"{straightened(line)}\n" for line in lines))
    for key, value in values.items():
        if value is None:
            _remove(document, key)
        elif value == {}:
            _table(document, key)
        else:
            _table(document, key[:-1])[key[-1]] = _inline(value)
    return "".join(x for x in tomlkit.dumps(document).splitlines(keepends=True) if _GONE not in x)


def _inline(value: object) -> object:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _table(table: Any, key: Key) -> Any:
    for depth, name in enumerate(key, 1):
        if name not in table:
            is_inline = depth > _DEEPEST_TABLE or isinstance(table, tomlkit.items.InlineTable)
            table[name] = tomlkit.inline_table() if is_inline else tomlkit.table()
        table = table[name]
    return table


def _remove(table: Any, key: Key) -> None:
    for name in key[:-1]:
        table = table.get(name, {})
    item = table.get(key[-1])
    if isinstance(item, Table) and not item.is_super_table():
        # The comments above the next table belong to this one: only its heading and values go.
        for name in list(item):
            _remove(item, (name,))
        item.comment(_GONE)
    elif item is not None:
        del table[key[-1]]
