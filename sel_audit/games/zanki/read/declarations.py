"""Which lines of a post declare actions, and for whom."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD
from sel_audit.french.posts import Post
from sel_audit.french.words import Run
from sel_audit.games.zanki.read.actions import actions_of
from sel_audit.games.zanki.read.sheets import is_a_sheet, labelled
from sel_audit.games.zanki.read.summary import Entry, header_end, is_bulleted, items, numbered
from sel_audit.games.zanki.read.thread import Said, Thread, reckons
from sel_audit.games.zanki.rules.kinds import POOLS

_VAGUE = ("other", "idle", "move")
_OF_A_STATUS = {NAME, NUMBER, MARK, *POOLS, "pa", "filler", "left", "stay", "price", "total"}
_OF_A_STATUS |= {"gives", "summary", "round", "me"}
_OUTCOMES = ("hp", "damage", "succeeded", "failed", "found", "defence", "versus")
_NO_SUMMARY = ("take_back", "retouch", "terrain", "resolution", "reminder")
_LAST_LINES = 7
_TERSE = 2  # unknown words in an item of a list that nothing marks as one


class Item(Struct, eq=False):
    entry: Entry
    words: Run
    acts: list[Act]

    @property
    def owner(self) -> str:
        return self.acts[0].actor or ""

    @property
    def is_known(self) -> bool:
        act = self.acts[0]
        is_a_title = act.kind == "technique" and not self.words.has(NUMBER, "technique", "spell")
        return (act.kind not in _VAGUE and not is_a_title) or self.passes

    @property
    def passes(self) -> bool:
        return self.words.has("pass") and not self.words.has(WORD)

    @property
    def is_terse(self) -> bool:
        return self.words.plain.unknown <= _TERSE


class Summary:
    """Of one post."""

    def __init__(self, thread: Thread, post: Post, is_wet: bool) -> None:
        self._thread, self._post, self._is_wet = thread, post, is_wet
        self._lines, self._rules = thread.lines(post), thread.by_referee(post)
        self._played = thread.cast.played_by(post.author)
        #: A fighting referee's actions stand above the heading of their results, if there is one.
        self._results_from: int | None = None
        for line in reversed(self._lines) if self._rules else ():
            if reckons(line.words) or line.words.has("damage", "hp"):
                self._results_from = 0
            if self._results_from == 0 and line.words.has("resolution"):
                self._results_from = line.at.index
        self._owners: dict[int, str] = {}  # by line: the name alone above it, or else its author's
        owner = self._played[0] if self._rules and len(self._played) == 1 else thread.author(post)
        for line in self._lines:
            heads = line.words.is_all(NAME, MARK, "filler", "summary", "action")
            if heads and len(line.words.names) == 1 and self._played:
                owner = line.words.names[0]
            self._owners[line.at.index] = owner

    def items(self) -> list[Item]:
        """The surest layout wins: "Action 1 :", then "1)", then a list, then a sentence."""
        if worded := self._items(numbered(self._lines, is_worded=True)):
            return worded
        found = self._items(numbered(self._lines, is_worded=False))
        if any(item.is_known for item in found):
            return found
        is_listed = len(found) > 1 and found[0].entry.slots[0] == 1 and not self._rules
        if is_listed and all(item.is_terse for item in found):
            return found if any(map(header_end, self._lines)) else list(map(_unsure, found))
        return self._listed() or self._told()

    def _items(self, entries: Sequence[Entry]) -> list[Item]:
        thread, found, last = self._thread, list[Item](), None
        for entry in entries:
            heading = thread.part(entry.at, entry.owner).words if entry.owner else Run()
            owner = next(iter(heading.names), self._owners[entry.at.index])
            gloss = f" ({entry.owner})" * bool(heading and not heading.names)  # "Action 4 (AR) :"
            words = thread.part(entry.at, entry.text + gloss).words
            if not words or (self._rules and self._is_a_result(entry, words)):
                continue
            owner = words[0].value if self._rules and words[0].kind == NAME else owner
            is_talk = entry.text.rstrip(" ]).").endswith("?") or _is_status(words)
            is_theirs = owner in (thread.author(self._post), *self._played)
            if is_theirs and (entry.is_worded or not is_talk):
                acts = actions_of(entry, words, owner, self._is_wet, last)
                found.append(Item(entry, words, acts))
                last = acts[0]
        return found

    def _is_a_result(self, entry: Entry, words: Run) -> bool:
        is_below = self._results_from is not None and entry.at.index >= self._results_from
        is_told = words.has(*_OUTCOMES, "refusal", "take_back")
        is_told &= not words.plain[:2].has("dodge", "parry")
        return (is_below and not entry.is_worded) or is_told or reckons(words)

    def _listed(self) -> list[Item]:
        """Bullets, or whatever follows the word "Résumé"."""
        found: list[Item] = []
        is_headed = is_bulleting = False
        for line in self._lines:
            words, is_bullet = line.words, is_bulleted(line)
            heads = header_end(line) and not (self._rules and words[:3].has("round"))
            found, is_headed = ([], True) if heads and not is_headed else (found, is_headed)
            if words.has("reminder") or is_a_sheet(words) or words.says("?"):
                is_headed = False
            elif is_bullet and not heads:
                listed = self._items(items(line))
                if is_headed or is_bulleting or any(item.is_known for item in listed):
                    found, is_bulleting = found + listed, True
            elif is_headed and (heads or not (is_bulleting or line.line.aside)):
                deeds = (item for item in self._items(items(line)) if _is_a_deed(item, line))
                found += (item if item.is_known else _unsure(item) for item in deeds)
        known = sum(item.is_known for item in found)
        return found * ((is_headed and not self._rules) or (0 < len(found) <= 3 * known))

    def _told(self) -> list[Item]:
        """The last lines that tell of actions, and of little else."""
        found: list[Item] = []
        is_a_ruling = self._results_from is not None or self._post is self._thread.posts[0]
        is_over = (is_a_ruling and self._rules) or self._thread.says(self._post, "gone")
        for line in () if is_over else self._lines[-_LAST_LINES:][::-1]:
            words, entries = line.words, items(line)
            listed = [item for item in self._items(entries) if _is_a_deed(item, line)]
            known = [item for item in listed if item.is_known]
            is_a_gesture = all(item.acts[0].flag("loosely") for item in known)
            is_talk = words.has(*_NO_SUMMARY) or words.says("?") or is_a_sheet(words)
            is_talk |= bool(labelled(words, "round")) or (self._rules and not words.has("me"))
            is_talk |= line.line.aside and (words.has("supposing") or len(known) < 2)
            is_terse = sum(item.words.plain.unknown for item in listed) <= _TERSE * len(known)
            is_a_sentence = line.text.rstrip()[-1:] in ".!…»"
            if is_terse and not (is_talk or is_a_gesture) and 2 * len(known) >= len(entries) - 1:
                if found and is_a_sentence:
                    break
                is_priced = {"mana", "cost"} & known[0].acts[0].figures.keys() and not is_a_sentence
                found[:0] = known if is_priced and len(entries) == 1 else map(_unsure, known)
        is_a_post = len(self._lines) > 1 or any(item.passes for item in found)
        return found * (len(found) > 1 or is_a_post)


def _is_a_deed(item: Item, line: Said) -> bool:
    """Under a heading. After the list's full stop comes talk, unless it plainly goes on."""
    text, is_a_wish = line.text, item.words[:4].has("modal", "supposing", "negation")
    is_a_wish |= item.words[0].value == "("
    is_after = ". " in text[: text.rfind(item.entry.text) + 1]
    if is_after or is_a_wish:
        return item.is_known and not item.words.plain.unknown
    return item.is_known or item.is_terse


def _unsure(item: Item) -> Item:
    return replace(item, acts=[act.doubted("wordy") for act in item.acts])


def _is_status(words: Run) -> bool:
    """ "Aiko : 80 PV, 60 mana" under a summary is no technique that costs 60."""
    counts = words.has("round", "left") or bool(labelled(words, *POOLS, "pa"))
    return (counts and words.is_all(*_OF_A_STATUS)) or words[:2].has("reminder")
