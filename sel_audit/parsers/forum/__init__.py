"""Forum threads. A format cuts a file into a `page.Page`; `thread` makes messages of the pages."""
