"""What a game offers to the rest of the program."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sel_audit.campaign import Campaign, Rulebook, Settings
from sel_audit.events import Check, FighterState, Message, Replay, Text, Transcript
from sel_audit.replay.lookout import RollTest
from sel_audit.replay.notation import Notation


@dataclass(frozen=True)
class Game:
    name: str
    title: Text
    rulebook: Rulebook
    checks: tuple[Check, ...]
    #: What a fighter in that state may do next.
    legal_moves: Callable[[FighterState, Settings], Sequence[Text]]
    #: The names and sheet values that the messages state, signatures included.
    draft: Callable[[Iterable[Message], Settings], Campaign]
    #: The acts that its transcripts may hold.
    notation: Callable[[Settings], Notation]
    #: Finds what may be fights in a source's messages and reads each, as they stream by.
    read: Callable[[Iterable[Message], Settings], Iterator[Transcript]]
    #: Plays a transcript whose words are blanked out. None if it holds no fight after all.
    judge: Callable[[Transcript, Settings], Replay | None]
    #: Folded words or phrases that only this game's tables use.
    hallmarks: tuple[str, ...] = ()
    #: Substrings that mark a chat fight played without visible dice.
    cues: tuple[str, ...] = ()
    #: Tells a fight's first dice from stray ones. Without it, all chat near any roll is read.
    lookout: Callable[[Settings], RollTest] | None = None

    def check(self, code: str) -> Check | None:
        return next((check for check in self.checks if check.code == code), None)
