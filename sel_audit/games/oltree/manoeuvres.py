"""What actions leave behind, and what they forbid: marks, holds, aid, cover and engagements."""

from collections.abc import Sequence

from sel_audit.events import Phrase, Text
from sel_audit.french.lexicon import NAME
from sel_audit.games.oltree.script import Action, Remark, Round
from sel_audit.games.oltree.speech import MOVES, STRIKES
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes

LATE_AID = Phrase(
    "{actor} aids {ally}, who has already acted in this round.",
    "{actor} aide {ally}, qui a déjà agi dans ce tour.",
)
NO_HOLD = Phrase(
    "{actor} uses Immobiliser on a foe whom nobody holds.",
    "{actor} utilise Immobiliser sur un adversaire que personne n'a saisi.",
)
SECURED_AFTER_MOVING = Phrase(
    "Sécuriser's bonus is claimed although {actor} moved.",
    "Le bonus de Sécuriser est compté alors que {actor} a fait un déplacement.",
)
GRAB_DAMAGE = Phrase(
    "{actor} claims {damage} damage from Saisir, which deals none.",
    "{actor} annonce {damage} dégâts avec Saisir, qui n'en inflige aucun.",
)
MOVES_WHILE_HELD = Phrase(
    "{actor} moves while held by {holder}.", "{actor} se déplace alors que {holder} le tient."
)
IGNORED_MARK = Phrase(
    "{actor}, marked by {marker}, attacks {target}.",
    "{actor}, sous le coup de la marque de {marker}, attaque {target}.",
)
OLD_MARK = Phrase(
    "The book does not say how long a mark lasts; ask the referee.",
    "Le livre ne dit pas combien de temps dure une marque ; demandez à l'arbitre.",
)
UNSURE_MARK = Phrase(
    "The wording leaves open who is marked or who is struck; ask the referee.",
    "La formulation ne dit pas sûrement qui est marqué ou qui est frappé ; demandez à l'arbitre.",
)
NO_FREE_ATTACK = Phrase(
    "{actor} leaves a melee with {foe} without disengaging, and no free attack follows.",
    "{actor} quitte le corps à corps avec {foe} sans se dégager ; aucune attaque gratuite ne suit.",
)
MAY_WAIVE = Phrase(
    "A free attack may be waived; ask {foe}'s player.",
    "On peut renoncer à une attaque gratuite ; demandez à qui joue {foe}.",
)
_SPARING = ("malgre", "ignore", "ignorant", "ignorer")
_SOON = 10  # lines


def _surely_spares(action: Action, target: str, marker: str) -> bool:
    """Whether the blow is told outright on its target, and the marker is not named after them."""
    blows = [d for d in action.deeds if d.kind in STRIKES and d.target == target]
    if not blows or (not any(deed.plain for deed in blows) and marker in action.line.names):
        return False
    tokens = blows[-1].line.tokens
    named = [rank for rank, token in enumerate(tokens) if token.kind == NAME]
    own = [rank for rank in named if tokens[rank].value == target]
    if all(rank and tokens[rank - 1].kind == "of" for rank in own):
        return False  # "le voisin de Berthe"
    return not any(
        tokens[rank].value == marker
        and rank > own[-1]
        and not any(t.kind == "mark" or t.value in _SPARING for t in tokens[rank - 2 : rank])
        for rank in named
    )


