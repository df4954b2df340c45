"""Finds the d100 scenes of a log, who runs each, and makes a transcript of it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import Act, Channel, Message, Transcript
from sel_audit.french.cast import Cast
from sel_audit.french.figures import DIE
from sel_audit.french.words import Sentence
from sel_audit.games.d100.read.figures import publishes
from sel_audit.games.d100.read.people import Posts, seated
from sel_audit.games.d100.read.thread import acts_of
from sel_audit.games.d100.read.vocabulary import BANDS, Prose
from sel_audit.parsers.source import NEVER_PLAY
from sel_audit.replay.scenes import scenes

CUES = ("égâts", "egats", "égats", "euil", "moins de", "iposte", "en premier")


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    prose = Prose(settings)
    for scene in scenes(messages, CUES):
        cast, posts = seated(scene, settings, prose)
        if _is_this_game(posts, cast, settings):
            acts = acts_of(posts, cast, settings, prose)
            yield Transcript.of("d100", scene, [*cast.acts(), *acts])


def _is_this_game(posts: Posts, cast: Cast, settings: Settings) -> bool:
    """Other games also have damage and targets, but they count points and let players roll."""

    def has(post: Sequence[Sentence], *kinds: str) -> bool:
        return any(said.words.has(*kinds) for said in post)

    figured = [
        said
        for rank, (post, said) in enumerate(posts)
        if post.author in cast.referees
        if post.roll
        or any(publishes(s, settings) for s in said)
        or (posts[rank - 1][0].roll and has(said, *BANDS))  # the die above is its figure
    ]
    wounds = sum(has(said, *BANDS) for said in figured)
    if sum(has(said, "hp", "other_game") for _, said in posts) > wounds + 1:
        return False
    own_rolls = sum(bool(post.roll) and post.author not in cast.referees for post, _ in posts)
    labels = (w for _, post in posts for said in post for w in said.words.of("roll", "target"))
    names_dice = any(post.roll or has(said, "die", DIE, "damage") for post, said in posts) or any(
        word.among("dice") or word.value == "seuil" for word in labels
    )
    has_figures = bool(figured or settings.tables["targets"])
    return bool(wounds) or (has_figures and names_dice and own_rolls <= 3 * len(figured))


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    prose = Prose(settings)
    referees: dict[str, None] = {}
    players: dict[str, str | None] = {}
    sheets: list[Act] = []
    for scene in scenes(_with_signatures(messages), CUES):
        cast, posts = seated(scene, settings, prose)
        referees |= dict.fromkeys(sorted(cast.referees))
        authors = (post.author for post, said in posts if said and post.author not in referees)
        players |= dict.fromkeys(map(cast.character, authors))
        players |= {name: referee for referee in referees for name in cast.played_by(referee)}
        sheets += (a for a in acts_of(posts, cast, settings, prose) if a.kind == "sheet")
    characters = {}
    for name, player in players.items():
        own = [sheet for sheet in sheets if sheet.actor == name]
        speeds = [speed for sheet in own if (speed := sheet.number("speed")) is not None]
        stats = {"vitesse": speeds[0]} if speeds else {}
        traits = tuple(dict.fromkeys(trait for sheet in own for trait in sheet.words("can")))
        characters[name] = Character(player=player, traits=traits, stats=stats)
    return Campaign(rules="d100", referees=tuple(referees), characters=characters)


def _with_signatures(messages: Iterable[Message]) -> Iterator[Message]:
    """Signatures are read as their authors' asides, and quotes dropped."""
    writers = set()  # the dice robot has a profile too, but writes nothing
    for message in messages:
        if message.channel is Channel.POST:
            writers.add(message.speaker)
        if message.channel is Channel.SIGNATURE and message.speaker in writers:
            yield replace(message, channel=Channel.CHAT)
        elif message.channel not in NEVER_PLAY:
            yield message
