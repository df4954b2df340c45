"""How large a fight may be, in every game. Each limit lies well above anything real."""

from collections import defaultdict
from collections.abc import Iterator

from sel_audit.campaign import Settings
from sel_audit.events import HEAD, TALK, UNREAD, Act, Phrase, Text, Transcript
from sel_audit.events.question import place_of
from sel_audit.replay.game import Game

MOST_FIGHTERS = 200  # five full raids
LONGEST_FIGHT = 50_000  # lines; a whole night's raid writes about a fifth of that
_SAMPLE = 100  # lines

_REFUSED = Phrase(
    "{source}: the fight of lines {first} to {last} was not audited: {excess} If these are several "
    "fights, put each in a file of its own.",
    "{source} : le combat des lignes {first} à {last} n'a pas été vérifié : {excess} S'il s'agit "
    "de plusieurs combats, mettez chacun dans son propre fichier.",
)
_TOO_MANY = Phrase(
    "{n} characters take part, and the limit is {limit}.",
    "{n} personnages y prennent part, et la limite est de {limit}.",
)
_TOO_LONG = Phrase(
    "it has {n} lines, and the limit is {limit}.", "il a {n} lignes, et la limite est de {limit}."
)


def excess(transcript: Transcript) -> Text | None:
    """Which limit it passes, if any."""
    if (lines := len(transcript.messages)) > LONGEST_FIGHT:
        return _TOO_LONG(n=lines, limit=LONGEST_FIGHT)
    actors = {act.actor for act in transcript.acts if act.actor and act.kind not in (TALK, UNREAD)}
    return _TOO_MANY(n=len(actors), limit=MOST_FIGHTERS) if len(actors) > MOST_FIGHTERS else None


def refusal(transcript: Transcript, source: str, why: Text) -> Text:
    first, last = (place_of(transcript.messages[end]) for end in (0, -1))
    return _REFUSED(source=source, first=first, last=last, excess=why)


def holds_a_fight(transcript: Transcript, game: Game, settings: Settings) -> bool:
    """Judged by short pieces. A lottery draws a crowd too, and is no cause for an error."""
    return any(game.judge(piece.wordless(), settings) for piece in _pieces(transcript))


def _pieces(transcript: Transcript) -> Iterator[Transcript]:
    acts: dict[int, list[Act]] = defaultdict(list)
    for act in transcript.acts:
        acts[act.at.index].append(act)
    for start in range(0, len(transcript.messages), _SAMPLE):
        lines = transcript.messages[start : start + _SAMPLE]
        own = [act for line in lines for act in acts[line.index]]
        names = {name for act in own for name in (act.actor, *act.targets)}
        head = [act for act in acts[HEAD.index] if act.actor in names]
        yield Transcript.of(transcript.rules, lines, head + own)
