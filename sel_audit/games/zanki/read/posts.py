"""The posts of one fight to its acts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from sel_audit.events import TALK, UNREAD, Act
from sel_audit.french.clauses import clauses_of
from sel_audit.french.lexicon import MARK, NUMBER, WORD
from sel_audit.french.posts import Post
from sel_audit.french.results import RESULTS, stated_result
from sel_audit.games.zanki.read import remarks, scene, sheets
from sel_audit.games.zanki.read.actions import paralysis_in
from sel_audit.games.zanki.read.calls import DIALECT, Calls, rounds_in
from sel_audit.games.zanki.read.declarations import Item
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.reckoning import Reckoning
from sel_audit.games.zanki.read.summary import is_header
from sel_audit.games.zanki.read.thread import Said, Thread
from sel_audit.games.zanki.read.words import Words
from sel_audit.games.zanki.rules.kinds import ATTACKS, OF_A_SUMMARY, TOTALS, stems

_LONGEST_HEADING = 14  # tokens
_LONGEST_LIST = 12  # lines under a call
_GIVING_WAY = ("declares", "pass", "assent", "idle")
_REMARK, _STORY = 3, 8  # unknown words past which a post may be a turn, or hold any action


class FightReader:
    def __init__(
        self, thread: Thread, summaries: Mapping[int, list[Item]], fighters: Sequence[str]
    ) -> None:
        self.thread, self.summaries, self.fighters = thread, summaries, dict.fromkeys(fighters)
        self._is_opening = True
        self._is_set = False  # the referee has opened the fight
        self._has_posted = False  # a fighter, since
        self._questions: list[tuple[Said, str]] = []
        self._scenery: set[str] = set()
        self._paralysing: set[str] = set()

    def acts(self, post: Post) -> Iterator[Act]:
        thread, author = self.thread, self.thread.author(post)
        people = People(self.fighters, author, thread.by_referee(post))
        if not (people.rules or people.own or self.summaries[id(post)]):
            return
        lines, items = thread.lines(post), self.summaries[id(post)]
        self._learn_words(lines, people)
        is_resolution = any(line.words.has("damage", "suffers", "loses") for line in lines)
        self._is_opening &= not (self._has_posted and people.rules and is_resolution)
        self._has_posted |= self._is_set and not people.rules
        people.topic = items[0].owner if items else people.topic
        by_line: dict[int, list[Item]] = {}
        for item in items:
            by_line.setdefault(item.entry.at.index, []).append(item)
        whole = Words(token for line in lines[:_LONGEST_LIST] for token in line.words)
        calls, heading, is_read = Calls(people), Words(), False
        for rank, line in enumerate(lines):
            if line.at.index in by_line:
                acts = list(self._declared(line, by_line[line.at.index], people))
                self._is_opening = False
            else:
                acts = list(self._figures(line, people, heading, bool(items)))
                if people.rules:
                    acts += self._ruled(lines, rank, people, calls, whole)
                elif people.own and _asks_the_referee(line):
                    self._questions.append((line, people.own))
                acts += remarks.second_thoughts(line, people) if not self._is_opening else ()
                acts += self._result(line, people)
                acts += [] if acts else self._unread(line, items)
            yield from (_retouched(act, line.words) for act in acts)
            yield from [Act(line.at, UNREAD, post.author)] * line.is_cut
            is_read |= any(act.kind != "mentions" for act in acts)
            counts = line.words.has("damage") or any(act.kind in TOTALS for act in acts)
            heading = Words() if counts or len(line.words) > _LONGEST_HEADING else line.words
            if not items or line.at.index > items[-1].entry.at.index:
                people.follow(line.words)
        yield from self._closing(post, lines, people, is_read)

    def _closing(
        self, post: Post, lines: Sequence[Said], people: People, is_read: bool
    ) -> Iterator[Act]:
        if post.edit:
            yield Act(post.edit, "edited", people.own or post.author)
        if people.rules:
            answers = (remarks.answer_to(*question, lines) for question in self._questions[-2:])
            yield from filter(None, answers)
            yield from [Act(lines[-1].at, TALK, post.author)] if lines and not is_read else []
            self._questions, self._is_set = [], True
        elif self._is_set and not self.summaries[id(post)]:
            # Their actions may be told in the story alone; or they may be giving way.
            story = sum(line.words.unknown for line in lines if not (line.is_aside or is_read))
            gives_way = any(s.words.has(*_GIVING_WAY) and not s.words.says("?") for s in lines)
            if story > _STORY or any(is_header(line.at) for line in lines):
                yield Act(lines[-1].at, UNREAD, people.own, figures={"about": OF_A_SUMMARY})
            elif gives_way or story > _REMARK:
                yield Act(lines[-1].at, UNREAD, people.own, figures={"about": ("order",)})

    def _learn_words(self, lines: Sequence[Said], people: People) -> None:
        """What stands on the terrain, and which techniques paralyse."""
        for sentence in (s for line in lines for s in line.words.sentences()):
            if people.rules:
                things = (r for r in sentence.ranks(WORD, "cover") if not sentence.denies(r))
                self._scenery.update(stems(sentence[r].value for r in things))
            if paralysis_in(sentence):
                titles = Words(t for t in sentence if t.kind == WORD and t.raw[0].isupper())
                self._paralysing.update(titles.name)

    def _declared(self, line: Said, items: Sequence[Item], people: People) -> Iterator[Act]:
        yield from rounds_in(line.at, line.words.cut(0, 3), rules=False)
        for item in items:
            yield from (self._in_context(act, item.words) for act in item.acts)
            author = People(self.fighters, item.owner, rules=False)
            yield from sheets.changes_in(line.at, item.words, author, is_entry=True)
            yield from sheets.values_in(line.at, item.words, author, lists=False)
            counts = Reckoning(replace(line, words=item.words), author).read("mana")
            for act in counts:
                is_left = item.words.has("left", "stay") or item.words.says("/", ">")
                is_price = act.number("mana") == item.acts[0].number("mana")
                if act.kind in TOTALS:
                    yield from _own_total(act, item.acts[0])
                elif act.kind == "regains" or (act.kind == "states" and is_left and not is_price):
                    yield act if act.kind == "states" else act.doubted("wordy")
        # What follows a list on its own line: "tir, tir, mana 40".
        is_apart = line.words.has("left") and not any(item.words.has("left") for item in items)
        if is_apart and not items[0].entry.slots:
            counts = Reckoning(line, people).read("mana")
            yield from (act for act in counts[-1:] if act.kind == "states")

    def _in_context(self, act: Act, words: Words) -> Act:
        effects = list(act.words("effect"))
        if act.kind == "hide":
            shelter = Words(t for t in words if t.kind in (WORD, "cover") and len(t.value) > 3)
            effects += ["shelter"] * bool(self._scenery.intersection(shelter.name))
        elif act.kind in ATTACKS and not words.has("paralysis"):
            # Told elsewhere, it is never surely total.
            effects += ["paralysis"] * bool(self._paralysing.intersection(act.words("name")))
        return replace(act, figures={**act.figures, "effect": tuple(effects)}) if effects else act

    def _figures(self, line: Said, people: People, heading: Words, declares: bool) -> Iterator[Act]:
        words, at = line.words, line.at
        if people.rules or declares:
            yield from rounds_in(at, words if people.rules else words.cut(0, 4), people.rules)
        is_sheet, counts = sheets.is_a_sheet(words), []
        is_setting = self._is_opening and not declares
        if words.has(NUMBER) and not (is_setting or (is_sheet and not words.says("="))):
            counts = Reckoning(line, people, heading).read("mana" * (declares and not people.rules))
        is_own = people.rules or (declares and not line.is_aside)  # or a total is only disputed
        yield from (act for act in counts if act.kind not in TOTALS or is_own)
        if any(act.kind in TOTALS for act in counts):
            return
        yield from sheets.changes_in(at, words, people, is_entry=False) if not is_setting else ()
        if words.has(NUMBER, "armour"):
            yield from sheets.sheets_in(at, words, people, is_setting)
            lists = is_setting or is_sheet or words.has("reminder") or heading.has("reminder")
            yield from sheets.values_in(at, words, people, lists)

    def _ruled(
        self, lines: Sequence[Said], rank: int, people: People, calls: Calls, whole: Words
    ) -> Iterator[Act]:
        line, is_opening = lines[rank], self._is_opening
        words, at = line.words, line.at
        heads_list = words.value(len(words) - 1) == ":" and not words.names
        later = [s.words for s in lines[rank + 1 : rank + _LONGEST_LIST] if heads_list]
        listed = takewhile(lambda w: people.named(w.cut(0, 4)) and not w.has("hp"), later)
        below = [people.named(item)[0] for item in listed]
        yield from scene.terrain_in(at, words, whole, is_opening)
        yield from scene.conditions_in(at, words, people, is_opening)
        yield from calls.read(at, words, below, closes=rank == len(lines) - 1)
        if not is_opening and words.asserts("lingers") and not words.has(NUMBER):
            yield Act(at, "damage")
        yield from remarks.rulings_in(line, people, whole, is_opening)
        allotted = () if is_opening else remarks.allotments_in(line, people)
        yield from (act for act in allotted if not act.actor or act.actor != people.own)

    def _result(self, line: Said, people: People) -> list[Act]:
        words, names = line.words, list(self.fighters)
        if people.own and _gives_up(words) and (foe := people.foe_of(people.own)):
            return [Act(line.at, "result", None, (foe,), {"ending": "forfeit"})]
        if self._is_opening or not words.has(*RESULTS) or not people.rules:
            return []
        clauses = clauses_of(list(words), DIALECT)
        result = stated_result(line.at, clauses, people.own or "", names, people.rules)
        return [result] if result else []

    def _unread(self, line: Said, items: Sequence[Item]) -> list[Act]:
        """A story has small words: a line with none, or in a summary's gap, may be anything."""
        slots = {slot for item in items for slot in item.entry.slots}
        is_missing = len(slots) < max(slots, default=0)
        is_missing = (
            is_missing and items[0].entry.at.index < line.at.index < items[-1].entry.at.index
        )
        is_opaque = line.words.unknown > 1 and line.words.is_all(WORD, MARK)
        return [Act(line.at, UNREAD, line.at.speaker)] if is_missing or is_opaque else []


