"""Deeds and claims as the frozen acts of a transcript, and back."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import ACTOR, KIND, Act, Value
from sel_audit.games.sel.statements import THEY, YOU, Claim, Deed, Figure
from sel_audit.replay.notation import Notation, notation_of
from sel_audit.replay.roster import Roster
from sel_audit.replay.sureness import REASONS, Sureness

STATES = "states"
_MOST_TIMES = 10
_SURENESS = {reason: sureness for sureness, reason in REASONS.items()}
_PRICES = {"price": "price", "pa": "amount", "bare": "bare"}
_PRONOUNS = {YOU: "you", THEY: "they"}
_ABOUT = {word: who for who, word in _PRONOUNS.items()}
#: A deed's attribute for each role.
_DETAILS = {
    name: name
    for name in (
        *("spell", "precision", "metres", "seconds", "cooldown", "threshold", "numbers", "runes"),
        *("grade", "funds", "weapon", "instalment", "heals", "heavy", "by_arc", "vague"),
        *("homonym", "aimed"),
    )
} | {"bonus": "modifiers", "already": "free", "some_precision": "unknown_precision"}
_details_of = attrgetter(*_DETAILS.values())
#: A claim's kind for each role of `states`, where they differ.
_STATED = {"pa": "balance", "had": "have", "amount": "pa", "change": "signed", "other": "ignored"}
_ROLES = {kind: role for role, kind in _STATED.items()}
_LISTED = ("sum", "versus", "fraction", "upkeep", "numbers")


def notation(settings: Settings) -> Notation:
    return notation_of(__package__).with_kinds(settings.campaign.actions, like="melee")


def acts_of(statements: Iterable[Deed | Claim], notation: Notation) -> list[Act]:
    return [
        _deed_act(said, notation) if isinstance(said, Deed) else _claim_act(said, notation)
        for said in statements
    ]


def _deed_act(deed: Deed, notation: Notation) -> Act:
    figures: dict[str, Value] = {}
    if deed.figure:
        figures[_PRICES[deed.figure.role]] = deed.figure.value
    for role, value in zip(_DETAILS, _details_of(deed), strict=True):
        if value or (value == 0 and role in ("seconds", "precision", "metres")):
            figures[role] = value
    if deed.times > 1:
        figures["times"] = deed.times
    if deed.sureness > Sureness.NARRATED or deed.action not in ("charge", "shot"):
        figures.pop("aimed", None)
    roles = notation.kinds[deed.action].roles
    figures = {role: value for role, value in figures.items() if role in roles}
    doubts = {KIND: REASONS[deed.sureness]} if deed.sureness < Sureness.FIRM else {}
    doubts |= {ACTOR: "unsure"} if deed.guessed_actor else {}
    targets = (deed.target,) if deed.target else ()
    return Act(deed.at, deed.action, deed.actor, targets, figures, doubts=doubts)


def deed_of(act: Act, roster: Roster) -> Deed:
    sureness = _SURENESS.get(act.doubts.get(KIND, ""), Sureness.FIRM)
    actor = act.actor or roster.character(act.at.speaker or "")
    deed = Deed(act.kind, act.at, actor, sureness, target=act.target, acts=(act,))
    deed.guessed_actor = ACTOR in act.doubts
    for role, value in act.figures.items():
        if role in _DETAILS:
            setattr(deed, _DETAILS[role], value)
    for kind, role in _PRICES.items():
        if role in act.figures and not deed.figure and (amount := act.number(role)) is not None:
            deed.figure = Figure(amount, kind)
    if "times" in act.figures:
        deed.times = min(max(act.number("times") or 1, 1), _MOST_TIMES)
    deed.precision_at = None if deed.precision is None else act.at
    deed.numbers_at = act.at if deed.numbers else None
    return deed


def _claim_act(claim: Claim, notation: Notation) -> Act:
    kind, figures = claim.kind, dict[str, Value]()
    role = _ROLES.get(kind, kind)
    if claim.value is None:
        kind = "keeps_cast" if kind == "upkeep" else kind
    elif kind == "round":
        figures["number"] = claim.value
    else:
        role = "unexplained" if kind in ("bare", "signed") and not claim.plain else role
        role = role if role in notation.kinds[STATES].roles else "other"
        figures[role] = (*claim.terms, claim.value) if role in _LISTED else claim.value
        kind = STATES
    figures |= {"instead": True} if claim.instead else {}
    who = claim.who if kind != "round" else None
    if who in _PRONOUNS:
        figures["about"], who = _PRONOUNS[who or ""], None
    reason = "unsure" if "unexplained" in figures else REASONS[Sureness.LIKELY]
    doubts = {} if claim.plain else {KIND: reason}
    actor = None if kind == "round" else claim.speaker
    return Act(claim.at, kind, actor, (who,) if who else (), figures, doubts=doubts)


def claims_of(act: Act, roster: Roster) -> Iterator[Claim]:
    """An actor other than the speaker is whom it is about."""
    speaker = roster.character(act.at.speaker or "")
    pronoun = _ABOUT.get(act.word("about") or "")
    who = act.target or pronoun or (act.actor if act.actor != speaker else None)
    plain = act.doubts.get(KIND) not in _SURENESS
    claim = Claim(act.kind, act.at, speaker, who, act.number("number"), plain=plain, act=act)
    if act.kind == "sets":
        whose = act.actor or speaker
        for role, kind in (("pa", "pool"), ("hp", "health")):
            if role in act.figures:
                yield replace(claim, kind=kind, who=act.target or whose, value=act.number(role))
    elif act.kind == STATES:
        for role in act.figures:
            *terms, value = act.numbers(role) or (act.number(role),)
            if value is None or role == "instead":
                continue
            said = replace(claim, value=value, terms=tuple(term or 0 for term in terms))
            said.kind, said.instead = _STATED.get(role, role), act.flag("instead")
            yield replace(said, kind="bare", plain=False) if role == "unexplained" else said
    else:
        yield replace(claim, kind="upkeep") if act.kind == "keeps_cast" else claim
