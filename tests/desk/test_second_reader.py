import threading
from http.server import ThreadingHTTPServer

import pytest
from cli.evening import FAULT_LINE, stamped
from cli.test_assistant import SLANG, Mock

ANSWER = f"Voici :\n```\n{FAULT_LINE} Maëlys melee\n```"
KEY = "sk-very-secret"


@pytest.fixture
def fight(visitor):
    return visitor.fight_of(stamped(SLANG))


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.setenv("SEL_AUDIT_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Mock) as server:
        server.seen, server.reply = [], lambda *_: (200, ANSWER)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def form(visitor, fight, action):
    return visitor.page(f"{fight}/assistant").css_first(f'form[action$="/{action}"]')


def test_a_pasted_answer_raises_a_question_and_can_be_taken_back(visitor, fight):
    assert "(adc)" in visitor.page(f"{fight}/assistant").css_first("textarea").text()
    pasting = form(visitor, fight, "answer")
    assert "no row" in visitor.submit(pasting, {"answer": "Je ne peux pas."})["error"]
    questions = visitor.submit(pasting, {"answer": ANSWER, "reader": "petit"})["address"]
    stored = visitor.sql("FROM rulings")
    visitor.submit(pasting, {"answer": ANSWER, "reader": "petit"})
    assert visitor.sql("FROM rulings") == stored
    choices = visitor.page(questions).css(".choices button")
    assert [choice.attributes["value"] for choice in choices[:2]] == ["melee", "arc"]
    assert visitor.verdict(fight).endswith("1 doubt")
    visitor.submit(form(visitor, fight, "undo"))
    assert visitor.verdict(fight) == "No violation"


def test_one_button_sends_only_once_it_has_said_what_and_where(visitor, fight, endpoint):
    assert form(visitor, fight, "ask") is None
    url = f"http://127.0.0.1:{endpoint.server_port}/v1"
    setting = form(visitor, fight, "endpoint")
    assert "looks like" in visitor.submit(setting, {"url": "mon assistant"})["error"]
    visitor.submit(setting, {"url": url, "model": "petit"})
    button = form(visitor, fight, "ask")
    assert (f"go to {url}" in button.text(), endpoint.seen) == (True, [])
    assert "1 doubt" in visitor.page(visitor.submit(button)["address"]).text()
    assert "(adc)" in str(endpoint.seen[0])
    assert "secret de famille" not in str(endpoint.seen)
    endpoint.reply = lambda *_: (401, f"bad key {KEY}")
    assert KEY not in visitor.submit(button)["error"]
    assert KEY.encode() not in visitor.desk.db.read_bytes()
