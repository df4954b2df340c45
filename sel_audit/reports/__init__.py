"""Fights as people and programs read them: terminal, JSON, HTML, BBCode and Markdown."""
