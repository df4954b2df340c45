"""What a file with no fight does hold."""

from collections import Counter

from sel_audit.events import Phrase, Text, join
from sel_audit.parsers.source import Source
from sel_audit.reports.wording import FIGHTS, Plural

NO_FIGHT = Phrase(
    "No fight found in {source}. It holds {lines} from {speakers}, and {rolls}.",
    "Aucun combat trouvé dans {source}. On y lit {lines} de {speakers}, et {rolls}.",
)
NONE_IN_PERIOD = Phrase(
    "No fight in that period; {source} has {fights} at other dates.",
    "Aucun combat dans cette période ; {source} compte {fights} à d'autres dates.",
)
LINES = Plural(Phrase("{n} line", "{n} ligne"), Phrase("{n} lines", "{n} lignes"))
SPEAKERS = Plural(Phrase("{n} speaker", "{n} personne"), Phrase("{n} speakers", "{n} personnes"))
ROLLS = Plural(Phrase("{n} roll", "{n} jet de dé"), Phrase("{n} rolls", "{n} jets de dés"))
ON_DIE = Phrase("{n} on {low}-{high}", "{n} sur {low}-{high}")


def no_fight_text(source: Source, found: int) -> Text:
    """`found` counts the fights that the dates left out."""
    if found:
        return NONE_IN_PERIOD(source=source.name, fights=FIGHTS(found))
    speakers: Counter[str | None] = Counter()
    dice: Counter[tuple[int, int]] = Counter()
    for message in source.messages():
        speakers[message.speaker] += 1
        if message.roll and message.is_true_roll:
            dice[message.roll.low, message.roll.high] += 1
    kinds = [ON_DIE(n=n, low=low, high=high) for (low, high), n in dice.most_common(4)]
    rolls = ROLLS(dice.total())
    return NO_FIGHT(
        source=source.name,
        lines=LINES(speakers.total()),
        speakers=SPEAKERS(len(speakers.keys() - {None})),
        rolls=join([rolls, " (", join(kinds), ")"], "") if kinds else rolls,
    )
