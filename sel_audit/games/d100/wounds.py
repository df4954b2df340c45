"""Damage rolls: who takes them, what the wound is called and where it is put."""

from collections.abc import Iterator, Sequence

from sel_audit.events import Message, RollUse, join
from sel_audit.games.d100 import ripostes
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.body import (
    Distance,
    Place,
    asked_places,
    distance,
    is_inside,
    mentions_place,
    struck_places,
)
from sel_audit.games.d100.figures import BANDS, SMALL, Role, figures, named_bands
from sel_audit.games.d100.table import Table, Wound
from sel_audit.parsers.lexicon import NAME, NUMBER
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

_MINIMISING = ("simple", "simples", "juste", "que", "qu", "seulement", "quelques")


def named_victim(table: Table, words: Words, near: int = 0) -> str | None:
    """ "Dégâts de Jeanne", "Marius inflige 40 à Jeanne"; the name nearest to the figure."""
    ranks = [
        rank
        for rank in words.ranks(NAME)
        if table.is_character(words.value(rank)) and not _is_winner(words, rank)
    ]
    anchor = max((rank for rank in words.ranks("damage") if rank <= near), default=near)
    start, end = words.span(anchor)
    close = [rank for rank in ranks if start <= rank < end] or ranks
    return str(words.value(min(close, key=lambda rank: abs(rank - anchor)))) if close else None


def _is_winner(words: Words, rank: int) -> bool:
    is_dealer = words.kind(rank - 1) == "inflicts" and words.value(rank - 1).endswith("par")
    wields = words.kind(rank - 2) in ("blade", "firearm")
    return is_dealer or wields or words.kind(rank + 1) in ("inflicts", "succeeded", "hit", "attack")


def is_recalled(table: Table, roll: int, victim: str | None) -> bool:
    """Whether the figure is an earlier damage roll said again."""
    known = [*table.wounds, *(c.wound for c in table.characters.values() if c.wound)]
    test = table.test
    return any(
        wound.roll == roll
        and victim in (None, wound.victim)
        and not (test and not test.will and test.at.index > wound.at.index and victim)
        for wound in known
    )


def inflict(
    table: Table, post: Post, at: Message, victim: str | None, roll: int, uses: Sequence[RollUse]
) -> None:
    ripostes.settle(table, resumed=True)
    table.wounds = [old for old in table.wounds if old.victim != victim]
    character = table.character(victim) if victim else None
    chosen, chosen_at = (character.chosen, character.chosen_at) if character else ([], None)
    band = next(reversed(table.bands(roll)), None)
    wound = Wound(at, victim, roll, band, list(chosen), chosen_at, victim == table.riposter)
    table.wounds = [old for old in table.wounds if old.at.index > post.start.index] + [wound]
    table.winner = table.opponent(victim)
    if character:
        character.wound = wound
        if table.bands(roll) == ["mortal"]:
            character.out_at, character.exit_told = at, False
    else:
        table.record.not_checked(say.NO_VICTIM())
        for other in table.characters.values():  # it may have replaced anybody's
            other.wound = other.wound if other.wound and other.wound.settled else None
    reading = say.damage_reading(roll, table.bands(roll))
    table.record.round = max(table.record.round, 1)
    table.record.step(at, table.winner, reading, "wound", target=victim, rolls=uses)
    table.record.hand = table.riposter = None
    table.waiting.clear()


def put_out(table: Table, name: str, at: Message) -> None:
    character = table.character(name)
    if character.out_at is None:
        character.exit_told = False
    if character.out_at is not at:
        character.out_at = at
        table.record.step(at, name, say.OUT(name=name))


def read_name(table: Table, post: Post, sentence: Sentence) -> None:
    """Checks a wound's name against the roll beside it, or else the one just published."""
    words = sentence.words
    by_referee = table.thread.by_referee(post)
    rolls = [f for f in figures(words, table.numbers["die"]) if f.role is not Role.TARGET]
    known = {wound.roll: wound for wound in table.wounds}
    beside = [figure for figure in rolls if figure.value in known]
    for place, figure in enumerate(beside):
        start = 0 if len(beside) == 1 else figure.rank
        end = beside[place + 1].rank if place + 1 < len(beside) else None
        _name(table, post, sentence, known[figure.value], named_bands(words.between(start, end)))
    has_figure = any(token.kind == NUMBER and token.value > SMALL for token in words)
    if beside or has_figure or not table.wounds or not (bands := named_bands(words)):
        return
    wound = table.wounds[-1]
    if by_referee and wound.named is None and _is_next_to(post, sentence, wound):
        _name(table, post, sentence, wound, bands)
    elif not by_referee:
        _check_told(table, post, sentence, bands)


def _is_next_to(post: Post, sentence: Sentence, wound: Wound) -> bool:
    lines = [line for line in post.lines if wound.at.index < line.index <= sentence.at.index]
    return len(lines) <= 2 and (wound.at.is_true_roll or wound.at in post.lines)


def _name(table: Table, post: Post, sentence: Sentence, wound: Wound, bands: list[str]) -> None:
    due = table.bands(wound.roll)
    is_shallow = set(due) <= {"bruise", "scratches"}
    if not bands and is_shallow and _says_open_wound(sentence.words):
        bands = ["open_wound"]
    if not bands or not due:
        return
    if right := [band for band in bands if band in due]:
        wound.named, wound.named_at = right[0], sentence.at
    elif wound.named not in bands and not _only_adds_to(bands, due, sentence.words):
        _report(table, post, sentence, wound, bands[0], sure=True)
        wound.named, wound.named_at = bands[0], sentence.at
        if wound.victim and due == ["mortal"] and table.thread.by_referee(post):
            table.character(wound.victim).out_at = None


