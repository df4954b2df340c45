"""The sheets and house rules that a table states before it fights."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile

from sel_audit.campaign import Character
from sel_audit.events import HEAD, Act, Channel, Value
from sel_audit.french.cast import Cast
from sel_audit.french.clauses import Clause
from sel_audit.french.lexicon import NAME, NUMBER, WORD, Lexicon, Token
from sel_audit.games.sel.book import GRIPS, POOL, SPELL, WEAPONS, Book
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.lines import Line
from sel_audit.games.sel.read.vocabulary import lexicon_of

_READY = ("combat_stance", "shooting_stance", "neutral_stance")
_HELD = WEAPONS | GRIPS
_AMOUNTS = ("pa", "price", "level", "balance", "bare", "result")
_OWNED = "en main"  # after these words, "arc" and "lance" can only be weapons
Figures = dict[str, Value]


class SheetReader:
    def __init__(self, fighters: Sequence[str], book: Book, cast: Cast) -> None:
        self._fighters = fighters
        self._book = book
        self._cast = cast
        self._described: set[str | None] = set()  # None stands for everyone
        self._loose: set[tuple[int, str | None]] = set()  # by line and owner
        self._maybe_a_creature_s: set[int] = set()  # by line

    def opening(self, line: Line) -> Iterator[Act]:
        """For the talk before the first action."""
        if not line.tokens or line.message.channel in (Channel.EMOTE, Channel.YELL):
            return
        clauses = line.clauses
        if line.message.channel is Channel.SAY and not line.has("hp"):
            clauses = [clause for clause in clauses if clause.tagged]
        if line.kinds <= {WORD, NAME}:
            return
        for clause in clauses:
            for figures in _house_rules(clause, line, self._book):
                yield Act(line.message, "house", figures=figures)
        # After a name that we do not know, the times may be that spell's.
        names_another = any(
            c.tokens[0].kind == WORD and c.tokens[0].raw.istitle() and not c.has(NUMBER, "everyone")
            for c in dropwhile(
                lambda c: not any(k.startswith(SPELL) for k in c.kinds), line.clauses
            )
        )
        for deed in () if names_another else line.deeds:
            times = {"seconds": deed.seconds, "cooldown": deed.cooldown}
            stated: Figures = {role: time for role, time in times.items() if time is not None}
            if deed.spell and stated:
                yield Act(line.message, "spell_times", figures={"spell": deed.spell, **stated})
        sheets: dict[str | None, Figures] = {}
        for owner, tokens in self._owned(line, clauses):
            if owner is None or owner in self._fighters:
                _read_values(tokens, sheets.setdefault(owner, {}), self._book)
        for owner, figures in sheets.items():
            if figures:
                self._described |= (
                    {owner} if not owner or figures.keys() & {"hp", "armour"} else set()
                )
                yield Act(line.message, "sheet", owner, figures=figures)

    def _owned(self, line: Line, clauses: list[Clause]) -> Iterator[tuple[str | None, list[Token]]]:
        speaker = line.speaker
        speaks_of_self = not line.by_referee and (
            not self._described.isdisjoint((speaker, None))
            or any(clause.has("me", "myself", "mine") for clause in clauses)
        )
        owners: list[str | None] = []
        sentence, listing = None, False
        for clause in clauses:
            if clause.sentence is not sentence:
                owners = [_glossed(clause) or (speaker if speaks_of_self else None)]
                sentence = clause.sentence
                listing = False
            if clause.supposed_from is not None or (clause.unknown > 3 and not clause.has("hp")):
                continue
            for start, tokens in _by_owner(clause.tokens):
                named = list(self._owners(tokens, speaker))
                if not named and (_is_shared(clause, clauses) or _ends_a_list(clause, clauses)):
                    named = [None]
                is_listed = listing and (not start or clause.has("versus")) and named != [None]
                owners = (owners if is_listed else []) + named if named else owners
                listing = all(token.kind in (NAME, "myself", "versus") for token in tokens)
                is_worn = any(token.kind in self._book.tables["armour"] for token in tokens)
                is_anyone_s = owners == [None] and not named and not clause.has("you")
                if is_anyone_s and self._plays_creatures(line):
                    self._maybe_a_creature_s.add(line.message.index)
                if is_worn and (clause.unknown > 1 or (owners == [None] and not named)):
                    self._loose.update((line.message.index, owner) for owner in owners)
                if owners == [None] and not named and speaker in self._fighters:
                    # A fighter who names a weapon, and nobody, names their own.
                    yield speaker, [t for t in tokens if t.kind in _HELD or t.kind == "negation"]
                    tokens = [token for token in tokens if token.kind not in _HELD]
                yield from ((owner, tokens) for owner in dict.fromkeys(owners))

    def _plays_creatures(self, line: Line) -> bool:
        """Named or not."""
        is_named = bool(self._cast.played_by(line.message.speaker or ""))
        return is_named or (line.by_referee and line.speaker in self._fighters)

    def _owners(self, tokens: list[Token], speaker: str) -> Iterator[str | None]:
        for token in tokens:
            if token.kind == NAME:
                yield token.value
            elif token.kind in ("me", "myself"):
                yield speaker
            elif token.kind in ("everyone", "others"):
                yield None
            elif token.kind == "yourself" or token.value == "tu":
                others = [name for name in self._fighters if name != speaker]
                yield others[0] if len(others) == 1 else ""

    def weighed(self, acts: list[Act]) -> Iterator[Act]:
        """Where armours differ, one whose owner is unsaid, or among unknown words, is unsure."""
        worn = {value for act in acts if act.kind == "sheet" for value in act.numbers("armour")}
        for act in acts:
            if act.kind == "sheet" and not act.actor and act.at.index in self._maybe_a_creature_s:
                act = act.doubted("unsure", "hp") if "hp" in act.figures else act
            is_loose = act.kind == "sheet" and (act.at.index, act.actor) in self._loose
            yield (
                act.doubted("wordy", "armour")
                if is_loose and "armour" in act.figures and len(worn) > 1
                else act
            )

    def new_prices(self, line: Line) -> Iterator[Act]:
        """What a referee says that an action costs from now on."""
        for deed in line.deeds:
            price, usual = deed.figure, self._book.costs.get(deed.action)
            if (
                price
                and price.role == "price"
                and usual
                and price.value != usual
                and not deed.metres
            ):
                figures: Figures = {"action": deed.action, "price": price.value}
                yield Act(line.message, "house", figures=figures).doubted("passing", "price")

    def in_passing(self, line: Line) -> Iterator[Act]:
        """Two weapons excuse playing on after a parry, wherever the log mentions them."""
        if "two_weapons" not in line.kinds:
            return
        own = [line.speaker, *self._cast.played_by(line.message.speaker or ""), *line.names]
        is_a_ruling = line.by_referee and line.message.channel is not Channel.EMOTE
        for name in dict.fromkeys(self._fighters if is_a_ruling else own):
            if name in self._fighters:
                yield Act(line.message, "sheet", name, figures={"weapons": ("two_weapons",)})


def campaign_sheet(name: str, character: Character, lexicon: Lexicon) -> Iterator[Act]:
    """What the campaign file says in French: weapons and class."""
    figures: Figures = {}
    held = [
        _features(lexicon.tokens(f"{_OWNED} {weapon}"), lexicon) for weapon in character.weapons
    ]
    in_hand = [weapon for weapon in held if not {"ranged", "shield"} & set(weapon)]
    features = [feature for weapon in held for feature in weapon] + ["two_weapons"] * (
        len(in_hand) > 1
    )
    if features:
        figures["weapons"] = tuple(features)
    if any(token.kind == "tireless" for token in lexicon.tokens(character.class_ or "")):
        figures["tireless"] = True
    if figures:
        yield Act(HEAD, "sheet", name, figures=figures)


def _glossed(clause: Clause) -> str | None:
    """Brackets just after a name are about it: "Ana (maille)"."""
    before = clause.line[: clause.places[0]]
    marks = [rank for rank, token in enumerate(before) if token.value in ("(", ")")]
    is_open = marks and marks[-1] and before[marks[-1]].value == "("
    return str(name.value) if is_open and (name := before[marks[-1] - 1]).kind == NAME else None


def _is_shared(clause: Clause, clauses: list[Clause]) -> bool:
    """In "5 pv et cuir pour tous", the last words go with both."""
    for later in clauses[clauses.index(clause) + 1 :]:
        if later.sentence is not clause.sentence or later.has(NAME, "myself", "yourself"):
            break
        if later.has("everyone"):
            return later.chained or not any(
                earlier.has(NAME, "myself") and not earlier.has("versus")
                for earlier in clauses[: clauses.index(clause)]
                if earlier.sentence is clause.sentence
            )
    return False


def _ends_a_list(clause: Clause, clauses: list[Clause]) -> bool:
    """In "Ana cuir, Bob maille, 5 pv", the hit points are both's."""
    before = [c for c in clauses[: clauses.index(clause)] if c.sentence is clause.sentence]
    is_a_list = sum(earlier.has(NAME) for earlier in before) > 1
    return clause.has("hp") and is_a_list and not any(earlier.has("hp") for earlier in before)


