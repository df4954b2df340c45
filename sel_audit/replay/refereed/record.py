"""Reports a fault, or a note when the table mended or allowed it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from sel_audit.events import (
    UNREAD,
    Act,
    Finding,
    Message,
    Open,
    Phrase,
    Severity,
    Text,
    Topic,
    Transcript,
    join,
)
from sel_audit.replay.journal import Journal, answers_of
from sel_audit.replay.refereed.claims import Claim
from sel_audit.replay.refereed.seats import Seats

UNDONE = Phrase("It was put right at the table.", "Cela a été corrigé à la table.")
ALLOWED = Phrase("The referee allowed it.", "L'arbitre l'a permis.")
WAS_UNDONE = Topic(
    "undone",
    "Does line {line} take it back, or refuse it?",
    "La ligne {line} le retire-t-elle, ou le refuse-t-elle ?",
)
WAS_ALLOWED = Topic("allowed", "Does line {line} allow it?", "La ligne {line} le permet-elle ?")
SOMEONE_ELSE = Topic(
    "someone_else",
    "Is line {line} about someone else than {name}?",
    "La ligne {line} concerne-t-elle quelqu'un d'autre que {name} ?",
)
OTHER_FIGURE = Topic(
    "other_figure",
    "Does the {value} of line {line} stand for something else?",
    "Le {value} de la ligne {line} désigne-t-il autre chose ?",
)
OTHER_SHEET = Topic(
    "other_sheet",
    "Has {name} a rank, a weapon or a bonus that explains line {line}?",
    "{name} a-t-il un rang, une arme ou un bonus qui explique la ligne {line} ?",
)
HABIT = Topic(
    "habit",
    "{name} seems to do this more than once. Does a gift or a house rule allow line {line}?",
    "{name} semble le faire plusieurs fois. Un don ou une règle maison permet-il la ligne {line} ?",
)

_OF_FIGURES = ("wrong-outcome", "wrong-damage", "wrong-instinct", "wrong-initiative")
_OF_TURNS = ("extra-action", "out-of-turn")
_BEFORE, _AFTER = 8, 4  # lines over which a ruling bears on a move
_DECLARED = 3  # lines from a declaration, over its dice, to their total
_JUST = 2  # the same for a line that was not understood


Sheets = TypeVar("Sheets", bound=Seats)


class Record(Generic[Sheets]):
    def __init__(self, transcript: Transcript, sheets: Sheets) -> None:
        self.journal = Journal(answers_of(transcript))
        self.sheets: Sheets = sheets
        self.round = 0
        self.unchecked: dict[str, Text] = {}
        self._acts = transcript.acts
        self._places = [act.at.index for act in self._acts]
        self._lasting = [act for act in transcript.of_kind("grant") if act.flag("lasting")][:20]
        self._slips: dict[tuple[object, ...], list[Message]] = {}

    def between(self, first: int, last: int, *kinds: str) -> list[Act]:
        """The acts of these kinds, from one message's index to another's."""
        span = self._acts[bisect_left(self._places, first) : bisect_right(self._places, last)]
        return [act for act in span if act.kind in kinds]

    def cannot_check(self, what: Text) -> None:
        self.unchecked.setdefault(what.render("en"), what)

    def undoing(self, actor: str, at: Message, until: Message | None = None) -> Act | None:
        """The refusal or take-back that follows, before anyone else rolls."""
        found = []
        for act in self.between(at.index, (until or at).index + _AFTER, *_UNDOING, "die"):
            mine = actor in self.sheets.plays(act.at.speaker) or actor == act.actor
            if act.kind == "die" and act.at.index > (until or at).index and not mine:
                break
            if (act.kind == "refusal" and act.target in (None, actor)) or (
                act.kind == "take_back" and mine
            ):
                found += [act] * (act.at.index > at.index or (act.by != "reader" and act.is_sure))
        return min(found, key=lambda act: not act.is_sure, default=None)

    def leave(self, actor: str, at: Message, about: Sequence[str] = ()) -> Act | None:
        lasting = [act for act in self._lasting if act.at.index <= at.index and act.word("about")]
        near = self.between(at.index - _BEFORE, at.index + _AFTER + 1, "grant")
        fitting = [
            act
            for act in (*near, *lasting)
            if (act.target in (None, actor) or act.flag("lasting"))
            and act.word("about") in (None, *about)
            and not self._is_spent(act, actor, at)
            and (act.word("about") not in ("turn", "reroll") or act.at.index <= at.index)
            and (act.word("about") != "turn" or act.target or at.index - act.at.index <= _JUST)
        ]
        return min(fitting, key=lambda act: not act.is_sure, default=None)

    def _is_spent(self, grant: Act, actor: str, at: Message) -> bool:
        """A call to play was for one turn; leave that names nobody, for whoever rolled next."""
        if grant.word("about") == "turn" and not grant.is_sure:
            since = self.between(grant.at.index + 1, at.index - 1, "round", "attack")
            is_played = any(a.actor == actor for a in since) and self.between(
                since[0].at.index, at.index - 1, "die"
            )
            return bool(is_played) or any(act.kind == "round" for act in since)
        if grant.target or grant.word("about") or grant.flag("lasting"):
            return False
        dice = self.between(grant.at.index, at.index, "die")
        roller = dice[0].at.speaker if dice else None
        return bool(roller) and not (
            actor in self.sheets.plays(roller) or self.sheets.is_referee(roller)
        )

    def unread_by(self, speaker: str | None, first: int, last: int) -> Act | None:
        """Up to their next die."""
        own = (act for act in self.between(first, last, UNREAD, "die") if act.at.speaker == speaker)
        act = next(own, None)
        return act if act and act.kind == UNREAD and not act.doubts else None

    def unread_ruling(self, first: int, last: int) -> Act | None:
        lines = self.between(first, last, UNREAD)
        theirs = (act for act in lines if self.sheets.is_referee(act.at.speaker) and not act.doubts)
        return next(theirs, None)

    def _reason(self, at: Message) -> Act | None:
        """Unread words that may explain a line: in it, just before, or in its declaration."""

        def is_heard(act: Act) -> bool:
            return self.sheets.is_referee(act.at.speaker) or self.sheets.is_referee(at.speaker)

        lines = self.between(at.index - _DECLARED, at.index, UNREAD)
        near = (
            act
            for act in reversed(lines)
            if "story" not in act.doubts.values()
            and (act.at.speaker == at.speaker or (act.at.index == at.index - 1 and is_heard(act)))
        )
        return next(near, None)

    def accuse(
        self,
        rule: str,
        actor: str,
        at: Message,
        text: Text,
        *,
        cites: Iterable[Act | None] = (),
        opens: Iterable[Open | None] = (),
        evidence: Iterable[Message | None] = (),
        about: Sequence[str] = (),
        until: Message | None = None,
        mended: bool = False,
        harmless: bool = False,
    ) -> bool:
        """True if it stood. `about` is what a grant may name; `until`, the move's last line."""
        undone, allowed = self.undoing(actor, at, until), self.leave(actor, at, about)
        mended |= bool(undone and undone.is_sure)
        is_allowed = bool(allowed and allowed.is_sure)
        if mended or is_allowed:
            text = join([text, UNDONE() if mended else ALLOWED()], " ")
        unread = self.unread_ruling(at.index - _JUST, (until or at).index + 1)
        if not at.roll:  # their next line may mend the figure, or change the deed
            unread = unread or self.unread_by(at.speaker, at.index + 1, at.index + _JUST)
        if rule in _OF_FIGURES or rule == "extra-action":
            unread = unread or self._reason(at)
        asked = [ask(act.at) for ask, act in ((WAS_UNDONE, undone), (WAS_ALLOWED, allowed)) if act]
        self.journal.report(
            rule,
            actor,
            at,
            text,
            round=self.round,
            evidence=(*evidence, *(act.at for act in (undone, allowed) if act)),
            cites=(*cites, unread),
            opens=(*opens, *asked),
            severity=Severity.NOTE if mended or is_allowed or harmless else Severity.VIOLATION,
        )
        return not mended

    def misstated(
        self,
        rule: str,
        name: str,
        claim: Claim,
        due: int,
        text: Text,
        cites: Iterable[Act | None],
        opens: Iterable[Open | None],
        mended: bool = False,
    ) -> None:
        """A wrong figure for `name`. One that is too low costs a player, or is another figure."""
        is_low = claim.value < due
        if is_low and claim.cited.doubts and not mended:
            return
        kind = "damage" if rule == "wrong-damage" else "skill"
        other = OTHER_FIGURE(claim.at, value=claim.value) if is_low and claim.is_bare else None
        if mended or self.slip(name, kind, claim.value - due, claim.at):
            self.accuse(
                rule,
                self.sheets.author(claim.act, name),
                claim.at,
                text,
                cites=[claim.cited, *cites],
                opens=[*opens, other, self._restated(claim, due)],
                mended=mended,
                harmless=is_low and not self.sheets.is_referee(claim.at.speaker),
            )

    def _restated(self, claim: Claim, due: int) -> Open | None:
        """Its author gives the right figure before the next die, whatever they call it."""
        for act in self.between(claim.at.index + 1, claim.at.index + _AFTER, "states", "die"):
            if act.kind == "die":
                break
            if act.at.speaker == claim.at.speaker and act.number("value") == due:
                return WAS_UNDONE(act.at)
        return None

    def slip(self, name: str, kind: str, gap: int, at: Message) -> bool:
        """Notes an error of sums. False if it was met before: a sheet is then likelier wrong."""
        seen = self._slips.setdefault((name, kind, gap), [])
        seen.append(at)
        return len(seen) == 1

    def findings(self) -> tuple[Finding, ...]:
        """An error that came back is a question, asked at its first time."""
        asked = {
            seen[0].index: OTHER_SHEET(seen[0], name=name)
            for (name, *_), seen in self._slips.items()
            if len(seen) > 1
        }
        alike = Counter(
            (f.rule, f.actor) for f in self.journal.findings if f.severity is not Severity.NOTE
        )
        findings = []
        for f in self.journal.findings:
            is_habit = f.rule in _OF_TURNS and alike[f.rule, f.actor] > 1 and not f.opens
            doubt = asked.get(f.at.index) or (HABIT(f.at, name=f.actor) if is_habit else None)
            findings.append(replace(f, opens=(*f.opens, doubt)) if doubt else f)
        return tuple(findings)


_UNDOING = ("refusal", "take_back")


def written(terms: Iterable[int]) -> str:
    return " + ".join(map(str, terms)).replace("+ -", "- ")
