"""The posts of one fight to its acts."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from sel_audit.events import TALK, UNREAD, Act, Value
from sel_audit.french.lexicon import MARK, NUMBER, WORD
from sel_audit.french.posts import Post
from sel_audit.french.results import RESULTS, stated_result
from sel_audit.french.words import Run
from sel_audit.games.zanki.read import remarks, scene, sheets
from sel_audit.games.zanki.read.calls import Calls, rounds_in
from sel_audit.games.zanki.read.declarations import Item
from sel_audit.games.zanki.read.dialect import name_of
from sel_audit.games.zanki.read.people import People
from sel_audit.games.zanki.read.reckoning import Reckoning
from sel_audit.games.zanki.read.summary import header_end
from sel_audit.games.zanki.read.thread import Said, Thread
from sel_audit.games.zanki.rules.kinds import ATTACKS, OF_A_SUMMARY, TOTALS, stems

_LONGEST_HEADING = 14  # tokens
_FIRST_LINES = 12  # of a post, that may say what a ruling is about
_GIVING_WAY = ("declares", "pass", "assent", "idle")
_REMARK, _STORY = 3, 6  # unknown words past which a post may be a turn, or hold any action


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

    def acts(self, post: Post) -> Iterator[Act]:
        thread, items = self.thread, self.summaries[id(post)]
        people = People(self.fighters, thread.author(post), thread.by_referee(post))
        if not (people.rules or people.own or items):
            return
        lines = thread.lines(post)
        things = (word for said in lines if people.rules for word in said.words.of(WORD, "cover"))
        self._scenery.update(stems(word.value for word in things if not word.is_denied))
        is_resolution = thread.says(post, "damage", "suffers", "loses")
        self._is_opening &= not (self._has_posted and people.rules and is_resolution)
        self._has_posted |= self._is_set and not people.rules
        people.topic = items[0].owner if items else people.topic
        by_line: dict[int, list[Item]] = {}
        for item in items:
            by_line.setdefault(item.entry.at.index, []).append(item)
        whole = Run(word for said in lines[:_FIRST_LINES] for word in said.words)
        calls, heading, is_read = Calls(people), Run(), False
        told: list[Act] = []
        for said in lines:
            if said.at.index in by_line:
                acts = list(self._declared(said, by_line[said.at.index], people))
                self._is_opening = False
            else:
                acts = list(self._figures(said, people, heading, bool(items)))
                if people.rules:
                    acts += self._ruled(said, said is lines[-1], calls, whole)
                elif people.own and _asks_the_referee(said):
                    self._questions.append((said, people.own))
                acts += () if self._is_opening else remarks.second_thoughts(said, people)
                acts += self._result(said, people)
                acts += () if acts else _lost(said, items, people.rules)
            told += _standing(acts, said.words)
            told += [Act(said.at, UNREAD, post.author)] * said.line.is_cut
            is_read |= any(act.kind != "mentions" for act in acts)
            counts = said.words.has("damage") or any(act.kind in TOTALS for act in acts)
            heading = Run() if counts or len(said.words) > _LONGEST_HEADING else said.words
            if not items or said.at.index > items[-1].entry.at.index:
                people.follow(said.words)
        calls_made = [act for act in told if act.kind == "initiative"]
        yield from (act for act in told if not any(act is other for other in calls_made[:-1]))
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
            story = sum(said.words.unknown for said in lines if not (said.line.aside or is_read))
            gives_way = any(s.words.has(*_GIVING_WAY) and not s.words.says("?") for s in lines)
            if story > _STORY or any(map(header_end, lines)):
                yield Act(lines[-1].at, UNREAD, people.own, figures={"about": OF_A_SUMMARY})
            elif gives_way or story > _REMARK:
                yield Act(lines[-1].at, UNREAD, people.own, figures={"about": ("order",)})

    def _declared(self, said: Said, items: Sequence[Item], people: People) -> Iterator[Act]:
        yield from rounds_in(said.line, rules=False)
        for item in items:
            yield from (self._sheltered(act, item.words) for act in item.acts)
            author, action = People(self.fighters, item.owner, rules=False), item.acts[0]
            yield from sheets.changes_in(item.words, author, is_entry=True)
            yield from sheets.values_in(item.words, author, lists=False)
            is_left = item.words.has("left", "stay") or item.words.says("/", ">")
            for act in Reckoning(item.words, author, "mana").read():
                is_price = act.number("mana") == action.number("mana")
                if act.kind in ("attack_total", "total") and action.kind in ATTACKS:
                    yield replace(act, kind="attack_total", actor=action.actor)
                elif act.kind == "dodge_total" and action.kind == "dodge":
                    yield replace(act, actor=action.actor)
                elif act.kind == "regains" or (act.kind == "states" and is_left and not is_price):
                    yield act if act.kind == "states" else act.doubted("wordy")
        # What follows a list on its own line: "tir, tir, reste 40".
        is_apart = said.words.has("left") and not any(item.words.has("left") for item in items)
        if is_apart and not items[0].entry.slots:
            counts = Reckoning(said.words, people, "mana").read()
            yield from (act for act in counts[-1:] if act.kind == "states")

    def _sheltered(self, act: Act, words: Run) -> Act:
        """The referee may have mentioned the hiding place."""
        shelter = name_of(Run(word for word in words.of(WORD, "cover") if len(word.value) > 3))
        is_sheltered = act.kind == "hide" and self._scenery.intersection(shelter)
        sheltered = replace(act, figures={**act.figures, "effect": ("shelter",)})
        return sheltered if is_sheltered else act

    def _figures(self, said: Said, people: People, heading: Run, declares: bool) -> Iterator[Act]:
        words = said.words
        yield from rounds_in(said.line, people.rules) if people.rules or declares else ()
        is_sheet, counts = sheets.is_a_sheet(words), []
        is_setting = self._is_opening and not declares
        if not (is_setting or is_sheet):
            counts = Reckoning(words, people, "mana" * (not people.rules), heading).read()
        is_own = people.rules or (declares and not said.line.aside)  # or a total is only disputed
        yield from (act for act in counts if act.kind not in TOTALS or is_own)
        if not any(act.kind in TOTALS for act in counts):
            yield from () if is_setting else sheets.changes_in(words, people, is_entry=False)
            yield from sheets.sheets_in(words, people, is_setting)
            lists = is_setting or is_sheet or words.has("reminder") or heading.has("reminder")
            yield from sheets.values_in(words, people, lists)

    def _ruled(self, said: Said, closes: bool, calls: Calls, whole: Run) -> Iterator[Act]:
        words, people, is_opening = said.words, calls.people, self._is_opening
        for sentence in said.sentences:
            terrain = scene.terrain_in(sentence, whole, is_opening)
            ruling = remarks.ruling_in(sentence, people, whole, is_opening)
            yield from filter(None, (terrain, ruling))
            yield from calls.read(sentence, closes)
        yield from scene.conditions_in(words, people, is_opening)
        yield from () if is_opening else remarks.allotments_in(words, people)

    def _result(self, said: Said, people: People) -> list[Act]:
        words, names = said.words, list(self.fighters)
        if people.own and _gives_up(words) and (foe := people.foe_of(people.own)):
            return [Act(said.at, "result", None, (foe,), {"ending": "forfeit"})]
        if self._is_opening or not words.has(*RESULTS) or not people.rules:
            return []
        result = stated_result(said.at, said.line.clauses, people.own or "", names, people.rules)
        return [result] if result else []


def _standing(acts: list[Act], words: Run) -> list[Act]:
    """ "… = 31. Non, 35": a line may think better of what it has just said."""
    marks = [w for w in words.of("no", "sorry", "retouch", "take_back") if w.before.kind == MARK]
    if not (marks and words[: words.index(marks[-1])].has(NUMBER, "initiative", "declares")):
        return acts
    undone = (*TOTALS, "initiative", *["take_back"] * any(act.kind in TOTALS for act in acts))
    kept = (act for act in acts if act.kind not in undone)
    return [act.doubted("retouched") if act.kind in ("states", "order") else act for act in kept]


def _lost(said: Said, items: Sequence[Item], rules: bool) -> list[Act]:
    """A story has small words: a line with none, or in a summary's gap, may be anything."""
    slots, index = {slot for item in items for slot in item.entry.slots}, said.at.index
    is_opaque = len(said.words.of(WORD)) > 1 and said.words.is_all(WORD, MARK)
    is_opaque |= bool(slots) and said.words.plain[:2].has("reserve")  # one with no number
    if len(slots) < max(slots, default=0):
        is_opaque |= items[0].entry.at.index < index < items[-1].entry.at.index
    elif slots and index < items[0].entry.at.index:
        return []
    about: dict[str, Value] = {} if rules else {"about": (*OF_A_SUMMARY, "balance")}
    return [Act(said.at, UNREAD, said.at.speaker, figures=about)] * is_opaque


def _asks_the_referee(said: Said) -> bool:
    words = said.words
    is_talk = said.line.aside or words[:1].says("(") or words.has("pa", "referee")
    return is_talk and (words.says("?") or words.has("grant", "modal"))


def _gives_up(words: Run) -> bool:
    clauses = (word.clause for word in words.asserts("gone"))
    return any(c.has("me") and c.unknown <= 1 and not c.has("negation") for c in clauses)
