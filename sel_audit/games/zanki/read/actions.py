"""What one entry of a summary does, and what it says that it costs."""

from collections.abc import Iterator
from itertools import groupby

from sel_audit.events import Act, Value
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.line import UNEXPLAINED
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Run, Word
from sel_audit.games.zanki.read.dialect import WATER, name_of
from sel_audit.games.zanki.read.sheets import labelled
from sel_audit.games.zanki.read.summary import Entry
from sel_audit.games.zanki.rules.kinds import ATTACKS, MOVES, SECRETS

_MEANS = {"illusion": "illusion", "spell": "spell", "kick": "foot", "unarmed": "fist"}
_MEANS |= {"pistol": "pistol", "gun": "gun", "missile": "missile", "mixed_weapon": "mixed"}
_MEANS |= {"melee_weapon": "weapon"}
_WEAPONS = ("melee_weapon", "mixed_weapon", "missile", "pistol", "gun", "arm")
_PLAIN = {kind: kind for kind in ("climb", "dodge", "parry", "leave_water", "surface", "idle")}
_PLAIN |= {"hide": "hide", "hidden": "hide", "unhide": "come_out", "pass": "idle"}
_PLAIN |= {"nothing": "idle", "done": "idle", "reserve": "reserve", "delay": "reserve"}
_VERBS = ("blow", "attack", "throw", "shoot")
_STRIKES = (*_VERBS, *_WEAPONS, "unarmed", "kick")
_AIMS = (NAME, "foe")
#: All that a bare attack says: "2e tir sur Iwa (1 PA)".
_OF_AN_ATTACK = {*_STRIKES, *_AIMS, NUMBER, MARK, "filler", "me", "mine", "they", "melee", "apart"}
_OF_AN_ATTACK |= {
    "times",
    "ordinal",
    "pa",
    "value",
    "already",
    "again",
    "second",
    "reference",
    *WATER,
}
_CARRYING = ("pushed", "away", "apart", "rush", "go", "vanish", "dodge")
_PLACES = ("melee", "apart", "shore", *WATER)
_MOVES = ("go", "rush", "away", "dive", "swim", *_PLACES)
_SETTING = (*_PLACES, "always", "reference", "filler")  # "toujours dans l'eau, tire"
_STAYING = ("stay", "left")
_HEADS = (*_PLAIN, *_STRIKES, *_MOVES, *_STAYING, "search", "find")
_BREAKS = frozenset(",;:+/>|.-")
_TIMES = range(2, 8)


def actions_of(entry: Entry, words: Run, owner: str, is_wet: bool, last: Act | None) -> list[Act]:
    """The entry's own action, then those that it joins to it. `last`: the entry before."""
    prices, plain = _prices(words), words.plain
    parts = _deeds(words, is_priced="mana" in prices)
    targets = tuple(name for name in plain.names if name != owner)[:1]
    acts: list[Act] = []
    for kind, part in parts.items():
        figures: dict[str, Value] = {"joined": True} if acts else dict(prices)
        figures |= {"slots": entry.slots} if entry.slots and not acts else {}
        figures |= {"cost": 0} if kind == "idle" and not entry.slots else {}
        figures |= _manner(kind, part if len(parts) > 1 else plain, words, is_wet)
        figures |= {"loosely": True} if _is_loose(kind, part) else {}
        if last and last.kind == "find" and not entry.slots and plain.is_all(*_PLACES, "filler"):
            kind, figures = "idle", {"cost": 0}  # "je la trouve, au contact"
        elif kind == "other" and last and _says_again(plain):
            kind = last.kind
            figures |= {
                role: last.figures[role] for role in ("name", "with") if role in last.figures
            }
        act = Act(entry.at, kind, owner, targets, figures)
        acts.append(act.doubted("story") if _may_be_talk(kind, part) else act)
    if "mana" in prices and not _is_plain_price(words):
        acts[0] = acts[0].doubted("wordy", "mana")
    if acts[0].kind == "reserve" and plain.has(*_STRIKES):  # or it spends one
        acts[0] = acts[0].doubted("wordy")
    return acts


