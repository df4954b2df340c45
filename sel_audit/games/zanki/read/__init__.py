"""Zanki's French to acts. It shares french/'s words, cast, posts, round calls and results.

fights.py finds the fights, thread.py makes lines of `Words`, and posts.py hands each line to:

- a player's summary: declarations.py finds it, summary.py cuts it, actions.py reads each entry;
- figures: figures.py labels them and sums.py works them out, for reckoning.py (totals),
  counts.py (losses and balances) and sheets.py (stats); people.py says whose they are;
- the referee's words: calls.py (turns), scene.py (ground, conditions), remarks.py (rulings).
"""
