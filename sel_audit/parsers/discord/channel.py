"""A channel's messages as play: each die goes to whoever rolled it, and only a bot's are true."""

from collections import Counter
from datetime import datetime, timedelta

from msgspec.structs import replace

from sel_audit.events import Channel, Message, Phrase, Roll, Text
from sel_audit.parsers.chat.rp_names import TIED, ties_by_name, ties_by_play
from sel_audit.parsers.discord import bots, speech
from sel_audit.parsers.discord.authors import Authors, Kind
from sel_audit.parsers.discord.record import Sent, plain_name
from sel_audit.parsers.source import warn

UNREAD_DICE = Phrase(
    "Line {line}: this answer of {author} was not read. Only plain rolls that show each die are, "
    "such as 1d100, from Avrae, Dice Maiden, Rollem or Dicelette.",
    "Ligne {line} : cette réponse de {author} n'a pas été lue. Seuls le sont les jets simples qui "
    "montrent chaque dé, comme 1d100, d'Avrae, Dice Maiden, Rollem ou Dicelette.",
)
NO_ROLLER = Phrase(
    "Line {line}: the file does not say for whom {author} rolled, so this die was not read. "
    "Export the channel as JSON.",
    "Ligne {line} : le fichier ne dit pas pour qui {author} a lancé ce dé, qui n'a pas été lu. "
    "Exportez le salon en JSON.",
)
IMITATION = Phrase(
    "Line {line} looks like a roll, but {author} wrote it, and is not the dice bot. It is no roll.",
    "La ligne {line} ressemble à un jet, mais elle vient de {author}, qui n'est pas le robot de "
    "dés. Ce n'est pas un jet.",
)
EDITED = Phrase(
    "Line {line}: {author} edited this message, and may have seen the dice first. Discord keeps "
    "only its last text: ask the table what it said.",
    "Ligne {line} : {author} a modifié ce message, peut-être après avoir vu les dés. Discord ne "
    "garde que le dernier texte : demandez à la table ce qu'il disait.",
)
SILENT = Phrase(
    "{roller} rolls, but nobody speaks under that name. Export the channel as JSON, or give the "
    "character their aliases in the campaign file.",
    "{roller} lance des dés, mais personne ne parle sous ce nom. Exportez le salon en JSON, ou "
    "donnez au personnage ses alias dans le fichier de campagne.",
)
NO_DICE = Phrase(
    "{name} holds no roll of Avrae, Dice Maiden, Rollem or Dicelette. Export the channel where the "
    "dice are: Dicelette may move them to a thread.",
    "{name} ne contient aucun jet d'Avrae, Dice Maiden, Rollem ou Dicelette. Exportez le salon où "
    "sont les dés : Dicelette les déplace parfois dans un fil.",
)

_SPEECH = (Channel.CHAT, Channel.EMOTE)
_COMMAND_WITHIN = 8  # messages before the bot's answer
_PROXY_DELAY = timedelta(minutes=1)


def read(sent: list[Sent], name: str, warnings: list[Text], *, merged: bool) -> list[Message]:
    """In a `merged` format, one `Sent` may hold several messages."""
    reader = _Reader(sent, warnings, merged)
    messages = _tied(reader.read(), reader.characters, reader.played_by, warnings)
    if not any(message.channel in (Channel.ROLL, Channel.GAP) for message in messages):
        warn(warnings, NO_DICE(name=name))
    return [replace(message, index=index) for index, message in enumerate(messages, 1)]