def means_of(words: Run) -> dict[str, Value]:
    return next(({"with": means} for kind, means in _MEANS.items() if words.has(kind)), {})


def ground_of(words: Run) -> str | None:
    kinds = ("shallow", "under", "dive", "deep", "shore", "water")
    kind = next((kind for kind in kinds if _affirmed(words, kind)), None)
    return kind and {"dive": "under", "shore": "land"}.get(kind, kind)


def _affirmed(words: Run, *kinds: str) -> list[Word]:
    return [word for word in words.of(*kinds) if not word.is_denied]


def _says_again(words: Run) -> bool:
    return words.has("again", "ordinal") or words.says("encore")


def _deeds(words: Run, is_priced: bool) -> dict[str, Run]:
    plain = words.plain
    for word in _affirmed(words, *SECRETS):
        if not words[: words.index(word)].has("dodge", "parry", "versus", "earlier", "reference"):
            return {word.kind: plain}
    deeds: dict[str, Run] = {}
    for is_break, run in groupby(plain, lambda w: w.value in _BREAKS or w.kind == "then"):
        part = Run(() if is_break else run)
        if clauses := part.of("supposing", "condition"):  # the deed stands before, or comes last
            own = part[: part.index(clauses[0])]
            starts = [part.index(word) for word in part.of("me") or part.of(*_HEADS)[1:]]
            part = own if own.has(*_HEADS) or not starts else part[starts[-1] :]
        deeds |= {kind: part for kind in _deeds_of(part, words, not deeds) if kind not in deeds}
    done = {k: part for k, part in deeds.items() if k != "idle" and not part.is_all(*_SETTING)}
    deeds = done or dict([*deeds.items()][-1:])
    if len(deeds) > 1 and (plain[:1].has(WORD) or words.has("take_back", "no")):
        deeds = dict([deeds.popitem()])  # what comes before is waited for, or taken back
    first = next(iter(deeds), "other")
    if first == "reserve" and plain.has("earlier"):  # it spends one
        first = next((kind for kind in deeds if kind != "reserve"), "idle")
        deeds = {first: plain}
    is_named = words.has("technique", "spell", "illusion", "rank") or _is_title(plain)
    if first != "reserve" and (is_priced or (is_named and first in ATTACKS)):
        first = "technique"
    return deeds if deeds and first not in ("reserve", "technique") else {first: plain}


def _deeds_of(part: Run, whole: Run, is_first: bool) -> Iterator[str]:
    """After the first, a part is one more action only if it opens on a verb."""
    for head in _affirmed(part, *_HEADS)[:1]:
        kind, lead = head.kind, part[: part.index(head)]
        is_gloss = lead.unknown or lead.says("en", "pour", "afin", "avec", "qui")
        is_gloss |= kind == "attack" and part.has(NUMBER)  # its total
        if not is_first and (is_gloss or kind in (*_PLACES, *_WEAPONS, *_STAYING, "hidden", "go")):
            return
        if kind in ("search", "find"):  # only a fighter is: not an opening, a shelter or a way to
            is_a_thing = head[1].value in ("un", "une", "des", "a") and head[2].kind != NAME
            is_a_thing |= head[-1].value in ("se", "me")
            looks = part.of("hide") if is_a_thing else part.of("search", "find")
            yield from (word.kind for word in looks)
        elif kind == "stay" or (kind == "left" and "rest" in head.value):
            yield "idle"
        elif kind in _STRIKES or (kind == "rush" and part.has("unarmed", "blow")):
            yield "parry" if part.has("parry") and kind in _WEAPONS else _strike(part, kind, whole)
        elif kind in (*_MOVES, "left"):
            move = _move(part, kind)
            yield from [move] * (move != "move" or not part.has("hide"))
            yield from ["hide"] * bool(_affirmed(part, "hide"))
        elif kind != "hidden" or not lead:
            yield _PLAIN[kind]


