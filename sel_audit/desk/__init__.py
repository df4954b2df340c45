"""The referee's desk: local web pages over `api`. Internal: its addresses and names may change."""
