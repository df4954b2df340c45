"""Marks, holds, aid and melees: what one action allows or forbids to the next."""

from collections.abc import Callable

from sel_audit.events import ACTOR, KIND, TARGET, UNREAD, Act, Open, Phrase, Text, Topic
from sel_audit.games.oltree.kinds import STRIKES
from sel_audit.games.oltree.rules.script import Move
from sel_audit.games.oltree.rules.sheets import Sheets
from sel_audit.games.oltree.rules.turns import Turns
from sel_audit.replay.refereed.claims import only
from sel_audit.replay.refereed.record import SOMEONE_ELSE, Record

LATE_AID = Phrase(
    "{actor} aids {other}, who has already acted in this round.",
    "{actor} aide {other}, qui a déjà agi ce tour-ci.",
)
NO_HOLD = Phrase(
    "{actor} uses Immobiliser on a foe whom nobody holds.",
    "{actor} immobilise un adversaire que personne n'a saisi.",
)
MOVED = Phrase(
    "{actor} moves, and still gives Sécuriser's bonus.",
    "{actor} se déplace, et donne quand même le bonus de Sécuriser.",
)
GRAB_DAMAGE = Phrase(
    "Saisir deals no damage; {stated} were stated.",
    "Saisir n'inflige aucun dégât ; {stated} ont été annoncés.",
)
HELD = Phrase("{actor} moves while held.", "{actor} se déplace alors qu'il est saisi.")
IGNORED = Phrase(
    "{actor}, marked by {marker}, attacks {other}.",
    "{actor}, marqué par {marker}, attaque {other}.",
)
LEFT = Phrase(
    "{actor} leaves the melee with {other} without disengaging, and no free attack follows.",
    "{actor} quitte le contact de {other} sans se dégager, et aucune attaque gratuite ne suit.",
)
WAS_HELD = Topic(
    "was_held", "Was the foe held at line {line}?", "L'adversaire était-il saisi ligne {line} ?"
)
WAS_FREE = Topic(
    "was_free", "Was {name} free at line {line}?", "{name} était-il libre ligne {line} ?"
)
MARK_OVER = Topic(
    "mark_over",
    "Had the mark ended at line {line}, or was its author out of reach?",
    "La marque avait-elle pris fin ligne {line}, ou son auteur était-il hors de portée ?",
)
LET_GO = Topic(
    "let_go",
    "Did {other} let the free attack go at line {line}, or have none?",
    "{other} a-t-il renoncé à l'attaque gratuite ligne {line}, ou n'y avait-il pas droit ?",
)
OTHER_BLOW = Topic(
    "other_blow",
    "Was the damage of line {line} that of an ordinary attack?",
    "Les dégâts de la ligne {line} venaient-ils d'une attaque ordinaire ?",
)
ON_THE_SPOT = Topic(
    "on_the_spot",
    "Did {name} stay in place at line {line}?",
    "{name} est-il resté en place ligne {line} ?",
)

_RECENT = 30  # lines within which a hold may have been taken unread


