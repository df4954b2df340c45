"""Stats and their changes, and what weapons, techniques and skills are worth."""

from collections.abc import Iterator

from sel_audit.events import Act, Value
from sel_audit.french.lexicon import NUMBER
from sel_audit.french.line import UNEXPLAINED
from sel_audit.french.words import Run, Word
from sel_audit.games.zanki.read.dialect import ROLES, WATER, name_of
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.rules.kinds import POOLS, STATS

_PA = range(2, 8)
_USUAL_TURNS = 3  # over which an effect with no figure may matter
_CHANGING = ("change", "lessens", "left", "loses", "suffers", "gains", "pace")


def labelled(words: Run, *roles: str, talk: bool = False) -> list[tuple[Word, str]]:
    """The figures with these roles; unless `talk`, those that are no mere talk."""
    figures = ((word, word.figure) for word in words.of(NUMBER))
    return [(word, f.role) for word, f in figures if f and f.role in roles and (talk or not f.talk)]


def is_a_sheet(words: Run, fewest: int = 3) -> bool:
    stats = {role for word, role in labelled(words, *STATS) if word[1].value != "+"}
    return len(stats) >= fewest and not words.has(*ROLES, "damage", "versus")


def sheets_in(words: Run, people: People, is_opening: bool) -> Iterator[Act]:
    is_whole = is_a_sheet(words)
    wanted = (*STATS, *(POOLS if is_whole or is_opening else ()), *(["pa"] * is_opening))
    sheets: dict[str | None, dict[str, Value]] = {}
    for word, role in labelled(words, *wanted):
        sentence, (owner, _) = word.said.words, people.of(word)
        is_worked = word[1].value == "+" or (word[-1].value in ("+", "-") and not is_whole)
        is_qualified = sentence.has("initiative", *WATER) or word.clause.has(*_CHANGING)
        is_worked |= role == "pa" and (word.value not in _PA or sentence.has("grant"))
        is_for_all = role in ("pa", "armour") and people.rules and not (sentence.names or is_whole)
        is_for_all &= sentence.has("you", "everyone") or sentence.says("armures")
        if not is_worked and (is_for_all or (owner and (is_whole or not is_qualified))):
            sheets.setdefault(None if is_for_all else owner, {}).setdefault(role, int(word.value))
    is_a_row = is_opening and words[:1].has(*wanted) and words[:2].says(",")
    for word in words.of(NUMBER) if is_a_row else ():
        if name := people.person(word.before):  # a table with one column a fighter
            sheets.setdefault(name, {})[words[0].kind] = int(word.value)
    for word in words.of("armour") if is_opening else ():
        if word.is_denied:
            sheets.setdefault(next(iter(people.named(word.said.words)), None), {})["armour"] = 0
    yield from (words[0].said.act("sheet", name, **figures) for name, figures in sheets.items())


def changes_in(words: Run, people: People, is_entry: bool) -> Iterator[Act]:
    """What water does to Vit is for the rules to count."""
    if not words or (is_a_sheet(words) and not is_entry):
        return
    duration, said = _duration(words), words[0].said
    changes = [
        act
        for word in words.of(*STATS)
        if is_entry or not (word.is_supposed or (word.kind == "vit" and words.has(*WATER)))
        if (act := _change(word, people, is_entry, duration))
    ]
    yield from changes
    is_effect = is_entry or (people.rules and not words.has(*WATER, "initiative"))
    is_paced = is_effect and words.asserts("pace") and not words.has("wears_off")
    is_boosted = is_entry and words.asserts("change", "lessens") and words.has("mana")
    if not changes and (is_paced or is_boosted):
        lasts = {"turns": _USUAL_TURNS} | duration
        yield said.act("change", None, stat="vit" if is_paced else None, **lasts)
    if people.rules and words.asserts("wears_off"):
        yield said.act("wears_off", None)


def _change(stat: Word, people: People, is_entry: bool, duration: dict[str, Value]) -> Act | None:
    clause = stat.clause
    after = stat.said.between(stat.start, stat.end + 3)
    roles = (stat.kind, UNEXPLAINED, "bonus", "left")
    near = [word for word, _ in labelled(after, *roles, talk=is_entry)]
    number = min(near, key=lambda word: abs(word.rank - stat.rank), default=None)
    is_signed = number and number[-1].value in ("+", "-") and number[-2].kind != NUMBER
    is_timed = clause.has("change", "pace") and bool(duration)
    if not (is_signed or (clause.has(*_CHANGING) and (number or is_entry or is_timed))):
        return None
    amount = _amount(number, clause) if number else {}
    owner = people.of(number or stat)[0]
    if is_entry:
        is_own = amount.get("by", 0) > 0 and not stat.said.words.names
        foe = people.foe_of(people.own)
        is_aimed = clause.has("foe") or clause.names == [foe]
        owner = foe if is_aimed else people.own if is_own else None
    act = stat.said.act("change", owner, stat=stat.kind, **amount, **duration)
    return act.doubted("wordy") if stat.is_supposed else act  # it may start later, or never


def _amount(number: Word, clause: Run) -> dict[str, int]:
    value = int(number.value)
    if number[-1].value in ("+", "-"):
        return {"by": -value if number[-1].value == "-" else value}
    if number[1].value in ("a", ">") and number[2].kind == NUMBER:
        return {"to": int(number[2].value)}
    is_new = str(number[-1].value).endswith((" a", ">", "=")) or number[-1].value == "a"
    if is_new or clause.says("desormais", "maintenant"):
        return {"to": value}
    return {"by": -value if clause.has("loses", "suffers", "lessens") else value}


def _duration(words: Run) -> dict[str, Value]:
    counted = [word for word in words.of(NUMBER) if word[1].value in ("tour", "tours")]
    if words.has("lasting"):
        return {"lasting": True}
    is_brief = any("tour" in str(word.value).split() for word in words if word.kind != "round")
    return {"turns": int(counted[0].value) if counted else 1} if counted or is_brief else {}


def values_in(words: Run, people: People, lists: bool) -> Iterator[Act]:
    """ "Katana valeur 12, techniques d'épée 10". Unless the line `lists`, only marked ones."""
    for word, role in labelled(words, "value", "skill", *[UNEXPLAINED] * lists):
        before = word.said.between(0, word.rank)
        start = max((rank + 1 for rank, other in enumerate(word.lead) if other.figure), default=0)
        part = word.lead[start:]
        is_skill = part.has("skill", "melee") or role == "skill"
        name = name_of(part) or (() if is_skill else name_of(before.plain[-6:]) * (role == "value"))
        if (name or is_skill) and word.raw.isdigit() and not word.said.words.has("initiative"):
            is_shared = people.rules and len(people.named(words)) > 1
            owner = None if is_shared else people.of(word)[0]
            yield word.said.act("value", owner, name=name, worth=word.value, skill=is_skill)
