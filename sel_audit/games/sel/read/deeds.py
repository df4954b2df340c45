"""The actions that a line declares."""

from copy import copy

from sel_audit.events import Channel
from sel_audit.french.actions import is_spoken
from sel_audit.french.cast import Cast
from sel_audit.french.clauses import THEY, Clause, Sentence
from sel_audit.french.lexicon import NAME, NUMBER, WORD, Token
from sel_audit.french.line import Line
from sel_audit.french.sureness import Sureness, has_strange_subject
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.sel import book as sel
from sel_audit.games.sel.book import DEFENCES, HOME, MISSILES, SPELL, STANCES, WEAPONS, Book
from sel_audit.games.sel.read import sureness
from sel_audit.games.sel.statements import Deed

_NAMED = sel.BLOWS | MISSILES | DEFENCES | sel.DICELESS | sel.CONTESTS | {"fatality"}
#: Words that leave it to what came before to say which attack is meant.
_VAGUE = dict.fromkeys(("again", "ordinal", *WEAPONS - {"bare_hands"}), "melee")
_VAGUE |= dict.fromkeys(("spell", "heal", "cast_on", "instant", "rune", "seconds"), "spell")
_VAGUE["ranged"] = "shot"
#: Verbs with other meanings than the action.
_HOMONYMS = {"maybe_shot": "shot", "maybe_throw": "throw", "maybe_item": "item"}
#: Everyday words that declare an action only when its price is said too.
_HINTS = {"maybe_rest": "rest", "maybe_berserk": "berserker_stance", "maybe_aim": "shooting_stance"}
_ACTIONS = {kind: kind for kind in _NAMED} | _VAGUE | _HOMONYMS | _HINTS
_ACTIONS |= {"blow": "melee", "metres": "move"}
_LASTING = STANCES | {"cover", "rest"}
_DEARER = ("charge", "arc", "fatality")  # more can be held against them than against a Mêlée
_RANGED = MISSILES | {"move", "charge"}
_QUALIFIERS = WEAPONS | {"heavy", "cover_grade", "precision", "of_precision"}
_MEASURES = ("ordinal", "seconds", "rune")  # the number before them counts no blows
_CHEAPEST_SPELL = 20
_COVER_GRADES = {"leg": 1, "moy": 2, "for": 3}


def names_an_action(kind: str) -> bool:
    return kind in _ACTIONS or ":" in kind


