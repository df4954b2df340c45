"""Who speaks for whom in one fight, and the sheets that they state."""

from sel_audit.campaign import Settings
from sel_audit.events import DIE, READER, Act, Transcript
from sel_audit.replay.roster import Roster

_LOOSE = ("value", "bonus", "loss")


class Seats:
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self.roster = roster = Roster.of(settings.campaign, transcript)
        self._stated: dict[tuple[str | None, str], Act] = {}
        begun = False  # until then, a value that is typed again replaces the first
        for act in transcript.acts:
            begun |= act.kind in (DIE, "round")
            for role in act.figures if act.kind == "sheet" else ():
                replaces = not begun and act.doubts.get(role) != "guessed"
                if replaces or (act.actor, role) not in self._stated:
                    self._stated[act.actor, role] = act
        self._doubt_retouched(transcript)
        self._present = {name for act in transcript.acts for name in (act.actor, *act.targets)}
        self._plays = {speaker: self._played(speaker) for speaker in roster.speakers}
        for act in transcript.of_kind(DIE):  # a transcript may name whom a die is for
            mine = self._plays.get(act.at.speaker or "", [])
            if act.actor and act.actor not in (*mine, act.at.speaker):
                mine.append(act.actor)
        self.creatures = {name for speaker in roster.referees for name in self.plays(speaker)}

    def _doubt_retouched(self, transcript: Transcript) -> None:
        """A loose figure or a second thought, just after a sheet, may change any of it."""
        loose = {
            (act.at.speaker, act.at.index)
            for act in transcript.of_kind("states", "take_back")
            if act.kind == "take_back" or not act.figures.keys().isdisjoint(_LOOSE)
        }
        for (name, role), act in self._stated.items():
            if act.by == READER and any(
                (act.at.speaker, act.at.index + n) in loose for n in (1, 2)
            ):
                self._stated[name, role] = act.doubted("retouched", role)

    def _played(self, speaker: str) -> list[str]:
        others = self.roster.played_by(speaker)
        if speaker not in self.roster.referees:
            return list(dict.fromkeys([self.roster.character(speaker), *others]))
        return [name for name in others if name in self._present] or list(others)

    def plays(self, speaker: str | None) -> list[str]:
        return self._plays.get(speaker or "") or [speaker or ""]

    def is_referee(self, speaker: str | None) -> bool:
        return speaker in self.roster.referees

    def author(self, act: Act, about: str | None = None) -> str:
        """Who answers for a statement: the character that it is `about`, if its speaker's."""
        speaker = act.at.speaker or ""
        return about if about and about in self.plays(speaker) else self.roster.character(speaker)

    def source(self, name: str, role: str) -> Act | None:
        return self._stated.get((name, role))

    def is_many(self, name: str) -> bool:
        """A referee who names no creature may be playing any number."""
        return self.source(name, "many") is not None or self.is_referee(name)
