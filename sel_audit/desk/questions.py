"""A fight's doubts, one question at a time."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from sel_audit.api.evenings import waiting_questions
from sel_audit.desk.fights import OpenFight
from sel_audit.desk.outcomes import announce
from sel_audit.desk.replies import go, page, referee
from sel_audit.desk.state import desk
from sel_audit.events import Phrase

ANSWERED = Phrase("The answer is recorded.", "La réponse est enregistrée.")
AROUND = 6  # lines shown on either side

routes = Blueprint("questions", __name__, url_prefix="/fights/<fight_id>/questions")


@routes.get("")
def ask(fight_id: str) -> Response:
    view, skipped = OpenFight(fight_id), request.args.getlist("skip")
    questions = sorted(
        waiting_questions(view.fight), key=lambda q: q.id != request.args.get("first")
    )
    question = next((question for question in questions if question.id not in skipped), None)
    asking = [
        f for f in view.fight.findings if question and question.id in {q.id for q in f.questions}
    ]
    rows = view.timeline.rows
    rank = sum(row.message.index < question.at.index for row in rows) if question else 0
    view.anchors.clear()  # this page holds neither the cards nor the whole log
    return page(
        "questions.html",
        view=view,
        question=question,
        count=len(questions),
        skipped=skipped,
        findings=asking,
        rows=rows[max(rank - AROUND, 0) : rank + AROUND + 1],
        last=max(view.fight.decisions, default=None),
    )


@routes.post("/<question_id>")
def answer(fight_id: str, question_id: str) -> Response:
    with desk().dockets.deciding(fight_id) as docket:
        announce(ANSWERED(), docket.answer(question_id, request.form["choice"], by=referee()))
    return go(url_for(".ask", fight_id=fight_id, skip=request.args.getlist("skip")))
