"""How fights were read, as text; and the decisions that an edited reading amounts to."""

from collections.abc import Iterator

from sel_audit.campaign import Settings
from sel_audit.events import Correction, Fight, Language, Transcript
from sel_audit.replay.game import Game
from sel_audit.replay.gate import verdict
from sel_audit.transcript.editing import amended, bound, differences
from sel_audit.transcript.printing import Printer


def shown(fight: Fight) -> Transcript:
    """With what each die was taken for."""
    assert fight.transcript
    return bound(fight.transcript, fight.dice)


def transcript_text(fight: Fight, game: Game, settings: Settings, lang: Language) -> str:
    rows = Printer(game.notation(settings), lang).transcript(shown(fight))
    return "".join(f"{row}\n" for row in rows)


def corrections_between(
    read: Fight, edited: Fight, game: Game, settings: Settings
) -> Iterator[Correction]:
    """The rows that differ; then the dice that these rows alone would bind otherwise."""
    assert read.transcript
    notation, wanted = game.notation(settings), shown(edited)
    changed = list(differences(shown(read), wanted, notation))
    yield from changed
    result, _ = amended(read.transcript, changed, notation, settings.campaign.characters)
    if changed and (replay := verdict(game, result, settings)):
        yield from differences(bound(result, replay.dice), wanted, notation)
