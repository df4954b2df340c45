"""Oltréé!'s declarations: which words of a clause are deeds, and on whom."""

from dataclasses import dataclass

from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.replay.tabletop.dialect import Dialect
from sel_audit.replay.tabletop.figures import Labels
from sel_audit.replay.tabletop.lines import Clause, Line
from sel_audit.replay.tabletop.table import Table

RANKS = ("soldat", "voyageur", "guerrier", "archer", "hit_dice")
MELEE = ("attack", "engage", "charge", "relieve", "grab")
STRIKES = (*MELEE, "shoot", "throw", "cast")
MOVES = ("move", "engage", "charge", "relieve")
SIMPLE = ("disengage", "move", "cover", "stand", "rouse", "draw", "drink", "aid", "escape")
#: The complex actions that hold a simple action of one's choice.
WRAPPERS = ("defend", "mark", "press", "secure")
VERBS = frozenset(
    (*STRIKES, *SIMPLE, *WRAPPERS, "pin", "fetch", "flee", "step", "delay", "wait", "pass")
)

_ON_FOE = ("mark", "press", "grab", "pin")
_ON_ALLY = ("aid", "defend", "rouse")
_THINGS = ("weapon", "bow", "gear", "shield")
_AMMUNITION = ("fleche", "fleches", "carreau", "trait", "pierre", "griffes", "crocs")
_ONESELF = ("me", "m", "se", "s", "jme")
_OWNED = ("mine", "determiner", "article", "of", "against")


@dataclass(frozen=True)
class Deed:
    kind: str
    line: Line
    target: str | None
    plain: bool  # said outright, not as a purpose, a noun or the start of a question


def deeds_of(clause: Clause, line: Line, actor: str, table: Table) -> list[Deed]:
    deeds = []
    for rank, token in clause.verbs(VERBS):
        kind = _meaning(token, clause, rank, line)
        names = [name for name in clause.names(rank) if name != actor]
        if kind in _ON_FOE or kind in _ON_ALLY:
            names = names or [
                name for name in line.names if name != actor and clause.is_named(rank)
            ]
            names = [n for n in names if table.are_foes(actor, n) == (kind in _ON_FOE)]
            kind = kind if names or _has_someone_for_object(clause, rank) else ""
        elif kind in STRIKES:
            names = [name for name in names if table.are_foes(actor, name)]
        if kind:
            a_state = str(token.value).startswith("a ")  # "à couvert"
            plain = (clause.is_plain(rank) and not a_state) or (
                kind == "pin" and clause.is_purpose(rank)
            )
            deeds.append(Deed(kind, line, names[0] if names else None, plain))
    if clause.is_only("passe"):
        deeds.append(Deed("pass", line, None, plain=not clause.hedged))
    return deeds


def offers_free_attack(line: Line) -> bool:
    """Whether what is called free is a blow, and not "dégainer est gratuit"."""
    return any(
        "free" in clause.kinds and clause.kinds.isdisjoint(("draw", "fetch", "stand", "drink"))
        for clause in line.clauses
    )


def _meaning(token: Token, clause: Clause, rank: int, line: Line) -> str:
    """What a verb of several senses means with the object that follows; empty for no deed."""
    following = [t for t in clause.tokens[rank + 1 : rank + 4] if t.kind not in _OWNED]
    thing = following[0] if following else Token(MARK, "", "")
    armed = thing.kind in _THINGS and thing.value not in _AMMUNITION
    if token.kind == "fetch":
        if thing.kind == "potion":
            return "drink"
        return "draw" if armed and clause.tokens[rank + 1].kind != "of" else ""
    after = [t.kind for t in clause.tokens[rank + 1 : rank + 6]]
    if token.kind == "shoot" and thing.kind == "weapon":
        return "" if after[2:3] == ["of"] and "melee" not in after else "draw"
    if token.kind == "disengage" and token.value.startswith("degage"):
        reflexive = rank > 0 and clause.tokens[rank - 1].value in ("me", "se", "jme")
        from_a_thing = after[:1] in (["of"], ["article"], ["determiner"]) and thing.kind == WORD
        return "disengage" if (reflexive or clause.is_named(rank)) and not from_a_thing else ""
    if token.kind == "draw" and token.value in ("echange", "troque"):
        return "draw" if armed else ""
    if token.kind == "drink":
        return "drink" if "potion" in line.kinds and not clause.is_noun(rank) else ""
    if token.kind == "throw":
        if rank and clause.tokens[rank - 1].value in _ONESELF:
            return "attack" if clause.names(rank) else ""
        return "throw" if clause.names(rank) else ""
    if token.kind in ("charge", "grab") and thing.kind in _THINGS:
        return "" if clause.tokens[rank + 1].kind != "article" or token.kind == "grab" else "charge"
    if token.kind == "move" and after[:1] == [WORD] and thing.raw.endswith(("er", "ir", "re")):
        return ""  # "je cours chercher un café"
    if token.kind == "mark" and _takes_an_indefinite(clause, rank):
        return ""  # "je marque une pause devant le troll"
    if token.kind == "flee":
        return "move"
    return token.kind


