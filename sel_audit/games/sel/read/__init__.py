"""Stage one: words give candidates. Nothing here knows the state of the fight."""
