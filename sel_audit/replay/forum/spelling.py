"""Brings shorthand and the past historic back to the plain present of the vocabularies."""

import re

from sel_audit.french.lexicon import Lexicon

_SHORTHAND = {
    "dc": "donc",
    "pr": "pour",
    "ds": "dans",
    "avc": "avec",
    "nn": "non",
    "qd": "quand",
    "tjr": "toujours",
    "tjrs": "toujours",
    "dabord": "d'abord",
    "jt": "je t",
    "ya": "il y a",
}
_SIGNS = (
    (re.compile(r"\b(le|la|est) \+ (?=[a-zé]{3})"), r"\1 plus "),
    (re.compile(r"(?<=[a-zé] )- de (?=\d)"), "moins de "),
    (re.compile(r"\bsa (?=passe|touche|marche|fait)"), "ça "),
    (re.compile(r"\bc (?=(?:bon|rat|r[ée]uss|moi|toi|lui|elle|[aà] )\w*)"), "c'est "),
    (re.compile(r"\bvs (?=[eê]tes|avez|\w+ez\b)"), "vous "),
    (re.compile(r"~"), "|"),
)
_ENDINGS = (
    *(("ça", "ce"), ("gea", "ge"), ("eta", "ette"), ("ya", "ie"), ("a", "e"), ("ai", "e")),
    *(("èrent", "ent"), ("eignit", "eint"), ("ignit", "int"), ("vint", "vient"), ("ttit", "t")),
    *(("rit", "re"), ("llit", "lle"), ("dit", "d"), ("çut", "çoit"), ("rut", "rt"), ("mit", "met")),
)
_WORD = re.compile(r"\b(?:[a-zà-ÿ]|J(?=[^aeiouyé\W]))[a-zà-ÿ]+\b")
_SHORTEST_VERB = 4


def plain_french(text: str, lexicon: Lexicon) -> str:
    for sign, meaning in _SIGNS:
        text = sign.sub(meaning, text)
    return _WORD.sub(lambda word: _plain_word(word[0], lexicon), text)


def _plain_word(word: str, lexicon: Lexicon) -> str:
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    rest = word[1:]
    if word[0] in "jJ" and rest[0] not in "aeiouyéèê":  # "jgarde", "jte"
        return f"je {rest}"
    if len(word) < _SHORTEST_VERB or lexicon.knows(word):
        return word
    if word[0] == "j" and len(rest) > _SHORTEST_VERB and lexicon.knows(rest):
        return f"j'{rest}"
    forms = (word.removesuffix(past) + now for past, now in _ENDINGS if word.endswith(past))
    return next(filter(lexicon.knows, forms), word)
