"""What one entry of a summary does, and what it says that it costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from sel_audit.events import Act, Value
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.vocabulary import SMALL
from sel_audit.games.zanki.read.figures import figures_in
from sel_audit.games.zanki.read.summary import Entry
from sel_audit.games.zanki.read.words import WATER, Words
from sel_audit.games.zanki.rules.kinds import ATTACKS, MOVES, SECRETS

_MEANS = {"illusion": "illusion", "spell": "spell", "kick": "foot", "unarmed": "fist"}
_MEANS |= {"pistol": "pistol", "gun": "gun", "missile": "missile", "mixed_weapon": "mixed"}
_MEANS |= {"melee_weapon": "weapon"}
_WEAPONS = ("melee_weapon", "mixed_weapon", "missile", "pistol", "gun")
_PLAIN = {kind: kind for kind in ("climb", "dodge", "parry", "leave_water", "surface", "idle")}
_PLAIN |= {"hide": "hide", "hidden": "hide", "unhide": "come_out"}
_PLAIN |= {"pass": "idle", "nothing": "idle"}
_ARMS = (*_WEAPONS, "unarmed", "kick")
_VERBS = ("blow", "attack", "throw", "shoot")
_STRIKES = (*_VERBS, *_ARMS)
_AIMS = (NAME, "foe")
#: All that a bare attack says: "2e tir sur Iwa (1 PA)".
_OF_AN_ATTACK = {*_STRIKES, *_AIMS, NUMBER, MARK, "filler", "me", "mine", "they", "melee", "apart"}
_OF_AN_ATTACK |= {"times", "ordinal", "pa", "value", "already"}
_OWNING = ("son", "sa", "ses", "mon", "ma", "mes")
_CARRYING = ("pushed", "away", "apart", "rush", "go", "vanish", "dodge")
_PLACES = ("melee", "apart", "shore", *WATER)
_MOVES = ("go", "rush", "away", "dive", "swim", *_PLACES)
_STAYING = ("stay", "left")
_HEADS = (*_PLAIN, *_STRIKES, *_MOVES, *_STAYING, "reserve", "delay", "search", "find")
_BREAKS = frozenset(",;:+/>|.-")
_ROAMING = (*MOVES, "hide", "find")
_MOST_TIMES = 7


def actions_of(entry: Entry, words: Words, owner: str, is_wet: bool) -> list[Act]:
    """The entry's own action, then those that it joins to it."""
    prices = _prices(words)
    parts = list(_deeds(words, is_priced=bool(prices.get("mana"))))
    targets = tuple(name for name in words.plain.names if name != owner)[:1]
    acts = []
    for rank, (kind, part) in enumerate(parts):
        figures: dict[str, Value] = {"joined": True} if rank else {}
        figures |= {"slots": entry.slots} if entry.slots and not rank else {}
        figures |= {} if rank else prices
        figures |= _manner(kind, part if len(parts) > 1 else words.plain, words, is_wet)
        act = Act(entry.at, kind, owner, targets, figures)
        acts.append(act.doubted("story") if _may_be_talk(kind, part) else act)
    first = acts[0]
    if first.number("mana") and not _is_plain_price(words):
        first = first.doubted("wordy", "mana")
    if first.kind == "reserve" and words.has(*_STRIKES, "mana") and not words.says("pour", "afin"):
        first = replace(first, alternatives=(replace(first, kind="other"),))  # or it spends one
    return [first, *acts[1:]]


def means_of(words: Words) -> dict[str, Value]:
    return next(({"with": means} for kind, means in _MEANS.items() if words.has(kind)), {})


def ground_of(words: Words) -> str | None:
    for kind in ("shallow", "under", "dive", "deep", "shore", "water"):
        if any(not words.denies(rank) for rank in words.ranks(kind)):
            return {"dive": "under", "shore": "land"}.get(kind, kind)
    return None


