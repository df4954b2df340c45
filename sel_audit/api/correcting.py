"""What the replay makes of a line that a referee corrects, so that a slip shows at once."""

from sel_audit.api.auditing import Reading, Request
from sel_audit.events import Fight, InputError, Message, Phrase, Text, join
from sel_audit.parsers.folding import fold
from sel_audit.parsers.source import Source
from sel_audit.reports.excerpt import Focus

NO_SUCH_FIGHTER = Phrase(
    '--actor: "{name}" is not in this fight. The fighters are: {known}.',
    "--actor : « {name} » n'est pas de ce combat. Les combattants sont : {known}.",
)
TAKEN_FOR = Phrase("It is now taken for: {reading}", "Elle vaut maintenant : {reading}")
NO_ACTION = Phrase(
    "It now plays no action ({used}). If it should, try plainer words, or --rules.",
    "Elle ne joue maintenant aucune action ({used}). S'il en fallait une, essayez des mots plus "
    "simples, ou --rules.",
)


def fighter_called(name: str, request: Request, source: Source, line: Message) -> str:
    """The name as the line's fight spells it; as given, if the line is in no fight."""
    fights = _fights_at(Reading(source, request, []), line)
    known = {fold(state.name): state.name for fight in fights for state in fight.fighters}
    if known and fold(name) not in known:
        raise InputError(NO_SUCH_FIGHTER(name=name, known=", ".join(known.values())))
    return known.get(fold(name), name)


def new_reading(request: Request, source: Source, line: Message) -> Text:
    reading = Reading(source, request, [])
    steps = [step for fight in _fights_at(reading, line) for step in fight.steps]
    if taken_for := [step.reading for step in steps if step.at.index == line.index]:
        return TAKEN_FOR(reading=join(taken_for, " · "))
    return NO_ACTION(used=reading.origin.used)


def _fights_at(reading: Reading, line: Message) -> list[Fight]:
    return list(filter(Focus(line=line.line, post=line.post).is_in, reading.fights))
