"""Hit points and mana: what is said to be lost, and what is said to be left."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sel_audit.events import Change, Message, Text
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import ATTACKS, WEAPONS
from sel_audit.games.zanki.arena import STATS, Arena, Declaration, Fighter, Hurt
from sel_audit.games.zanki.sums import Reckoning, Sum, reckon, shown
from sel_audit.parsers.lexicon import MARK, NAME, NUMBER
from sel_audit.replay.forum.prose import Post, Words, is_whole
from sel_audit.replay.forum.stated import stated_values

MOST_SUMS = 5000  # readings of one turn's damage, beyond which nothing is checked
_POOLS = ("hp", "mana")


class Figure(NamedTuple):
    pool: str
    amount: int
    rank: int
    is_balance: bool  # what is left, not what is lost or gained


def pool_figures(words: Words) -> Iterator[Figure]:
    last: Figure | None = None
    for stated in stated_values(words, (*_POOLS, *STATS, "pa"), signed=True):
        if stated.kind in _POOLS:
            last = _figure(words, stated.kind, stated.rank, last)
            yield last


def _figure(words: Words, pool: str, rank: int, last: Figure | None) -> Figure:
    while words.value(rank + 1) == ">" and is_whole(words, rank + 2):
        rank += 2
    amount, sign = words.value(rank), words.value(rank - 1)
    start, end = words.span(rank)
    clause = words.between(start, min(end, rank + 4))
    if sign == "-" and words.kind(rank - 2) in _POOLS and words.kind(rank - 3) == NUMBER:
        sign = ""  # a dash between two pools
    verb = words.word_before(rank - (sign == "-"))
    follows_to = words.value(rank - 1 - (sign == "-")) == "a" and not clause.has("damage")
    if words.kind(verb) in ("left", "stay") or follows_to:
        return Figure(pool, -amount if sign == "-" else amount, rank, True)
    if sign == "+" or clause.has("gains"):
        return Figure(pool, -amount, rank, False)
    goes_on = (
        last
        and not last.is_balance
        and words.kind(start - 1) == "then"
        and not clause.has(NAME, "left")
    )
    is_loss = (
        sign == "-" or clause.has("loses", "damage", "total") or words.value(rank + 3) == "moins"
    )
    return Figure(pool, amount, rank, not (is_loss or goes_on))


def read_referee(
    arena: Arena,
    post: Post,
    line: Message,
    reckoning: Reckoning,
    totals: Collection[int],
    heading: str | None,
) -> None:
    words, sums = reckoning
    figures = [
        _below_zero(arena, words, f) for f in pool_figures(words) if not words.supposes(f.rank)
    ]
    start = 0
    for figure in (figure for figure in figures if figure.is_balance):
        _read_losses(arena, line, reckoning, range(start, figure.rank), figures, totals)
        start = figure.rank + 1
        name, sure = _owner(arena, words, figure.rank)
        if name is None and len(arena.named(words.names)) == 0:
            name, sure = heading, False
        if name is not None:
            _state(arena, post, line, arena.fighters[name], figure, sums.get(figure.rank), sure)
    _read_losses(arena, line, reckoning, range(start, len(words)), figures, totals)


def _below_zero(arena: Arena, words: Words, figure: Figure) -> Figure:
    """ "Aiko : -5 PV" is a balance when that is what the damage leaves."""
    name, _ = _owner(arena, words, figure.rank)
    if (
        name
        and figure.pool == "hp"
        and words.value(figure.rank - 1) == "-"
        and not figure.is_balance
    ):
        fighter = arena.fighters[name]
        drops = _drops(fighter.hurts, _repeats(arena, fighter), strict=False)
        if fighter.hp is not None and fighter.hp + figure.amount in drops:
            return Figure("hp", -figure.amount, figure.rank, True)
    return figure


def _repeats(arena: Arena, victim: Fighter) -> int:
    """How many times one figure may count: once for each attack that a foe declared."""
    attacks = (
        sum(max(a.cost, a.times) for a in arena.actions_of(foe.name) if a.deed in ATTACKS)
        for foe in arena.foes(victim.name)
    )
    return max([1, *attacks])


def _owner(arena: Arena, words: Words, rank: int) -> tuple[str | None, bool]:
    ranks = [r for r in words.ranks(NAME) if words.value(r) in arena.fighters]
    for after in (r for r in ranks if rank < r <= rank + 7):
        between = words.between(rank + 1, after)
        if words.value(after - 1) in ("a", "pour", "sur", "chez") and all(
            t.kind != MARK for t in between
        ):
            return str(words.value(after)), True
    before = [r for r in ranks if r < rank]
    own = [
        r
        for r in before
        if words.value(r - 1) not in ("de", "d", "par") or words.kind(r - 2) in (*_POOLS, "defence")
    ]
    if not own:
        return None, False
    between = words.between(own[-1] + 1, rank)
    is_plain = not between.has("they", "attack", "blow", NAME) and not any(
        t.value in ("lui", "inflige") for t in between
    )
    is_alone = len(arena.named(words.names)) == 1 and not between.has("you", "me")
    return str(words.value(own[-1])), is_plain or (
        is_alone and between.kind(0) in ("keeps", "parry", "dodge")
    )


def _read_losses(
    arena: Arena,
    line: Message,
    reckoning: Reckoning,
    ranks: range,
    figures: list[Figure],
    totals: Collection[int],
) -> None:
    words, sums = reckoning
    by_rank = {figure.rank: figure for figure in figures}
    part = words.between(ranks.start, ranks.stop)
    is_about_damage = bool(totals or figures) or part.has(
        "keeps", "blow", "attack", "damage", "loses", "gains", "parry", "lingers"
    )
    found: list[tuple[int, str | None, bool]] = []
    for rank in (r for r in ranks if is_whole(words, r) and r not in totals):
        figure, (name, sure) = by_rank.get(rank), _owner(arena, words, rank)
        if figure and figure.pool == "mana":
            for fighter in arena.fighters.values():
                if not sure or fighter.name == name:
                    pools = fighter.other_mana | {fighter.mana or 0}
                    fighter.other_mana |= {pool - figure.amount for pool in pools}
        elif figure or (is_about_damage and _may_be_damage(words, rank)):
            amount = figure.amount if figure else words.value(rank)
            is_named = figure is not None or _is_named_damage(words, rank)
            is_direct = sure and (
                words.between(rank, rank + 5).has(NAME) or words.between(rank - 4, rank).has(NAME)
            )
            found.append((amount, name if is_direct and is_named else None, is_named))
            if not is_named or words.clause(rank).has("parry", "gains"):
                found.append((-amount, None, False))
    for fighter in arena.fighters.values():
        theirs = [(amount, name) for amount, name, _ in found if name in (None, fighter.name)]
        if theirs:
            sure = any(name for _, name in theirs)
            labelled = tuple(
                a for a, name, named in found if named and name in (None, fighter.name)
            )
            fighter.hurts.append(Hurt(line, tuple(amount for amount, _ in theirs), sure, labelled))
        unquantified = (
            part.has("lingers", "gains")
            and not part.has("mana")
            and not any(named for *_, named in found)
        )
        fighter.hp_open |= unquantified and fighter.name in (part.names or [fighter.name])
        fighter.mana_may_rise |= part.has("gains") and part.has("mana")
        fighter.mana_may_fall |= part.has("loses") and part.has("mana")


def _may_be_damage(words: Words, rank: int) -> bool:
    is_count = words.value(rank + 1) in ("fois", "x") or words.value(rank - 1) == "x"
    is_spelled = (
        words[rank].raw.isalpha() and words.value(rank) < 6 and not _is_named_damage(words, rank)
    )
    labels = ("round", "action", "pa", "value", *STATS)
    return (
        not (is_count and words.value(rank) < 6)
        and not is_spelled
        and words.kind(rank - 1) not in labels
    )


def _is_named_damage(words: Words, rank: int) -> bool:
    unit = rank + 1 + (words.value(rank + 1) == "de")
    verb = words.kind(words.word_before(rank))
    return (
        words.kind(unit) == "damage"
        or verb in ("damage", "loses")
        or (verb == "keeps" and words.breaks_at(rank + 1))
    )


def _drops(hurts: list[Hurt], repeats: int, strict: bool) -> set[int]:
    """Every loss that the figures can add up to: each may be a detail, a total, or one of several."""
    drops = {0}
    for hurt in hurts:
        own: set[int] = set()
        for amount in hurt.amounts[:8]:
            own |= {base + amount * times for base in own | {0} for times in range(1, repeats + 1)}
        drops = {
            drop + more for drop in drops for more in (own if strict and hurt.sure else own | {0})
        }
        if len(drops) > MOST_SUMS:
            return set()
    return drops


def _state(
    arena: Arena,
    post: Post,
    line: Message,
    fighter: Fighter,
    figure: Figure,
    working: Sum | None,
    sure: bool,
) -> None:
    problem = _problem(arena, fighter, figure)
    others = [f for f in arena.foes(fighter.name) if getattr(f, figure.pool) is not None]
    if (
        problem
        and not sure
        and (other := next((f for f in others if not _problem(arena, f, figure)), None))
    ):
        fighter, problem = other, None
    if working and not working.adds_up:
        problem = say.BAD_SUM(sum=working.text, value=shown(working.value)), None
    if problem:
        message, settle = problem
        proof = (
            [fighter.mana_at]
            if figure.pool == "mana"
            else [fighter.hp_at, *(h.at for h in fighter.hurts)]
        )
        settle = settle if sure or settle else say.WHOSE_BALANCE()
        arena.record.report("wrong-balance", post.author, line, message, *proof, settle=settle)
    _set(arena, fighter, figure.pool, figure.amount, line, bool(problem))


def _problem(arena: Arena, fighter: Fighter, figure: Figure) -> tuple[Text, Text | None] | None:
    if figure.pool == "mana":
        return _mana_problem(fighter, figure.amount)
    if fighter.hp is None or fighter.hp <= 0:
        return None
    drop, hurts = fighter.hp - figure.amount, fighter.hurts
    if not hurts and drop > 0:
        arena.record.not_checked(say.NO_DAMAGE())
        return None
    repeats = _repeats(arena, fighter)
    strict, loose = _drops(hurts, repeats, strict=True), _drops(hurts, repeats, strict=False)
    floored = figure.amount == 0 and max(loose, default=0) >= drop
    is_total = (
        bool(hurts)
        and drop in hurts[-1].amounts
        and drop in _drops(hurts[:-1], repeats, strict=False)
    )
    if not loose or drop in strict or floored or is_total:
        return None
    named = [amount for hurt in hurts for amount in hurt.labelled]
    message = say.WRONG_HP(
        name=fighter.name,
        stated=figure.amount,
        before=fighter.hp,
        losses=", ".join(map(str, named)) or "0",
    )
    return message, say.OTHER_EFFECT() if drop in loose or fighter.hp_open or (
        drop > 0 and not named
    ) else None


def _mana_problem(fighter: Fighter, stated: int) -> tuple[Text, Text | None] | None:
    if fighter.mana is None or stated in fighter.other_mana | {fighter.mana, max(fighter.mana, 0)}:
        return None
    if fighter.mana_may_fall if stated < fighter.mana else fighter.mana_may_rise:
        return None
    return say.WRONG_MANA(name=fighter.name, stated=stated, due=fighter.mana), None


def _set(
    arena: Arena, fighter: Fighter, pool: str, amount: int, line: Message, disputed: bool
) -> None:
    before = getattr(fighter, pool)
    if pool == "hp":
        fighter.hp, fighter.hp_at, fighter.hurts, fighter.hp_open = amount, line, [], False
    else:
        fighter.other_mana = (
            {before}
            if disputed and before is not None
            else fighter.other_mana - {amount}
            if before == amount
            else set()
        )
        fighter.mana, fighter.mana_at = amount, line
        fighter.mana_may_fall = fighter.mana_may_rise = False
    if (
        amount <= 0
        and (pool == "hp" or before is not None)
        and not fighter.out_at
        and (before is None or before > 0 or (pool == "mana" and arena.declared.get(fighter.name)))
    ):
        fighter.out_at, fighter.out_in = line, arena.turn - (not arena.declared)
    elif (
        all(value is None or value > 0 for value in (fighter.hp, fighter.mana))
        and before is not None
        and before <= 0
    ):
        fighter.out_at = None
    if before != amount:
        reading = say.BALANCE(name=fighter.name, amount=amount, pool=say.POOLS[pool]())
        cause = "wound" if pool == "hp" and before is not None and amount < before else "stated"
        arena.record.step(
            line, fighter.name, reading, changes=[Change(fighter.name, pool, before, amount, cause)]
        )


def read_player(arena: Arena, made: Declaration, mana_before: int | None) -> None:
    """The remainders in a player's own post. An error to their own cost is only a note."""
    fighter = arena.fighters[made.owner]
    first, spent = made.actions[0].at.index, sum(action.mana or 0 for action in made.actions)
    for line in made.post.lines:
        words, sums = reckon(line.text, arena.thread.reader)
        priced = [action.mana for action in made.actions if action.at is line]
        for figure in [*pool_figures(words)] or _unlabelled(words, spent):
            name, sure = _owner(arena, words, figure.rank)
            if words.supposes(figure.rank) or (sure and name != fighter.name and not priced):
                continue
            if figure.pool == "hp":
                _read_own_hp(arena, made, line, figure, bool(priced))
            elif figure.amount in priced:
                priced.remove(figure.amount)
            elif not figure.is_balance or _is_price(words, figure, made, spent):
                _read_recap(fighter, figure, mana_before, spent, words)
            elif line.index >= first or figure.amount != mana_before:
                if line.index < first and mana_before is None:
                    fighter.mana = figure.amount - spent
                else:
                    _check_own(arena, made, line, figure, sums.get(figure.rank))
    if (
        spent
        and fighter.mana is not None
        and max({fighter.mana, *fighter.other_mana}) <= 0
        and not fighter.mana_may_rise
    ):
        fighter.out_at, fighter.out_in = fighter.out_at or made.actions[-1].at, arena.turn


