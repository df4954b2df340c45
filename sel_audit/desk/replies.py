"""How the desk answers: a page, the address of the next one, a file or an error."""

import re
from datetime import date, datetime
from functools import cache
from io import BytesIO
from urllib.parse import quote, unquote, urlencode

from flask import g, jsonify, redirect, request, send_file, url_for
from jinja2 import Environment, PackageLoader
from markupsafe import escape
from werkzeug import Response

from sel_audit.api.evenings import waiting_questions
from sel_audit.desk.state import desk
from sel_audit.events import Language, Phrase, Text
from sel_audit.events.question import place_of
from sel_audit.replay.questions import NO, YES
from sel_audit.reports.html.rendering import environment
from sel_audit.reports.wording import DAY, MOMENT

_UNNAMED = Phrase("the referee", "l'arbitre")
_A_YEAR = 365 * 24 * 3600
_A_COMMAND = re.compile(r"(?<![\w-])--[a-z]|`")
_SENTENCE_END = re.compile(r"(?<=[.?;]) (?![;:?»])")


def remember(response: Response, name: str, value: str) -> None:
    """A preference of this browser, which outlives the run."""
    response.set_cookie(
        f"sel-audit-{name}", quote(value[:300]), _A_YEAR, httponly=True, samesite="Lax"
    )


def remembered(name: str) -> str:
    return unquote(request.cookies.get(f"sel-audit-{name}", ""))


def language() -> Language:
    return "en" if (remembered("lang") or desk().lang) == "en" else "fr"


def referee() -> str:
    """Who signs this decision. Never the computer's account, whose name would reach a forum."""
    given = request.form.get("by", "").strip() or remembered("referee")
    return given or _UNNAMED().render(language())


def page(template: str, status: int = 200, /, **values: object) -> Response:
    notices, desk().notices = desk().notices, []
    as_file = f"?{urlencode([*request.args.items(multi=True), ('download', 1)])}"
    shared = {"nonce": g.nonce, "notices": notices, "as_file": as_file}
    html = _environment(language()).get_template(template).render(shared | values)
    return Response(html, status, mimetype="text/html")


def go(address: str) -> Response:
    """The page's script posts forms itself, so that an error leaves them as they were filled."""
    return jsonify(address=address) if _is_from_script() else redirect(address, 303)


def failure(text: Text, status: int) -> Response:
    said = without_commands(text, language())
    if not _is_from_script():
        return page("error.html", status, lines=said.split("\n"))
    response = jsonify(error=said)
    response.status_code = status
    return response


def download(data: bytes, name: str) -> Response:
    return send_file(BytesIO(data), as_attachment=True, download_name=name)


def without_commands(text: Text, lang: Language) -> str:
    """Less its sentences on the command line. Values, such as players' words, are left alone."""
    said = text.render(lang)
    return _plain(text).render(lang) if _A_COMMAND.search(said) else said


def _plain(text: Text) -> Text:
    en, fr = map(_plain_sentences, (text.phrase.en, text.phrase.fr))
    values = {k: _plain(v) if isinstance(v, Text) else v for k, v in text.values.items()}
    return Text(Phrase(en, fr), values)


def _plain_sentences(template: str) -> str:
    first, *others = _SENTENCE_END.split(template)
    kept = [sentence for sentence in others if not _A_COMMAND.search(sentence)]
    return template if kept == others else re.sub(" ?;$", ".", " ".join([first, *kept]))


def _is_from_script() -> bool:
    return request.accept_mimetypes.best == "application/json"


@cache
def _environment(lang: Language) -> Environment:
    found = environment(lang, PackageLoader(__package__), rendered=without_commands)
    found.globals.update(
        url_for=url_for,
        place_of=place_of,
        remembered=remembered,
        waiting_questions=waiting_questions,
    )
    # `as_is` keeps the line ends that a printed value loses.
    found.filters.update(as_is=escape, in_a_cell=_in_a_cell)
    return found


def _in_a_cell(value: object) -> object:
    if isinstance(value, date):
        return (MOMENT if isinstance(value, datetime) else DAY)(time=value)
    if isinstance(value, float):
        return Phrase(str(value), str(value).replace(".", ","))
    if isinstance(value, bool):
        return YES if value else NO
    return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else value
