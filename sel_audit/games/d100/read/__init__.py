"""French to acts."""
