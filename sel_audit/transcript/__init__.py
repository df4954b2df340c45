"""A fight's acts as text that a referee can read and edit, and back. See docs/transcript.md."""
