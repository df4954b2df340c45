"""`--help`, in the user's language."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from sel_audit.cli.console import language
from sel_audit.cli.shortcut import skip_pydantic
from sel_audit.events import InputError, Phrase, Text

USAGE = Phrase("Usage: {usage}", "Utilisation : {usage}")
COMMANDS = Phrase("Commands:", "Commandes :")
OPTIONS = Phrase("Options:", "Options :")
EXAMPLES = Phrase("Examples:", "Exemples :")
SHOW_HELP = Phrase("Show this help.", "Affiche cette aide.")
NO_SUCH_COMMAND = Phrase(
    'There is no command "{name}". Did you mean "{nearest}"? To audit a file: '
    "sel-audit audit FILE.",
    "Il n'y a pas de commande « {name} ». Vouliez-vous dire « {nearest} » ? Pour vérifier un "
    "fichier : sel-audit audit FICHIER.",
)

# typer keeps help as plain strings, so the English stands for its phrase until it is shown.
_PHRASES: dict[str, Phrase] = {}


def in_help(phrase: Phrase) -> str:
    _PHRASES[phrase.en] = phrase
    return phrase.en


class _Ours:
    """What a command and the group of them have in common."""

    def parse_args(self: Any, ctx: Any, args: list[str]) -> Any:
        skip_pydantic(self.get_params(ctx))
        return super().parse_args(ctx, args)  # type: ignore[misc]

    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        formatter.write("\n".join(_page(self, ctx)))


class Command(_Ours, TyperCommand):
    pass


class Group(_Ours, TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            nearest = get_close_matches(args[0], self.commands, n=1) or ["audit"]
            raise InputError(NO_SUCH_COMMAND(name=args[0], nearest=nearest[0]))
        return super().resolve_command(ctx, args)


def _page(command: Command | Group, ctx: Any) -> Iterator[str]:
    width = min(shutil.get_terminal_size().columns, 100) - 1
    parameters: Sequence[Any] = command.params
    values = [label_of(p) for p in parameters if isinstance(p, TyperArgument)]
    words = ["COMMAND"] if isinstance(command, Group) else values
    yield _said(USAGE(usage=" ".join([ctx.command_path, *words, "[OPTIONS]"])))
    yield ""
    yield textwrap.fill(_translated(command.help), width)
    if command.epilog:
        yield from ("", _said(EXAMPLES()), textwrap.indent(command.epilog, "  "))
    if isinstance(command, Group):
        rows = [
            (name, _translated(child.help).partition(". ")[0].removesuffix(".") + ".")
            for name, child in command.commands.items()
        ]
        yield from ("", _said(COMMANDS()), *_two_columns(rows, width))
    rows = [(label_of(parameter), _translated(parameter.help)) for parameter in parameters]
    rows.append(("-h, --help", _said(SHOW_HELP())))
    yield from ("", _said(OPTIONS()), *_two_columns(rows, width))


def label_of(parameter: Any) -> str:
    value = parameter.metavar or "|".join(map(str, parameter.type_descriptor.choices or ()))
    if isinstance(parameter, TyperArgument):
        name = value or str(parameter.name).upper()
        return name if parameter.required else f"[{name}]"
    return f"{', '.join(parameter.opts)} {value}".rstrip()


def _two_columns(rows: Sequence[tuple[str, str]], width: int) -> Iterator[str]:
    margin = min(max(len(label) for label, _ in rows), 20) + 4
    for label, text in rows:
        first = f"  {label}  ".ljust(margin)
        if len(first) > margin:
            yield first.rstrip()
            first = " " * margin
        yield textwrap.fill(text, width, initial_indent=first, subsequent_indent=" " * margin)


def _translated(english: str | None) -> str:
    phrase = _PHRASES.get(english or "")
    return getattr(phrase, language()) if phrase else english or ""


def _said(text: Text) -> str:
    return text.render(language())
