"""The actions that a line declares, and the numbers that belong to them."""

from collections.abc import Iterator

from sel_audit.events import Channel, Message
from sel_audit.games.sel.book import (
    BLOWS,
    CONTESTS,
    DEFENCES,
    DICELESS,
    HOME,
    MISSILES,
    SPELL,
    STANCES,
    WEAPONS,
    Book,
)
from sel_audit.games.sel.reading.claims import subject_of
from sel_audit.games.sel.reading.clauses import Clause
from sel_audit.games.sel.reading.grammar import Role
from sel_audit.games.sel.reading.statements import THEY, Claim, Deed, Figure, Sureness
from sel_audit.parsers.lexicon import NAME, NUMBER, WORD, Token
from sel_audit.replay.cast import Cast

_NAMED = BLOWS | MISSILES | DEFENCES | DICELESS | CONTESTS | {"fatality"}
_VAGUE = {"again": "melee", "ordinal": "melee", "spell": "spell", "heal": "spell"}
_VAGUE |= {"cast_on": "spell", "instant": "spell", "rune": "spell"}
_VAGUE |= dict.fromkeys(WEAPONS - {"bare_hands"}, "melee") | {"ranged": "shot"}
_HOMONYMS = {"maybe_shot": "shot", "maybe_throw": "throw", "maybe_item": "item"}
#: Everyday words that declare an action only when its price is said too.
_HINTS = {"maybe_rest": "rest", "maybe_berserk": "berserker_stance", "maybe_aim": "shooting_stance"}
_GRADES = {"leg": 1, "moy": 2, "for": 3}
_TIMES = ("seconds", "cooldown", "cooldown_minutes")
_LOOSE = frozenset({"extra", "signed", "bare", "pa", "price", "precision"})
_CHATTY = 3  # unknown words in a sentence
_FARTHEST = 40  # metres
_SMALLEST_PRICE = 10


