"""The grammar of a row's acts. It knows their shape; `validation` knows their words."""

import json
from functools import cache

import pyparsing as pp

BARE = r"""[^\s;|>:?#=,"*]+"""  # a name or a word that needs no quotes
QUOTED = r'"(?:[^"\\]|\\.)*"'
PLACE = r"\d{1,9}(?:\.\d{1,9})?"  # a line; or a post, then its line
NUMBER = r"[+-]?\d{1,9}(?:\.\d{1,3})?"
NOBODY = "*"


def unquoted(word: str) -> str:
    return str(json.loads(word, strict=False)) if word[:1] == '"' else word


@cache
def acts_grammar() -> pp.ParserElement:
    word = pp.Regex(f"{QUOTED}|{BARE}")
    doubt = pp.Opt(pp.Regex(r"\?[^\W\d]*")("doubt"))

    actor = pp.Group((word | NOBODY)("name") + doubt + ":")("actor")
    die = pp.Regex(r"[dD](?:(?P<low>\d{1,9})-)?(?P<high>\d{1,9}) ?= ?(?P<value>\d{1,9})\b")
    kind = word("kind") + doubt

    target = pp.Group(">" - word("name") + doubt)("targets*")
    answers = pp.Regex(rf"(?:for|pour) +(?P<answers>{PLACE})\b")
    values = pp.Group(pp.DelimitedList(word))("values")
    figure = pp.Group(word("role") + pp.Opt("=" - values) + doubt)("figures*")

    reading = pp.Group(pp.Opt(actor) + (die + doubt | kind) + (target | answers | figure)[...])
    act = pp.Group(pp.DelimitedList(reading, "|"))
    acts = pp.DelimitedList(act, ";", allow_trailing_delim=True)
    return pp.Opt(acts) + pp.Opt("#" + pp.rest_of_line).suppress() + pp.StringEnd()
