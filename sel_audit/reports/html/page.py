"""Fills the page's template."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from sel_audit.events import Language, Phrase, Text
from sel_audit.reports import origin, wording
from sel_audit.reports.excerpt import Excerpt
from sel_audit.reports.html.chart import Chart
from sel_audit.reports.replay import could_text
from sel_audit.reports.safe import printable
from sel_audit.reports.timeline import Row
from sel_audit.reports.verdict import verdict_of

LABELS = {
    "contents": Phrase("Contents", "Sommaire"),
    "findings": Phrase("Findings", "Constats"),
    "no_finding": Phrase("No finding.", "Aucun constat."),
    "see_in_log": Phrase("See it in the log", "Voir dans le journal"),
    "chart": Phrase("The fight at a glance", "Le combat d'un coup d'œil"),
    "chart_link": Phrase("Chart", "Graphique"),
    "round": Phrase("Round", "Tour"),
    "strip": Phrase(
        "{name}, {resource}: at most {highest}, {last} at the end",
        "{name}, {resource} : {highest} au plus haut, {last} à la fin",
    ),
    "log": Phrase("Log", "Journal"),
    "rounds": Phrase("Rounds", "Tours"),
    "all_rounds": Phrase("All rounds", "Tous les tours"),
    "previous": Phrase("Previous round", "Tour précédent"),
    "next": Phrase("Next round", "Tour suivant"),
    "keys": Phrase("The ← and → keys change round.", "Les touches ← et → changent de tour."),
    "before": Phrase("Just before", "Juste avant"),
    "dice": Phrase("Dice", "Dés"),
    "no_dice": Phrase("No roll was read.", "Aucun jet n'a été lu."),
    "typed_dice": Phrase("Rolls that were only typed:", "Jets seulement écrits :"),
    "who": Phrase("Who", "Qui"),
    "die": Phrase("Die", "Dé"),
    "rolls": Phrase("Rolls", "Jets"),
    "mean": Phrase("Mean", "Moyenne"),
    "luck": Phrase(
        "One fight has too few dice to say anything about luck.",
        "Un combat compte trop peu de dés pour dire quoi que ce soit de la chance.",
    ),
    "rulings": Phrase("Rulings", "Décisions"),
    "no_ruling": Phrase("No referee has ruled yet.", "Aucun arbitre n'a encore tranché."),
    "excerpt": Phrase(
        "Excerpt: {part}. The verdict and the chart cover the whole fight.",
        "Extrait : {part}. Le verdict et le graphique portent sur le combat entier.",
    ),
}


@dataclass(frozen=True)
class Dice:
    """One character's rolls of one die."""

    actor: str
    die: str
    rows: list[Row]
    mean: int


def render_page(excerpt: Excerpt, lang: Language) -> str:
    timeline = excerpt.timeline
    template = _template(lang)
    return template.render(
        lang=lang,
        label=LABELS,
        wording=wording,
        excerpt=excerpt,
        timeline=timeline,
        fight=excerpt.fight,
        origin=timeline.origin,
        verdict=verdict_of(excerpt.fight),
        chart=Chart(excerpt.fight),
        dice=_dice(excerpt.rows),
        anchors={origin.anchor_of(row.message) for row in excerpt.rows}
        | {finding.id for finding in excerpt.findings},
        could_text=could_text,
        anchor_of=origin.anchor_of,
        place_of=origin.place_of,
        short_place=origin.short_place,
    )


@cache
def _template(lang: Language) -> Template:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=partial(_said, lang),
    )
    assets = {"style": _asset("page.css"), "script": _asset("page.js")}
    return environment.from_string(_asset("page.html"), assets)


def _said(lang: Language, value: object) -> object:
    """Lets the template print a phrase or a text as it would a string."""
    if isinstance(value, Phrase):
        value = value()
    if isinstance(value, Text):
        value = value.render(lang)
    return printable(value) if type(value) is str else value


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _dice(rows: list[Row]) -> list[Dice]:
    groups: dict[tuple[str, int, int], list[tuple[Row, int]]] = defaultdict(list)
    for row in rows:
        if (roll := row.message.roll) and row.message.is_true_roll:
            actor = row.use.actor if row.use else row.message.speaker or "?"
            groups[actor, -roll.high, roll.low].append((row, roll.value))
    return [
        Dice(
            actor,
            f"{low}-{-high}",
            [row for row, _ in rolls],
            round(sum(value for _, value in rolls) / len(rolls)),
        )
        for (actor, high, low), rolls in sorted(groups.items(), key=lambda group: group[0])
    ]
