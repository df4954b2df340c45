"""Files to messages, one module a format; and players' French to tokens."""
