"""What the games share that are played in long posts, with the mechanics set among the story.

`prose` cuts posts into sentences; `spelling`, `words` and `subjects` make those readable, and
`stated` finds sheet values in them. `thread` finds the referee and `record` keeps the replay.
`remarks` hears what was allowed, refused or taken back, and `amends` turns that into notes.
"""
