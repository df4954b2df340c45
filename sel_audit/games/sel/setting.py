"""From a source's messages to fights that are read and bound, and not yet judged."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from sel_audit.events import Message
from sel_audit.french.cast import Cast, under_one_name
from sel_audit.french.creatures import creature_names, running_the_fight
from sel_audit.french.sureness import Sureness
from sel_audit.games.sel.binding.binder import bind
from sel_audit.games.sel.binding.moves import Contest, Initiative, Move, Pay, Script
from sel_audit.games.sel.book import DEFENCES, Book
from sel_audit.games.sel.fights import Stretch, stretches
from sel_audit.games.sel.house_rules import HouseRule, house_rules
from sel_audit.games.sel.reading.dialect import DIALECT
from sel_audit.games.sel.reading.lines import Reader
from sel_audit.games.sel.reading.sheets import Terms, read_terms
from sel_audit.replay.scenes import scenes


class Setting(Struct):
    messages: tuple[Message, ...]
    cast: Cast
    script: Script
    terms: Terms
    house_rules: list[HouseRule]
    vague: set[str]  # creatures that the log does not tell apart


def settings_of(messages: Iterable[Message], book: Book) -> Iterator[Setting]:
    reader = Reader(book)
    for heard in scenes(messages):
        scene = under_one_name(book.settings.campaign, heard)
        cast = Cast(book.settings.campaign, scene)
        for stretch in stretches(reader.lines(scene, cast), book):
            if setting := _set_up(stretch, reader, cast):
                yield setting


def _set_up(stretch: Stretch, reader: Reader, cast: Cast) -> Setting | None:
    book = reader.book
    own_cast, vague = _with_creatures(stretch, book, cast)
    if own_cast is not cast:
        stretch = Stretch(
            reader.lines((line.message for line in stretch.opening), own_cast),
            reader.lines((line.message for line in stretch.lines), own_cast),
        )
    script = bind(stretch.lines, book, own_cast)
    if not _is_a_fight(script):
        return None
    lines = [*stretch.opening, *stretch.lines]
    first = min(
        move.deed.at.index
        for move in script.moves
        if isinstance(move, Pay | Contest) and _opens_play(move)
    )
    opening = [line for line in lines if line.message.index < first]
    return Setting(
        tuple(line.message for line in lines),
        own_cast,
        script,
        read_terms(opening, lines[len(opening) :], script.fighters, book, own_cast),
        house_rules(opening, script, book),
        vague & set(script.fighters),
    )


def _opens_play(move: Pay | Contest) -> bool:
    if isinstance(move, Contest) or (move.exchange and move.exchange.has_dice):
        return move.deed.action not in DEFENCES
    begun = not move.exchange or (
        move.deed.action == "spell" and move.deed.sureness is Sureness.FIRM
    )
    return begun and move.deed.sureness > Sureness.UNLIKELY and not move.deed.free


def _with_creatures(stretch: Stretch, book: Book, cast: Cast) -> tuple[Cast, set[str]]:
    """Gives a referee who rolls with no sheets the creatures that their own words name."""
    lines = [*stretch.opening, *stretch.lines]
    referees = cast.referees or running_the_fight(
        [line.gist(book) for line in lines], cast, DIALECT
    )
    rolls = [line.message for line in stretch.lines if line.message.roll]
    sheetless = [
        name
        for name in sorted(referees & {roll.speaker for roll in rolls})
        if not cast.played_by(name) and name not in book.settings.campaign.characters
    ]
    vague: set[str] = set()
    if referees == cast.referees and not sheetless:
        return cast, vague
    cast = cast.with_referees(referees)
    for referee in sheetless:
        dice = [
            message.roll.high for message in rolls if message.roll and message.speaker == referee
        ]
        seats = max(1, dice.count(book.numbers["initiative_die"]))
        names = creature_names([line.gist(book) for line in lines], referee)
        for name in names[: max(seats, 2)]:
            cast.add_creature(name, referee)
        if len(names) != seats:
            vague.update(names or [referee])
    return cast, vague


def _is_a_fight(script: Script) -> bool:
    """Dice games and loot rolls have dice too, but no declared attack that a die answers."""
    exchanges = script.exchanges
    contests = sum(isinstance(move, Contest) and bool(move.deed.numbers) for move in script.moves)
    named = [e.attack.sureness for e in exchanges if not (e.attack.is_guess or e.attack.vague)]
    defended = [e.defence for e in exchanges if e.defence]
    wounded = any(exchange.wound_rolls and exchange.rolls for exchange in exchanges)
    firm = contests + max(
        sum(sureness >= Sureness.LIKELY for sureness in named),
        sum(defence.action != "defend" for defence in defended),
    )
    if any(map(_is_initiative, script.moves)):
        return bool(firm or named or (wounded and defended))
    return firm > 1 or bool((firm or len(named) > 1) and (wounded or contests or defended))


def _is_initiative(move: Move) -> bool:
    return isinstance(move, Initiative) and len(move.rolls) > 1
