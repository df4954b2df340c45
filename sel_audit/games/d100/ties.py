"""Whether a wound's name or place is surely tied to its roll and to its victim.

Only known linking words make a tie, so that an unforeseen wording proves nothing.
"""

from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.games.d100.body import STRIKES, ZONES, Place, preposition
from sel_audit.games.d100.figures import BANDS, is_other
from sel_audit.replay.forum.words import Words

_ARTICLES = ("un", "une", "de", "des", "d", "quelques", 1)
_LINKS = frozenset(
    (
        *_ARTICLES,
        *("le", "la", "l", "les", "a", "au", "aux", "sur", "pour", "en", "dans", "avec", "et"),
        *("c", "ce", "ca", "cela", "qui", "est", "sont", "soit", "sera", "fait", "font", "lui"),
        *("s", "t", "te", "ne", "n", "que", "qu", "as", "tire", "tires", "sort", "sors", "quitte"),
        *("vaut", "laisse", "laissant", "correspond", "signifie", "veut", "dire", "ecope", "subit"),
        *("prend", "prends", "recolte", "garde", "gardera", "souffre", "juste", "seulement"),
        *("ouverte", "ouvertes", "simple", "simples", "belle", "grosse", "profonde", "vilaine"),
        *("autrement", "aie", "ouch", "verdict", "table", "bareme", "selon", "apres", "rien"),
        *("nous", "on", "ca fait", "c est", "grave", "recoit", "encaisse", "gros", "barre"),
    )
)
_RULING = (MARK, "so", "wound", "damage", "band", "roll", "die", "they", "you", "side", *BANDS)
_BLOW = (*STRIKES, "blade", "steel", "hurt")
_ON = ("a", "au", "aux", "sur", "dans", "en", "sous", ":", "(")
_STATES = ("est", "sont", "reste", "restent", "semble", "semblent", "etait", "etaient")
_EARLIER = ("deja", "ancien", "ancienne", "anciennes", "precedent", "precedente", "hier", "heure")


def _links(words: Words, start: int, end: int, victim: str | None, kinds: tuple[str, ...]) -> bool:
    def is_link(rank: int) -> bool:
        kind, value = words.kind(rank), words.value(rank)
        if kind == NAME:
            return victim in (None, value)
        if kind == NUMBER and value not in _ARTICLES:
            return is_other(words, rank)
        is_adjective = kind == WORD and rank == end - 1 and words.value(rank - 1) in _ARTICLES
        return kind in _RULING or kind in kinds or value in _LINKS or is_adjective

    return all(map(is_link, range(start, end)))


def names_roll(words: Words, rank: int, figure: int, victim: str | None, is_graver: bool) -> bool:
    """ "64, soit des égratignures". `figure` is -1 when the roll is in an earlier sentence.

    A blow may well leave a lesser mark beside the wound, so only a graver name may follow one.
    """
    rest = words.rest(rank)
    is_topic = rest.says(*_STATES) and not rest.has("hurt", *STRIKES)  # "les organes sont saufs"
    if is_topic or rest.says("intact", "intacts", *_EARLIER):
        return False
    if any(words.value(other - 1) == "+" for other in words.between(0, rank).ranks(NUMBER)):
        return False  # the game master may bend a roll
    kinds = (*_BLOW, *ZONES) if is_graver else ()
    return _links(words, min(rank, figure) + 1, max(rank, figure), victim, kinds)


def places_wound(words: Words, place: Place, victim: str | None) -> bool:
    """ "40, une plaie au ventre"; not "40, une plaie, il tombe sur le dos"."""
    anchors = [rank for rank in words.ranks(NUMBER, "wound", "hurt", *BANDS) if rank < place.rank]
    is_bare = words.breaks_at(place.rank - 1) and words.breaks_at(place.rank + 1 + bool(place.side))
    if not anchors or not (is_bare or preposition(words, place) in _ON):
        return False
    is_own = set(words.lead(place.rank).names) <= {victim}
    return is_own and _links(words, anchors[-1] + 1, place.rank, victim, _BLOW)


def is_beside_the_point(words: Words, place: Place) -> bool:
    """An older wound, a thing's part ("le pied de la table"), or a knock that one gives oneself."""
    after = place.rank + 1 + bool(place.side)
    owner = words.between(after + 1, after + 4)
    is_a_persons = owner.has(NAME) or owner.says("son", "sa", "ton", "ta", "homme", "femme", "part")
    is_things = words.value(after) in ("de", "du") and owner.says("la", "l") and not is_a_persons
    is_self_dealt = any(
        words.value(verb - 1) in ("s", "se") and words.value(verb + 1) in ("le", "la", "l", "les")
        for verb in words.ranks(*STRIKES)
        if verb == place.rank - 2
    )
    return is_things or is_self_dealt or words.clause(place.rank).says(*_EARLIER)
