"""Whose post it is: the order of declaration, and the initiative."""

from sel_audit.events import HEAD, Act, Open, Text
from sel_audit.games.zanki.rules import wording as say
from sel_audit.games.zanki.rules.arena import Arena
from sel_audit.games.zanki.rules.declarations import Declaration
from sel_audit.games.zanki.rules.fighters import Fighter
from sel_audit.games.zanki.rules.kinds import SECRETS

_HOUSE_RULE = 3  # turns running in one order, after which it is the table's way


class Order:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.openers: dict[int, str] = {}
        self.is_shaken = False  # our count of the turns may be off
        self._announced: dict[int, list[Act]] = {}
        self._lasting: Act | None = None
        self._first_initiative: Act | None = None
        self._wronged: str | None = None  # last given the initiative by mistake

    def announce(self, act: Act) -> None:
        """In the middle of a turn, it only prompts whoever has yet to post."""
        if act.flag("lasting"):
            self._lasting = act
        if not self.arena.declared:
            self._announced.setdefault(self.arena.turn, []).append(act)

    def give_initiative(self, holder: Fighter, act: Act) -> None:
        arena = self.arena
        arena.step(act, holder.name, say.INITIATIVE(name=holder.name))
        arena.amend_step(action="initiative")
        arena.holder = holder.name
        self._first_initiative = act if arena.is_opening else self._first_initiative
        faster = self._faster_than(holder, ever=False)
        is_repeated, self._wronged = self._wronged == holder.name, holder.name if faster else None
        if not faster or is_repeated:
            return
        foe = faster[0]
        is_open = (
            not self._faster_than(holder, ever=True)
            or any(fighter.vague_change(arena.turn, "vit") for fighter in (holder, foe))
            or arena.done_by(holder, *SECRETS)
            or (act.flag("reasoned") and arena.saw_technique)
        )
        vit, foe_vit = max(self._speeds(holder, False)), min(self._speeds(foe, False))
        text = say.WRONG_INITIATIVE(name=holder.name, vit=vit, foe=foe.name, foe_vit=foe_vit)
        cites = [*holder.proof("vit"), *foe.proof("vit"), holder.placed, foe.placed]
        opens = [say.STATS_CHANGED(act.at)] if is_open else []
        arena.report("wrong-initiative", arena.author(act), act, text, cites, opens)

    def _speeds(self, fighter: Fighter, ever: bool) -> set[int]:
        """A call made while a turn is summed up may be about that turn."""
        arena = self.arena
        grounds = fighter.trodden if arena.declared else fighter.grounds
        return arena.speeds(fighter.values("vit", arena.turn, ever), grounds, None)

    def _faster_than(self, holder: Fighter, ever: bool) -> list[Fighter]:
        foes = {foe: self._speeds(foe, ever) for foe in self.arena.foes(holder) if not foe.out}
        own = self._speeds(holder, ever)
        if not (own and all(foes.values())):
            self.arena.not_checked(say.NO_VIT())
        return [foe for foe, speeds in foes.items() if own and speeds and min(speeds) > max(own)]

    def check(self, made: Declaration) -> None:
        """Called before it joins the turn."""
        arena, turn = self.arena, self.arena.turn
        if arena.declared:
            self._check_sequence(made)
            return
        due, proof = self._due(turn)
        if proof and not proof.is_sure and proof.kind == "order":  # a loose call yields to the book
            usual, _ = self._usual(turn)
            due, proof = [*due, *usual], proof.confirmed() if set(due) & set(usual) else proof
        self.openers[turn] = made.owner
        standing = [name for name in due if name in arena.fighters and not arena.fighters[name].out]
        if standing and made.owner not in due:
            is_open = self.is_shaken and turn not in self._announced
            text = say.OUT_OF_TURN(name=made.owner, due=standing[0], turn=turn)
            self.report(made, text, proof, say.OTHER_ORDER(made.first.at) if is_open else None)

    def _due(self, turn: int) -> tuple[list[str], Act | None]:
        """Who may open the turn. After a swap, the table may alternate from either order."""
        told = self._announced.get(turn) or ([self._lasting] if self._lasting else [])
        if told:
            firsts = [act.targets[0] for act in told if act.targets]
            return firsts if len(firsts) == len(told) else [], told[-1]
        return self._usual(turn)

    def _usual(self, turn: int) -> tuple[list[str], Act | None]:
        if turn == 1:
            first = self._first_initiative
            return [first.actor] if first and first.actor else [], first
        if not self.arena.is_duel or turn - 1 not in self.openers:
            return [], None
        other = dict(zip(self.arena.fighters, reversed(self.arena.fighters), strict=True))
        firsts = [self.openers[1], *self._due(1)[0]] if 1 in self.openers else []
        by_parity = [name if turn % 2 else other.get(name, name) for name in firsts]
        return [other[self.openers[turn - 1]], *by_parity], None

    def _check_sequence(self, made: Declaration) -> None:
        arena = self.arena
        told = self._announced.get(arena.turn, [None])[-1]
        if not told or set(told.targets) != set(arena.fighters):
            return
        ahead = told.targets[: told.targets.index(made.owner)]
        skipped = [n for n in ahead if n not in arena.declared and not arena.fighters[n].out]
        if skipped and tuple(arena.declared) == told.targets[: len(arena.declared)]:
            text = say.OUT_OF_TURN(name=made.owner, due=skipped[0], turn=arena.turn)
            self.report(made, text, told, None)

    def report(self, made: Declaration, text: Text, proof: Act | None, point: Open | None) -> None:
        self.arena.fault("out-of-turn", made, made.first, text, [proof], [point])

    def excuse_house_order(self) -> None:
        """The same fighter opened every turn, and the referee never asked for anything else."""
        told = self._announced
        obeyed = all(self.openers.get(turn) in (None, *self._due(turn)[0]) for turn in told)
        obeyed &= not any(act.flag("alternating") for acts in told.values() for act in acts)
        if len(self.openers) >= _HOUSE_RULE and len(set(self.openers.values())) == 1 and obeyed:
            journal = self.arena.journal
            for first in journal.withdraw(lambda f: f.message.phrase is say.OUT_OF_TURN)[:1]:
                journal.findings.append(say.asking(first, say.HOUSE_ORDER(HEAD)))
