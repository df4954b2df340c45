"""Runs a game over a source, with the referee's decisions, and names what comes out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import asdict, replace

from sel_audit.campaign import Settings
from sel_audit.events import Act, Channel, Correction, Fight, Message, Ruling
from sel_audit.parsers.source import Source
from sel_audit.pipeline.ids import fight_id
from sel_audit.pipeline.judging import Judge, Judged, Rereading
from sel_audit.pipeline.limits import excess, holds_a_fight, refusal
from sel_audit.pipeline.prefixes import without_prefixes
from sel_audit.replay.game import Game
from sel_audit.replay.lookout import fight_lines, without_strays

_Filter = Callable[[Iterable[Message]], Iterator[Message]]


def find_fights(
    source: Source,
    game: Game,
    settings: Settings,
    corrections: Sequence[Correction] = (),
    rulings: Mapping[str, Ruling] | None = None,
    reread: Rereading | None = None,
) -> Iterator[Fight]:
    """The source's fights, as they stream by. `rulings` go by finding id.

    `reread` may put another transcript in the place of each one that is read. A fight past the
    limits is left out, and noted in `source.refusals`.
    """
    if answers := [correction.setting for correction in corrections if correction.setting]:
        settings = settings.with_answers(answers)
    written: dict[int, Message] = {}
    reworded = [c for c in corrections if c.void or c.text is not None]
    correct: _Filter = partial(_reworded, reworded, written) if reworded else iter
    used: Counter[str] = Counter()
    judge = Judge(game, settings, corrections, rulings or {}, written, used, reread)
    carried: tuple[Act, ...] = ()
    number = 0
    messages = without_prefixes(_play(source, game, settings, correct), written)
    for read in game.read(messages, settings):
        transcript = read.with_acts([*carried, *read.acts]) if carried else read
        if why := excess(read):
            if holds_a_fight(read, game, settings):
                source.refusals[read.messages[0]] = refusal(read, source.name, why)
        elif result := judge.judged(transcript):
            number += 1
            carried = result.replay.carried
            yield _fight(result, number, source, used)


def _fight(result: Judged, number: int, source: Source, used: Counter[str]) -> Fight:
    transcript = result.transcript
    return Fight(
        **asdict(result.replay),
        id=fight_id(transcript.rules, result.replay.messages, used),
        number=number,
        source=source.name,
        rules=transcript.rules,
        corrections=result.corrections,
        transcript=transcript,
    )


def _play(source: Source, game: Game, settings: Settings, correct: _Filter) -> Iterable[Message]:
    """The messages that may belong to a fight, with as few others as the format allows."""
    if not (source.shortcut and game.lookout):
        return correct(source.play(game.cues))
    stretches = fight_lines(correct(source.shortcut.glance()), game.lookout(settings))
    return without_strays(correct(source.shortcut.excerpts(stretches)), stretches)


def _reworded(
    corrections: Sequence[Correction], written: dict[int, Message], messages: Iterable[Message]
) -> Iterator[Message]:
    """Gives each line its latest words, and keeps in `written` the messages that they replace."""
    by_place = {(correction.line, correction.post): correction for correction in corrections}
    for message in messages:
        correction = by_place.get((message.line, message.post))
        if correction and message.channel is not Channel.POST_START:
            written[message.index] = message
            # Plain table talk, so that the new words are not taken for narration.
            channel = Channel.POST if message.post else Channel.PARTY
            yield replace(message, channel=channel, text=correction.text or "", roll=None)
        else:
            yield message