class _Reader:
    def __init__(self, sent: list[Sent], warnings: list[Text], merged: bool) -> None:
        self._sent = sent
        self._warnings = warnings
        self._results = [bots.results(one.rows, one_message=not merged) for one in sent]
        self._authors = Authors(sent, list(map(bool, self._results)))
        self._by_id = {one.id: one for one in sent if one.id}
        self._messages: list[Message] = []
        self._asked: list[tuple[int, str, str]] = []  # commands: rank, by whom, the first die
        self._thrown: set[Roll] = set()
        self._has_spoken: set[str] = set()  # since their last die
        self.characters = {u.name for u, k in self._authors.kinds.items() if k is Kind.CHARACTER}
        self.played_by: dict[str, str] = {}  # a character's player, or an account's nickname

    def read(self) -> list[Message]:
        next_die = self._next_dice()
        for rank, one in enumerate(self._sent):
            kind = self._authors.kinds[one.author]
            if kind is Kind.DICE_BOT:
                self._dice(rank, one)
            elif not (one.is_notice or kind is Kind.OTHER_BOT or self._is_proxied(rank, one)):
                self._speech(rank, one)
                die = next_die[rank]
                if (
                    one.is_edited
                    and die
                    and not (one.edited and die.time and one.edited < die.time)
                ):
                    self._gap(one, one.line + len(one.rows) - 1, EDITED)
        return self._messages

    def _next_dice(self) -> list[Sent | None]:
        following: list[Sent | None] = [None]
        for one, results in zip(self._sent[:0:-1], self._results[:0:-1], strict=True):
            is_roll = results and self._authors.kinds[one.author] is Kind.DICE_BOT
            following.append(one if is_roll else following[-1])
        return following[::-1]

    def _add(
        self, one: Sent, line: int, channel: Channel, who: str, text: str, roll: Roll | None = None
    ) -> None:
        self._messages.append(Message(0, line, channel, who or None, text, one.time, roll))

    def _gap(self, one: Sent, line: int, cause: Phrase) -> None:
        warn(self._warnings, cause(line=line, author=self._authors.name_of(one.author)))
        self._add(one, line, Channel.GAP, "", "")

    def _is_proxied(self, rank: int, one: Sent) -> bool:
        """Whether a webhook posted it again as a character, and the original was not deleted."""
        after = self._sent[min(rank + 1, len(self._sent) - 1)]
        kinds = self._authors.kinds[one.author], self._authors.kinds[after.author]
        delay = (after.time or datetime.min) - (one.time or datetime.min)
        if kinds != (Kind.PLAYER, Kind.CHARACTER) or delay > _PROXY_DELAY:
            return False
        typed, posted = ("\n".join(each.rows).strip() for each in (one, after))
        trigger = len(typed) - len(posted)  # what the player typed to choose the character
        if not (posted and posted in typed and 0 < trigger <= len(after.author.name) + 4):
            return False
        self.played_by[after.author.name] = self._authors.name_of(one.author)
        return True

    def _speech(self, rank: int, one: Sent) -> None:
        speaker = self._authors.name_of(one.author)
        typed = {result.rank: result for result in self._results[rank] if result.rolls}
        for row, channel, text in speech.spoken(one.rows, speaker, self._authors.name_of_id):
            line, result = one.line + row, typed.get(row)
            if result and channel is not Channel.QUOTE:
                self._imitation(one, line, speaker, result)
            elif typed and bots.is_frame(one.rows[row]):
                self._add(one, line, Channel.QUOTE, speaker, text)
            else:
                self._add(one, line, channel, "" if channel is Channel.SYSTEM else speaker, text)
                if channel in _SPEECH:
                    self._has_spoken.add(speaker)
                if (channel is Channel.SYSTEM or "[" in text) and (die := bots.DIE.search(text)):
                    self._asked.append((rank, speaker, die[2]))

    def _imitation(self, one: Sent, line: int, speaker: str, result: bots.Result) -> None:
        """Anyone may copy a true result. Only one's own, never thrown, is passed off as a roll."""
        is_copy = self._thrown.issuperset(result.rolls)
        is_own = self._named(one, result) in ("", speaker) and not bots.NAMES.match(speaker)
        if not is_copy:
            warn(self._warnings, IMITATION(line=line, author=speaker))
        if is_own and not is_copy:
            for roll in result.rolls:
                self._add(one, line, Channel.CHAT, speaker, result.text, roll)
        else:
            self._add(one, line, Channel.QUOTE, speaker, result.text)

    def _dice(self, rank: int, one: Sent) -> None:
        text = "".join(one.rows).strip()
        is_error = text.lower().lstrip("*❌ ").startswith(("error", "erreur"))
        may_be_dice = one.has_embed or not text or bots.DIE.search(text)
        if may_be_dice and not (self._results[rank] or is_error):
            self._gap(one, one.line, UNREAD_DICE)
        for result in self._results[rank]:
            line = one.line + result.rank
            roller = self._roller(rank, one, result)
            if not result.rolls or not roller:
                self._gap(one, line, NO_ROLLER if result.rolls else UNREAD_DICE)
                continue
            # A label repeats the declaration, if there was one.
            if result.label and roller not in self._has_spoken:
                self._add(one, line, Channel.CHAT, roller, result.label)
            for roll in result.rolls:
                self._add(one, line, Channel.ROLL, roller, result.text, roll)
            self._thrown.update(result.rolls)
            self._has_spoken.discard(roller)

    def _roller(self, rank: int, one: Sent, result: bots.Result) -> str:
        named, asker = self._named(one, result), self._asker(rank, result)
        if result.character in self.characters and named:
            self.played_by[result.character] = named
        if one.caller and not (named and result.named[0] in "@<"):
            return self._authors.name_of(one.caller)
        if named:
            return named
        if replied := self._by_id.get(one.reply_to):
            return self._authors.name_of(replied.author)
        return self._authors.name_of(one.mentions[0]) if one.mentions else asker

    def _named(self, one: Sent, result: bots.Result) -> str:
        if not result.named:
            return ""
        written = plain_name(result.named.removeprefix("@"))
        id_ = result.named.strip("<@!>")
        for user in one.mentions:
            if id_ == user.id or written in (user.name, user.account):
                return self._authors.name_of(user)
        for user in one.mentions:  # what looked like an aside was the end of the nickname
            if user.name.startswith(f"{written} "):
                return self._authors.name_of(user)
        return self._authors.name_of_id(id_) if result.named.startswith("<@") else written

    def _asker(self, rank: int, result: bots.Result) -> str:
        """Who typed the oldest command for that die: a bot answers in order."""
        die = bots.DIE.search(result.text.rpartition("', ")[2])
        recent = [asked for asked in self._asked if rank - asked[0] <= _COMMAND_WITHIN]
        waiting = [asked for asked in recent if die and asked[2] == die[2]]
        self._asked = [asked for asked in recent if asked not in waiting[:1]][-_COMMAND_WITHIN:]
        return waiting[0][1] if waiting else ""


