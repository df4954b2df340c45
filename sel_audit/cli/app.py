"""Puts the commands together, and turns whatever stops one into a message and an exit status."""

import gc
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from sel_audit.cli import (
    audit,
    console,
    desk,
    dispute,
    rules,
    rulings,
    sharing,
    sql,
    storing,
    transcript,
)
from sel_audit.cli.help import Group, in_help
from sel_audit.cli.options import Lang, option
from sel_audit.cli.streams import sturdy_streams
from sel_audit.cli.usage import usage_text
from sel_audit.events import InputError, Phrase, verbatim

ABOUT = Phrase(
    "Audits dice fights in World of Warcraft chat logs and forum threads, and proves each fault.",
    "Vérifie les combats aux dés des journaux de chat de World of Warcraft et des sujets de "
    "forum, et prouve chaque faute.",
)
OUR_BUG = Phrase(
    "This is a bug in sel-audit, not a verdict. Please report it with the lines above.",
    "C'est un bogue de sel-audit, pas un verdict. Merci de le signaler avec les lignes ci-dessus.",
)
EXAMPLES = """\
sel-audit audit WoWChatLog.txt --fight last
sel-audit replay WoWChatLog.txt --round 2
sel-audit report WoWChatLog.txt --open
sel-audit audit --help"""


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] in (["help"], ["aide"]):
        words = [*words[1:], "--help"]
    console.choose_language(words)
    gc.set_threshold(50_000)  # at Python's 700, looking for cycles is an eighth of a long audit
    with sturdy_streams():
        return _run(words)


def _run(words: list[str]) -> int:
    try:
        status = _build_app()(words, prog_name="sel-audit", standalone_mode=False)
        sys.stdout.flush()  # a full disk must not pass for success
    except InputError as error:
        console.complain(error.text)
    except typer.TyperException as error:
        console.complain(usage_text(error))
    except typer.Abort:
        return console.INTERRUPTED
    except OSError as error:
        console.complain(verbatim(error))
    except Exception:  # Python's own status would be 1, which scripts take for a violation
        sys.excepthook(*sys.exc_info())
        console.complain(OUR_BUG())
        return console.CRASHED
    else:
        return int(status or 0)
    return console.BAD_INPUT


def _build_app() -> typer.Typer:
    app = typer.Typer(
        cls=Group,
        help=in_help(ABOUT),
        epilog=EXAMPLES,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_before_any_command)
    for commands in (desk, audit, transcript, dispute, sharing, rules, storing, rulings, sql):
        commands.register(app)
    return app


def _before_any_command(
    ctx: typer.Context,
    version: Annotated[
        bool, option("--version", en="Show the version.", fr="Affiche la version.")
    ] = False,
    lang: Lang = None,
) -> None:
    if version:
        from importlib import metadata

        print("sel-audit", metadata.version("sel-audit"))
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        print(ctx.get_help())
        raise typer.Exit(console.BAD_INPUT)
