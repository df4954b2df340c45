"""The ready-made queries. Each file opens with its description and its parameters:

-- en: One sentence.
-- fr: Une phrase.
-- param: name = default
"""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec import Struct

from sel_audit.events import InputError, Phrase, Text

NO_SUCH_QUERY = Phrase(
    'There is no query "{name}". Did you mean "{nearest}"? `sel-audit query` lists them.',
    "Il n'y a pas de requête « {name} ». Vouliez-vous dire « {nearest} » ? `sel-audit query` en "
    "donne la liste.",
)
NO_SUCH_PARAMETER = Phrase(
    'The query {query} has no parameter "{name}". It takes: {known}.',
    "La requête {query} n'a pas de paramètre « {name} ». Elle accepte : {known}.",
)
_ABOUT = re.compile(r"^-- (en|fr): (.*)", re.MULTILINE)
_PARAMETER = re.compile(r"^-- param: (\w+)(?: = (.*))?", re.MULTILINE)


class Query(Struct, frozen=True):
    name: str
    about: Text
    parameters: dict[str, str | None]  # with their defaults; besides `since` and `until`
    sql: str

    def bind(self, given: Mapping[str, object], **common: object) -> dict[str, object]:
        """Only the `common` values that the SQL uses: DuckDB refuses any other."""
        values = {name: value for name, value in common.items() if f"${name}" in self.sql}
        values |= self.parameters
        for name in given:
            if name not in values:
                known = ", ".join([*self.parameters, "since", "until"])
                raise InputError(NO_SUCH_PARAMETER(query=self.name, name=name, known=known))
        return values | dict(given)


def all_queries() -> list[Query]:
    return [_read(path) for path in sorted(shipped_folder("queries").glob("*.sql"))]


def find_query(name: str) -> Query:
    paths = {path.stem: path for path in shipped_folder("queries").glob("*.sql")}
    key = name.lower().removesuffix(".sql").replace("_", "-")
    if key not in paths:
        nearest = get_close_matches(key, paths, n=1, cutoff=0)[0]
        raise InputError(NO_SUCH_QUERY(name=name, nearest=nearest))
    return _read(paths[key])


def shipped_folder(name: str) -> Path:
    """In the package once it is installed; beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def _read(path: Path) -> Query:
    sql = path.read_text(encoding="utf-8")
    parameters = {name: default or None for name, default in _PARAMETER.findall(sql)}
    return Query(path.stem, Phrase(**dict(_ABOUT.findall(sql)))(), parameters, sql)


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]
