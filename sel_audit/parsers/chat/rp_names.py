"""Total RP 3 shows speech under a roleplay name and rolls under the character's: ties the two."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from sel_audit.events import Channel, Message, Phrase, Text
from sel_audit.parsers.folding import words_of
from sel_audit.parsers.source import NEVER_PLAY, warn

TIED = Phrase(
    "{speaker} is taken to be {roller}, whose rolls follow their declarations. If not, give each "
    "character their aliases in the campaign file.",
    "{speaker} est identifié à {roller}, dont les jets suivent ses déclarations. Si c'est faux, "
    "donnez à chaque personnage ses alias dans le fichier de campagne.",
)

_FIRST_PERSON = re.compile(r"\b(?:je |j'|jte |I )", re.IGNORECASE)
_GROUP = (Channel.PARTY, Channel.RAID, Channel.INSTANCE, Channel.CHAT)
_ALOUD = (Channel.SAY, Channel.EMOTE)  # where the game's own creatures speak too
_NO_SPEECH = NEVER_PLAY | {Channel.ROLL}
_ROLL_WITHIN = 6  # messages

_Pair = tuple[str, str]  # a speaker and a roller


def tie_to_rollers(messages: list[Message], warnings: list[Text]) -> list[Message]:
    """Renames the speakers who never roll after the rollers who never speak, where that is safe."""
    rollers = {m.speaker for m in messages if m.speaker and m.is_true_roll}
    speakers = {m.speaker for m in messages if m.speaker and m.channel not in _NO_SPEECH}
    silent, idle = rollers - speakers, speakers - rollers
    long_names = {speaker for speaker in idle if " " in speaker}
    if not silent or not idle:
        return messages
    ties = dict(ties_by_name(idle, silent))
    members = {m.speaker for m in messages if m.channel in _GROUP}
    # A one-word speaker is most likely the referee, unless others show that the add-on is on.
    candidates = (idle if long_names & members else long_names) - set(ties)
    for speaker, roller, votes in ties_by_play(messages, candidates, silent - set(ties.values())):
        if speaker in members or votes > 1:
            ties[speaker] = roller
            warn(warnings, TIED(speaker=speaker, roller=roller))
    return [replace(m, speaker=ties[m.speaker]) if m.speaker in ties else m for m in messages]


def ties_by_name(speakers: set[str], rollers: set[str]) -> Iterator[_Pair]:
    """Dame Aude de Brume is the roller Aude, and so is AUDE, unless a name fits two people."""
    by_word = _by_word(rollers)
    pairs = {(s, by_word[word]) for s in speakers for word in words_of(s) if word in by_word}
    uses = Counter(name for pair in pairs for name in pair)
    return (pair for pair in pairs if uses[pair[0]] == uses[pair[1]] == 1)


def ties_by_play(
    messages: list[Message], speakers: set[str], rollers: set[str]
) -> list[tuple[str, str, int]]:
    """The speakers whose declarations one roller's dice clearly answer, and how many times."""
    votes = _votes(messages, speakers, rollers)
    return [(*pair, votes[pair]) for pair in _clear_winners(votes)]


def _votes(messages: list[Message], speakers: set[str], rollers: set[str]) -> Counter[_Pair]:
    """How often each roller's die answers each speaker's own declaration."""
    votes: Counter[_Pair] = Counter()
    naming: set[_Pair] = set()
    by_word = _by_word(rollers)
    waiting: dict[str, int] = {}
    for rank, message in enumerate(messages):
        name = message.speaker or ""
        waiting = {who: since for who, since in waiting.items() if rank - since <= _ROLL_WITHIN}
        if name in speakers and message.channel in _GROUP + _ALOUD:
            naming.update((name, by_word[w]) for w in words_of(message.text) if w in by_word)
            if _FIRST_PERSON.search(message.text) or message.channel is Channel.EMOTE:
                waiting[name] = rank
        elif name in rollers and message.is_true_roll and waiting:
            first = next(iter(waiting))
            votes[first, name] += 1
            del waiting[first]
    # Whoever speaks of a roller by name is someone else: the referee, or the opponent.
    return Counter({pair: count for pair, count in votes.items() if pair not in naming})


def _clear_winners(votes: Counter[_Pair]) -> Iterator[_Pair]:
    """The pairs that hold more than two thirds of the votes of both their names."""
    totals: Counter[str] = Counter()
    for pair, count in votes.items():
        totals.update(dict.fromkeys(pair, count))
    return (pair for pair, n in votes.items() if all(3 * n > 2 * totals[name] for name in pair))


def _by_word(rollers: set[str]) -> dict[str, str]:
    return {" ".join(words_of(roller)): roller for roller in rollers}