def _unlabelled(words: Words, spent: int) -> list[Figure]:
    """ "Il m'en reste 80", after mana was spent."""
    ranks = [
        r
        for r in words.ranks(NUMBER)
        if (words.value(r - 2), words.value(r - 1)) == ("en", "reste")
    ]
    is_mana = spent and not words.has("pa", "hp", *WEAPONS)
    return [
        Figure("mana", words.value(r), r, True) for r in ranks if is_mana and words.value(r) > 9
    ]


def _is_price(words: Words, figure: Figure, made: Declaration, spent: int) -> bool:
    """ "Rappel : Brasier, 60 mana" is a price; so is "Mana : 60" when 60 were spent."""
    if words.has("left", "stay") or words.value(figure.rank + 1) in ("/", "sur"):
        return False
    prices = {spent, *(action.mana for action in made.actions)}
    return words.has("value", "technique", "summary") or figure.amount in prices - {0}


def _read_recap(
    fighter: Fighter, figure: Figure, before: int | None, spent: int, words: Words
) -> None:
    if before is None or fighter.mana is None or figure.amount == spent:
        return
    if fighter.mana_may_fall and figure.amount > spent and not words.has("value"):
        fighter.mana, fighter.other_mana, fighter.mana_may_fall = (
            before - figure.amount,
            set(),
            False,
        )
    else:
        fighter.other_mana |= {before - figure.amount, fighter.mana - figure.amount}


