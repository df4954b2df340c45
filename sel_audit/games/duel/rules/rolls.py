"""Which roll of an exchange counts, whether it was fair, and what the dice come to."""

from collections.abc import Sequence

from msgspec import Struct

from sel_audit.events import HEAD, Act, Open, RollUse, Text, verbatim
from sel_audit.games.duel.rules import wording
from sel_audit.games.duel.rules.binding import Exchange
from sel_audit.games.duel.rules.table import Table
from sel_audit.replay.dice import is_fair, roll_of
from sel_audit.replay.refereed.dice import OTHER_PURPOSE


class Score(Struct, frozen=True):
    die: Act
    bonus: int

    @property
    def natural(self) -> int:
        return roll_of(self.die.at).value

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    @property
    def figures(self) -> set[int]:
        return {self.natural, self.total}

    @property
    def text(self) -> str:
        return f"{self.natural}{self.bonus:+} = {self.total}" if self.bonus else str(self.total)


class Outcome(Struct):
    """An exchange as its dice have it."""

    attack: Score
    defence: Score | None
    hits: set[bool]
    proof: list[Act]
    opens: list[Open]
    text: Text

    @property
    def scores(self) -> list[Score]:
        return [self.attack, self.defence] if self.defence else [self.attack]


def outcome_of(table: Table, exchange: Exchange, victim: str | None) -> Outcome:
    system = table.system
    attacks = [Score(d, system.number("attack", d.actor)) for d in exchange.attack]
    defences = [Score(d, system.number("defence", d.actor)) for d in exchange.defence]

    def hits(attack: Score, defence: Score | None) -> set[bool]:
        return system.hits(attack.total, defence.total if defence else None)

    told = _told(table, exchange, victim)
    usual = defences[-1] if defences else None
    kept = _kept(table, exchange, attacks, [told in hits(one, usual) for one in attacks])
    fended = _kept(table, exchange, defences, [told in hits(kept[0], one) for one in defences])
    attack, defence = kept[0], fended[0] if fended else None
    outcomes = {hit for one in kept for other in fended for hit in hits(one, other)}
    outcomes = outcomes or {hit for one in kept for hit in hits(one, None)}
    proof = [attack.die, *system.sources("resolution", "threshold"), *system.unread[-1:]]
    proof += [defence.die] if defence else []
    proof += system.sources("tie") if defence and attack.total == defence.total else []
    bare = Score(attack.die, 0), defence and Score(defence.die, 0)
    bonuses = system.sources("attack", name=exchange.attacker)
    bonuses += system.sources("defence", name=defence.die.actor) if defence else []
    matter = hits(bare[0], defence) | hits(attack, bare[1]) != hits(attack, defence)
    proof += [bonus for bonus in bonuses if matter or bonus.is_sure]
    outcome = wording.OUTCOMES[next(iter(outcomes)) if len(outcomes) == 1 else None]()
    against = defence.text if defence else system.number("threshold")
    phrase = wording.DICE if against else wording.ALONE
    text = phrase(attack=attack.text, defence=against, outcome=outcome)
    is_told = system.has("resolution") or system.has("threshold") or (defence and system.is_told)
    opens = [] if is_told else [wording.OTHER_SYSTEM(HEAD)]
    if table.declares and not exchange.declared:
        opens.append(OTHER_PURPOSE(attack.die.at))
    return Outcome(attack, defence, outcomes, proof, opens, text)


def _told(table: Table, exchange: Exchange, victim: str | None) -> bool | None:
    """Whether the table went on as if it were a hit."""
    before = table.fighters[victim].hp if victim else set()
    for act in reversed(exchange.said):
        if act.at.index < exchange.dice[-1].at.index:
            break
        left = act.number("hp") if "hp" in act.figures else act.number("count")
        mine = victim and (act.actor or table.system.author(act)) == victim
        if act.kind in ("hit", "miss") and act.is_sure:
            return act.kind == "hit"
        if act.number("loss") or (mine and left is not None and left < min(before, default=0)):
            return True
    return None


def _kept(table: Table, exchange: Exchange, scores: list[Score], fits: list[bool]) -> list[Score]:
    """Checks one side's rolls. Returns the one that the table played, or all that it may have.

    `fits` tells, for each, whether it gives the outcome that the table went on with.
    """
    if not scores:
        return []
    dice, system = [score.die for score in scores], table.system
    first, last, actor = dice[0].at.index, dice[-1].at.index, dice[0].actor or ""
    between = [act for act in exchange.said if first < act.at.index < last]
    after = [act for act in exchange.said if act.at.index > last]
    calls = [act for act in between if act.kind in ("reroll", "grant") and act.actor != actor]
    theirs = [die.at.index for die in exchange.dice if die.actor != actor]
    allowed = any(first < index < last for index in theirs[1:])  # both roll again
    allowed |= any(system.is_referee(act.at.speaker) for act in calls)
    fair = [score for score in scores if is_fair(score.die.at, system.faces)] or scores[-1:]
    stated = {number for act in after for number in _numbers_of(act)}
    cited = [score for score in scores if score.figures & stated]
    fitting = [score for score, fit in zip(scores, fits, strict=True) if fit]
    kept = next((some[0] for some in (cited, fitting) if len(some) == 1), None)
    if fair[0] is scores[-1] or any(act.kind in ("keep", "refusal") for act in after):
        kept = fair[0]
    elif allowed:
        kept = scores[-1]
    crossed = calls or any(act.kind in ("attack", "gesture") for act in between)
    table.dice.counted(
        actor,
        dice[-2:] if allowed else dice,
        1,
        lambda some: bool(kept and dice[1:] and list(some) == [kept.die]),
        picks=allowed,
        used=bool(exchange.declared) and _had_a_sequel(exchange),
        doubt=OTHER_PURPOSE(dice[-1].at) if crossed else None,
    )
    return [kept] if kept else fair


def _had_a_sequel(exchange: Exchange) -> bool:
    """Whether more than a verb shows a blow: a target, a defence, an outcome or a count."""
    told = any(act.kind in ("hit", "miss", "states") for act in exchange.said)
    return bool(told or exchange.defence or (exchange.declared and exchange.declared.target))


def _numbers_of(act: Act) -> tuple[int, ...]:
    count = act.number("count")
    return (*act.numbers("pair"), *act.numbers("sum"), *([] if count is None else [count]))


def uses(
    dice: Sequence[Act], counted: dict[str, Score | None], inferred: bool
) -> tuple[RollUse, ...]:
    """What each die was for. `counted` goes by purpose."""
    roles = {score.die.at.index: (purpose, score) for purpose, score in counted.items() if score}
    made = []
    for die in dice:
        idle = "initiative" if die.flag("initiative") else "void"
        purpose, score = roles.get(die.at.index, (idle, Score(die, 0)))
        reading = wording.PURPOSES[purpose](sum=verbatim(score.text))
        made.append(RollUse(die.at, die.actor or "", purpose, reading, score.total, inferred))
    return tuple(made)
