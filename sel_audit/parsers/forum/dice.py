"""The dice of forums: Forumactif's dice posts, phpBB's Dice Rolls and Discourse's discobot."""

import re
from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from sel_audit.events import Roll
from sel_audit.parsers.forum.page import Post, Row

_HEADER = re.compile(
    r"(?:Le membre|The member) ['\"«]? ?(?P<roller>.{1,60}?) ?['\"»]? "
    r"(?:a effectué l'action suivante|has done the following action)"
)
_RESULT = re.compile(
    r"(?:#\d+ )?['\"](?P<die>.{1,80}?)['\"] ?:(?: ?Résultats? ?:)?(?P<values>[\d, ]*)$"
)
_VALUES = re.compile(r"(?:Résultats? ?:)?(?P<values>[\d, ]+)")
_FACES = re.compile(
    r"(?<![^\W\d])d(?:[ée]s?|ice)?[ _-]?(?:de |à )?(\d{1,4})\b|\b(\d{1,4}) faces|^(\d{1,4})$",
    re.IGNORECASE,
)
_DICE_ROLLS = re.compile(r"\d{0,3}d(?P<faces>\d{1,4})\S{0,20} ?: ?\[(?P<values>[\d ,+]{1,400})\]")
_DICE_ROLLS_SUM = re.compile(r"\[[\d ,+]+\][\d +*/-]*= ?-?\d+")
BOT_COMMAND = re.compile(r"@\w+ (?:roll|jet|lance\w*) \d{0,2}d(\d{1,4})", re.IGNORECASE)
_BOT_RESULT = re.compile(r"(?:🎲|:game_die:) ?([\d, ]+)")
_NUMBER = re.compile(r"\d{1,9}")
_USUAL_FACES = 100
_PROVES_USUAL = 50  # a die that went above this is no d20, d30 or d50


@dataclass(frozen=True)
class Throw:
    row: Row
    roller: str
    roll: Roll
    is_true: bool = True


@dataclass(frozen=True)
class Dice:
    throws: list[Throw]
    frame: list[Row]  # the forum's own words around the results
    unasked: bool = False  # the bot threw, and no command shows for whom or on what die


class DiceReader:
    def __init__(self, posts: list[Post]) -> None:
        self._by_id = {post.id: post for post in posts}
        self._thrown: set[tuple[str, Roll]] = set()
        self._highest: dict[str, int] = defaultdict(int)  # by the name of the die
        rollers = defaultdict(set)
        for post in posts:
            if (
                post.rows
                and not post.rows[0].quotes
                and (header := _HEADER.match(post.rows[0].text))
            ):
                rollers[post.author].add(header["roller"])
                for _, die, roll in _results(post.rows):
                    self._highest[die] = max(self._highest[die], roll.value)
        # Forumactif posts every result under one account, which may be a player's.
        for_others = {author for author, names in rollers.items() if names - {author}}
        self._accounts = for_others or set(rollers)
        self.knows_account = bool(for_others)

    def read(self, post: Post, previous: Post | None) -> Dice:
        own = [row for row in post.rows if not row.quotes]
        dice = (
            self._forumactif(post, own)
            or self._discobot(post, previous)
            or _dice_rolls(post, own)
            or Dice([], [])
        )
        self._thrown.update((throw.roller, throw.roll) for throw in dice.throws if throw.is_true)
        return dice

    def _forumactif(self, post: Post, own: list[Row]) -> Dice | None:
        headers = ((rank, _HEADER.match(row.text)) for rank, row in enumerate(own))
        start, header = next((found for found in headers if found[1]), (0, None))
        if header is None:
            return None
        roller = header["roller"]
        results = [(row, self._sized(die, roll)) for row, die, roll in _results(own[start:])]
        if start == 0 and post.author in self._accounts:
            frame = [row for row in own if row is own[0] or _is_frame(row)]
            return Dice([Throw(row, roller, roll) for row, roll in results], frame)
        # Anyone may copy a true result. Only one's own, never thrown, is passed off as a roll.
        typed = [(row, roll) for row, roll in results if (roller, roll) not in self._thrown]
        if roller != post.author:
            return None
        return Dice([Throw(row, roller, roll, is_true=False) for row, roll in typed], [])

    def _sized(self, die: str, roll: Roll) -> Roll:
        is_proved = roll.high == _USUAL_FACES and self._highest[die] > _PROVES_USUAL
        return replace(roll, guessed=False) if is_proved and not _FACES.search(die) else roll

    def _discobot(self, post: Post, previous: Post | None) -> Dice | None:
        is_bot = post.author.lower() == "discobot" if post.is_dice_bot is None else post.is_dice_bot
        results = [(row, found) for row in post.rows if (found := _BOT_RESULT.fullmatch(row.text))]
        # The bot's help shows a command of its own, with what it would answer.
        if not is_bot or not results or any(BOT_COMMAND.search(row.text) for row in post.rows):
            return None
        asking = self._by_id.get(post.answers) if post.answers else previous
        if asking is None or not (faces := asking.asks_for or _last_asked(asking)):
            return Dice([], [], unasked=True)
        throws = [
            Throw(row, asking.author, roll)
            for row, result in results
            for roll in _rolls(result[1], faces)
        ]
        return Dice(throws, [])


def _last_asked(post: Post) -> int | None:
    asked = [
        faces for row in post.rows if not row.quotes for faces in BOT_COMMAND.findall(row.text)
    ]
    return int(asked[-1]) if asked else None


def _dice_rolls(post: Post, own: list[Row]) -> Dice | None:
    if not post.has_dice:
        return None
    throws = [
        Throw(row, post.author, roll)
        for row in own
        if (result := _DICE_ROLLS.search(row.text))
        for roll in _rolls(result["values"], int(result["faces"]))
    ]
    return Dice(throws, [row for row in own if _DICE_ROLLS_SUM.fullmatch(row.text)])


def _results(rows: list[Row]) -> list[tuple[Row, str, Roll]]:
    """Each with the name of its die."""
    results: list[tuple[Row, str, Roll]] = []
    die, faces = "", None
    for row in rows:
        # The header and the first result may share a row.
        text = (
            row.text[max(row.text.find("'", row.text.find("suivante")), 0) :]
            if _HEADER.match(row.text)
            else row.text
        )
        if match := _RESULT.match(text):
            die = match["die"]
            stated = _FACES.search(die)
            faces = int(stated[1] or stated[2] or stated[3]) if stated else None
        if match := match or _VALUES.fullmatch(text):
            results += [(row, die, roll) for roll in _rolls(match["values"], faces)]
    return results


def _is_frame(row: Row) -> bool:
    return bool(_RESULT.match(row.text)) or not re.search(r"[^\W\d]", row.text)


def _rolls(values: str, faces: int | None) -> list[Roll]:
    """A die's name need not give its faces; the games played on forums use a d100."""
    numbers = [int(number) for number in _NUMBER.findall(values)]
    if faces is not None and max(numbers, default=0) <= faces:
        return [Roll(number, min(number, 1), faces) for number in numbers]
    faces = max([_USUAL_FACES, *numbers])
    return [Roll(number, min(number, 1), faces, guessed=True) for number in numbers]
