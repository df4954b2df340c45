import re
from io import BytesIO
from pathlib import Path

import pytest
from cli.evening import CLEAN, DISPUTED, blow, party, stamped
from desk.playing import LOG
from desk.visiting import Visitor

PRIVATE = ["secret de famille", "cotisation", "tisse-mage"]
MARKUP = "<i id=x>\"'</textarea></title></script>{{7*7}}"
NAME = 'Tan<i>"c'


def every_request(visitor, fight):
    values = {"fight_id": fight.rpartition("/")[2], "place": "4", "name": "fights"}
    values |= dict.fromkeys(("source", "number", "finding_id", "question_id"), "1")
    for rule in visitor.app.url_map.iter_rules():
        address = re.sub(r"<(?:\w+:)?(\w+)>", lambda match: values[match[1]], rule.rule)
        yield from ((method, address) for method in rule.methods)
    yield "GET", "/nowhere"


@pytest.mark.parametrize(
    ("cookie", "headers"),
    [
        (None, {}),
        ("é" * 32, {}),
        ("ours", {"Host": "guild.example"}),
        ("ours", {"Host": "localhost:81"}),
        ("ours", {"Origin": "http://guild.example"}),
        ("ours", {"Origin": "http://localhost:81"}),
        ("ours", {"Origin": "null"}),
        ("ours", {"Sec-Fetch-Site": "same-site"}),
    ],
)
def test_a_stranger_changes_and_learns_nothing(visitor, tmp_path, cookie, headers):
    fight = visitor.fight_of(LOG)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    stranger, replies = visitor.app.test_client(), set()
    if cookie:
        stranger.set_cookie("sel-audit-80", visitor.desk.key if cookie == "ours" else cookie)
    for method, address in every_request(visitor, fight):
        data = {"name": "soir.txt", "rules": "duel", '["pa"]': "1", "draw": "1", "by": "x"}
        data["files"] = BytesIO(stamped(CLEAN).encode()), "autre.txt"
        reply = stranger.open(f"{address}?key=wrong", method=method, data=data, headers=headers)
        assert (reply.status_code, reply.headers.get("Set-Cookie")) == (403, None), address
        replies.add(reply.text)
    assert len(replies - {""}) == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_key_is_traded_for_a_cookie_by_our_own_host_only(visitor):
    browser, address = visitor.app.test_client(), f"/?key={visitor.desk.key}"
    assert browser.get(address, headers={"Host": "guild.example"}).status_code == 403
    reply = browser.get(address)
    assert (reply.status_code, reply.location) == (303, "/")
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert visitor.desk.key not in browser.get("/").text
    assert Visitor(Path()).desk.key != visitor.desk.key


def test_no_request_names_a_file_to_read(visitor, tmp_path):
    (elsewhere := tmp_path / "ailleurs").mkdir()
    (log := elsewhere / "soir.txt").write_bytes(LOG.encode())
    for name in (str(log), "ailleurs/soir.txt", "../sample_logs/soiree_propre.txt"):
        assert "error" in visitor.post("/logs/at-hand", {"log": name})
    assert not visitor.desk.db.exists()
    visitor.drop(stamped(CLEAN), name="../../ailleurs/soir.txt")
    assert visitor.sql("SELECT name FROM sources") == [("soir.txt",)]
    assert log.read_bytes().splitlines() == LOG.encode().splitlines()
    page = visitor.page(f"/season/sql?sql=FROM read_text('{log.as_posix()}')")
    assert page.css("main .error")
    assert "Maëlys" not in page.html


def test_players_text_stays_text_and_whispers_stay_out_on_every_screen(visitor):
    lines = [
        *DISPUTED,
        party("Maëlys", "(tour 3)"),
        *blow("Maëlys", 12, "Tancrède", 58, "(je charge)"),
    ]
    lines += blow("Maëlys", 33, "Tancrède", 74)[1:]
    lines[len(CLEAN)] = party("Maëlys", f"(je frappe Tancrède) {MARKUP}")
    lines[-2] = party("Tancrède", f"(j'esquive) {MARKUP}")
    log = stamped(lines)
    fight = visitor.fight_of(log, name=f"{NAME}.txt")
    form = visitor.page(fight).css_first(".finding form")
    visitor.submit(form, {"ruling": "uphold", "reason": MARKUP, "by": MARKUP})
    form = visitor.page("/table").css_first("form[data-guarded]")
    sheet = {'new["characters"]': MARKUP, '["characters", "", "class"]': MARKUP}
    assert "error" not in visitor.submit(form, sheet | {'["referees"]': MARKUP})
    pages = dict(visitor.crawl())
    for address in (
        f"/season/character?name={MARKUP}",
        f"/season/sql?sql=SELECT text FROM events -- {MARKUP}",
    ):
        pages[address] = visitor.page(address)
    shown = set()
    for address, page in pages.items():
        assert not page.css("#x"), address
        assert not [i for i in page.css("i") if not i.parent.attributes.get("title")], address
        assert len(page.css("script")) <= 2, address
        assert not [words for words in PRIVATE if words in page.html], address
        if "{{7*7}}" in page.html:
            shown.add(re.sub(r"/[0-9a-f]{10}|/\d+|\?.*", "", address))
    assert shown >= {
        *("/fights", "/fights/lines", "/fights/questions", "/fights/decisions"),
        *("/share/fights", "/share/evenings", "/season/character", "/season/sql"),
        *("/fights/assistant", "/table", "/table/text"),
    }