def _tied(
    messages: list[Message], characters: set[str], played_by: dict[str, str], warnings: list[Text]
) -> list[Message]:
    """Speech may be under an account or a character, and dice under a nickname."""
    rollers = {m.speaker for m in messages if m.speaker and m.is_true_roll}
    speakers = {m.speaker for m in messages if m.speaker and m.channel in _SPEECH}
    idle = speakers - rollers
    ties = {name: player for name, player in played_by.items() if name in idle}
    names = dict(ties_by_name(idle - set(ties), rollers - speakers - set(ties.values())))
    free = rollers - set(ties.values()) - set(names.values())
    # A character's player may well speak too, out of character.
    for candidates, among in ((idle & characters, free), (idle - characters, free - speakers)):
        untied = candidates - set(ties) - set(names)
        for speaker, roller, votes in ties_by_play(messages, untied, among - set(ties.values())):
            if votes > 1:
                ties[speaker] = roller
                warn(warnings, TIED(speaker=speaker, roller=roller))
    roles = Counter(ties.values())
    for speaker, roller in ties.items():
        if speaker not in characters:
            names[speaker] = roller
        elif roles[roller] == 1:
            names[roller] = speaker  # the others call them by the character's name
    heard = {names.get(speaker, speaker) for speaker in speakers}
    for roller in sorted(rollers):
        if names.get(roller, roller) not in heard:
            warn(warnings, SILENT(roller=roller))
    return [replace(m, speaker=names[m.speaker]) if m.speaker in names else m for m in messages]
