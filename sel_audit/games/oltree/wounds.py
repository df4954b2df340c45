"""Hit points, armour and shields, from one statement to the next."""

from collections import defaultdict
from dataclasses import dataclass, field

from sel_audit.events import Phrase, Text
from sel_audit.games.oltree.script import Action, Remark
from sel_audit.games.oltree.sheets import Sheets
from sel_audit.games.oltree.soak import Sacrifice, read_sacrifice
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes

HIT_POINTS = Phrase("{name} has {hp} hit points", "{name} a {hp} PV")
SACRIFICE = Phrase(
    "gives up {points} armour, {shield} shield: up to {allowed} damage cancelled",
    "sacrifie {points} d'armure, {shield} bouclier : jusqu'à {allowed} dégâts annulés",
)
WRONG_HP = Phrase(
    "{name}'s hit points are stated as {stated}; {before} - {lost} leaves {right}.",
    "Les PV de {name} sont annoncés à {stated} ; {before} - {lost} laisse {right}.",
)
OVER_SOAK = Phrase(
    "{name} cancels {cancelled} damage; what was given up cancels at most {allowed}.",
    "{name} annule {cancelled} dégâts ; ce qui a été sacrifié en annule au plus {allowed}.",
)
NO_ARMOUR_LEFT = Phrase(
    "{name} gives up {points} armour point(s) with {left} left.",
    "{name} sacrifie {points} point(s) d'armure alors qu'il lui en reste {left}.",
)
NO_SHIELD = Phrase(
    "{name} gives up a shield, but has none.", "{name} sacrifie un bouclier sans en avoir."
)
CLASS_KEPT = Phrase(
    "{name}'s armour class is stated as {stated}; the armour given up lowers it to {right}.",
    "La classe d'armure de {name} est annoncée à {stated} ; après sacrifice, elle est de {right}.",
)
UNREAD_WOUND = Phrase(
    "Ask whether a wound, a heal or a resistance went unsaid.",
    "Demandez si une blessure, un soin ou une résistance n'a pas été annoncé.",
)
_SOAK_TOPICS = {"armour", "shield", "cancel", "spend"}
_HIGHEST_CLASS = 99


@dataclass
class Body:
    hp: int | None = None  # as last stated, or on the sheet
    hp_line: Line | None = None
    wounds: list[tuple[int, Line]] = field(default_factory=list)  # taken since
    maybe: list[int] = field(default_factory=list)  # blows whose target is not known
    soaked: int = 0
    soak_line: Line | None = None
    armour: int | None = None
    shield: bool | None = None
    armour_class: int | None = None
    worn: Line | None = None  # the last sacrifice of armour

    @property
    def lost(self) -> int:
        return max(0, sum(amount for amount, _ in self.wounds) - self.soaked)

    def settle(self, hp: int | None, line: Line | None) -> None:
        self.hp, self.hp_line = hp, line
        self.wounds, self.maybe, self.soaked, self.soak_line = [], [], 0, None


