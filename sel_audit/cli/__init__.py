"""The `sel-audit` command."""

from sel_audit.cli.app import main

__all__ = ["main"]
