"""What the table's leave, refusals and second thoughts are about."""

from collections.abc import Iterator, Sequence

from sel_audit.events import UNREAD, Act
from sel_audit.french.lexicon import NUMBER
from sel_audit.french.words import Run, Sentence
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.sheets import labelled
from sel_audit.games.zanki.read.thread import Said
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
_TELLING = {"pa", "secrets", "adi", "hiding", "search", "order", "out"}  # no story speaks of these
_MOST_PA = 7
_TERSE = 3  # unknown words in a sentence that is still table talk


def _subjects_of(words: Run) -> tuple[str, ...]:
    found = [subject for subject, kinds in _SUBJECTS.items() if words.has(*kinds)]
    is_of_a_post = words.has("post") or words.says("ton tour", "resume")
    if words.has("action") or (is_of_a_post and not {"pa", "secrets", "adi"} & {*found}):
        found += OF_A_SUMMARY
    return tuple(dict.fromkeys(found))


def second_thoughts(said: Said, people: People) -> Iterator[Act]:
    """An apology takes nothing back, unless it comes with a figure or names an action."""
    words, line = said.words, said.line
    is_talk = line.aside or words.has(NUMBER, "me", "action", "post") or words.unknown <= _TERSE
    marks = [word for word in words.of("take_back", "retouch", "sorry") if not word.unit.question]
    if not marks or not is_talk:
        return
    is_firm = any(word.kind != "sorry" and not word.is_denied for word in marks)
    subjects = _subjects_of(words)
    near = marks[0].said.words if people.rules and not line.aside else words
    has_figure = any(w.figure.role not in ("round", "measure") for w in near if w.figure)
    if people.rules:
        own = [subject for subject in subjects if subject in _OF_THE_REFEREE]
        subjects = (*own, "balance") if own else _OF_THE_REFEREE * (is_firm or has_figure)
    elif has_figure and not set(subjects) & set(OF_A_SUMMARY):
        subjects = ("balance",)
    elif not is_firm and not words.has("action", "pa", *SECRETS, "reserve", "hide", "search"):
        subjects = ("order",) * words.says("oups", "oops", "erreur")
    if subjects or is_firm:
        act = marks[0].said.act("take_back", said.at.speaker, about=(*dict.fromkeys(subjects),))
        is_plain = has_figure or (is_firm and not people.rules)
        is_plain &= line.aside or words.has("me", NUMBER) or words.unknown <= 1
        yield act if is_plain else act.doubted("wordy")


def ruling_in(said: Sentence, people: People, post: Run, is_opening: bool) -> Act | None:
    """`post`: all the words of its post, for a ruling that names nothing itself."""
    words, line, is_aside = said.words, said.whole_line, said.line.aside
    is_to_you = words.has("you") or words.says("ton", "ta", "tes", "votre", "vos")
    names = words.names or line[: 3 if is_to_you else None].names
    named = [name for name in names if name in people.fighters]
    targets = [name for name in named if name != people.own or len(named) == 1]
    is_personal = is_aside or words.has("me", "you")
    is_talk, own = is_personal or words.unknown <= _TERSE, _subjects_of(words)
    subjects = own or _subjects_of(line if is_talk else Run()) or _subjects_of(post) * is_aside
    is_talk &= is_aside or bool(subjects) or words.unknown <= 1
    kind = None if words.says("?") else _ruling(words, is_to_you, is_opening)
    author = said.line.message.speaker
    if kind and (is_talk or _TELLING & {*own}):
        lasts = words.has("lasting", "always") or (is_opening and not words.has("round"))
        if kind == "refusal" and is_to_you:
            subjects = tuple(dict.fromkeys((*subjects, *OF_A_SUMMARY)))
        act = said.act(kind, author, *targets, about=subjects, lasting=kind == "grant" and lasts)
        is_loose = kind == "grant" and (not subjects or words.says("tu peux", "vous pouvez"))
        if is_opening and (is_loose or not own):
            return None
        return act.doubted("wordy") if is_loose or not is_talk else act
    about = () if is_opening else _may_rule_on(words, own, is_personal)
    return said.act(UNREAD, author, *targets, about=about) if about else None


def _ruling(words: Run, is_to_you: bool, is_opening: bool) -> str | None:
    grants = [word for word in words.of("grant") if not word.unit.conditional]
    adds = any(word[-1].value == "+" for word, _ in labelled(words, "pa")) or words.has("free")
    adds |= words.has("pa", "action") and words.says("de plus", "bonus")
    adds &= not words.has("reserve", "negation", "damage")
    if adds or not all(word.is_denied for word in grants):
        return "grant"
    to_a_player = is_to_you or words.has("action", "post")
    refuses = grants or words.asserts("refusal") or (words.has("take_back") and to_a_player)
    return "refusal" if refuses and not is_opening else None


def _may_rule_on(words: Run, subjects: tuple[str, ...], is_personal: bool) -> tuple[str, ...]:
    """A referee refuses in any words: what denies, or counts actions, is never mere story."""
    denies = words.has("negation", "wasted", "no") or words.says("ne", "n")
    if denies and _TELLING & {*subjects}:
        return subjects
    counts = any(not word.raw.isdigit() and word.value <= _MOST_PA for word in words.of(NUMBER))
    counts &= is_personal or words.has("negation")
    counts &= not words.has("hp", "damage", "suffers", "versus", "times", "points")
    if counts or words.has("excess") or (words.has("pa") and not words.has("hp")):
        return ("pa", "secrets")
    refuses = denies and (is_personal or words[0].kind == "no") and not words.has(NUMBER)
    return OF_A_SUMMARY if refuses else ()


def allotments_in(words: Run, people: People) -> Iterator[Act]:
    """ "Iwa aura 5 PA"."""
    for word, _ in () if words.has("refusal", "negation") else labelled(words, "pa"):
        name, _sure = people.of(word)
        is_for_all = not words.names and words.has("you", "everyone")
        if word[-1].value not in ("+", "-") and (name != people.own if name else is_for_all):
            yield word.said.act("allots", name, pa=int(word.value))


def answer_to(question: Said, asker: str, lines: Sequence[Said]) -> Act | None:
    """The referee's next words, after a player has asked about a move."""
    about = tuple(s for s in _subjects_of(question.words) if s in OF_A_SUMMARY)
    said = next((s for s in lines if s.line.aside), lines[0] if len(lines) == 1 else None)
    said = said or next((s for s in lines if s.words[:4].has("assent")), None)
    if not about or said is None or said.words[:5].has("no", "refusal", "negation"):
        return None
    is_yes = said.words[:6].has("assent", "grant")
    act = Act(said.at, "grant" if is_yes else UNREAD, said.at.speaker, (asker,), {"about": about})
    is_a_request = question.words.has("modal", "supposing", "grant")
    return act.doubted("aside") if is_yes and not is_a_request else act
