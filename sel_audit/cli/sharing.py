"""Where a report goes: standard output, a file, a browser."""

import sys
from pathlib import Path
from typing import Annotated

from sel_audit.api.sharing import ReportFormat, Subject, report_text
from sel_audit.cli import console, streams
from sel_audit.cli.options import option
from sel_audit.events import Phrase

SUFFIXES = {
    ".html": ReportFormat.HTML,
    ".htm": ReportFormat.HTML,
    ".md": ReportFormat.MARKDOWN,
    ".markdown": ReportFormat.MARKDOWN,
    ".bbcode": ReportFormat.BBCODE,
    ".txt": ReportFormat.TEXT,
}
WRITTEN = Phrase("Report written to {path}", "Rapport écrit dans {path}")
NO_BROWSER = Phrase(
    "No browser could be started. Open {path} yourself.",
    "Aucun navigateur n'a pu être lancé. Ouvrez {path} vous-même.",
)
Open = Annotated[
    bool, option("--open", en="Open it in the browser.", fr="L'ouvre dans le navigateur.")
]


def format_for(output: str | None, usual: ReportFormat) -> ReportFormat:
    return SUFFIXES.get(Path(output or "").suffix.lower(), usual)


def share(
    subject: Subject, format: ReportFormat, output: str | None, name: str, *, in_browser: bool
) -> None:
    """`name` goes into the file's, when one is needed and none was given."""
    text = report_text(subject, format, console.language())
    is_page = format is ReportFormat.HTML
    # A browser needs a file, and nobody wants a page's source in their terminal.
    if output is None and (in_browser or (is_page and sys.stdout.isatty())):
        output = f"sel-audit-{name}.{'html' if is_page else 'txt'}"
    with streams.output(output, data=format is not ReportFormat.TEXT) as stream:
        stream.write(text)
    if output not in (None, "-"):
        _hand_over(Path(str(output)).resolve(), in_browser=in_browser)


def _hand_over(path: Path, *, in_browser: bool) -> None:
    import webbrowser

    console.tell(WRITTEN(path=path))
    if in_browser and not webbrowser.open(path.as_uri()):
        console.warn(NO_BROWSER(path=path))
