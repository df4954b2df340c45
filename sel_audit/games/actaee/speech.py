"""Actaée's declarations: what a clause has a character do, and to whom."""

from dataclasses import dataclass

from sel_audit.events import Channel
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.replay.tabletop.dialect import Dialect
from sel_audit.replay.tabletop.figures import FIGURE, Labels
from sel_audit.replay.tabletop.lines import Clause, Line
from sel_audit.replay.tabletop.table import Table

BLOWS = ("attack", "shoot", "throw")
GESTURES = ("hard", "move", "step", "flee", "done")
VERBS = frozenset((*BLOWS, *GESTURES, "defence", "riposte", "pass", "delay", "wait"))
_PASSING_BY = (
    "devant",
    "derriere",
    "entre",
    "pres",
    "loin",
    "avec",
    "par",
    "apres",
    "comme",
    "sous",
)


@dataclass(frozen=True)
class Deed:
    kind: str  # attack, aim, defence, riposte, hard, move, pass, delay or wait
    targets: tuple[str, ...] = ()
    plain: bool = True  # said outright, not as a purpose, a noun or the start of a question
    sweeps: bool = False  # it has several foes for its object, named or not

    def may_aim_at(self, name: str | None) -> bool:
        return not self.targets or name is None or name in self.targets


def deeds_of(clause: Clause, line: Line, actor: str, table: Table) -> list[Deed]:
    deeds = []
    for rank, token in clause.verbs(VERBS):
        plain = clause.is_plain(rank)
        if clause.story and token.kind not in (*BLOWS, "hard"):
            continue
        if token.kind in BLOWS:
            targets = _targets(clause, rank, line, actor, table)
            if (
                token.value.startswith(("saut", "bondi"))
                and token.value.endswith("sur")
                and not targets
            ):
                deeds.append(Deed("hard", plain=plain))
            elif _is_blow(clause, rank):
                sweeps = len(targets) > 1 or _strikes_both(clause, rank, actor, table)
                deeds.append(Deed("attack", targets, plain, sweeps and not clause.story))
        else:
            kind = "move" if token.kind in ("step", "flee", "done") else token.kind
            deeds.append(Deed(kind, _targets(clause, rank, line, actor, table), plain))
    if clause.is_only("passe"):
        deeds.append(Deed("pass"))
    if not deeds and _lets_ally_go_first(clause, actor, table):
        deeds.append(Deed("delay", plain=not clause.hedged))
    armed = bool(clause.kinds & {"weapon", "bow"})
    points_at = len(line.names) < 4 and any(token.value in ("sur", ">") for token in clause.tokens)
    asserted = not clause.talk and not clause.kinds & {"not", "modal"}
    if not deeds and asserted and (armed or WORD in clause.kinds or points_at):
        foes = _targets(clause, 0, line, actor, table)
        if foes and armed and WORD not in clause.kinds:
            deeds.append(Deed("attack", foes, plain=not (clause.hedged or clause.story)))
        elif foes or (line.by_referee and "thee" in clause.kinds):
            deeds.append(Deed("aim", foes[:1], plain=False))
    return deeds


def _lets_ally_go_first(clause: Clause, actor: str, table: Table) -> bool:
    lets = any(
        str(token.value).endswith("laisse") and not clause.denies(rank)
        for rank, token in enumerate(clause.tokens)
    )
    first = clause.says("before") or clause.tokens[-1].value == "commencer"
    allies = [name for name in clause.names() if name != actor and not table.are_foes(actor, name)]
    return lets and first and bool(allies) and not clause.talk


def unread_blow(line: Line, actor: str, table: Table) -> Deed | None:
    """What a player's words would be if a test made a blow of them, though no verb is known."""
    told = [clause for clause in line.clauses if clause.subject == actor and not clause.talk]
    wordy = any(clause.kinds & {WORD, "weapon", "bow", "throw", "my_turn"} for clause in told)
    if not (wordy or (told and line.message.channel is Channel.EMOTE)):
        return None
    if line.topics & {"instinct", "test", "defence", "parried", "take_back", "sorry", "reroll"}:
        return None
    foes = [name for clause in told for name in clause.names() if table.are_foes(actor, name)]
    return Deed("aim", tuple(foes[:1]), plain=False)


def _strikes_both(clause: Clause, rank: int, actor: str, table: Table) -> bool:
    """Whether the object is "les deux" or "les deux gardes", and not "les deux jambes"."""
    rest = [token for token in clause.tokens[rank + 1 :] if token.value not in ("sur", "tous")]
    if len(rest) < 2 or rest[0].value != "les" or rest[1].kind != FIGURE:
        return False
    if not rest[2:] or rest[2].kind in ("at_once", "of", "preposition"):
        return True
    return rest[2].kind == NAME and table.are_foes(actor, rest[2].value)


