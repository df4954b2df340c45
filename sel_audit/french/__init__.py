"""The one reader of players' French, for every game."""
