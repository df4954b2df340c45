"""What a decision did to the reading, so that a slip shows at once."""

from collections.abc import Iterator, Sequence

from sel_audit.api.docket import Docket, Outcome
from sel_audit.api.transcripts import shown
from sel_audit.events import (
    DIE,
    HEAD,
    READER,
    TALK,
    UNREAD,
    Correction,
    Fight,
    Language,
    Phrase,
    Text,
    join,
)
from sel_audit.events.question import place_name, place_of
from sel_audit.reports.corrections import correction_gist
from sel_audit.reports.verdict import verdict_of
from sel_audit.reports.wording import quoted, state_values
from sel_audit.transcript.printing import Printer, rows_of

THE_LINE = Phrase("Line {place} reads: {text}", "La ligne {place} dit : {text}")
ROW = Phrase("  Its row is now: {row}", "  Sa rangée est maintenant : {row}")
TAKEN_FOR = Phrase("  It is now taken for: {reading}", "  Elle vaut maintenant : {reading}")
NO_ACTION = Phrase(
    "  These words could not be read, and it now plays no action ({used}). If it should, use "
    "--act, plainer words, or --rules.",
    "  Ces mots n'ont pas pu être lus, et elle ne joue maintenant aucune action ({used}). S'il en "
    "fallait une, employez --act, des mots plus simples, ou --rules.",
)
IN_NO_FIGHT = Phrase(
    "Line {place} is in no fight ({used}).", "La ligne {place} n'est dans aucun combat ({used})."
)
NOT_FOR = Phrase(
    "  Line {place} has no act that waits for this die. Correct that line with --act, or take "
    "this back with --undo.",
    "  La ligne {place} n'a aucun acte qui attende ce dé. Corrigez-la avec --act, ou revenez en "
    "arrière avec --undo.",
)
SET_ASIDE = Phrase(
    "The die of line {place} no longer counts.", "Le dé de la ligne {place} ne compte plus."
)
FOR_ALL = Phrase("{what}, in every log from now on.", "{what}, désormais dans tous les journaux.")
NOTHING = Phrase(
    "This changes nothing in the replay.", "Cela ne change rien au déroulement du combat."
)
WON = Phrase("Fight {number} is won by {names}.", "Le combat {number} est gagné par {names}.")
DRAWN = Phrase("Fight {number} is a draw.", "Le combat {number} est un match nul.")
ENDS = Phrase("  {name} now ends with: {state}", "  {name} finit maintenant à : {state}")
VERDICT = Phrase("Fight {number}: {verdict}.", "Combat {number} : {verdict}.")


def consequences(docket: Docket, outcome: Outcome, lang: Language) -> Iterator[Text]:
    for correction in {(c.line, c.post, c.outside): c for c in outcome.corrections}.values():
        yield from _of_one(docket, correction, lang)
    corrected = {place_of(c) for c in outcome.corrections}
    for place in sorted(_set_aside(docket.fights) - _set_aside(outcome.before) - corrected):
        yield SET_ASIDE(place=place)
    if _played(outcome.before) == _played(docket.fights):
        yield NOTHING()
    elif fight := outcome.fight:
        yield VERDICT(number=fight.number, verdict=verdict_of(fight).headline)
        before = fight.again_in(outcome.before)
        for state in fight.fighters:
            if before and state not in before.fighters and (values := list(state_values(state))):
                yield ENDS(name=state.name, state=join(values))


def _of_one(docket: Docket, correction: Correction, lang: Language) -> Iterator[Text]:
    at = correction.line, correction.post
    fight, place = docket.fight_at(*at), correction.outside or place_name(*at)
    if correction.setting:
        yield FOR_ALL(what=correction_gist(correction, docket.setup.notation))
    elif fight is None:
        yield IN_NO_FIGHT(place=place, used=docket.origin.used)
    elif place == Correction.END:
        yield (WON if fight.winners else DRAWN)(number=fight.number, names=join(fight.winners))
    else:
        yield from _of_row(docket, fight, correction, place, lang)


def _of_row(
    docket: Docket, fight: Fight, correction: Correction, place: str, lang: Language
) -> Iterator[Text]:
    lines = [m for m in fight.messages if place_of(m) == place]
    if lines:
        yield THE_LINE(place=place, text=quoted(lines[-1]))
    acts = rows_of(shown(fight)).get(place, []) if fight.transcript else []
    if acts:
        printer = Printer(docket.setup.notation, lang)
        yield ROW(row=f"{place}  {printer.row(acts)}")
    indexes = {line.index for line in lines}
    readings = [step.reading for step in fight.steps if step.at.index in indexes]
    readings += [use.reading for index, use in fight.roll_uses.items() if index in indexes]
    if readings:
        distinct = {reading.render(lang): reading for reading in readings}
        yield TAKEN_FOR(reading=join(distinct.values(), " · "))
    read = {act.kind for act in acts if act.by == READER}
    plays = any(step.action for step in fight.steps if step.at.index in indexes)
    if correction.text and not plays and (UNREAD in read or read <= {TALK}):
        yield NO_ACTION(used=docket.origin.used)
    asked = rows_of(fight.transcript).get(place, []) if fight.transcript else []
    for die, taken in zip(asked, acts, strict=True):
        if die.answers and die.answers.index != (taken.answers or HEAD).index:
            yield NOT_FOR(place=place_of(die.answers))


def _set_aside(fights: Sequence[Fight]) -> set[str]:
    dice = (die for f in fights if f.transcript for die in f.transcript.of_kind(DIE))
    return {place_of(die.at) for die in dice if die.flag("aside")}


def _played(fights: Sequence[Fight]) -> object:
    return [
        (
            [
                (s.at.index, s.actor, s.action, s.target, s.cost, s.after)
                for s in f.steps
                if s.action
            ],
            [(index, use.purpose, use.total, use.inferred) for index, use in f.roll_uses.items()],
            [(finding.id, finding.severity) for finding in f.findings],
            [change for step in f.steps for change in step.changes],
            (f.fighters, f.winners, f.ending, f.unread, f.questions),
        )
        for f in fights
    ]
