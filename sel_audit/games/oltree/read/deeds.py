"""Declarations: which words of a line are deeds, whose, and on whom."""

from collections.abc import Collection, Iterator

from sel_audit.events import ACTOR, KIND, TARGET, Act, Channel, Value
from sel_audit.french.actions import mood_of
from sel_audit.french.clauses import YOU
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import Action, Line, Mood
from sel_audit.french.refereed import Placed, is_a_strangers, named, place, wavers
from sel_audit.french.subjects import is_governed
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.oltree.kinds import SIMPLE, STRIKES, WRAPPERS

_ON_FOE = ("mark", "press", "grab", "pin")
_ON_ALLY = ("aid", "defend", "rouse")
_THINGS = ("weapon", "bow", "gear", "shield")
_AMMUNITION = ("fleche", "fleches", "carreau", "trait", "pierre", "griffes", "crocs")
_ONESELF = ("me", "m", "se", "s", "jme")
_SOMEONE = ("le", "la", "l", "te", "t", "jle", "jla", "jte", "jl", "jt")
_LATER = ("apres", "ensuite", "plus tard", "bientot", "prochain", "suivant", "demain")
_OF_A_PLAYER_TOO = ("stand", "disengage")  # "je me relève, le chat veut sortir"
_TURNS = {"pass": "pass", "delay": "delay", "wait": "delay", "away": "pass"}


def deeds(line: Line, mine: Collection[str], creatures: Collection[str]) -> Iterator[Placed]:
    """`mine` are the characters whom its speaker plays."""
    seen = set()
    for action in line.actions:
        deed = _deed(action, line, mine, creatures)
        if deed and (deed.kind, deed.actor, deed.targets) not in seen:
            seen.add((deed.kind, deed.actor, deed.targets))
            yield place(action), deed
    if not seen and mine:
        yield from _vague(line, mine, creatures)
    for remark in line.says(*_TURNS):
        who = named(remark)
        act = Act(line.message, _TURNS[remark.kind], who if who != line.speaker or mine else None)
        if remark.kind == "wait" and line.says("delay"):
            continue
        is_sure = remark.sure and who and (who in mine or line.by_referee)
        yield place(remark), act if is_sure else act.doubted("wordy")
    yield from _helps(line, mine)


def _vague(line: Line, mine: Collection[str], creatures: Collection[str]) -> Iterator[Placed]:
    """A weapon or a foe with no known verb, "carreau sur le loup": a blow, if dice follow."""
    for clause in line.clauses:
        is_sure = len(mine) == 1 or (clause.who in mine and clause.who in line.names)
        actor = clause.who if clause.who in mine else min(mine)
        foes = tuple(n for n in clause.names() if _are_foes(actor, n, creatures))[:1]
        is_aimed = any(
            token.kind == NAME and clause.beside(rank, -1).value in (*SMALL.facing, ">")
            for rank, token in enumerate(clause.tokens)
        )
        is_armed = clause.has("bow", "weapon")
        if line.by_referee:
            is_bare = is_aimed and clause.kinds <= {NAME, "they"}
            is_told = (
                foes
                and (is_aimed or clause.who in mine)
                and (is_bare or clause.unknown or is_armed)
            )
        else:
            is_told = not (line.actions or line.figures) and (is_armed or (foes and is_aimed))
        if clause.kinds >= {"prowess", NUMBER} and not (line.by_referee or line.has("mastery")):
            yield 0, Act(line.message, "grab", actor).doubted("guessed")  # only Saisir fixes it
        elif is_told and not (clause.is_talk(len(clause.tokens)) or clause.has(NUMBER, "negation")):
            act = Act(line.message, "shoot" if clause.has("bow") else "attack", actor, foes)
            act = act.doubted("guessed")
            act = act if is_aimed else act.doubted("unsure", TARGET)
            yield clause.places[0], act if is_sure else act.doubted("unsure", ACTOR)
            return


def _are_foes(one: str | None, other: str, creatures: Collection[str]) -> bool:
    """With no creature, the players fight each other."""
    return one != other and (not creatures or (one in creatures) != (other in creatures))


