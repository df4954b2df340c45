"""Stage three: the rules, played one move at a time."""
