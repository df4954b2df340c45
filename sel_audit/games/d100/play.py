"""Finds the d100 scenes and plays each, post by post."""

from collections.abc import Iterable, Iterator

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import FighterState, Message, Replay, Text
from sel_audit.french.lexicon import Lexicon
from sel_audit.games.d100 import ripostes, sheets
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.body import ZONES
from sel_audit.games.d100.figures import BANDS, Role, figures
from sel_audit.games.d100.master import Master
from sel_audit.games.d100.players import Players
from sel_audit.games.d100.stories import STORY
from sel_audit.games.d100.table import Table
from sel_audit.replay.forum.prose import Post, Reader, prose_lexicon
from sel_audit.replay.forum.thread import Thread, with_signatures
from sel_audit.replay.scenes import scenes

CUES = ("égâts", "egats", "égats", "euil", "moins de", "iposte", "en premier")
#: For each code, the kinds of word that show a remark to be about it.
TOPICS = {
    "player-roll": ("roll", "die", "own_die", "invitation"),
    "forged-roll": ("roll", "die"),
    "wrong-die": ("roll", "die"),
    "reroll": ("reroll",),
    "wrong-outcome": ("target", "succeeded", "failed", "roll"),
    "wrong-first-attacker": ("first", "priority", "opens", "speed", "faster", "slower"),
    "wrong-level": ("level", "gain", "loss", "blade", "firearm"),
    "wrong-wound": (*BANDS, "wound", "damage", "band"),
    "illegal-riposte": ("riposte", "to_riposte", "will", "tough"),
    "wrong-wound-location": (*ZONES, "hurt", "wound"),
    "acts-while-out": ("out", "revived", "mortal", "rises"),
}


def replay(messages: Iterable[Message], settings: Settings) -> Iterator[Replay]:
    lexicon = prose_lexicon(settings, leave_out=STORY)
    vocabulary = settings.vocabulary()
    everyday = ("filler", "then", "negation", "supposing", "me")
    story = Lexicon({kind: vocabulary[kind] for kind in (*everyday, *STORY)})
    for scene in scenes(messages, CUES):
        table = _seated(Thread(scene, settings, lexicon))
        if not _is_this_game(table):
            continue
        _play(table, Reader(story, table.thread.cast.names))
        if table.record.journal.steps or table.record.journal.findings:
            table.record.round = max(table.record.round, 1)
            yield table.record.replay(TOPICS, table.winner)


def _seated(thread: Thread) -> Table:
    faces = thread.settings.numbers["die"]
    thread.find_referees(lambda post: _publishes(post, faces))
    thread.add_creatures(sheets.creatures(thread))
    table = Table(thread)
    sheets.load_campaign(table)
    return table


def _publishes(post: Post, faces: int) -> bool:
    return any(
        figure.role in (Role.TARGET, Role.DAMAGE)
        for sentence in post.sentences
        if sentence.words.has("target", "damage", "wound", *BANDS)
        for figure in figures(sentence.words, faces)
    )


def _is_this_game(table: Table) -> bool:
    """Other games also have damage and targets, but they count points and let players roll."""
    thread, faces = table.thread, table.numbers["die"]
    rulings = [post for post in thread.posts if thread.by_referee(post)]
    figured = [post for post in rulings if post.roll or _publishes(post, faces)]
    wounds = sum(post.has(*BANDS) for post in figured)
    if sum(post.has("hp", "other_game") for post in thread.posts) > wounds + 1:
        return False
    rolls = sum(1 for post in thread.posts if post.roll and not thread.by_referee(post))
    has_figures = bool(figured or thread.settings.tables["targets"])
    names_dice = any(post.roll or _names_dice(post) for post in thread.posts)
    return bool(wounds) or (has_figures and names_dice and rolls <= 3 * len(figured))


def _names_dice(post: Post) -> bool:
    return post.has("die", "damage") or any(
        token.kind in ("roll", "target") and token.value in ("de", "des", "jet", "seuil")
        for sentence in post.sentences
        for token in sentence.words
    )


def _play(table: Table, story: Reader) -> None:
    master, players = Master(table), Players(table, story)
    posts = table.thread.posts
    for rank, post in enumerate(posts):
        side = master if table.thread.by_referee(post) else players
        if post.roll:
            side.roll(post, posts[rank + 1 : rank + 5])
        elif post.sentences:
            sheets.read_sheets(table, post)
            side.read(post)
    ripostes.settle(table, resumed=False)


def legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    if state.out:
        return []
    moves = [say.ATTEMPT(), say.ATTACK()]
    band = next((band for band, name in say.WOUNDS.items() if name() == state.stance), None)
    if band:
        highest = settings.tables["wound_to"][band]
        if highest <= settings.numbers["free_riposte"]:
            moves.append(say.MAY_RIPOSTE())
        elif highest <= settings.numbers["tough_riposte"]:
            moves.append(say.MAY_RIPOSTE_IF_TOUGH())
    return moves


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    lexicon = prose_lexicon(settings, leave_out=STORY)
    characters: dict[str, Character] = {}
    referees: dict[str, None] = {}
    for scene in scenes(with_signatures(messages), CUES):
        table = _seated(Thread(scene, settings, lexicon))
        referees |= dict.fromkeys(sorted(table.thread.cast.referees))
        for post in table.thread.posts:
            if post.lines and not table.thread.by_referee(post):
                table.author(post)
            sheets.read_sheets(table, post)
        for name, known in table.characters.items():
            traits = {"tough": known.tough, **known.skills}
            characters[name] = Character(
                player=table.thread.cast.referee if known.is_creature else None,
                traits=tuple(trait for trait, has_it in traits.items() if has_it),
                stats={} if known.speed is None else {"vitesse": known.speed},
            )
    return Campaign(rules="d100", referees=tuple(referees), characters=characters)
