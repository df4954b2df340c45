"""The acts that a finding rests on, each with the doubts that the dice have not lifted."""

from collections.abc import Iterator

from msgspec.structs import replace

from sel_audit.events import ACTOR, KIND, Act, Finding, Severity
from sel_audit.games.sel.book import DEFENCES
from sel_audit.games.sel.rules.binding.moves import Row
from sel_audit.games.sel.rules.facts import Facts
from sel_audit.games.sel.rules.loose_ends import OF_AMOUNTS, OF_DICE, OF_THE_ROUND, loose_ends
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.sureness import REASONS, Sureness

#: What each rule takes from the sheets.
SHEET_VALUES = {
    "wrong-damage": ("hp", "armour"),
    "acts-while-out": ("hp", "armour"),
    "illegal-fatality": ("hp",),
    "wrong-posture": ("stance", "no_shield"),
}
_OF_FIGURES = OF_AMOUNTS | {"illegal-precision", "wrong-outcome", "illegal-sigh"}
_WHATEVER_ITS_PRICE = ("missed-critical", "missed-fumble")
_OF_HEALTH = frozenset({"hp", "hp_hint", "loss", "graze", "out"})


def with_citations(finding: Finding, facts: Facts) -> Finding:
    if finding.severity is Severity.NOTE:
        return finding
    lines = sorted((finding.at, *finding.evidence), key=lambda line: -line.index)
    rows = [row for line in lines if (row := facts.rows.get(line.index))]
    own = [act for row in rows for act in _on_the_line(row, finding, facts)]
    loose = [] if finding.rule == "forged-roll" else list(loose_ends(finding, facts))
    evidence = {m.index: m for m in (*finding.evidence, *(act.at for act in loose))}
    evidence.pop(finding.at.index, None)
    return replace(
        finding,
        cites=(*own, *finding.cites, *loose),
        evidence=tuple(evidence[index] for index in sorted(evidence)),
    )


def _on_the_line(row: Row, finding: Finding, facts: Facts) -> Iterator[Act]:
    rule = finding.rule
    for said in row.statements:
        if isinstance(said, Claim):
            if said.act and _bears_on(said, finding):
                yield said.act
            elif said.act and said.kind == "round" and rule in OF_THE_ROUND:
                yield _without_wording(said.act)  # one round too many accuses nobody
        elif said in facts.played and rule not in OF_DICE and rule != "wrong-damage":
            is_settled = _dice_settle(said, rule, facts)
            yield from filter(None, [facts.repricing(said.action, said.at)])
            acts = said.acts[-1:] if said.sureness is Sureness.FIRM else said.acts
            for act in acts:
                act = act if said.actor == finding.actor else act.confirmed(ACTOR)
                act = act if rule in _OF_FIGURES else act.confirmed("spelt")
                yield _without_wording(act) if is_settled else act
            if _is_tangled(said, facts):
                yield from (act.doubted("guessed") for act in acts[-1:])
    guess = facts.guessed.get(row.message.index)
    if guess and rule in OF_THE_ROUND and not _dice_settle(guess, rule, facts):
        yield _guessed(guess, facts)


def _is_tangled(deed: Deed, facts: Facts) -> bool:
    """Its die may be another's answer: a foe rolled first, unasked, or its author defended."""
    exchange = facts.played[deed]
    if not (exchange and exchange.rolls and exchange.attack is deed and deed.acts):
        return False
    die = exchange.rolls[0].index
    if exchange.defence and not exchange.defence.acts and exchange.defence_rolls[0].index < die:
        return True
    between = (facts.rows.get(index) for index in range(deed.at.index, die))
    own = (d for row in between if row for d in row.deeds if d.actor == deed.actor)
    return any(
        d.action in DEFENCES and d.sureness is Sureness.FIRM and d not in facts.played for d in own
    )


def _guessed(deed: Deed, facts: Facts) -> Act:
    """It is asked about where it was declared; in a word of the table's own, once for all."""
    words = facts.rows[deed.told.index].acts if deed.told else []
    word = next((act for act in words if "spelt" in act.figures), None)
    return word or Act(deed.told or deed.at, deed.action, deed.actor).doubted("guessed")


def _bears_on(claim: Claim, finding: Finding) -> bool:
    """Of what is said on a cited line, what the rule looked at."""
    rule = finding.rule
    if claim.kind in _OF_HEALTH:
        return rule in ("wrong-damage", "acts-while-out", "illegal-fatality")
    if claim.at.index != finding.at.index:
        return False
    if claim.kind in ("balance", "have", "upkeep"):
        return rule in ("wrong-balance", "missed-critical", "missed-fumble", "wrong-cost")
    if claim.kind in ("hit", "dodged", "parried", "sum", "critical", "precision", "disarmed"):
        return rule in ("wrong-outcome", "false-critical", "illegal-precision", "illegal-defence")
    return False


def _dice_settle(deed: Deed, rule: str, facts: Facts) -> bool:
    """Whether the dice show enough of it, whatever its words were."""
    if deed.action in DEFENCES:
        return rule != "illegal-defence" or deed.sureness >= Sureness.LIKELY
    exchange = facts.played.get(deed)
    if not (exchange and exchange.rolls):
        is_measured = deed.sureness is Sureness.LIKELY and bool(deed.metres or deed.figure)
        return deed.sureness is Sureness.FIRM or (is_measured and not deed.homonym)
    if deed.inferred:
        is_an_attack = bool(deed.told and exchange.defence and exchange.defence.acts)
        return is_an_attack and rule in _WHATEVER_ITS_PRICE
    if deed.sureness >= Sureness.LIKELY:
        return deed.sureness is Sureness.FIRM or not deed.homonym
    is_a_blow = deed.action == "melee" and bool(exchange.defence_rolls)
    if deed.sureness is Sureness.UNLIKELY:  # a weapon's name, and nothing else
        return is_a_blow and bool(deed.weapon)
    return deed.sureness is Sureness.NARRATED and (is_a_blow or bool(deed.spell) or deed.aimed)


def _without_wording(act: Act) -> Act:
    return act.confirmed(KIND) if act.doubts.get(KIND) in REASONS.values() else act