def _helps(line: Line, mine: Collection[str]) -> Iterator[Placed]:
    """Tests and healing, which only ever excuse."""
    stated = [clause for clause in line.clauses if not clause.question]
    others = tuple(name for name in line.names if name not in mine)
    if any(clause.has("test") for clause in stated) and not line.has("secure"):
        yield 0, Act(line.message, "test", None if line.by_referee else line.speaker)
    if any(clause.has("heal", "potion") for clause in stated):
        actor = None if line.by_referee else line.speaker
        yield 0, Act(line.message, "heal", actor, others).doubted("wordy")


def _deed(
    action: Action, line: Line, mine: Collection[str], creatures: Collection[str]
) -> Act | None:
    clause, rank = action.clause, action.rank
    narrated = line.by_referee and line.message.channel in (Channel.SAY, Channel.YELL)
    mood = mood_of(clause, rank) if narrated else action.mood
    kind = _meaning(action, line)
    if kind in _ON_FOE and mood is Mood.NAMED and not (rank or clause.opens):
        mood = Mood.DONE  # an emote goes on with no subject: "s'avance, le marque et frappe"
    by_the_book = _is_a_term(action)
    if not kind or clause.question or not _is_done(mood, kind, by_the_book, action):
        return None
    if line.by_referee and not line.names and not line.has("they"):
        return None
    doubts = {}
    actor = action.who
    if actor not in mine:
        if line.by_referee and (actor == YOU or clause.has("me")):
            return None
        if actor in line.names and clause.sure and (kind in STRIKES or not line.by_referee):
            return None  # a recap of what someone else does
        if not (line.by_referee and actor in line.names and clause.sure):
            actor = next((name for name in line.names if name in mine), min(mine, default=None))
        doubts[ACTOR] = "unsure"
    elif len(mine) > 1 and (later := [n for n in clause.names(rank) if n in mine]):
        actor = actor if actor in clause.names() else later[0]  # "attaque du loup"
    elif (not clause.sure and len(mine) > 1) or is_a_strangers(action, line):
        doubts[ACTOR] = "unsure"
    on_ally = kind in (*_ON_ALLY, "secure")
    fitting = [
        name
        for name in line.names
        if name != actor and (not creatures or _are_foes(actor, name, creatures) != on_ally)
    ]
    target = action.target if action.target in fitting else next(iter(fitting), None)
    if kind in (*_ON_FOE, *_ON_ALLY) and not (by_the_book or _has_an_object(action, mood, fitting)):
        return None
    aimed = (target,) if target and kind in (*STRIKES, *WRAPPERS, *_ON_ALLY, "pin") else ()
    if aimed and not _is_aimed(action, aimed[0], fitting):
        doubts[TARGET] = "story" if clause.story else "unsure"
    is_plain = action.sure or (clause.unknown <= 2 and clause.has("me") and mood is Mood.DONE)
    if kind in SIMPLE:  # no die will bear it out
        is_placed = kind in ("move", "cover")  # the other words say where
        is_plain &= not ((clause.unknown and not is_placed) or clause.has("reference"))
        if kind in _OF_A_PLAYER_TOO:
            doing = [other.clause for other in line.done]
            is_plain &= not any(c.unknown for c in line.clauses if c not in doing)
        is_plain &= not (kind == "move" and clause.names(rank) and _takes_a_thing(action))
        is_plain &= not (_may_be_put_off(action) or wavers(line) or line.has("round", "new_round"))
    if clause.story or not (is_plain or (by_the_book and mood is Mood.DONE)):
        doubts = {KIND: "story" if clause.story else "wordy", **doubts}
    is_free = kind in STRIKES and (clause.has("free") or line.has("opening"))
    figures: dict[str, Value] = {"free": True} if is_free else {}
    return Act(line.message, kind, actor, aimed, figures, doubts=doubts)


def _takes_a_thing(action: Action) -> bool:
    """ "Je file le bonus", "je lui file ça"."""
    before, after = (action.clause.beside(action.rank, step).value for step in (-1, 1))
    return before in ("lui", "te") or after in SMALL.determiners | SMALL.articles


def _may_be_put_off(action: Action) -> bool:
    """Whether a word of time follows the verb: "je me relève après"."""
    clause = action.clause
    following = clause.line[place(action) + 1 : clause.places[-1] + 3]
    ends = (*following[1:], None)
    return any(
        token.value in _LATER and (token in clause.tokens or not end or end.kind in (MARK, WORD))
        for token, end in zip(following, ends, strict=False)
    )


