"""What a game offers to the rest of the program."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sel_audit.campaign import Campaign, Rulebook, Settings
from sel_audit.events import Check, FighterState, Message, Replay, Text, Transcript
from sel_audit.replay.lookout import RollTest
from sel_audit.replay.notation import Notation, notation_of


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
    notation: Callable[[Settings], Notation] = lambda _: notation_of("sel_audit.replay")
    #: Finds what may be fights in a source's messages and reads each, as they stream by.
    read: Callable[[Iterable[Message], Settings], Iterator[Transcript]] = lambda *_: iter(())
    #: Plays a transcript whose words are blanked out. None if it holds no fight after all.
    judge: Callable[[Transcript, Settings], Replay | None] = lambda *_: None
    #: Reads and judges at once, in a game that makes no transcript.
    replay: Callable[[Iterable[Message], Settings], Iterator[Replay]] | None = None
    #: Folded words or phrases that only this game's tables use.
    hallmarks: tuple[str, ...] = ()
    #: Substrings that mark a chat fight played without visible dice.
    cues: tuple[str, ...] = ()
    #: Tells a fight's first dice from stray ones. Without it, all chat near any roll is read.
    lookout: Callable[[Settings], RollTest] | None = None

    def check(self, code: str) -> Check | None:
        return next((check for check in self.checks if check.code == code), None)
