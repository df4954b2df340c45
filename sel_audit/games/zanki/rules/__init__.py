"""Zanki's acts to findings. play.py hands each act, with the `Arena`, to:

- actions: bout.py places a declaration in its turn (turns.py); moves.py, budget.py and water.py
  play it;
- the referee's sums: exchanges.py follows them, and totals.py and dodges.py check them;
- hit points and mana: balances.py; stats: sheets.py.

Last, rulings.py makes notes of what the table allowed or put right, and suspicions.py asks
where the fight does not bear our reading out.
"""