def _by_owner(tokens: list[Token]) -> Iterable[tuple[int, list[Token]]]:
    """Cuts "Bill en maille les autres en cuir" before each new owner."""
    owner_kinds = (NAME, "myself", "yourself", "others")
    if not tokens or tokens[0].kind not in (*owner_kinds, "me"):
        yield 0, tokens
        return
    start = 0
    for rank in range(1, len(tokens)):
        if tokens[rank].kind in owner_kinds and tokens[rank - 1].kind not in owner_kinds:
            yield start, tokens[start:rank]
            start = rank
    yield start, tokens[start:]


def _read_values(tokens: list[Token], figures: Figures, book: Book) -> None:
    sheet = Act(HEAD, "sheet", figures=figures)
    negated = any(token.kind == "negation" for token in tokens)
    for role in DIALECT.numbers.roles_of(tokens):
        if role.name == "hp":
            figures["hp"] = max(role.value, sheet.number("hp") or 0)
        elif role.name == "armour":
            figures["armour"] = (*sheet.numbers("armour"), role.value)
        elif role.name == "runes":
            figures["runes"] = (sheet.number("runes") or 0) + role.value
    may_be_left = any(token.kind in (WORD, "pass", "mine", "spell") for token in tokens)
    for token in tokens:
        if negated:
            figures |= {"no_shield": True} if token.kind == "shield" else {}
        elif token.kind in book.tables["armour"]:
            figures["armour"] = (*sheet.numbers("armour"), book.tables["armour"][token.kind])
        elif token.kind in WEAPONS or token.kind in GRIPS:
            figures["weapons"] = sheet.words("weapons") + _features([token], lexicon_of(book))
        elif token.kind in _READY and not (token.kind == "neutral_stance" and may_be_left):
            figures["stance"] = token.kind
        elif token.kind in ("tireless", "surprised"):
            figures[token.kind] = True


