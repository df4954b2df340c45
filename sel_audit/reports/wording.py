"""The words that the terminal, the page and the forum post have in common."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sel_audit.events import (
    Change,
    Channel,
    Fight,
    FighterState,
    Finding,
    Message,
    Phrase,
    RollUse,
    Ruling,
    Severity,
    Status,
    Text,
    join,
    verbatim,
)
from sel_audit.replay.game import Game


@dataclass(frozen=True)
class Plural:
    one: Phrase
    many: Phrase

    def __call__(self, n: int, **values: object) -> Text:
        if n == 0:  # singular in French only
            return Phrase(self.many.en, self.one.fr)(n=n, **values)
        return (self.one if n == 1 else self.many)(n=n, **values)


SEVERITIES = {
    Severity.VIOLATION: Phrase("violation", "infraction"),
    Severity.DOUBT: Phrase("doubt", "doute"),
    Severity.NOTE: Phrase("note", "remarque"),
}
DECISIONS = {
    Status.OPEN: Phrase("Not ruled on yet", "Pas encore de décision"),
    Status.UPHELD: Phrase("Upheld", "Faute retenue"),
    Status.DISMISSED: Phrase("Dismissed", "Classé sans suite"),
}
RESOURCES = {
    "pa": Phrase("PA", "PA"),
    "hp": Phrase("HP", "PV"),
    "mana": Phrase("mana", "mana"),
    "fatigue": Phrase("fatigue", "fatigue"),
}
DISMISSED = Phrase("dismissed", "sans suite")
LABELLED = Phrase("{label}: {text}", "{label} : {text}")
BY = Phrase("{what} by {name}", "{what} par {name}")
DAY = Phrase("{time:%Y-%m-%d}", "{time:%d/%m/%Y}")
MOMENT = Phrase("{time:%Y-%m-%d %H:%M}", "{time:%d/%m/%Y %H:%M}")
FIGHT = Phrase("Fight {number}", "Combat {number}")
LAST_FIGHT = Phrase("Last fight", "Dernier combat")
FIGHTS = Plural(Phrase("{n} fight", "{n} combat"), Phrase("{n} fights", "{n} combats"))
ROUND = Phrase("Round {number}", "Tour {number}")
BEFORE_ROUND_ONE = Phrase("Opening", "Ouverture")
ROUNDS = Plural(Phrase("{n} round", "{n} tour"), Phrase("{n} rounds", "{n} tours"))
LINES = Phrase("lines {first}-{last}", "lignes {first}-{last}")
POSTS = Phrase("posts {first}-{last}", "messages {first}-{last}")
WINNER = Phrase("winner: {name}", "vainqueur : {name}")
REFEREE = Phrase("referee: {name}", "arbitre : {name}")
ROLLS = Phrase("{name} rolls {value} ({low}-{high})", "{name} obtient {value} ({low}-{high})")
POSTED = Phrase("Post by {name}", "Message signé {name}")
OUT = Phrase("out", "hors combat")
RULE = Phrase("Rule: {text}", "Règle : {text}")
TO_SETTLE = Phrase("To settle it: {text}", "Pour trancher : {text}")
NOT_CHECKED = Phrase("Not checked: {text}", "Non vérifié : {text}")
AT_THE_END = Phrase("At the end: {text}", "À la fin : {text}")
ROUND_ENDS = Phrase("End of the round: {text}", "Fin du tour : {text}")
HAS_THE_HAND = Phrase("{name} has the hand", "{name} a la main")
INFERRED = Phrase("guessed from the dice", "deviné d'après les dés")
ASSUMED = Phrase("inferred", "déduit")
UNREAD = Phrase("not read", "ligne non lue")
UNEXPLAINED = Phrase("roll not understood", "jet non compris")
CRITICAL = Phrase("critical", "critique")
FUMBLE = Phrase("fumble", "échec critique")
CANCELLED = Phrase("Upheld, and the move cancelled", "Faute retenue, coup annulé")


def quoted(message: Message) -> Text:
    """A line as its table saw it."""
    name, roll = message.speaker, message.roll
    if roll and message.is_true_roll:
        return ROLLS(name=name or "?", value=roll.value, low=roll.low, high=roll.high)
    if message.channel is Channel.POST_START:
        return POSTED(name=name or "?")
    if message.channel is Channel.EMOTE:
        named = not name or message.text.startswith(name)
        return verbatim(f"* {message.text}" if named else f"* {name} {message.text}")
    return LABELLED(label=name, text=message.text) if name else verbatim(message.text)


def in_its_place(message: Message) -> Text:
    """A line among its neighbours: under a post's heading, its author goes without saying."""
    return verbatim(message.text) if message.channel is Channel.POST else quoted(message)