def _read_own_hp(
    arena: Arena, made: Declaration, line: Message, figure: Figure, in_action: bool
) -> None:
    fighter = arena.fighters[made.owner]
    if not figure.is_balance or in_action:
        for concerned in arena.fighters.values():
            concerned.hurts.append(Hurt(line, (figure.amount, -figure.amount), False))
    elif fighter.hp is None:
        fighter.hp, fighter.hp_at = figure.amount, line
    elif figure.amount != fighter.hp and (problem := _problem(arena, fighter, figure)):
        heals = any(action.words.has("gains") for action in made.actions)
        settle = say.OTHER_EFFECT() if heals else problem[1]
        to_own_cost = figure.amount < fighter.hp - max(
            _drops(fighter.hurts, 1, strict=False), default=0
        )
        arena.record.report(
            "wrong-balance",
            fighter.name,
            line,
            problem[0],
            fighter.hp_at,
            settle=settle,
            note=to_own_cost,
        )
        fighter.hurts.append(Hurt(line, (fighter.hp - figure.amount,), False))


def _check_own(
    arena: Arena, made: Declaration, line: Message, figure: Figure, working: Sum | None
) -> None:
    fighter = arena.fighters[made.owner]
    problem = _mana_problem(fighter, figure.amount)
    to_own_cost = fighter.mana is not None and figure.amount < fighter.mana
    if working and not working.adds_up:
        problem = say.BAD_SUM(sum=working.text, value=shown(working.value)), None
        to_own_cost = working.total < working.value
    if problem:
        proof = [fighter.mana_at, *(action.at for action in made.actions if action.mana)]
        arena.record.report(
            "wrong-balance", fighter.name, line, problem[0], *proof, note=to_own_cost
        )
    _set(arena, fighter, "mana", figure.amount, line, bool(problem))
