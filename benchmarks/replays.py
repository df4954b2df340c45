"""Transcripts to their verdicts, with no French to read."""

from time import process_time

from sel_audit.api.setup import find_setup
from sel_audit.api.transcripts import transcript_text
from sel_audit.parsers.files import open_sources
from sel_audit.pipeline.fights import find_fights
from sel_audit.replay.gate import verdict
from sel_audit.transcript.parsing import parse, sections


def acts_a_second(log: str, *, from_text: bool) -> float:
    setup = find_setup(log, rules="sel")
    game, settings = setup.game, setup.settings
    notation = game.notation(settings)
    fights = list(find_fights(open_sources([log]).sources[0], game, settings))
    texts = [transcript_text(fight, game, settings, "en") for fight in fights]
    acts, start = 0, process_time()
    for fight, text in zip(fights, texts, strict=True):
        transcript = fight.transcript
        assert transcript
        if from_text:
            transcript = parse(sections(text, log, game.name)[0], log, transcript, notation, {})
        assert verdict(game, transcript, settings), "the transcript held no fight"
        acts += len(transcript.acts)
    return acts / (process_time() - start)
