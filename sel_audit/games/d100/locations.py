"""The wounded player chooses where the wound is, and whoever tells the brawl keeps to it."""

from collections.abc import Iterator
from typing import NamedTuple

from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.blows import Blow, Force, blows, mentions_place
from sel_audit.games.d100.body import (
    STRIKES,
    Distance,
    Place,
    distance,
    is_inside,
    is_instrument,
    places,
)
from sel_audit.games.d100.figures import BANDS
from sel_audit.games.d100.table import Table, Wound
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

SHORT = 8  # tokens in an aside that is a choice and nothing else
_CHOOSING = ("hurt", "wound", "take_back")
_REASONS = ("besoin", "tiens", "tient", "garder", "sers")  # "j'ai besoin de ma main"


class Told(NamedTuple):
    sentence: Sentence
    place: Place
    sure: bool  # it is this very wound


def read_choice(table: Table, post: Post) -> None:
    """A later choice replaces an earlier one; one made after the roll only adds to it."""
    author = table.author(post)
    asides = [s for s in post.sentences if s.aside or _is_choice_field(s.words)]
    expects_choice = bool(author.chosen) or any(s.words.has(*_CHOOSING) for s in asides)
    offers = [
        (sentence.at, place)
        for sentence in asides
        if expects_choice or _is_bare(sentence.words)
        for place in places(sentence.words)
        if _is_offered(sentence.words, place, author.name)
    ]
    waives = any(sentence.words.has("anywhere") for sentence in asides)
    if not (offers or waives):
        return
    chosen = [] if waives else [place for _, place in offers]
    author.chosen, author.chosen_at = chosen, offers[-1][0] if chosen else None
    if author.wound and author.wound.chosen:
        author.wound.chosen = chosen and author.wound.chosen + chosen
    if author.chosen_at:
        reading = say.CHOICE(name=author.name, place=", ".join(place.typed for place in chosen))
        table.record.step(author.chosen_at, author.name, reading)


def _is_bare(words: Words) -> bool:
    return len(words) <= SHORT and not words.has("attack", *STRIKES)


def _is_choice_field(words: Words) -> bool:
    """With no aside mark: "Blessure : l'épaule", "Si je suis touché, ce sera au bras"..."""
    colon = next((rank for rank, token in enumerate(words) if token.value == ":"), SHORT)
    is_field = colon < SHORT - 1 and words.between(0, colon).has("hurt", "wound")
    is_topic = any(
        words.value(rank) == "blessure" and words.between(rank - 2, rank).says("pour")
        for rank in words.ranks("wound")
    )
    is_condition = words.has("supposing") and words.has("hurt") and words.has("me")
    return is_field or is_topic or is_condition


def _is_offered(words: Words, place: Place, author: str) -> bool:
    """Not a place that is ruled out, aimed at on the opponent, or given as a reason."""
    lead = words.lead(place.rank)
    if words.denies(place.rank) or lead.has("spared") or is_instrument(words, place):
        return False
    if not lead.has("me", "mine"):
        return True
    on_opponent = lead.says("lui") or bool(set(words.clause(place.rank).names) - {author})
    is_aimed = (lead.has("attack", *STRIKES) or on_opponent) and not lead.has("hurt")
    return words.has(*_CHOOSING) and not is_aimed and not lead.says(*_REASONS)


def check_places(table: Table, post: Post) -> None:
    teller = None if table.thread.by_referee(post) else table.author(post).name
    for wound in table.wounds:
        if wound.chosen and not wound.misplaced and wound.victim != teller:
            _check_place(table, post, wound, teller)


def _check_place(table: Table, post: Post, wound: Wound, teller: str | None) -> None:
    sentences = [
        s
        for s in post.sentences
        if s.at.index >= wound.at.index and not (teller and s.aside and s.words.has("hurt"))
    ]
    told = list(_told(table, sentences, wound))
    kept = [one.place for one in told if distance(one.place, wound.chosen) is Distance.SAME]
    wound.placed += kept
    if kept or not told:
        return
    sentence, place, sure = max(told, key=lambda one: (one.sure, distance(one.place, wound.chosen)))
    mentions = [s.at for s in sentences if mentions_place(s.words, wound.chosen)]
    if sentence.at in mentions and is_inside(place):
        return
    is_party = teller is None or teller in table.brawlers or len(table.brawlers) < 2
    sure = sure and is_party and not mentions and distance(place, wound.chosen) is Distance.FAR
    sure = sure and (wound.sure or not _suits_another(table, wound, place))
    wound.misplaced = True
    wound.placed.append(place)
    table.record.report(
        "wrong-wound-location",
        teller or post.author,
        sentence.at,
        say.WRONG_PLACE(victim=wound.victim, chosen=wound.chosen[0].typed, place=place.typed),
        wound.chosen_at,
        wound.at,
        settle=None if sure else say.SAME_WOUND(victim=wound.victim),
    )


def _suits_another(table: Table, wound: Wound, place: Place) -> bool:
    """Whether the place is right if the wound is the opponent's."""
    foes = [table.character(name) for name in table.brawlers] or table.characters.values()
    return any(
        distance(place, foe.chosen) is not Distance.FAR if foe.chosen else bool(table.brawlers)
        for foe in foes
        if foe.name != wound.victim
    )


def _told(table: Table, sentences: list[Sentence], wound: Wound) -> Iterator[Told]:
    """The places that may be this wound's."""
    others = [other for other in table.known_wounds if other is not wound]
    taken = [place for other in others for place in other.chosen + other.placed]
    has_weapon = bool(table.winner and table.character(table.winner).weapons)
    is_armed = has_weapon or any(sentence.words.has("blade", "steel") for sentence in sentences)
    for sentence in sentences:
        words, is_wound_line = sentence.words, sentence.at in (wound.at, wound.named_at)
        gives_wound = is_wound_line and (words.has(*BANDS, "damage") or len(words) <= 5)
        for blow in blows(words, gives_wound, wound.victim):
            is_rival = blow.force is not Force.NONE and _may_be(blow, wound, taken)
            if is_rival or distance(blow.place, wound.chosen) is Distance.SAME:
                is_alone = bool(blow.struck) or len(table.wounds) == 1
                is_main = blow.force is Force.WOUNDS or not (is_armed or wound.placed)
                is_ruled = is_wound_line and blow.force is Force.WOUNDS
                yield Told(sentence, blow.place, blow.sure and (is_ruled or (is_alone and is_main)))


def _may_be(blow: Blow, wound: Wound, taken: list[Place]) -> bool:
    if blow.struck:
        return blow.struck == wound.victim
    is_anothers = bool(taken) and distance(blow.place, taken) is Distance.SAME
    return blow.striker != wound.victim and not is_anothers
