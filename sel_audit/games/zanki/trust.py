"""How far a reading can be trusted. Only a plain one may ground a violation."""

from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.games.zanki.actions import Action
from sel_audit.games.zanki.arena import Arena
from sel_audit.replay.forum.words import Words

_IN_A_BALANCE = (
    *(NAME, NUMBER, MARK, "filler", "hp", "mana", "left", "stay", "keeps", "loses", "damage"),
    *("me", "mine", "you", "they", "then", "pa", "summary"),
)
_HARMLESS = (
    *("a", "as", "ai", "est", "es", "suis", "en", "y", "de", "d", "du", "sur", "donc", "soit"),
    *("encore", "toujours", "lui", "te", "me", "m", "t", "se", "ses", "tes", "actuel", "actuels"),
    *("actuelle", "final", "finale", "etat", "bilan", "retrouve", "termine", "finit"),
)
_NOT_NOW = ("max", "maximum", "avant", "debut", "depart", "initial", "initiale", "base", "prochain")
_ADDING = ("avec", "mais", "sauf", "quelques", "ou", "entoure", "borde", "parseme", "seme")


def is_plain_balance(words: Words, rank: int) -> bool:
    """Whether every word of the figure's clause is one that a balance is given with."""
    clause, start = words.clause(rank), words.span(rank)[0]
    if words.value(start - 1) == ":":
        clause = words.between(words.span(start - 2)[0], words.span(rank)[1])
    if clause.says(*_NOT_NOW, "dans") or _is_worked_on(words, rank):
        return False
    is_marked = clause.has("left", "stay") or words.value(rank + 1) in ("/", "sur")
    return is_marked or all(t.kind in _IN_A_BALANCE or t.value in _HARMLESS for t in clause)


def _is_worked_on(words: Words, rank: int) -> bool:
    """ "100 (-30)" and "100/100 → 70" start from the figure; "PV/mana : 80/70" pairs two."""
    pools = ("hp", "mana")
    if any(
        words.value(r + 1) == "/" and words.kind(r + 2) in pools and words.kind(r - 1) != NUMBER
        for r in words.ranks(*pools)
    ):
        return True
    after = rank + 1 + 2 * (words.value(rank + 1) == "/")
    after += words.kind(after) in pools
    after += words.value(after) in ("(", ",")
    is_taken = words.value(after) in ("-", ">", "moins") and words.kind(after + 1) == NUMBER
    return is_taken and words.kind(after + 2) not in (*pools, "pa")


def adds_harm(words: Words) -> bool:
    """The referee changes the damage, or adds to it, in words."""
    is_more = words.says("aussi", "egalement", "supplementaire") and not words.has(NUMBER)
    return is_more or words.has("take_back") or _starts(words, "doubl", "tripl", "pardon")


def may_refund(words: Words) -> bool:
    """A technique that fails or is cut short may cost nothing."""
    fails = words.has("failed", "refusal", "take_back") and not words.has("dodge", "parry")
    return fails or _starts(words, "rembours", "interromp", "annul", "restitu")


def _starts(words: Words, *stems: str) -> bool:
    return any(token.kind != NAME and str(token.value).startswith(stems) for token in words)


def is_plain_price(action: Action) -> bool:
    """One figure of mana, with no arithmetic on it and nothing on when, or by whom, it is paid."""
    words = action.words
    ranks = words.ranks("mana")
    if len(ranks) != 1:
        return False
    clause = words.between(words.span(ranks[0])[0], ranks[0] + 5)
    is_worked = any(
        words.kind(rank) == words.kind(rank + 2) == NUMBER
        and words.value(rank + 1) in (">", "a", "=", "+", "ou")
        for rank in range(ranks[0] - 4, ranks[0] + 3)
    )
    is_qualified = clause.has("round", "earlier", "free", "change") or clause.says(
        "deja", "lieu", "par", "vole", "draine", "retire", "moitie"
    )
    return not (is_worked or is_qualified or words.denies(ranks[0]))


def is_plain_terrain(words: Words) -> bool:
    """ "Terrain plat", with no unknown word before the ground and nothing added to it."""
    start = words.ranks("terrain")[0]
    ground = next((rank for rank in words.ranks("bare_ground") if rank > start), start)
    unknown = [t for t in words.between(start, ground) if t.kind == WORD and len(t.value) > 4]
    is_kind = all(t.value in ("choisi", "combat", "retenu", "impose") for t in unknown)
    adds = any(
        str(t.value).removesuffix("e") in _ADDING or t.value in _ADDING
        for t in words.between(ground, ground + 6)
    )
    return is_kind and not adds and not words.denies(ground)


def may_have_cover(arena: Arena, hiding: Action) -> bool:
    """The referee spoke of some cover, or of the very thing that the fighter hides behind."""
    thread = arena.thread
    shelter = {t.value.rstrip("sx") for t in hiding.words if t.kind == WORD and len(t.value) > 4}
    shelter -= {"derriere", "contre", "entre"}
    told = (
        sentence.words
        for post in filter(thread.by_referee, thread.posts)
        for sentence in post.sentences
        if sentence.at.index < hiding.at.index
    )
    return not arena.bare_sure or any(
        not words.denies(rank)
        and (token.kind in ("cover", "water") or str(token.value).rstrip("sx") in shelter)
        for words in told
        for rank, token in enumerate(words)
    )
