"""Stats and their changes, and what weapons, techniques and skills are worth."""

from collections.abc import Iterator

from sel_audit.events import Act, Message, Value
from sel_audit.french.lexicon import NUMBER
from sel_audit.games.zanki.read.figures import Figure, figures_in
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.words import WATER, Words
from sel_audit.games.zanki.rules.kinds import POOLS, STATS

_FEWEST_STATS = 3  # in a line that is a sheet, whatever else it says
_USUAL_TURNS = 3  # over which an effect with no figure may matter
_BREAKS = (*",.;/|:", "et")
_CHANGING = ("change", "lessens", "left", "loses", "suffers", "gains", "pace")


def is_a_sheet(words: Words) -> bool:
    stats = {figure.label for figure in figures_in(words)} & set(STATS)
    return len(stats) >= _FEWEST_STATS and not words.has("attack", "defence", "dodge", "damage")


def sheets_in(at: Message, words: Words, people: People, is_opening: bool) -> Iterator[Act]:
    is_whole = is_a_sheet(words)
    wanted = (*STATS, *(POOLS if is_whole or is_opening else ()), *(["pa"] * is_opening))
    sheets: dict[str, dict[str, Value]] = {}
    for figure in figures_in(words):
        if figure.label not in wanted or words.supposes(figure.rank):
            continue
        sentence, rank = words.sentence(figure.rank), figure.rank
        is_total = words.value(rank - 1) == "=" and words.cut(rank - 4, rank).says("+")
        is_qualified = sentence.has("initiative", *WATER) or _is_a_change(words, figure)
        owner, _ = people.of_figure(words, figure)
        is_total |= figure.label == "pa" and (figure.value < 2 or sentence.has("grant"))
        is_for_all = figure.label == "pa" and sentence.has("you", "everyone")
        is_for_all |= figure.label == "armour" and people.rules and sentence.says("armures")
        if is_for_all and not sentence.names and not is_total and not is_whole:
            yield Act(at, "sheet", figures={figure.label: int(figure.value)})
        elif owner and not is_total and (is_whole or not is_qualified):
            sheets.setdefault(owner, {}).setdefault(figure.label, int(figure.value))
    if is_opening and any(words.denies(rank) for rank in words.ranks("armour")):
        named = people.named(words.sentence(words.ranks("armour")[0]))
        yield Act(at, "sheet", next(iter(named), None), figures={"armour": 0})
    yield from (Act(at, "sheet", name, figures=figures) for name, figures in sheets.items())


def _is_a_change(words: Words, figure: Figure) -> bool:
    is_told = _is_signed(words, figure) or words.clause(figure.rank).has(*_CHANGING)
    return figure.label in STATS and is_told


def _is_signed(words: Words, figure: Figure) -> bool:
    """ "+4", but not the 4 of "12 + 4"."""
    return figure.sign != 0 and words.kind(figure.rank - 2) != NUMBER


def changes_in(at: Message, words: Words, people: People, is_entry: bool) -> Iterator[Act]:
    """What water does to Vit is for the rules to count."""
    if is_a_sheet(words) and not is_entry:
        return
    figures, found = figures_in(words), False
    duration = _duration(words, figures)
    for rank in words.ranks(*STATS):
        start, end = words.span(rank)
        clause, stat = words.cut(start, end), words.kind(rank)
        near = [f for f in figures if start <= f.rank <= end + 2 and f.label in ("", *STATS)]
        near = sorted(near, key=lambda f: (f.label != stat, abs(f.rank - rank)))[:1]
        is_wading = words.has(*WATER) and stat == "vit" and not is_entry
        is_signed = near and _is_signed(words, near[0])
        if is_wading or words.supposes(rank) or not (is_signed or clause.has(*_CHANGING)):
            continue
        is_timed = clause.has("change", "pace") and words.has("technique", "round", "measure")
        if not (near or is_entry or is_timed):
            continue
        found = True
        amount = _amount(words, near[0], clause) if near else {}
        owner = people.of_figure(words, near[0])[0] if near else people.subject(words, rank)
        if is_entry:
            is_own = amount.get("by", 0) not in range(-1000, 1) and not words.names
            foe = people.foe_of(people.own)
            is_aimed = foe and (clause.has("foe") or clause.names == [foe])
            owner = foe if is_aimed else people.own if is_own else None
        yield Act(at, "change", owner, figures={"stat": stat, **amount, **duration})
    is_effect = is_entry or (people.rules and not words.has(*WATER, "initiative"))
    if is_effect and not found and words.asserts("pace") and not words.has("wears_off"):
        yield Act(at, "change", figures={"stat": "vit", "turns": _USUAL_TURNS, **duration})
    elif is_entry and not found and words.asserts("change", "lessens") and words.has("mana"):
        yield Act(at, "change", figures={"turns": _USUAL_TURNS, **duration})
    if people.rules and words.asserts("wears_off"):
        yield Act(at, "wears_off")


def _amount(words: Words, figure: Figure, clause: Words) -> dict[str, Value]:
    value = int(figure.value)
    if figure.sign:
        return {"by": value * figure.sign}
    if words.value(figure.end) in ("a", ">") and words.kind(figure.end + 1) == NUMBER:
        return {"to": int(words[figure.end + 1].value)}
    if words.word_before(figure.rank) in ("a", ">", "=") or clause.says("desormais", "maintenant"):
        return {"to": value}
    return {"by": -value if clause.has("loses", "suffers", "lessens") else value}


def _duration(words: Words, figures: list[Figure]) -> dict[str, Value]:
    counted = [f for f in figures if words.value(f.rank + 1) in ("tour", "tours")]
    if words.has("lasting"):
        return {"lasting": True}
    if counted:
        return {"turns": int(counted[0].value)}
    is_brief = any("tour" in str(token.value).split() for token in words if token.kind != "round")
    return {"turns": 1} if is_brief or words.says("uniquement", "seulement") else {}


def values_in(at: Message, words: Words, people: People, lists: bool) -> Iterator[Act]:
    """ "Katana valeur 12, techniques d'épée 10". Unless the line `lists`, only marked ones."""
    done, first = 0, words.cut(0, next(iter(words.ranks(NUMBER)), 0)).plain
    for figure in figures_in(words):
        lead, done = words.cut(done, figure.rank), figure.end
        if figure.sign or not (figure.label in ("value", "skill") or (lists and not figure.label)):
            continue
        breaks = [rank + 1 for rank, token in enumerate(lead) if token.value in _BREAKS]
        parts = [lead.cut(start) for start in (0, *breaks)]
        part = next((p for p in reversed(parts) if p.name or p.has("skill")), first)
        is_skill = part.has("skill", "melee") or figure.label == "skill"
        name = part.name or (() if is_skill else first.name)
        is_other = words.supposes(figure.rank) or words.sentence(figure.rank).has("initiative")
        if (name or is_skill) and words[figure.rank].raw.isdigit() and not is_other:
            figures: dict[str, Value] = {"name": name} if name else {}
            figures |= {"worth": int(figure.value)} | ({"skill": True} if is_skill else {})
            owner = people.subject(words, figure.rank) if people.rules else people.own
            is_shared = people.rules and len(people.named(words)) > 1
            yield Act(at, "value", None if is_shared else owner or people.topic, figures=figures)
