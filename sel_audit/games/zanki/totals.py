"""Checks the attack, defence and dodge totals that the referee states."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from sel_audit.events import Message, Text, join
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import ATTACKS, LABELS, Action, Deed, label_of, weapon_formulas
from sel_audit.games.zanki.arena import STATS, Arena, Fighter
from sel_audit.games.zanki.formulas import (
    FORMULAS,
    dodge_bonus,
    dodge_fits,
    dodge_skills,
    fits,
    leftover,
)
from sel_audit.games.zanki.sums import Reckoning, Sum, shown
from sel_audit.parsers.lexicon import NAME, NUMBER
from sel_audit.replay.forum.prose import Post, Words
from sel_audit.replay.journal import SET_OPTION

ROLES = ("attack", "defence", "dodge")
SMALLEST = 10  # a bare number below this is a count, not a total
_UNITS = ("hp", "mana", "pa", "damage", "times", "round", *STATS)
_MAY_ATTACK = (*ATTACKS, Deed.DISCREET, Deed.INVISIBLE)
_USES = {"premiere": 1, "1": 1, "deuxieme": 2, "seconde": 2, "2": 2, "troisieme": 3, "3": 3}


@dataclass(frozen=True)
class Total:
    at: Message
    rank: int
    roles: tuple[str, ...]  # likeliest first
    value: Fraction
    working: Sum | None
    lead: Words  # what stands between it and the total before
    tail: Words

    @property
    def terms(self) -> tuple[Fraction, ...]:
        return self.working.terms if self.working else ()


def totals(at: Message, reckoning: Reckoning) -> Iterator[Total]:
    words, sums = reckoning
    start, last = 0, ""
    for rank in words.ranks(NUMBER):
        lead, working = words.between(start, rank), sums.get(rank)
        unit = rank + 1 + (words.value(rank + 1) in ("de", "en", "d"))
        if working is None and not _may_be_total(words, rank):
            continue
        roles = _roles(words, lead, rank, unit, last)
        is_difference = working and len(working.terms) == 2 and working.terms[1] < 0
        if (
            (words.kind(unit) in _UNITS and words.kind(unit + 1) != NUMBER and unit == rank + 1)
            or (words.kind(unit) == "damage" and words.value(unit + 1) != ":")
            or is_difference
        ):
            roles = ()
        start, last = rank + 1, roles[0] if roles else ""
        if roles:
            value = working.total if working else Fraction(words.value(rank))
            yield Total(at, rank, roles, value, working, lead, words.between(rank + 1))


def _may_be_total(words: Words, rank: int) -> bool:
    label = words.word_before(rank)
    labelled = words.kind(label) in ("value", "skill", "round", "action", *STATS)
    labelled = labelled and not (words.value(label - 1) == "+" and words.value(rank - 1) == "=")
    signed = words.value(rank - 1) in ("+", "-") and words.kind(rank - 2) != NUMBER
    return words.value(rank) >= SMALLEST and not labelled and not signed


def _roles(words: Words, lead: Words, rank: int, unit: int, last: str) -> tuple[str, ...]:
    if words.kind(unit) in ROLES and unit > rank + 1:
        return (words.kind(unit),)
    cues = [
        token.kind for token in lead if token.kind in (*ROLES, "parry", "damage", "loses", "hp")
    ]
    if (
        lead.has("initiative")
        or (cues and cues[-1] not in ROLES)
        or ("parry" in cues and cues[-1] != "attack")
    ):
        return ()
    if named := tuple(dict.fromkeys(cue for cue in reversed(cues) if cue in ROLES)):
        stop = max((r for r in range(len(lead)) if lead.value(r) == "."), default=-1)
        return named if lead.between(stop + 1).has(*ROLES) else ()
    if lead.has("versus") and len(lead) <= 6 and last:
        return ("defence", "dodge") if last == "attack" else ("attack",)
    if last == "attack" and [token.value for token in lead] == ["/"]:
        return ("defence", "dodge")
    is_pair = words.value(rank + 1) == "/" and words.has("damage") and not words.has("hp", "mana")
    faces = (is_pair or words.kind(rank + 1) == "versus") and not words.has("initiative", "vit")
    is_worked = (
        not words[rank].raw.isdigit() and len(words[rank].raw) > 6 and not lead.has("mana", "pa")
    )
    return ROLES if faces or (is_worked and not words.has("pa", "mana", "gains")) else ()


class Totals:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.wrong: set[Fraction] = set()  # said again, a wrong total is still one slip
        self.formulas: set[str] = set(FORMULAS)  # that the last attack fell under
        self.attackers: list[Fighter] = []
        self.attack: Total | None = None
        self.attacks_open = 0  # stated since the last defence or dodge
        self.heading = Words(())

    def begin(self) -> None:
        self.formulas, self.attackers, self.attack = set(FORMULAS), [], None
        self.attacks_open = 0
        self.heading = Words(())

    def read(self, post: Post, line: Message, reckoning: Reckoning) -> list[Total]:
        found = [t for t in totals(line, reckoning) if not reckoning.words.supposes(t.rank)]
        if not found and len(reckoning.words) <= 12 and not reckoning.words.has("damage"):
            self.heading = reckoning.words
        for total in found:
            self._check(post, total)
        if found:
            self.heading = Words(())
        return found

    def _check(self, post: Post, total: Total) -> None:
        may_dodge = total.lead.has("dodge") or any(
            len(fighter.dodges) > len(fighter.dodges_reckoned)
            for fighter in self.arena.fighters.values()
        )
        roles = [role for role in total.roles if role != "dodge" or may_dodge] or total.roles
        verdicts = {role: self._verdict(role, total) for role in roles}
        role = max(roles, key=lambda role: {True: 2, None: 1, False: 0}[verdicts[role]])
        owners = self._owners(role, total)
        working = total.working
        reading = say.TOTAL(
            role=say.ROLES[role](), sum=working.text if working else shown(total.value)
        )
        self.arena.record.step(total.at, owners[0].name if len(owners) == 1 else None, reading)
        if working and not working.adds_up:
            self._report(
                post, total, say.BAD_SUM(sum=working.text, value=shown(working.value)), None
            )
        elif None in verdicts.values() and not any(verdicts.values()):
            self.arena.record.not_checked(say.NO_VALUES())
        elif not any(verdicts.values()) and total.value not in self.wrong:
            self._report_formula(post, total, role, owners)
        if role == "attack":
            self._remember_attack(total, owners)
        elif role == "dodge":
            self._close_dodge(post, total, owners)
        if role != "attack":
            self.attacks_open = 0

    def _report(
        self, post: Post, total: Total, message: Text, settle: Text | None, *proof: Message | None
    ) -> None:
        self.wrong.add(total.value)
        self.arena.record.report(
            "wrong-formula", post.author, total.at, message, *proof, settle=settle
        )

    def _report_formula(self, post: Post, total: Total, role: str, owners: list[Fighter]) -> None:
        if len(total.roles) == len(ROLES) and not any(self._matching(f, total) for f in owners):
            self.arena.record.not_read(total.at)
            return
        context = Words(
            [
                *total.lead,
                *self.arena.thread.reader.words(total.working.text if total.working else ""),
                *total.tail,
            ]
        )
        settle = None
        if role == "dodge":
            due = [self._dodge_due(fighter, total) for fighter in owners]
            if any(self._dodge_verdict(fighter, total, per_turn=True) for fighter in owners):
                settle = SET_OPTION(name="dodge_decay")
        else:
            options = list(self._options(role, total, owners))
            due = [_working(parts) for _, parts in options]
            has_more = any(leftover(parts, total.terms) for _, parts in options)
            if has_more and (context.has("change", "skill", "word") or min(total.terms) < 0):
                return
            if (
                has_more
                and len(total.terms) > 3
                and any(v.is_skill for v in self.arena.values)
                and role == "attack"
            ):
                settle = say.EXTRA_TERM()
        if (
            (context.has("change", "pace", "illusion") and role == "dodge" and not total.terms)
            or any(f.altered for f in owners)
            or (context.has("change") and not total.terms)
        ):
            settle = say.EXTRA_TERM()
        message = say.WRONG_FORMULA(
            role=say.ROLES[role](),
            total=shown(total.value),
            due=join(list(dict.fromkeys(due))[:3], " / "),
        )
        self._report(post, total, message, settle, *(fighter.sheet_at for fighter in owners))

    def _owners(self, role: str, total: Total) -> list[Fighter]:
        """The fighter named as its owner, or else everybody that it could be."""
        arena = self.arena
        lead = total.lead if arena.named(total.lead.names) or role != "attack" else self.heading
        owns = _owns_attack if role == "attack" else _owns_guard
        named = {lead.value(r) for r in lead.ranks(NAME) if owns(lead, r)} & arena.fighters.keys()
        if len(named) == 1:
            return [arena.fighters[named.pop()]]
        everybody = list(arena.fighters.values())
        if role == "attack":
            armed = [
                f for f in everybody if any(a.deed in _MAY_ATTACK for a in arena.actions_of(f.name))
            ]
            return [f for f in armed if self._matching(f, total)] or armed or everybody
        if role == "dodge":
            return [f for f in everybody if f.dodges] or everybody
        answers = self.attack is not None and self.attack.at is total.at and self.attacks_open == 1
        return (
            arena.foes(self.attackers[0].name)
            if answers and len(self.attackers) == 1
            else everybody
        )

    def _label(self, total: Total) -> frozenset[str]:
        return label_of(total.lead) or label_of(self.heading)

    def _matching(self, fighter: Fighter, total: Total) -> list[Action]:
        """The fighter's attacks of this turn whose names are closest to the total's label."""
        label = self._label(total)
        attacks = [a for a in self.arena.actions_of(fighter.name) if a.deed in ATTACKS]
        best = max((len(label & label_of(action.words)) for action in attacks), default=0)
        return [a for a in attacks if best and len(label & label_of(a.words)) == best]

    def _attack_formulas(self, fighter: Fighter, total: Total) -> set[str]:
        if matching := self._matching(fighter, total):
            formulas = {formula for action in matching for formula in action.formulas}
        else:
            actions = self.arena.actions_of(fighter.name)
            attacks = [action for action in actions if action.deed in ATTACKS]
            is_all_known = bool(attacks) and not any(
                a.deed in ("discreet", "invisible") for a in actions
            )
            formulas = {f for a in attacks for f in a.formulas} if is_all_known else set(FORMULAS)
            formulas |= weapon_formulas(total.lead)
        return formulas

    def _options(
        self, role: str, total: Total, owners: list[Fighter]
    ) -> Iterator[tuple[str, list[set[int]]]]:
        for fighter in owners:
            formulas = (
                self._attack_formulas(fighter, total) if role == "attack" else self._defended(total)
            )
            for name in (name for name in FORMULAS if name in formulas):
                parts = FORMULAS[name].attack if role == "attack" else FORMULAS[name].defence
                yield name, [self._part(fighter, part, role, total) for part in parts]

    def _defended(self, total: Total) -> set[str]:
        """A defence answers the attack just before it, unless it names what it answers."""
        names_attack = (
            total.lead.has("versus") and total.lead.kind(0) != "versus" and label_of(total.lead)
        )
        return set(FORMULAS) if names_attack else self.formulas

    def _part(self, fighter: Fighter, part: str, role: str, total: Total) -> set[int]:
        arena = self.arena
        if part == "vit":
            kicks = total.lead.has("kick") or any(
                a.words.has("kick") for a in self._matching(fighter, total)
            )
            could_kick = any(a.words.has("kick") for a in arena.actions_of(fighter.name))
            wading = True if role == "defence" or kicks else None if could_kick else False
            return arena.speeds(fighter, fighter.trodden, wading)
        if part in STATS:
            return fighter.stats.get(part, set())
        values = [value for value in arena.values if value.owner in (None, fighter.name)]
        if part == "skill":
            return (
                set()
                if total.terms
                else {v.amount for v in values if v.is_skill} and {0, *(v.amount for v in values)}
            )
        if part == "value":
            label = self._label(total)
            named = [
                v for v in values if v.label and (v.label <= label or (label and label <= v.label))
            ]
            is_given = any(not value.is_skill for value in named) or any(
                label_of(arena.thread.reader.words(name)) == label
                for name in arena.thread.cast.sheet(fighter.name).skills
            )
            return {value.amount for value in named} if is_given and label else set()
        return {arena.numbers[part]}

    def _verdict(self, role: str, total: Total) -> bool | None:
        owners = self._owners(role, total)
        if role == "dodge":
            verdicts = [self._dodge_verdict(fighter, total) for fighter in owners]
        else:
            options = self._options(role, total, owners)
            verdicts = [fits(parts, total.value, total.terms) for _, parts in options]
        return True if any(verdicts) else None if None in verdicts or not verdicts else False

    def _remember_attack(self, total: Total, owners: list[Fighter]) -> None:
        options = list(self._options("attack", total, owners))
        fitting = {n for n, parts in options if fits(parts, total.value, total.terms) is not False}
        formulas = fitting or {name for name, _ in options}
        self.formulas = formulas | self.formulas if self.attacks_open else formulas
        self.attacks_open += 1
        fit = [
            f
            for f in owners
            if any(
                fits(p, total.value, total.terms) is not False
                for _, p in self._options("attack", total, [f])
            )
        ]
        self.attackers, self.attack = fit or owners, total

    def _uses(self, fighter: Fighter, total: Total, per_turn: bool) -> range:
        """Which use this dodge can be: those that met no attack may or may not count."""
        option = self.arena.thread.settings.campaign.options.get("dodge_decay")
        turn = max(fighter.dodges, default=0)
        numbered = self._numbered(total)
        by_turn = option == "turn" or (per_turn and option is None and (numbered or 1) == 1)
        done = [t for t in fighter.dodges_reckoned if t == turn or not by_turn]
        declared = [t for t in fighter.dodges if t == turn or not by_turn]
        earlier = len([t for t in declared if t < turn])
        this_turn = len([t for t in done if t == turn])
        most = max(earlier + this_turn + 1, len(declared))
        least = min(len(done) + 1, max(len(declared), 1))
        return range(max(least, min(numbered or 0, most)), most + 1)

    def _numbered(self, total: Total) -> int | None:
        words = [str(token.value) for token in (*self.heading, *total.lead)]
        return next((_USES[word] for word in words if word in _USES), None)

    def _dodge_skills(self, fighter: Fighter, total: Total) -> set[Fraction]:
        if total.terms:
            vits = fighter.stats["vit"] | self.arena.speeds(fighter, fighter.trodden, True)
            return {Fraction(0)} | dodge_skills(vits, fighter.stats["adr"], total.terms)
        stated = {Fraction(total.lead.value(rank)) for rank in total.lead.ranks(NUMBER)}
        known = {
            Fraction(v.amount)
            for v in self.arena.values
            if v.is_skill and v.owner in (None, fighter.name)
        }
        return (stated | known | {Fraction(0)}) if known or total.lead.has("skill") else set()

    def _dodge_verdict(self, fighter: Fighter, total: Total, per_turn: bool = False) -> bool | None:
        is_mental = total.lead.has("illusion", "sag") or "sag" in (
            total.working.text.lower() if total.working else ""
        )
        if is_mental or self.formulas == {"illusion"} or not {"vit", "adr"} <= fighter.stats.keys():
            return None
        if not (skills := self._dodge_skills(fighter, total)):
            return None
        speeds = self.arena.speeds(fighter, fighter.trodden, True)
        uses = self._uses(fighter, total, per_turn)
        return any(
            dodge_fits(*values, total.value)
            for values in product(speeds, fighter.stats["adr"], skills, uses)
        )

    def _dodge_due(self, fighter: Fighter, total: Total) -> str:
        vit = max(self.arena.speeds(fighter, fighter.trodden, True), default=0)
        adr = max(fighter.stats.get("adr", {0}))
        skill = max(self._dodge_skills(fighter, total), default=0) if vit else 0
        terms = [vit, adr, skill, *dodge_bonus(vit, adr, self._uses(fighter, total, False)[0])]
        return f"{' + '.join(map(shown, terms))} = {shown(sum(terms))}"

    def _close_dodge(self, post: Post, total: Total, owners: list[Fighter]) -> None:
        dodgers = [
            fighter for fighter in owners if len(fighter.dodges) > len(fighter.dodges_reckoned)
        ]
        if len(dodgers) == 1 and total.terms:
            dodgers[0].dodges_reckoned.append(dodgers[0].dodges[-1])
        tail = total.tail
        against = [
            r for r in tail.ranks(NUMBER) if tail.kind(tail.word_before(r)) in ("versus", "attack")
        ]
        attack = (
            Fraction(tail.value(against[0]))
            if against
            else self.attack.value
            if self.attack
            else None
        )
        said = [r for r in tail.ranks("succeeded", "failed") if not tail.supposes(r)]
        if attack is None or not said or total.roles[0] != "dodge":
            return
        succeeded = (tail.kind(said[0]) == "succeeded") != tail.denies(said[0])
        if succeeded != (total.value > attack):
            message = say.WRONG_DODGE(dodge=shown(total.value), attack=shown(attack))
            proof = self.attack.at if self.attack else None
            settle = None if against or self.attacks_open == 1 else say.WHICH_ATTACK()
            self.arena.record.report(
                "wrong-outcome", post.author, total.at, message, proof, settle=settle
            )


def _owns_attack(lead: Words, rank: int) -> bool:
    """ "Le katana d'Aiko", "atk Aiko", "Aiko attaque"; not "sur Aiko", nor a name in the story."""
    is_heading = lead.kind(rank - 1) == "attack" and lead.value(rank - 1) != "attaque"
    is_subject = lead.kind(rank + 1) in ("attack", "blow", "shoot", "throw")
    is_holder = lead.value(rank - 1) in ("de", "d") and lead.kind(rank - 2) in (*LABELS, "attack")
    return (is_heading or is_subject or is_holder) and not lead.has("defence", "dodge", "loses")


def _owns_guard(lead: Words, rank: int) -> bool:
    guards = ("defence", "dodge")
    follows = lead.kind(rank - 1) in guards or (
        lead.value(rank - 1) in ("de", "d") and lead.kind(rank - 2) in guards
    )
    next_word = rank + 1 + (lead.value(rank + 1) in (",", ":"))
    return follows or (lead.kind(next_word) in guards and lead.value(rank - 1) not in ("de", "d"))


def _working(parts: list[set[int]]) -> str:
    terms = " + ".join(str(max(part)) if part else "?" for part in parts)
    return f"{terms} = {sum(map(max, parts))}" if all(parts) else terms