class Deeds:
    """Reads one line, clause by clause."""

    def __init__(self, message: Message, book: Book, cast: Cast, clauses: list[Clause]) -> None:
        assert message.speaker
        self.message = message
        self.book = book
        self.speaker = cast.character(message.speaker)
        self.creatures = [name for name in cast.played_by(message.speaker) if name != self.speaker]
        self.names = [
            (clause.sentence, token.value)
            for clause in clauses
            for token in clause.tokens
            if token.kind == NAME
        ]
        self.takes_care = any(clause.has("care") for clause in clauses)
        self.deeds: list[Deed] = []
        self.in_clause: list[tuple[int, Deed]] = []
        self.sentence = -1  # of the last deed

    def read(self, clause: Clause, narrated: bool) -> Iterator[tuple[int, Deed]]:
        """The clause's new deeds, each with its word's rank."""
        self.in_clause = []
        for rank, token in enumerate(clause.tokens):
            deed = self._deed(clause, rank, narrated)
            self._qualify(token, clause)
            if deed is None:
                continue
            earlier = self._restated(deed, clause)
            if earlier:
                if (
                    deed.sureness is earlier.sureness is Sureness.NARRATED
                    and clause.sentence != self.sentence
                    and deed.actor in self.creatures
                ):
                    # A narrator tells how the last blow ended, then begins the next.
                    earlier.action, earlier.spell, earlier.homonym = (
                        deed.action,
                        deed.spell,
                        deed.homonym,
                    )
                _merge(earlier, deed)
            else:
                self.deeds.append(deed)
                yield rank, deed
            self.in_clause.append((rank, earlier or deed))
            self.sentence = clause.sentence

    def _deed(self, clause: Clause, rank: int, narrated: bool) -> Deed | None:
        token = clause.tokens[rank]
        action, spell = self._action(clause, rank, narrated)
        if action is None or clause.is_negated(rank):
            return None
        actor, named = self._actor(clause)
        sureness = self._sureness(action, clause, rank, narrated, actor)
        before = clause.tokens[rank - 1] if rank else None
        counted = before is not None and before.kind == NUMBER and before.value in (2, 3, 4)
        return Deed(
            action,
            self.message,
            actor,
            sureness,
            vague=token.kind in _VAGUE,
            homonym=token.kind in _HOMONYMS,
            weapon=token.kind if token.kind in WEAPONS else None,
            guessed_actor=not named,
            target=next((name for _, name in reversed(self.names) if name != actor), None),
            spell=spell,
            heals=token.kind == "heal" or bool(spell and self.book.spells[spell].trait("heals")),
            seconds=0 if token.kind == "instant" else None,
            instalment=token.kind == "cast_on"
            or (action == "spell" and clause.has("begin") and token.kind not in _VAGUE),
            runes=int(token.kind == "rune"),
            free=action in STANCES and clause.has("already"),
            times=before.value if before and counted and action in self.book.rolled else 1,
        )

    def _action(self, clause: Clause, rank: int, narrated: bool) -> tuple[str | None, str | None]:
        kind = clause.tokens[rank].kind
        if kind.startswith(SPELL):
            return "spell", kind.removeprefix(SPELL)
        if kind.startswith(HOME):
            return kind.removeprefix(HOME), None
        if kind == "metres" and not self._takes_metres(clause):
            return "move", None
        if kind == "ordinal" and (
            clause.has("round") or str(clause.tokens[rank].value) == "derniers"
        ):
            return None, None
        if kind in WEAPONS and (
            narrated or any(d.action in self.book.rolled | DEFENCES for d in self.deeds)
        ):
            return None, None
        if kind in _HINTS:
            return _HINTS[kind], None
        if kind == "maybe_item":
            return "item", None
        if kind in _HOMONYMS or clause.tokens[rank].value == "decoche":
            # "Je lui balance un crochet" throws nothing.
            blow = any(t.kind in ("blow", "melee") for t in clause.tokens[rank + 1 : rank + 3])
            return (None if blow else _HOMONYMS.get(kind, kind)), None
        if kind in _NAMED:
            return kind, None
        return ("melee" if kind == "blow" else _VAGUE.get(kind)), None

    def _takes_metres(self, clause: Clause) -> bool:
        """Whether the metres are a range, or belong to a move that is already read."""
        last = self.deeds[-1] if self.deeds else None
        if clause.has("level", "throw", "charge", "shot", "move"):
            return True
        return bool(last and last.action in {*MISSILES, "move", "charge"} and not clause.chained)

    def _actor(self, clause: Clause) -> tuple[str, bool]:
        """Who acts, and whether the line says so. A referee's line is about their creatures."""
        if not self.creatures:
            return self.speaker, True
        named = [(sentence, name) for sentence, name in self.names if name in self.creatures]
        if not named:
            return self.creatures[0], len(self.creatures) == 1
        latest = max((s for s, _ in named if s <= clause.sentence), default=named[0][0])
        return next(name for sentence, name in named if sentence == latest), True

    def _sureness(
        self, action: str, clause: Clause, rank: int, narrated: bool, actor: str
    ) -> Sureness:
        subject = subject_of(clause, rank)
        third_person = self.creatures or self.message.channel is Channel.EMOTE
        if clause.is_talk(rank) or subject not in (None, actor, THEY if third_person else None):
            return Sureness.TALK
        if _is_a_reason(clause, rank) or (clause.has("threshold") and clause.has("hit")):
            return Sureness.TALK
        if clause.tokens[rank].kind in WEAPONS or clause.tokens[rank].kind in _HINTS:
            return Sureness.UNLIKELY
        if narrated:
            return self._narrated_sureness(action, clause, rank)
        if action in DICELESS or action in CONTESTS or action == "spell":
            sureness = _diceless_sureness(action, clause, rank, subject is not None)
            return (
                min(sureness, Sureness.LIKELY)
                if clause.tokens[rank].kind in _HOMONYMS
                else sureness
            )
        owned = subject is not None or clause.has("me")
        if rank in clause.nouns and clause.unknown_in_sentence and not owned:
            return Sureness.UNLIKELY
        owned |= rank == 0 or clause.has("pa")
        if not clause.unknown or (owned and clause.unknown < 3):
            return Sureness.FIRM
        return Sureness.LIKELY if owned or clause.unknown < 3 else Sureness.UNLIKELY

    def _narrated_sureness(self, action: str, clause: Clause, rank: int) -> Sureness:
        if self.message.channel in (Channel.SAY, Channel.YELL):
            return Sureness.TALK
        if action == "spell" and clause.has("begin"):
            return Sureness.LIKELY
        buried = any(token.kind == WORD for token in clause.tokens[:rank])
        return Sureness.TALK if action in DICELESS and buried else Sureness.NARRATED

    def _restated(self, deed: Deed, clause: Clause) -> Deed | None:
        """The earlier deed that these words only describe again."""
        follows = clause.chained and not self.in_clause
        for earlier in reversed(self.deeds):
            if earlier.actor != deed.actor or _family(earlier, self.book) != _family(
                deed, self.book
            ):
                continue
            distinct = min(earlier.sureness, deed.sureness) >= Sureness.LIKELY and (
                (earlier.figure or earlier.precision) and not self.in_clause and not deed.vague
                if not follows
                else deed.action in self.book.rolled and not (deed.vague and deed.action == "spell")
            )
            if deed.action == "move" and earlier.metres and earlier.sureness > Sureness.NARRATED:
                distinct = follows or earlier is not self.deeds[-1]
            return None if distinct else earlier
        return None

    def _qualify(self, token: Token, clause: Clause) -> None:
        if not self.deeds:
            return
        deed = self.deeds[-1]
        if token.kind == "heavy":
            deed.heavy = not clause.has("negation")
        elif token.kind == "cover_grade" and deed.action == "cover":
            deed.grade = _GRADES[token.value[:3]]
        elif token.kind in WEAPONS:
            deed.weapon = token.kind
        elif token.kind in ("precision", "of_precision") and not clause.has(NUMBER, "negation"):
            deed.unknown_precision = True

    def attach(self, role: Role, clause: Clause) -> bool:
        """Gives a number to the deed that it describes. False leaves it to the claims."""
        before = [deed for rank, deed in self.in_clause if rank <= role.rank + 1]
        deed = before[-1] if before else self.in_clause[0][1] if self.in_clause else None
        if (
            deed is None
            and self.deeds
            and (self.deeds[-1].sureness > Sureness.TALK or role.name in _TIMES)
        ):
            deed = self.deeds[-1]
            if role.name in ("pa", "bare", "signed", "price") and not self._goes_on(clause):
                return False
        if deed is None or (clause.has("upkeep") and role.name not in ("seconds", "precision")):
            return False
        if role.name in ("precision", "maybe_precision", "signed"):
            return self._attach_modifier(role, clause, deed)
        if role.name == "bare" and deed.action in CONTESTS | {"sigh"}:
            return _attach_choice(role, deed, self.message)
        if role.name == "fraction" and deed.action in CONTESTS and role.value <= 6:
            return _attach_choice(role, deed, self.message)
        if role.name == "fatigue" and role.value >= _SMALLEST_PRICE:
            role = Role("price", role.rank, role.values)
        if role.name == "sum" and len(role.values) == 3 and role.values[1] < 0:
            deed.funds = deed.funds or int(role.values[0])
        return _attach_measure(role, deed) or self._attach_price(role, clause, deed)

    def _goes_on(self, clause: Clause) -> bool:
        """Whether a clause with no action of its own still speaks of the last one."""
        return clause.sentence == self.sentence or not clause.unknown

    def _attach_modifier(self, role: Role, clause: Clause, deed: Deed) -> bool:
        rolled = [d for d in self.deeds if d.action in self.book.rolled | DEFENCES]
        if deed not in rolled:
            if not rolled:
                return False
            deed = rolled[-1]
        if role.name == "signed" and -role.value == self.book.costs.get(deed.action, 0) > 30:
            deed.figure = Figure(-role.value, "price")
        elif role.name == "signed":
            deed.modifiers += (role.value,)
        elif role.name == "maybe_precision" and role.value > self.book.numbers["precision"]:
            deed.figure, deed.unknown_precision = Figure(role.value, "bare"), True
        elif not clause.is_talk(role.rank) or deed.sureness is Sureness.TALK:
            deed.precision, deed.precision_at = role.value, self.message
        return True

    def _attach_price(self, role: Role, clause: Clause, deed: Deed) -> bool:
        if role.name not in ("price", "pa", "bare", "product", "result", "sum"):
            return False
        value = abs(role.value)
        if role.name == "sum" and any(term < 0 for term in role.values):
            return False
        if deed.action in DEFENCES or (value < _SMALLEST_PRICE and role.name != "price"):
            return value == (0 if deed.action in DEFENCES else deed.times)
        if role.name == "bare" and (clause.unknown > 1 or clause.has("hit", "miss", "critical")):
            return False
        worked_out = role.name in ("product", "result", "sum") or clause.has("fatigue")
        kind = "price" if worked_out else role.name
        if deed.figure and not (worked_out or deed.action == "spell"):
            return False
        if deed.figure and deed.action == "spell":
            value = max(value, deed.figure.value)
        deed.figure = Figure(value, kind)
        priced = kind != "bare" or not clause.unknown
        if priced and deed.sureness > Sureness.TALK:
            chatty = deed.sureness is Sureness.UNLIKELY and clause.unknown_in_sentence > _CHATTY
            deed.sureness = Sureness.LIKELY if chatty else Sureness.FIRM
        return True

    def _loose_numbers(self, statements: list[Deed | Claim]) -> None:
        """A number in an attack's line that nothing accounts for may be its Précision."""
        deed = next(
            (d for d in reversed(self.deeds) if d.action in self.book.rolled | DEFENCES), None
        )
        loose = [s for s in statements if isinstance(s, Claim) and s.kind in _LOOSE and s.value]
        if deed is None or deed.precision is not None:
            return
        for claim in loose:
            if claim.kind == "precision" or (self.takes_care and claim.kind in ("extra", "signed")):
                deed.precision, deed.precision_at = claim.value, self.message
                statements.remove(claim)
                return
        bonuses = [bonus for bonus in deed.modifiers if bonus > 0]
        if self.takes_care and len(bonuses) == 1:
            deed.precision, deed.precision_at, deed.modifiers = bonuses[0], self.message, ()
        deed.unknown_precision |= self.takes_care or any(
            abs(claim.value or 0) >= 5 for claim in loose
        )

    def settle(self, statements: list[Deed | Claim], is_referee: bool) -> list[Deed | Claim]:
        """Last touches, once the whole line is read."""
        if is_referee and any(isinstance(s, Claim) and s.kind == "grant" for s in statements):
            for deed in self.deeds:
                deed.sureness = Sureness.TALK
        self._loose_numbers(statements)
        actions = {deed.action: deed for deed in self.deeds if deed.sureness > Sureness.TALK}
        dropped = []
        if (arc := actions.get("arc")) and (parry := actions.get("parry")):
            parry.by_arc, parry.figure = True, arc.figure
            parry.sureness = max(parry.sureness, arc.sureness)
            dropped.append(arc)
        if any(deed.sureness > Sureness.NARRATED for deed in self.deeds):
            dropped += [deed for deed in self.deeds if deed.sureness is Sureness.NARRATED]
        if any(not deed.vague and deed.action in self.book.rolled for deed in actions.values()):
            dropped += [deed for deed in self.deeds if deed.vague and deed.weapon]
        if "item" in actions and actions.keys() & {"arc", "snap_shot", "combat_stance"}:
            dropped += [deed for deed in [actions["item"]] if not deed.figure]
        return [statement for statement in statements if statement not in dropped]


