"""Acts to findings."""
