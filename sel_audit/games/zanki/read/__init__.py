"""Zanki's reader: posts to acts."""
