"""The table's own rules, sheets and words, as forms over the campaign file."""

import json
from functools import partial

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from sel_audit.api.campaign_file import as_typed, typed_text
from sel_audit.api.evenings import games, past_evenings
from sel_audit.campaign.settings import everyday_kinds, packaged_toml
from sel_audit.desk.evenings import rebuilding
from sel_audit.desk.outcomes import ALREADY
from sel_audit.desk.replies import go, page
from sel_audit.desk.state import desk
from sel_audit.events import InputError, Phrase, join

SAVED = Phrase("{name} is saved.", "{name} est enregistré.")
NEEDS_NAME = Phrase("Give a name to what you are adding.", "Donnez un nom à ce que vous ajoutez.")
NEW = ""  # in a field's key, stands for the name of what is being added

routes = Blueprint("table", __name__, url_prefix="/table")


@routes.get("")
def show() -> Response:
    file, evenings = desk().campaign, past_evenings(desk().db)
    rules = request.args.get("rules") or desk().rules or next((e.rules for e in evenings), None)
    try:
        game, settings = file.load(rules)
    except InputError as error:
        return page("table_text.html", file=file, mistake=error.text)
    notation, armours = game.notation(settings), settings.tables.get("armour", {})
    uses = packaged_toml(notation.package, "labels.toml").get("uses")  # of a sheet's keys
    kinds = {*game.rulebook.words, *everyday_kinds()}
    usual = [kind for kind in {**notation.kinds, **notation.meanings} if kind in kinds]
    return page(
        "table.html",
        file=file,
        games=games(),
        game=game,
        book=game.rulebook,
        campaign=settings.campaign,
        labels=notation.label,
        uses=lambda key: uses is None or key in uses,
        armours=join(join([notation.label("values", k), str(n)], " ") for k, n in armours.items()),
        kinds_of_word=(usual, sorted(kinds - set(usual))),
        names=sorted({name for evening in evenings for name in evening.fighters}),
        has_fights=bool(evenings),
        last_day=next((evening.day for evening in evenings), None),
        typed=partial(as_typed, settings.campaign),
        typed_text=typed_text,
    )


@routes.post("")
def save() -> Response:
    """Only the fields that were changed, so that another tab's changes, or Notepad's, stay."""
    form, typed = request.form, dict[tuple[str, ...], str | None]()
    for name, text in form.items():
        if name.startswith("[") and text != form.get(f"was{name}", ""):
            typed[_key(name)] = text
    for name, text in form.items():
        if name.startswith("new[") and text.strip():
            _add(typed, _key(name.removeprefix("new")), text.strip())
    if any(NEW in key for key in typed):
        raise InputError(NEEDS_NAME())
    typed |= dict.fromkeys(map(_key, form.getlist("remove")))
    return _saved(desk().campaign.fill(typed, form["rules"]), form["rules"])


@routes.get("/text")
def show_text() -> Response:
    return page("table_text.html", file=desk().campaign, mistake=None)


@routes.post("/text")
def save_text() -> Response:
    return _saved(desk().campaign.write(request.form["text"], request.form["old"]), None)


def _key(name: str) -> tuple[str, ...]:
    try:
        return tuple(map(str, json.loads(name)))
    except (ValueError, TypeError):
        abort(400)


def _add(typed: dict[tuple[str, ...], str | None], within: tuple[str, ...], name: str) -> None:
    """Gives its name to the new entry of a table. A kind's new words join those that it has."""
    depth = len(within)
    fields = [key for key in typed if key[: depth + 1] == (*within, NEW)]
    if within[0] in ("characters", "actions", "spells") and depth == 1:
        typed.setdefault((*within, name), "")
    for key in fields:
        named, text = (*within, name, *key[depth + 1 :]), typed.pop(key)
        if within == ("words",):
            known = typed.get(named, as_typed(desk().campaign.load()[1].campaign, named))
            words = (word.strip() for word in f"{known},{text}".split(","))
            text = ",".join(dict.fromkeys(words))
        typed[named] = text


def _saved(changed: bool, rules: str | None) -> Response:
    state, address = desk(), url_for(".show", rules=rules)
    state.tell(SAVED(name=state.campaign.path.name) if changed else ALREADY())
    reach = request.form.get("reach")
    if not (changed and reach and state.db.exists()):
        return go(address)
    since = None if reach == "all" else reach
    return rebuilding(address, campaign=state.campaign.path, since=since)
