"""Weighs what the table said of an exchange against its dice."""

from msgspec import Struct

from sel_audit.events import Message, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.binding.moves import Exchange
from sel_audit.games.sel.book import BLOWS, MISSILES
from sel_audit.games.sel.reading.statements import Claim, Deed
from sel_audit.games.sel.rules.play import Play
from sel_audit.games.sel.rules.state import Fighter
from sel_audit.games.sel.rules.totals import Total
from sel_audit.games.sel.rules.weapons import has

_MENTION_REACH = 25  # lines


class Bout(Struct):
    exchange: Exchange
    attacker: Fighter
    victim: Fighter | None
    attack: Total
    defence: Total | None
    threshold: int | None

    @property
    def forbidden(self) -> str | None:
        """Why the defence that was rolled could not count."""
        deed, defence = self.exchange.attack, self.exchange.defence
        if defence is None or defence.action == "resist":
            return None
        if self.victim and self.victim.stance == "berserker_stance":
            return "berserker"
        if deed.is_guess or deed.vague:
            return None
        if deed.action in MISSILES:
            return "missile"
        return "spell" if deed.action == "spell" and defence.action == "parry" else None

    @property
    def may_defend(self) -> bool:
        return self.forbidden is None

    def hit_by_dice(self) -> bool | None:
        """None when it depends on a reading, or on the table's word."""
        attack, guard = self.attack, self.defence if self.may_defend else None
        if self.threshold is not None and attack.highest <= self.threshold and not guard:
            return False
        if guard:
            return (
                True
                if attack.lowest > guard.highest
                else False
                if attack.highest < guard.lowest
                else None
            )
        if self.threshold is not None:
            return True if attack.lowest > self.threshold else None
        return True if self.exchange.attack.action in BLOWS and attack.natural > 5 else None

    def verdict(self) -> Claim | None:
        """The table's last word on who won."""
        exchange = self.exchange
        said = exchange.said("hit", "miss", "dodged", "parried")
        return next((c for c in reversed(said) if c.at.index > exchange.last_die), None)

    def hit_as_played(self) -> bool | None:
        verdict = self.verdict()
        if self.exchange.wound_rolls and not (
            verdict
            and verdict.at.index > self.exchange.wound_rolls[0].index
            and self.hit_by_dice() is False
        ):
            return True
        if verdict:
            return verdict.kind == "hit"
        if (hit := self.hit_by_dice()) is None and self.defence and self.may_defend:
            return self.attack.likely > self.defence.likely
        return hit


def check(play: Play, bout: Bout) -> None:
    """One exchange gives one finding at most: the first cause found explains the rest."""
    _check_critical(play, bout)
    if not (_late_precision(play, bout) or _sigh(play, bout) or _forbidden_defence(play, bout)):
        _ = _wrong_sum(play, bout) or _wrong_winner(play, bout)


def _sides(bout: Bout) -> list[tuple[Deed, Total, Fighter]]:
    sides = [(bout.exchange.attack, bout.attack, bout.attacker)]
    if bout.exchange.defence and bout.defence and bout.victim:
        sides.append((bout.exchange.defence, bout.defence, bout.victim))
    return sides


def _counted(bout: Bout, total: Total, without: Total, bonus: int) -> bool:
    """Whether the table's figures or its verdict needed that bonus."""
    for claim in bout.exchange.said("total", "sum", "versus"):
        figures = {claim.value, *claim.terms}
        if any(
            figure and total.could_be(figure) and not without.could_be(figure) for figure in figures
        ):
            return True
    hit = bout.hit_as_played()
    if total.roll is bout.attack.roll:
        bar = bout.defence.lowest if bout.defence else bout.threshold
        return bar is not None and hit is True and without.highest <= bar
    return (
        not bout.exchange.wound_rolls
        and hit is False
        and without.highest < bout.attack.lowest
        and bout.verdict() is not None
    )


def _late_precision(play: Play, bout: Bout) -> bool:
    for claim in bout.exchange.late_precision:
        deed, total, fighter = next(
            (side for side in _sides(bout) if side[2].name == claim.speaker), _sides(bout)[0]
        )
        bonus = (claim.value or 0) - (deed.precision or 0)
        if bonus <= 0 or fighter.name != claim.speaker:
            continue
        announced = (
            total.highest > total.likely
            and not deed.inferred
            and total.could_be(total.likely + bonus)
        )
        bare = Total.of(total.roll, [m for m in total.modifiers if len(m[1]) < 4])
        raised = bare.plus("precision", bonus)
        if not announced and _counted(bout, raised, bare, bonus):
            message = say.LATE_PRECISION(
                actor=fighter.name, value=claim.value, natural=total.natural, line=total.roll.line
            )
            doubt = say.MAYBE_ANNOUNCED() if deed.inferred else None
            play.accuse(
                "illegal-precision",
                fighter.name,
                claim.at,
                message,
                [total.roll],
                doubt,
                deed.leave,
            )
        if claim.at.index not in play.facts.script.mended:
            play.take(fighter, bonus, "precision", claim.at)
            bout.attack, bout.defence = (
                (raised, bout.defence) if total is bout.attack else (bout.attack, raised)
            )
        return True
    return False