def _strike(part: Run, kind: str, whole: Run) -> str:
    is_thrown = part.has("throw") and part.has(*_WEAPONS) and kind != "blow"
    if is_thrown or (part.has("shoot") and not part.has("kick")):
        return "throw"
    if kind == "throw":
        return "blow" if part.has("unarmed", "kick", "blow") else "other"
    if part.has("missile", "pistol", "gun"):
        return "attack" if kind == "blow" else "throw"
    is_close = kind in ("blow", "unarmed", "kick") or part.has("melee_weapon", "melee", "unarmed")
    return "blow" if is_close and not whole.has("apart", "throw") else "attack"


def _move(part: Run, kind: str) -> str:
    if part.has("leave_water") or (part.has("shore") and kind != "swim" and not part.has("dive")):
        return "leave_water"
    if kind == "swim" and not part.has("melee", "apart", "away"):
        return "surface" if part.has("surface") else "swim"
    if part.has("away", "apart") or any(word[-1].value == "du" for word in part.of("melee")):
        return "move_away"
    if _affirmed(part, "melee") or (kind == "rush" and not part.has(*_PLACES, *_WEAPONS, "cover")):
        return "close_in"
    return "enter_water" if part.has(*WATER) or (kind == "dive" and len(part) <= 2) else "move"


def _is_title(words: Run) -> bool:
    """ "Lame du héron", "lance Brasier": a weapon's name or a verb before a technique's."""
    first = words[0]
    is_weapon = first.kind in (*_WEAPONS, "unarmed") and first.raw.istitle()
    is_of = first[1].value in ("de", "du", "des", "d") and first[2].kind in (WORD, "water")
    return (is_weapon and is_of) or any(word.raw.istitle() for word in words[1:4].of(WORD))


def _manner(kind: str, part: Run, words: Run, is_wet: bool) -> dict[str, Value]:
    figures: dict[str, Value | None] = {
        "times": _times(words[0].said.words if part == words.plain else part),
        "if": words.has("supposing", "condition"),
        "effect": tuple(_effects(kind, words)),
    }
    if kind in ATTACKS:
        figures |= {"name": name_of(part), **(means_of(part) or means_of(words))}
    if kind in (*MOVES, "hide", "find"):
        told = words[next((words.index(w) + 1 for w in words.of("leave_water")), 0) :].plain
        ground = ground_of(told) or (ground_of(words) if kind == "enter_water" else None)
        is_left = kind == "leave_water" and not told.says("pour", "vers", "dans", "en", "jusqu")
        figures["ground"] = ground if is_wet and not is_left else None
        if kind not in ("close_in", "move_away") and not words.has("away"):
            figures["range"] = next((w.kind for w in _affirmed(words, "apart", "melee")), None)
    return {role: value for role, value in figures.items() if value}


def _is_loose(kind: str, part: Run) -> bool:
    """ "Recule d'un pas" may not leave the melee, and "sabre au clair" may be no blow."""
    if kind in ("close_in", "move_away"):
        ranges = _affirmed(part, "melee", "apart")
        is_vague = part.has(WORD, "negation", "cover")
        return part[:1].has(WORD) if ranges else is_vague
    if kind not in ("blow", "throw"):
        return kind == "enter_water" and part[:1].has(WORD)
    aim = next((part.index(word) for word in part.of(*_AIMS)), None)
    is_armed = part.has(*_VERBS) and part.has(*_WEAPONS)
    told = part[: part.index(part.of(*_WEAPONS)[0]) if is_armed else aim]
    if not told.is_all(*_OF_AN_ATTACK) or not part.has(*_VERBS):
        return not told.is_all(*_OF_AN_ATTACK)
    if kind == "blow":  # "tape du pied"
        is_noun = any("coup" in str(word.value) for word in part)
        return aim is None and not is_noun and part.has("kick", "unarmed")
    if not part.has(*_WEAPONS):  # "tire Iwa à lui"
        return any(w[1].kind == NAME for w in part.of("shoot")) or not part.is_all(*_OF_AN_ATTACK)
    is_drawn = part.has("shoot") and part.has("mixed_weapon")
    return (
        is_drawn
        or (aim is None and part.says(*SMALL.determiners))
        or part.has("attack", "melee_weapon")
    )


