"""Plays one transcript by the SEL's rules."""

from collections.abc import Iterator
from functools import partial

from sel_audit.campaign import Settings
from sel_audit.events import Act, Finding, Profile, Replay, Severity, Text, Transcript
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import POOL, book_of
from sel_audit.games.sel.rules.binding.binder import bind
from sel_audit.games.sel.rules.binding.moves import Contest, Initiative, Pay, Script
from sel_audit.games.sel.rules.citing import with_citations
from sel_audit.games.sel.rules.dispatch import play_move
from sel_audit.games.sel.rules.facts import OPENING_CALL, Facts, facts_of
from sel_audit.games.sel.rules.house_rules import HouseRule
from sel_audit.games.sel.rules.play import snapshot
from sel_audit.games.sel.rules.state import Fighter, Table
from sel_audit.games.sel.rules.suspicions import with_suspicions
from sel_audit.replay import readings
from sel_audit.replay.journal import answers_of
from sel_audit.replay.roster import Roster
from sel_audit.replay.sureness import Sureness

_PROMPT = 40  # lines from the initiative to a first attack


def judge(transcript: Transcript, settings: Settings) -> Replay | None:
    book, roster = book_of(settings), Roster.of(settings.campaign, transcript)
    script, answers = bind(transcript, book, roster), answers_of(transcript)
    if not _is_a_fight(script):
        return None
    facts = facts_of(transcript, script, book, roster, answers)
    earlier = transcript.of_kind("cast_before")
    fighters = {name: _fighter(name, facts, earlier) for name in script.fighters}
    start = Table(fighters, sealed=OPENING_CALL in facts.sealed_calls)
    table, journal = readings.judge(start, script.moves, partial(play_move, facts), answers)
    findings = [with_citations(f, facts) for f in with_suspicions(journal.findings, facts)]
    findings += (_house_rule(rule, facts) for rule in facts.house_rules)
    winners = _winners(table, facts)
    sides = {facts.terms.sheets[name].side for name in winners}
    return Replay(
        messages=transcript.messages,
        steps=tuple(journal.steps),
        findings=tuple(findings),
        fighters=snapshot(table),
        rounds=table.round,
        winner=winners[0] if len(winners) == 1 else sides.pop() if winners else None,
        winners=winners,
        ending=_ending(table) if winners else None,
        referee=roster.referee,
        unread=tuple(script.unread),
        unchecked=tuple(_unchecked(facts)),
        dice=tuple(script.dice),
        moves=tuple(_moves(script)),
        carried=(*(act for act in earlier if act.actor not in fighters), *_casts(table, facts)),
        house={rule.setting: rule.value for rule in facts.house_rules},
        profiles={
            name: Profile(
                s.side, None, max(s.armour, default=None), tuple(dict.fromkeys(s.weapons))
            )
            for name, s in facts.terms.sheets.items()
        },
    )


def _is_a_fight(script: Script) -> bool:
    """Dice games and loot rolls have dice too, but no declared attack that a die answers."""
    exchanges = script.exchanges
    contests = sum(isinstance(move, Contest) and bool(move.deed.numbers) for move in script.moves)
    named = [e.attack.sureness for e in exchanges if not (e.attack.is_guess or e.attack.vague)]
    defended = [e.defence for e in exchanges if e.defence]
    wounded = any(exchange.wound_rolls and exchange.rolls for exchange in exchanges)
    firm = contests + max(
        sum(sureness >= Sureness.LIKELY for sureness in named),
        sum(defence.action != "defend" for defence in defended),
    )
    initiatives = [m.rolls for m in script.moves if isinstance(m, Initiative) and len(m.rolls) > 1]
    if initiatives:
        # Long after a bet on two d20s, one sentence of a story and a stray die prove nothing.
        is_prompt = any(
            e.attack.at.index - initiatives[-1][-1][1].index <= _PROMPT for e in exchanges
        )
        is_borne_out = is_prompt or len(exchanges) > 1 or wounded or defended
        return bool(firm or (named and is_borne_out) or (wounded and defended))
    return firm > 1 or bool((firm or len(named) > 1) and (wounded or contests or defended))


