"""Leave, refusals and second thoughts, each with what it is about."""

from collections.abc import Iterator, Sequence

from sel_audit.events import UNREAD, Act, Value
from sel_audit.french.lexicon import NUMBER
from sel_audit.games.zanki.read.figures import figures_in
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.thread import Said
from sel_audit.games.zanki.read.words import SENTENCE_ENDS, Words
from sel_audit.games.zanki.rules.kinds import OF_A_SUMMARY, SECRETS, STATS

#: The kinds of word that show what a remark is about.
_SUBJECTS = {
    "pa": ("pa", "leave_water", "free"),
    "secrets": ("discreet", "reserve"),
    "adi": ("invisible",),
    "hiding": ("hide", "hidden"),
    "search": ("find", "found", "search"),
    "attack": ("paralysis", "throw", "shoot", "blow", "melee", "apart", "under", "missile"),
    "order": ("declares", "alternates", "post"),
    "initiative": ("initiative",),
    "total": ("attack", "defence", "dodge", "damage", "sum", *STATS),
    "dodge": ("dodge",),
    "balance": ("hp", "mana"),
    "out": ("out", "revived"),
}
_OF_THE_REFEREE = ("initiative", "total", "dodge", "balance")
_TELLING = ("pa", "secrets", "adi", "hiding", "search", "order", "out")  # no story speaks of these
_TERSE = 3  # unknown words in a sentence that is still table talk


def subjects_of(words: Words) -> tuple[str, ...]:
    found = [subject for subject, kinds in _SUBJECTS.items() if words.has(*kinds)]
    is_vague = not {"pa", "secrets", "adi"}.intersection(found)
    is_of_a_post = words.has("post") or words.says("ton tour", "resume")
    if words.has("action") or (is_vague and is_of_a_post):
        found += OF_A_SUMMARY
    return tuple(dict.fromkeys(found))


def _about(subjects: Sequence[str]) -> dict[str, Value]:
    return {"about": tuple(subjects)} if subjects else {}


def second_thoughts(line: Said, people: People) -> Iterator[Act]:
    """An apology takes nothing back, unless it comes with a figure or names an action."""
    words, author = line.words, line.at.speaker
    is_talk = line.is_aside or words.has(NUMBER, "me", "action", "post") or words.unknown <= _TERSE
    marks = [r for r in words.ranks("take_back", "retouch", "sorry") if not words.supposes(r)]
    if not marks or not is_talk:
        return
    is_firm = any(words.kind(r) != "sorry" and not words.denies(r) for r in marks)
    subjects = subjects_of(words)
    start, end = words.span(marks[0], SENTENCE_ENDS)
    near = words.cut(start, marks[-1] + 30 if line.is_aside or not people.rules else end)
    has_figure = any(f.label not in ("round", "action", "measure") for f in figures_in(near))
    if people.rules:
        own = [subject for subject in subjects if subject in _OF_THE_REFEREE]
        subjects = (*own, "balance") if own else _OF_THE_REFEREE * (is_firm or has_figure)
    elif has_figure and not set(subjects) & set(OF_A_SUMMARY):
        subjects = ("balance",)
    elif not is_firm and not words.has("action", "pa", *SECRETS, "reserve", "hide", "search"):
        subjects = ("order",) * words.says("oups", "oops", "erreur")
    if subjects or is_firm:
        act = Act(line.at, "take_back", author, figures=_about(list(dict.fromkeys(subjects))))
        is_plain = has_figure or (is_firm and not people.rules)
        is_plain &= line.is_aside or words.has("me", NUMBER) or words.unknown <= 1
        yield act if is_plain else act.doubted("wordy")


