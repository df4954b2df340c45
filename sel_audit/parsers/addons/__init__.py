"""The saved variables of chat add-ons: Lua text, read as data and never run."""
