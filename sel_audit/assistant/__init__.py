"""A language model as a second reader, never a judge. See docs/assistant.md."""
