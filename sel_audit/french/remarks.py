"""What any table says, whatever its game.

round (`value`: its number, if given), round_end, initiative, pass, done ("fin de mon tour"), delay,
wait, hand ("à toi"), away; leave, refusal, take_back, sorry, reroll, keep, lasting, free; hp, loss
and retouch (each with its `figure`); hit, miss, dodged, parried, critical, fumble, tie; fall, gone,
back, end. Who may say each with effect is for the game to tell: see `Line.by_referee`.
"""

from collections.abc import Iterator

from sel_audit.french.actions import is_denied, is_noun, is_spoken
from sel_audit.french.clauses import YOU, Clause
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.french.line import Line, Remark
from sel_audit.french.numbers import ORDINALS
from sel_audit.french.subjects import owner
from sel_audit.french.sureness import FEW
from sel_audit.french.vocabulary import SMALL

_OUTCOMES = frozenset({"hit", "miss", "dodged", "parried", "critical", "fumble", "tie"})
_FATES = frozenset({"out", "down", "gone", "back"})
_TURNS = frozenset({"pass", "done", "delay", "wait", "hand", "away", "initiative", "end", "over"})
_RULINGS = frozenset(
    {"grant", "free", "refusal", "no", "take_back", "sorry", "reroll", "keep", "lasting"}
)
_SAID = _OUTCOMES | _FATES | _TURNS | _RULINGS
_RENAMED = {"grant": "leave", "no": "refusal", "out": "fall", "down": "fall", "over": "end"}
_WEAK = frozenset({"no", "down", "over", "wait"})  # words that as often mean something else
_DENIED = {"hit": "miss", "dodged": "hit", "parried": "hit", "grant": "refusal"}
_DENIED |= {"reroll": "refusal"}
_FULL_POOL = 100  # "on repart à 100" numbers no round
_NEGATIVE = (
    "pass",
    "refusal",
    "no",
    "take_back",
    "sorry",
    "down",
    "delay",
)  # they hold their "pas"


def remarks_of(line: Line, clause: Clause) -> Iterator[Remark]:
    def remark(kind: str, rank: int, who: str | None, sure: bool) -> Remark:
        return Remark(at=line.message, clause=clause, rank=rank, who=who, sure=sure, kind=kind)

    if call := round_called(clause):
        rank, number, sure = call
        called = remark("round", rank, None, sure and not is_spoken(line.message, clause))
        called.value = number
        yield called
    for rank, token in enumerate(() if _SAID.isdisjoint(clause.kinds) else clause.tokens):
        if token.kind in _SAID and (kind := remark_kind(line, clause, rank, token.kind)):
            who, sure = _about(line, clause, rank)
            plain = clause.unknown <= FEW and token.kind not in _WEAK
            told = clause.story and token.kind not in ("out", "end")
            yield remark(kind, rank, who, sure and plain and not told)


def figure_remarks(line: Line) -> Iterator[Remark]:
    for figure in line.figures:
        if figure.replaces or (figure.role in ("hp", "loss") and not figure.talk):
            kinds = ["retouch"] * bool(figure.replaces) + [figure.role] * (
                figure.role in ("hp", "loss")
            )
            for kind in kinds:
                yield Remark(
                    at=line.message,
                    clause=figure.clause,
                    rank=figure.rank,
                    who=figure.who,
                    sure=figure.sure,
                    kind=kind,
                    value=figure.value,
                    figure=figure,
                )


def remark_kind(line: Line, clause: Clause, rank: int, kind: str) -> str | None:
    """What a word of that kind says there, if anything. The kind may be a game's own."""
    if kind in _RULINGS:
        if clause.story and (not line.by_referee or kind not in ("grant", "refusal")):
            return None
        if clause.question and kind != "sorry":
            return None
    elif clause.is_talk(rank) or (is_spoken(line.message, clause) and not line.by_referee):
        return None
    if kind in _OUTCOMES | _FATES | {"pass", "delay", "wait"}:
        if any(token.kind == "modal" for token in clause.tokens[:rank]):
            return None
        if kind not in ("critical", "fumble", "tie", "delay") and is_noun(clause, rank):
            return None
    if kind == "done" and clause.beside(rank, 1).kind == NUMBER:
        return "round_end"
    if kind == "pass" and clause.tokens[rank].value.endswith("passe") and _goes_on(clause, rank):
        return None
    if kind in ("over", "no") and rank:
        return None
    if kind not in _NEGATIVE and is_denied(clause, rank):
        return None if clause.has("almost") else _DENIED.get(kind)
    return _RENAMED.get(kind, kind)


