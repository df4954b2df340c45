"""How surely a line declares an action. Below FIRM, it is a reason for doubt in a transcript."""

from enum import IntEnum


class Sureness(IntEnum):
    TALK = 0  # asked, supposed or said of someone else: only a die can make it real
    UNLIKELY = 1  # among many unknown words
    NARRATED = 2  # in the story, outside any brackets
    LIKELY = 3
    FIRM = 4


REASONS = {
    Sureness.TALK: "aside",
    Sureness.UNLIKELY: "chatter",
    Sureness.NARRATED: "story",
    Sureness.LIKELY: "wordy",
}
