"""The checks that every game with dice shares: which roll counts, and was it a fair one."""

from collections.abc import Sequence

from sel_audit.events import Message, Phrase, Roll, Severity, Topic
from sel_audit.replay.journal import Journal

WRONG_DIE = Phrase(
    "{actor}'s {value} was rolled on {low}-{high}; the die due is 1-{faces}.",
    "Le {value} de {actor} a été tiré sur {low}-{high} ; le dé dû est 1-{faces}.",
)
MENDED_DIE = Phrase(
    "{actor} rolled on {low}-{high}, then again with the right die.",
    "{actor} a tiré sur {low}-{high}, puis a relancé avec le bon dé.",
)
FORGED = Phrase(
    "{actor}'s {value} is typed text dressed as a roll; the game did not roll it.",
    "Le {value} de {actor} est un texte tapé qui imite un jet ; le jeu ne l'a pas tiré.",
)
REROLL = Phrase(
    "{actor} rolled {first}, then {kept}, for one action, and kept the better roll without leave.",
    "{actor} a tiré {first} puis {kept} pour une seule action, et a gardé le meilleur jet sans "
    "autorisation.",
)
DOUBLE_ROLL = Phrase(
    "{actor} rolled twice for one action; the {kept} counts.",
    "{actor} a tiré deux fois pour une seule action ; le {kept} compte.",
)
FIRST_KEPT = Topic(
    "first_kept",
    "Did the table keep the first roll, rather than that of line {line}?",
    "La table a-t-elle gardé le premier jet, plutôt que celui de la ligne {line} ?",
)


def roll_of(message: Message) -> Roll:
    assert message.roll is not None
    return message.roll


def is_fair(message: Message, faces: int) -> bool:
    roll = roll_of(message)
    return message.is_true_roll and roll.low == 1 and roll.high == faces


def counting_roll(rolls: Sequence[Message], faces: int) -> Message:
    """Of the rolls made for one action, the one that should count: the first fair one."""
    return next((roll for roll in rolls if is_fair(roll, faces)), rolls[-1])


def check_rolls(
    journal: Journal,
    actor: str,
    rolls: Sequence[Message],
    faces: int,
    *,
    kept: Message | None = None,
    allowed: bool = False,
    round: int = 0,
) -> None:
    """Reports `wrong-die`, `forged-roll` and `reroll` for the rolls made for one action.

    `kept` is the roll that the table played, if the log shows it; `allowed`, leave to reroll.
    """
    due = counting_roll(rolls, faces)
    counted = kept or due
    roll = roll_of(counted)
    if not counted.is_true_roll:
        message = FORGED(actor=actor, value=roll.value)
        journal.report("forged-roll", actor, counted, message, round=round, evidence=rolls)
    elif not is_fair(counted, faces):
        message = WRONG_DIE(
            actor=actor, value=roll.value, low=roll.low, high=roll.high, faces=faces
        )
        journal.report("wrong-die", actor, counted, message, round=round, evidence=rolls)
    elif len(rolls) > 1:
        _check_extra_rolls(journal, actor, rolls, faces, kept, allowed, round)


def _check_extra_rolls(
    journal: Journal,
    actor: str,
    rolls: Sequence[Message],
    faces: int,
    kept: Message | None,
    allowed: bool,
    round: int,
) -> None:
    fair = [roll for roll in rolls if is_fair(roll, faces)]
    first, later = roll_of(fair[0]).value, kept or fair[-1]
    rule, at, severity, settle = "reroll", fair[-1], Severity.NOTE, None
    if len(fair) == 1:
        at = next(roll for roll in rolls if roll is not fair[0])
        if not at.is_true_roll:
            return
        rule, message = (
            "wrong-die",
            MENDED_DIE(actor=actor, low=roll_of(at).low, high=roll_of(at).high),
        )
    elif allowed or roll_of(later).value <= first:
        counted = later if allowed else kept or fair[0]
        message = DOUBLE_ROLL(actor=actor, kept=roll_of(counted).value)
    else:
        at, severity, settle = later, Severity.VIOLATION, None if kept else FIRST_KEPT(later)
        message = REROLL(actor=actor, first=first, kept=roll_of(later).value)
    journal.report(
        rule,
        actor,
        at,
        message,
        round=round,
        evidence=rolls,
        severity=severity,
        opens=[settle],
    )
