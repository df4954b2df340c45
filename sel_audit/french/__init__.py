"""The one reader of players' French, for every game.

    reader = Reader(settings, Dialect(actions=frozenset({"attack", "aid"}), labels=...))
    cast, lines = reader.scene(messages)   # finds the referee and their creatures
    lines = reader.lines(messages, cast)   # or with a cast of your own

Each message gives a `Line` (see line.py), which holds, in the order in which they were written:

- `actions`: each word of `Dialect.actions`, with who does it, to whom, and its mood: done, or only
  asked, planned, denied, remembered or named.
- `figures`: every number with its role, its owner and the terms of its sum. The role is a kind of
  `Dialect.labels`, an everyday one (figures.py lists them), or `UNEXPLAINED`. A figure that was
  retyped has `replaced_by`.
- `remarks`: what any table says, whatever the game (remarks.py lists the kinds).
- `clauses` and `tokens`, for what only one game says; `known` and `unknown` count the words.

Each has `sure`, and `who`: a character; YOU, THEY or None when only the fight's state can tell.
The reader knows nothing of that state, nor of any rule.

Words are data, in layers: words.toml, table_talk.toml, the game's words.toml, then the campaign's
`[words]`. A game adds to a kind by using its name, and takes a phrase by listing it in a kind of
its own. posts.py groups a forum's lines into posts, and prose.py cuts a post into sentences whose
words know their neighbours (words.py): the way to read what only one game says.
"""
