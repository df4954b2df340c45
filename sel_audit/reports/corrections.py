"""A correction in words. It is stored as a transcript's row, which a player cannot read."""

from sel_audit.events import (
    DIE,
    HEAD,
    REFEREE,
    Act,
    Correction,
    Finding,
    InputError,
    Message,
    Phrase,
    Text,
    join,
)
from sel_audit.events.question import place_of
from sel_audit.replay.notation import Notation
from sel_audit.replay.questions import describe
from sel_audit.reports.origin import Origin
from sel_audit.reports.wording import quoted, signed

WON = Phrase("Fight won by {names}", "Combat gagné par {names}")
DRAWN = Phrase("Fight drawn", "Match nul")
ANSWERED = Phrase("Question answered: {answer}", "Réponse à la question : {answer}")
FOR_LINE = Phrase("{act}, for line {place}", "{act}, pour la ligne {place}")
VOIDED = Phrase("Voided", "Ligne annulée")
READ_AS = Phrase('Read as "{text}"', "Ligne lue comme « {text} »")
ACTS_SET = Phrase('Taken for "{row}"', "Ligne comptée comme « {row} »")
ACTS_ADDED = Phrase('Added "{row}"', "Ajout de « {row} »")
READ_BY = Phrase("as {name} read it", "selon la lecture de {name}")
WORD_SET = Phrase(
    'At this table, "{value}" means {key}', "À cette table, « {value} » veut dire {key}"
)
HP_SET = Phrase("hit points set to {hp}", "PV fixés à {hp}")
POOL_SET = Phrase("PA set to {pool}", "PA fixés à {pool}")


def as_proof(message: Message, finding: Finding, origin: Origin) -> Text:
    """What the player typed, with any correction beside it."""
    here = (c for c in finding.corrections if place_of(c) == place_of(message))
    marks = (join(["[", signed(correction_gist(c, origin.notation), c.by), "]"], "") for c in here)
    return join([quoted(message), *marks], " ")


def correction_text(correction: Correction, notation: Notation) -> Text:
    return signed(correction_gist(correction, notation), correction.by, correction.reason)


def correction_gist(correction: Correction, notation: Notation) -> Text:
    if setting := correction.setting:
        key = notation.label(setting.section, setting.key)
        if setting.section == "words":
            return WORD_SET(key=key, value=setting.value)
        return join([key, notation.label("values", setting.value)], " → ")
    if correction.rewords:
        return VOIDED() if correction.void else READ_AS(text=correction.text)
    parts = [correction.actor] if correction.actor else list[Text | str]()
    parts += [POOL_SET(pool=correction.pool)] if correction.pool is not None else []
    parts += [HP_SET(hp=correction.hp)] if correction.hp is not None else []
    rows = (ACTS_SET, correction.acts), (ACTS_ADDED, correction.adds)
    parts += [_in_words(row, frame, notation) for frame, row in rows if row is not None]
    return join(parts + ([READ_BY(name=correction.reader)] if correction.reader else []))


def _in_words(row: str, frame: Phrase, notation: Notation) -> Text:
    from sel_audit.transcript.validation import LoneRowReader  # its grammar is slow to load

    try:
        acts = LoneRowReader(notation).row(place_of(HEAD), row, REFEREE)
    except InputError:  # such as a home-made action that the campaign file no longer has
        return frame(row=" ".join(row.split()))
    acts = [a for a in acts if a.kind != DIE or a.figures or a.answers or a.alternatives] or acts
    text = join((_said(act, notation) for act in acts), " · ")
    stands_alone = len(acts) == 1 and acts[0].kind in ("result", "answers")
    return text if stands_alone else frame(row=text)


def _said(act: Act, notation: Notation) -> Text:
    if act.kind == "result":
        return WON(names=join(act.targets)) if act.targets else DRAWN()
    if act.kind == "answers":
        return ANSWERED(answer=notation.label("values", "yes" in act.figures))
    text = join((describe(one, notation) for one in (act, *act.alternatives)), " / ")
    return FOR_LINE(act=text, place=place_of(act.answers)) if act.answers else text