def _fighter(name: str, facts: Facts, earlier: list[Act]) -> Fighter:
    sheet, pool = facts.terms.sheets[name], facts.pool_of(name)
    fighter = Fighter(name, pool, sheet.hp, stance=sheet.stance, opened_with=pool)
    for act in (act for act in earlier if act.actor == name):
        if spell := act.word("spell"):
            fighter.last_cast = fighter.last_cast | {spell: act.at}
        fighter.runes += (act.at,) * min(act.number("runes") or 0, facts.book.numbers["runes"])
    return fighter


def _casts(table: Table, facts: Facts) -> Iterator[Act]:
    """Cooldowns outlast a fight."""
    for name, fighter in table.fighters.items():
        for spell, at in fighter.last_cast.items():
            known = facts.book.spells.get(spell)
            if known and (known.trait("cooldown") or spell in facts.terms.cooldowns):
                yield Act(at, "cast_before", name, figures={"spell": spell})
        for at in dict.fromkeys(fighter.runes):
            yield Act(at, "cast_before", name, figures={"runes": fighter.runes.count(at)})


def _winners(table: Table, facts: Facts) -> tuple[str, ...]:
    """The last fighter standing; or the whole of the last side, where sides are known."""
    sheets, first_blood = facts.terms.sheets, facts.terms.first_blood
    standing = [n for n, f in table.fighters.items() if f.standing and not (first_blood and f.bled)]
    side_of = {name: sheets[name].side for name in table.fighters}
    side_of = side_of if any(side_of.values()) else facts.script.sides
    sides = {side_of[name] for name in standing}
    if len(standing) == len(table.fighters) or len(sides) != 1:
        return ()
    if side := sides.pop():
        return tuple(name for name in table.fighters if side_of[name] == side)
    return tuple(standing) if len(standing) == 1 else ()


def _ending(table: Table) -> str:
    fighters = table.fighters.values()
    if any(fighter.left for fighter in fighters):
        return "forfeit"
    return "knockout" if any(fighter.out for fighter in fighters) else "decision"


def _house_rule(rule: HouseRule, facts: Facts) -> Finding:
    """One doubt that names the setting; a note, if the referee laid it down."""
    book, speaker = facts.book, rule.at.speaker or ""
    if rule.setting == POOL:
        code, message = "wrong-balance", say.HOUSE_POOL(value=rule.value, usual=book.numbers[POOL])
    else:
        action, usual = say.name_of(rule.setting), book.costs[rule.setting]
        code, message = "wrong-cost", say.HOUSE_PRICE(action=action, value=rule.value, usual=usual)
    ruled = rule.announced and speaker in facts.roster.referees
    return Finding(
        code,
        Severity.NOTE if ruled else Severity.VIOLATION,
        facts.roster.character(speaker),
        rule.at,
        message,
        round=1,
        settle=rule.question.text,
        cites=(rule.announced,) if rule.announced else (),
        opens=(rule.question,),
    )


def _moves(script: Script) -> Iterator[tuple[Act, ...]]:
    """Each attack with its defence, its dice and what was said of them; each other action alone."""
    dice = {die.at.index: die for die in script.dice}
    for move in script.moves:
        if isinstance(move, Contest):
            yield (*move.deed.acts, *(dice[roll.index] for roll in move.rolls))
        elif isinstance(move, Pay) and move.exchange and move.deed is move.exchange.attack:
            exchange = move.exchange
            rolls = (*exchange.rolls, *exchange.defence_rolls, *exchange.wound_rolls)
            yield (
                *move.deed.acts,
                *(dice[roll.index] for roll in rolls),
                *(exchange.defence.acts if exchange.defence else ()),
                *(claim.act for claim in exchange.claims if claim.act),
            )
        elif isinstance(move, Pay) and not move.exchange:
            yield move.deed.acts


def _unchecked(facts: Facts) -> Iterator[Text]:
    exchanges, terms = facts.script.exchanges, facts.terms
    wounded = {exchange.victim for exchange in exchanges if exchange.wound_rolls}
    if bare := [name for name, s in terms.sheets.items() if name in wounded and not s.armour]:
        yield say.NO_ARMOUR(names=", ".join(bare))
    if "shot" not in terms.thresholds and any(e.attack.action == "shot" for e in exchanges):
        yield say.NO_THRESHOLD()
    if any(e.attack.action == "spell" and e.attack.at.time is None for e in exchanges):
        yield say.NO_CLOCK()
    if facts.vague:
        yield say.NO_CREATURE_SHEETS()
