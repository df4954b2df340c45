"""A campaign's history in one DuckDB file.

The schema `facts` holds what was written and decided: the files' bytes, the settings and the
rulings. The schema `derived` holds what the replay made of them, and can be made again. Users read
the views of `views.toml`. Importing this package does not load DuckDB; its modules do.
"""
