"""The desk in this process, used through its own pages and forms."""

from io import BytesIO

from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import MultiDict

from sel_audit.api.campaign_file import CampaignFile
from sel_audit.api.history import History
from sel_audit.desk.app import create_app
from sel_audit.desk.state import Desk


class Visitor:
    def __init__(self, folder, lang="en"):
        self.desk = Desk(folder / "campaign.duckdb", CampaignFile(folder / "campaign.toml"), lang)
        self.app = create_app(self.desk)
        self.client = self.app.test_client()
        self.client.get(f"/?key={self.desk.key}")

    def page(self, address):
        response = self.client.get(address, follow_redirects=True)
        page = LexborHTMLParser(response.text)
        assert response.status_code == 200, page.body.text()
        return page

    def post(self, address, data=None):
        """As the page's script does. Gives the `address` to go to, or the `error`."""
        headers = {"Accept": "application/json"}
        reply = self.client.post(address, data=data, headers=headers).json
        if reply.get("address") == "/working":
            self.desk.work.done.wait()
            return self.client.get("/working", headers=headers).json
        return reply

    def submit(self, form, changes=()):
        """Posts a form's fields as they stand, but for `changes`."""
        fields = MultiDict()
        for field in form.css("input[name], select[name], textarea[name]"):
            given = field.attributes
            if field.tag == "select":
                chosen = field.css_first("option[selected]") or field.css_first("option")
                fields.add(given["name"], chosen.attributes.get("value") or "")
            elif field.tag == "textarea":
                fields.add(given["name"], field.text())
            elif given.get("type") != "checkbox":
                fields.add(given["name"], given.get("value") or "")
            elif "checked" in given:
                fields.add(given["name"], given.get("value") or "on")
        for name, value in dict(changes).items():
            fields[name] = value
        return self.post(form.attributes["action"], fields)

    def drop(self, data, name="soir.txt", **fields):
        data = data.encode() if isinstance(data, str) else data
        return self.post("/logs", {"files": (BytesIO(data), name), **fields})

    def fight_of(self, data, **fields):
        """The address of the first fight of this log."""
        evening = self.page(self.drop(data, **fields)["address"])
        return evening.css_first("article h2 a").attributes["href"]

    def verdict(self, fight):
        return self.page(fight).css_first("#verdict").text()

    def sql(self, text):
        return History(self.desk.db).sql(text).rows

    def crawl(self):
        """Every page that a link leads to, by its address."""
        waiting, seen = ["/"], {"/"}
        while waiting:
            address = waiting.pop()
            if "download=1" in address and address.startswith("/season"):
                continue
            yield address, (page := self.page(address))
            for link in page.css("a[href]"):
                href = link.attributes["href"].partition("#")[0]
                href = address.partition("?")[0] + href if href.startswith("?") else href
                if href and href not in seen and "skip=" not in href and "?sql=" not in href:
                    seen.add(href)
                    waiting.append(href)
