"""The nearest rule-checked replayer: PokerKit, on seeded no-limit hold'em hand histories."""

import json
from random import Random
from time import process_time

from pokerkit import HandHistory

_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
_HEADER = """variant = "NT"
ante_trimming_status = true
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [500, 500, 500]
"""


def actions_a_second(hands: int, seed: int, *, from_text: bool) -> float:
    random = Random(seed)
    played = [_actions(random) for _ in range(hands)]
    texts = [f"{_HEADER}actions = {json.dumps(actions)}\n" for actions in played]
    histories = map(HandHistory.loads, texts) if from_text else [*map(HandHistory.loads, texts)]
    start = process_time()
    for history in histories:
        *_, last = history
        assert not last.status, "the hand was not played to its end"
    return sum(map(len, played)) / (process_time() - start)


def _actions(random: Random) -> list[str]:
    """Three are dealt in, one folds, and two play on until a fold or the showdown."""
    cards = random.sample(_DECK, 11)
    holes = {seat: cards.pop() + cards.pop() for seat in ("p1", "p2", "p3")}
    actions = [f"d dh {seat} {hole}" for seat, hole in holes.items()]
    actions += [f"p3 cbr {random.randint(4, 10)}", "p1 cc", "p2 f"]
    for size in (3, 1, 1):
        actions.append("d db " + "".join(cards.pop() for _ in range(size)))
        bet = f"p1 cbr {random.randint(2, 40)}"
        actions += random.choices([["p1 cc", "p3 cc"], [bet, "p3 cc"], [bet, "p3 f"]], (2, 2, 1))[0]
        if actions[-1] == "p3 f":
            return actions
    return [*actions, f"p1 sm {holes['p1']}", f"p3 sm {holes['p3']}"]
