"""Converts plain arguments without typer's help.

typer loads pydantic to check any value, which would be a third of an audit's whole time. It is
still asked about whatever is missing, wrong or of another type.
"""

from collections.abc import Callable, Iterable
from enum import EnumType
from functools import partial
from typing import Any


def skip_pydantic(parameters: Iterable[Any]) -> None:
    for parameter in parameters:
        parameter.process_value = partial(_converted, parameter, parameter.process_value)


def _converted(parameter: Any, by_typer: Callable[[Any, Any], Any], ctx: Any, value: Any) -> Any:
    kind = parameter.type_descriptor.annotation
    if (parameter.required and not value) or (parameter.callback and value):
        return by_typer(ctx, value)
    if kind == list[str]:
        return list(value or ())
    if value is None or kind is str:
        return value
    if kind is int and str(value).isdecimal() and len(str(value)) < 10:
        return int(value)
    if isinstance(kind, EnumType) and value in list(kind):
        return kind(value)
    return by_typer(ctx, value)