def _is_a_term(action: Action) -> bool:
    """The book's name of an action: "Saisir", "action saisir", or the infinitive alone."""
    clause, token = action.clause, action.clause.tokens[action.rank]
    is_alone = len(clause.tokens) == 1 and clause.beside(0, -1).value == ","
    is_labelled = clause.beside(action.rank, -1).value == "action"
    is_set_off = token.raw.istitle() or (action.kind in _ON_FOE and (is_alone or is_labelled))
    return is_set_off and str(token.value).endswith("r")


def _is_done(mood: Mood, kind: str, by_the_book: bool, action: Action) -> bool:
    """A blow that is only named or aimed at is kept, since it counts only if dice follow."""
    if mood in (Mood.NAMED, Mood.PURPOSE):
        return kind in STRIKES or by_the_book
    clause, rank = action.clause, action.rank
    is_coming = kind in STRIKES and clause.beside(rank, -1).value in SMALL.going
    return mood is Mood.DONE or (is_coming and not (clause.is_talk(rank) or clause.has("negation")))


def _meaning(action: Action, line: Line) -> str:
    """What a verb of several senses means with the object that follows; empty for no deed."""
    clause, rank, kind = action.clause, action.rank, action.kind
    word = clause.tokens[rank].value
    after = [token for token in clause.tokens[rank + 1 : rank + 4] if token.kind != "mine"]
    thing = after[0].kind if after else MARK
    is_armed = thing in _THINGS and after[0].value not in _AMMUNITION
    reflexive = clause.beside(rank, -1).value in _ONESELF
    if "sum" in {role.name for role in clause.roles} or (thing == NUMBER and kind == "charge"):
        return ""
    if kind == "fetch" or (kind == "shoot" and thing in ("weapon", "potion")):
        governed = bool(after) and is_governed(clause, rank + 1)
        return "" if governed else "draw" if is_armed else "drink" if thing == "potion" else ""
    if kind == "attack" and word.startswith("jet") and not reflexive:
        return "throw"
    if kind == "drink":
        return kind if line.has("potion") else ""
    if kind == "throw":
        if reflexive:
            return "attack" if line.names else ""
        thrown = thing in (*_THINGS, "potion") or (clause.has(NAME) and not line.by_referee)
        thrown |= clause.beside(rank, -1).value in _SOMEONE and line.has("potion")
        return kind if thrown else ""
    if kind in ("charge", "grab") and is_armed and not is_governed(clause, rank + 1):
        return ""
    if kind == "move" and word.startswith("fil") and _takes_a_thing(action):
        return ""
    if kind == "move" and thing == WORD and after[0].raw.endswith(("er", "ir", "re")):
        return "" if clause.beside(rank, 1) is after[0] else kind  # "je cours chercher un café"
    if kind == "attack" and word in ("coup", "un coup"):
        return kind if line.names or line.has("weapon") or clause.has("me") else ""
    return "mark" if kind == "taunt" else kind


def _has_an_object(action: Action, mood: Mood, fitting: Collection[str]) -> bool:
    """Someone just after the verb, or a pronoun before it: "je le marque"."""
    clause, rank = action.clause, action.rank
    before = clause.beside(rank, -1).value
    following = clause.tokens[rank + 1 : rank + 2]
    if before in _ONESELF:
        return False
    if following and following[0].kind == NAME:
        return following[0].value in fitting
    return before in _SOMEONE and mood is not Mood.NAMED


def _is_aimed(action: Action, target: str, fitting: Collection[str]) -> bool:
    """Whether the words leave no other target, and do not make this one a mere landmark."""
    clause = action.clause
    ranks = [r for r, token in enumerate(clause.tokens) if token.value == target]
    if not ranks:
        return False
    if len(fitting) > 1:
        rest = [t for t in clause.line[place(action) :] if t.kind == NAME and t.value != target]
        if len(rest) < len(fitting) - 1 or (rest and not clause.has("reference")):
            return False
    between = clause.tokens[action.rank + 1 : ranks[0]]
    is_direct = ranks[0] > action.rank and not any(token.kind == WORD for token in between)
    return is_direct or clause.beside(ranks[0], -1).value == "sur"
