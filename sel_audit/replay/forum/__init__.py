"""What the games share that are played in long posts, with the mechanics set among the story.

`prose` cuts posts into sentences, `stated` reads sheet values, `thread` finds the referee and
keeps the record, and `amends` hears what was allowed, refused or taken back.
"""