class Manoeuvres:
    def __init__(self, minutes: Minutes) -> None:
        self._minutes = minutes
        self._marks: dict[str, Action] = {}  # by the foe marked
        self._marks_obeyed: set[Action] = set()
        self._holds: dict[str, Action] = {}  # by the character held
        self._maybe_held: set[str | None] = set()
        self._engaged: set[frozenset[str]] = set()
        self.covered: set[str] = set()

    def hear(self, remark: Remark) -> None:
        if remark.kind == "held":
            self._maybe_held.add(remark.name)
        elif remark.kind == "release":
            self._holds.clear()

    def may_be_free(self, action: Action, earlier: Sequence[Action]) -> bool:
        """Whether an opponent has just moved off, so that a blow may be a free attack."""
        if not action.is_strike or action.is_ranged:
            return False
        recent = [a for a in earlier if a.plainly("move", "step") or a.is_strike][-3:]
        return "opening" in action.line.kinds or any(
            other.does("move", "step", "cover")
            and not other.is_melee
            and action.target in (other.actor, None)
            and not other.does("disengage")
            and self._minutes.table.are_foes(action.actor, other.actor)
            and not any(a.actor == action.actor and a.done > other.done for a in recent)
            for other in recent
        )

    def play(
        self,
        action: Action,
        target: str | None,
        hits: bool | None,
        acted: dict[str, Line],
        round: Round,
    ) -> None:
        """`acted` gives the line at which each character has played in this round."""
        self._check_aid(action, acted)
        self._check_pin(action, target)
        self._check_secure(action)
        self._check_mark(action)
        self._check_leaving(action, round)
        self._grab(action, target, hits)
        actor = action.actor
        refused = self._minutes.rulings.undoing(actor, action.line) and not action.has_result
        if action.does("escape", "disengage") and hits is not False:
            self._holds.pop(actor, None)
        if (mark := action.plainly("mark")) and (marked := mark.target or target) and not refused:
            self._marks[marked] = action
        if action.does("cover"):
            self.covered.add(actor)
        if action.does("disengage", "move"):
            self._engaged = {pair for pair in self._engaged if actor not in pair}
        if action.does("relieve"):
            self._engaged.clear()
        if action.is_strike and action.is_melee and target:
            self._engaged.add(frozenset((actor, target)))

    def _illegal(self, action: Action, line: Line, text: Text, *proof: Line | None) -> None:
        topics = [deed.kind for deed in action.deeds]
        if action.sure:
            self._minutes.accuse("illegal-action", action.actor, line, text, proof, about=topics)

    def _check_aid(self, action: Action, acted: dict[str, Line]) -> None:
        aid = action.plainly("aid")
        if not aid or aid.target not in acted or action.is_strike or action.does("rouse", "stand"):
            return
        if not aid.line.kinds & {"supposing", "heal", "back"}:
            text = LATE_AID(actor=action.actor, ally=aid.target)
            self._illegal(action, aid.line, text, acted[aid.target])

    def _check_pin(self, action: Action, target: str | None) -> None:
        pin = action.plainly("pin")
        if not pin or action.does("grab", "cast") or (action.is_strike and action.damages):
            return
        pinned = pin.target or target
        held = self._maybe_held and (not pinned or {pinned, None} & self._maybe_held)
        if not held:
            self._illegal(action, pin.line, NO_HOLD(actor=action.actor))

    def _check_secure(self, action: Action) -> None:
        secure = action.plainly("secure")
        if not secure or not action.plainly(*MOVES):
            return
        bonus = self._minutes.table.settings.numbers["secure_bonus"]
        for line in self._minutes.between(secure.line.rank, secure.line.rank + 4 * _SOON):
            own = line.speaker == secure.line.speaker and line.rank < secure.line.rank + 3
            if line is not secure.line and not own and "secure" not in line.kinds:
                continue
            if "negation" in line.kinds or (
                line.says("secure") and line.kinds & {"me"} and not own
            ):
                return
            counted = any(
                (figure.sign and figure.value == bonus) or len(figure.terms) > 3
                for figure in line.figures
            )
            if counted or line.says("bonus"):
                claimant = action.actor if own else self._minutes.table.own(line.speaker)
                text = SECURED_AFTER_MOVING(actor=action.actor)
                self._minutes.accuse(
                    "illegal-action", claimant or line.speaker, line, text, [secure.line]
                )
                return

    def _check_mark(self, action: Action) -> None:
        mark = self._marks.get(action.actor)
        if not mark or not action.is_strike or action.free or not action.sure:
            return
        minutes = self._minutes
        if minutes.is_out(mark.actor) or action.actor in minutes.table.groups:
            return
        target = action.targets[0] if action.targets else None
        if target and mark.actor not in action.targets:
            text = IGNORED_MARK(actor=action.actor, marker=mark.actor, target=target)
            settle = OLD_MARK() if mark in self._marks_obeyed else None
            if not mark.sure or not _surely_spares(action, target, mark.actor):
                settle = UNSURE_MARK()
            if minutes.accuse(
                "ignored-mark",
                action.actor,
                action.line,
                text,
                [mark.line],
                settle,
                about=("mark",),
            ):
                del self._marks[action.actor]
        else:
            self._marks_obeyed.add(mark)

    def _check_leaving(self, action: Action, round: Round) -> None:
        actor, minutes = action.actor, self._minutes
        move = action.plainly("move")
        hold = self._holds.get(actor)
        going = move or action.plainly("charge", "cover")
        if (
            going
            and hold
            and not minutes.is_out(hold.actor)
            and not action.does("escape", "disengage")
        ):
            text = MOVES_WHILE_HELD(actor=actor, holder=hold.actor)
            self._illegal(action, going.line, text, hold.line)
            del self._holds[actor]
            return
        foes = [name for pair in self._engaged if actor in pair for name in pair - {actor}]
        foes = sorted(name for name in foes if not minutes.is_out(name))
        if not move or not foes or action.does("disengage") or action.is_melee:
            return
        soon = minutes.between(move.line.rank, move.line.rank + _SOON)
        struck = any(
            other.actor in foes and other.is_strike and 0 < other.done - move.line.rank < 4
            for other in round.actions
        )
        if not struck and not any("free" in line.kinds for line in soon):
            text = NO_FREE_ATTACK(actor=actor, foe=foes[0])
            minutes.accuse("missed-free-attack", actor, move.line, text, (), MAY_WAIVE(foe=foes[0]))

    def _grab(self, action: Action, target: str | None, hits: bool | None) -> None:
        grab = action.does("grab")
        if not grab:
            return
        held = grab.target or target
        if hits is not False or action.damages:
            self._maybe_held.add(held)
        if hits and held and grab.plain:
            self._holds[held] = action
        # In a story "saisit" is any seizing; the action is named as such, or fixes its die.
        lines = [deed.line for deed in action.deeds] + [said.line for said in action.totals]
        by_the_book = (
            any("prowess" in line.topics or "held" in line.kinds for line in lines)
            or len(action.rolls) == 1
            or (not action.does("attack", "shoot") and "aisi" in grab.line.message.text.lower())
        )
        if grab.plain and by_the_book and action.damages and action.damages[0].value:
            said = action.damages[0]
            text = GRAB_DAMAGE(actor=action.actor, damage=said.value)
            if action.actor in self._minutes.table.plays(said.line.speaker):
                self._illegal(action, said.line, text, grab.line)