def _says_open_wound(words: Words) -> bool:
    return any(words.value(rank + 1) == "ouverte" for rank in words.asserts("wound"))


def _only_adds_to(bands: list[str], due: list[str], words: Words) -> bool:
    """A graver wound bleeds too; only the book's own words name the band."""
    is_graver = BANDS.index(due[0]) > BANDS.index("bleeding")
    is_loose = all("piss" not in words.value(rank) for rank in words.ranks("bleeding"))
    return is_graver and bands == ["bleeding"] and is_loose and not words.has("wound")


def _check_told(table: Table, post: Post, sentence: Sentence, bands: list[str]) -> None:
    """A player's story calls the wound something else than the roll does."""
    author = table.author(post)
    wound = author.wound if author.wound in table.wounds else table.wounds[-1]
    wounds = [c.wound for c in table.characters.values() if c.wound] + table.wounds
    taken = {band for w in wounds for band in (*table.bands(w.roll), w.named)}
    told = {band for s in post.sentences for band in named_bands(s.words)}
    if wound.settled or not wound.band or told & taken or bands[0] == "mortal":
        return
    is_milder = BANDS.index(bands[0]) < BANDS.index(table.bands(wound.roll)[0])
    words = sentence.words
    rank = words.ranks(bands[0])[0]
    plays_down = words.between(rank - 3, rank).says(*_MINIMISING)
    sure = is_milder and (plays_down or (sentence.aside and not words.says("etait", "plutot")))
    if sure or not is_milder:
        _report(table, post, sentence, wound, bands[0], sure)
        wound.named = bands[0]


def _report(
    table: Table, post: Post, sentence: Sentence, wound: Wound, band: str, sure: bool
) -> None:
    due = join([say.WOUNDS[name]() for name in table.bands(wound.roll)], " / ")
    table.record.report(
        "wrong-wound",
        post.author if table.thread.by_referee(post) else table.author(post).name,
        sentence.at,
        say.WRONG_WOUND(roll=wound.roll, named=say.WOUNDS[band](), due=due),
        wound.at,
        settle=None if sure else say.ONLY_STORY(),
    )


def read_choice(table: Table, post: Post) -> None:
    """A later choice replaces an earlier one; one made after the roll only adds to it."""
    author = table.author(post)
    asides = [s for s in post.sentences if s.aside or _is_choice_field(s)]
    has_cue = any(s.words.has("hurt", "wound", "take_back") for s in asides)
    chosen: list[Place] = []
    at = None
    for sentence in asides:
        words = sentence.words
        offered = asked_places(words)
        is_short = len(words) <= 8 and not words.has("attack", "hit")
        if offered and (has_cue or is_short or author.chosen):
            chosen, at = chosen + offered, sentence.at
    waives = any(s.words.has("anywhere") for s in asides)
    if not (chosen or waives):
        return
    author.chosen, author.chosen_at = ([], None) if waives else (chosen, at)
    if author.wound and author.wound.chosen:
        author.wound.chosen = [] if waives else author.wound.chosen + chosen
    if author.chosen and at:
        places = ", ".join(place.typed for place in chosen)
        table.record.step(at, author.name, say.CHOICE(name=author.name, place=places))


def _is_choice_field(sentence: Sentence) -> bool:
    """With no aside mark: "Blessure : l'épaule", "Si je suis touché, ce sera au bras"..."""
    words = sentence.words
    colon = next((rank for rank, token in enumerate(words) if token.value == ":"), None)
    is_field = colon is not None and colon <= 6 and words.between(0, colon).has("hurt", "wound")
    is_topic = any(
        words.value(rank) == "blessure" and "pour" in (words.value(rank - 2), words.value(rank - 1))
        for rank in words.ranks("wound")
    )
    return (
        is_field or is_topic or (words.has("supposing") and words.has("hurt") and words.has("me"))
    )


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
    struck = list(_struck(table, sentences, wound))
    if kept := [place for _, place, _ in struck if distance(place, wound.chosen) is Distance.SAME]:
        wound.placed += kept
        return
    if not struck:
        return
    sentence, place, sure = max(struck, key=lambda s: (s[2], distance(s[1], wound.chosen)))
    mentions = [s.at for s in sentences if mentions_place(s.words, wound.chosen)]
    if sentence.at in mentions and is_inside(place):
        return
    is_party = teller is None or teller in table.brawlers or len(table.brawlers) < 2
    sure = sure and is_party and not mentions and distance(place, wound.chosen) is Distance.FAR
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


def _struck(
    table: Table, sentences: list[Sentence], wound: Wound
) -> Iterator[tuple[Sentence, Place, bool]]:
    """The places that may be this wound's, and whether each surely is."""
    known = [*table.wounds, *(c.wound for c in table.characters.values() if c.wound)]
    taken = [
        place for other in known if other is not wound for place in other.chosen + other.placed
    ]
    for sentence in sentences:
        is_wound_line = sentence.at in (wound.at, wound.named_at)
        gives_wound = is_wound_line and (
            sentence.words.has(*BANDS, "damage") or len(sentence.words) <= 5
        )
        for place, owner in struck_places(sentence.words, gives_wound):
            is_theirs = distance(place, wound.chosen) is Distance.SAME
            is_anothers = owner is None and taken and distance(place, taken) is Distance.SAME
            if is_theirs or (owner in (None, wound.victim) and not is_anothers):
                yield sentence, place, bool(owner or is_wound_line or len(table.wounds) == 1)
