"""One line of a duel to its acts."""

from collections.abc import Iterator, Sequence

from sel_audit.events import UNREAD, Act, Channel, Value
from sel_audit.french.clauses import THEY, YOU, Clause
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED, Action, Figure, Found, Line, Mood, Remark
from sel_audit.french.vocabulary import SMALL

BLOWS = frozenset({"attack", "shoot", "throw"})
#: Acts, by the kind of remark: those of its author, then those of whom it is about.
_SAID = {"dodged": "miss", "parried": "miss", "sorry": "take_back"}
_SAID |= {kind: kind for kind in ("hit", "miss", "tie", "critical", "reroll", "keep", "take_back")}
_ABOUT = dict.fromkeys(("pass", "delay", "wait", "away"), "pass") | {
    "fall": "out",
    "gone": "leaves",
}
_ROLES = dict.fromkeys((UNEXPLAINED, "roll", "against", "left"), "count")
_ROLES |= dict.fromkeys(("loss", "lost", "damage"), "loss") | {"hp": "hp"}
_PROSE = 4  # words


def declares(line: Line) -> bool:
    """Whether a die that follows would be an attack's."""
    is_terse = not line.figures and not line.has("initiative", "everyone")
    return _is_gesture(line) or (is_terse and any(action.kind in BLOWS for action in line.done))


def _is_gesture(line: Line) -> bool:
    """A blow may be told in any words, so the form of the line must do."""
    text, channel = line.message.text.strip(), line.message.channel
    if channel is Channel.EMOTE or text.count("*") > 1:
        return any(not clause.tagged for clause in line.clauses)
    if is_aloud(line) or line.aside or line.remarks or any(c.question for c in line.clauses):
        return False
    is_prose = text[:1].isupper() and not text.isupper() and line.known + line.unknown >= _PROSE
    aims = any(
        clause.beside(rank, -1).value in SMALL.facing
        for clause in line.clauses
        for rank, token in enumerate(clause.tokens)
        if token.kind == NAME
    )
    is_a_players = not line.by_referee and (aims or (is_prose and line.unknown > 0))
    return is_a_players or line.has("weapon", "bow", "turn")


def is_aloud(line: Line) -> bool:
    return line.message.channel in (Channel.SAY, Channel.YELL) and line.is_story


def is_in_character(line: Line) -> bool:
    return is_aloud(line) or (line.message.channel is Channel.EMOTE and line.is_story)


def named(found: Found, line: Line, fighters: Sequence[str]) -> str | None:
    """Whom the words themselves name; a bare figure is for the rules to place."""
    others = [name for name in fighters if name != line.speaker]
    before = (found.clause.beside(0, -step).value for step in (1, 2, 3))
    if found.who == YOU or ("te" in before and not found.clause.has("me", NAME)):
        return others[0] if len(others) == 1 else None
    sentence = (c for c in line.clauses if c.sentence is found.clause.sentence)
    told_of = {name for clause in sentence for name in clause.names()}
    if line.by_referee and found.who == THEY and len(told_of) == 1:
        return next((name for name in told_of if name in fighters), None)
    phrases = [token.value for token in found.clause.tokens if token.kind in ("left", "gives")]
    is_mine = found.clause.has("me", "myself", "mine") or "me" in " ".join(phrases).split()
    is_theirs = found.clause.has(NAME) or (found.who != line.speaker and found.who in line.names)
    return found.who if found.who in fighters and (is_mine or is_theirs) else None


