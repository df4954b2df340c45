"""What the rules share at a table whose referee plays the creatures, and may allow or refuse."""