def _deeds(words: Words, is_priced: bool) -> Iterator[tuple[str, Words]]:
    plain = words.plain or words
    for rank in words.ranks(*SECRETS):
        is_answered = words.cut(0, rank).has("dodge", "parry", "versus", "earlier", "reference")
        if not (words.denies(rank) or is_answered):
            yield words.kind(rank), plain
            return
    deeds: dict[str, Words] = {}
    for part in _parts(plain):
        for kind in _deeds_of(part, words, is_first=not deeds):
            deeds.setdefault(kind, part)
    if len(deeds) > 1:
        deeds.pop("idle", None)
    first = next(iter(deeds), "other")
    if first == "reserve" and (words.has("earlier") or ":" in map(plain.value, range(3))):
        is_spent = words.has("earlier") or len(deeds) > 1
        first = next((kind for kind in deeds if kind != "reserve"), "other") if is_spent else first
        deeds = {first: plain}
    is_named = words.has("technique", "spell", "illusion", "rank") or _is_title(plain)
    if first == "reserve":
        yield first, plain
    elif is_priced or (is_named and first in ATTACKS):
        yield "technique", plain
    else:
        yield from (deeds or {"other": plain}).items()


def _parts(words: Words) -> Iterator[Words]:
    ends = [r for r, token in enumerate(words) if token.value in _BREAKS or token.kind == "then"]
    for start, end in zip([-1, *ends], [*ends, len(words)], strict=True):
        part = words.cut(start + 1, end)
        yield part.cut(0, next(iter(part.ranks("supposing", "condition")), None))


def _deeds_of(part: Words, whole: Words, is_first: bool) -> Iterator[str]:
    """After the first, a part is one more action only if it opens on a verb."""
    rank = next((r for r in part.ranks(*_HEADS) if not part.denies(r)), None)
    if rank is None:
        return
    kind, lead = part.kind(rank), part.cut(0, rank)
    is_gloss = lead.unknown or lead.says("en", "pour", "afin", "avec", "qui") or kind in _PLACES
    is_gloss |= kind == "attack" and part.has(NUMBER)  # its total
    if not is_first and (is_gloss or kind in (*_WEAPONS, *_STAYING, "hidden", "go")):
        return
    if kind in ("reserve", "delay"):
        yield "reserve"
    elif kind in ("search", "find"):
        yield from _looking(part, rank)
    elif kind in _STAYING:
        yield "idle" if kind == "stay" or "rest" in part[rank].value else _move(part, "go")
    elif kind in _STRIKES:
        yield "parry" if part.has("parry") and kind in _WEAPONS else _strike(part, kind, whole)
    elif kind in _MOVES:
        move = _move(part, kind)
        yield from [move] * (move != "move" or not part.has("hide"))
        yield from ["hide"] * part.asserts("hide")
    elif kind != "hidden" or rank == 0:
        yield _PLAIN[kind]


def _looking(part: Words, rank: int) -> Iterator[str]:
    """Only a fighter is searched for or found: not an opening, a shelter or a way to."""
    after = part.cut(rank + 1)
    is_a_thing = after.value(0) in ("un", "une", "des", "a") and not after.cut(0, 2).names
    if not is_a_thing and part.value(rank - 1) not in ("se", "me"):
        yield from (part.kind(r) for r in part.ranks("search", "find") if r >= rank)
    elif part.has("hide"):
        yield "hide"


def _strike(part: Words, kind: str, whole: Words) -> str:
    if part.has("shoot") or (part.has("throw") and part.has(*_WEAPONS) and kind != "blow"):
        return "throw"
    if kind == "throw":
        return "blow" if part.has("unarmed", "kick", "blow") else "other"
    if part.has("missile", "pistol", "gun"):
        return "attack" if kind == "blow" else "throw"
    is_close = kind in ("blow", "unarmed", "kick") or part.has("melee_weapon", "melee", "unarmed")
    return "blow" if is_close and not whole.has("apart", "throw") else "attack"


