"""Whether a figure that is no total is a loss, a gain or a balance, and of which pool."""

from sel_audit.events import Act
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.games.zanki.read.figures import Figure
from sel_audit.games.zanki.read.words import SENTENCE_ENDS, Words
from sel_audit.games.zanki.rules.kinds import POOLS, TOTALS

_COUNTED = (NUMBER, *POOLS)
_LEAVING = ("left", "stay", "keeps")
_TAKING = ("loses", "suffers", "price", "damage", "fewer")


class Count:
    """`start`: where the last figure ended, which made the act `last`."""

    def __init__(
        self, words: Words, figure: Figure, start: int, last: Act | None, is_worked: bool
    ) -> None:
        self.words, self.figure, self.is_worked = words, figure, is_worked
        rank, (first, end) = figure.rank, words.span(figure.rank)
        self.lead = lead = words.cut(max(start, first), rank)
        self.tail = words.cut(figure.end, min(end, figure.end + 3))
        self.follows = last.kind if last else ""
        cues = lead.ranks(*_TAKING, "gains", *_LEAVING)
        self.cue = lead.kind(cues[-1]) if cues else self.tail.kind(0)
        linked = rank - 1 - (words.value(rank - 1) in (":", "a"))
        self.is_named = words.kind(linked) in (NAME, "myself")
        # "-9 = 71", "-9, 71": after a signed loss, what is left.
        is_counted = words.value(start - 2) == "-" or words.kind(start - 1) == "hp"
        link = words.cut(start, rank)
        is_next = self.follows == "damage" and len(link) <= 2
        is_next &= not (link.has(WORD, "then") or link.says("+", "dont"))
        is_next &= is_counted or (link.says("(", ",", ":") and figure.after == "hp")
        is_reached = words.value(rank - 1) in (">", "a") and words.kind(rank - 2) in _COUNTED
        is_reached &= figure.after in POOLS or self.follows not in (*TOTALS, "damage")
        self.is_left = self.cue in _LEAVING or figure.is_share or is_reached
        self.is_left |= is_next and not figure.sign and figure.label != "damage"
        self.is_negative = figure.sign < 0 and self.cue in _LEAVING

    @property
    def is_superseded(self) -> bool:
        """The 90 of "90 → 74 PV"."""
        words, end = self.words, self.figure.end
        leads_on = words.value(end) in (">", "a") and words.kind(end + 1) == NUMBER
        is_a_loss = self.figure.label == "damage" or self.figure.sign < 0 or self.cue in _TAKING
        return leads_on and not is_a_loss and self.follows not in TOTALS

    def pool(self, last: str, by_referee: bool) -> str:
        """With no unit, it is the line's last; or else hit points, if anything marks a balance."""
        if self.figure.label:
            return self.figure.label if self.figure.label in POOLS else ""
        is_worked = self.is_worked and (self.lead.has(NAME) or not by_referee)
        is_balance = self.is_left or self.is_named or (is_worked and self.follows not in TOTALS)
        return (last or "hp" * by_referee) if is_balance else ""

    def kind(self, last_pool: str, by_referee: bool) -> str | None:
        figure, lead, pool = self.figure, self.lead, self.pool(last_pool, by_referee)
        if pool and self.is_left:
            return "states"
        if pool and (self.cue == "gains" or (figure.sign > 0 and not self.is_worked)):
            return "regains"
        is_taken = self._is_signed or self.cue in _TAKING or self.tail.has("damage", "price")
        if pool == "mana":
            return "spends" if is_taken or lead.has("summary", "total", "gives") else "states"
        if pool and self.is_worked and self.cue not in _TAKING:
            return "states"
        goes_on = self.follows == "damage" and not (lead.has(NAME) or self.is_named)
        concludes = not pool and self.follows in TOTALS[1:] and not self.words[figure.rank].tagged
        concludes &= self.follows != "dodge_total" or (lead.unknown == 0 and not lead.name)
        concludes |= self.is_worked and not pool and self.follows not in TOTALS[:1]
        if figure.label == "damage" or is_taken or goes_on or concludes or self._is_dealt:
            return "damage" if by_referee else None
        return "states" if pool else None

    @property
    def _is_signed(self) -> bool:
        """In "Iwa - 80 PV - 60 mana" nothing is taken away."""
        words, figure = self.words, self.figure
        is_listed = words.value(figure.end) == "-" and figure.label in POOLS
        return figure.sign < 0 and not (is_listed or words.kind(figure.rank - 2) in POOLS)

    @property
    def _is_dealt(self) -> bool:
        """ "Le second coup fait 20"."""
        is_made = self.words.value(self.figure.rank - 1) in ("fait", "font")
        return is_made and not self.figure.label and bool(self.lead.name or self.lead.has("blow"))

    @property
    def is_plain_damage(self) -> bool:
        is_told = not self.figure.label and not self._is_signed and self.cue not in _TAKING
        is_altered = self.words.sentence(self.figure.rank).has("change", "lessens", "lingers")
        return not (is_altered or (is_told and (self.lead.unknown > 1 or self._is_dealt)))

    @property
    def is_plain_balance(self) -> bool:
        """Whether nothing around it makes it another figure."""
        words, figure, lead = self.words, self.figure, self.lead
        after = words.value(figure.end), words.value(figure.end + 1)
        is_worked_on = after == ("(", "-") and figure.label == "mana"
        is_paired = after[0] == "/" and words.kind(figure.end + 1) == NUMBER and not figure.after
        is_bare = not (figure.label or self.is_left or self.is_worked or self.follows == "damage")
        is_qualified = lead.has("former", "reference") or self.tail.cut(0, 2).has("former")
        is_wordy = lead.unknown > (3 if self.is_left else 0) or lead.has("negation")
        rest = words.cut(figure.end, words.span(figure.rank, SENTENCE_ENDS)[1])
        is_wordy |= rest.cut(0, next(iter(rest.ranks(NAME, NUMBER)), None)).unknown > 0
        return not (is_worked_on or is_paired or is_qualified or is_wordy or is_bare)