def _is_blow(clause: Clause, rank: int) -> bool:
    token = clause.tokens[rank]
    following = [t.kind for t in clause.tokens[rank + 1 : rank + 3]]
    if token.kind == "shoot" and following[1:] == ["weapon"]:
        return False  # "tire son glaive"
    if token.kind == "throw":
        return bool(clause.names(rank)) and not clause.is_noun(rank) and "dice" not in following
    return not any(t.kind == "defence" for t in clause.tokens[:rank])  # "pare le coup"


def _targets(clause: Clause, rank: int, line: Line, actor: str, table: Table) -> tuple[str, ...]:
    """The first foe named after a verb, and those tied to that name by a mere "et"."""
    tokens = clause.tokens
    for at in range(rank, len(tokens)):
        if tokens[at].kind != NAME or not table.are_foes(actor, tokens[at].value):
            continue
        governing = [t.value for t in tokens[max(rank, at - 3) : at] if t.kind == "preposition"]
        if governing[-1:] == ["vers"] and str(tokens[rank].value).startswith(("fonc", "ru")):
            continue
        if not governing or governing[-1] not in _PASSING_BY:
            joined = _joined(clause, line, actor, table) if at == len(tokens) - 1 else []
            return tuple(dict.fromkeys([tokens[at].value, *joined]))
    return ()


def _joined(clause: Clause, line: Line, actor: str, table: Table) -> list[str]:
    sentence = line.sentence(clause)
    following = sentence[next(n for n, c in enumerate(sentence) if c is clause) + 1 :][:1]
    return [
        names[0]
        for other in following
        if other.tokens[0].value in ("et", "puis")
        and (names := other.names())
        and _is_only_an_object(other)
        and table.are_foes(actor, names[0])
    ]


def _is_only_an_object(clause: Clause) -> bool:
    """ "et Argès", or "puis sur Argès, d'un même geste": a name with no verb of its own."""
    kinds = [token.kind for token in clause.tokens]
    at = kinds.index(NAME)
    follows = kinds[at + 1 : at + 2] in (
        [],
        ["of"],
        ["preposition"],
        ["filler"],
        [FIGURE],
        ["at_once"],
    )
    return (
        follows and {WORD, "me", *VERBS}.isdisjoint(kinds[:at]) and VERBS.isdisjoint(kinds[at:][:2])
    )


def _retag(tokens: list[Token]) -> list[Token]:
    """A sheet may be cut down to "I4 C3"; "cou" and "cour" are otherwise plain words."""
    initials = {"i": "instinct", "c": "courage"}
    numbered = {rank for rank in range(len(tokens) - 1) if tokens[rank + 1].kind == NUMBER}
    is_sheet = {"i", "c"} <= {tokens[rank].value for rank in numbered}
    read = []
    for rank, token in enumerate(tokens):
        kind = token.kind
        if is_sheet and rank in numbered and token.value in initials:
            kind = initials[token.value]
        elif token.kind == "defence" and token.raw.lower().endswith(("é", "ée")):
            kind = "parried"
        elif token.value in ("cou", "cour", "ins") and rank not in numbered:
            kind = WORD
        read.append(Token(kind, token.value, token.raw, token.tagged))
    return _with_labels(read)


def _with_labels(tokens: list[Token]) -> list[Token]:
    """Completes "Bias 3/2", "2 et 3 succès" and "Instinct 4 contre Bias, 3 contre Io"."""
    kinds = [token.kind for token in tokens]
    pairs = [rank for rank in range(1, len(tokens) - 2) if _is_pair(tokens, rank)]
    labels: dict[int, str] = {}
    if "courage" in kinds or (len(pairs) > 1 and "success" not in kinds):
        for rank in pairs:
            labels |= {rank: "instinct", rank + 2: "courage"}
    facing = [n for n in range(len(kinds)) if kinds[n : n + 3] == [NUMBER, "against", NAME]]
    if facing and "instinct" in kinds[: facing[0]]:
        labels |= {rank: "instinct" for rank in facing[1:] if kinds[rank - 1] != "instinct"}
    read = []
    for rank, token in enumerate(tokens):
        if rank in labels:
            read.append(Token(labels[rank], labels[rank], labels[rank], token.tagged))
        read.append(token)
        if kinds[rank : rank + 4] == [NUMBER, "then", NUMBER, "success"]:
            read.append(tokens[rank + 3])
    return read


def _is_pair(tokens: list[Token], rank: int) -> bool:
    first, link, second = tokens[rank : rank + 3]
    owner = next((token for token in tokens[rank - 1 :: -1] if token.kind != MARK), first)
    named = owner.kind == NAME or (owner.kind == WORD and owner.raw.istitle())
    return named and first.kind == second.kind == NUMBER and link.value in ("/", "et", ",")


DIALECT = Dialect(
    Labels(
        either=("instinct", "courage"),
        before=("against", "test"),
        after=("success", "measure", "metres", "dice"),
    ),
    VERBS,
    ("instinct", "courage"),
    _retag,
)