def _asks_the_referee(line: Said) -> bool:
    words = line.words
    is_talk = line.is_aside or words.at(0).tagged or words.has("pa", "referee")
    return is_talk and (words.says("?") or words.has("grant", "modal"))


def _gives_up(words: Words) -> bool:
    ranks = [r for r, token in enumerate(words) if token.kind == "gone" or token.value == "forfait"]
    clauses = (words.clause(r) for r in ranks if not (words.denies(r) or words.supposes(r)))
    return any(c.has("me") and c.unknown <= 1 and not c.has("negation") for c in clauses)


def _retouched(act: Act, words: Words) -> Act:
    """ "Mana 80. Non, 90": the line thinks better of what it has just said."""
    if act.kind not in ("states", "initiative", "order", "damage", *TOTALS):
        return act
    marks = [r for r in words.ranks("no", "sorry", "retouch") if words.kind(r - 1) == MARK]
    is_late = bool(marks) and words.cut(0, marks[-1]).has(NUMBER, "initiative", "declares")
    return act.doubted("retouched") if is_late else act


def _own_total(total: Act, action: Act) -> list[Act]:
    """What a player works out for their own blow or dodge."""
    if action.kind == "dodge":
        return [replace(total, actor=action.actor)] * (total.kind == "dodge_total")
    is_a_blow = action.kind in ATTACKS and total.kind in ("attack_total", "total")
    return [replace(total, kind="attack_total", actor=action.actor)] * is_a_blow