def _features(tokens: list[Token], lexicon: Lexicon) -> tuple[str, ...]:
    """A weapon's kinds. "Deux dagues" are a grip, and daggers."""
    pairs = [token.raw.split()[-1] for token in tokens if token.kind == "two_weapons"]
    each = [token for token in lexicon.tokens(" ".join(pairs)) if token.kind in WEAPONS]
    return tuple(token.kind for token in (*tokens, *each) if token.kind in _HELD)


def _house_rules(clause: Clause, line: Line, book: Book) -> Iterator[Figures]:
    if clause.has("weapons_on", "weapons_off") and not clause.question:
        yield {"weapon_rules": "off" if clause.has("negation", "refusal", "weapons_off") else "on"}
    if clause.has("first_blood") and not (clause.question or clause.has("negation")):
        yield {"first_blood": True}
    sentence = [other for other in line.clauses if other.sentence is clause.sentence]
    for role in (role for role in clause.roles if role.name in ("threshold", "level")):
        for action in ("shot", "spell"):
            if any(other.has(action) for other in sentence):
                # "À partir de 50" lets a 50 through; the lower figure wrongs nobody.
                inclusive = any(token.value == "a partir de" for token in clause.tokens)
                yield {"action": action, "threshold": role.value - inclusive}
    if clause.roles and (agreed := _agreed(clause, line, book)):
        yield agreed


def _agreed(clause: Clause, line: Line, book: Book) -> Figures | None:
    """What is settled before the first blow: "ce soir la mêlée est à 30", "120 PA chacun"."""
    value = next((role.value for role in clause.roles if role.name in _AMOUNTS), None)
    if value is None or value % 5 or clause.is_talk(0):
        return None
    actions = [token.kind for token in clause.tokens if token.kind in book.costs]
    if not actions:
        is_pool = clause.has("pa") and not any(deed.figure for deed in line.deeds)
        return {POOL: value} if is_pool and value > book.numbers[POOL] else None
    usual = book.costs[actions[0]]
    is_their_way = any(other.has("house") for other in line.clauses)
    # A price a little higher is the weapon table's.
    differs = value < usual or (
        is_their_way and value - usual not in (0, *book.tables["weapon_cost"].values())
    )
    is_a_rule = is_their_way or clause.has("level", "cost")
    is_agreed = len(actions) == 1 and differs and is_a_rule
    return {"action": actions[0], "price": value} if is_agreed else None
