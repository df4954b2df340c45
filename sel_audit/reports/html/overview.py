"""An evening or a season as a page."""

from sel_audit.events import Language
from sel_audit.reports.evening import Evening
from sel_audit.reports.html.page import FightView
from sel_audit.reports.html.race import race_of
from sel_audit.reports.html.rendering import render
from sel_audit.reports.season import Season


def evening_page(evening: Evening, lang: Language) -> str:
    views = [FightView(excerpt, f"f{n}-") for n, excerpt in enumerate(evening.excerpts, 1)]
    return render("evening.html", lang, evening=evening, views=views)


def season_page(season: Season, lang: Language) -> str:
    return render("season.html", lang, season=season, race=race_of(season))
