"""A referee's decision in the desk, from its form being posted to the page with the new verdict."""

import gc
from pathlib import Path
from time import process_time

from sel_audit.api.campaign_file import CampaignFile
from sel_audit.api.evenings import waiting_questions
from sel_audit.api.history import History
from sel_audit.desk.app import create_app
from sel_audit.desk.state import Desk

_FAULTS_FROM_MIDWAY = """SELECT fight_id, line FROM findings
WHERE rule = 'pa-overspend' AND severity = 'violation'
ORDER BY abs(line - (SELECT max(line) / 2 FROM events))"""
_IN_FORCE = "SELECT id FROM rulings WHERE kind <> 'undo' AND NOT undone ORDER BY id DESC"


def seconds_to_decide(db: Path) -> dict[str, float]:
    """Takes a faulty blow for mere talk, then answers the question that its dice raise."""
    gc.set_threshold(50_000)  # as the command does
    history, desk = History(db), Desk(db, CampaignFile(db.with_name("no-campaign.toml")))
    client = create_app(desk).test_client()
    client.get(f"/?key={desk.key}")

    def decide(screen: str, action: str, form: dict[str, str]) -> float:
        client.get(screen)
        start = process_time()
        reply = client.post(action, data=form, follow_redirects=True)
        seconds = process_time() - start
        if "/undo" not in reply.text:
            raise SystemExit(f"{action} stored nothing")
        return seconds

    for fight_id, line in history.sql(_FAULTS_FROM_MIDWAY).rows:
        fight, screen = f"/fights/{fight_id}", f"/fights/{fight_id}/questions"
        costs = {
            "correction": decide(fight, f"{fight}/lines/{line}", {"act": "0", "0.kind": "talk"})
        }
        for question in waiting_questions(desk.dockets.of(fight_id).fight)[:1]:
            form = {"choice": question.choices[0].key}
            costs["answer"] = decide(screen, f"{screen}/{question.id}", form)
        for (number,) in history.sql(_IN_FORCE).rows:
            client.post(f"{fight}/decisions/{number}/undo")
        if "answer" in costs:
            return costs
    raise SystemExit("No correction raised a question. The desk's rows need more --lines.")
