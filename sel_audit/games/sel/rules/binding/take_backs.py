"""Slips mended at the table: a player's take-back or apology, a referee's refusal or grant."""

from sel_audit.events import Message
from sel_audit.games.sel.book import CONTESTS
from sel_audit.games.sel.rules.binding.moves import Exchange, Row, Said
from sel_audit.games.sel.rules.binding.pending import Pending
from sel_audit.games.sel.statements import THEY, YOU, Claim, Deed
from sel_audit.replay.dice import is_fair, roll_of
from sel_audit.replay.sureness import Sureness

MENDS = frozenset({"take_back", "sorry", "refusal", "grant"})
_REACH = 7  # lines


def mend(pending: Pending, claim: Claim) -> None:
    if claim.kind == "sorry":
        if not _concedes(pending, claim):
            return
        _regret(pending, claim)
    elif pending.is_referee:
        _rule(pending, claim)
    elif claim.kind == "take_back":
        _regret(pending, claim)
    elif claim.kind == "grant":
        return  # an opponent grants nothing
    if pending.exchange and not _play_has_moved_on(pending, pending.exchange):
        pending.exchange.claims.append(claim)


def _play_has_moved_on(pending: Pending, exchange: Exchange) -> bool:
    """Whether a new attack was declared since the exchange's dice, and is about to be rolled."""
    deeds = pending.last_deeds.values()
    later = (deed for deed in deeds if deed.at.index > exchange.last_die and not deed.undone)
    return any(pending.is_attack(deed) and pending.next_is_d100(deed.at.speaker) for deed in later)


def last_other_speaker(pending: Pending, playing: str | None = None) -> str | None:
    speakers = (line.message.speaker for line in pending.behind(_REACH))
    others = (speaker for speaker in speakers if speaker and speaker != pending.speaker)
    return next((s for s in others if playing in (None, pending.roster.character(s))), None)


def _recent(pending: Pending, speaker: str) -> list[Message]:
    """A speaker's latest lines, back to their last deed."""
    messages, last = [], pending.last_deeds.get(speaker)
    for line in (pending.line, *pending.behind(_REACH)):
        if line.message.speaker == speaker:
            messages.append(line.message)
            if last and last.at is line.message:
                break
    return messages


def _concedes(pending: Pending, claim: Claim) -> bool:
    """An apology mends only when it stands alone or answers an objection."""
    acts = any(
        d.sureness >= Sureness.LIKELY and d.action not in CONTESTS for d in pending.line.deeds
    )
    if not acts:
        return claim.plain
    before = next(pending.behind(1), None)
    return bool(before and before.message.speaker != pending.speaker and _objects(before))


def _regret(pending: Pending, claim: Claim) -> None:
    """The speaker takes back, or owns up to, what they last said or did."""
    recent, deed = _recent(pending, pending.speaker), pending.last_deeds.get(pending.speaker)
    declared_at = deed.at if deed else None
    if deed and _stands_anyway(pending, deed):
        recent = [message for message in recent if not message.roll and message is not deed.at]
    for message in recent:
        if message is not claim.at or message is declared_at:
            pending.mended[message.index] = claim.at
    if deed and deed.at in recent and claim.kind != "sorry" and _is_last_word(pending, deed):
        deed.undone = claim.at


def _rolled(pending: Pending, deed: Deed) -> Exchange | None:
    exchange = pending.exchange
    return exchange if exchange and exchange.attack is deed and exchange.rolls else None


def _stands_anyway(pending: Pending, deed: Deed) -> bool:
    """One cannot wish away a bad roll: an attack that was played out falls only to an objection."""
    exchange = _rolled(pending, deed)
    if not exchange or not is_fair(exchange.rolls[-1], pending.book.numbers["die"]):
        return False
    if any(
        line.message.speaker != pending.speaker and _objects(line)
        for line in pending.since(deed.at)
    ):
        return False
    first = exchange.rolls[0]
    went_on = any(
        ln.message.speaker == pending.speaker and ln.statements for ln in pending.since(first)
    )
    fumbled = roll_of(first).value <= pending.book.numbers["fumble"]
    return fumbled or went_on or bool(exchange.wound_rolls) or pending.next_is_d100(pending.speaker)


def _objects(line: Row) -> bool:
    return line.holds("objects")


def _is_last_word(pending: Pending, deed: Deed) -> bool:
    """Whether it is the deed that is withdrawn, and not a die or a figure given since."""
    if exchange := _rolled(pending, deed):
        commented = any(
            claim.at.speaker == deed.at.speaker and claim.kind not in MENDS
            for claim in exchange.claims
        )
        fair = is_fair(exchange.rolls[0], pending.book.numbers["die"])
        return fair and len(exchange.rolls) == 1 and not commented
    return not any(isinstance(s, Claim) and s.value is not None for s in pending.line.statements)


def _rule(pending: Pending, claim: Claim) -> None:
    """The referee grants or refuses: it bears on the player named, or on the last who spoke."""
    named = None if claim.who in (YOU, THEY, claim.speaker) else claim.who
    speaker = last_other_speaker(pending, playing=named)
    if claim.kind == "grant":
        who = named or (pending.roster.character(speaker) if speaker else None)
        # Unless it names someone or answers their words, it is for whoever plays next.
        is_after_a_die = any(line.message.roll for line in pending.behind(1))
        pending.grants[None if is_after_a_die and not named else who] = claim.at
        pending.moves.append(Said(claim, who, pending.exchange, by_referee=True))
        if pending.exchange:
            pending.exchange.may_reroll = True
    if speaker:
        _rule_on(pending, claim, speaker)
    # An unaddressed "I let it pass" answers the objector, and bears on the move objected to.
    actor = pending.exchange.attack.at.speaker if pending.exchange else None
    if claim.kind == "grant" and not named and actor and actor not in (speaker, pending.speaker):
        before = next(pending.behind(1), None)
        if before and _objects(before):
            _rule_on(pending, claim, actor)


def _rule_on(pending: Pending, claim: Claim, speaker: str) -> None:
    recent, deed = _recent(pending, speaker), pending.last_deeds.get(speaker)
    pending.mended.update((message.index, claim.at) for message in recent)
    if deed and deed.at in recent:
        if claim.kind == "grant":
            deed.leave = claim.at
            if any(exchange.attack is deed for exchange in pending.declared.get(speaker, ())):
                pending.use_grant(deed.actor)
        elif recent[0] is deed.at or _is_last_word(pending, deed):
            deed.undone = claim.at
