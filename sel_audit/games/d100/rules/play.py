"""Plays a thread, post by post."""

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import (
    DIE,
    Act,
    Blow,
    FighterState,
    Replay,
    RollUse,
    Step,
    Text,
    Transcript,
)
from sel_audit.games.d100.rules import opening, ripostes, wording, wounds
from sel_audit.games.d100.rules.excuses import with_excuses
from sel_audit.games.d100.rules.master import Master
from sel_audit.games.d100.rules.outcomes import check_outcome
from sel_audit.games.d100.rules.own_dice import OwnDice
from sel_audit.games.d100.rules.table import Post, Table
from sel_audit.replay.dice import roll_of


def judge(transcript: Transcript, settings: Settings) -> Replay | None:
    table = Table(transcript, settings)
    thread = _Thread(table)
    for post in table.posts:
        thread.play(post)
    ripostes.settle(table, has_resumed=False)
    if not (table.journal.steps or table.journal.findings):
        return None
    steps = [*_with_blows(table), *_idle_dice(table, transcript)]
    loser = table.opponent(table.winner)
    return Replay(
        transcript.messages,
        tuple(sorted(steps, key=lambda step: step.at.index)),
        with_excuses(table),
        table.states(),
        max(table.round, 1),
        winner=table.winner,
        winners=(table.winner,) if table.winner else (),
        ending="knockout" if loser and table[loser].out else None,
        referee=table.roster.referee,
        unread=tuple(sorted(set(table.unread), key=lambda line: line.index)),
        unchecked=tuple(table.unchecked),
        dice=tuple(transcript.of_kind(DIE)),
    )


class _Thread:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._master = Master(table)
        self._own_dice = OwnDice(table, self._master)
        self._levels = opening.Levels(table)

    def play(self, post: Post) -> None:
        table = self._table
        wounds.choose(table, post)
        was_out = not post.by_referee and table[post.author].out is not None
        table.riposters.update(act.actor for act in post.of_kind("riposte") if not table.wounds)
        told: list[Act] = []  # of the wounds that are open
        for act in post.acts:
            if act.kind == "sheet":
                opening.learn(table, post, act)
            elif act.kind == "first":
                opening.check_first(table, post, act)
            elif act.kind == "level":
                self._levels.check(act)
            elif act.kind in ("wound", "blow", "mention"):
                told.append(act)
            elif act.kind == "riposte" and not was_out:
                self._weigh(post, told, "wound")
                ripostes.hear(table, post, act)
            elif act.kind == "sets" and act.number("hp") is not None:
                ripostes.rule_on_fate(table, act)
            elif post.by_referee:
                self._hear_master(post, act, told)
        self._weigh(post, told, "wound", "blow", "mention")
        if post.by_referee:
            if table.last_roll and table.last_roll.post is post and table.last_roll.value:
                table.waiting.clear()
        else:
            self._hear_player(post, was_out)

    def _hear_master(self, post: Post, act: Act, told: list[Act]) -> None:
        if act.kind in ("out", "revived"):
            self._weigh(post, told, "wound")
            ripostes.rule_on_fate(self._table, act)
        elif act.kind == "damage" and act.number("value") and self._table.wounds:
            if self._table.wounds[-1].value != act.number("value"):
                self._weigh(post, told, "wound", "blow", "mention")
        elif act.kind == "damage" and act.number("value"):
            told.clear()
        self._own_dice.hear_master(act)
        self._master.hear(post, act)

    def _weigh(self, post: Post, told: list[Act], *kinds: str) -> None:
        """Checks what has been told of the open wounds, and takes it off the list."""
        acts = [act for act in told if act.kind in kinds]
        told[:] = [act for act in told if act.kind not in kinds]
        wounds.check_names(self._table, post, [act for act in acts if act.kind == "wound"])
        wounds.check_places(self._table, post, [act for act in acts if act.kind != "wound"])

    def _hear_player(self, post: Post, was_out: bool) -> None:
        table = self._table
        if was_out:
            ripostes.check_out(table, post)
        if self._own_dice.hear(post):
            table[post.author].untold = None
        check_outcome(table, post)
        attempts = (1 + act.is_sure for act in post.of_kind("attempt"))
        table.waiting[post.author] = max([table.waiting.pop(post.author, 0), *attempts])


def _with_blows(table: Table) -> list[Step]:
    """Marks the attacks that missed, or whose damage was not published."""
    steps = list(table.journal.steps)
    for roll in table.rolls:
        if roll.step is not None and roll.is_opposed and not (roll.has_landed or roll.is_guessed):
            blow = Blow("attack", hit=roll.succeeded)
            steps[roll.step] = replace(steps[roll.step], actor=roll.who, target=roll.foe, blow=blow)
    return steps


def _idle_dice(table: Table, transcript: Transcript) -> list[Step]:
    """The game master owes nobody an account of a die."""
    used = {use.message.index for step in table.journal.steps for use in step.rolls}
    steps = sorted(table.journal.steps, key=lambda step: step.at.index, reverse=True)
    idle: list[Step] = []
    round: int = 0
    after: tuple[FighterState, ...] = ()
    for die in transcript.of_kind(DIE):
        while steps and steps[-1].at.index < die.at.index:
            round, after = steps[-1].round, steps.pop().after
        if die.at.index not in used:
            name, reading = die.at.speaker or "", wording.IDLE_DIE(roll=roll_of(die.at).value)
            use = RollUse(die.at, name, "test", reading, inferred=True)
            idle.append(Step(die.at, round, name, reading, rolls=(use,), after=after))
    return idle


def legal_moves(state: FighterState, settings: Settings) -> list[Text]:
    if state.out:
        return []
    moves = [wording.ATTEMPT(), wording.ATTACK()]
    for band, name in wording.WOUNDS.items():
        highest = settings.tables["wound_to"][band]
        if name() == state.stance and highest <= settings.numbers["tough_riposte"]:
            is_free = highest <= settings.numbers["free_riposte"]
            moves.append(wording.MAY_RIPOSTE() if is_free else wording.MAY_RIPOSTE_IF_TOUGH())
    return moves