def rulings_in(line: Said, people: People, post: Words, is_opening: bool) -> Iterator[Act]:
    """`post`: all the words of its post, for a ruling that names nothing itself."""
    for sentence in line.words.sentences():
        names = sentence.names or line.words.cut(0, 3 if sentence.is_to_you else None).names
        named = [name for name in names if name in people.fighters]
        targets = tuple(name for name in named if name != people.own or len(named) == 1)
        is_personal = line.is_aside or sentence.has("me", "you")
        is_talk, own = is_personal or sentence.unknown <= _TERSE, subjects_of(sentence)
        subjects = own or (subjects_of(line.words) if is_talk else ())
        subjects = subjects or (subjects_of(post) if line.is_aside else ())
        is_talk &= line.is_aside or bool(subjects) or sentence.unknown <= 1
        kind = None if sentence.says("?") else _ruling(sentence, is_opening)
        if kind and (is_talk or set(own) & set(_TELLING)):
            figures = _about(subjects)
            lasts = sentence.has("lasting", "always") or (is_opening and not sentence.has("round"))
            figures |= {"lasting": True} if kind == "grant" and lasts else {}
            act = Act(line.at, kind, line.at.speaker, targets, figures)
            is_loose = kind == "grant" and (not subjects or sentence.says("tu peux", "vous pouvez"))
            if not (is_opening and is_loose):
                yield act.doubted("wordy") if is_loose or not is_talk else act
        elif not is_opening and (about := _may_rule_on(sentence, own, is_personal)):
            yield Act(line.at, UNREAD, line.at.speaker, targets, _about(about))


def _ruling(words: Words, is_opening: bool) -> str | None:
    grants = [rank for rank in words.ranks("grant") if not words.supposes(rank)]
    adds = any(f.label == "pa" and f.sign > 0 for f in figures_in(words))
    adds |= words.has("pa", "action") and words.says("de plus", "bonus")
    if any(not words.denies(rank) for rank in grants):
        return "grant"
    if (adds or words.has("free")) and not words.has("reserve", "negation", "damage"):
        return "grant"
    to_a_player = words.is_to_you or words.has("action", "post")
    refuses = grants or words.asserts("refusal") or (words.has("take_back") and to_a_player)
    return "refusal" if refuses and not is_opening else None


def _may_rule_on(words: Words, subjects: Sequence[str], is_personal: bool) -> Sequence[str]:
    """A referee refuses in any words: what denies, or counts actions, is never mere story."""
    denies = words.has("negation", "wasted", "no") or words.says("ne", "n")
    if denies and set(subjects) & set(_TELLING):
        return subjects
    counts = any(not words[rank].raw.isdigit() for rank in words.ranks(NUMBER))
    counts &= is_personal or words.has("negation")
    counts &= not words.has("hp", "damage", "suffers", "versus", "times")
    if counts or words.has("excess") or (words.has("pa") and not words.has("hp")):
        return ("pa", "secrets")
    refuses = denies and (is_personal or words.kind(0) == "no") and not words.has(NUMBER)
    return OF_A_SUMMARY if refuses else ()


def allotments_in(line: Said, people: People) -> Iterator[Act]:
    """ "Iwa aura 5 PA"."""
    words = line.words
    for figure in figures_in(words) if words.has("pa") else ():
        name, _ = people.of_figure(words, figure)
        is_for_all = not words.names and words.has("you", "everyone")
        is_plain = figure.label == "pa" and not figure.sign and not words.has("refusal", "negation")
        if is_plain and (name or is_for_all):
            yield Act(line.at, "allots", name, figures={"pa": int(figure.value)})


def answer_to(question: Said, asker: str, lines: Sequence[Said]) -> Act | None:
    """The referee's next words, after a player has asked about a move."""
    subjects = [subject for subject in subjects_of(question.words) if subject in OF_A_SUMMARY]
    line = next((line for line in lines if line.is_aside), lines[0] if len(lines) == 1 else None)
    line = line or next((line for line in lines if line.words.cut(0, 4).has("assent")), None)
    if not subjects or line is None or line.words.cut(0, 5).has("no", "refusal", "negation"):
        return None
    is_yes = line.words.cut(0, 6).has("assent", "grant")
    act = Act(line.at, "grant" if is_yes else UNREAD, line.at.speaker, (asker,), _about(subjects))
    is_a_request = question.words.has("modal", "supposing", "grant")
    return act.doubted("aside") if is_yes and not is_a_request else act