def _move(part: Words, kind: str) -> str:
    if part.has("leave_water") or (part.has("shore") and kind != "swim" and not part.has("dive")):
        return "leave_water"
    if kind == "swim" and not part.has("melee", "apart", "away"):
        return "surface" if part.has("surface") else "swim"
    if part.has("away", "apart"):
        return "move_away"
    if part.asserts("melee") or (kind == "rush" and not part.has(*_PLACES, *_WEAPONS, "cover")):
        return "close_in"
    if part.has("surface"):
        return "surface"
    is_wet = part.has(*WATER) or (kind == "dive" and len(part) <= 2)
    return "enter_water" if is_wet else "move"


def _is_title(words: Words) -> bool:
    """ "Lame du héron", "lance Brasier": a weapon's name or a verb before a technique's."""
    if any(t.kind == WORD and t.raw.istitle() and r for r, t in enumerate(words.cut(0, 4))):
        return True
    rank = 1 + (words.value(1) in ("de", "du", "des", "d"))
    is_weapon = words.kind(0) in (*_WEAPONS, "unarmed") and words[0].raw.istitle()
    return is_weapon and rank > 1 and words.kind(rank) in (WORD, "water")


def _manner(kind: str, part: Words, words: Words, is_wet: bool) -> dict[str, Value]:
    figures: dict[str, Value] = {}
    if (times := _times(part) or (part == words.plain and _times(words))) > 1:
        figures["times"] = times
    if words.has("supposing", "condition"):
        figures["if"] = True
    if _is_loose(kind, part, words.plain or words):
        figures["loosely"] = True
    if kind in ATTACKS:
        figures |= ({"name": part.name} if part.name else {}) | (means_of(part) or means_of(words))
    if kind in _ROAMING:
        told = words.cut(next((r + 1 for r in words.ranks("leave_water")), 0)).plain
        ground = ground_of(told) or (ground_of(words) if kind == "enter_water" else None)
        is_left = kind == "leave_water" and not told.says("pour", "vers", "dans", "en", "jusqu")
        figures |= {"ground": ground} if ground and is_wet and not is_left else {}
        ranges = [name for name in ("apart", "melee") if words.plain.asserts(name)]
        if ranges and kind not in ("close_in", "move_away") and not words.has("away"):
            figures["range"] = ranges[0]
    if effects := tuple(_effects(kind, words)):
        figures["effect"] = effects
    return figures


def _is_loose(kind: str, part: Words, whole: Words) -> bool:
    """ "Recule d'un pas" may not leave the melee."""
    if kind in ("close_in", "move_away"):
        is_ranged = part.asserts("melee", "apart")
        return not is_ranged and (part.unknown > 0 or part.has("negation", "cover"))
    return kind in ("blow", "throw") and _may_be_a_gesture(kind, part, whole)


def _may_be_a_gesture(kind: str, part: Words, whole: Words) -> bool:
    """Only a bare attack is plain: "sabre au clair" and "fait mine de frapper Iwa" are not."""
    aim = next(iter(whole.ranks(*_AIMS)), None)
    if not whole.cut(0, aim).is_all(*_OF_AN_ATTACK):
        return True
    if not part.has(*_VERBS):
        return False
    if kind == "blow":  # "tape du pied"
        is_noun = any("coup" in str(token.value) for token in part)
        return aim is None and not is_noun and part.has("kick", "unarmed")
    if not part.has(*_WEAPONS):  # "tire Iwa à lui"
        is_pulled = any(part.kind(rank + 1) == NAME for rank in part.ranks("shoot"))
        return is_pulled or not part.is_all(*_OF_AN_ATTACK)
    is_drawn = part.has("shoot") and part.has("mixed_weapon")
    is_dropped = aim is None and (part.has("mine") or part.says(*_OWNING))
    return is_drawn or is_dropped or part.has("attack", "melee_weapon")


