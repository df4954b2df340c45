"""Audits dice fights in chat logs and forum threads. Only the names of `__all__` are public."""

from typing import TYPE_CHECKING

from sel_audit.events import InputError

if TYPE_CHECKING:
    from sel_audit.api.public import audit, checks, compare, read_events, replay_fight, report

__all__ = ["InputError", "audit", "checks", "compare", "read_events", "replay_fight", "report"]


def __getattr__(name: str) -> object:
    """Loads the API on first use, so that importing one module does not import them all."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("sel_audit.api.public"), name)
