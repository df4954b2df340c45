"""What holds for a whole fight, whichever way its lines are read."""

from bisect import bisect
from collections import Counter
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from sel_audit.events import GROUP_CHANNELS, Act, Channel, Message, Transcript
from sel_audit.games.sel.book import POOL, Book
from sel_audit.games.sel.rules.binding.moves import Clash, Contest, Exchange, Pay, Row, Said, Script
from sel_audit.games.sel.rules.house_rules import HouseRule, house_rules, is_in_mid_fight
from sel_audit.games.sel.rules.sheets import Terms, terms_of
from sel_audit.games.sel.statements import Deed
from sel_audit.replay.journal import Answers
from sel_audit.replay.roster import Roster

OPENING_CALL = -1  # the fight's start stands for a call of round 1
_TABLE_TALK = (*GROUP_CHANNELS, Channel.CHAT, Channel.POST)
_REGULAR = 3  # lines
_QUOTED_WITHIN = 6  # lines


class Facts(Struct, dict=True):
    book: Book
    script: Script
    terms: Terms
    costs: dict[str, int]
    pool: int
    house_rules: list[HouseRule]
    repricings: list[Act]  # prices set in mid-fight
    roster: Roster
    rows: dict[int, Row]  # by their line's index
    played: dict[Deed, Exchange | None]
    guessed: dict[int, Deed]  # by their die's index: attacks that no word declares
    opening_ends: int  # the index of the first die
    vague: set[str]  # creatures that the log does not tell apart
    sealed_calls: set[int]  # by index: round calls whose next one bears the next number
    calls: list[int]  # the indices of the numbered ones
    last_call: int | None
    balances: dict[Deed, int]  # what its author said was left after it

    @cached_property
    def overseers(self) -> set[str]:
        """The referees; with none known, those who talk and do not fight."""
        return self.roster.referees or _onlookers(self.script, self.roster)

    @cached_property
    def last_active(self) -> dict[str, int]:
        """The index of each fighter's last deed."""
        return _last_active(self.script)

    @cached_property
    def spoke(self) -> dict[str, list[int]]:
        """By fighter: the indices of their lines that declare nothing."""
        return _spoke(self.script, self.roster)

    def dice_near(self, line: Message) -> set[int]:
        """The values that someone may be quoting there."""
        rows = (self.rows.get(index) for index in range(line.index - _QUOTED_WITHIN, line.index))
        return {row.message.roll.value for row in rows if row and row.message.roll}

    def is_sealed(self, line: Message) -> bool:
        """Whether it lies between two rounds whose numbers follow each other."""
        return self.calls[bisect(self.calls, line.index) - 1] in self.sealed_calls

    def repricing(self, action: str, line: Message) -> Act | None:
        earlier = (act for act in reversed(self.repricings) if act.at.index < line.index)
        return next((act for act in earlier if act.word("action") == action), None)

    def pool_of(self, name: str) -> int:
        return self.terms.sheets[name].pa or self.pool

    def waited_in_silence(self, name: str, since: int, until: int) -> bool:
        """Whether a fighter who plays later said nothing that could hide a move."""
        lines = self.spoke[name]
        return (
            bisect(lines, since) == bisect(lines, until) and self.last_active.get(name, 0) > until
        )


def facts_of(
    transcript: Transcript, script: Script, book: Book, roster: Roster, answers: Answers
) -> Facts:
    rules = house_rules(transcript, script, book, answers)
    house = {rule.setting: rule.value for rule in rules}
    unsure = {act.actor for act in transcript.of_kind("creature") if not act.is_sure}
    played = {
        m.deed: getattr(m, "exchange", None) for m in script.moves if isinstance(m, (Pay, Contest))
    }
    start = script.dice[0].at.index if script.dice else 0
    calls = [(OPENING_CALL, 1)] + [
        (move.claim.at.index, move.claim.value)
        for move in script.moves
        if isinstance(move, Said) and move.claim.kind == "round" and move.claim.value
    ]
    return Facts(
        book=book,
        script=script,
        terms=terms_of(transcript, script.fighters, book, roster),
        costs=book.costs | house,
        pool=house.get(POOL, book.numbers[POOL]),
        house_rules=rules,
        repricings=[
            act
            for act in transcript.of_kind("house")
            if is_in_mid_fight(act, script) and act.number("price") is not None
        ],
        played=played,
        guessed={deed.at.index: deed for deed in played if deed.inferred},
        opening_ends=start,
        roster=roster,
        rows={row.message.index: row for row in script.lines},
        vague={name for name in script.fighters if name in unsure},
        sealed_calls={at for (at, now), (_, later) in pairwise(calls) if 0 <= later - now <= 1},
        calls=[at for at, _ in calls],
        last_call=calls[-1][0] if len(calls) > 2 else None,
        balances=_balances(script),
    )


def _onlookers(script: Script, roster: Roster) -> set[str]:
    """Whoever runs a fight speaks before its first blow, or speaks of the play."""
    first_blow = min((exchange.attack.at.index for exchange in script.exchanges), default=0)
    talk = [row for row in script.lines if row.message.channel in _TABLE_TALK]
    lines = Counter(row.message.speaker for row in talk)
    running = (
        row.message.speaker
        for row in talk
        if row.message.index < first_blow or row.claims("round", "refusal", "grant", "hp")
    )
    regulars = (speaker for speaker in running if speaker and lines[speaker] >= _REGULAR)
    return {speaker for speaker in regulars if roster.character(speaker) not in script.fighters}


def _balances(script: Script) -> dict[Deed, int]:
    latest: dict[str, Deed] = {}
    balances = {}
    for move in script.moves:
        if isinstance(move, Pay):
            latest[move.deed.actor] = move.deed
        elif isinstance(move, Said) and move.who in latest and move.claim.kind == "balance":
            balances[latest.pop(move.who)] = move.claim.value or 0
    return balances


def _spoke(script: Script, roster: Roster) -> dict[str, list[int]]:
    """The referee may speak for anyone."""
    declarations = {move.deed.at.index for move in script.moves if isinstance(move, Pay)}
    spoke: dict[str, list[int]] = {name: [] for name in script.fighters}
    for message in (row.message for row in script.lines):
        speaker = message.speaker
        if not speaker or message.roll or message.index in declarations:
            continue
        for name in spoke if speaker in roster.referees else [roster.character(speaker)]:
            spoke.get(name, []).append(message.index)
    return spoke


def _last_active(script: Script) -> dict[str, int]:
    last: dict[str, int] = {}
    for move in script.moves:
        if isinstance(move, Pay):
            last[move.deed.actor] = move.deed.at.index
        elif isinstance(move, Said) and move.who and move.claim.kind in ("pass", "delay"):
            last[move.who] = move.claim.at.index
        elif isinstance(move, Clash) and move.exchange.victim:
            last.setdefault(move.exchange.victim, move.exchange.attack.at.index)
    return last
