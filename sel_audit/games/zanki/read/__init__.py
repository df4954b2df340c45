"""What french/'s words and figures mean in Zanki.

fights.py finds the fights, thread.py has their lines read, and posts.py hands each line to:

- a player's summary: declarations.py finds it, summary.py cuts it, actions.py reads each entry;
- figures: reckoning.py (losses, balances), totals.py and sheets.py (stats);
- the referee's words: calls.py (turns), scene.py (ground, conditions), remarks.py (rulings).
"""