def _diceless_sureness(action: str, clause: Clause, rank: int, has_subject: bool) -> Sureness:
    """No die will refute it, so the words must have the form of a declaration."""
    before = [token.kind for token in clause.tokens[:rank]]
    owned = has_subject or "me" in before or "begin" in before
    if clause.has("finished") or (
        action != "spell" and before[-1:] == ["mine"] and not clause.has("pa")
    ):
        return Sureness.TALK
    if action == "sigh" and clause.has(NUMBER) and clause.has("mine", "pa", "left"):
        return Sureness.FIRM
    if rank in clause.nouns and not owned:
        return Sureness.UNLIKELY if action == "spell" else Sureness.TALK
    if not clause.unknown_in_sentence or (action == "sigh" and rank == 0 and clause.has(NUMBER)):
        return Sureness.FIRM
    opens = clause is clause.whole[0] and action not in ("item", "move", "spell")
    if (
        rank == 0
        and not clause.unknown
        and (opens or any(other.has("me") for other in clause.whole))
    ):
        return Sureness.FIRM
    if not owned and clause.unknown and clause.unknown_in_sentence > _CHATTY:
        return Sureness.UNLIKELY if rank == 0 or action == "spell" else Sureness.TALK
    if WORD in before:
        return Sureness.LIKELY if owned and before.count(WORD) < 2 else Sureness.UNLIKELY
    if owned and clause.unknown < 3 and action not in ("item", "rest"):
        return Sureness.FIRM
    return (
        Sureness.LIKELY if owned or not clause.unknown or clause.has(NUMBER) else Sureness.UNLIKELY
    )