def _goes_on(clause: Clause, rank: int) -> bool:
    """ "Il passe derrière lui", "je passe la porte"."""
    after = clause.beside(rank, 1)
    if clause.has("left") or str(after.value).endswith("ment"):  # "le reste", "évidemment"
        return False
    goes = after.value in SMALL.prepositions - {"pour", "avec"} or after.value in SMALL.articles
    return goes or after.kind in (WORD, NUMBER)


def _about(line: Line, clause: Clause, rank: int) -> tuple[str | None, bool]:
    """A ruling is about whom it names, and sure even if it names nobody."""
    kind = clause.tokens[rank].kind
    if kind in _FATES:
        return owner(clause, rank, line.speaker)
    if kind in ("pass", "done", "delay", "wait", "away"):
        return clause.who, clause.sure
    if kind in _OUTCOMES:
        written = clause.has(NAME, "me", "you", "they") and clause.tokens[0].kind != kind
        return clause.who if written else None, True
    if kind in ("end", "over"):
        return None, True
    if kind in ("take_back", "sorry", "keep"):
        return line.speaker, True
    named = clause.names() or line.names
    addressed = clause.has("you", "yourself") or kind == "hand"
    return named[0] if named else YOU if addressed else None, True


def round_called(clause: Clause) -> tuple[int, int | None, bool] | None:
    """Where it calls a round, its number and whether surely. "Au tour 3" only speaks of one."""
    if not clause.has("round", "new_round"):
        return None
    numbers = {role.rank: role.value for role in clause.roles if role.name == "round"}
    for rank, token in enumerate(clause.tokens):
        if token.kind not in ("round", "new_round") or clause.is_talk(rank):
            continue
        start, number = _numbered(clause, rank, numbers)
        if (number is None and token.kind == "round") or clause.is_negated(start):
            continue
        before = [clause.beside(start, -step).value for step in (1, 2, 3, 4)]
        opened = not SMALL.round_openers.isdisjoint(before) or clause.has("initiative")
        verb = clause.beside(rank, 1 + (clause.beside(rank, 1).value == "s"))
        opened |= verb.value in SMALL.round_openers  # "le second tour s'ouvre"
        small = SMALL.prepositions | SMALL.determiners | SMALL.articles
        if opened or before[0] not in small:
            return rank, number, opened or not any(t.kind == WORD for t in clause.tokens[:start])
    return None


def _numbered(clause: Clause, rank: int, numbers: dict[int, int]) -> tuple[int, int | None]:
    """The first token of "tour 2", "2e tour", "second tour" or "tour II", and the number."""
    before, after = clause.beside(rank, -1), clause.beside(rank, 1)
    if str(before.value).removesuffix("e") in _ORDINAL_STEMS:
        return rank - 1, _ORDINAL_STEMS[before.value.removesuffix("e")]
    if rank - 2 in numbers and before.kind == "ordinal":
        return rank - 2, numbers[rank - 2]
    if after.value in SMALL.roman and after.raw.isupper():
        return rank, SMALL.roman.index(after.value) + 1
    following = clause.tokens[rank + 1 : rank + 2]
    if following and following[0].kind == NUMBER:
        is_new = clause.tokens[rank].kind == "new_round" and following[0].value < _FULL_POOL
        counted = rank + 1 in numbers or is_new
        return rank, int(following[0].value) if counted else None
    return rank, 1 if after.value == "un" and not following else None


_ORDINAL_STEMS = {word.removesuffix("e"): number for word, number in ORDINALS.items()}