def _sigh(play: Play, bout: Bout) -> bool:
    for deed, total, fighter in _sides(bout):
        sigh = fighter.sigh
        if sigh and sigh.bonus >= play.numbers["sigh_below"]:
            without = Total.of(total.roll, [m for m in total.modifiers if m[0] != "sigh"])
            if sigh.bonus in deed.modifiers or _counted(bout, total, without, sigh.bonus):
                message = say.ILLEGAL_SIGH(
                    value=sigh.bonus, limit=play.numbers["sigh_below"], line=total.roll.line
                )
                play.accuse(
                    "illegal-sigh",
                    fighter.name,
                    sigh.at,
                    message,
                    [total.roll],
                    leave=fighter.favoured,
                )
                return True
    return False


def _forbidden_defence(play: Play, bout: Bout) -> bool:
    exchange, guard, why = bout.exchange, bout.defence, bout.forbidden
    if not (why and guard and bout.victim and exchange.defence):
        return False
    conceded = any(claim.at.speaker == guard.roll.speaker for claim in exchange.said("hit", "loss"))
    if exchange.wound_rolls or conceded or guard.highest < bout.attack.lowest:
        return True
    if bout.hit_by_dice() is False or bout.attack.natural <= play.numbers["fumble"]:
        return True
    claims = [
        c
        for c in exchange.said("dodged", "parried", "graze", "versus")
        if c.at.index > exchange.last_die
    ]
    proved = claims or bout.hit_by_dice() is True
    at = next((c.at for c in claims if c.at.speaker == guard.roll.speaker), guard.roll)
    if at.index - exchange.defence.at.index <= 2:
        at = guard.roll if guard.roll.index < at.index else at
    mend = next(
        (
            c.at
            for c in exchange.said("refusal", "sorry", "take_back", "grant")
            if c.at.index > exchange.defence.at.index
            and (
                c.at.speaker in play.facts.referees
                or (c.kind != "refusal" and c.at.speaker == guard.roll.speaker)
            )
        ),
        None,
    )
    message = say.ILLEGAL_DEFENCE[why](
        actor=bout.victim.name, defence=say.name_of(exchange.defence.action)
    )
    evidence = [exchange.attack.at, bout.attack.roll, guard.roll, *(claim.at for claim in claims)]
    play.accuse(
        "illegal-defence",
        bout.victim.name,
        at,
        message,
        evidence,
        None if proved else say.MAYBE_MISSED(),
        mend or bout.victim.favoured,
    )
    return True


def _wrong_sum(play: Play, bout: Bout) -> bool:
    for claim in bout.exchange.said("sum"):
        total = next(
            (total for _, total, _ in _sides(bout) if total.natural == claim.terms[0]), None
        )
        if (
            total is None
            or claim.value is None
            or sum(claim.terms) == claim.value
            or total.could_be(claim.value)
        ):
            continue
        written = (
            " ".join(f"{term:+}" for term in claim.terms)
            .lstrip("+")
            .replace(" +", " + ")
            .replace(" -", " - ")
        )
        message = say.WRONG_SUM(sum=written, total=sum(claim.terms), stated=claim.value)
        if claim.value < sum(claim.terms) and total.roll.speaker == claim.at.speaker:
            play.note("wrong-outcome", claim.speaker, claim.at, message)
        else:
            play.accuse(
                "wrong-outcome",
                claim.speaker,
                claim.at,
                message,
                [total.roll],
                leave=_corrected(play, bout, claim),
            )
        return True
    return False


def _wrong_winner(play: Play, bout: Bout) -> bool:
    exchange, by_dice = bout.exchange, bout.hit_by_dice()
    if (
        by_dice is None
        or (by_dice and not bout.defence)
        or exchange.attack.inferred
        or exchange.attack.action == "disarm"
    ):
        return False
    if bout.attack.natural >= play.numbers["critical"] or (
        bout.defence
        and not play.numbers["fumble"] < bout.defence.natural < play.numbers["critical"]
    ):
        return False
    if bout.hit_as_played() == by_dice and not (
        by_dice and not exchange.wound_rolls and _inflated(bout, bout.defence)
    ):
        return False
    winner = bout.defence if by_dice else bout.attack
    claim = next(
        (
            c
            for c in exchange.said(*(("dodged", "parried") if by_dice else ("hit",)))
            if c.at.index > exchange.last_die
        ),
        None,
    ) or _inflated(bout, winner)
    if winner is None or (claim is None and by_dice):
        return False
    bar: Text | int = bout.defence.text if bout.defence else bout.threshold or 0
    message = (say.WRONG_MISS if by_dice else say.WRONG_HIT)(attack=bout.attack.text, bar=bar)
    evidence = [bout.attack.roll, bout.defence.roll if bout.defence else None]
    if claim is None:
        play.accuse(
            "wrong-outcome",
            bout.attacker.name,
            exchange.wound_rolls[0],
            message,
            evidence,
            None if exchange.said("hp", "loss") else say.NO_CLAIM(),
        )
    elif claim.at.speaker == winner.roll.speaker or claim.at.speaker in play.facts.referees:
        doubt = _unread_modifier(play, bout, claim)
        play.accuse(
            "wrong-outcome",
            claim.speaker,
            claim.at,
            message,
            evidence,
            doubt,
            _corrected(play, bout, claim),
        )
    else:
        play.note("wrong-outcome", claim.speaker, claim.at, message)
    return True


