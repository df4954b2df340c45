"""What the games share that are played in long posts, with the mechanics set among the story.

`prose` cuts posts into sentences, `spelling` and `words` make those readable, and `stated` finds
sheet values in them. `thread` finds the referee and keeps the record, and `amends` hears what was
allowed, refused or taken back.
"""
