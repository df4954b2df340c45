"""Finds the Zanki fights in a source, and makes a transcript of each."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from sel_audit.campaign import Campaign, Character, Settings
from sel_audit.events import HEAD, Act, Channel, Message, Transcript
from sel_audit.french.tables import drafted
from sel_audit.games.zanki.read import scene
from sel_audit.games.zanki.read.calls import rounds_in
from sel_audit.games.zanki.read.declarations import Item, Summary
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.posts import FightReader
from sel_audit.games.zanki.read.sheets import sheets_in
from sel_audit.games.zanki.read.thread import Thread, reader_of, reckons
from sel_audit.games.zanki.rules.kinds import STATS
from sel_audit.parsers.source import NEVER_PLAY
from sel_audit.replay.scenes import scenes

CUES = ("ction 1", "CTION 1", "ction 2", "ésumé", "1)", " mana", "nitiative", "éfense")
_Summaries = Mapping[int, list[Item]]  # by post


def read(messages: Iterable[Message], settings: Settings) -> Iterator[Transcript]:
    reader = reader_of(settings)
    for whole in scenes(messages, CUES):
        thread = Thread(whole, reader)
        summaries = _summaries(thread)
        cuts = list(_openings(thread, summaries))
        for _, part in groupby(whole, key=lambda message: bisect(cuts, message.index)):
            if cuts:
                thread = Thread(list(part), reader)
                summaries = _summaries(thread)
            if _is_this_game(thread, summaries):
                yield Transcript.of("zanki", thread.messages, _acts(thread, summaries))


def _summaries(thread: Thread) -> _Summaries:
    is_wet = any(thread.says(post, "water", "shallow") for post in thread.posts[:3])
    is_wet |= any(thread.says(post, "leave_water") for post in thread.posts)
    is_wet |= not any(map(thread.rules, thread.posts[:1]))
    found = {id(post): Summary(thread, post, is_wet).items() for post in thread.posts}
    # A bystander's advice may look like a list; a fighter's is numbered once, or comes again.
    known = (item for items in found.values() for item in items if item.is_known)
    owners = {item.owner for item in known if item.acts[0].is_sure}
    lists = Counter(items[0].owner for items in found.values() if items)
    owners |= {name for name, count in lists.items() if count > 1}
    owners |= {*thread.named_by_referee(1)} - thread.cast.referees
    return {key: [item for item in items if item.owner in owners] for key, items in found.items()}


def _openings(thread: Thread, summaries: _Summaries) -> Iterator[int]:
    """A new fight begins where the referee, once turns were played, sets a terrain and turn 1."""
    is_played = False
    for post in thread.posts:
        if is_played and thread.by_referee(post) and thread.says(post, "initiative"):
            lines = thread.lines(post)
            calls = (act for line in lines for act in rounds_in(line.line, True))
            is_first = all(act.number("number") == 1 for act in calls)
            is_set = any(s.words.has("terrain") and s.words.has(*scene.TERRAINS) for s in lines)
            if is_set and is_first and not thread.says(post, "damage", "defence"):
                yield post.start.index
                is_played = False
        is_played |= bool(summaries[id(post)])


def _is_this_game(thread: Thread, summaries: _Summaries) -> bool:
    """Lists are everywhere; here they hold the game's actions, and players roll no dice."""
    items = [item for items in summaries.values() for item in items]
    known = sum(item.is_known for item in items)
    rolls = sum(1 for post in thread.posts if post.roll and not thread.by_referee(post))
    posts = sum(map(bool, summaries.values()))
    is_set = any(thread.says(p, "initiative", "mana", "terrain", "melee") for p in thread.posts)
    is_laid_out = any(item.acts[0].is_sure for item in items)
    is_laid_out |= any(thread.says(post, "adr", "invisible") for post in thread.posts)
    return known >= 1 and 3 * known >= len(items) and rolls < posts and is_set and is_laid_out


def _fighters(thread: Thread, summaries: _Summaries) -> list[str]:
    """Those who declare; and, while only one has, whoever else the referee names."""
    names = dict.fromkeys(item.owner for items in summaries.values() for item in items)
    for name in thread.named_by_referee():
        if len(names) < 2 and name not in thread.cast.referees:
            names.setdefault(name)
    return list(names)


def _acts(thread: Thread, summaries: _Summaries) -> list[Act]:
    fighters = _fighters(thread, summaries)
    for post in thread.posts:  # a stand-in sums up too
        sums = sum(reckons(line.words) and not line.line.aside for line in thread.lines(post))
        if sums > 1 and thread.author(post) not in fighters:
            thread.cast.referees.add(post.author)
    acts = thread.cast.acts()
    if thread.title:
        told = (scene.terrain_in(s, thread.title.words, True) for s in thread.title.sentences)
        acts += filter(None, told)
    reader = FightReader(thread, summaries, fighters)
    acts += (act for post in thread.posts for act in reader.acts(post))
    return acts + _stakes(thread, fighters)


def _stakes(thread: Thread, fighters: Sequence[str]) -> list[Act]:
    """They only matter when a fighter referees. The title says what kind of fight it is."""
    rulings = filter(thread.by_referee, thread.posts)
    post = next((post for post in rulings if thread.author(post) in fighters), None)
    if post is None:
        return []
    opening = {line.at.index: line for p in (thread.posts[0], post) for line in thread.lines(p)}
    billed = scene.stakes_in(thread.title.words) if thread.title else []
    told = [
        act
        for line in opening.values()
        if not billed or line.words.has("wager", "friendly")
        for act in scene.stakes_in(line.words)
        if not billed or act.kind == "friendly" or line.words.asserts("wager")
    ]
    at = next((line.at for line in thread.lines(post) if line.words.has("referee")), post.start)
    return [*billed, *told, Act(at, "referee", post.author)]


def draft(messages: Iterable[Message], settings: Settings) -> Campaign:
    """The first value given for each stat, in a post or in a signature."""
    reader = reader_of(settings)
    acts: list[Act] = []
    for whole in scenes(_with_signatures(messages), CUES):
        thread = Thread(whole, reader)
        fighters = _fighters(thread, _summaries(thread))
        acts += [*thread.cast.acts(), Act(HEAD, "round")]
        for rank, post in enumerate(thread.posts):
            people = People(fighters, thread.author(post), thread.by_referee(post))
            for line in thread.lines(post):
                is_signed = line.at.channel is Channel.CHAT and line.at.post is not None
                for act in sheets_in(line.words, people, not rank or is_signed):
                    acts += [act] if act.actor else [replace(act, actor=name) for name in fighters]
                people.follow(line.words)
    return drafted("zanki", acts, _character)


def _character(_player: str | None, _is_foe: bool, sheet: dict[str, int]) -> Character:
    stats = {stat: sheet[stat] for stat in STATS[:-1] if stat in sheet}
    return Character(
        hp=sheet.get("hp"), mana=sheet.get("mana"), armour=sheet.get("armour"), stats=stats
    )


def _with_signatures(messages: Iterable[Message]) -> Iterator[Message]:
    """Signatures are read as their authors' words, and quotes are dropped."""
    for message in messages:
        if message.channel is Channel.SIGNATURE:
            yield replace(message, channel=Channel.CHAT)
        elif message.channel not in NEVER_PLAY:
            yield message
