"""Scores sel-audit on labelled fights. See docs/accuracy.md."""