def _is_a_reason(clause: Clause, rank: int) -> bool:
    """ "+30 de transe" and "depuis ta parade" refer to an action; they take none."""
    kind = clause.tokens[rank].kind
    before = [token.kind for token in clause.tokens[max(0, rank - 3) : rank]]
    if kind == "metres":
        return "reference" in before or before[:-1].count(NUMBER) > 0
    if before[-1:] == ["reference"] or before == ["reference", NUMBER, "ordinal"]:
        return True
    return kind in STANCES | {"sigh", "cover"} and (NUMBER in before[-2:] or "mine" in before[-2:])


def _family(deed: Deed, book: Book) -> str:
    if deed.action in book.rolled:
        return "attack"
    return "defence" if deed.action in DEFENCES else deed.action


def precedence(deed: Deed) -> tuple[int, int, int]:
    """Of two wordings of one action, the surer and more specific names it."""
    specific = 3 if deed.spell or deed.action in ("arc", "snap_shot", "disarm", "fatality") else 2
    if deed.action in ("melee", "defend"):
        specific = 0
    elif deed.homonym or deed.vague:
        specific = 2 if deed.action == "spell" else 1
    named_spell = deed.spell and deed.sureness is Sureness.UNLIKELY
    return (
        2
        if named_spell
        else min(deed.sureness, Sureness.LIKELY) // 2 + (deed.sureness > Sureness.NARRATED),
        specific,
        not deed.vague,
    )


