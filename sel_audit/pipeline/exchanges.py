"""A fight's attacks, each with its defence and its wound, gathered from the steps of any game."""

from msgspec import Struct

from sel_audit.events import Blow, Fight, Step

_STATED = "stated"  # the cause of a change that a player announced


class Exchange(Struct):
    step: Step
    attacker: str
    blow: Blow
    lost: int | None = None  # by the target's count of hit points
    dealt: int | None = None  # by the dice

    def total(self, purpose: str) -> int | None:
        totals = (use.total for use in self.step.rolls if use.purpose == purpose)
        return next((total for total in totals if total is not None), None)

    @property
    def damage(self) -> int | None:
        """None if the log does not tell."""
        if self.lost is not None:
            return max(self.lost, 0)
        return 0 if self.dealt is None and self.blow.hit is False else self.dealt

    @property
    def hit(self) -> bool | None:
        return True if self.blow.hit is None and self.damage else self.blow.hit

    @property
    def inferred(self) -> bool:
        rolls = (use for use in self.step.rolls if use.purpose == "attack")
        return self.step.inferred or any(use.inferred for use in rolls)


def exchanges_of(fight: Fight) -> list[Exchange]:
    exchanges: list[Exchange] = []
    latest: dict[str | None, Exchange] = {}  # by target
    for step in fight.steps:
        if step.blow and step.actor:
            exchanges.append(Exchange(step, step.actor, step.blow))
            latest[step.target] = exchanges[-1]
        own = latest.get(step.target)
        if own and (step.actor != own.attacker or (step.action and not step.blow)):
            own = None
        if own and step.damage is not None:
            own.dealt = (own.dealt or 0) + step.damage
        for change in step.changes:
            cause = latest.get(change.fighter)
            if cause and change.resource == "hp" and change.before is not None:
                follows = cause is exchanges[-1] and change.cause == _STATED and cause.hit
                if cause is own or follows:
                    cause.lost = (cause.lost or 0) + change.before - change.after
    return exchanges