class Manoeuvres:
    def __init__(self, record: Record[Sheets], is_out: Callable[[str], bool]) -> None:
        self._record, self._sheets, self._is_out = record, record.sheets, is_out
        self._marks: dict[str, tuple[Act, int, int | None]] = {}  # its round, and its first use
        self._holds: dict[str | None, tuple[Move, bool]] = {}  # and whether it is sure
        self._melees: dict[str, set[str]] = {}
        self._unexplained = -_RECENT  # the last dice that may have been a Saisir
        self.covered: set[str] = set()

    def hear(self, act: Act) -> None:
        if act.flag("released"):
            self._holds = {name: (move, False) for name, (move, _) in self._holds.items()}
        elif act.flag("held"):
            self._unexplained = act.at.index
            for name, (move, _) in list(self._holds.items()):
                if 0 <= act.at.index - move.last.index <= 2:
                    self._holds[name] = move, True

    def play(
        self, move: Move, target: str | None, aimed: bool, turns: Turns, then: Move | None
    ) -> None:
        """`aimed`: the target is sure. `then` is the next move to be rolled."""
        self._aid(move, turns)
        self._hold(move, target)
        self._leave(move, then)
        if move.is_strike and not move.guessed:
            self._obey_mark(move, target, aimed)
        if (mark := move.does("mark")) and (foe := mark.target or target):
            self._marks[foe] = only(mark, KIND, ACTOR, TARGET), self._record.round, None
        if (secure := move.does("secure")) and (going := move.does("move", "engage", "charge")):
            doubt = None if going.kind == "move" else ON_THE_SPOT(going.at, name=move.actor)
            self._forbid(move, secure, MOVED(actor=move.actor), only(going, KIND), doubt)
        if move.does("cover"):
            self.covered.add(move.actor)
        elif move.does("move", "engage", "charge"):
            self.covered.discard(move.actor)
        if move.is_strike and move.is_melee and target:
            self._melees.setdefault(move.actor, set()).add(target)
            self._melees.setdefault(target, set()).add(move.actor)
        for name in list(self._melees) if move.does("relieve") else ():
            if name != move.actor and self._sheets.is_foe(name) == self._sheets.is_foe(move.actor):
                self._part(name)

    def _forbid(
        self, move: Move, deed: Act, text: Text, cause: Act | None, doubt: Open | None
    ) -> None:
        cites = [only(deed, KIND, ACTOR, *[TARGET] * (deed.kind == "aid")), cause]
        self._record.accuse(
            "illegal-action", move.actor, deed.at, text, cites=cites, opens=[doubt], until=move.last
        )

    def _aid(self, move: Move, turns: Turns) -> None:
        aid = move.does("aid")
        if aid and aid.target and (played := turns.has_played(aid.target)):
            proof = played.dice[0] if played.dice else only(played.deeds[0], KIND, ACTOR)
            self._forbid(move, aid, LATE_AID(actor=move.actor, other=aid.target), proof, None)

    def _hold(self, move: Move, target: str | None) -> None:
        actor, grab = move.actor, move.does("grab")
        self._holds = {
            n: hold for n, hold in self._holds.items() if not self._is_out(hold[0].actor)
        }
        if (pin := move.does("pin")) and not grab and not {target, None} & self._holds.keys():
            unread = self._record.between(move.done - _RECENT // 3, move.done, UNREAD)
            is_open = move.done - self._unexplained < _RECENT or (not target and self._holds)
            is_open = is_open or any(self._sheets.is_referee(act.at.speaker) for act in unread[-1:])
            self._forbid(
                move, pin, NO_HOLD(actor=actor), None, WAS_HELD(pin.at) if is_open else None
            )
        if grab and move.damages and (claim := move.damages[-1]).value:
            is_mixed = any(deed.kind in STRIKES and deed.kind != "grab" for deed in move.deeds)
            is_mixed |= bool(self._record.unread_by(move.speaker, grab.at.index, move.done))
            self._record.accuse(
                "illegal-action",
                self._sheets.author(claim.act, actor),
                claim.at,
                GRAB_DAMAGE(stated=claim.value),
                cites=[only(grab, KIND), claim.cited],
                opens=[OTHER_BLOW(claim.at) if is_mixed or claim.role != "damage" else None],
            )
        if grab and move.hits is not False:
            self._holds[target] = move, bool(move.hits)
        elif move.dice and not (
            move.does(*STRIKES, "escape") or move.hits is False or move.damages
        ):
            self._unexplained = move.done
        if actor not in self._holds:
            return
        holder, is_sure = self._holds[actor]
        if move.does("escape") or (move.dice and not move.does(*STRIKES)):
            self._holds[actor] = holder, is_sure and move.hits is False
            if move.hits and move.does("escape"):
                del self._holds[actor]
        elif going := move.does("move", "disengage", "cover", "charge"):
            is_open = not is_sure or self._sheets.is_many(actor)
            cause = only(holder.does("grab") or going, KIND)
            doubt = WAS_FREE(going.at, name=actor) if is_open else None
            self._forbid(move, going, HELD(actor=actor), cause, doubt)
            del self._holds[actor]
            self._part(actor)

    def _obey_mark(self, move: Move, target: str | None, aimed: bool) -> None:
        actor, round = move.actor, self._record.round
        if actor not in self._marks or any(deed.flag("free") for deed in move.deeds):
            return
        mark, made, used = self._marks[actor]
        self._marks[actor] = mark, made, used or round
        if round > made + 1 or self._is_out(mark.actor or "") or self._sheets.is_many(actor):
            del self._marks[actor]
        elif target and target != mark.actor:
            del self._marks[actor]
            self._record.accuse(
                "ignored-mark",
                actor,
                move.at,
                IGNORED(actor=actor, marker=mark.actor, other=target),
                cites=[mark, *(only(deed, ACTOR) for deed in move.deeds[-1:])],
                opens=[
                    None if aimed else SOMEONE_ELSE(move.at, name=target),
                    MARK_OVER(move.at) if used and used < round else None,
                ],
                until=move.last,
            )

    def _leave(self, move: Move, then: Move | None) -> None:
        actor, going = move.actor, move.does("move")
        if move.is_strike or not (going or move.does("disengage", "cover")):
            return
        foes = sorted(name for name in self._melees.get(actor, ()) if not self._is_out(name))
        self._part(actor)
        if not (going and foes) or move.does("disengage") or self._is_out(actor):
            return
        offered = self._record.between(going.at.index, going.at.index + 4, "grant")
        side = self._sheets.is_foe(actor)
        aimed = {deed.target for deed in then.deeds if deed.target} if then else set()
        is_struck = then and self._sheets.is_foe(then.actor) != side and aimed <= {actor}
        if not offered and not is_struck:
            self._record.accuse(
                "missed-free-attack",
                actor,
                going.at,
                LEFT(actor=actor, other=foes[0]),
                opens=[LET_GO(going.at, other=foes[0])],
            )

    def _part(self, name: str) -> None:
        for other in self._melees.pop(name, ()):
            self._melees.get(other, set()).discard(name)