def _takes_an_indefinite(clause: Clause, rank: int) -> bool:
    following = clause.tokens[rank + 1 : rank + 3]
    return len(following) == 2 and following[0].value in ("un", "une") and following[1].kind != NAME


def _has_someone_for_object(clause: Clause, rank: int) -> bool:
    """A pronoun before the verb ("je le marque"), or the action named as in the book."""
    before = clause.tokens[rank - 1] if rank else None
    if before and before.value in _ONESELF:
        return False
    pronoun = before is not None and before.kind in ("article", "thee")
    return clause.is_named(rank) or (pronoun and not clause.is_noun(rank))


def _retag(tokens: list[Token]) -> list[Token]:
    kinds = {token.kind for token in tokens}
    is_sheet = {"soldat", "hp"} <= kinds and all(token.value != "=" for token in tokens)
    read: list[Token] = []
    for rank, token in enumerate(tokens):
        kind, after = token.kind, tokens[rank + 1 : rank + 4]
        if kind == "armour_class" and not _is_armour_class(tokens, rank):
            kind = "filler"
        elif str(token.value).startswith("annul") and kinds & {"armour", "shield"}:
            kind = "cancel"
        elif kind == "cancel" and not kinds & {"armour", "shield", "spend", "damage"}:
            kind = "take_back" if token.value.startswith("annul") else "filler"
        elif kind in ("weapon", "bow") and _states_bonus(read, after):
            kind += "_bonus"
        elif kind == WORD and is_sheet and _states_bonus(read, after):
            kind = "weapon_bonus"
        elif token.value == "+" and _labels_a_rank(read):
            continue
        read.append(Token(kind, token.value, token.raw, token.tagged))
    return read


def _is_armour_class(tokens: list[Token], rank: int) -> bool:
    """Hurried players write "ca" for "ça" too."""
    before = tokens[rank - 1] if rank else None
    after = [token for token in tokens[rank + 1 : rank + 3] if token.value not in (":", "de", "a")]
    return (
        (tokens[rank].raw != "ca" and tokens[rank].raw != "Ca")
        or bool(before and before.kind in _OWNED)
        or bool(after and after[0].kind == NUMBER)
    )


def _states_bonus(read: list[Token], after: list[Token]) -> bool:
    """A sheet's "masse +2", as against the "2 de masse + 2" of a sum."""
    in_sum = any(token.value == "+" for token in read[-3:]) and read[-1].value != ","
    return [token.value for token in after[:1]] == ["+"] and not in_sum and len(after) > 1


def _labels_a_rank(read: list[Token]) -> bool:
    if not read or read[-1].kind not in (*RANKS, "weapon_bonus", "bow_bonus"):
        return False
    return read[-1].kind.endswith("_bonus") or not any(t.value == "+" for t in read[-4:])


_ADDENDS = (*RANKS, "mastery", "prowess", "weapon_bonus", "bow_bonus")
_SHEET = (*RANKS, "hp", "armour_class", "armour", "actions", "weapon_bonus", "bow_bonus")
DIALECT = Dialect(
    Labels(
        either=(*_ADDENDS, "hp", "armour_class", "armour", "damage", "initiative"),
        after=("actions", "measure", "metres", "dice"),
        addends=_ADDENDS,
    ),
    VERBS,
    _SHEET,
    _retag,
)