def fight_title(fight: Fight) -> Text:
    names = ", ".join(fighter.name for fighter in fight.fighters)
    number = FIGHT(number=fight.number) if fight.number else LAST_FIGHT()
    return LABELLED(label=number, text=names) if names else number


def fight_facts(fight: Fight) -> Text:
    first, last = fight.messages[0], fight.messages[-1]
    parts = [MOMENT(time=fight.started_at)] if fight.started_at else []
    if first.post:
        parts.append(POSTS(first=first.post, last=last.post))
    else:
        parts.append(LINES(first=first.line, last=last.line))
    parts += [ROUNDS(fight.rounds)] if fight.rounds else []
    parts += [REFEREE(name=fight.referee)] if fight.referee else []
    winner = ", ".join(fight.winners) or fight.winner
    parts += [WINNER(name=winner)] if winner else []
    return join(parts, " · ")


def round_title(number: int) -> Text:
    return ROUND(number=number) if number else BEFORE_ROUND_ONE()


def grade_of(finding: Finding) -> Text:
    dismissed = finding.status is Status.DISMISSED
    return DISMISSED() if dismissed else SEVERITIES[finding.severity]()


def tone_of(finding: Finding) -> str:
    """The name of the style that a finding is shown in."""
    return "dismissed" if finding.status is Status.DISMISSED else finding.severity.value


def finding_title(finding: Finding, game: Game) -> Text:
    check = game.check(finding.rule)
    return join([finding.actor, check.title if check else finding.rule])


def rule_of(finding: Finding, game: Game) -> Text | None:
    check = game.check(finding.rule)
    return RULE(text=finding.law or check.rule) if check else None


def proof_of(finding: Finding) -> list[Message]:
    return sorted((*finding.evidence, finding.at), key=lambda message: message.index)


def ruling_text(ruling: Ruling) -> Text:
    return signed(ruling_gist(ruling), ruling.by, ruling.reason, ruling.at)


def ruling_gist(ruling: Ruling) -> Text:
    return CANCELLED() if ruling.cancels else DECISIONS[ruling.status]()


def signed(
    what: Text, by: str | None, reason: str | None = None, at: datetime | None = None
) -> Text:
    text = BY(what=what, name=by) if by else what
    text = join([text, DAY(time=at)]) if at else text
    return LABELLED(label=text, text=reason) if reason else text


def state_values(state: FighterState) -> Iterator[Text]:
    for resource, unit in RESOURCES.items():
        if (value := getattr(state, resource)) is not None and (value or resource != "fatigue"):
            yield join([str(value), unit()], " ")
    if state.stance:
        yield state.stance
    if state.out:
        yield OUT()


def states_text(states: tuple[FighterState, ...]) -> Text | None:
    """Every fighter of whom something is known."""
    known = [
        join([state.name, join(values)], " ")
        for state in states
        if (values := list(state_values(state)))
    ]
    return join(known, " · ") if known else None


def change_text(change: Change) -> Text:
    unit = RESOURCES[change.resource]()
    return join([change.fighter, f"{change.before} → {change.after}", unit], " ")


def roll_marks(use: RollUse) -> list[Text]:
    marks = ((use.critical, CRITICAL), (use.fumble, FUMBLE), (use.inferred, INFERRED))
    return [mark() for applies, mark in marks if applies]