def _may_be_talk(kind: str, part: Run) -> bool:
    """ "Cache son jeu", "renonce à se cacher", "se méfie des ADI", "trouve Iwa bien lent"."""
    for word in part.of(kind)[:1] if kind in ("hide", "find", "invisible") else ():
        if word.lead.unknown or word.lead.has("modal") or (kind == "find" and part.unknown):
            return True
        is_of_a_thing = word[1].value in (*SMALL.articles, *SMALL.determiners, "de", "d")
        return kind == "hide" and (is_of_a_thing or word.lead.has("search"))
    return False


def _effects(kind: str, words: Run) -> Iterator[str]:
    if kind in ATTACKS:
        yield from _paralysis(words)
    if kind in ("technique", "other"):
        yield from ["veil"] * words.has("vanish", "hide", "hidden")
        yield from ["carries"] * words.has(*_CARRYING)
    if kind in ("technique", "other", *SECRETS):
        yield from ["restores"] * words.has("gains")


def _paralysis(words: Run) -> list[str]:
    if not words.asserts("paralysis") or words.asserts("partial"):
        return []
    is_put_off = words.has("versus", "supposing", "condition") or words.says("au tour", "prochain")
    is_put_off |= any(word[1].kind == NUMBER for word in words.of("round"))
    return ["total_paralysis" if words.asserts("total") and not is_put_off else "paralysis"]


def _times(words: Run) -> int:
    for word in words.of(NUMBER):
        counts = "times" in (word[-1].kind, word[1].kind)
        counts &= NUMBER not in (word[2].kind, word[-2].kind)  # "2 x 10 mana"
        counts |= word[1].kind in (*_STRIKES, *SECRETS, "reserve", "dodge", "parry")
        counts |= word[1].kind in ("pa", "summary") and word.clause.has("reserve")
        if counts and word.value in _TIMES and not (word.rank and word.raw.istitle()):
            return int(word.value)
    return 2 if words[:1].says("double") and words[0][1].kind in _STRIKES else 0


def _prices(words: Run) -> dict[str, Value]:
    prices: dict[str, Value] = {"cost": 0} if words.has("free") or words[:1].has("nothing") else {}
    for word, role in _figures(words):
        clause = word.clause
        if role == "pa" and not clause.has("earlier", "total", "gives", "reserve"):
            prices.setdefault("cost", int(word.value))
        is_bare = word.is_bracketed and word[-1].value == "-" and len(clause) == 2
        is_for = word[-1].value == "pour" and word.value > max(_TIMES) and not clause.has("attack")
        if role == "mana" or (role != "pa" and (is_bare or is_for or clause.has("price"))):
            prices.setdefault("mana", int(word.value))
    return prices


def _figures(words: Run) -> list[tuple[Word, str]]:
    """Those that may be a price, and no remainder or gain."""
    return [
        (word, word.figure.role)
        for word in words.of(NUMBER)
        if word.figure and word.figure.role in ("mana", "pa", UNEXPLAINED, "bonus")
        if word.figure.shape != "fraction" and word[-1].value != "+"
        if not word.clause.has(*_STAYING, "gains")
    ]


def _is_plain_price(words: Run) -> bool:
    """One figure of mana, with no arithmetic on it and nothing on when, or by whom, it is paid."""
    priced = labelled(words, "mana") or _figures(words)
    priced = [(word, role) for word, role in priced if not word.clause.has(*_STAYING)]
    near = priced[0][0].clause if priced and priced[0][0].is_bracketed else Run()
    is_qualified = near.has("round", "measure", "change", "loses", "times", NAME)
    is_qualified |= near.unknown > 1
    is_worked = len(near.of(NUMBER)) > 1 and not near.has("pa", "value", "skill", "rank")
    return len(priced) == 1 and not (is_qualified or is_worked or words.has("already", "instead"))
