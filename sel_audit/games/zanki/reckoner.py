"""Checks the referee's totals against the book's formulas."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from sel_audit.events import Message, Text, join
from sel_audit.french.lexicon import NAME, NUMBER, WORD
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import ATTACKS, Action, Deed, label_of, weapon_formulas
from sel_audit.games.zanki.arena import STATS, Arena, Fighter
from sel_audit.games.zanki.dodges import Dodge
from sel_audit.games.zanki.formulas import FORMULAS, fits, leftover
from sel_audit.games.zanki.sums import Reckoning, shown
from sel_audit.games.zanki.totals import ROLES, Total, owns_attack, owns_guard, totals
from sel_audit.replay.forum.prose import Post
from sel_audit.replay.forum.words import Words
from sel_audit.replay.journal import SET_OPTION

LONGEST_HEADING = 12  # tokens
MOST_SHOWN = 3  # formulas in a finding
_SECRET = (Deed.DISCREET, Deed.INVISIBLE)


class Option(NamedTuple):
    """One formula for one fighter. Each part is its possible values; empty when unknown."""

    fighter: Fighter
    formula: str
    parts: list[set[int]]

    def fits(self, total: Total) -> bool | None:
        return fits(self.parts, total.value, total.terms)

    def __str__(self) -> str:
        terms = " + ".join(str(max(part)) if part else "?" for part in self.parts)
        return f"{terms} = {sum(map(max, self.parts))}" if all(self.parts) else terms


def _is_labelled(total: Total) -> bool:
    """ "Défense d'Aiko : 31", "40 contre 31"; not "sa défense cède de 12"."""
    lead = total.lead
    cue = max(lead.ranks(*ROLES, "versus"), default=-1)
    if cue < 0 or lead.value(len(lead) - 1) in (":", "="):
        return True
    return all(t.kind != WORD or len(t.value) <= 3 for t in lead.between(cue))


class Reckoner:
    """Reads one post of the referee's. `wrong` keeps the fight's slips: said again, each is one."""

    def __init__(self, arena: Arena, post: Post, wrong: set[Fraction]) -> None:
        self.arena, self.post, self.wrong = arena, post, wrong
        self.heading = Words(())
        self.attack: Total | None = None
        self.options: list[Option] = []  # what the attacks that are being answered can be
        self.unanswered = 0

    def read(self, line: Message, reckoning: Reckoning) -> list[Total]:
        found, words = list(totals(line, reckoning, self.heading)), reckoning.words
        for total in found:
            self._check(total)
        if found:
            self.heading = Words(())
        else:
            is_heading = len(words) <= LONGEST_HEADING and words.value(len(words) - 1) != "."
            self.heading = words if is_heading and not words.has("damage") else Words(())
        return found

    def _check(self, total: Total) -> None:
        may_dodge = total.lead.has("dodge") or any(
            f.has_dodge for f in self.arena.fighters.values()
        )
        roles = [role for role in total.roles if role != "dodge" or may_dodge] or total.roles
        verdicts = {role: self._verdict(role, total) for role in roles}
        role = max(roles, key=lambda role: (verdicts[role] is True, verdicts[role] is None))
        self._show(role, total)
        if total.working and not total.working.adds_up:
            self._report(
                total, say.BAD_SUM(sum=total.working.text, value=shown(total.working.value))
            )
        elif verdicts[role] is None:
            self.arena.record.not_checked(say.NO_VALUES())
        elif not verdicts[role] and total.value not in self.wrong:
            self._report_formula(role, total)
        if role == "dodge":
            self._close_dodge(total)
        if role == "attack":
            self._open_attack(total)
        else:
            self.unanswered = 0

    def _show(self, role: str, total: Total) -> None:
        options = () if role == "dodge" else self._options(role, total)
        owners = {option.fighter.name for option in options if option.fits(total)}
        owners = owners or {fighter.name for fighter in self._owners(role, total)}
        arithmetic = total.working.text if total.working else shown(total.value)
        reading = say.TOTAL(role=say.ROLES[role](), sum=arithmetic)
        self.arena.record.step(total.at, owners.pop() if len(owners) == 1 else None, reading)

    def _verdict(self, role: str, total: Total) -> bool | None:
        if role != "dodge":
            verdicts = [option.fits(total) for option in self._options(role, total)]
        elif {option.formula for option in self.options} == {"illusion"}:
            return None
        else:
            verdicts = [Dodge(self.arena, f, total).fits() for f in self._owners(role, total)]
        return any(verdicts) or (None if None in verdicts or not verdicts else False)

    def _report(
        self, total: Total, message: Text, *proof: Message | None, settle: Text | None = None
    ) -> None:
        self.wrong.add(total.value)
        author = self.post.author
        self.arena.record.report("wrong-formula", author, total.at, message, *proof, settle=settle)

    def _report_formula(self, role: str, total: Total) -> None:
        owners = self._owners(role, total)
        if len(total.roles) == len(ROLES) and not any(self._matching(f, total) for f in owners):
            self.arena.record.not_read(total.at)
            return
        is_altered = any(fighter.altered for fighter in owners)
        is_explained = not total.terms and (total.lead.has("change") or total.tail.has("change"))
        settle = say.EXTRA_TERM() if is_altered or is_explained else None
        if role == "dodge":
            dodges = [Dodge(self.arena, fighter, total) for fighter in owners]
            due = [dodge.due() for dodge in dodges]
            if any(dodge.fits(if_reset=True) for dodge in dodges):
                settle = SET_OPTION(name="dodge_decay")
        else:
            options = list(self._options(role, total))
            due = [str(option) for option in options]
            if any(leftover(option.parts, total.terms) for option in options):
                if self._names_extra(total):
                    return
                settle = say.EXTRA_TERM() if role == "attack" else settle
            if role == "defence":
                settle = settle or self._defence_doubt(owners, options, total)
        if not total.terms and not _is_labelled(total):
            settle = settle or say.IS_TOTAL()
        shown_due = join(list(dict.fromkeys(due))[:MOST_SHOWN], " / ")
        message = say.WRONG_FORMULA(role=say.ROLES[role](), total=shown(total.value), due=shown_due)
        self._report(total, message, *(fighter.sheet_at for fighter in owners), settle=settle)

    def _defence_doubt(
        self, owners: list[Fighter], options: list[Option], total: Total
    ) -> Text | None:
        """It may answer another attack, be the foe's, or hold a bonus of the defender's making."""
        follows_attack = self.unanswered == 1
        is_named = total.lead.between(len(total.lead) - 4).has(NAME)
        for fighter in owners if is_named else self.arena.fighters.values():
            if follows_attack and fighter in owners:
                continue
            for name in self._aimed_at(fighter):
                parts = [self._part(fighter, p, "defence", total) for p in FORMULAS[name].defence]
                if fits(parts, total.value, total.terms):
                    return say.WHICH_ATTACK()
        may_hold_more = not total.terms or any(leftover(o.parts, total.terms) for o in options)
        guards = (Deed.TECHNIQUE, Deed.OTHER, Deed.PARRY, *_SECRET)
        is_higher = all(total.value > sum(max(p, default=0) for p in o.parts) for o in options)
        is_guarded = any(self._declared(fighter, *guards) for fighter in owners)
        return say.EXTRA_TERM() if may_hold_more and is_higher and is_guarded else None

    def _aimed_at(self, fighter: Fighter) -> set[str]:
        """The formulas of every attack that this fighter may have to answer."""
        foes = self.arena.foes(fighter.name)
        if any(self._declared(foe, *_SECRET) for foe in foes):
            return set(FORMULAS)
        attacks = (action for foe in foes for action in self._declared(foe, *ATTACKS))
        return {formula for action in attacks for formula in action.formulas}

    def _names_extra(self, total: Total) -> bool:
        """Whether a term beyond the formula's is given as a bonus or a penalty."""
        working = self.arena.thread.reader.words(total.working.text if total.working else "")
        is_named = working.has("change", "skill", WORD) or total.lead.has("change", "skill")
        return is_named or total.tail.has("change", "skill") or min(total.terms) < 0

    def _owners(self, role: str, total: Total) -> list[Fighter]:
        """The fighter named as its owner, or else everybody that it could be."""
        arena = self.arena
        lead = total.lead if arena.named(total.lead.names) or role != "attack" else total.heading
        owns = owns_attack if role == "attack" else owns_guard
        named = {lead.value(r) for r in lead.ranks(NAME) if owns(lead, r)} & arena.fighters.keys()
        if len(named) == 1:
            return [arena.fighters[named.pop()]]
        everybody = list(arena.fighters.values())
        if role == "attack":
            armed = [f for f in everybody if self._declared(f, *ATTACKS, *_SECRET)]
            return [f for f in armed if self._matching(f, total)] or armed or everybody
        if role == "dodge":
            return [fighter for fighter in everybody if fighter.dodges] or everybody
        return everybody

    def _declared(self, fighter: Fighter, *deeds: Deed) -> list[Action]:
        return [
            a for a in self.arena.actions_of(fighter.name) if not set(deeds).isdisjoint(a.deeds)
        ]

    def _matching(self, fighter: Fighter, total: Total) -> list[Action]:
        """The fighter's attacks of this turn whose names are closest to the total's label."""
        shared = [
            (len(total.label & label_of(a.words)), a) for a in self._declared(fighter, *ATTACKS)
        ]
        best = max((size for size, _ in shared), default=0)
        return [action for size, action in shared if best and size == best]

    def _options(self, role: str, total: Total) -> Iterator[Option]:
        for fighter in self._owners(role, total):
            is_attack = role == "attack"
            names = self._attacks(fighter, total) if is_attack else self._answered(total)
            for name, formula in FORMULAS.items():
                if name in names:
                    parts = formula.attack if is_attack else formula.defence
                    yield Option(
                        fighter, name, [self._part(fighter, p, role, total) for p in parts]
                    )

    def _attacks(self, fighter: Fighter, total: Total) -> set[str]:
        if matching := self._matching(fighter, total):
            return {formula for action in matching for formula in action.formulas}
        attacks = self._declared(fighter, *ATTACKS)
        if not attacks or self._declared(fighter, *_SECRET):
            return set(FORMULAS)
        return weapon_formulas(total.lead).union(*(action.formulas for action in attacks))

    def _answered(self, total: Total) -> set[str]:
        """A defence answers the attack just before it, unless it names what it answers."""
        lead = total.lead
        names_attack = lead.has("versus") and lead.kind(0) != "versus" and label_of(lead)
        return (
            set(FORMULAS) if names_attack or not self.options else {o.formula for o in self.options}
        )

    def _part(self, fighter: Fighter, part: str, role: str, total: Total) -> set[int]:
        if part == "vit":
            wading = True if role == "defence" else self._kicks(fighter, total)
            return self.arena.speeds(fighter, fighter.trodden, wading)
        if part in STATS:
            return fighter.stats.get(part, set())
        values = self.arena.values_of(fighter)
        if part == "skill":
            has_skills = not total.terms and any(value.is_skill for value in values)
            return {0, *(value.amount for value in values)} if has_skills else set()
        if part == "value":
            named = [value for value in values if value.names(total.label)]
            is_given = any(not value.is_skill for value in named)
            return {value.amount for value in named} if is_given else set()
        return {self.arena.numbers[part]}

    def _kicks(self, fighter: Fighter, total: Total) -> bool | None:
        if total.lead.has("kick"):
            return True
        return (
            None if any(a.words.has("kick") for a in self._declared(fighter, *ATTACKS)) else False
        )

    def _open_attack(self, total: Total) -> None:
        options = list(self._options("attack", total))
        fitting = [option for option in options if option.fits(total) is not False] or options
        self.options = fitting + (self.options if self.unanswered else [])
        self.attack = total
        self.unanswered += 1

    def _close_dodge(self, total: Total) -> None:
        dodgers = [fighter for fighter in self._owners("dodge", total) if fighter.has_dodge]
        if len(dodgers) == 1 and total.terms:
            dodgers[0].dodges_reckoned.append(dodgers[0].dodges[-1])
        tail = total.tail
        said = [rank for rank in tail.ranks("succeeded", "failed") if not tail.supposes(rank)]
        if (
            not said
            or total.roles[0] != "dodge"
            or tail.between(0, said[0]).has("dodge", "defence")
        ):
            return
        against = [
            r
            for r in tail.ranks(NUMBER)
            if r < said[0] and tail.kind(tail.word_before(r)) in ("versus", "attack")
        ]
        if against:
            self._check_outcome(total, said[0], Fraction(tail.value(against[0])), sure=True)
        elif self.attack and self.unanswered:
            self._check_outcome(total, said[0], self.attack.value, sure=self.unanswered == 1)

    def _check_outcome(self, total: Total, verdict: int, attack: Fraction, sure: bool) -> None:
        succeeded = (total.tail.kind(verdict) == "succeeded") != total.tail.denies(verdict)
        if succeeded != (total.value > attack):
            self.arena.record.report(
                "wrong-outcome",
                self.post.author,
                total.at,
                say.WRONG_DODGE(dodge=shown(total.value), attack=shown(attack)),
                self.attack.at if self.attack else None,
                settle=None if sure else say.WHICH_ATTACK(),
            )
