"""What a declaration costs: PA, the allowance of discreet and reserve actions, and mana."""

from sel_audit.campaign import Settings
from sel_audit.events import Change
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Action, Deed
from sel_audit.games.zanki.arena import Arena, Declaration, Ground
from sel_audit.games.zanki.trust import is_plain_price

_UNPRICED = (Deed.TECHNIQUE, Deed.DISCREET, Deed.INVISIBLE, Deed.OTHER)


def pa_for(settings: Settings, agility: int | None) -> int:
    """`agility` is Adr + Vit; when it is unknown, the answer is the most that anybody has."""
    rows = settings.tables["pa_from"].items()
    reached = [pa for pa, least in rows if agility is None or agility >= least]
    return max((int(pa) for pa in reached if pa.isdecimal()), default=0)


def secret_limits(settings: Settings, agility: int | None) -> tuple[int, int]:
    """The most AD, or AR, in a turn; and the most of both together."""
    table = settings.tables["hidden_from"]
    if agility is None or agility >= table["two_each"]:
        return 2, 4
    if agility >= table["two_in_all"]:
        return 2, 2
    return (1, 2) if agility >= table["one_each"] else (1, 1)


class Purse:
    def __init__(self, arena: Arena, made: Declaration) -> None:
        self.arena, self.made, self.settings = arena, made, arena.thread.settings
        self.fighter = fighter = arena.fighters[made.owner]
        self.spent = 0
        self.secrets = {Deed.DISCREET: 0, Deed.RESERVE: 0}
        is_known = fighter.agility is not None or fighter.stated_pa is not None
        base = fighter.stated_pa or 0
        if fighter.agility is not None or not is_known:
            base = max(base, pa_for(self.settings, fighter.agility))
        self.allowed = max(base + fighter.reserves, fighter.granted_pa)
        fighter.pa = self.allowed if is_known else None
        if not is_known:
            arena.record.not_checked(say.NO_AGILITY(name=fighter.name))

    def cost(self, rank: int) -> int:
        """A slot that is numbered twice holds an alternative, and is paid once."""
        actions, fighter = self.made.actions, self.fighter
        action = actions[rank]
        if action.is_free:
            return 0
        taken = {slot for earlier in actions[:rank] for slot in earlier.slots}
        cost = len(set(action.slots) - taken) if action.slots else action.cost
        leaves = action.deed is Deed.LEAVE_WATER and fighter.grounds == {Ground.DEEP}
        goes_on = any(later.deed is Deed.LEAVE_WATER for later in actions[rank + 1 : rank + 2])
        if leaves and not (fighter.at_shore or goes_on or action.words.has("pushed")):
            return max(cost, self.settings.costs["leave_deep_water"])
        return cost

    def pay(self, rank: int, cost: int) -> list[Change]:
        action, fighter = self.made.actions[rank], self.fighter
        if self.spent <= self.allowed < self.spent + cost:
            self._report_overspend(rank, cost)
        self.spent += cost
        if action.deed in self.secrets and cost:
            self._count_secret(action)
        changes = []
        if fighter.pa is not None and cost:
            left = max(0, fighter.pa - cost)
            changes.append(Change(fighter.name, "pa", fighter.pa, left, str(action.deed)))
            fighter.pa = left
        return changes + self._pay_mana(action)

    def close(self) -> None:
        self.fighter.reserves, self.fighter.granted_pa = self.secrets[Deed.RESERVE], 0

    def _report_overspend(self, rank: int, cost: int) -> None:
        actions, fighter = self.made.actions, self.fighter
        total = self.spent + cost + sum(a.cost for a in actions[rank + 1 :] if not a.is_free)
        message = say.OVERSPEND(
            name=fighter.name, spent=total, allowed=self.allowed, reserves=fighter.reserves
        )
        settle = say.TECHNIQUE_ON_PACE() if fighter.altered else None
        settle = settle if self.made.sure else say.LIST_UNCLEAR()
        self.arena.fault(
            "pa-overspend", self.made, actions[rank], message, fighter.sheet_at, settle=settle
        )

    def _count_secret(self, action: Action) -> None:
        """One discreet action may fill two slots; each slot held in reserve is a reserve."""
        fighter, secrets = self.fighter, self.secrets
        secrets[action.deed] += max(action.times, action.cost if action.deed is Deed.RESERVE else 1)
        each, in_all = secret_limits(self.settings, fighter.agility)
        if secrets[action.deed] <= each and sum(secrets.values()) <= in_all:
            return
        message = say.TOO_MANY_HIDDEN(
            name=fighter.name,
            discreet=secrets[Deed.DISCREET],
            reserve=secrets[Deed.RESERVE],
            each=each,
            in_all=in_all,
        )
        could_be_more = fighter.altered and (each, in_all) != secret_limits(self.settings, None)
        settle = say.TECHNIQUE_ON_PACE() if could_be_more else None
        self.arena.fault(
            "too-many-hidden", self.made, action, message, fighter.sheet_at, settle=settle
        )

    def _pay_mana(self, action: Action) -> list[Change]:
        fighter, words = self.fighter, action.words
        if not action.mana:
            fighter.mana_may_fall |= action.mana is None and action.deed in _UNPRICED
            fighter.mana_may_rise |= words.has("gains") or words.says("+")
            return []
        fighter.prices.append(action.mana)
        fighter.drawn.add("mana")
        if not is_plain_price(action) or not self.made.sure:
            fighter.shaky.add("mana")
        if fighter.mana is None:
            return []
        before = fighter.mana
        # "Trait x2 (20 mana)" may give the price of one, or of both.
        repeats = max(action.times, action.cost if words.has("times") else 1)
        pools = fighter.other_mana | {before}
        counts = (1, repeats, 0) if words.has("supposing") else (1, repeats)
        fighter.other_mana = {pool - action.mana * n for pool in pools for n in counts}
        fighter.mana = before - action.mana
        return [Change(fighter.name, "mana", before, fighter.mana, str(action.deed))]