class Wounds:
    def __init__(self, minutes: Minutes, sheets: Sheets, first_fight: bool) -> None:
        self._minutes = minutes
        self._sheets = sheets
        self._first_fight = first_fight
        self._numbers = minutes.table.settings.numbers
        self._bodies: dict[str, Body] = {}
        self._blamed: dict[str, set[int]] = defaultdict(set)

    def body(self, name: str) -> Body:
        if name not in self._bodies:
            value, source = self._sheets.value, self._sheets.source(name, "hp")
            tracked = (source or self._first_fight) and name not in self._minutes.table.groups
            self._bodies[name] = body = Body(
                value(name, "hp") if tracked else None,
                source,
                armour=value(name, "armour"),
                shield=self._minutes.table.cast.sheet(name).shield,
                armour_class=value(name, "armour_class"),
            )
            self._minutes.update(name, hp=body.hp)
        return self._bodies[name]

    def strike(self, action: Action, target: str | None, may_hit: bool) -> None:
        """Notes a blow's damage. Where it may have hit for no stated damage, the count is lost."""
        table = self._minutes.table
        foes = [name for name in self._minutes.fighters if table.are_foes(action.actor, name)]
        last = [said for said in action.damages if said.line is action.damages[-1].line]
        for name in action.targets if len(action.targets) > 1 else [target] if target else foes:
            body = self.body(name)
            if len({said.value for said in last}) != 1:
                if may_hit or last:
                    body.settle(None, None)
            elif action.hits is not False and target:
                body.wounds.append((last[0].value, last[0].line))
                self._show(name, "wound")
            else:
                body.maybe.append(last[0].value)

    def _show(self, name: str, cause: str) -> None:
        body = self.body(name)
        if body.hp is not None:
            self._minutes.update(name, cause, hp=max(0, body.hp - body.lost))

    def is_spent(self, name: str) -> bool:
        """Whether the damage stated since the last count leaves no hit points."""
        body = self.body(name)
        return body.hp is not None and bool(body.wounds) and body.lost >= body.hp

    def has_some_left(self, name: str) -> bool:
        body = self.body(name)
        return body.hp is not None and body.hp > body.lost + sum(body.maybe)

    def heal(self, name: str | None) -> None:
        for healed in [name] if name else list(self._bodies):
            self.body(healed).settle(None, None)

    def state_hp(self, name: str, remark: Remark, values: list[int], later: list[int]) -> None:
        """`values` are all that the line gives; `later`, those given before the next blow."""
        body, line = self.body(name), remark.line
        if name in self._minutes.table.groups:
            return
        stated = values[-1]
        if body.hp is not None and body.wounds:
            right = max(0, body.hp - body.lost)
            possible = {right}
            for amount in body.maybe[:6]:
                possible |= {max(0, hp - amount) for hp in possible}
            if (possible.isdisjoint(values) and right) or (
                not right and stated and body.hp not in values[:-1]
            ):
                self._report_hp(name, line, stated, right, right in later)
            stated = next((value for value in values if value in possible), stated)
        body.settle(stated, line)
        self._minutes.update(name, "stated", hp=stated)
        self._minutes.step(line, name, HIT_POINTS(name=name, hp=stated))
        if stated == 0:
            self._minutes.fall(name, line)

    def _report_hp(self, name: str, line: Line, stated: int, right: int, mended: bool) -> None:
        body, minutes = self.body(name), self._minutes
        assert body.hp is not None
        if body.soak_line and body.soak_line.rank in self._blamed[name]:
            return
        since = minutes.between(body.wounds[0][1].rank, line.rank + 1)
        loose = any(said.by_referee and _may_amend(said, body, stated) for said in since)
        unread_soak = not body.soak_line and any(self._may_soak(name, said) for said in since)
        from_sheet_only = stated < right and body.hp_line is None and not self._sheets.is_foe(name)
        settle = UNREAD_WOUND() if loose or unread_soak or from_sheet_only else None
        proof = [body.hp_line, body.soak_line, *(said for _, said in body.wounds)]
        text = WRONG_HP(name=name, stated=stated, before=body.hp, lost=body.lost, right=right)
        rule = "wrong-soak" if body.soak_line and stated > right else "wrong-damage"
        author = line.speaker if line.by_referee else name
        harmless = mended or (stated < right and not line.by_referee)
        minutes.accuse(rule, author, line, text, proof, settle, harmless=harmless)

    def _may_soak(self, name: str, line: Line) -> bool:
        """Whether a line speaks of armour or of a lower class, and not to keep the armour."""
        own = not line.by_referee and name in self._minutes.table.plays(line.speaker)
        known = self.body(name).armour_class or _HIGHEST_CLASS
        lowered = own and any(f.role == "armour_class" and f.value < known for f in line.figures)
        declines = any(t.value == "garde" or t.kind == "negation" for t in line.tokens)
        return lowered or bool(line.topics & _SOAK_TOPICS and not declines)

    def state_class(self, name: str, line: Line, values: list[int], defended: bool) -> None:
        body = self.body(name)
        stated = min(values)
        right = body.armour_class
        if right is None or not body.worn or stated <= right:
            if not defended and (right is None or stated < right or not line.by_referee):
                body.armour_class = stated
            return
        if defended and stated - self._numbers["defend_bonus"] <= right:
            return
        text = CLASS_KEPT(name=name, stated=stated, right=right)
        author = line.speaker if line.by_referee else name
        if self._minutes.accuse("wrong-soak", author, line, text, [body.worn]):
            body.armour_class, body.worn = stated, None

    def soak(self, name: str, line: Line) -> None:
        body, minutes = self.body(name), self._minutes
        own = [
            said
            for said in minutes.between(line.rank + 1, line.rank + 3)
            if said.speaker == line.speaker and not said.says("spend")
        ]
        sacrifice = read_sacrifice([line, *own[:1]])
        repeated = body.soak_line is not None or (body.worn and not body.wounds and not body.maybe)
        if repeated and (line.by_referee or not body.wounds or "take_back" in line.kinds):
            body.settle(None, None)
            return
        if sacrifice.points is None or minutes.rulings.undoing(name, line):
            self._check_sacrifice(name, line, sacrifice)
            body.settle(None, None)
            body.armour_class = None
            return
        allowed = self._check_sacrifice(name, line, sacrifice)
        body.soaked += max(allowed, sacrifice.cancelled or 0)
        body.soak_line = line
        if sacrifice.shield:
            body.shield = False
        if sacrifice.points:
            body.armour = None if body.armour is None else max(0, body.armour - sacrifice.points)
            body.armour_class = body.armour_class and body.armour_class - sacrifice.points
            body.worn = line
        self._show(name, "soak")
        reading = SACRIFICE(points=sacrifice.points, shield=int(sacrifice.shield), allowed=allowed)
        minutes.step(line, name, reading, action="soak")

    def _check_sacrifice(self, name: str, line: Line, sacrifice: Sacrifice) -> int:
        """Reports `wrong-soak`, and gives the most damage that the sacrifice cancels."""
        body, points = self.body(name), sacrifice.points
        if points is None:
            return 0
        allowed = points * self._numbers["armour_soak"]
        allowed += sacrifice.shield * self._numbers["shield_soak"]
        cancelled = sacrifice.cancelled
        if cancelled is None and sacrifice.taken is not None and len(body.wounds) == 1:
            cancelled = body.wounds[0][0] - sacrifice.taken - body.soaked
        text: Text | None = None
        if sacrifice.shield and body.shield is False:
            text = NO_SHIELD(name=name)
        elif body.armour is not None and points > body.armour:
            text = NO_ARMOUR_LEFT(name=name, points=points, left=body.armour)
        elif cancelled is not None and cancelled > allowed:
            text = OVER_SOAK(name=name, cancelled=cancelled, allowed=allowed)
        if text:
            self._blamed[name].add(line.rank)
            proof = [body.worn, *(said for _, said in body.wounds)]
            author = line.speaker if line.by_referee else name
            self._minutes.accuse(
                "wrong-soak", author, line, text, proof, about=("armour", "shield")
            )
        return allowed


def _may_amend(ruling: Line, body: Body, stated: int) -> bool:
    """Whether the referee halves a wound, or gives a number that makes up the difference."""
    loss = (body.hp or 0) - stated
    return "halved" in ruling.kinds or any(
        figure.value in (loss, abs(loss - body.lost))
        and figure.value != stated
        and figure.role in ("", "damage")
        and not figure.terms
        and (figure.value, ruling) not in body.wounds
        for figure in ruling.figures
    )