def acts_of(
    line: Line, fighters: Sequence[str], in_play: bool, rolling: Sequence[str]
) -> list[Act]:
    """`rolling`: those whose die may come next."""
    at = line.message
    if not line.by_referee and line.speaker not in fighters:
        objects = in_play and line.says("refusal", "reroll") and not line.is_story
        return [Act(at, "objects", line.speaker)] if objects else []
    acts = [act for remark in line.remarks if (act := _remark(remark, line, fighters))]
    moves = list(_moves(line, fighters))
    if line.by_referee and len(rolling) == 1 and line.speaker not in fighters:
        moves = [act for act in moves if act.kind in ("heal", "defend")]
        moves += [] if line.says("refusal", "reroll") else _narrated(line, rolling[0], fighters)
    if in_play and not any(move.kind == "heal" for move in moves):
        acts += _figures(line, fighters)
    if in_play and not (acts or line.by_referee or line.speaker in rolling) and _lands(line, moves):
        acts.append(Act(at, "hit", line.speaker).doubted("story"))
    told = [clause for clause in line.clauses if not clause.question]
    if line.by_referee and any(c.has("extra", "free") and not c.has("negation") for c in told):
        acts.append(_grant(line, fighters, lasting=not in_play))
    if line.by_referee and any(c.story and c.has("reroll") and not c.has("negation") for c in told):
        acts.append(Act(at, "reroll", line.speaker))
    if acts or moves or is_aloud(line):
        is_opaque = line.unknown > max(_PROSE // 2, line.known * (_PROSE if line.is_story else 1))
        is_unread = in_play and is_opaque and not (acts or is_aloud(line))
    elif line.speaker in rolling and not (line.figures or line.has("dice")):
        return [Act(at, "gesture", line.speaker).doubted("guessed")]
    else:
        is_unread = any(clause.unknown for clause in told) and (in_play or line.has("bonus"))
    if is_unread:
        unread = Act(at, UNREAD, line.speaker)
        acts.append(unread.doubted("story") if line.is_story and line.by_referee else unread)
    return acts + moves


def _grant(line: Line, fighters: Sequence[str], lasting: bool = False) -> Act:
    is_lasting = lasting or line.says("lasting")
    figures: dict[str, Value] = {"about": "action", "lasting": True} if is_lasting else {}
    names = tuple(name for name in line.names if name in fighters)
    return Act(line.message, "grant", line.speaker, names, figures)


def _remark(remark: Remark, line: Line, fighters: Sequence[str]) -> Act | None:
    at, kind = line.message, remark.kind
    if kind in _SAID:
        if remark.clause.has("trying", "almost") or (
            remark.clause.story and kind not in ("hit", "miss")
        ):
            return None
        before, after = (remark.clause.beside(remark.rank, step) for step in (-1, 1))
        is_counted = before.kind == NUMBER and remark.clause.tokens[remark.rank].raw.endswith("s")
        if kind == "hit" and (is_counted or after.value in ("que", "qu")):
            return None  # "2 touches", "ne touche qu'un arbre"
        act = Act(at, _SAID[kind], line.speaker)
        if kind in ("hit", "miss") and _is_of_a_defence(remark.clause, remark.rank):
            act = Act(at, "miss" if kind == "hit" else "hit", line.speaker)
        is_buried = remark.clause.unknown or remark.clause.kinds >= {"hit", "miss"}
        is_buried = is_buried or (line.unknown > 1 and not line.figures)
        if act.kind in ("hit", "miss") and remark.sure and is_buried:
            return act.doubted("wordy")
    elif kind in _ABOUT and (who := named(remark, line, fighters) or remark.who) in fighters:
        act = Act(at, _ABOUT[kind], who)
        is_plain = kind == "pass" or (kind == "wait" and not (line.is_story or line.unknown))
        if is_plain and who == line.speaker:
            return act
    elif kind in ("hand", "done") and not line.by_referee and not line.figures:
        return Act(at, "pass", line.speaker).doubted("aside")
    elif kind == "hand" and line.by_referee and not line.names:  # "vas-y"
        return Act(at, "reroll", line.speaker).doubted("aside")
    elif kind == "refusal":
        act = Act(at, "refusal" if line.by_referee else "objects", line.speaker)
    elif kind == "leave" and line.by_referee:
        act = _grant(line, fighters)
    elif kind == "round":
        act = Act(at, "round", figures={"number": remark.value} if remark.value else {})
    else:
        return None
    return act if remark.sure else act.doubted("story" if remark.clause.story else "wordy")


def _is_of_a_defence(clause: Clause, rank: int) -> bool:
    """ "Parade ratée", "je réussis mon esquive"."""
    is_owned = clause.beside(rank, 1).value in SMALL.determiners | SMALL.articles
    beside = clause.beside(rank, -1).kind, is_owned and clause.beside(rank, 2).kind
    return "defend" in beside and " " not in clause.tokens[rank].value


def _lands(line: Line, moves: Sequence[Act]) -> bool:
    """Whether a story shows a blow reaching someone, if it is not that of the next die."""
    if not line.is_story or line.has("negation", "miss", "trying", "defend", "almost"):
        return False
    words = {token.value for token in line.tokens}
    on_someone = "lui" in words or any(act.target for act in moves)
    strikes = line.has("to_hit", "wound") or any(act.kind == "attack" for act in moves)
    return on_someone and strikes and words.isdisjoint({"mais", "vers", "que", "qu", "pour"})


def _moves(line: Line, fighters: Sequence[str]) -> Iterator[Act]:
    """At most one attack a line: its die makes it sure, whatever the words."""
    at, names = line.message, [name for name in line.names if name in fighters]
    doers = [clause.who for clause in line.clauses if clause.who in fighters]
    own = line.speaker if line.speaker in fighters else next(iter(doers), None)
    blow = None
    for action in line.actions:
        actor = action.who if line.by_referee and action.who in fighters else own
        is_done = action.mood is Mood.DONE or (action.mood is Mood.PURPOSE and action.kind in BLOWS)
        is_told = line.by_referee or at.channel is Channel.EMOTE
        is_done = is_done or (is_told and action.kind == "heal" and action.mood is Mood.NAMED)
        is_anothers = action.who in fighters or (action.who == YOU and not line.by_referee)
        if not is_done or (is_anothers and action.who != actor):
            continue
        if action.kind == "heal" or (action.kind == "regains" and line.has("hp", "points")):
            yield Act(at, "heal", actor, tuple(names))
        elif actor and action.kind == "defend" and not action.clause.has("hit", "miss"):
            yield from _defence(action, actor, line)
        elif (
            actor
            and action.kind in BLOWS
            and (action.sure or action.clause.story or not line.figures)
        ):
            targets = [n for n in (action.target, *names[::-1]) if n and n in names and n != actor]
            blow = Act(at, "attack", actor, tuple(targets[:1]))
    if blow and not line.says("refusal"):
        yield blow
    elif own and _is_gesture(line):
        yield Act(at, "gesture", own, tuple(name for name in names if name != own)[-1:])


def _narrated(line: Line, roller: str, fighters: Sequence[str]) -> list[Act]:
    """A referee tells of the last blow, then of the next, which is that of whoever rolls."""
    last = [clause for clause in line.clauses if clause.sentence is line.clauses[-1].sentence]
    counted = [rank for rank, clause in enumerate(last) if clause.has(NUMBER)]
    last = last[counted[-1] + 1 :] if counted else last
    names = [name for clause in last for name in clause.names() if name in fighters]
    is_a_blow = any(action.kind in BLOWS and action.clause in last for action in line.done)
    if not (is_a_blow or roller in names or any(clause.has("they") for clause in last)):
        return []
    targets = tuple(name for name in names if name != roller)[-1:]
    act = Act(line.message, "attack" if is_a_blow else "gesture", roller, targets)
    return [act if is_a_blow else act.doubted("guessed")]


def _defence(action: Action, actor: str, line: Line) -> Iterator[Act]:
    """In a story, a defence that is not merely tried says that the blow missed."""
    clause, act = action.clause, Act(action.at, "defend", actor)
    is_other = clause.beside(action.rank, -1).value in SMALL.articles - SMALL.clitics
    tries = clause.has("trying") or clause.tokens[action.rank].raw.endswith("r")
    is_other = is_other or clause.beside(action.rank, 2).raw.endswith("er")  # "évite de tomber"
    yield act.doubted("story") if tries or not action.sure else act
    fails = line.has("wound") or any(t.value == "mais" for t in line.tokens[clause.places[0] :])
    if clause.story and not (tries or is_other or fails):
        yield Act(action.at, "miss", actor).doubted("story")


def _figures(line: Line, fighters: Sequence[str]) -> Iterator[Act]:
    for figure in line.figures:
        is_retyped = figure.replaced_by and figure.replaced_by.at is not figure.at
        counts_blows = figure.clause.beside(figure.rank, 1).value in ("touches", "coups")
        if figure.talk or is_retyped or counts_blows or figure.clause.story:
            continue
        if line.by_referee and figure.role == "bonus" and figure.signed and figure.value > 0:
            yield _grant(line, fighters)
        elif stated := _stated(figure):
            sets = line.by_referee and line.has("grant", "back") and "hp" in stated
            who = None if figure.role in ("against", "roll") else named(figure, line, fighters)
            act = Act(line.message, "sets" if sets else "states", who, figures=stated)
            is_wordy = figure.clause.unknown > (0 if "count" in stated else 1)
            is_wordy |= figure.clause.beside(figure.rank, 1).kind == WORD  # "j'ai perdu 3 kilos"
            is_wordy |= "count" in stated and any(f.clause.unknown for f in line.figures)
            yield act.doubted("wordy") if is_wordy or (figure.replaces and not figure.sure) else act


def _stated(figure: Figure) -> dict[str, Value]:
    if figure.shape in ("versus", "fraction") and figure.role != "hp":
        return {"pair": (figure.value, *figure.terms)}
    if figure.role in ("sum", "roll") and len(figure.terms) > 1:
        is_a_score = figure.shape == "open_sum" and figure.terms[1] <= 0  # "2-0"
        return {} if is_a_score else {"sum": (*figure.terms, figure.value)}
    if figure.role in (UNEXPLAINED, "left") and figure.clause.has("bonus"):
        return {"total": figure.value}
    if figure.role == "bonus":
        return {"loss": -figure.value} if figure.value < 0 else {}
    role = "hp" if figure.role == "left" and figure.clause.has("left") else _ROLES.get(figure.role)
    return {role: figure.value} if role else {}
