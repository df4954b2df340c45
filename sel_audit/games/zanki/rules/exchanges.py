"""Follows the referee's resolution: an attack, what answers it, then the damage."""

from collections.abc import Iterable

from msgspec import Struct

from sel_audit.events import Act, Blow, Open, Text, join, verbatim
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.balances import hurt
from sel_audit.games.zanki.rules.dodges import Dodge, has_dodge
from sel_audit.games.zanki.rules.fighters import Fighter
from sel_audit.games.zanki.rules.formulas import FORMULAS, adds_up
from sel_audit.games.zanki.rules.kinds import ATTACKS
from sel_audit.games.zanki.rules.totals import Option, Total, Values

_ROLES = {
    "attack_total": ("attack",),
    "defence_total": ("defence", "dodge"),
    "dodge_total": ("dodge", "defence"),
    "total": ("attack", "defence", "dodge"),
}
_MOST_SHOWN = 3  # formulas in a finding
_MOST_TERMS = 9  # past which a sum is only added up
_CROWD = 8  # fighters, past whom a figure that names nobody is not traced


class Exchange(Struct):
    attack: Act
    options: list[Option]  # what it can be
    victims: list[Fighter]
    follows_another: bool  # that nothing has answered
    is_explained: bool  # nothing shows that it is another attack than the likely one
    guard: Act | None = None
    guard_role: str = ""
    is_settled: bool = False