class Deeds:
    """Collects one line's deeds, clause by clause. Two wordings of one action make one deed."""

    def __init__(self, line: Line, book: Book, cast: Cast) -> None:
        self.line, self.book = line, book
        played = cast.played_by(line.message.speaker or "")
        self.creatures = played and [name for name in played if name != line.speaker]
        self.found: list[Deed] = []
        self.in_clause: list[tuple[int, Deed]] = []  # with the rank of each one's word
        self.sentence: Sentence | None = None  # of the last deed
        self._wordings: list[tuple[Deed, Deed]] = []  # a deed, and one way that it was named

    @property
    def names(self) -> list[tuple[int, str]]:
        """Each with the rank of its sentence."""
        named = (clause for clause in self.line.clauses if NAME in clause.kinds)
        return [(clause.sentence.rank, name) for clause in named for name in clause.names()]

    @property
    def has_a_creature_act(self) -> bool:
        return bool(self.creatures) and any(deed.sureness > Sureness.TALK for deed in self.found)

    def read(self, clause: Clause) -> list[tuple[int, Deed]]:
        """The clause's new deeds, each with its word's rank."""
        self.in_clause, new = [], []
        for rank, token in enumerate(clause.tokens):
            if token.kind in _QUALIFIERS and self.found:
                _qualify(self.found[-1], token, clause)
            if token.kind == WORD or not names_an_action(token.kind):
                continue
            if self._is_no_action(clause, rank) or clause.is_negated(rank):
                continue
            deed = self._deed(clause, rank)
            if earlier := self._restated(deed, clause):
                if not self.in_clause or "charge" not in (earlier.action, deed.action):
                    self._wordings += [(earlier, copy(earlier)), (earlier, deed)]
                _merge(earlier, deed, is_apart=not self.in_clause)
            else:
                self.found.append(deed)
                new.append((rank, deed))
            self.in_clause.append((rank, earlier or deed))
            self.sentence = clause.sentence
        return new

    def _is_no_action(self, clause: Clause, rank: int) -> bool:
        token = clause.tokens[rank]
        kind = token.kind
        if kind in _LASTING and _is_still_held(clause, rank):
            return True
        if clause.story and kind.startswith(SPELL) and token.raw.islower() and " " not in token.raw:
            return clause.beside(rank, -1).value in ("de", *SMALL.determiners)  # "sa colère"
        is_answered = rank in clause.nouns and any(d.action in DEFENCES for _, d in self.in_clause)
        if is_answered and kind not in ("arc", *WEAPONS, *DEFENCES):  # "je pare le sort"
            return True
        if kind == "seconds":  # a cast time and its price, for a spell that we do not know
            prices = [t for t in clause.line if t.kind == NUMBER and t.value >= _CHEAPEST_SPELL]
            return not prices or bool(self.found) or clause.has("cooldown")
        if kind == "metres":
            last = self.found[-1].action if self.found and not clause.chained else None
            return last in _RANGED or clause.has("level", "throw", "charge", "shot", "move")
        if kind == "ordinal":
            names_something = clause.beside(rank, 1).kind == WORD or token.raw.endswith("s")
            return names_something or clause.has("round", "hit", "graze", "miss")
        if kind == "item":  # "je lance un objet" is one throw
            return any(deed.action == "throw" for _, deed in self.in_clause)
        if kind in WEAPONS:
            return clause.story or any(self.book.takes_a_d100(deed.action) for deed in self.found)
        following = clause.tokens[rank + 1 : rank + 3] if kind in _HOMONYMS else ()
        return any(t.kind in ("blow", "melee") for t in following)  # "je balance un crochet"

    def _deed(self, clause: Clause, rank: int) -> Deed:
        kind = clause.tokens[rank].kind
        spell = kind.removeprefix(SPELL) if kind.startswith(SPELL) else None
        action = "spell" if spell else _ACTIONS.get(kind) or kind.removeprefix(HOME)
        actor, named = self._actor(clause, rank)
        deed = Deed(
            action,
            self.line.message,
            actor,
            self._sureness(action, clause, rank, actor),
            vague=kind in _VAGUE,
            homonym=kind in _HOMONYMS
            or (kind == "metres" and clause.has(WORD) and not clause.has("me")),
            guessed_actor=not named,
            target=next((name for _, name in reversed(self.names) if name != actor), None),
            aimed=any(token.kind == NAME for token in clause.tokens[rank + 1 : rank + 2]),
            weapon=kind if kind in WEAPONS else None,
            free=action in STANCES and clause.has("already") and not clause.has("pa"),
        )
        if action in self.book.rolled and action != "spell" and _may_name_a_technique(clause, rank):
            deed.doubt()
        if action == "spell":
            deed.spell, deed.runes = spell, int(kind == "rune" and not clause.story)
            deed.heals = bool(self.book.spells[spell].trait("heals")) if spell else kind == "heal"
            deed.seconds = 0 if kind == "instant" else None
            deed.instalment = clause.has("begin") if spell else kind == "cast_on"
        is_counted = kind not in _MEASURES and _follows_a_count(clause, rank)
        if is_counted and action in self.book.rolled and deed.sureness > Sureness.UNLIKELY:
            deed.times = int(clause.tokens[rank - 1].value)
        return deed

    def _actor(self, clause: Clause, rank: int) -> tuple[str, bool]:
        """Who acts, and whether the line says so. A referee's line is about their creatures."""
        if not self.creatures:
            return self.line.speaker, not _opens_with_a_stranger(clause, rank)
        named = [(sentence, name) for sentence, name in self.names if name in self.creatures]
        if not named and not self.line.by_referee:
            return self.line.speaker, clause.has("me")
        if not named:
            subject, article = clause.beside(rank, -1), clause.beside(rank, -2)
            is_a_name = subject.raw.istitle() or subject.kind == "filler"  # "le petit"
            is_another = is_a_name and article.value in SMALL.definite
            return self.creatures[0], len(self.creatures) == 1 and not is_another
        latest = max((s for s, _ in named if s <= clause.sentence.rank), default=named[0][0])
        return next(name for sentence, name in named if sentence == latest), True

    def _sureness(self, action: str, clause: Clause, rank: int, actor: str) -> Sureness:
        kind, channel = clause.tokens[rank].kind, self.line.message.channel
        subject = clause.subject(rank)
        third_person = subject == THEY and (self.creatures or channel is Channel.EMOTE)
        if (subject not in (None, actor) and not third_person) or sureness.is_mention(clause, rank):
            return Sureness.TALK
        if kind in WEAPONS or kind in _HINTS:
            return Sureness.UNLIKELY
        if is_spoken(self.line.message, clause):
            return Sureness.TALK
        sure = sureness.sureness_of(action, clause, rank, subject is not None)
        if subject is None and not self.creatures and has_strange_subject(clause, rank):
            return min(sure, Sureness.NARRATED)
        return min(sure, Sureness.LIKELY) if kind == "maybe_item" else sure

    def _restated(self, deed: Deed, clause: Clause) -> Deed | None:
        """The earlier deed that these words only describe again."""
        family = self._family(deed)
        for earlier in reversed(self.found):
            if earlier.actor == deed.actor and self._family(earlier) == family:
                return None if self._is_another(deed, earlier, clause) else earlier
        return None

    def _family(self, deed: Deed) -> str:
        if deed.action in self.book.rolled:
            return "attack"
        return "defence" if deed.action in DEFENCES else deed.action

    def _is_another(self, deed: Deed, earlier: Deed, clause: Clause) -> bool:
        follows = clause.chained and not self.in_clause
        if deed.action == "move" and earlier.metres and earlier.sureness > Sureness.NARRATED:
            return follows or earlier is not self.found[-1]
        if deed.spell and earlier.spell and deed.spell != earlier.spell and not self.in_clause:
            return True
        if min(earlier.sureness, deed.sureness) < Sureness.LIKELY:
            return False
        if follows:
            return deed.action in self.book.rolled and not (deed.vague and deed.action == "spell")
        return bool(earlier.figure or earlier.precision) and not (self.in_clause or deed.vague)

    def name_by_price(self) -> None:
        """Of two names for one attack, the price tells which is a figure of speech."""
        for deed, other in self._wordings:
            is_named = other.sureness > Sureness.NARRATED and not other.vague
            is_its_price = is_named and _is_priced(deed, self.book, other.action)
            if is_its_price and deed.action != "spell" and not _is_priced(deed, self.book):
                deed.take_name_of(other)
        for deed in self.found:
            if deed.action == "fatality" and _is_priced(deed, self.book, "melee"):
                deed.doubt()

    def spare(self) -> list[Deed]:
        """Once the whole line is read: the deeds that are only part of another."""
        if len(self.found) < 2:
            return []
        real = {deed.action: deed for deed in self.found if deed.sureness > Sureness.TALK}
        spare = []
        if (arc := real.get("arc")) and (parry := real.get("parry")):
            parry.by_arc, parry.figure = True, arc.figure
            parry.sureness = max(parry.sureness, arc.sureness)
            spare.append(arc)
        if any(deed.sureness > Sureness.NARRATED for deed in self.found):
            spare += [deed for deed in self.found if deed.sureness is Sureness.NARRATED]
        if any(not deed.vague and deed.action in self.book.rolled for deed in real.values()):
            spare += [deed for deed in self.found if deed.vague and deed.weapon]
        draws = real.get("item") if real.keys() & {"arc", "snap_shot", "combat_stance"} else None
        return [*spare, draws] if draws and not _is_priced(draws, self.book) else spare


