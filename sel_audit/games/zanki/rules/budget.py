"""What a declaration costs: PA, and the allowance of discreet and reserve actions."""

from sel_audit.campaign import Settings
from sel_audit.events import Act, Change, Open
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.fighters import DEEP, Fighter

_FREE = ("come_out", "idle")


def agility_of(fighter: Fighter, turn: int, ever: bool = False) -> int | None:
    """Adr + Vit, at their best."""
    adr, vit = (fighter.values(stat, turn, ever) for stat in ("adr", "vit"))
    return max(adr) + max(vit) if adr and vit else None


def pa_for(settings: Settings, agility: int | None) -> int:
    """When Adr + Vit is unknown, the most that anybody has."""
    rows = settings.tables["pa_from"].items()
    reached = [pa for pa, least in rows if agility is None or agility >= least]
    return max((int(pa) for pa in reached if pa.isdecimal()), default=0)


def secret_limits(settings: Settings, agility: int | None) -> tuple[int, int]:
    """The most AD, or reserves, in a turn; and the most of both together."""
    table = settings.tables["hidden_from"]
    if agility is None or agility >= table["two_each"]:
        return 2, 4
    if agility >= table["two_in_all"]:
        return 2, 2
    return (1, 2) if agility >= table["one_each"] else (1, 1)


def _may_be_a_reserve(action: Act) -> bool:
    return not (action.targets or action.number("mana") or action.word("with"))


class Budget:
    """One declaration's."""

    def __init__(self, arena: Arena, made: Declaration) -> None:
        self.arena, self.made = arena, made
        self.fighter = fighter = arena.fighters[made.owner]
        self.agility = agility_of(fighter, arena.turn)
        self.best_agility = agility_of(fighter, arena.turn, ever=True)
        self.reserves = fighter.reserves
        self.allowed = self._allowance(self.agility)
        self.spent = 0
        self._packed = 0  # further actions that were written under one number
        self._spare = 0  # numbers of the last entry that its first action leaves
        self._arguable = 0  # spent on what may be no action, or stand instead of another
        self._slots: set[int] = set()
        self._secrets = {"discreet": 0, "reserve": 0}
        self._last_leaving = next(reversed(made.done("leave_water")), None)
        self._has_swum = fighter.at_shore
        is_known = self.agility is not None or fighter.stated_pa or fighter.allotted
        fighter.pa = self.allowed if is_known else None
        if not is_known:
            arena.not_checked(say.NO_AGILITY(name=fighter.name))

    def _allowance(self, agility: int | None) -> int:
        fighter = self.fighter
        allotted = (fighter.allotted.number("pa") or 0) if fighter.allotted else 0
        is_only_stated = agility is None and fighter.stated_pa
        by_book = 0 if is_only_stated else pa_for(self.arena.settings, agility)
        return max(max(by_book, fighter.stated_pa) + self.reserves, allotted)

    def leave(self, pa: int) -> None:
        """The referee sets what is left."""
        self.allowed = self.spent + pa

    def cost_of(self, action: Act) -> int:
        """A slot that is numbered twice holds an alternative, and is paid once."""
        written, slots = action.number("cost"), set(action.numbers("slots"))
        if written == 0 or action.kind in _FREE:
            self._packed += action.kind == "idle" and written != 0
            return 0
        count = action.number("times") or 1
        cost = len(slots - self._slots) if slots else 0 if action.flag("joined") else count
        if action.flag("joined"):
            self._packed += max(count - self._spare, 0)
        elif cost:
            self._packed += max(count - cost, 0)
        self._spare = max(cost - count, 0)
        self._slots |= slots
        self._has_swum |= action.kind == "swim"
        fighter = self.fighter
        if action is self._last_leaving and fighter.grounds == {DEEP} and not self._has_swum:
            cost = max(cost, self.arena.settings.costs["leave_deep_water"])
        return max(cost, written or 0)

    def pay(self, action: Act, cost: int) -> list[Change]:
        fighter = self.fighter
        self.spent += cost
        is_aside = action is self.made.actions[-1] or not action.numbers("slots")
        is_vague = action.flag("if") or (action.kind == "other" and is_aside)
        self._arguable += cost == 1 and bool(is_vague and not action.number("cost"))
        if action.kind in self._secrets and (cost or action.flag("joined")):
            self._count_secret(action, cost)
        if fighter.pa is None or not cost:
            return []
        before, fighter.pa = fighter.pa, max(0, fighter.pa - cost)
        return [Change(fighter.name, "pa", before, fighter.pa, action.kind)]

    def close(self, beyond: Act | None) -> None:
        """`beyond`: the first action that could not be paid."""
        fighter, made = self.fighter, self.made
        fighter.reserves, fighter.allotted = self._secrets["reserve"], None
        if beyond is None and self.spent + self._packed <= self.allowed:
            return
        spent = self.spent if beyond else self.spent + self._packed
        at = beyond or made.actions[-1]
        text = say.OVERSPEND(
            name=made.owner, spent=spent, allowed=self.allowed, reserves=self.reserves
        )
        last = self.arena.resolving.get(made.owner)
        unsure = [act for act in (*made.actions, *(last.actions if last else ())) if act.doubts]
        unknown = [act for act in (last.done("other") if last else ()) if _may_be_a_reserve(act)]
        unsure += (act.doubted("wordy") for act in unknown if spent <= self.allowed + len(unknown))
        cites = [*fighter.proof("vit", "adr"), *unsure]
        cites += [fighter.placed] if self._last_leaving else []
        opens = [
            None if self.spent - self._arguable > self.allowed else say.ONE_ACTION(at.at),
            self._changed(at, spent <= self._allowance(self.best_agility)),
        ]
        self.arena.fault("pa-overspend", made, at, text, cites, opens)

    def _changed(self, at: Act, was_enough: bool) -> Open | None:
        is_open = was_enough or self.fighter.vague_change(self.arena.turn, "vit", "adr")
        return say.STATS_CHANGED(at.at) if is_open else None

    def _count_secret(self, action: Act, cost: int) -> None:
        """One discreet action may fill two slots; each slot held in reserve is a reserve."""
        secrets, settings = self._secrets, self.arena.settings
        secrets[action.kind] += max(action.number("times") or 1, cost * (action.kind == "reserve"))

        def is_within(agility: int | None) -> bool:
            each, in_all = secret_limits(settings, agility)
            return secrets[action.kind] <= each and sum(secrets.values()) <= in_all

        if not is_within(self.agility):
            each, in_all = secret_limits(settings, self.agility)
            text = say.TOO_MANY_HIDDEN(name=self.made.owner, each=each, in_all=in_all, **secrets)
            cites = [*self.fighter.proof("vit", "adr"), *self.made.done(*secrets)]
            changed = self._changed(action, is_within(self.best_agility))
            opens = [changed] if is_within(None) else []
            self.arena.fault("too-many-hidden", self.made, action, text, cites, opens)