def _may_be_talk(kind: str, part: Words) -> bool:
    """ "Cache son jeu", "renonce à se cacher", "se méfie des ADI", "trouve Iwa bien lent"."""
    ranks = part.ranks(kind) if kind in ("hide", "find", "invisible") else []
    if not ranks:
        return False
    lead = part.cut(0, ranks[0])
    if lead.unknown or lead.has("modal"):
        return True
    if kind == "find":
        return part.unknown > 0
    is_of_a_thing = any(part.value(r + 1) in (*SMALL.articles, *_OWNING, "de", "d") for r in ranks)
    return kind == "hide" and (is_of_a_thing or lead.has("search"))


def _effects(kind: str, words: Words) -> Iterator[str]:
    if kind in ATTACKS:
        yield from paralysis_in(words)
    if kind in ("technique", "other"):
        yield from ["veil"] * words.has("vanish", "hide", "hidden")
        yield from ["carries"] * words.has(*_CARRYING)
    if kind in ("technique", "other", *SECRETS):
        yield from ["restores"] * words.has("gains")


def paralysis_in(words: Words) -> list[str]:
    if not words.asserts("paralysis") or words.asserts("partial"):
        return []
    is_put_off = words.has("versus", "supposing", "condition") or words.says("au tour", "prochain")
    is_put_off |= any(words.kind(rank + 1) == NUMBER for rank in words.ranks("round"))
    return ["total_paralysis" if words.asserts("total") and not is_put_off else "paralysis"]


def _times(words: Words) -> int:
    for rank in words.ranks(NUMBER):
        value = words[rank].value
        is_priced = words.kind(rank + 2) == NUMBER or words.kind(rank - 2) == NUMBER
        counts = "times" in (words.kind(rank - 1), words.kind(rank + 1)) and not is_priced
        counts |= words.kind(rank + 1) in (*_STRIKES, *SECRETS, "reserve", "dodge", "parry")
        counts |= words.kind(rank + 1) in ("pa", "summary") and words.has("reserve")
        if counts and value in range(2, _MOST_TIMES + 1):
            return int(value)
    return 2 if words.value(0) == "double" and words.kind(1) in _STRIKES else 0


def _prices(words: Words) -> dict[str, Value]:
    is_free = words.has("free") or words.kind(0) == "nothing"
    prices: dict[str, Value] = {"cost": 0} if is_free else {}
    for figure in figures_in(words):
        clause, rank = words.clause(figure.rank), figure.rank
        is_left = clause.has(*_STAYING, "gains") or figure.is_share or figure.sign > 0
        is_bare = not figure.label and words[rank].tagged and len(clause) == 2 and figure.sign < 0
        is_for = words.value(rank - 1) == "pour" and figure.value > _MOST_TIMES  # "Brasier pour 30"
        is_cost = not figure.label and (
            clause.has("price") or (is_for and not clause.has("attack"))
        )
        if figure.label == "pa" and not is_left and not clause.has("earlier", "total", "gives"):
            prices.setdefault("cost", int(figure.value))
        elif (figure.label == "mana" or is_bare or is_cost) and not is_left:
            prices.setdefault("mana", int(figure.value))
    return prices


def _is_plain_price(words: Words) -> bool:
    """One figure of mana, with no arithmetic on it and nothing on when, or by whom, it is paid."""
    figures = [f for f in figures_in(words) if f.label in ("mana", "")]
    priced = [f for f in figures if not words.clause(f.rank).has(*_STAYING)]
    priced = [f for f in priced if f.label] or priced
    clause = words.clause(priced[0].rank) if priced else words
    near = clause if words.at(priced[0].rank if priced else 0).tagged else Words()
    is_qualified = near.has("round", "measure", "change", "loses", "times", NAME)
    is_qualified |= near.unknown > 1
    is_worked = len(near.ranks(NUMBER)) > 1 and not near.has("pa", "value", "skill", "rank")
    return len(priced) == 1 and not (is_qualified or is_worked or words.has("already", "instead"))
