"""What a fight as a whole says against its own findings."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sel_audit.events import Finding, Message, Open, Severity
from sel_audit.games.sel import topics
from sel_audit.games.sel.book import MOST_HP
from sel_audit.games.sel.rules.binding.moves import Exchange, Said
from sel_audit.games.sel.rules.facts import Facts
from sel_audit.replay.dice import roll_of

_MOST_GUESSED = 0.6  # of the attacks; past it, the table has more likely been misread than at fault
_COUNT_HOLDS = 30  # lines
_PRICES = {"price", "amount", "bare", "level"}
_HABITS = frozenset({"wrong-cost", "wrong-damage", "wrong-die", "wrong-outcome", "wrong-posture"})
_OF_ONE_EXCHANGE = frozenset({"wrong-outcome", "wrong-damage", "reroll", "false-critical"})


def with_suspicions(findings: Sequence[Finding], facts: Facts) -> Iterator[Finding]:
    faults = [finding for finding in findings if finding.severity is not Severity.NOTE]
    general = tuple(_of_the_fight(facts)) if faults else ()
    alike: dict[str, list[Finding]] = {}
    for fault in faults:
        alike.setdefault(fault.rule, []).append(fault)
    by_die = {
        roll.index: exchange
        for exchange in (facts.script.exchanges if faults else ())
        for roll in (*exchange.rolls, *exchange.defence_rolls, *exchange.wound_rolls)
    }
    for finding in findings:
        if finding.severity is Severity.NOTE or finding.rule == "forged-roll":
            yield finding
        else:
            own = _of_a_finding(finding, alike[finding.rule], by_die, facts)
            yield replace(finding, opens=(*finding.opens, *own, *general))


def _of_the_fight(facts: Facts) -> Iterator[Open]:
    exchanges, first = facts.script.exchanges, facts.script.lines[0].message
    guessed = sum(exchange.attack.inferred for exchange in exchanges)
    if guessed > max(2, len(exchanges) * _MOST_GUESSED):
        yield topics.MOSTLY_GUESSED(first, guessed=guessed, attacks=len(exchanges))
    said = [move.claim.kind for move in facts.script.moves if isinstance(move, Said)]
    counts_pa = "balance" in said or any(deed.figure or deed.precision for deed in facts.played)
    has_d6 = any(exchange.wound_rolls for exchange in exchanges)
    if said.count("hp") + said.count("loss") > 1 and not (counts_pa or has_d6):
        yield topics.OTHER_GAME(first)


def _of_a_finding(
    finding: Finding, alike: Sequence[Finding], by_die: dict[int, Exchange], facts: Facts
) -> Iterator[Open]:
    if finding.rule in _HABITS and len(alike) > 1:
        yield topics.HABIT(alike[0].at)
    if _is_an_outsider(finding.actor, facts):
        yield topics.OUTSIDER(finding.at, actor=finding.actor)
    lines = (finding.at, *finding.evidence)
    exchange = next((by_die[line.index] for line in lines if line.index in by_die), None)
    if retouch := _may_be_retouched(finding, facts):
        yield topics.RETOUCHED(retouch, other=finding.at.line)
    yield from map(topics.MERE_TALK, _unrolled(finding, facts))
    if exchange and finding.rule == "wrong-damage":
        counts = _other_counts(finding, exchange, facts)
        yield from (topics.CHANGED_COUNT(line, actor=exchange.victim) for line in counts)
    if exchange and finding.rule == "wrong-outcome":
        yield from map(topics.OTHER_ROLL, (*exchange.rolls[1:], *exchange.defence_rolls[1:]))
    if exchange and finding.rule == "wrong-die" and _is_unheeded(exchange, facts):
        yield topics.MERE_TALK(exchange.attack.at)
    if exchange and exchange.attack.times > 1 and finding.rule in _OF_ONE_EXCHANGE:
        yield topics.OTHER_ORDER(exchange.attack.at)
    elif exchange and finding.rule == "reroll" and not _is_a_plain_reroll(finding, exchange):
        yield topics.NEW_ATTACK(finding.at)


def _is_unheeded(exchange: Exchange, facts: Facts) -> bool:
    """Not its faces, nor another die, nor a word shows that its roll was an attack's."""
    is_odd = all(roll_of(die).high != facts.book.numbers["die"] for die in exchange.rolls)
    return is_odd and exchange.is_lone and not exchange.said("hit", "total", "sum", "hp", "loss")


def _may_be_retouched(finding: Finding, facts: Facts) -> Message | None:
    """The line on which the accused gives another price, before any die."""
    following = (facts.rows.get(finding.at.index + step) for step in (1, 2, 3))
    for row in filter(None, following) if finding.rule == "wrong-cost" else ():
        if row.message.roll:
            break
        figures = (act.figures for act in row.acts if act.kind == "states" or not act.is_sure)
        if row.message.speaker == finding.at.speaker and any(_PRICES & f.keys() for f in figures):
            return row.message
    return None


def _unrolled(finding: Finding, facts: Facts) -> Iterator[Message]:
    """An earlier attack that was paid for and never rolled may be a mere word about the last.

    And someone who plays on after a Soupir may only have sighed.
    """
    rows = (facts.rows.get(line.index) for line in (finding.at, *finding.evidence))
    for deed in (deed for row in rows if row for deed in row.deeds):
        exchange = facts.played.get(deed)
        is_unrolled = exchange and not exchange.rolls and deed.action != "spell"
        if (is_unrolled and deed.at in finding.evidence) or (
            deed.action == "sigh" and finding.rule == "pa-overspend"
        ):
            yield deed.at


def _other_counts(finding: Finding, exchange: Exchange, facts: Facts) -> Iterator[Message]:
    """Since the count that a wound is taken from: a heal, or a small number that was not used."""
    lines = [line.index for line in finding.evidence if not line.roll]
    since = max(facts.opening_ends, *(index for index in lines if index < exchange.last_die), 0)
    for index in range(max(since + 1, exchange.last_die - _COUNT_HOLDS), exchange.last_die):
        for act in facts.rows[index].acts if index in facts.rows else ():
            value = act.number("unexplained") or (act.number("bare") if act.targets else None)
            is_small = value is not None and 0 < value <= MOST_HP
            if act.target in (None, exchange.victim) and (is_small or act.flag("heals")):
                yield act.at


def _is_an_outsider(name: str, facts: Facts) -> bool:
    """Nobody aims at them or answers their blows, while two others fight."""
    met = {
        one
        for exchange in facts.script.exchanges
        if exchange.defence_rolls or exchange.wound_rolls or exchange.attack.target
        for one in (exchange.attack.actor, exchange.victim)
    }
    return name not in met and name in facts.script.fighters and len(met - {None}) > 1


def _is_a_plain_reroll(finding: Finding, exchange: Exchange) -> bool:
    """Said to be one; or rolled with no word since the first, for a blow that one die answers."""
    if exchange.said("reroll", "versus") and exchange.attack.action != "spell":
        return True
    is_straight = any(line.index + 1 == finding.at.index and line.roll for line in finding.evidence)
    is_unanswered = bool(exchange.wound_rolls) and not exchange.said("no_defence")
    follows_the_defence = any(die.index + 1 == finding.at.index for die in exchange.defence_rolls)
    return bool(exchange.defence_rolls) and (is_straight or (follows_the_defence and is_unanswered))
