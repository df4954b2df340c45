"""The way through: a source and its settings in, fights and findings out. No I/O of its own."""