def _is_priced(deed: Deed, book: Book, action: str = "") -> bool:
    """Whether its figure is the price of that action, or else of its own."""
    cost, figure = book.costs.get(action or deed.action), deed.figure
    return bool(figure and cost in (figure.value, figure.value - (deed.precision or 0)))


def _opens_with_a_stranger(clause: Clause, rank: int) -> bool:
    """A name that nobody has given, then a verb: perhaps a pet's action."""
    first = clause.tokens[0]
    is_a_name = first.kind == WORD and first.raw.istitle() and 0 not in clause.nouns
    return is_a_name and 0 < rank <= 2 and rank not in clause.nouns[:1] and not clause.has("me")


def _follows_a_count(clause: Clause, rank: int) -> bool:
    """ "2 coups"; but "tour 2 coup" numbers the round."""
    is_small = rank > 0 and clause.tokens[rank - 1].value in (2, 3, 4)
    return is_small and not (rank > 1 and clause.tokens[rank - 2].kind in ("round", "new_round"))


def _may_name_a_technique(clause: Clause, rank: int) -> bool:
    """An action's noun with an unknown word to it: "frappe héroïque", "aimed shot"."""
    before = clause.beside(rank, -1)
    is_common = "un" in (before.value, clause.beside(rank, -2).value)  # "un coup de coude"
    is_a_noun = (
        before.kind not in ("me", "they", NAME) and not (clause.story or is_common) and rank < 2
    )
    return is_a_noun and WORD in (clause.beside(rank, -1).kind, clause.beside(rank, 1).kind)