class Resolution:
    def __init__(self, arena: Arena) -> None:
        self.arena, self.values = arena, Values(arena)
        self._exchange: Exchange | None = None
        self._slips: set[float] = set()  # said again, a wrong total is still one fault
        self._announced: set[float] = set()  # by the players themselves

    def close(self) -> None:
        self._exchange = None

    def total(self, act: Act) -> None:
        exchange, terms = self._exchange, act.measures("terms")
        roles = _ROLES[act.kind]
        if act.kind == "total" and exchange and not exchange.guard:
            roles = (*roles[1:], roles[0])
        if act.kind != "dodge_total" and not any(map(has_dodge, self._defenders(act))):
            roles = tuple(role for role in roles if role != "dodge")
        verdicts = {role: self._verdict(act, role) for role in roles}
        role = next((role for role in roles if verdicts[role]), roles[0])
        value = act.measure("total") or 0
        if not self.arena.by_referee(act):
            self._announced.add(value)
        is_recalled = self._is_recalled(act)
        if terms and not adds_up(value, terms) and not is_recalled:
            self._report(act, say.BAD_SUM(terms=say.sum_of(terms), total=f"{value:g}"))
        elif verdicts[role] is None:
            self.arena.not_checked(say.NO_VALUES())
        elif not (verdicts[role] or is_recalled) and value not in self._slips:
            self._report_formula(act, role, may_be_another=None in verdicts.values())
        owners = self._open(act) if role == "attack" else self._answer(act, role)
        shown = verbatim(say.sum_of(terms, value) if terms else f"{value:g}")
        owner = owners[0].name if len(owners) == 1 else None
        self.arena.step(act, owner, say.TOTAL(role=say.ROLES[role](), sum=shown))

    def _is_recalled(self, act: Act) -> bool:
        return self.arena.by_referee(act) and act.measure("total") in self._announced

    def _defenders(self, act: Act) -> list[Fighter]:
        named = self.arena.about(act)
        aimed_at = self._exchange.victims if self._exchange and not act.actor else named
        return aimed_at or list(self.arena.fighters.values())

    def _dodges(self, act: Act) -> list[Dodge]:
        fighters = self._defenders(act)
        dodgers = [fighter for fighter in fighters if fighter.dodges] or fighters
        return [Dodge(self.arena, f, act, self.values.skills(f)) for f in dodgers[:_CROWD]]

    def _options(self, total: Total, widely: bool = False) -> list[Option]:
        """`widely`: it may be the foe's, or answer another attack than the last."""
        everybody, exchange = list(self.arena.fighters.values()), self._exchange
        if len(everybody) > _CROWD:
            everybody = self.arena.about(total.act) if total.act.actor else []
        if total.role == "attack" and not everybody:
            return []
        if total.role == "attack":
            armed = [f for f in everybody if widely and self.arena.done_by(f, *ATTACKS)]
            if widely and total.act.words("name") and not any(map(total.matching, everybody)):
                return [Option(f, name) for f in self.arena.about(total.act) for name in FORMULAS]
            return total.attacks(dict.fromkeys([*total.attackers(), *armed]), widely)
        defenders = self._defenders(total.act)
        answers = exchange and not exchange.guard and not exchange.follows_another
        if exchange and (answers or exchange.guard_role == "dodge"):
            aimed_at = [f for f in defenders if not total.act.actor or f in exchange.victims]
            attack = Total(self.arena, self.values, exchange.attack, "attack")
            options = attack.fitting(self._options(attack, True)) if widely else exchange.options
            if 0 < len(aimed_at) <= _CROWD:
                formulas = dict.fromkeys(option.formula for option in options)
                fighters = [*aimed_at, *(everybody if widely else ())]
                return [Option(fighter, name) for fighter in fighters for name in formulas]
        fighters = everybody if widely or not total.act.actor else self.arena.about(total.act)
        return [Option(fighter, name) for fighter in fighters for name in FORMULAS]

    def _verdict(self, act: Act, role: str) -> bool | None:
        if len(act.measures("terms")) > _MOST_TERMS:
            return None
        if role != "dodge":
            total = Total(self.arena, self.values, act, role)
            options = self._options(total)
            return (act.flag("bonus") and total.has_bonus(options)) or total.verdict(options)
        if self._exchange and {o.formula for o in self._exchange.options} == {"illusion"}:
            return None
        verdicts = [dodge.fits() for dodge in self._dodges(act)]
        return any(verdicts) or (None if None in verdicts else False)

    def _report(
        self, act: Act, text: Text, cites: Iterable[Act | None] = (), *opens: Open | None
    ) -> None:
        self._slips.add(act.measure("total") or 0)
        self.arena.report("wrong-formula", self.arena.author(act), act, text, cites, opens)

    def _report_formula(self, act: Act, role: str, may_be_another: bool) -> None:
        if role == "dodge":
            dodges = self._dodges(act)
            due = [dodge.due() for dodge in dodges]
            cites = [cite for dodge in dodges for cite in dodge.fighter.proof("vit", "adr")]
            cites += [dodge.fighter.placed for dodge in dodges]
            point = next(filter(None, (dodge.open_point() for dodge in dodges)), None)
        else:
            total = Total(self.arena, self.values, act, role)
            options = self._options(total)
            due, cites = [total.due(option) for option in options], total.proof(options)
            if not (total.terms or act.actor) and total.verdict(self._options(total, widely=True)):
                return  # a bare figure that is right for another attack
            point = total.open_point(options, self._options(total, widely=True))
            if act.kind == "total" and (may_be_another or not total.terms):
                point = say.OTHER_ATTACK(act.at)
            if role == "defence" and self._exchange and not self._exchange.guard:
                cites.append(self._exchange.attack.confirmed())
                if not self._exchange.is_explained:  # then who defends, and how, is a guess
                    point = point or say.OTHER_ATTACK(act.at)
        shown = join(list(dict.fromkeys(due))[:_MOST_SHOWN], " / ")
        stated = f"{act.measure('total'):g}"
        text = say.WRONG_FORMULA(role=say.ROLES[role](), total=stated, due=shown)
        self._report(act, text, cites, point)

    def _open(self, act: Act) -> list[Fighter]:
        arena, last = self.arena, self._exchange
        total = Total(arena, self.values, act, "attack")
        options = self._options(total)
        is_explained = total.verdict(options) is not False
        if not is_explained and total.verdict(wide := self._options(total, True)):
            options = wide
        options = total.fitting(options)
        attackers = list(dict.fromkeys(option.fighter for option in options))
        targets = {blow.target for fighter in attackers for blow in total.blows(fighter)}
        victims = [f for f in arena.fighters.values() if [f] != attackers]
        victims = [f for f in victims if f.name in targets] * (None not in targets) or victims
        self.close()
        is_stacked = bool(last and not last.guard and not last.is_settled)
        self._exchange = Exchange(act, options, victims, is_stacked, is_explained)
        return attackers

    def _answer(self, act: Act, role: str) -> list[Fighter]:
        exchange = self._exchange
        if role == "dodge":
            dodges = self._dodges(act)
            dodges = [dodge for dodge in dodges if dodge.fits()] or dodges
            owners = [dodge.fighter for dodge in dodges]
            if len(dodges) == 1 and not self._is_recalled(act):
                dodges[0].reckon()
        else:
            total = Total(self.arena, self.values, act, role)
            owners = list(dict.fromkeys(o.fighter for o in total.fitting(self._options(total))))
        if exchange:
            exchange.follows_another |= exchange.guard is not None and role == "dodge"
            exchange.is_settled &= exchange.guard is None
            exchange.guard, exchange.guard_role, exchange.victims = act, role, owners
            gap = (exchange.attack.number("total") or 0) - (act.number("total") or 0)
            for victim in owners if role == "defence" and gap > 0 and len(owners) <= _CROWD else ():
                hurt(self.arena, victim, act, gap, is_theirs=len(owners) == 1)
        return owners

    def outcome(self, act: Act) -> None:
        exchange = self._exchange
        if not exchange or not exchange.guard or exchange.guard_role != "dodge":
            return
        dodge, attack = exchange.guard.measure("total") or 0, exchange.attack.measure("total") or 0
        if (act.kind == "dodged") != (dodge > attack):
            text = say.WRONG_DODGE(dodge=f"{dodge:g}", attack=f"{attack:g}")
            opens = [say.OTHER_ATTACK(exchange.guard.at)] if exchange.follows_another else []
            cites = (exchange.attack, exchange.guard)
            self.arena.report("wrong-outcome", self.arena.author(act), act, text, cites, opens)
        if act.kind == "dodged":
            self._settle(exchange, act, None)

    def damage(self, act: Act) -> None:
        """Unnamed, the first figure after an exchange is its victim's; later ones, anybody's."""
        arena, exchange = self.arena, self._exchange
        aimed_at = exchange.victims if exchange else []
        is_first = bool(exchange and not exchange.is_settled and not exchange.follows_another)
        victims = aimed_at if is_first and not act.actor else arena.about(act)
        amounts = act.numbers("amounts")[-2:]
        amounts = (abs(amounts[0] - amounts[1]), amounts[1]) if amounts[1:] else amounts
        for victim in victims:
            victim.hp.may_fall |= len(victims) > _CROWD or not act.numbers("amounts")
            for amount in amounts if len(victims) <= _CROWD else ():
                hurt(arena, victim, act, amount, is_theirs=len(victims) == 1)
        if exchange and not exchange.is_settled and set(victims) & set(aimed_at):
            self._settle(exchange, act, (act.numbers("amounts") or (0,))[-1])

    def _settle(self, exchange: Exchange, act: Act, damage: int | None) -> None:
        exchange.is_settled = True
        attackers = {option.fighter.name for option in exchange.options}
        if len(attackers) == len(exchange.victims) == 1:
            victim, dealt = exchange.victims[0].name, (damage or 0) * (act.number("times") or 1)
            self.arena.step(act, attackers.pop(), say.DEALT(name=victim, amount=dealt))
            blow = Blow("attack", "dodge" if exchange.guard_role == "dodge" else None, dealt > 0)
            self.arena.amend_step(target=victim, blow=blow, damage=dealt)
