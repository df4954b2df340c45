"""The way of the games that do not make a transcript."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import asdict, replace

from sel_audit.campaign import Settings
from sel_audit.events import Channel, Correction, Fight, Message, Ruling
from sel_audit.parsers.source import Source
from sel_audit.pipeline.ids import fight_id, finding_ids
from sel_audit.replay.game import Game
from sel_audit.replay.lookout import fight_lines, without_strays

_Filter = Callable[[Iterable[Message]], Iterator[Message]]


def legacy_fights(
    source: Source,
    game: Game,
    settings: Settings,
    corrections: Sequence[Correction] = (),
    rulings: Mapping[str, Ruling] | None = None,
) -> Iterator[Fight]:
    """The source's fights, as they stream by. `rulings` go by finding id."""
    assert game.replay
    written: dict[int, Message] = {}
    corrections = [c for c in corrections if c.void or c.text is not None or c.pool is not None]
    correct: _Filter = partial(_corrected, corrections, written) if corrections else iter
    messages = _play(source, game, settings, correct)
    used: Counter[str] = Counter()
    for number, replay in enumerate(game.replay(messages, settings), 1):
        lines = tuple(
            written.get(message.index, message)
            for message in replay.messages
            if message.channel is not Channel.POOL
        )
        places = {(message.line, message.post) for message in lines} if corrections else set()
        findings = sorted(replay.findings, key=lambda finding: finding.at.index)
        named = tuple(
            replace(finding, id=id_, ruling=(rulings or {}).get(id_))
            for finding, id_ in zip(findings, finding_ids(findings, lines, used), strict=True)
        )
        yield Fight(
            **asdict(replace(replay, messages=lines, findings=named)),
            id=fight_id(game.name, lines, used),
            number=number,
            source=source.name,
            rules=game.name,
            corrections=tuple(c for c in corrections if (c.line, c.post) in places),
        )


def _play(source: Source, game: Game, settings: Settings, correct: _Filter) -> Iterable[Message]:
    """The messages that may belong to a fight, with as few others as the format allows."""
    if not (source.shortcut and game.lookout):
        return correct(source.play(game.cues))
    stretches = fight_lines(correct(source.shortcut.glance()), game.lookout(settings))
    return without_strays(correct(source.shortcut.excerpts(stretches)), stretches)


def _corrected(
    corrections: Sequence[Correction], written: dict[int, Message], messages: Iterable[Message]
) -> Iterator[Message]:
    """Applies the corrections in order, and keeps in `written` the messages that they replace."""
    by_place: dict[tuple[int, int | None], list[Correction]] = {}
    for correction in corrections:
        by_place.setdefault((correction.line, correction.post), []).append(correction)
    for message in messages:
        here = by_place.get((message.line, message.post))
        if not here or message.channel is Channel.POST_START:
            yield message
            continue
        written[message.index] = read = message
        pools = []
        for correction in here:
            if correction.pool is not None:
                owner, text = correction.actor or message.speaker, str(correction.pool)
                pools.append(
                    replace(message, channel=Channel.POOL, speaker=owner, text=text, roll=None)
                )
            else:
                # Plain table talk, so that the new words are not taken for narration.
                channel = Channel.POST if message.post else Channel.PARTY
                read = replace(message, channel=channel, text=correction.text or "", roll=None)
        yield read
        yield from pools
