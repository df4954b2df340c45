"""Judges each fight of a source, and says how far the verdict can be trusted."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import Finding, Message, Replay, Severity, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import Book
from sel_audit.games.sel.house_rules import POOL, HouseRule
from sel_audit.games.sel.old_journal import Journal
from sel_audit.games.sel.old_search import judge
from sel_audit.games.sel.rules.dispatch import play_move
from sel_audit.games.sel.rules.facts import OPENING_CALL, Facts, facts_of
from sel_audit.games.sel.rules.play import snapshot
from sel_audit.games.sel.rules.state import Fighter, Table
from sel_audit.games.sel.setting import Setting, settings_of

# Past any of these, the table has more likely been misread than at fault.
_LEAST_UNDERSTOOD = 0.6  # of the dice
_MOST_INFERRED = 0.6  # of the attacks
_MOST_FAULTS = 4  # or one for every three attacks, if that is more


def replay(messages: Iterable[Message], settings: Settings) -> Iterator[Replay]:
    book = Book(settings)
    veterans: dict[str, Fighter] = {}  # cooldowns outlast a fight
    for setting in settings_of(messages, book):
        yield _judge(setting, book, veterans)


def _judge(setting: Setting, book: Book, veterans: dict[str, Fighter]) -> Replay:
    script, facts = setting.script, facts_of(setting, book)
    fighters = {name: _fighter(name, facts, veterans.get(name)) for name in script.fighters}
    start = Table(fighters, sealed=OPENING_CALL in facts.sealed_calls)
    table, journal = judge(start, script.moves, partial(play_move, facts))
    veterans.update(table.fighters)
    findings = journal.findings
    if why := _why_lost(setting, journal):
        findings = [_as_doubt(finding, why) for finding in findings]
    return Replay(
        messages=setting.messages,
        steps=tuple(journal.steps),
        findings=(*findings, *(_house_rule(rule, setting, book) for rule in setting.house_rules)),
        fighters=snapshot(table),
        rounds=table.round,
        winner=_winner(table, setting),
        referee=setting.cast.referee,
        unread=tuple(script.unread),
        unchecked=tuple(_unchecked(setting)),
    )


def _fighter(name: str, facts: Facts, before: Fighter | None) -> Fighter:
    sheet = facts.terms.sheets[name]
    fighter = Fighter(name, facts.pool, sheet.hp, stance=sheet.stance, opened_with=facts.pool)
    if before:
        fighter.last_cast, fighter.runes = before.last_cast, before.runes
    return fighter


def _winner(table: Table, setting: Setting) -> str | None:
    """The last fighter standing; or the last side, where the sheets give sides."""
    standing = [name for name, fighter in table.fighters.items() if fighter.standing]
    if len(standing) == len(table.fighters):
        return None
    sides = {setting.terms.sheets[name].side for name in standing}
    return standing[0] if len(standing) == 1 else sides.pop() if len(sides) == 1 else None


def _why_lost(setting: Setting, journal: Journal) -> Text | None:
    attacks = [exchange.attack for exchange in setting.script.exchanges]
    inferred = sum(deed.inferred for deed in attacks)
    if inferred > max(2, len(attacks) * _MOST_INFERRED):
        return say.MOSTLY_INFERRED(inferred=inferred, attacks=len(attacks))
    dice = sum(message.roll is not None for message in setting.messages)
    understood = sum(len(step.rolls) for step in journal.steps)
    faults = sum(finding.severity is Severity.VIOLATION for finding in journal.findings)
    if understood < dice * _LEAST_UNDERSTOOD or faults > max(_MOST_FAULTS, len(attacks) / 3):
        return say.LIKELY_MISREAD()
    return None


def _as_doubt(finding: Finding, why: Text) -> Finding:
    if finding.severity is not Severity.VIOLATION or finding.rule == "forged-roll":
        return finding
    return replace(finding, severity=Severity.DOUBT, settle=why)


def _house_rule(rule: HouseRule, setting: Setting, book: Book) -> Finding:
    """One doubt that names the setting; a note, if the referee laid it down."""
    if rule.setting == POOL:
        code, key = "wrong-balance", POOL
        message = say.HOUSE_POOL(value=rule.value, usual=book.numbers[POOL])
    else:
        code, key = "wrong-cost", f"[costs] {rule.setting}"
        action, usual = say.name_of(rule.setting), book.costs[rule.setting]
        message = say.HOUSE_PRICE(action=action, value=rule.value, usual=usual)
    ruled = rule.announced and rule.at.speaker in setting.cast.referees
    return Finding(
        code,
        Severity.NOTE if ruled else Severity.DOUBT,
        setting.cast.character(rule.at.speaker or ""),
        rule.at,
        message,
        round=1,
        settle=say.WRITE_SETTING(key=f"{key} = {rule.value}"),
    )


def _unchecked(setting: Setting) -> Iterator[Text]:
    exchanges, terms = setting.script.exchanges, setting.terms
    wounded = {exchange.victim for exchange in exchanges if exchange.wound_rolls}
    if bare := [name for name, s in terms.sheets.items() if name in wounded and not s.armour]:
        yield say.NO_ARMOUR(names=", ".join(bare))
    if "shot" not in terms.thresholds and any(e.attack.action == "shot" for e in exchanges):
        yield say.NO_THRESHOLD()
    if any(e.attack.action == "spell" and e.attack.at.time is None for e in exchanges):
        yield say.NO_CLOCK()
    if setting.vague:
        yield say.NO_CREATURE_SHEETS()
