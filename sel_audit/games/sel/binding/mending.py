"""Slips mended at the table: a player's take-back or apology, a referee's refusal or grant."""

from sel_audit.events import Channel, Message
from sel_audit.french.clauses import THEY, YOU
from sel_audit.french.lexicon import NAME
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.floor import Floor
from sel_audit.games.sel.binding.moves import Exchange, Said
from sel_audit.games.sel.book import CONTESTS
from sel_audit.games.sel.reading.lines import Line
from sel_audit.games.sel.reading.statements import Claim, Deed
from sel_audit.replay.dice import is_fair, roll_of

MENDS = frozenset({"take_back", "sorry", "refusal", "grant"})
_OBJECTION = frozenset(
    {"refusal", "negation", "take_back", "supposing", "you", "pass"}
    | {"pa", "left", "critical", "fumble", "cooldown"}
)
_REACH = 7  # lines
_SHORT_LINE = 14  # tokens


def mend(floor: Floor, claim: Claim) -> None:
    if claim.kind == "sorry":
        if not _concedes(floor, claim):
            return
        _regret(floor, claim)
    elif floor.is_referee:
        _rule(floor, claim)
    elif claim.kind == "take_back":
        _regret(floor, claim)
    elif claim.kind == "grant":
        return  # an opponent grants nothing
    if floor.exchange and not _play_has_moved_on(floor, floor.exchange):
        floor.exchange.claims.append(claim)


def _play_has_moved_on(floor: Floor, exchange: Exchange) -> bool:
    """Whether a new attack was declared since the exchange's dice, and is about to be rolled."""
    deeds = floor.last_deeds.values()
    later = (deed for deed in deeds if deed.at.index > exchange.last_die and not deed.undone)
    return any(floor.is_attack(deed) and floor.next_is_d100(deed.at.speaker) for deed in later)


def last_other_speaker(floor: Floor, playing: str | None = None) -> str | None:
    speakers = (line.message.speaker for line in floor.behind(_REACH))
    others = (speaker for speaker in speakers if speaker and speaker != floor.speaker)
    return next((s for s in others if playing in (None, floor.cast.character(s))), None)


def _recent(floor: Floor, speaker: str) -> list[Message]:
    """A speaker's latest lines, back to their last deed."""
    messages, last = [], floor.last_deeds.get(speaker)
    for line in (floor.line, *floor.behind(_REACH)):
        if line.message.speaker == speaker:
            messages.append(line.message)
            if last and last.at is line.message:
                break
    return messages


def _concedes(floor: Floor, claim: Claim) -> bool:
    """An apology mends only when it stands alone or answers an objection."""
    acts = any(d.sureness >= Sureness.LIKELY and d.action not in CONTESTS for d in floor.line.deeds)
    if not acts:
        return claim.plain or len(floor.line.tokens) < _SHORT_LINE
    before = next(floor.behind(1), None)
    return bool(before and before.message.speaker != floor.speaker and _objects(before))


def _regret(floor: Floor, claim: Claim) -> None:
    """The speaker takes back, or owns up to, what they last said or did."""
    recent, deed = _recent(floor, floor.speaker), floor.last_deeds.get(floor.speaker)
    declared_at = deed.at if deed else None
    if deed and _stands_anyway(floor, deed):
        recent = [message for message in recent if not message.roll and message is not deed.at]
    for message in recent:
        if message is not claim.at or message is declared_at:
            floor.mended[message.index] = claim.at
    if deed and deed.at in recent and claim.kind != "sorry" and _is_last_word(floor, deed):
        deed.undone = claim.at


def _rolled(floor: Floor, deed: Deed) -> Exchange | None:
    exchange = floor.exchange
    return exchange if exchange and exchange.attack is deed and exchange.rolls else None


def _stands_anyway(floor: Floor, deed: Deed) -> bool:
    """One cannot wish away a bad roll: an attack that was played out falls only to an objection."""
    exchange = _rolled(floor, deed)
    if not exchange or not is_fair(exchange.rolls[-1], floor.book.numbers["die"]):
        return False
    if any(
        line.message.speaker != floor.speaker and _objects(line) for line in floor.since(deed.at)
    ):
        return False
    first = exchange.rolls[0]
    went_on = any(
        ln.message.speaker == floor.speaker and ln.statements for ln in floor.since(first)
    )
    fumbled = roll_of(first).value <= floor.book.numbers["fumble"]
    return fumbled or went_on or bool(exchange.wound_rolls) or floor.next_is_d100(floor.speaker)


def _objects(line: Line) -> bool:
    return line.message.channel is not Channel.EMOTE and any(
        token.kind in _OBJECTION or token.value == "?" for token in line.tokens
    )


def _is_last_word(floor: Floor, deed: Deed) -> bool:
    """Whether it is the deed that is withdrawn, and not a die or a figure given since."""
    if exchange := _rolled(floor, deed):
        commented = any(
            claim.at.speaker == deed.at.speaker and claim.kind not in MENDS
            for claim in exchange.claims
        )
        fair = is_fair(exchange.rolls[0], floor.book.numbers["die"])
        return fair and len(exchange.rolls) == 1 and not commented
    return not any(isinstance(s, Claim) and s.value is not None for s in floor.line.statements)


def _rule(floor: Floor, claim: Claim) -> None:
    """The referee grants or refuses: it bears on the player named, or on the last who spoke."""
    named = _addressee(floor, claim)
    speaker = last_other_speaker(floor, playing=named)
    if claim.kind == "grant":
        who = named or (floor.cast.character(speaker) if speaker else None)
        floor.grants[who] = claim.at
        floor.moves.append(Said(claim, who, floor.exchange, by_referee=True))
        if floor.exchange:
            floor.exchange.may_reroll = True
    if speaker:
        _rule_on(floor, claim, speaker)
    # An unaddressed "I let it pass" answers the objector, and bears on the move objected to.
    actor = floor.exchange.attack.at.speaker if floor.exchange else None
    if claim.kind == "grant" and not named and actor and actor not in (speaker, floor.speaker):
        before = next(floor.behind(1), None)
        if before and _objects(before):
            _rule_on(floor, claim, actor)


def _rule_on(floor: Floor, claim: Claim, speaker: str) -> None:
    recent, deed = _recent(floor, speaker), floor.last_deeds.get(speaker)
    floor.mended.update((message.index, claim.at) for message in recent)
    if deed and deed.at in recent:
        if claim.kind == "grant":
            deed.leave = claim.at
            if any(exchange.attack is deed for exchange in floor.declared.get(speaker, ())):
                floor.use_grant(deed.actor)
        elif recent[0] is deed.at or _is_last_word(floor, deed):
            deed.undone = claim.at


def _addressee(floor: Floor, claim: Claim) -> str | None:
    if claim.who not in (None, YOU, THEY, claim.speaker):
        return claim.who
    theirs = (claim.speaker, *floor.characters())
    names = (token.value for token in floor.line.tokens if token.kind == NAME)
    return next((name for name in names if name not in theirs), None)
