"""typer's usage errors, which speak English only, as one message in both languages."""

from difflib import get_close_matches
from typing import Any

from sel_audit.cli.help import label_of
from sel_audit.events import Phrase, Text, verbatim

SEE_HELP = Phrase("{problem} See `{command} --help`.", "{problem} Voir `{command} --help`.")
MISSING = Phrase("{what} is missing.", "Il manque {what}.")
BAD_VALUE = Phrase("Wrong value for {what}.", "Valeur incorrecte pour {what}.")
NO_SUCH_FLAG = Phrase("There is no option {flag}.", "Il n'y a pas d'option {flag}.")
NEAR_FLAG = Phrase(
    "There is no option {flag}. Did you mean {nearest}?",
    "Il n'y a pas d'option {flag}. Vouliez-vous dire {nearest} ?",
)
NEEDS_VALUE = Phrase("{flag} needs a value.", "{flag} demande une valeur.")
TOO_MANY = Phrase(
    "Too many arguments; a name with spaces needs quotes.",
    "Trop d'arguments ; un nom qui contient des espaces s'écrit entre guillemets.",
)


def usage_text(error: Any) -> Text:
    command = error.ctx.command_path if getattr(error, "ctx", None) else "sel-audit"
    return SEE_HELP(problem=_problem(error), command=command)


def _problem(error: Any) -> Text:
    # typer does not export these classes, so they go by name.
    match type(error).__name__:
        case "MissingParameter":
            return MISSING(what=label_of(error.param))
        case "BadParameter" if error.param:
            return BAD_VALUE(what=label_of(error.param))
        case "NoSuchOption":
            flag = error.option_name
            nearest = get_close_matches(flag, error.possibilities or (), n=1)
            return NEAR_FLAG(flag=flag, nearest=nearest[0]) if nearest else NO_SUCH_FLAG(flag=flag)
        case "BadOptionUsage" if "requires" in str(error):
            return NEEDS_VALUE(flag=error.option_name)
    return TOO_MANY() if "extra argument" in str(error) else verbatim(error)
