"""Zanki's rules: acts to findings. They see no word of the thread."""