def _merge(earlier: Deed, later: Deed) -> None:
    if precedence(later) > precedence(earlier):
        earlier.action, earlier.spell, earlier.vague = later.action, later.spell, later.vague
        earlier.heals, earlier.homonym = later.heals, later.homonym
    elif earlier.action == later.action:
        earlier.homonym &= later.homonym
    if earlier.action == later.action == "spell":
        earlier.spell, earlier.vague = earlier.spell or later.spell, earlier.vague and later.vague
        earlier.heals |= later.heals
        earlier.seconds = earlier.seconds if later.seconds is None else later.seconds
        earlier.instalment |= later.instalment
        earlier.runes = max(earlier.runes, later.runes)
    earlier.sureness = max(earlier.sureness, later.sureness)
    earlier.times = max(earlier.times, later.times)


def _attach_choice(role: Role, deed: Deed, message: Message) -> bool:
    if deed.action == "sigh":
        deed.funds = role.value
    elif role.values[0] <= 9:
        deed.numbers += tuple(abs(int(value)) for value in role.values)
        deed.numbers_at = message
    elif len(digits := str(role.value)) == 3 and set(digits) <= set("123456"):
        deed.numbers, deed.numbers_at = tuple(map(int, digits)), message
    else:
        deed.figure = Figure(role.value, "bare")
    return True


def _attach_measure(role: Role, deed: Deed) -> bool:
    number = role.values[-1]
    match role.name:
        case "metres" if number <= _FARTHEST:
            deed.metres = abs(number)
        case "seconds" if deed.action == "spell":
            deed.seconds = number
        case "cooldown" | "cooldown_minutes":
            deed.cooldown = number * (1 if role.name == "cooldown" else 60)
        case "threshold":
            deed.threshold = role.value
        case "times" if deed.action != "spell" and 1 < number < 5:
            deed.times = role.value
        case "runes":
            deed.runes = role.value
        case "funds":
            deed.funds = role.value
        case "instalment":
            deed.instalment = True
        case "pa" if deed.action == "sigh":
            deed.funds = role.value
        case "signed" if deed.action in CONTESTS and abs(number) <= 6:
            deed.numbers += (abs(role.value),)
        case _:
            return False
    return True
