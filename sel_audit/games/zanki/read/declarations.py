"""Which lines of a post declare actions, and for whom."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from sel_audit.events import Act
from sel_audit.french.lexicon import MARK, NAME, NUMBER
from sel_audit.french.posts import Post
from sel_audit.french.words import Run
from sel_audit.games.zanki.read.actions import actions_of
from sel_audit.games.zanki.read.sheets import is_a_sheet, labelled
from sel_audit.games.zanki.read.summary import Entry, header_end, is_bulleted, items, numbered
from sel_audit.games.zanki.read.thread import Said, Thread, reckons
from sel_audit.games.zanki.rules.kinds import POOLS, SECRETS

_VAGUE = ("other", "idle", "move")
_OF_A_STATUS = {NAME, NUMBER, MARK, *POOLS, "pa", "filler", "left", "stay", "price", "total"}
_OF_A_STATUS |= {"gives", "summary", "round", "me"}
_OUTCOMES = ("hp", "damage", "succeeded", "failed", "found", "defence", "versus")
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
        return act.kind not in _VAGUE and not is_a_title

    @property
    def is_terse(self) -> bool:
        return self.words.plain.unknown <= _TERSE


class Summaries:
    def __init__(self, thread: Thread, is_wet: bool) -> None:
        self._thread, self._is_wet = thread, is_wet
        #: If a referee's post has results: the last heading above the first one, or else 0.
        self._results_from: int | None = None

    def of(self, post: Post) -> list[Item]:
        """The surest layout wins: "Action 1 :", then "1)", then a plain list."""
        thread = self._thread
        lines = thread.lines(post)
        owners, by_referee = self._owners(post, lines), thread.by_referee(post)
        results = (line for line in lines if reckons(line.words) or line.words.has("damage", "hp"))
        first = next(results, None) if by_referee else None
        self._results_from = None
        if first:
            above = takewhile(lambda line: line.at.index <= first.at.index, lines)
            headings = (line.at.index for line in above if line.words.has("resolution"))
            self._results_from = max(headings, default=0)
        is_headed = any(map(header_end, lines))
        for is_worded in (True, False):
            entries = numbered(lines, is_worded)
            found = list(self._items(post, entries, owners))
            is_listed = len(found) > 1 and found[0].entry.slots[0] == 1 and not by_referee
            if found and (is_worded or any(item.is_known for item in found)):
                return self._with_unnumbered(post, found, owners)
            if is_listed and all(item.is_terse for item in found):
                return found if is_headed else list(map(_unsure, found))
        return self._listed(post, lines, owners)

    def _owners(self, post: Post, lines: Sequence[Said]) -> dict[int, str]:
        """By line: the name that stands alone above it, or else its author's."""
        owners, owner = {}, self._thread.author(post)
        played = self._thread.cast.played_by(post.author)
        if self._thread.by_referee(post) and len(played) == 1:
            owner = played[0]
        for line in lines:
            heads = line.words.is_all(NAME, MARK, "filler", "summary", "action")
            if heads and len(line.words.names) == 1 and (played or self._thread.by_referee(post)):
                owner = line.words.names[0]
            owners[line.at.index] = owner
        return owners

    def _items(
        self, post: Post, entries: Sequence[Entry], owners: dict[int, str]
    ) -> Iterator[Item]:
        thread = self._thread
        theirs = {thread.author(post), *thread.cast.played_by(post.author)}
        last = None
        for entry in entries:
            heading, words = (thread.part(entry.at, t).words for t in (entry.owner, entry.text))
            owner = next(iter(heading.names), owners[entry.at.index])
            if heading and not heading.names:  # "Action 4 (réserve) :"
                words = thread.part(entry.at, f"{entry.text} ({entry.owner})").words
            if not words:
                continue
            if thread.by_referee(post):
                if self._is_a_result(entry, words):
                    continue
                owner = words[0].value if words[0].kind == NAME else owner
            is_asked = entry.text.rstrip(" ]).").endswith("?") and not entry.is_worded
            if owner in theirs and not is_asked and (entry.is_worded or not _is_status(words)):
                acts = actions_of(entry, words, owner, self._is_wet, last)
                last = acts[0]
                yield Item(entry, words, acts)

    def _is_a_result(self, entry: Entry, words: Run) -> bool:
        """A fighting referee's list sums up the turn, unless a heading of results follows it."""
        is_below = self._results_from is not None and entry.at.index >= self._results_from
        is_told = words.has(*_OUTCOMES, "refusal", "take_back")
        is_told &= not words.plain[:2].has("dodge", "parry")
        return (is_below and not entry.is_worded) or is_told or reckons(words)

    def _with_unnumbered(self, post: Post, found: list[Item], owners: dict[int, str]) -> list[Item]:
        """An AD or a reserve may be written under the numbered actions."""
        last, taken = found[-1].entry.at.index, {item.entry.at.index for item in found}
        for line in self._thread.lines(post):
            if not found[0].entry.at.index < line.at.index <= last + 1 or line.at.index in taken:
                continue
            head = Run(t for t in line.words if t.kind not in (MARK, NUMBER, "then", "filler"))
            is_tally = line.words.has("earlier", "nothing", "negation", "pa")
            is_tally |= line.words.says(0, "+")
            if head[:1].has(*SECRETS, "reserve") and not is_tally and not head.plain.unknown:
                entry = Entry(line.at, (), line.text)
                found += [_unsure(item) for item in self._items(post, [entry], owners)]
                last = max(last, line.at.index)
        return sorted(found, key=lambda item: item.entry.at.index)

    def _listed(self, post: Post, lines: Sequence[Said], owners: dict[int, str]) -> list[Item]:
        """Bullets, whatever follows the word "Résumé", or else lines that read like a list."""
        found: list[Item] = []
        is_headed = is_bulleting = is_marked = False
        is_a_players = not self._thread.by_referee(post)
        for line in lines:
            words, heads, is_bullet = line.words, header_end(line), is_bulleted(line)
            if heads and not is_a_players and words[:3].has("round"):
                continue  # "Récap du tour 1"
            if heads:
                found, is_headed, is_marked = found if is_headed else [], True, True
            if words.has("reminder") or is_a_sheet(words) or words.says("?"):
                is_headed = False
                continue
            listed = list(self._items(post, items(line), owners))
            if is_bullet and (is_headed or is_bulleting or _is_mostly_known(listed)):
                found += listed
                is_bulleting = is_marked = is_bulleting or bool(listed)
            elif is_headed and (heads or not (is_bulleting or line.line.aside)):
                terse = (item for item in listed if _is_a_deed(item, line))
                found += (item if item.is_known else _unsure(item) for item in terse)
            elif is_a_players and _passes(words) and not found:
                passing = Act(line.at, "idle", owners[line.at.index], figures={"cost": 0})
                return [Item(Entry(line.at, (), ""), Run(), [passing])]
            elif (
                not is_bulleting and post is not self._thread.posts[0] and _is_a_list(line, listed)
            ):
                deeds = (_unsure(item) for item in listed if _is_a_deed(item, line))
                found += listed if _is_priced(listed) else deeds
        known = sum(item.is_known for item in found)
        is_titled = is_headed and is_a_players
        if is_titled or (known >= 2 - is_marked and 3 * known >= len(found)):
            return found
        return self._told(post, lines, owners)

    def _told(self, post: Post, lines: Sequence[Said], owners: dict[int, str]) -> list[Item]:
        """With no list, the last line that tells of actions in the present, and of little else."""
        if self._results_from is not None:
            return []
        for line in [line for line in reversed(lines) if not line.line.aside][:2]:
            words = line.words
            listed = [i for i in self._items(post, items(line), owners) if _is_a_deed(i, line)]
            known = sum(item.is_known for item in listed)
            is_talk = words.says("?") or words.has("take_back", "retouch") or is_a_sheet(words)
            is_talk |= words.has("terrain", "resolution") or bool(labelled(words, "round"))
            is_told = len(lines) > 1 or (words.has("me") and known > 1)
            is_told &= words.has("me") or not self._thread.by_referee(post)
            if (
                known
                and is_told
                and not is_talk
                and sum(i.words.plain.unknown for i in listed) <= _TERSE * known
                and 2 * known >= len(items(line)) - 1
            ):
                return [_unsure(item) for item in listed if item.is_known]
        return []


