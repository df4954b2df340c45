"""A list whose items are made when they are first asked for."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar, overload

Item = TypeVar("Item")


class LazyList(Sequence[Item]):
    def __init__(self, size: int, make: Callable[[int], Item]) -> None:
        self._ranks = range(size)
        self._item = cache(make)

    def __len__(self) -> int:
        return len(self._ranks)

    @overload
    def __getitem__(self, key: int) -> Item: ...

    @overload
    def __getitem__(self, key: slice) -> list[Item]: ...

    def __getitem__(self, key: int | slice) -> Item | list[Item]:
        ranks = self._ranks[key]
        return self._item(ranks) if isinstance(ranks, int) else list(map(self._item, ranks))
