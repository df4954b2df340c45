"""What a game tells the reader about its own kinds of word."""

from collections.abc import Mapping

from msgspec import Struct, field

from sel_audit.french.context import EVERYDAY_RULES, Rule
from sel_audit.french.numbers import NumberGrammar


class Dialect(Struct, frozen=True, kw_only=True):
    #: The kinds of word that tell of an action.
    actions: frozenset[str] = frozenset()
    #: Nouns for an attack, which are never a creature: "le coup part".
    blows: frozenset[str] = frozenset()
    #: What gives its role to the number on either side: "CA 12", "12 de CA".
    labels: frozenset[str] = frozenset()
    #: The labels that only a creature's sheet has. None if the table may have no referee.
    creature_labels: frozenset[str] | None = None
    #: What a number before them counts.
    units: frozenset[str] = frozenset({"metres", "seconds", "hp", "damage"})
    #: What makes a sentence the table's talk, even in the middle of a story.
    mechanics: tuple[str, ...] = ("pa", "hp", "round", "new_round", "initiative")
    #: By folded word: how its neighbours change its kind.
    context: Mapping[object, Rule] = field(default_factory=lambda: EVERYDAY_RULES)
    numbers: NumberGrammar = NumberGrammar()
