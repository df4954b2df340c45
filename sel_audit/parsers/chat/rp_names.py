"""Total RP 3 shows speech under a roleplay name and rolls under the character's: ties the two."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from sel_audit.events import Channel, Message, Phrase, Text
from sel_audit.parsers.lexicon import words_of
from sel_audit.parsers.source import NEVER_PLAY, warn

TIED = Phrase(
    "{speaker} is taken to be {roller}, whose rolls follow their declarations. If not, give each "
    "character their aliases in the campaign file.",
    "{speaker} est identifié à {roller}, dont les jets suivent ses déclarations. Si c'est faux, "
    "donnez à chaque personnage ses alias dans le fichier de campagne.",
)

_FIRST_PERSON = re.compile(r"\b(?:je |j'|jte |I )", re.IGNORECASE)
_TABLE = (Channel.PARTY, Channel.RAID, Channel.INSTANCE, Channel.CHAT, Channel.SAY, Channel.EMOTE)
_ROLL_WITHIN = 6  # messages


def tie_to_rollers(messages: list[Message], warnings: list[Text]) -> list[Message]:
    """Renames the speakers who never roll after the rollers who never speak, where that is safe."""
    rollers = {m.speaker for m in messages if m.speaker and m.is_true_roll}
    speakers = {
        m.speaker for m in messages if m.speaker and m.channel not in (Channel.ROLL, *NEVER_PLAY)
    }
    silent, idle = rollers - speakers, speakers - rollers
    if not silent or not any(" " in speaker for speaker in idle):
        return messages
    ties = dict(_by_name(idle, silent))
    for speaker, roller in _by_play(messages, idle - set(ties), silent - set(ties.values())):
        ties[speaker] = roller
        warn(warnings, TIED(speaker=speaker, roller=roller))
    return [replace(m, speaker=ties[m.speaker]) if m.speaker in ties else m for m in messages]


def _by_name(speakers: set[str], rollers: set[str]) -> Iterator[tuple[str, str]]:
    """ "Dame Aude de Brume" is the roller Aude, unless that name fits someone else as well."""
    by_word = {" ".join(words_of(roller)): roller for roller in rollers}
    pairs = {(s, by_word[word]) for s in speakers for word in words_of(s) if word in by_word}
    uses = Counter(name for pair in pairs for name in pair)
    return (pair for pair in pairs if uses[pair[0]] == uses[pair[1]] == 1)


def _by_play(
    messages: list[Message], speakers: set[str], rollers: set[str]
) -> Iterator[tuple[str, str]]:
    """Pairs that the order of declarations and rolls makes far likelier than any other."""
    votes: Counter[tuple[str, str]] = Counter()
    naming: set[tuple[str, str]] = set()
    by_word = {" ".join(words_of(roller)): roller for roller in rollers}
    waiting: list[tuple[int, str]] = []
    for rank, message in enumerate(messages):
        name = message.speaker or ""
        if name in speakers and message.channel in _TABLE:
            # Whoever speaks of a roller by name is someone else: the referee, or the opponent.
            naming.update((name, by_word[w]) for w in words_of(message.text) if w in by_word)
            if _FIRST_PERSON.search(message.text) or message.channel is Channel.EMOTE:
                waiting = [entry for entry in waiting[-_ROLL_WITHIN:] if entry[1] != name] + [
                    (rank, name)
                ]
        elif name in rollers and message.is_true_roll:
            waiting = [entry for entry in waiting if rank - entry[0] <= _ROLL_WITHIN]
            if waiting:
                votes[waiting.pop(0)[1], name] += 1
    by_speaker: Counter[str] = Counter()
    by_roller: Counter[str] = Counter()
    likely = {pair: count for pair, count in votes.items() if pair not in naming}
    for (speaker, roller), count in likely.items():
        by_speaker[speaker] += count
        by_roller[roller] += count
    for (speaker, roller), count in likely.items():
        if 3 * count > 2 * max(by_speaker[speaker], by_roller[roller]):
            yield speaker, roller
