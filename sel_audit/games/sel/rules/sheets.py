"""Sheet values and table settings: from the campaign file, or else from the transcript."""

from collections.abc import Sequence

from msgspec import Struct

from sel_audit.campaign import Character
from sel_audit.events import Act, Transcript
from sel_audit.games.sel.book import Book
from sel_audit.replay.roster import Roster


class Sheet(Struct):
    hp: int | None = None
    pa: int | None = None
    armour: tuple[int, ...] = ()  # every value stated: each check takes the most favourable
    weapons: tuple[str, ...] = ()  # kinds, and grips
    shield: bool | None = None
    stance: str | None = None
    side: str | None = None
    runes: int | None = None
    tireless: bool = False
    surprised: bool = False
    acts: dict[str, Act] = {}  # by role: the act that gave the value in force


class Terms(Struct):
    """What the table agreed on, with the campaign file over it."""

    sheets: dict[str, Sheet]
    weapon_rules: bool | None = None
    first_blood: bool = False
    thresholds: dict[str, int] = {}  # by action: shot, spell
    cast_times: dict[str, float] = {}  # by spell
    cooldowns: dict[str, float] = {}  # by spell


def terms_of(transcript: Transcript, fighters: Sequence[str], book: Book, roster: Roster) -> Terms:
    terms, common = Terms({name: Sheet() for name in fighters}), Sheet()
    for act in transcript.of_kind("sheet", "house", "spell_times", "spell"):
        if act.kind == "sheet":
            for name in act.targets or (act.actor,):
                _note(terms.sheets.get(name, Sheet()) if name else common, act)
        elif act.kind == "house":
            _agree(terms, act)
        elif spell := act.word("spell"):
            if cooldown := act.measure("cooldown"):
                terms.cooldowns[spell] = cooldown
            if (seconds := act.measure("seconds")) is not None:
                terms.cast_times.setdefault(spell, seconds)
    players = set(map(roster.character, roster.speakers))
    for name, sheet in terms.sheets.items():
        _fill(sheet, common, is_creature=name not in players)
        _apply_campaign(sheet, roster.sheet(name))
    if "weapon_rules" in book.settings.campaign.options:
        terms.weapon_rules = bool(book.settings.option("weapon_rules"))
    elif terms.weapon_rules is None and any(roster.sheet(name).weapons for name in fighters):
        terms.weapon_rules = True
    if isinstance(threshold := book.settings.option("shot_threshold"), int):
        terms.thresholds["shot"] = threshold
    return terms


def _note(sheet: Sheet, act: Act) -> None:
    if (hp := act.number("hp")) is not None:
        sheet.hp = max(hp, sheet.hp or 0)
    if runes := act.number("runes"):
        sheet.runes = (sheet.runes or 0) + runes
    sheet.armour += act.numbers("armour")
    sheet.weapons += act.words("weapons")
    sheet.shield = False if act.flag("no_shield") else sheet.shield
    sheet.stance = act.word("stance") or sheet.stance
    sheet.side = act.word("side") or sheet.side
    sheet.tireless |= act.flag("tireless")
    sheet.surprised |= act.flag("surprised")
    sheet.acts |= dict.fromkeys(act.figures, act)


def _agree(terms: Terms, act: Act) -> None:
    terms.first_blood |= act.flag("first_blood")
    if switch := act.word("weapon_rules"):
        terms.weapon_rules = switch == "on"
    if (threshold := act.number("threshold")) is not None:
        terms.thresholds[act.word("action") or "shot"] = threshold


def _fill(sheet: Sheet, common: Sheet, is_creature: bool) -> None:
    if common.shield is False and sheet.shield is None and "shield" not in sheet.weapons:
        sheet.shield, sheet.acts["no_shield"] = False, common.acts["no_shield"]
    for role in ("stance",) if is_creature else ("stance", "hp", "armour", "weapons"):
        if role in common.acts and not getattr(sheet, role):
            setattr(sheet, role, getattr(common, role))
            sheet.acts[role] = common.acts[role]


def _apply_campaign(sheet: Sheet, character: Character) -> None:
    sheet.side, sheet.pa = character.side or sheet.side, character.pa
    if character.hp is not None:
        sheet.hp = character.hp
        sheet.acts.pop("hp", None)
    if character.armour is not None:
        sheet.armour = (character.armour,)
        sheet.acts.pop("armour", None)
    if character.shield is not None:
        sheet.shield = character.shield
        sheet.weapons = tuple(kind for kind in sheet.weapons if kind != "shield")
        sheet.weapons += ("shield",) * character.shield
        sheet.acts.pop("no_shield", None)
