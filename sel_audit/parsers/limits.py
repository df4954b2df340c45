"""How much a reader takes on. Each limit lies well above anything real."""

from collections.abc import Sequence

from sel_audit.events import InputError, Phrase

MEGABYTE = 1_000_000
LONGEST_CHAT_LINE = 100_000  # characters; the game's own stop near 500
LARGEST_WHOLE_FILE = 64 * MEGABYTE  # every format but the game's log, which is streamed
DEEPEST_NESTING = 100  # Lua tables, quotes within quotes
DEEPEST_HTML = 5_000  # unclosed tags pile up from post to post

LINE_TOO_LONG = Phrase(
    "{name}: line {line} is longer than {limit} characters, which no chat line is.",
    "{name} : la ligne {line} dépasse {limit} caractères, ce qu'aucune ligne de chat ne fait.",
)
FILE_TOO_LARGE = Phrase(
    "{name} is larger than {limit} MB, the limit for anything but the game's own log. "
    "Split it into smaller files.",
    "{name} dépasse {limit} Mo, la limite pour tout autre fichier que le journal du jeu. "
    "Découpez-le en fichiers plus petits.",
)
TOO_DEEP = Phrase(
    "{name} is nested more than {limit} levels deep: the file is probably damaged.",
    "{name} a plus de {limit} niveaux d'imbrication : le fichier est sans doute abîmé.",
)


def check_lines(lines: Sequence[str], name: str, first_line: int) -> None:
    for number, line in enumerate(lines, first_line):
        if len(line) > LONGEST_CHAT_LINE:
            raise InputError(LINE_TOO_LONG(name=name, line=number, limit=LONGEST_CHAT_LINE))


def check_block(data: bytes, name: str, first_line: int) -> None:
    """The same check, without cutting the block into lines unless a long one shows."""
    step = LONGEST_CHAT_LINE // 2
    if any(data.find(b"\n", at - step, at) < 0 for at in range(step, len(data), step)):
        check_lines(data.decode(errors="replace").replace("\r", "").split("\n"), name, first_line)


def file_too_large(name: str) -> InputError:
    return InputError(FILE_TOO_LARGE(name=name, limit=LARGEST_WHOLE_FILE // MEGABYTE))


def too_deep(name: str, limit: int = DEEPEST_NESTING) -> InputError:
    return InputError(TOO_DEEP(name=name, limit=limit))
