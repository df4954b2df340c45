"""From messages to replayed fights: read, find the fights, bind their dice, judge."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import Finding, Message, Replay, Severity, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.binder import bind
from sel_audit.games.sel.binding.moves import Clash, Contest, Initiative, Pay, Said, Script
from sel_audit.games.sel.book import DEFENCES, Book
from sel_audit.games.sel.fights import Stretch, stretches
from sel_audit.games.sel.house_rules import POOL, HouseRule, house_rules
from sel_audit.games.sel.reading.creatures import creature_names, running_the_fight
from sel_audit.games.sel.reading.lines import read_line
from sel_audit.games.sel.reading.sheets import Terms, read_terms
from sel_audit.games.sel.reading.statements import Sureness
from sel_audit.games.sel.rules.dispatch import play_move
from sel_audit.games.sel.rules.play import Facts, snapshot
from sel_audit.games.sel.rules.state import Fighter, Table
from sel_audit.replay.cast import Cast
from sel_audit.replay.readings import judge
from sel_audit.replay.scenes import scenes

_LEAST_UNDERSTOOD = 0.6  # of the dice
_MOST_FAULTS = 4  # beyond this and a quarter of the actions, the reader is more likely lost


class Setting(Struct):
    """A fight that is read and bound, and not yet judged."""

    stretch: Stretch
    cast: Cast
    script: Script
    terms: Terms
    vague: set[str]


def replay(messages: Iterable[Message], settings: Settings) -> Iterator[Replay]:
    book = Book(settings)
    veterans: dict[str, Fighter] = {}  # cooldowns outlast a fight
    for setting in settings_of(messages, book):
        yield _judge(setting, book, veterans)


def settings_of(messages: Iterable[Message], book: Book) -> Iterator[Setting]:
    for scene in scenes(messages):
        cast = Cast(book.settings.campaign, scene)
        lines = [read_line(message, book, cast) for message in scene]
        for stretch in stretches(lines, book):
            if setting := _set_up(stretch, book, cast):
                yield setting


def _set_up(stretch: Stretch, book: Book, cast: Cast) -> Setting | None:
    stretch, cast, vague = _with_creatures(stretch, book, cast)
    script = bind(stretch.lines, book, cast)
    if not _is_a_fight(script):
        return None
    first_deed = next(
        m.deed.at.index
        for m in script.moves
        if isinstance(m, Pay | Contest)
        and m.deed.action not in DEFENCES
        and (not isinstance(m, Pay) or m.deed.sureness > Sureness.UNLIKELY or m.exchange)
    )
    early = [line for line in stretch.lines if line.message.index <= first_deed]
    opening = [*stretch.opening, *early[: len(early) - 1]]
    terms = read_terms(opening, stretch.lines[len(early) - 1 :], script.fighters, book, cast)
    return Setting(
        Stretch(opening, [*stretch.opening, *stretch.lines]),
        cast,
        script,
        terms,
        vague & set(script.fighters),
    )


def _with_creatures(stretch: Stretch, book: Book, cast: Cast) -> tuple[Stretch, Cast, set[str]]:
    """Gives a referee who rolls with no sheets the creatures that their own words name."""
    lines = [*stretch.opening, *stretch.lines]
    referees = cast.referees or running_the_fight(lines, cast)
    rollers = {line.message.speaker for line in stretch.lines if line.message.roll}
    bare = [
        name
        for name in sorted(referees & rollers)
        if not cast.played_by(name) and name not in book.settings.campaign.characters
    ]
    if referees == cast.referees and not bare:
        return stretch, cast, set()
    cast = cast.with_referees(referees)
    vague: set[str] = set()
    for referee in bare:
        rolls = [
            line.message.roll
            for line in stretch.lines
            if line.message.speaker == referee and line.message.roll
        ]
        seats = sum(roll.high == book.numbers["initiative_die"] for roll in rolls)
        names = creature_names(lines, referee, book)
        for name in names[: max(seats, 2)]:
            cast.add_creature(name, referee)
        if len(names) != max(seats, 1):
            vague.update(names or [referee])
    reread = [
        [read_line(line.message, book, cast) for line in part]
        for part in (stretch.opening, stretch.lines)
    ]
    return Stretch(*reread), cast, vague


def _is_a_fight(script: Script) -> bool:
    """Dice games and loot rolls have dice too, but no declared attack that a die answers."""
    clashes = [move.exchange for move in script.moves if isinstance(move, Clash)]
    contests = sum(isinstance(move, Contest) and bool(move.deed.numbers) for move in script.moves)
    firm = contests + sum(
        not e.attack.inferred
        and e.attack.sureness > Sureness.NARRATED
        and not e.attack.vague
        or bool(e.defence and e.defence.action != "defend")
        for e in clashes
    )
    told = sum(
        not e.attack.inferred and e.attack.sureness >= Sureness.NARRATED and not e.attack.vague
        for e in clashes
    )
    wounds = sum(bool(exchange.wound_rolls and exchange.rolls) for exchange in clashes)
    opened = any(isinstance(move, Initiative) and len(move.rolls) > 1 for move in script.moves)
    if opened:
        return bool(firm or told or (wounds and any(e.defence_rolls for e in clashes)))
    return firm > 1 or (
        bool(firm or told > 1) and bool(wounds or contests or any(e.defence for e in clashes))
    )


def _judge(setting: Setting, book: Book, veterans: dict[str, Fighter]) -> Replay:
    script, terms = setting.script, setting.terms
    rules = house_rules(setting.stretch.opening, script, book)
    facts = _facts(setting, book, {rule.setting: rule.value for rule in rules})
    fighters = {name: _fighter(name, facts, veterans.get(name)) for name in script.fighters}
    table, journal = judge(
        Table(fighters, sealed=-1 in facts.sealed_calls), script.moves, partial(play_move, facts)
    )
    veterans.update(table.fighters)
    rolls = sum(line.message.roll is not None for line in setting.stretch.lines)
    understood = sum(len(step.rolls) for step in journal.steps) / rolls
    findings = _unless_lost(journal.findings, script, understood) + [
        _house_doubt(rule, setting.cast, book) for rule in rules
    ]
    standing = [fighter.name for fighter in table.fighters.values() if fighter.standing]
    return Replay(
        messages=tuple(line.message for line in setting.stretch.lines),
        steps=tuple(journal.steps),
        findings=tuple(findings),
        fighters=snapshot(table),
        rounds=table.round,
        winner=standing[0] if len(standing) == 1 < len(fighters) else None,
        referee=setting.cast.referee,
        unread=tuple(script.unread),
        unchecked=tuple(_unchecked(setting, terms)),
    )


def _fighter(name: str, facts: Facts, before: Fighter | None) -> Fighter:
    sheet = facts.terms.sheets[name]
    fighter = Fighter(name, facts.pool, sheet.hp, sheet.stance, opened_with=facts.pool)
    if before:
        fighter.last_cast, fighter.runes = before.last_cast, before.runes
    return fighter


def _facts(setting: Setting, book: Book, house: dict[str, int]) -> Facts:
    script, referees = setting.script, setting.cast.referees
    calls = [(-1, 1)] + [
        (move.claim.at.index, move.claim.value)
        for move in script.moves
        if isinstance(move, Said) and move.claim.kind == "round" and move.claim.value
    ]
    last_active: dict[str, int] = {}
    for move in script.moves:
        if isinstance(move, Pay):
            last_active[move.deed.actor] = move.deed.at.index
        elif isinstance(move, Said) and move.who and move.claim.kind in ("pass", "delay"):
            last_active[move.who] = move.claim.at.index
        elif isinstance(move, Clash) and move.exchange.victim:
            last_active.setdefault(move.exchange.victim, move.exchange.attack.at.index)
    return Facts(
        book=book,
        script=script,
        terms=setting.terms,
        costs=book.costs | house,
        pool=house.get(POOL, book.numbers[POOL]),
        referees=referees,
        vague=setting.vague,
        sealed_calls={
            at for (at, number), (_, later) in pairwise(calls) if 0 <= later - number <= 1
        },
        last_call=calls[-1][0] if len(calls) > 2 else None,
        last_active=last_active,
        unread_rulings=[message for message in script.unread if message.speaker in referees],
    )


def _unless_lost(findings: list[Finding], script: Script, understood: float) -> list[Finding]:
    """A table that seems to break the rules at every turn has more likely been misread."""
    attacks = [move.exchange.attack for move in script.moves if isinstance(move, Clash)]
    faults = sum(finding.severity is Severity.VIOLATION for finding in findings)
    inferred = sum(deed.inferred for deed in attacks)
    doubt: Text | None = None
    if inferred > max(2, len(attacks) * 0.6):
        doubt = say.MOSTLY_INFERRED(inferred=inferred, attacks=len(attacks))
    elif understood < _LEAST_UNDERSTOOD or faults > max(_MOST_FAULTS, len(attacks) / 3):
        doubt = say.LIKELY_MISREAD()
    return [
        replace(finding, severity=Severity.DOUBT, settle=doubt)
        if doubt and finding.severity is Severity.VIOLATION and finding.rule != "forged-roll"
        else finding
        for finding in findings
    ]


def _house_doubt(rule: HouseRule, cast: Cast, book: Book) -> Finding:
    is_pool = rule.setting == POOL
    usual = book.numbers[POOL] if is_pool else book.costs[rule.setting]
    phrase = say.HOUSE_POOL if is_pool else say.HOUSE_PRICE
    message = phrase(action=say.name_of(rule.setting), value=rule.value, usual=usual)
    key = f"{POOL} = {rule.value}" if is_pool else f"[costs] {rule.setting} = {rule.value}"
    ruled = rule.announced and rule.at.speaker in cast.referees
    return Finding(
        "wrong-balance" if is_pool else "wrong-cost",
        Severity.NOTE if ruled else Severity.DOUBT,
        cast.character(rule.at.speaker or ""),
        rule.at,
        message,
        round=1,
        settle=say.WRITE_SETTING(key=key),
    )


def _unchecked(setting: Setting, terms: Terms) -> Iterator[Text]:
    exchanges = [move.exchange for move in setting.script.moves if isinstance(move, Clash)]
    wounded = {exchange.victim for exchange in exchanges if exchange.wound_rolls}
    bare = [name for name, sheet in terms.sheets.items() if name in wounded and not sheet.armour]
    if bare:
        yield say.NO_ARMOUR(names=", ".join(bare))
    if "shot" not in terms.thresholds and any(e.attack.action == "shot" for e in exchanges):
        yield say.NO_THRESHOLD()
    if any(e.attack.action == "spell" and e.attack.at.time is None for e in exchanges):
        yield say.NO_CLOCK()
    if setting.vague:
        yield say.NO_CREATURE_SHEETS()
