"""Stage two: each die is tied to its action, before any PA is counted."""
