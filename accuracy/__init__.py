"""Labelled fights and their scorer. See docs/accuracy.md."""

from pathlib import Path

#: Fights that the readers were mended on. They guard against regressions, and measure nothing.
TUNED = Path(__file__).parent / "tuned"
