"""One fight: its lines beside their reading, and all that a referee decides there."""

from collections.abc import Iterator

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from sel_audit.api.campaign_file import typed_text
from sel_audit.api.excerpts import shareable
from sel_audit.api.line_form import LineForm, TypedAct
from sel_audit.desk.outcomes import ALREADY, announce
from sel_audit.desk.replies import go, page, referee
from sel_audit.desk.state import desk
from sel_audit.events import InputError, Phrase, Status
from sel_audit.events.question import place_of
from sel_audit.reports.html.page import FightView
from sel_audit.reports.origin import anchor_of

MENDED = Phrase("Line {place} was corrected.", "La ligne {place} est corrigée.")
RULED = Phrase("The ruling is recorded.", "La décision est enregistrée.")
UNDONE = Phrase("The decision was taken back.", "La décision est retirée.")
RESULT_SET = Phrase("The result is recorded.", "Le résultat est enregistré.")
NEEDS_REASON = Phrase("Give the ruling's reason.", "Donnez le motif de la décision.")
NEEDS_WINNER = Phrase(
    "Tick who won, or choose a draw.", "Cochez le ou les vainqueurs, ou choisissez le match nul."
)
FINDING_GONE = Phrase(
    "That finding is no longer in this fight. Reload the page.",
    "Ce constat n'est plus dans ce combat. Rechargez la page.",
)
_RULINGS = {"uphold": Status.UPHELD, "cancel": Status.UPHELD, "dismiss": Status.DISMISSED}

routes = Blueprint("fights", __name__, url_prefix="/fights/<fight_id>")


class OpenFight(FightView):
    def __init__(self, fight_id: str) -> None:
        docket = desk().dockets.of(fight_id)
        super().__init__(shareable(docket.fight, docket.origin))
        lines = self.fight.transcript.lines if self.fight.transcript else ()
        self.mendable = set(map(place_of, lines))


@routes.get("")
def show(fight_id: str) -> Response:
    return page("one_fight.html", view=OpenFight(fight_id))


@routes.get("/lines/<place>")
def line(fight_id: str, place: str) -> Response:
    view = OpenFight(fight_id)
    form = LineForm(view.fight, desk().dockets.of(fight_id).setup, place)
    return page("line.html", view=view, form=form, typed_text=typed_text)


@routes.post("/lines/<place>")
def mend(fight_id: str, place: str) -> Response:
    with desk().dockets.deciding(fight_id) as docket:
        form = LineForm(docket.fight, docket.setup, place)
        if correction := form.correction(list(_entries()), referee()):
            announce(MENDED(place=place), docket.correct([correction], docket.fight))
        else:
            desk().tell(ALREADY(), "note")
    return go(url_for(".show", fight_id=fight_id, _anchor=anchor_of(form.line)))


def _entries() -> Iterator[TypedAct]:
    """Each act's fields bear its rank: `0.kind`, `0.target`, `0.figure.price`."""
    form = request.form
    for rank in form.getlist("act"):
        start = f"{rank}.figure."
        figures = {
            name.removeprefix(start): ", ".join(filter(None, form.getlist(name)))
            for name in form
            if name.startswith(start)
        }
        if kind := form.get(f"{rank}.kind"):
            actor, answers = (form.get(f"{rank}.{name}", "") for name in ("actor", "answers"))
            yield TypedAct(kind, actor, form.getlist(f"{rank}.target"), figures, answers)


@routes.post("/findings/<finding_id>")
def rule(fight_id: str, finding_id: str) -> Response:
    ruling, reason = request.form["ruling"], request.form["reason"].strip()
    if not reason:
        raise InputError(NEEDS_REASON())
    with desk().dockets.deciding(fight_id) as docket:
        if all(finding.id != finding_id for finding in docket.fight.findings):
            raise InputError(FINDING_GONE())
        status = _RULINGS.get(ruling) or abort(400)
        outcome = docket.rule(finding_id, status, reason, cancel=ruling == "cancel", by=referee())
        announce(RULED(), outcome)
    return go(url_for(".show", fight_id=fight_id, _anchor=finding_id))


@routes.post("/result")
def set_result(fight_id: str) -> Response:
    winners = [] if "draw" in request.form else request.form.getlist("winner")
    if not (winners or "draw" in request.form):
        raise InputError(NEEDS_WINNER())
    with desk().dockets.deciding(fight_id) as docket:
        announce(RESULT_SET(), docket.set_result(docket.fight, winners, by=referee()))
    return go("")


@routes.get("/decisions")
def decisions(fight_id: str) -> Response:
    made = desk().dockets.of(fight_id).decisions()
    return page("decisions.html", view=OpenFight(fight_id), decisions=made[::-1])


@routes.post("/decisions/<int:number>/undo")
def undo(fight_id: str, number: int) -> Response:
    with desk().dockets.deciding(fight_id) as docket:
        announce(UNDONE(), docket.undo(number, by=referee()), undoable=False)
    return go("")
