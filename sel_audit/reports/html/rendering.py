"""Fills the templates that the reports and the desk share."""

from collections.abc import Callable
from functools import cache, partial

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined

from sel_audit.events import Language, Phrase, Text
from sel_audit.reports import origin, wording
from sel_audit.reports.corrections import as_proof
from sel_audit.reports.replay import could_text
from sel_audit.reports.safe import printable

Renderer = Callable[[Text, Language], str]


def render(template: str, lang: Language, /, **values: object) -> str:
    return _of_reports(lang).get_template(template).render(values)


def environment(
    lang: Language, *more_templates: BaseLoader, rendered: Renderer = Text.render
) -> Environment:
    """In a template, `t("English", "français", name=...)` is a filled phrase."""
    found = Environment(
        loader=ChoiceLoader([*more_templates, PackageLoader(__package__)]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=partial(_said, lang, rendered),
    )
    found.globals.update(
        lang=lang,
        t=lambda en, fr, /, **values: Phrase(en, fr)(**values),
        wording=wording,
        as_proof=as_proof,
        could_text=could_text,
        anchor_of=origin.anchor_of,
        long_place=origin.long_place,
        short_place=origin.short_place,
    )
    return found


_of_reports = cache(environment)


def _said(lang: Language, rendered: Renderer, value: object) -> object:
    """Lets a template print a phrase or a text as it would a string."""
    if isinstance(value, Phrase):
        value = value()
    if isinstance(value, Text):
        value = rendered(value, lang)
    return printable(value) if type(value) is str else value