def _is_a_deed(item: Item, line: Said) -> bool:
    """Under a heading. After the list's full stop comes talk, unless it plainly goes on."""
    text, is_a_wish = line.text, item.words[:4].has("modal", "supposing", "negation")
    is_a_wish |= item.words[0].value == "("
    is_after = ". " in text[: text.rfind(item.entry.text) + 1]
    if is_after or is_a_wish:
        return item.is_known and not item.words.plain.unknown
    return item.is_known or item.is_terse


def _is_mostly_known(listed: Sequence[Item]) -> bool:
    return 2 * sum(item.is_known for item in listed) > len(listed)


def _is_priced(listed: Sequence[Item]) -> bool:
    return len(listed) == 1 and bool(
        listed[0].acts[0].number("mana") or listed[0].acts[0].number("cost")
    )


def _is_a_list(line: Said, listed: Sequence[Item]) -> bool:
    """Of a line with no mark of a summary: it is terse, and no sentence."""
    is_prose = line.text.rstrip()[-1:] in ".!…»" and not line.line.aside
    is_plain = _is_priced(listed) or (_is_mostly_known(listed) and not is_prose)
    is_plain &= not line.words.has("supposing", "resolution")
    return is_plain and all(item.is_terse for item in listed)


def _passes(words: Run) -> bool:
    """ "Je passe", and not "je passe dire bonjour"."""
    return any("passe" in word.value and word[1].kind == MARK for word in words.asserts("pass"))


def _unsure(item: Item) -> Item:
    return replace(item, acts=[act.doubted("wordy") for act in item.acts])


def _is_status(words: Run) -> bool:
    """ "Aiko : 80 PV, 60 mana" under a summary is no technique that costs 60."""
    counts = words.has("round", "left") or bool(labelled(words, *POOLS, "pa"))
    return (counts and words.is_all(*_OF_A_STATUS)) or words[:2].has("reminder")
