"""A correction in words. It is stored as a transcript's row, which a player cannot read."""

from functools import partial

from sel_audit.events import REFEREE, Act, Correction, Fight, InputError, Phrase, Text, join
from sel_audit.events.question import place_of
from sel_audit.replay.questions import Asker
from sel_audit.reports.origin import Origin
from sel_audit.reports.wording import WINNER, correction_gist

A_DRAW = Phrase("a draw", "match nul")
FOR_LINE = Phrase("{act}, for line {place}", "{act}, pour la ligne {place}")


def in_words(correction: Correction, fight: Fight, origin: Origin) -> Text:
    return correction_gist(correction, partial(_row, correction, fight, origin))


def _row(correction: Correction, fight: Fight, origin: Origin, row: str) -> Text | str:
    from sel_audit.transcript.validation import RowReader  # its grammar is slow to load

    transcript, settings = fight.transcript, origin.settings
    assert transcript
    notation = origin.game.notation(settings)
    reader = RowReader(transcript, notation, settings.campaign.characters)
    describe = Asker(transcript, notation, settings).describe

    def said(act: Act) -> Text:
        if act.kind == "result":
            return WINNER(name=", ".join(act.targets)) if act.targets else A_DRAW()
        text = join(map(describe, (act, *act.alternatives)), " / ")
        return FOR_LINE(act=text, place=place_of(act.answers)) if act.answers else text

    try:
        acts = reader.row(place_of(correction), row, REFEREE)
    except InputError:  # a later correction has taken away what it names
        return row
    return join(map(said, acts), " · ")
