"""An attack's total, its hit or miss, and its damage."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from sel_audit.events import UNREAD, Act, Open, Phrase, Topic
from sel_audit.games.oltree.rules.script import Move
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.replay.refereed.claims import Claim, only, weigh
from sel_audit.replay.refereed.dice import Dice, values_of
from sel_audit.replay.refereed.record import OTHER_FIGURE, OTHER_SHEET, Record, written

WRONG_TOTAL = Phrase(
    "{actor}'s total is {sum} = {due}; {stated} was stated.",
    "Le total de {actor} vaut {sum} = {due} ; {stated} a été annoncé.",
)
NO_HIT = Phrase(
    "{total} does not reach armour class {needed}, yet a hit was stated.",
    "{total} n'atteint pas la classe d'armure {needed}, mais une touche a été annoncée.",
)
NO_MISS = Phrase(
    "{total} beats armour class {needed}, yet a miss was stated.",
    "{total} dépasse la classe d'armure {needed}, mais un échec a été annoncé.",
)
WRONG_DAMAGE = Phrase(
    "{actor}'s damage is {sum} = {due}; {stated} was stated.",
    "Les dégâts de {actor} valent {sum} = {due} ; {stated} a été annoncé.",
)
A_BONUS = Topic(
    "bonus",
    "Did a bonus or a penalty apply at line {line}?",
    "Un bonus ou un malus s'appliquait-il ligne {line} ?",
)
NO_WEAPON = Phrase(
    "{name}'s bare damage, for want of the weapon's bonus or the rank",
    "les dégâts non détaillés de {name}, faute du bonus de l'arme ou du rang",
)

_BEST_WEAPON = 4
_FIXED_PROWESS = (2, 4)  # of Saisir


class Modifiers(Struct):
    due: int = 0  # what the book grants: the bonus for a delay
    possible: set[int] = set()  # every sum of what may apply
    unknown: bool = False  # something that has no figure may apply too

    def allow(self, value: int) -> None:
        self.possible |= {known + value for known in self.possible}


class Throw(Struct, frozen=True):
    dice: list[Act]  # those that count
    terms: tuple[int, ...]
    total: int | None  # as the table played it
    stated: Claim | None = None
    faulty: bool = False


class Attacks:
    def __init__(
        self, record: Record[Sheets], dice: Dice, needed: int, moves: Sequence[Move]
    ) -> None:
        self._record, self._sheets = record, record.sheets
        self._dice, self._needed = dice, needed
        self._picks = sum(len(move.dice) == needed + 1 for move in moves) > 1
        self.rearmed: set[str] = set()  # have drawn another weapon than their sheet's

    def throw(self, move: Move, modifiers: Modifiers) -> Throw:
        skill = self._sheets.value(move.actor, self._sheets.skill(move.actor))
        fixed = _FIXED_PROWESS if move.does("grab") else ()

        def totals(dice: Sequence[Act]) -> set[int]:
            values = values_of(dice)
            bases = {sum(values), *(value + prowess for value in values for prowess in fixed)}
            return {base + (skill or 0) + more for base in bases for more in modifiers.possible}

        def explains(dice: Sequence[Act]) -> bool:
            values = sorted(values_of(dice))
            return any(
                sorted(claim.terms[: len(values)]) == values or claim.value in totals(dice)
                for claim in move.totals
                if claim.at.index == move.totals[-1].at.index
            )

        picks = self._picks or bool(move.does("charge", "cast", "throw")) or not move.is_strike
        needed = min(self._needed, len(move.dice)) if fixed or not move.is_strike else self._needed
        dice = self._dice.counted(move.actor, move.dice, needed, explains, picks=picks)
        if move.does("charge") and move.extra:
            self._dice.counted(move.actor, move.extra, 1, lambda _: bool(move.damages), picks=True)
        terms = (*values_of(dice), *filter(None, (skill, modifiers.due)))
        is_known = skill is not None and move.is_strike and not move.does("cast")
        is_known &= not (move.guessed or move.crowded) and (len(dice) >= needed or bool(fixed))
        possible = totals(dice) if is_known else None
        stated, faulty = self._check_total(move, dice, terms, possible, modifiers)
        computed = sum(terms) if is_known and not fixed else None
        return Throw(dice, terms, stated.value if stated else computed, stated, faulty)

    def _check_total(
        self,
        move: Move,
        dice: list[Act],
        terms: tuple[int, ...],
        possible: set[int] | None,
        modifiers: Modifiers,
    ) -> tuple[Claim | None, bool]:
        def is_right(claim: Claim) -> bool:
            is_shown = modifiers.unknown and set(claim.terms) > set(terms)  # with what else applies
            return claim.adds_up and (possible is None or claim.value in possible or is_shown)

        rolled = values_of(move.dice)
        echoes = (*rolled, sum(rolled), *terms)
        claims = [c for c in move.totals if c.terms or c.value not in echoes or c.role == "total"]
        claims = [c for c in claims if c.at.index > dice[0].at.index] if dice else []
        if possible is None:  # the greatest figure is the total
            claims.sort(key=lambda claim: (not claim.cited.doubts, claim.value))
        played, claim = weigh([] if move.crowded else claims, is_right)
        if not claim:
            return played, False
        actor, sheets = move.actor, self._sheets
        is_open = modifiers.unknown or len(claim.terms) > len(terms) or len(rolled) > len(dice)
        terms = terms if claim.adds_up else claim.terms
        due = sum(terms)
        is_late = claim.at.speaker != move.speaker and bool(move.damages)  # hit points, perhaps
        is_late = is_late and move.damages[0].at.index < claim.at.index
        is_vague = claim.is_bare and (is_late or self._was_told_unread(move, claim))
        opens = [
            A_BONUS(claim.at) if is_open and claim.adds_up else None,
            OTHER_FIGURE(claim.at, value=claim.value) if is_vague else None,
            OTHER_SHEET(claim.at, name=actor) if self._may_be_anothers(move, claim, dice) else None,
        ]
        text = WRONG_TOTAL(actor=actor, sum=written(terms), due=due, stated=claim.value)
        cites = [*dice, sheets.source(actor, sheets.skill(actor))]
        mended = claim is not played
        self._record.misstated("wrong-outcome", actor, claim, due, text, cites, opens, mended)
        is_played = mended or claim.value > due or not (claim.is_bare or claim.cited.doubts)
        return played if is_played else None, is_played and not mended

    def _was_told_unread(self, move: Move, claim: Claim) -> bool:
        """Whether the true total, or else whose dice these are, may stand in an unread line."""
        is_unnamed = not move.deeds and self._sheets.is_referee(move.speaker)
        first = move.done - 1 if is_unnamed else move.dice[-1].at.index
        unread = self._record.between(first, claim.at.index, UNREAD)
        return any(act.at.speaker == move.speaker for act in unread)

    def _may_be_anothers(self, move: Move, claim: Claim, dice: list[Act]) -> bool:
        """Whether it is right for another creature of the same speaker, or may be."""
        sheets, added = self._sheets, claim.value - sum(values_of(dice))
        skills = [sheets.value(name, sheets.skill(name)) for name in sheets.plays(move.speaker)]
        return claim.adds_up and (sheets.is_many(move.actor) or added in skills)

    def check_verdict(
        self, move: Move, throw: Throw, classes: Collection[int], sure: bool, modifiers: Modifiers
    ) -> None:
        """`classes` are those that the blow may be up against. A tie may go either way."""
        total = throw.total
        if total is None or not classes or throw.faulty or move.crowded or move.hits is None:
            return
        if len(throw.dice) < self._needed and not (move.does("grab") or move.against):
            return  # a remark between two dice may have split the throw
        unsaid = {0, *(more - modifiers.due for more in modifiers.possible)}
        if move.against and throw.stated:
            unsaid = {0}
        told = [act for act in move.verdicts if act.flag("hit") == move.hits]
        if move.hits and total + max(unsaid) < min(classes):
            text = NO_HIT(total=total, needed=min(classes))
        elif not move.hits and total + min(unsaid) > max(classes) and told[-1].is_sure:
            text = NO_MISS(total=total, needed=max(classes))
        else:
            return
        said = min(told, key=lambda act: not act.is_sure, default=None)
        cited = only(said, "hit", "miss") if said else move.damages[-1].cited
        is_open = not sure or (modifiers.unknown and not (move.against and throw.stated))
        self._record.accuse(
            "wrong-outcome",
            self._sheets.author(cited, move.actor),
            cited.at,
            text,
            cites=[cited, throw.stated.cited if throw.stated else None, *throw.dice],
            opens=[A_BONUS(cited.at) if is_open else None],
            until=move.last,
            harmless=not move.hits and not self._sheets.is_referee(cited.at.speaker),
        )

    def check_damage(self, move: Move, throw: Throw, modifiers: Modifiers) -> None:
        if not move.damages or not throw.dice:
            return
        faults = {id(c): self._damage_due(move, c, throw, modifiers) for c in move.damages}
        played, claim = weigh(move.damages, lambda claim: not faults[id(claim)])
        if claim and (fault := faults[id(claim)]):
            (terms, doubt), actor, dice = fault, move.actor, throw.dice[:1]
            due, mended = sum(terms), claim is not played
            text = WRONG_DAMAGE(actor=actor, sum=written(terms), due=due, stated=claim.value)
            self._record.misstated("wrong-damage", actor, claim, due, text, dice, [doubt], mended)

    def _damage_due(
        self, move: Move, claim: Claim, throw: Throw, modifiers: Modifiers
    ) -> tuple[tuple[int, ...], Open | None] | None:
        """The right sum and what may still excuse the stated one; None if that may be right."""
        actor, terms = move.actor, claim.terms
        if not claim.adds_up:
            is_damage = claim.role == "damage" or terms[0] in values_of(throw.dice)
            return terms, None if is_damage else OTHER_FIGURE(claim.at, value=claim.value)
        spare = [die for die in (*move.dice, *move.extra) if die not in throw.dice]
        if move.guessed or move.crowded or move.does("cast", "grab", "drink", "heal"):
            return None
        if (spare and not move.does("charge")) or (move.does("charge") and not spare):
            return None
        mastery, *others = values_of(throw.dice)
        charge = values_of(spare)
        bonus = A_BONUS(claim.at) if modifiers.unknown else None
        added, certain = self._added(move)
        rest = claim.value - mastery - sum(charge)
        if terms and mastery not in terms and terms[0] - mastery not in modifiers.possible:
            picked = terms[0] in others and self._picks
            exploded = mastery == self._dice.faces
            return None if picked or exploded else ((mastery, *terms[1:]), bonus)
        if added is None:
            rank = self._rank(move)
            if rank is not None and len(terms) == 3 + len(charge) and rank not in terms[1:]:
                return (*terms[:-1], rank), bonus if terms[-1] > rank else None
            if rank is not None and rest > rank + _BEST_WEAPON + max(modifiers.possible):
                return (mastery, *charge, _BEST_WEAPON, rank), OTHER_SHEET(claim.at, name=actor)
            if not terms and not self._sheets.is_foe(actor):
                self._record.cannot_check(NO_WEAPON(name=actor))
            return None
        if rest - sum(added) in modifiers.possible or (rest < sum(added) and not certain):
            return None
        is_sure = certain and len(terms) <= 3 + len(charge)
        return (mastery, *charge, *added), bonus if is_sure else OTHER_SHEET(claim.at, name=actor)

    def _rank(self, move: Move) -> int | None:
        """Of a blow whose kind was not read, the better of the two."""
        kinds = ["guerrier"] if move.is_melee else ["archer"] if move.does("shoot") else []
        ranks = [self._sheets.value(move.actor, kind) for kind in kinds or ("guerrier", "archer")]
        if (deed := move.does("attack")) and not deed.is_sure:
            ranks.append(self._sheets.value(move.actor, "archer"))
        return max((rank for rank in ranks if rank is not None), default=None)

    def _added(self, move: Move) -> tuple[tuple[int, ...] | None, bool]:
        """The weapon's bonus and the rank, and whether that weapon is surely the one in hand."""
        melee, ranged = (self._sheets.value(move.actor, role) for role in ("weapon", "bow"))
        weapon = melee if move.is_melee else ranged if move.does("shoot") else None
        if not move.deeds and (melee is None) != (ranged is None):
            weapon = melee if ranged is None else ranged
        rank = self._rank(move)
        if weapon is None or rank is None or move.does("throw"):
            return None, False
        return (weapon, rank), move.actor not in self.rearmed
