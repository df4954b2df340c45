"""What a figure that is typed again replaces, in the SEL."""

from collections.abc import Iterator, Sequence

from sel_audit.french.figures import figures_of
from sel_audit.french.lexicon import NUMBER
from sel_audit.french.line import Figure
from sel_audit.french.retouches import REACH, is_echo, is_marked, link_retouches
from sel_audit.games.sel.book import CONTESTS, Book
from sel_audit.games.sel.read.dialect import DIALECT
from sel_audit.games.sel.read.lines import Line
from sel_audit.games.sel.statements import Claim, Deed
from sel_audit.replay.sureness import Sureness

_ROLELESS = ("bare", "signed", "pa")
_COUNTS = ("hp", "loss", "balance", "left", "level", "have", "pa", "bare", "upkeep", "precision")
_ALIKE = {"precision": "bonus", "maybe_precision": "bonus", "price": "pa"}


def mark_retouches(lines: Sequence[Line], book: Book) -> None:
    for rank, line in enumerate(lines):
        typed = line.claims(*_COUNTS, "price", "signed") if NUMBER in line.kinds else []
        earlier = lines[max(0, rank - REACH) : rank]
        if not typed or _chooses_again(line, typed, earlier, book):
            continue
        marked = is_marked(line) or (is_echo(line, earlier) and not earlier[-1].deeds)
        comes_first = marked and line.statements[0] is typed[0]
        if comes_first or all(deed.sureness <= Sureness.UNLIKELY for deed in line.deeds):
            own = [other for other in (*earlier, line) if other.speaker == line.speaker]
            bonuses = [b for ln in own[-2:-1] for deed in ln.deeds for b in _bonuses(deed)]
            if marked or max(bonuses, default=0) > book.numbers["precision"]:
                _link(own, earlier, typed, marked)


def _link(own: list[Line], earlier: Sequence[Line], typed: list[Claim], marked: bool) -> None:
    """`own` are the speaker's lines, down to the one that may mend another."""
    for line in own:
        line.figures = line.figures or list(_figures(line))
    link_retouches(line, earlier, marked=True)
    replaced = {figure.value: figure.replaces for figure in line.figures if figure.replaces}
    for new in sorted(typed, key=lambda claim: not claim.plain):
        old = replaced.get(new.value or 0)
        kind, said = _made_of(old, own) if old else ("", None)
        if said and (new.plain or said.at is not new.at):
            new.who = new.who or (said.who if isinstance(said, Claim) else None)
            new.kind = kind if new.kind in _ROLELESS else new.kind
            new.instead, new.plain = (
                said.at is not new.at or isinstance(said, Deed),
                new.plain or marked,
            )
            # The apology is for the figure, not for the move.
            spare = [*line.claims("sorry", "take_back"), said if isinstance(said, Claim) else None]
            line.statements = [other for other in line.statements if other not in spare]
            return


def _figures(line: Line) -> Iterator[Figure]:
    for clause in line.clauses:
        for figure in figures_of(line.message, clause, line.speaker, DIALECT):
            figure.role = _ALIKE.get(figure.role, figure.role)
            yield figure


def _made_of(old: Figure, own: list[Line]) -> tuple[str, Deed | Claim | None]:
    """The role that a figure was given, and the statement that holds it."""
    for said in (s for line in own if line.message is old.at for s in reversed(line.statements)):
        if isinstance(said, Claim):
            if said.kind in _COUNTS and said.value in (old.value, -old.value):
                return said.kind, said
        elif old.value in _bonuses(said):  # an unnamed penalty is a rule's, and no Précision
            return "precision" if said.precision or old.value > 0 else "ignored", said
        elif said.figure and said.figure.value == abs(old.value):
            return "price", said
    return "", None


def _bonuses(deed: Deed) -> Sequence[int]:
    return [deed.precision] if deed.precision else deed.modifiers


def _chooses_again(line: Line, typed: list[Claim], earlier: Sequence[Line], book: Book) -> bool:
    """A Feinte's numbers, before its die."""
    *others, last = values = [claim.value or 0 for claim in typed]
    if not others or not all(0 < value <= book.numbers["wound_die"] for value in values):
        return False
    own = (ln for ln in reversed(earlier) if ln.message.roll or ln.speaker == line.speaker)
    if chose := any(deed.action in CONTESTS for deed in next(own, line).deeds):
        new = Claim("numbers", line.message, line.speaker, None, last, tuple(others), instead=True)
        line.statements = [new]
    return chose