def _is_still_held(clause: Clause, rank: int) -> bool:
    """ "Je reste à couvert" and "repos fini" cost nothing."""
    before, after = [clause.beside(rank, -step) for step in (1, 2)], clause.beside(rank, 1)
    is_kept = any(token.kind in ("left", "keep") or token.value in SMALL.still for token in before)
    return is_kept or (clause.tokens[rank].kind == "rest" and after.kind == "pass")


def _qualify(deed: Deed, token: Token, clause: Clause) -> None:
    if token.kind == "heavy":
        deed.heavy = not clause.has("negation")
    elif token.kind == "cover_grade":
        deed.grade = _COVER_GRADES.get(token.value[:3])
    elif token.kind in WEAPONS:
        deed.weapon = token.kind
    elif not clause.has(NUMBER, "negation"):
        deed.unknown_precision = True


def _merge(earlier: Deed, later: Deed, is_apart: bool) -> None:
    """A line may name one action only to prefer another: "au lieu de parer, j'esquive"."""
    named = {deed.action for deed in (earlier, later) if deed.sureness > Sureness.NARRATED}
    is_torn = (
        "melee" in named and not named.isdisjoint(_DEARER) and not (earlier.vague or later.vague)
    )
    is_torn &= is_apart or (earlier.action, later.action) == ("charge", "melee")
    if later.precedence > earlier.precedence:
        earlier.take_name_of(later)
    elif earlier.action == later.action:
        earlier.homonym &= later.homonym
    if earlier.action == later.action == "spell":
        earlier.seconds = earlier.seconds if later.seconds is None else later.seconds
        earlier.vague &= later.vague
        earlier.heals |= later.heals
        earlier.instalment |= later.instalment
        earlier.runes = max(earlier.runes, later.runes)
    earlier.sureness = max(earlier.sureness, later.sureness)
    earlier.times = max(earlier.times, later.times)
    if named == {"dodge", "parry"}:
        earlier.action = "defend"
    elif is_torn and not (earlier.figure or earlier.aimed):
        earlier.doubt()
