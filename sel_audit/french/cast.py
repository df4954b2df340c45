"""Who is who: characters, their aliases, who speaks for them, and the referee."""

import re
from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy

from msgspec.structs import replace
from rapidfuzz import process
from rapidfuzz.distance import OSA

from sel_audit.campaign import Campaign
from sel_audit.events import Channel, Message
from sel_audit.french.lexicon import Names
from sel_audit.parsers.folding import fold
from sel_audit.replay.roster import Roster

_TITLE = r"(?:mj|gm|arbitre|maitre(?:sse)? d[ue] jeu)"
_CALLS_SELF_REFEREE = re.compile(
    rf"\b(?:moi (?:qui (?:fais |suis |serai )?)?(?:le |la |l'? ?)?|j'? ?|ici (?:votre |le |l')"
    rf"|je (?:suis|serai|fais|ferai) (?:votre |ton |le |la |l'? ?)?|(?:mot|note) d[ue] (?:l')?"
    rf"|en tant qu[e'] ?)(?:{_TITLE}|masterise|mjte)\b"
    rf"|\bje (?:maitrise|masterise) (?:ce|la|le)\b|\bje masterise\b"
    rf"|\b{_TITLE}(?: ce soir)?,? c'? ?est moi\b|^\W*{_TITLE} ?[:\])]|\bvotre {_TITLE}\b"
)
_HINTS = ("mj", "gm", "arbitr", "maitr", "maîtr", "masteri")
_INNER_NAME = re.compile(r"(?:^|(?<=[a-z]))[A-Z][a-zà-ÿ]{3,}(?=[\d_]*$)")
_SHORTEST_TYPO = 6


class Cast(Roster):
    """With the names that the table's words give them."""

    def __init__(self, campaign: Campaign, messages: Sequence[Message]) -> None:
        super().__init__(campaign, messages)
        if not self.referees:
            self.referees = set(_called_referee(messages, self.speakers))
        own = {self.character(speaker): _handles(speaker) for speaker in self.speakers}
        self.names = Names(own | {name: sheet.aliases for name, sheet in self._sheets.items()})
        for roller in {message.speaker for message in messages if message.roll}:
            self.names.add_initial(self.character(roller or ""))

    def with_referees(self, referees: set[str]) -> "Cast":
        """A copy for one fight, to which its own creatures can be added."""
        cast = deepcopy(self, {id(self._sheets): self._sheets})
        cast.referees = referees
        return cast

    def add_creature(self, name: str, speaker: str) -> None:
        super().add_creature(name, speaker)
        self.names.add(name, name)

    def allow_typos(self, words: Iterable[str]) -> None:
        """An unknown word that is one slip from a name stands for it: "mommie", "lofficier"."""
        creatures = (name for speaker in self.speakers for name in self.played_by(speaker))
        names = {fold(name): name for name in (*map(self.character, self.speakers), *creatures)}
        for word in (word for word in words if len(word) >= _SHORTEST_TYPO):
            near = process.extractOne(word, list(names), scorer=OSA.distance, score_cutoff=1)
            if near and (near[0][0] == word[0] or word[0] in "ld") and len(near[0]) > 4:
                self.names.add(names[near[0]], word)

    def has_sheet(self, name: str) -> bool:
        return name in self._sheets

    def leave_to_referee(self, named: Collection[str]) -> None:
        """The referee plays whoever nobody else does, and may name them in either number."""
        absent = set(named) - {self.character(speaker) for speaker in self.speakers}
        for name, sheet in self._sheets.items():
            if self.referee and name in absent and not sheet.player and sheet.side != "patrol":
                self.add_creature(name, self.referee)
        for name in (name for referee in sorted(self.referees) for name in self.played_by(referee)):
            other = name[:-1] if name.endswith("s") else name + "s"
            if other not in self._sheets:
                self.names.add(name, other)


def _handles(account: str) -> tuple[str, ...]:
    """The name inside an account's: "GrosKuma", "xKaitox"."""
    inner = _INNER_NAME.findall(re.sub(r"^x+X?_?(?=[A-Z])(.*?)_?X?x*$", r"\1", account))
    return tuple(name for name in inner if name != account)


def under_one_name(campaign: Campaign, messages: Sequence[Message]) -> Sequence[Message]:
    """Someone who talks under an alias and rolls under their own name is one speaker."""
    sheets = campaign.characters.items()
    owners = {fold(alias): name for name, sheet in sheets for alias in (*sheet.aliases, name)}
    rollers = {m.speaker for m in messages if m.roll and m.speaker}
    dice_name = {owners[fold(roller)]: roller for roller in rollers if fold(roller) in owners}
    renamed = {
        speaker: dice_name[owner]
        for speaker in {m.speaker for m in messages if m.speaker} - rollers
        if (owner := owners.get(fold(speaker), "")) in dice_name
    }
    return [replace(m, speaker=renamed[m.speaker]) if m.speaker in renamed else m for m in messages]


def _called_referee(messages: Sequence[Message], speakers: Sequence[str]) -> Iterable[str]:
    """Those who call themselves the referee, or whom another speaker calls so."""
    said = " ".join([message.text for message in messages]).lower()
    hints = [hint for hint in _HINTS if hint in said]
    for message in messages if hints else ():
        if not message.speaker or message.channel is Channel.EMOTE:
            continue
        if not any(map(message.text.lower().__contains__, hints)):
            continue
        text = fold(message.text).replace("’", "'")
        if _CALLS_SELF_REFEREE.search(text):
            yield message.speaker
        for speaker in speakers:
            name = re.escape(fold(speaker))
            called = (
                rf"\b{name},? (?:qui |est |sera |fait |fera )?(?:notre |le |la |l')?{_TITLE}\b"
                rf"|\b(?:{_TITLE} ?(?::|c'? ?est)|arbitre par) ?{name}\b"
            )
            if fold(speaker) in text and re.search(called, text):
                yield speaker
