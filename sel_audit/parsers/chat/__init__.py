"""Chat, from the game's own log or from a paste.

A format cuts its text into `Line`s; `roster.Roster` then settles who said what.
"""
