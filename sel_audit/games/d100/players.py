"""The players' posts: their choices, their claims and their stories."""

from collections.abc import Sequence

from sel_audit.games.d100 import (
    fallen,
    first_attack,
    locations,
    outcomes,
    ripostes,
    weapons,
    wound_names,
)
from sel_audit.games.d100.own_dice import OwnDice
from sel_audit.games.d100.table import Table
from sel_audit.replay.forum.prose import Post, Reader


class Players:
    """`reader` knows the words of stories."""

    def __init__(self, table: Table, reader: Reader) -> None:
        self.table = table
        self.reader = reader
        self.dice = OwnDice(table, reader)

    def roll(self, post: Post, following: Sequence[Post]) -> None:
        self.dice.roll(post, following)

    def read(self, post: Post) -> None:
        table, author = self.table, self.table.author(post)
        if author.name not in table.waiting:
            table.waiting.append(author.name)
        locations.read_choice(table, post)
        rolled = self.dice.check_post(post, author)
        was_out = author.out_at is not None
        if was_out:
            fallen.check_out(table, post)
        for sentence in post.sentences:
            first_attack.hear_player(table, post, sentence)
            weapons.read_levels(table, post, sentence)
            wound_names.read_name(table, post, sentence)
        if not was_out:
            ripostes.hear_player(table, post)
        locations.check_places(table, post)
        if rolled:
            author.failure = None
        elif author.failure:
            outcomes.check_outcome(table, self.reader, post, author.failure)
        author.attempt = post
