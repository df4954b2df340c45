"""Help for the referee: what a fighter may do, and a first campaign file."""

from collections.abc import Iterable

from sel_audit.campaign import Campaign, Character, Settings, Spell
from sel_audit.events import FighterState, Message, Phrase, Text
from sel_audit.games.sel import wording as say
from sel_audit.games.sel.book import POOL, book_of
from sel_audit.games.sel.read.transcripts import read
from sel_audit.games.sel.rules.judging import judge
from sel_audit.games.sel.rules.sheets import Terms, terms_of
from sel_audit.replay.roster import Roster

PRICED = Phrase("{action} ({cost} PA)", "{action} ({cost} PA)")
INSTANT = Phrase("instant spell", "sort instantané")
LONGER_CAST = Phrase("begin a longer spell", "commencer un sort plus long")
STANCE = Phrase("change stance", "changer de posture")
_OFFERED = ("charge", "melee", "shot", "throw", "disarm", "feint", "arc", "snap_shot", "item")


def legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    if state.out:
        return []
    pool, costs = state.pa or 0, settings.costs
    neutral = state.stance == say.STANCES["neutral_stance"]
    prices = [
        (say.name_of(action), costs[action])
        for action in _OFFERED
        if not (neutral and action in ("melee", "charge"))
    ]
    prices += [(say.name_of(n), home.cost) for n, home in settings.campaign.actions.items()]
    prices += [(INSTANT(), costs["instant_spell"] * (1 + (state.fatigue or 0)))]
    prices += [(STANCE(), costs["combat_stance"])]
    moves = [PRICED(action=action, cost=cost) for action, cost in prices if cost <= pool]
    if pool:
        moves += [LONGER_CAST(), say.name_of("move"), say.name_of("delay")]
    if 0 < pool < settings.numbers["sigh_below"]:
        moves.append(say.name_of("sigh"))
    if state.stance != say.STANCES["berserker_stance"]:
        moves += [say.name_of("dodge"), say.name_of("parry")]
    return moves


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    book = book_of(settings)
    referees: set[str] = set()
    characters: dict[str, Character] = {}
    spells: dict[str, Spell] = {}
    house: dict[str, int] = {}
    for transcript in read(messages, settings):
        if (replay := judge(transcript, settings)) is None:
            continue
        roster = Roster.of(settings.campaign, transcript)
        terms = terms_of(transcript, [fighter.name for fighter in replay.fighters], book, roster)
        referees |= roster.referees
        characters |= _characters(terms, roster)
        house |= replay.house
        spells |= {n: Spell(cast, terms.cooldowns.get(n)) for n, cast in terms.cast_times.items()}
    return Campaign(
        rules="sel",
        referees=tuple(sorted(referees)),
        pa=house.pop(POOL, None),
        costs=house,
        characters=characters,
        spells=spells,
    )


def _characters(terms: Terms, roster: Roster) -> dict[str, Character]:
    players = {name: speaker for speaker in roster.speakers for name in roster.played_by(speaker)}
    return {
        name: Character(
            player=players.get(name),
            hp=sheet.hp,
            armour=sheet.armour[0] if len(set(sheet.armour)) == 1 else None,
        )
        for name, sheet in terms.sheets.items()
    }
