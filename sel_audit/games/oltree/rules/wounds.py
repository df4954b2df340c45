"""Hit points, armour given up, and who is out of the fight."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from sel_audit.events import ACTOR, KIND, Act, Change, Open, Phrase, Text, Topic
from sel_audit.games.oltree.kinds import STATE
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.replay.refereed.claims import Claim, only, weigh
from sel_audit.replay.refereed.record import OTHER_FIGURE, SOMEONE_ELSE, Record

WRONG_HP = Phrase(
    "{name} has {before} - {lost} = {due} HP; {stated} was stated.",
    "{name} a {before} - {lost} = {due} PV ; {stated} a été annoncé.",
)
TOO_MUCH = Phrase(
    "What {name} gives up cancels at most {due} damage; {stated} were cancelled.",
    "Ce que {name} sacrifie annule au plus {due} dégâts ; {stated} ont été annulés.",
)
NO_POINTS = Phrase(
    "{name} gives up more armour points than they have: {stated} of {due}.",
    "{name} sacrifie plus de points d'armure qu'il n'en reste : {stated} sur {due}.",
)
NO_SHIELD = Phrase(
    "{name} gives up a shield, and has none left.", "{name} sacrifie un bouclier, et n'en a plus."
)
NOT_LOWERED = Phrase(
    "{name}'s armour class falls to {due}; {stated} was stated.",
    "La classe d'armure de {name} tombe à {due} ; {stated} a été annoncé.",
)
UNSEEN = Topic(
    "unseen",
    "Does armour, healing or a blow that was not read explain line {line}?",
    "De l'armure, un soin ou un coup non lu explique-t-il la ligne {line} ?",
)


class Body(Struct):
    name: str
    hp: int | None
    armour: int | None
    armour_class: int | None
    shield: bool | None
    sources: list[Act] = []  # what the count rests on
    sure: bool = True  # of the count
    damage: int = 0  # not yet taken off
    taken: int = 0  # from the last blow, which armour may still cancel
    wounded: bool = False
    disputed: bool = False  # a stated count has already differed from ours
    lowered: Act | None = None  # armour given up since the class was last stated
    broken: Act | None = None  # the shield's end
    said: list[Act] = []  # of them, since the last dice
    out: Act | None = None
    surely_out: bool = False

    @property
    def is_out(self) -> bool:
        """Also by a count that nobody stated."""
        return bool(self.out) or (self.hp is not None and self.hp <= self.damage)


class Wounds:
    def __init__(self, record: Record[Sheets], numbers: Mapping[str, int]) -> None:
        self._record, self._sheets, self._numbers = record, record.sheets, numbers
        self.bodies: dict[str, Body] = {}
        self.changes: list[Change] = []

    def body(self, name: str) -> Body:
        if name not in self.bodies:
            hp, armour, class_ = (self._sheets.value(name, r) for r in STATE)
            hp = None if self._sheets.is_many(name) else hp
            shield, sources = self._sheets.roster.sheet(name).shield, self.unsure(name, "hp")
            self.bodies[name] = Body(name, hp, armour, class_, shield, sources)
        return self.bodies[name]

    def unsure(self, name: str, *roles: str) -> list[Act]:
        """The sheets that give these values, where they may have been misread."""
        sheets = ((self._sheets.source(name, role), role) for role in roles)
        return [only(act, role) for act, role in sheets if act and role in act.doubts]

    def is_out(self, name: str) -> bool:
        return self.body(name).is_out

    def strike(self, name: str, damage: int | None, sources: Sequence[Act], sure: bool) -> None:
        """`damage` is None for a blow whose effect is unknown."""
        body = self.body(name)
        body.wounded = True
        if damage is None:
            body.hp = None
            return
        body.damage += damage
        body.sure &= sure
        body.sources = [*body.sources[:1], *body.sources[1:][-3:], *sources]
        if body.hp is not None:
            after = body.hp - body.damage
            self.changes.append(Change(name, "hp", after + damage, max(0, after), "wound"))

    def heal(self, name: str, surely: bool) -> None:
        body = self.body(name)
        self.settle(body)
        body.sure = body.surely_out = False
        if surely:
            body.hp = body.out = None

    def set_hp(self, body: Body, act: Act, hp: int) -> None:
        if (count := body.hp) is None or max(0, count) != hp:
            self.changes.append(Change(body.name, "hp", count, hp, "stated"))
            body.disputed |= count is not None
        if not self._sheets.is_many(body.name):
            agrees = count is not None and count <= 0
            body.hp, body.sources, body.sure, body.damage = hp, [only(act)], act.is_sure, 0
            body.out = (body.out or only(act)) if hp <= 0 else None
            body.surely_out = hp <= 0 and (agrees or self._is_final(body, act, count))

    def settle(self, body: Body) -> None:
        """Weighs at once all that was said of a fighter since the last dice."""
        said, body.said = body.said, []
        soaks = [act for act in said if act.kind == "soak"]
        damage, body.damage = body.damage, 0
        most, is_faulty = (
            self._soak(body, soaks, said, damage or body.taken) if soaks else (0, False)
        )
        before, losses = body.hp, [act for act in said if "loss" in act.figures]
        lost = damage - min(most, damage or body.taken)
        is_both = any(act.figures.keys() >= {"shield", "points"} for act in soaks)  # told apart
        if soaks and (cancels := soaks[-1].number("cancels")) is not None and not is_both:
            lost = damage - min(cancels, damage or body.taken)
        if losses and (soaks or not damage) and before is not None:
            body.sure &= bool(damage)
            lost = losses[-1].number("loss") or 0 if damage or not body.taken else lost
        if before is not None:
            body.hp = before - lost
            if soaks and lost != damage:
                self.changes.append(Change(body.name, "hp", before - damage, body.hp, "soak"))
        body.taken = max(0, lost) if damage or soaks else body.taken
        body.sure &= all(act.is_sure for act in soaks)
        counts = [act for act in said if _count(act, body.hp) is not None]
        if counts and not (damage or soaks or counts[-1].actor):  # it may be anyone's
            body.sure &= _count(counts[-1], body.hp) == body.hp
        elif counts:
            is_healed = any(act.flag("back") for act in said)
            if before is not None and body.wounded and not (is_faulty or is_healed):
                self._check_hp(body, counts, before, lost, soaks, most)
            self.set_hp(body, counts[-1], _count(counts[-1], body.hp) or 0)
        classes = [act for act in said if "armour_class" in act.figures]
        for act in said:
            self._note(body, act, is_faulty or (act in classes and act is not classes[-1]))

    def _note(self, body: Body, act: Act, is_faulty: bool) -> None:
        if (stated := act.number("armour_class")) is not None:
            self._check_class(body, act, stated, is_faulty)
        if (armour := act.number("armour")) is not None:
            body.armour = armour
        if act.flag("back") or (act.kind == "soak" and (body.hp or 1) > 0):
            body.out, body.hp = None, body.hp if (body.hp or 0) > 0 else None
        elif act.flag("out") and not self._sheets.is_many(body.name):
            is_spent = body.hp is not None and body.hp <= 0
            is_borne_out = body.wounded or self._sheets.is_referee(act.at.speaker)
            if is_spent or (is_borne_out and (act.is_sure or (body.hp is None and act.actor))):
                body.surely_out |= is_spent or self._is_final(body, act, body.hp)
                body.out = body.out or only(act)

    def _is_final(self, body: Body, act: Act, count: int | None) -> bool:
        """Against the count, only the referee's word on a patroller proves a fall."""
        rules = self._sheets.is_referee(act.at.speaker) and not self._sheets.is_foe(body.name)
        return act.is_sure and body.wounded and (count is None or rules)

    def _soak(self, body: Body, soaks: list[Act], said: list[Act], damage: int) -> tuple[int, bool]:
        """The most that it may cancel, and whether a fault was reported."""
        last = next((act for act in reversed(soaks) if act.is_sure), soaks[-1])
        counts = [act.number("points") or 0 for act in soaks]
        points = last.number("points") or max(counts)
        shield = next((act for act in reversed(soaks) if act.flag("shield")), None)
        most = points * self._numbers["armour_soak"] + bool(shield) * self._numbers["shield_soak"]
        if not most:
            body.armour = body.armour_class = None
            return damage, False
        cited, name = only(last, KIND), body.name
        cancelled = last.number("cancels") or 0
        losses = [act for act in said if "loss" in act.figures and act.is_sure]
        if losses and damage and not cancelled:
            cancelled = damage - (losses[-1].number("loss") or 0)
        unseen = UNSEEN(last.at) if sum(counts) > points else None
        fault: tuple[Text, Act | None, Open | None] | None = None
        if shield and (body.broken or body.shield is False):
            fault, cited = (NO_SHIELD(name=name), body.broken, None), only(shield, KIND)
        elif body.armour is not None and points > body.armour:
            is_worth = not points % self._numbers["armour_soak"]  # it may be what they cancel
            other = OTHER_FIGURE(last.at, value=points) if is_worth else None
            fault = NO_POINTS(name=name, stated=points, due=body.armour), body.lowered, other
        elif cancelled > most:
            is_derived = last.number("cancels") is None and not body.sure
            text = TOO_MUCH(name=name, due=most, stated=cancelled)
            fault = text, None, UNSEEN(last.at) if is_derived else unseen
        stands = True
        if fault:
            author = self._sheets.author(last, name)
            cites, opens = [cited, fault[1], *self.unsure(name, "armour")], [fault[2]]
            stands = self._record.accuse(
                "wrong-soak", author, cited.at, fault[0], cites=cites, opens=opens
            )
        if not stands:
            body.hp = body.armour_class = None
            return damage, True
        body.broken = body.broken or (shield and only(shield, KIND))
        if points:
            body.armour = body.armour and max(0, body.armour - points)
            body.armour_class = body.armour_class and body.armour_class - points
            body.lowered = only(last, KIND)
        return most, bool(fault)

    def _check_hp(
        self, body: Body, counts: list[Act], before: int, lost: int, soaks: list[Act], most: int
    ) -> None:
        due, name = before - lost, body.name
        claims = [Claim(act, "hp", _count(act, due) or 0) for act in counts]
        played, claim = weigh(claims, lambda claim: max(0, claim.value) == max(0, due))
        if not claim:
            return
        act, stated, rule = claim.act, claim.value, "wrong-damage"
        text = WRONG_HP(name=name, before=before, lost=lost, due=due, stated=stated)
        told = any("cancels" in soak.figures for soak in soaks)
        if soaks and stated > due and not told:
            rule, text = "wrong-soak", TOO_MUCH(name=name, due=most, stated=most + stated - due)
        is_patrol = not self._sheets.is_foe(name)
        gap, step = stated - due, self._numbers["armour_soak"]
        may_soak = is_patrol and not soaks and gap > 0 and (gap % step == 0 or stated == before)
        by_referee = self._sheets.is_referee(act.at.speaker)
        nearby = self._record.between(act.at.index, act.at.index, "states")
        known = (before, lost, stated, body.taken)
        loose = any(
            "value" in other.figures and other.number("value") not in known for other in nearby
        )
        is_open = not body.sure or may_soak or loose or not (lost or soaks)
        is_open |= body.disputed or self._was_spoken_of(body, act)
        is_open |= stated in (lost, (self._sheets.value(name, "hp") or 0) - due)  # the wounds
        self._record.accuse(
            rule,
            self._sheets.author(act, None if by_referee else name),
            act.at,
            text,
            cites=[only(act, "hp", "value", ACTOR), *body.sources, *(only(s, KIND) for s in soaks)],
            opens=[
                UNSEEN(act.at) if is_open else None,
                SOMEONE_ELSE(act.at, name=name) if self._is_vague(act, name) else None,
            ],
            mended=claim is not played,
            harmless=gap < 0 and not by_referee,
        )

    def _was_spoken_of(self, body: Body, count: Act) -> bool:
        """Whether a figure with no role, or an unread ruling, came since the last blow's damage."""
        first = max((act.at.index for act in body.sources), default=count.at.index)
        said = self._record.between(first, count.at.index, "states")
        is_loose = any(
            "bonus" in act.figures or ("value" in act.figures and "value" in act.doubts)
            for act in said
            if act is not count
        )
        return is_loose or bool(self._record.unread_ruling(first, count.at.index))

    def _is_vague(self, act: Act, name: str) -> bool:
        side = self._sheets.is_foe(name)
        is_own = self._sheets.plays(act.at.speaker) == [name]
        allies = sum(self._sheets.is_foe(other) == side for other in self.bodies)
        return allies > 1 and not (act.actor or is_own)

    def _check_class(self, body: Body, act: Act, stated: int, is_faulty: bool) -> None:
        due, soak = body.armour_class, body.lowered
        by_referee = self._sheets.is_referee(act.at.speaker)
        if due is not None and soak and stated > due and not is_faulty:
            sheet = self.unsure(body.name, "armour_class")
            defended = self._record.between(act.at.index - 30, act.at.index, "defend")
            self._record.accuse(
                "wrong-soak",
                self._sheets.author(act, None if by_referee else body.name),
                act.at,
                NOT_LOWERED(name=body.name, due=due, stated=stated),
                cites=[only(act, "armour_class", ACTOR), soak, *sheet],
                opens=[UNSEEN(act.at) if defended or by_referee else None],
            )
        is_raised = due is not None and stated == due + self._numbers["defend_bonus"] and not soak
        body.armour_class, body.lowered = due if is_raised else stated, None


def _count(act: Act, due: int | None) -> int | None:
    """The hit points that it states. A bare figure does if it names them, or is what is due."""
    if "hp" in act.figures:
        return act.number("hp")
    value = act.number("value")
    is_due = due is not None and value == max(0, due)
    return value if is_due or (act.actor and act.is_sure) else None
