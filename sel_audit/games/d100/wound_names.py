"""What a wound is called must be the band of its damage roll."""

from itertools import takewhile

from sel_audit.events import join
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.body import ZONES
from sel_audit.games.d100.figures import BANDS, SMALL, Role, figures
from sel_audit.games.d100.table import Table, Wound
from sel_audit.games.d100.throws import FACES
from sel_audit.games.d100.ties import names_roll
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

_SHALLOW = ("bruise", "scratches")
_MINIMISING = ("simple", "simples", "juste", "que", "qu", "seulement", "quelques")
_FOR_GOOD = ("jamais", "vie", "toujours", "definitivement")
_COMPARING = (
    *("comme", "presque", "pres", "frole", "loin", "evite", "echappe", "pire", "pires", "plus"),
    *("point", "points", "limite", "etait", "sort", "dessous", "dessus", "avant", "cheveu"),
)


def read_name(table: Table, post: Post, sentence: Sentence) -> None:
    """Checks a wound's name against the roll beside it, or else the one just published."""
    words = sentence.words
    known = {wound.roll: wound for wound in table.wounds}
    rolls = (f for f in figures(words, table.numbers["die"]) if f.role is not Role.TARGET)
    beside = [figure for figure in rolls if figure.value in known]
    for place, figure in enumerate(beside):
        start = 0 if len(beside) == 1 else figure.rank
        end = beside[place + 1].rank if place + 1 < len(beside) else None
        _check_name(table, post, sentence, known[figure.value], words.between(start, end))
    if not _has_no_figure(sentence) or beside or not table.wounds:
        return
    if not table.thread.by_referee(post):
        _check_story(table, post, sentence)
    elif _goes_on_naming(table, post, sentence, table.wounds[-1]):
        _check_name(table, post, sentence, table.wounds[-1], words)


def _named_bands(words: Words) -> list[str]:
    return list(dict.fromkeys(words.kind(r) for r in words.ranks(*BANDS) if _is_a_name(words, r)))


def _is_a_name(words: Words, rank: int) -> bool:
    """Not a wound that is ruled out or only compared with, nor "un silence mortel"."""
    if words.supposes(rank) or words.denies(rank) or words.clause(rank).has("instead", "spared"):
        return False
    lead = words.lead(rank)
    if lead.says(*_COMPARING) and not lead.says("en"):  # "il s'en sort avec un bleu"
        return False
    is_adjective = words.kind(rank) in ("mortal", "open_wound") and words.kind(rank - 1) == WORD
    return not is_adjective or lead.has("wound") or words.value(rank) == "mortellement"


def _goes_on_naming(table: Table, post: Post, sentence: Sentence, wound: Wound) -> bool:
    """Whether this is still the game master's ruling on the wound just rolled."""
    lines = [line for line in post.lines if wound.at.index < line.index <= sentence.at.index]
    is_near = len(lines) <= 2 and (wound.at.is_true_roll or wound.at in post.lines)
    subject = table.names(sentence.words.between(0, 2).names)
    is_anothers = bool(subject) and subject[0] != wound.victim
    return is_near and wound.named is None and not is_anothers


def _check_name(table: Table, post: Post, sentence: Sentence, wound: Wound, words: Words) -> None:
    due, bands = table.bands(wound.roll), _named_bands(words)
    is_open = any(words.value(rank + 1) == "ouverte" for rank in words.asserts("wound"))
    if not bands and is_open and set(due) <= set(_SHALLOW):
        bands = ["open_wound"]
    if not bands or not due:
        return
    if right := [band for band in bands if band in due]:
        wound.named, wound.named_at = right[0], sentence.at
    elif wound.named not in bands and not _only_describes(bands, due[-1], words):
        is_tied = _is_tied(wound, words, bands[0], due)
        has_fit = wound.named in due or _has_fitting_name(post, sentence, due)
        is_anothers = set(table.names(words.names)) - {wound.victim}
        if not is_tied and (has_fit or is_anothers):
            return
        _report(table, post, sentence, wound, bands[0], sure=is_tied and not has_fit)
        wound.named, wound.named_at = bands[0], sentence.at
        if is_tied and wound.victim and due == ["mortal"] and table.thread.by_referee(post):
            table.character(wound.victim).out_at = None


def _is_tied(wound: Wound, words: Words, band: str, due: list[str]) -> bool:
    rank = (words.ranks(band) or words.ranks("wound"))[0]
    rolls = [other for other in words.ranks(NUMBER) if words.value(other) == wound.roll]
    figure = min(rolls, key=lambda other: abs(other - rank), default=-1)
    return names_roll(words, rank, figure, wound.victim, BANDS.index(band) > BANDS.index(due[-1]))


def _has_fitting_name(post: Post, sentence: Sentence, due: list[str]) -> bool:
    """Whether the post also gives the right band, by name or by its effect, with no other roll."""
    return any(
        set(due).intersection(_named_bands(other.words))
        or ("mortal" in due and other.words.asserts("out"))
        or ("permanent" in due and other.words.says(*_FOR_GOOD))
        for other in (sentence, *takewhile(_has_no_figure, post.after(sentence)))
        if other is not sentence or len(list(figures(other.words, FACES))) <= 1
    )


def _has_no_figure(sentence: Sentence) -> bool:
    return not any(token.kind == NUMBER and token.value > SMALL for token in sentence.words)


def _only_describes(bands: list[str], due: str, words: Words) -> bool:
    """Any open wound bleeds, and most are not fatal: only the table's own phrase names the band."""
    if due in _SHALLOW or bands not in (["bleeding"], ["open_wound"]):
        return False
    rank = words.ranks(bands[0])[0]
    is_its_name = words.lead(rank).has("wound") or words.value(rank - 1) == "ouverte"
    is_label = words.between(rank - 2, rank).has(NUMBER) and words.breaks_at(rank + 1)
    return not (is_its_name or is_label) or (due == "mortal" and words.has("out"))


def _check_story(table: Table, post: Post, sentence: Sentence) -> None:
    """A player's story calls the wound something else than the roll does."""
    author, words = table.author(post), sentence.words
    wound = author.wound if author.wound in table.wounds else table.wounds[-1]
    band = next(iter(_named_bands(words)), None)
    if band is None or band == "mortal" or wound.settled or not wound.band:
        return
    taken = {name for w in table.known_wounds for name in (*table.bands(w.roll), w.named)}
    if any(name in taken for other in post.sentences for name in _named_bands(other.words)):
        return
    is_milder = BANDS.index(band) < BANDS.index(table.bands(wound.roll)[0])
    rank = words.ranks(band)[0]
    plays_down = words.between(rank - 3, rank).says(*_MINIMISING)
    sure = is_milder and (plays_down or (sentence.aside and not words.says("etait", "plutot")))
    is_bystander = wound.victim not in (None, author.name, *words.names)
    if is_bystander and (words.has("me", "mine") or words.says("moi")):
        return  # they speak of themselves, and the wound is another's
    rest = words.rest(rank)
    is_figurative = rest.says("a", "au") and not rest.has(*ZONES, NAME)  # "un bleu à l'âme"
    sure = sure and not is_figurative and not (is_bystander and author.name in words.names)
    if sure or not is_milder:
        _report(table, post, sentence, wound, band, sure)
        wound.named = band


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
