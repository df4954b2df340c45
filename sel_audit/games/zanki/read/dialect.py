"""What Zanki tells the shared reader, and the kinds of word that go together."""

from sel_audit.french.context import EVERYDAY_RULES, Rule
from sel_audit.french.dialect import Dialect
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.numbers import NumberGrammar, Rules, figure, symbol
from sel_audit.french.words import Run
from sel_audit.games.zanki.rules.kinds import POOLS, STATS, stems

ROLES = ("attack", "defence", "dodge")
TAKING = ("loses", "suffers", "price", "fewer")
WATER = ("water", "deep", "shallow", "under")
#: Found with one typo.
FORGIVING = {"dodge", "parry", "reserve", "hide", "search", "find", "missile", "initiative"}
#: Kinds of any table's talk that are one of Zanki's.
KINDS = {
    **dict.fromkeys(("step", "move"), "go"),
    **{"lose": "loses", "level": "left", "weapon": "melee_weapon", "bow": "missile"},
    **{"heal": "gains", "bonus": "change", "dodged": "succeeded", "miss": "failed"},
    **{"parried": "parry", "back": "revived", "wait": "idle", "hand": "declares"},
}
_NAMELESS = frozenset(
    {MARK, NUMBER, NAME, "filler", "me", "mine", "myself", "you", "they", "then", "ordinal"}
    | {"attack", "defence", "versus", "throw", "technique", "value", "mana", "pa", "action"}
    | {"round", "times", "gives", "summary", "skill", "again"}
)
_LONGEST_NAME = 6  # words


def _between(before: str | None, kind: str, *after: str) -> Rule:
    return lambda left, _token, right, _line: (
        kind if before in (None, left.kind) and (not after or right.kind in after) else None
    )


def _number_rules() -> Rules:
    return {"repeated": figure() + symbol("x") + figure()}


DIALECT = Dialect(
    labels=frozenset({*STATS, *POOLS, *ROLES, "pa", "value", "skill", "rank"}),
    units=frozenset({*POOLS, "damage", "pa"}),
    context={
        **EVERYDAY_RULES,
        **dict.fromkeys(("un", "une"), _between(None, NUMBER, "pa", "measure", "hp")),
        **dict.fromkeys(("action", "actions"), _between(NUMBER, "pa", MARK, "then", "everyone")),
        **dict.fromkeys(("prend", "prends", "reprend"), _between(None, "suffers", NUMBER)),
        "t": _between(None, "round", NUMBER),
        "mp": _between(NUMBER, "mana"),
        "*": _between(NUMBER, "times", NUMBER),
        "passe": _between("ordinal", "round"),
    },
    # Hit points and PA are labels like any other, and the two sides of "contre" are two figures.
    numbers=NumberGrammar(
        dict.fromkeys(("hp", "pa", "armour", "versus", "mine", "threshold"), "w"), _number_rules
    ),
)


def name_of(words: Run) -> tuple[str, ...]:
    """The words that may name a weapon or a technique."""
    parts = (part for word in words if word.kind not in _NAMELESS for part in word.value.split())
    return stems(part for part in parts if not part.startswith(("coup", "frappe")))[:_LONGEST_NAME]
