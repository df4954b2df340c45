"""Declarations: what a line has its speaker's characters do, and to whom."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from sel_audit.events import ACTOR, KIND, TARGET, Act, Channel, Value
from sel_audit.french.actions import is_spoken, mood_of
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import Action, Line, Mood
from sel_audit.french.refereed import Placed, is_a_strangers, is_first_person, named, place, wavers
from sel_audit.games.actaee.read.dialect import BLOWS, STATS
from sel_audit.games.actaee.sides import Sides

_PASSING_BY = {"devant", "derriere", "entre", "pres", "loin", "avec", "par", "apres", "sous"}
_THINKING_AGAIN = ("plutot", "finalement", "non", "ah non")
_WAVERING = ("mais", "feinte", *_THINKING_AGAIN)
_GIVING_UP = {"pass": "pass", "delay": "delay", "wait": "wait", "done": "deed"}
_FATES = ("out", "down", "gone", "hit", "miss", "wounded", "parried", "dodged", "surprised")
_RESULTS = (*_FATES, "outside", "hand", "pass", "delay", "wait", "order")  # none is a deed


class Deeds:
    """Those of one line. `mine` are the characters whom its speaker plays."""

    def __init__(self, line: Line, mine: Collection[str], sides: Sides) -> None:
        self.line, self.mine, self.sides = line, mine, sides
        has_turned = any(token.value in _WAVERING for token in line.tokens)
        self.wavers = has_turned or wavers(line) or line.has("take_back")
        # Of two names among other words, one may be no target.
        is_wordy = bool(line.unknown) or line.has("reference", "round")
        self.is_crowded = (
            is_wordy and len(line.names) > 1 and not (line.by_referee or line.has("at_once"))
        )
        self.following = {id(one): other for one, other in pairwise(line.clauses)}
        self.metres = {id(figure.clause): figure.value for figure in line.states("metres")}
        self.names = line.names
        self.is_own_turn = line.has("my_turn", "delayed") and not line.by_referee

    def acts(self) -> Iterator[Placed]:
        seen, read, found = set(), set(), []
        for action in self.line.actions:
            if act := self._told(action):
                read.add(id(action.clause))
                found.append((place(action), act))
        found += [*self._given_up(), *self._narrated(), *self._pointed()]
        for clause in self.line.clauses:
            if id(clause) not in read and (act := self._vague(clause)):
                found.append((clause.places[0], act))
        told = {act.actor for _, act in found if act.kind != "deed"}
        for at, act in self._kept(found):
            key = act.kind, act.actor, act.targets
            is_idle = act.kind == "deed" and act.actor in told and "metres" not in act.figures
            if key not in seen and not is_idle:
                seen.add(key)
                yield at, act

    def _kept(self, found: list[Placed]) -> list[Placed]:
        """Without a blow that is given up for another: "Bias... non, plutôt Io"."""
        last = max((at for at, act in found if act.kind == "attack"), default=0)
        tokens = self.line.tokens[:last]
        turn = max((at for at, t in enumerate(tokens) if t.value in _THINKING_AGAIN), default=0)
        return [(at, act) for at, act in found if at >= turn or act.kind != "attack"]

    def _actor(self, clause: Clause) -> tuple[str | None, bool]:
        if clause.who in self.mine:
            if self.line.by_referee and clause.who not in self.names:
                is_aimed = clause.has(NAME) or _is_addressed(clause)
                return clause.who, clause.sure and clause.has("they") and is_aimed
            return clause.who, clause.sure or len(self.mine) == 1
        if not self.line.by_referee and clause.has("me") and len(self.mine) == 1:
            return min(self.mine), True
        if self.line.by_referee and not (clause.who in self.names or clause.has("you", "me")):
            return next((name for name in self.names if name in self.mine), None), False
        return None, False

    def _is_spoken(self, clause: Clause) -> bool:
        return is_spoken(self.line.message, clause) and not self.line.by_referee

    def _told(self, action: Action) -> Act | None:
        clause, rank, line = action.clause, action.rank, self.line
        actor, is_sure = self._actor(clause)
        mood = mood_of(clause, rank)
        kind = self._meaning(action)
        if not (actor and kind) or clause.question or self._is_spoken(clause):
            return None
        targets = self._targets(clause, rank, actor)
        is_noted = mood is Mood.NAMED and not line.by_referee and not clause.story
        is_plain = mood is Mood.DONE or (is_noted and kind in ("riposte", "defence"))
        is_aimed = kind == "attack" and bool(targets) and mood in (Mood.NAMED, Mood.PURPOSE)
        is_meant = mood is Mood.PURPOSE and kind in ("defence", "attack", "hard")
        if not (is_plain or is_aimed or is_meant):
            return None
        if line.by_referee and not (is_sure or targets or _is_addressed(clause)):
            return None
        word = clause.tokens[rank].value
        if not targets and word.startswith(("saut", "bondi")) and not word.endswith("dessus"):
            kind = "hard"  # "saute sur la table"
        doubts = {} if is_sure and not is_a_strangers(action, line) else {ACTOR: "unsure"}
        if clause.story or not is_plain:
            doubts[KIND] = "story" if clause.story else "wordy"
        figures = self._figures(clause)
        if kind not in ("attack", "riposte"):
            targets = ()
        elif (self.wavers or self.is_crowded) and targets:
            doubts[TARGET] = "retouched" if self.wavers else "wordy"
        elif clause.beside(rank, 1).value == "les deux" and len(clause.tokens) == rank + 2:
            figures["several"] = True
        return Act(line.message, kind, actor, targets, figures, doubts=doubts)

    def _figures(self, clause: Clause) -> dict[str, Value]:
        figures: dict[str, Value] = {}
        if self.is_own_turn and not clause.has("riposte"):
            figures = {"own_turn": True} | ({"late": True} if self.line.has("delayed") else {})
        if id(clause) in self.metres and not clause.has(*BLOWS):
            figures["metres"] = self.metres[id(clause)]
        return figures

    def _meaning(self, action: Action) -> str:
        clause, rank, kind = action.clause, action.rank, action.kind
        following = [token.kind for token in clause.tokens[rank + 1 : rank + 3]]
        if kind not in BLOWS:
            return "move" if kind == "step" else kind
        if kind == "shoot" and "weapon" in following and not clause.names(rank):
            return ""  # "tire son glaive"
        if kind == "throw" and not (clause.names(rank) or _is_addressed(clause)):
            return ""
        if any(token.kind in ("defence", "riposte") for token in clause.tokens[:rank][-4:]):
            return ""  # "pare le coup"
        return "attack"

    def _targets(self, clause: Clause, rank: int, actor: str) -> tuple[str, ...]:
        """The first foe named after a verb, and one tied to that name by a mere "et"."""
        for at, token in enumerate(clause.tokens[rank : rank + 30], rank):
            if token.kind != NAME or not self.sides.are_foes(actor, token.value):
                continue
            before = [clause.beside(at, -step).value for step in (1, 2)]
            runs_to = "vers" in before and str(clause.tokens[rank].value).startswith(("fonc", "ru"))
            if not runs_to and not any(word in _PASSING_BY for word in before):
                joined = self._joined(clause, actor) if at == len(clause.tokens) - 1 else ()
                return tuple(dict.fromkeys([token.value, *joined]))
        return ()

    def _joined(self, clause: Clause, actor: str) -> tuple[str, ...]:
        """ "et Argès", or "puis sur Argès d'un même geste": a name with no verb of its own."""
        other = self.following.get(id(clause))
        if not other or not other.chained or other.tokens[0].kind != NAME:
            return ()
        is_bare = len(other.tokens) == 1 or other.beside(0, 1).kind in ("filler", "at_once", NUMBER)
        is_bare &= other.beside(0, 1).value not in ("se", "s", "me", "m", "te", "t", "est", "lui")
        name = other.tokens[0].value
        return (name,) if is_bare and self.sides.are_foes(actor, name) else ()

    def _vague(self, clause: Clause) -> Act | None:
        """Words with no known verb, of which a test may make a blow or a turn."""
        line = self.line
        actor, is_sure = self._actor(clause)
        is_past = clause.tokens[0].value in ("j ai", "jai") and not clause.has("my_turn")
        is_talk = clause.is_talk(0) or clause.has("negation", "modal") or self._is_spoken(clause)
        if not actor or is_past or is_talk:
            return None
        is_armed = clause.has("weapon", "bow", *BLOWS)
        targets = self._targets(clause, 0, actor)[:1]
        if line.by_referee:
            is_about = clause.who == actor and (clause.sure or clause.has("they"))
            if (
                not is_about
                or clause.has(*_RESULTS, *STATS, "success")
                or not (clause.unknown or is_armed)
            ):
                return None
            is_blow = bool(targets) or _is_addressed(clause)
        else:
            is_told = line.message.channel in (Channel.EMOTE, Channel.POST) or clause.story
            is_own = is_told or clause.has("me", "my_turn") or is_armed or bool(targets)
            points_at = bool(targets) and any(t.value in ("sur", ">") for t in clause.line[:60])
            points_at |= bool(targets) and clause.kinds == {NAME} and len(line.clauses) == 1
            is_wordy = clause.has(WORD, "my_turn") or is_armed
            if clause.has(*_RESULTS) or not ((is_own and is_wordy) or points_at):
                return None
            is_blow = bool(targets) or is_armed
        figures = self._figures(clause)
        kind = "attack" if is_blow and "metres" not in figures else "deed"
        act = Act(line.message, kind, actor, targets if kind == "attack" else (), figures)
        if is_armed and targets and not (clause.unknown or clause.story or line.by_referee):
            return act  # "couteau sur Bias"
        act = act.doubted("guessed")
        return act if is_sure else act.doubted("unsure", ACTOR)

    def _narrated(self) -> Iterator[Placed]:
        """The referee may tell a player's blow, which only that player's test makes one."""
        line = self.line
        verbs = {id(action.clause): action for action in line.done if self._meaning(action)}
        for clause in line.clauses if line.by_referee else ():
            actor, verb = clause.who, verbs.get(id(clause))
            if not actor or actor in self.mine or actor not in self.names or clause.is_talk(0):
                continue
            targets = self._targets(clause, 0, actor)[:1]
            is_armed = targets or clause.has("weapon", "bow", "opening")
            is_vague = is_armed and clause.sure and clause.kinds != {NAME}
            kind = self._meaning(verb) if verb else "attack" if is_vague else ""
            if kind in ("attack", "riposte", "hard") and not clause.has(*_RESULTS, "negation"):
                act = Act(line.message, kind, actor, targets if kind != "hard" else ())
                yield clause.places[0], act.doubted("guessed")

    def _pointed(self) -> Iterator[Placed]:
        """ "Bias > Io", "Bias sur Io"."""
        tokens = [t for t in self.line.tokens if t.value not in ("le", "la", "l")]
        is_one = self.line.by_referee and sum(token.value == ">" for token in tokens) < 2
        for one, link, other in zip(tokens, tokens[1:], tokens[2:], strict=False) if is_one else ():
            is_aimed = one.value in self.mine and link.value in (">", "sur") and other.kind == NAME
            if is_aimed and self.sides.are_foes(one.value, other.value) and not self.line.done:
                act = Act(self.line.message, "attack", one.value, (other.value,))
                yield len(self.line.tokens), act.doubted("guessed")

    def _given_up(self) -> Iterator[Placed]:
        line = self.line
        for remark in line.says(*_GIVING_UP):
            who, kind = named(remark), _GIVING_UP[remark.kind]
            if not (who or line.by_referee) and is_first_person(remark):
                who = line.speaker
            is_theirs = kind != "deed" if line.by_referee else who in self.mine
            if not (who and is_theirs) or (
                kind == "delay" and remark.clause.is_negated(remark.rank)
            ):
                continue
            if kind == "wait" and (line.says("delay") or self._means_later(remark.clause)):
                if not line.says("delay"):  # the words only suggest it
                    yield place(remark), Act(line.message, kind, who)
                kind = "delay"
            act = Act(line.message, kind, who)
            is_sure = remark.sure or (remark.clause.sure and not remark.clause.story)
            yield place(remark), act if is_sure and who in self.mine else act.doubted("wordy")

    def _means_later(self, clause: Clause) -> bool:
        words = {token.value for token in self.line.tokens[:60] if token.kind != MARK}
        return not words.isdisjoint(("apres", "voir", "que", "qu")) or self.line.has("supposing")


def _is_addressed(clause: Clause) -> bool:
    """Whether a blow is on "te" or "toi"."""
    near = (clause.beside(rank, -1).value for rank in range(len(clause.tokens)))
    return clause.has("yourself") or any(word in ("te", "t", "ton", "ta", "tes") for word in near)
