"""Who plays whom, with no word of the log: all that the rules know of the people at a table."""

from collections.abc import Collection, Sequence

from sel_audit.campaign import Campaign, Character
from sel_audit.events import HEAD, Act, Message, Transcript
from sel_audit.parsers.folding import fold

_NO_SHEET = Character()


class Roster:
    def __init__(self, campaign: Campaign, messages: Sequence[Message]) -> None:
        self._sheets = campaign.characters
        self.speakers = list(dict.fromkeys(m.speaker for m in messages if m.speaker))
        self._by_alias = {
            fold(alias): name
            for name, sheet in self._sheets.items()
            for alias in (*sheet.aliases, name)
        }
        named = {fold(name) for name in campaign.referees}
        self.referees = {speaker for speaker in self.speakers if fold(speaker) in named}
        players = {name: fold(sheet.player or "") for name, sheet in self._sheets.items()}
        self._played = {
            speaker: [name for name, player in players.items() if player == fold(speaker)]
            for speaker in self.speakers
        }

    @staticmethod
    def of(campaign: Campaign, transcript: Transcript) -> "Roster":
        """With the transcript's `referee` and `creature` acts."""
        roster = Roster(campaign, transcript.messages)
        roster.referees |= {act.actor for act in transcript.of_kind("referee") if act.actor}
        for act in transcript.of_kind("creature"):
            player = act.word("player") or act.at.speaker or roster.referee
            if act.actor and player and act.actor not in (player, *roster.played_by(player)):
                roster.add_creature(act.actor, player)
        return roster

    def acts(self, unsure: Collection[str] = ()) -> list[Act]:
        """What `of` needs to find the same people. `unsure` creatures may be others."""
        creatures = [
            Act(HEAD, "creature", name, figures={"player": speaker})
            for speaker, names in self._played.items()
            for name in names
            if not self.sheet(name).player
        ]
        return [Act(HEAD, "referee", name) for name in sorted(self.referees)] + [
            act.doubted("unsure") if act.actor in unsure else act for act in creatures
        ]

    def character(self, speaker: str) -> str:
        """The speaker's own character, by the name on its sheet."""
        if self._by_alias and (name := self._by_alias.get(fold(speaker))):
            return name
        played = self._played.get(speaker)
        return (
            played[0] if played and len(played) == 1 and speaker not in self.referees else speaker
        )

    def played_by(self, speaker: str) -> list[str]:
        """The characters that this speaker speaks and rolls for, besides their own."""
        return self._played.get(speaker, [])

    def add_creature(self, name: str, speaker: str) -> None:
        """A character that only the log names."""
        self._played.setdefault(speaker, []).append(name)

    def sheet(self, name: str) -> Character:
        return self._sheets.get(name, _NO_SHEET)

    @property
    def referee(self) -> str | None:
        return min(self.referees, default=None)