def _unread_modifier(play: Play, bout: Bout, claim: Claim) -> Text | None:
    """Why the table may know of a modifier that we do not."""
    at = bout.attack.roll.index
    names = [fighter.name for _, _, fighter in _sides(bout)]
    for deed in reversed(play.facts.script.mentions):
        fighter = play.fighter(deed.actor)
        if (
            deed.actor in names
            and 0 <= at - deed.at.index < _MENTION_REACH
            and fighter
            and fighter.stance != deed.action
        ):
            return say.MAYBE_PLAYED(line=deed.at.line)
    figures = [
        figure
        for said in bout.exchange.said("versus", "total")
        if said.at is claim.at
        for figure in (said.value, *said.terms)
        if figure
    ]
    strange = any(
        not any(total.could_be(figure) for _, total, _ in _sides(bout)) for figure in figures
    )
    if _cites_a_bonus(bout) or (strange and claim.at.speaker in play.facts.referees):
        return say.UNKNOWN_BONUS()
    return None


def _cites_a_bonus(bout: Bout) -> bool:
    """A right sum with a term that we do not know: the term may be what was misread."""
    totals = [total for _, total, _ in _sides(bout)]
    return any(
        sum(claim.terms) == claim.value
        and claim.terms[0] == total.natural
        and not total.could_be(claim.value or 0)
        for claim in bout.exchange.said("sum")
        for total in totals
    )


def _inflated(bout: Bout, total: Total | None) -> Claim | None:
    """A total given for this roll, higher than any that it can have."""
    if total is None:
        return None
    other = bout.defence if total is bout.attack else bout.attack
    for claim in bout.exchange.said("total", "versus", "sum"):
        own = [
            figure
            for figure in (claim.value, *claim.terms[: claim.kind == "versus"])
            if figure and not (other and other.could_be(figure))
        ]
        if (
            claim.at.speaker == total.roll.speaker
            and len(own) == 1
            and total.highest < own[0] <= total.highest + 60
            and (claim.plain or claim.kind != "total")
        ):
            return claim
    return None


def _corrected(play: Play, bout: Bout, claim: Claim) -> Message | None:
    """The line on which its author or the referee went back on a claim."""
    for later in bout.exchange.claims:
        entitled = later.at.speaker == claim.at.speaker or later.at.speaker in play.facts.referees
        if (
            later.at.index > claim.at.index
            and entitled
            and later.kind in ("take_back", "sorry", "refusal", "grant", "no_critical")
        ):
            return later.at
    return None


def _check_critical(play: Play, bout: Bout) -> None:
    exchange = bout.exchange
    lowest = play.numbers["critical"]
    if has(play, bout.attacker, exchange.attack, "claws") is not False:
        lowest = play.numbers["claws_critical"]
    naturals = [total.natural for _, total, _ in _sides(bout)]
    if any(natural >= lowest or natural <= play.numbers["claws_fumble"] for natural in naturals):
        return
    claim = next(
        (c for c in exchange.said("critical") if c.at.index > bout.attack.roll.index), None
    )
    if claim is None or exchange.said("no_critical") and not _insists(exchange, claim):
        return
    total = next((t for _, t, _ in _sides(bout) if t.roll.speaker == claim.at.speaker), None)
    if total is None or (
        total.highest < play.numbers["critical"]
        and not exchange.late_precision
        and not (total.natural > 85 and claim.plain and claim.who is None)
    ):
        return
    message = say.FALSE_CRITICAL(total=total.text, natural=total.natural, lowest=lowest)
    actor = bout.attacker.name if total is bout.attack else claim.speaker
    play.accuse(
        "false-critical",
        actor,
        claim.at,
        message,
        [total.roll],
        leave=_corrected(play, bout, claim),
    )
    if bout.victim and total is bout.attack:
        # The table may or may not have played it; either way the victim's pool is now unknown.
        bout.victim.adrift = bout.victim.had_hand = True


def _insists(exchange: Exchange, claim: Claim) -> bool:
    last = exchange.said("critical", "no_critical")[-1]
    return last.kind == "critical" and last.at.speaker == claim.at.speaker
