"""Reads the assignments of tables, strings and numbers that the game writes for add-ons."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

from sel_audit.parsers import limits
from sel_audit.parsers.decoding import decode

_TOKEN = re.compile(
    r"""(?:[\s,;]+|--[^\n]*)*+(?:
        \[\s*"(?P<key>(?:[^"\\\n]+|\\.)*+)"\s*\]\s*=
      | "(?P<string>(?:[^"\\\n]+|\\.)*+)"
      | (?P<opens>\{) | (?P<closes>\})
      | (?P<number>-?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,3})?)(?![\w.#(])
      | \[\s*(?P<index>[-+.\w]{1,40})\s*\]\s*=
      | (?P<name>[A-Za-z_]\w{0,200})\s*=
      | (?P<word>true|false|nil|-?(?:1\.\#\w+|inf|nan(?:\(ind\))?))(?![\w(.])
      | (?P<end>\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(rb"\\([0-9]{1,3}|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"", b"t": b" "}

Value: TypeAlias = "Table | str | float | bool | None"


@dataclass(slots=True)
class Table:
    """List items have the keys "1", "2"… as if they were written out."""

    line: int
    items: dict[str, Value] = field(default_factory=dict)
    size: int = 0

    def table(self, key: str) -> "Table":
        value = self.items.get(key)
        return value if isinstance(value, Table) else Table(self.line)

    def tables(self) -> dict[str, "Table"]:
        return {key: value for key, value in self.items.items() if isinstance(value, Table)}

    def text(self, key: str) -> str:
        value = self.items.get(key)
        return value if isinstance(value, str) else ""

    def number(self, key: str) -> float | None:
        value = self.items.get(key)
        return value if isinstance(value, float) else None


def read_lua(text: str, name: str, start: int = 0) -> tuple[Table, int | None]:
    """The variables and, if the file is cut short or holds code, the line where reading stopped."""
    stack = [Table(1)]
    key: str | None = None
    position, counted, line = start, 0, 1
    while token := _TOKEN.match(text, position):
        kind, position = token.lastgroup or "", token.end()
        if kind in ("key", "index", "name"):
            key = _unescaped(token[kind])
            continue
        if kind == "end" and len(stack) == 1 and key is None:
            return stack[0], None
        if kind == "end" or (kind == "closes" and len(stack) == 1):
            break
        if kind == "closes":
            stack.pop()
        elif kind == "opens":
            if len(stack) > limits.DEEPEST_NESTING:
                raise limits.too_deep(name)
            line, counted = line + text.count("\n", counted, position), position
            stack.append(Table(line))
            _put(stack[-2], key, stack[-1])
        else:
            _put(stack[-1], key, _scalar(kind, token[kind]))
        key = None
    rest = text[position:]
    stopped = position + (len(rest) - len(rest.lstrip(" \t\n,")) if rest.strip() else 0)
    return stack[0], text.count("\n", 0, stopped) + 1


def _put(table: Table, key: str | None, value: Value) -> None:
    if key is None:
        table.size += 1
    table.items[str(table.size) if key is None else key] = value


def _scalar(kind: str, written: str) -> Value:
    if kind == "string":
        return _unescaped(written)
    return float(written) if kind == "number" else {"true": True, "false": False}.get(written)


def _unescaped(written: str) -> str:
    return decode(_ESCAPE.sub(_escaped_byte, written.encode())) if "\\" in written else written


def _escaped_byte(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code) % 256]) if code.isdigit() else _ESCAPED.get(code, code)
