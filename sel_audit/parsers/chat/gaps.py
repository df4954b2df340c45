"""What a chat lacks. Each lack gets a warning, and a mark across which nothing is proved."""

import re
from collections.abc import Iterable, Iterator

from sel_audit.events import Channel, Message, Phrase, Text
from sel_audit.parsers.chat.line import Line, ends_as_roll
from sel_audit.parsers.folding import words_of
from sel_audit.parsers.source import NEVER_PLAY, warn

HIDDEN_CHAT = Phrase(
    "Line {line}: the game hid this chat from the add-on. The game's own log (/chatlog) has it.",
    "Ligne {line} : le jeu a caché ce passage à l'add-on. Voyez le journal du jeu (/chatlog).",
)
TRP3_DICE = Phrase(
    "Line {line}: Total RP 3's dice (/trp3 roll) were not read. They are drawn on the player's own "
    "computer, so they prove nothing. Roll with /roll.",
    "Ligne {line} : les dés de Total RP 3 (/trp3 roll) n'ont pas été lus. Tirés sur l'ordinateur "
    "du joueur, ils ne prouvent rien. Lancez les dés avec /roll.",
)
DICEMASTER = Phrase(
    "Line {line}: DiceMaster's summary of a roll was not read. The game's own log (/chatlog) has "
    "the true dice.",
    "Ligne {line} : le résumé d'un jet par DiceMaster n'a pas été lu. Les vrais dés sont dans le "
    "journal du jeu (/chatlog).",
)
UNREAD_ROLL = Phrase(
    "Line {line} looks like a roll, but was not understood. Give the game's own log (/chatlog), or "
    "write it as “Name obtient un 12 (1-20).”",
    "La ligne {line} ressemble à un jet, mais n'a pas été comprise. Donnez le journal du jeu "
    "(/chatlog), ou écrivez-la « Nom obtient un 12 (1-20). »",
)
NO_SPEECH = Phrase(
    "{name} holds dice, but no speech that could be read, so no action is known. Copy the group's "
    "chat with them (in Elephant, each tab), or give the game's own log (/chatlog).",
    "{name} contient des dés, mais aucune parole lisible : aucune action n'est connue. Copiez "
    "le chat du groupe (dans Elephant, chaque onglet), ou donnez le journal du jeu (/chatlog).",
)
NO_ROLLER_SPEAKS = Phrase(
    "{name}: none of those who roll ({roller}…) speaks under that name, so no action is tied to a "
    "die. Give each character their aliases in the campaign file, or give the game's own log.",
    "{name} : aucun de ceux qui lancent les dés ({roller}…) ne parle sous ce nom, donc aucune "
    "action n'est liée à un dé. Donnez à chaque personnage ses alias dans le fichier de campagne, "
    "ou donnez le journal du jeu.",
)
NO_DICE = Phrase(
    "{name} holds speech, but no roll. Dice are system messages: copy those too (in Elephant, the "
    "system tab), or give the game's own log (/chatlog).",
    "{name} contient des paroles, mais aucun jet. Les dés sont des messages système : copiez-les "
    "aussi (dans Elephant, l'onglet système), ou donnez le journal du jeu (/chatlog).",
)

_HIDDEN = re.compile(r"(?:\[[^\[\]]{1,30}\] ?)*(?:(?:\(\.\.\.\)|\(…\)|\?\?\?)[ :]*)+")
_RUN = 3  # lines
_SECRET = "<SECRET>"
_TRP3 = re.compile(
    r"\W{0,4}(?:Lancer de|Rolled|(?P<name>[^:]{1,80}?) (?:a lancé|rolled)) \d+x ?d\d.{0,40}\d\.?$"
)
_DICEMASTER = re.compile(
    r"(?:\([^()]{1,40}\) )?(?P<name>[^:()]{1,80}?) rolls? \d[^()]{0,200}\(\d*[dD]\d[^()]{0,20}\)$"
)
_FEWEST = 4  # dice or lines of speech, before the lack of the other is worth a word
_ECHO_WITHIN = 6  # lines


def mark(lines: list[Line], warnings: list[Text]) -> None:
    """Turns the hidden lines of a paste, and the dice that are not read, into gaps."""
    players = _words({line.speaker for line in lines if line.roll or line.is_table_talk})
    hidden = set(_hidden(lines))
    causes: set[Phrase] = set()
    for rank, line in enumerate(lines):
        cause, is_gap = None, True
        if rank in hidden:
            cause = HIDDEN_CHAT
        elif line.channel not in (None, Channel.SYSTEM):
            continue
        elif dice := _TRP3.match(line.text):
            cause = TRP3_DICE
            is_gap = not dice["name"] or not players.isdisjoint(words_of(dice["name"]))
        elif dice := _DICEMASTER.match(line.text):
            before = lines[max(rank - _ECHO_WITHIN, 0) : rank]
            is_echo = any(one.roll and dice["name"] in (one.speaker, "You") for one in before)
            cause = None if is_echo else DICEMASTER
            line.channel = Channel.SYSTEM
        elif ends_as_roll(line.text) and re.search(r"\d\.? ?\(", line.text[-30:]):
            cause = UNREAD_ROLL
        if cause is None:
            continue
        if cause not in causes:
            warn(warnings, cause(line=line.number))
        causes.add(cause)
        line.channel = Channel.SYSTEM
        if is_gap:
            line.hide()


def _hidden(lines: list[Line]) -> Iterator[int]:
    """A player may well type "???" once, but not line after line."""
    blank = {rank for rank, line in enumerate(lines) if _HIDDEN.fullmatch(line.text)}
    for rank, line in enumerate(lines):
        if _SECRET in line.text or (rank in blank and line.speaker in (None, "???")):
            yield rank
        elif rank in blank and blank.issuperset(run := range(rank, rank + _RUN)):
            yield from run


def one_sided(
    messages: Iterable[Message], name: str, warnings: list[Text], *, whole: bool = True
) -> Iterator[Message]:
    """Passes them on, then warns if they were all dice or, being the `whole` file, all speech."""
    dice = speech = gaps = 0
    rollers: set[str | None] = set()
    speakers: set[str | None] = set()
    for message in messages:
        if message.channel is Channel.ROLL:
            dice += 1
            rollers.add(message.speaker)
        elif message.channel is Channel.GAP:
            gaps += 1
        elif message.channel not in NEVER_PLAY:
            speech += 1
            speakers.add(message.speaker)
        yield message
    if dice >= _FEWEST and not speech:
        warn(warnings, NO_SPEECH(name=name))
    elif whole and speech >= _FEWEST and not dice and not gaps:
        warn(warnings, NO_DICE(name=name))
    elif whole and dice >= _FEWEST and _words(rollers).isdisjoint(_words(speakers)):
        warn(warnings, NO_ROLLER_SPEAKS(name=name, roller=min(filter(None, rollers), default="")))


def _words(names: set[str | None]) -> set[str]:
    return {word for name in names for word in words_of(name or "")}
