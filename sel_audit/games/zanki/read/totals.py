"""Whether a figure is the total of an attack, a defence or a dodge, and whose."""

from typing import NamedTuple

from sel_audit.events import Act, Value
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.line import UNEXPLAINED, Figure
from sel_audit.french.vocabulary import SMALL
from sel_audit.french.words import Run, Word
from sel_audit.games.zanki.read.actions import means_of
from sel_audit.games.zanki.read.dialect import ROLES, TAKING, name_of
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.rules.kinds import POOLS, TOTALS

_SMALLEST = 10  # a bare number below this is no total


class Stated(NamedTuple):
    figure: Figure
    first: Word  # of its numbers
    last: Word
    lead: Run  # since the figure before
    follows: str  # the kind of act which that one made

    @property
    def faces(self) -> bool:
        """It stands against the figure before."""
        is_slash = 0 < len(self.lead) <= 2 and self.lead[0].raw in ("/", "<", ">")
        return is_slash or (self.lead[:3].has("versus") and self.lead.unknown <= 2)


def total_of(stated: Stated, people: People, heading: Run) -> Act | None:
    """`heading`: the short line above, which may name the attack."""
    figure, word, last, lead, _ = stated
    terms = {"sum": figure.written[:-1], "open_sum": figure.written}.get(figure.shape, ())
    near = Run(other for other in lead if other.said is word.said)
    lead = near if not terms or near.has(*ROLES, NAME) or name_of(near) else lead[-12:]
    is_worked = len(terms) > 2 or (word[-1].value == "=" and near.says("+"))
    kind = _kind_of(stated._replace(lead=lead), is_worked, bool(terms))
    if not (kind and _may_be_total(stated, terms, is_worked)):
        return None
    if not (people.rules or terms or kind == "dodge_total"):
        return None
    told = Run((*lead, *word.said.between(word.rank, last.rank + 4)))
    is_skilled = kind != "dodge_total" and {"skill", "technique", "rank"} & {*figure.labels}
    value = figure.written[-1 if figure.shape == "sum" else 0]
    figures: dict[str, Value | None] = {"terms": terms}
    figures["total"] = sum(terms) if figure.shape == "open_sum" else value
    figures["bonus"] = bool(is_skilled) or told.has("change", "lessens", "parry")
    if kind in ("attack_total", "total"):
        lead = lead if name_of(lead.plain) or lead.has(NAME) else Run((*heading, *lead))
        figures |= {"name": name_of(lead.plain), **means_of(lead)}
    elif kind == "dodge_total":
        figures |= {"use": _use_of(lead), "with": "illusion" * told.has("sag", "illusion") or None}
    act = word.said.act(kind, _whose(lead, kind, people), **figures)
    is_labelled = figure.role in ROLES or last[1].kind == "versus" or stated.faces
    is_sure = word.before.value != "+" if terms else is_labelled or word[-1].value in (":", "=")
    return act if is_sure else act.doubted("wordy")


def _may_be_total(stated: Stated, terms: tuple[float, ...], is_worked: bool) -> bool:
    figure, word, last = stated[:3]
    if figure.role in (*POOLS, "damage", "pa") or figure.replaced_by:
        return False
    if figure.shape == "open_sum" and last[1].value not in ("", ".", "contre", "vs"):
        return False  # it may go on
    if terms or is_worked or figure.shape == "arrow":  # "contre 28 → 15"
        return is_worked or (terms[1] > 0 if terms else stated.faces)
    is_bare = figure.role in (UNEXPLAINED, "against", *ROLES) or figure.shape == "level"
    is_a_term = "+" in (word[-1].value, word[1].value) or word.said.words.has("initiative")
    return is_bare and not is_a_term and figure.value >= _SMALLEST and word is last


def _kind_of(stated: Stated, is_worked: bool, has_terms: bool) -> str | None:
    figure, _, last, lead, follows = stated
    is_faced = last[1 + (last[1].value == ",")].kind == "versus"
    others = () if is_faced or is_worked else (*POOLS, "parry", "damage", *TAKING)
    cues = [word.kind for word in lead.plain.of(*ROLES, *others)]
    cues = cues or [figure.role] * (figure.role in ROLES)
    since = lead[max((lead.index(word) for word in lead.of(*ROLES)), default=0) + 1 :]
    if cues and (is_worked or has_terms or figure.role in ROLES or len(name_of(since)) <= 1):
        dodges = "dodge" in cues and not lead.has("failed") and cues[-1] != "attack"
        answers = lead.has("versus") and cues[-1] == "attack" and follows not in TOTALS
        role = cues[0] if answers else "dodge" if dodges else cues[-1]
        return f"{role}_total" if cues[-1] in ROLES and role in ROLES else None
    if follows in TOTALS and stated.faces:
        return "defence_total" if follows in ("attack_total", "total") else "attack_total"
    if is_faced and (has_terms or not last.said.words.has("vit")):
        return "attack_total"
    return "total" if is_worked else None


def _whose(lead: Run, kind: str, people: People) -> str | None:
    """Only if one name stands by the total: one in the story around may be the foe's."""
    named = [w for w in lead if people.person(w) and w[-1].value not in SMALL.facing]
    if cues := lead.of("defence", "dodge"):
        near = cues[0].said.between(cues[0].rank - 3, cues[0].rank + 5)
        named = [w for w in named if w in near and kind != "attack_total"]
        named = [w for w in named if w.rank > cues[0].rank or w[-1].value not in ("de", "d")]
    elif kind == "attack_total":
        named = list(filter(_attacks, named))
    elif len(lead.names) > 1 or lead.has("versus") or lead.says("a") or kind != "total":
        return None
    return people.person(named[0]) if named else None


def _attacks(name: Word) -> bool:
    """ "Le sabre d'Iwa", "atk Iwa", "Iwa frappe", "Iwa :"."""
    is_owner = name[-1].value in ("de", "d") or name.kind == "mine"
    is_subject = name[1].kind in ("attack", "blow", "shoot", "throw", MARK)
    is_labelled = name[-1].kind == "attack" and name[-1].value != "attaque"
    return is_owner or is_labelled or (is_subject and name[-1].value != "a")


def _use_of(lead: Run) -> int | None:
    """ "2e esquive", "esquive (la troisième)"."""
    for word in (word for word in lead.of("ordinal") if word[1].kind in ("dodge", MARK)):
        return int(word[-1].value) if word[-1].kind == NUMBER else SMALL.ordinals.get(word.value)
    return None
