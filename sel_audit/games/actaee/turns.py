"""One turn a round, on one opponent, taken when it comes."""

from collections.abc import Sequence
from itertools import pairwise

from sel_audit.events import Channel, Phrase
from sel_audit.games.actaee.rounds import Round
from sel_audit.games.actaee.script import Move
from sel_audit.replay.tabletop.lines import Line
from sel_audit.replay.tabletop.minutes import Minutes

SECOND_TURN = Phrase(
    "{actor} takes a second turn in round {number}.",
    "{actor} joue une seconde fois dans le tour {number}.",
)
TWO_TARGETS = Phrase(
    "{actor} attacks two opponents in one turn: {one} and {other}.",
    "{actor} attaque deux adversaires dans le même tour : {one} et {other}.",
)
SEVERAL_TARGETS = Phrase(
    "{actor} attacks several opponents in one turn.",
    "{actor} attaque plusieurs adversaires dans le même tour.",
)
PUT_OFF = Phrase(
    "{actor} puts off their turn and takes it later in the round; a turn cannot be delayed.",
    "{actor} reporte son tour et le joue plus tard ; un tour ne peut pas être reporté.",
)
SEVERAL_BLOWS = Phrase(
    "The book limits the opponents in a turn, not the blows; ask whether this was one turn.",
    "Le livre limite les adversaires, pas les coups ; demandez s'il s'agit d'un seul tour.",
)
UNTESTED_BLOW = Phrase(
    "No test shows that both blows were played; ask the referee.",
    "Aucun test ne montre que les deux coups ont été joués ; demandez à l'arbitre.",
)
NO_TEST = Phrase(
    "{actor} does something hard, and no test follows.",
    "{actor} tente une action difficile, et aucun test ne suit.",
)
MAY_BE_EASY = Phrase(
    "The referee decides what is hard; ask whether a test was due.",
    "L'arbitre décide de ce qui est difficile ; demandez si un test était dû.",
)
TOO_SLOW = Phrase(
    "{actor} takes {seconds} seconds to decide; the table allows {limit}.",
    "{actor} met {seconds} secondes à se décider ; la table en accorde {limit}.",
)
MAYBE_DECIDED = Phrase(
    "The player spoke in the meantime; ask whether that was their decision.",
    "Le joueur a parlé entre-temps ; demandez si c'était sa décision.",
)
_SOON = 4  # lines


def check_targets(minutes: Minutes, move: Move) -> None:
    if not move.is_attack or not move.sure or move.actor in minutes.table.groups:
        return
    if move.line.says("riposte"):
        return
    tested_twice = len(move.successes) > 1
    targets = list(dict.fromkeys(move.targets + move.aimed * (tested_twice or move.sweeps)))
    line = move.line
    wavers = not line.kinds.isdisjoint(("no", "take_back")) or any(
        token.value in ("mais", "plutot", "finalement", "feinte", "ou") for token in line.tokens
    )
    if not (line.by_referee or wavers or move.against) and len(move.successes) > 1:
        foes = [name for name in line.names if minutes.table.are_foes(move.actor, name)]
        at_once = all(said.line is line for said in move.successes) and "defence" not in line.kinds
        if at_once and not move.hard and "test" not in line.topics:
            targets = list(dict.fromkeys(targets + foes))
    if len(targets) > 1:
        text = TWO_TARGETS(actor=move.actor, one=targets[0], other=targets[1])
    elif move.sweeps:
        text = SEVERAL_TARGETS(actor=move.actor)
    else:
        return
    settle = (
        UNTESTED_BLOW() if (move.against or wavers) and not (tested_twice or move.sweeps) else None
    )
    minutes.accuse("extra-action", move.actor, move.line, text, (), settle, about=("attack",))


def check_repeat(minutes: Minutes, round: Round, move: Move, earlier: Sequence[Move]) -> None:
    """`earlier` are the moves of the round before this firm turn, less those that were undone."""
    actor = move.actor
    own = [other for other in earlier if other.actor == actor and not other.free]
    if actor in minutes.table.groups or not round.number:
        return
    first = next((other for other in reversed(own) if other.is_firm), None)
    put_off = next((other for other in own if _puts_off(other, move)), None)
    if put_off and not first:
        if any(
            other.actor != actor and other.line.rank > put_off.line.rank and other.kind != "defence"
            for other in earlier
        ):
            text = PUT_OFF(actor=actor)
            about = ("delay", "wait", "delayed")
            if not minutes.rulings.leave(actor, put_off.line, about):
                minutes.accuse("illegal-delay", actor, move.line, text, [put_off.line], about=about)
        return
    if first is None:
        return
    others_between = any(
        other.actor != actor and other.is_firm and other.line.rank > first.line.rank
        for other in earlier
    )
    if not others_between and not (first.is_attack and move.is_attack):
        return
    settle = None
    if not (first.is_resolved and move.is_resolved):
        settle = UNTESTED_BLOW()
    elif (
        not others_between
        and move.target in (first.target, None)
        and "my_turn" not in move.line.kinds
    ):
        settle = SEVERAL_BLOWS()
    text = SECOND_TURN(actor=actor, number=round.number)
    proof = [round.start, first.line]
    minutes.accuse(
        "extra-action", actor, move.line, text, proof, settle, about=("free",), called_on=True
    )


def _puts_off(earlier: Move, move: Move) -> bool:
    if not earlier.sure or not earlier.plain:
        return False
    meant_later = bool(earlier.line.kinds & {"supposing", "meanwhile", "my_turn"}) or any(
        token.value in ("apres", "voir") for token in earlier.line.tokens
    )
    waits = earlier.kind == "wait" and (meant_later or "delayed" in move.line.kinds)
    return earlier.kind in ("delay", "pass") or waits


def check_tested(minutes: Minutes, move: Move) -> None:
    """Reports `missing-roll` for a hard action, or a long run, that no test follows."""
    limit = minutes.table.settings.numbers["free_metres"]
    runs_far = any(f.role == "metres" and f.value > limit for f in move.line.figures)
    line = move.hard or (move.line if runs_far and move.kind == "move" else None)
    if line is None or move.is_resolved or not move.sure:
        return
    around = minutes.between(line.rank - 2, line.rank + _SOON)
    if not any(
        said.topics & {"test"}
        or (
            said.speaker == line.speaker
            and said.rank >= line.rank
            and (said.message.roll or "success" in said.topics)
        )
        for said in around
    ):
        minutes.accuse(
            "missing-roll", move.actor, line, NO_TEST(actor=move.actor), (), MAY_BE_EASY()
        )


def check_timer(minutes: Minutes, move: Move, previous: Move | None, had_hand: str | None) -> None:
    """The clock runs from the referee's call to play, or else from the referee's last remark."""
    settings = minutes.table.settings
    line = move.line
    if not settings.option("turn_timer") or line.by_referee or line.message.channel is Channel.POST:
        return
    first = previous.line.rank if previous else 0
    before = [said for said in minutes.between(first, line.rank) if said.message.time]
    called = next((s for s in before if s.by_referee and _calls_on(s, move.actor)), None)
    playing = [
        s for s in before if s.by_referee or (previous and s.speaker == previous.line.speaker)
    ]
    start = called or next(reversed(playing), None)
    if start is None or line.message.time is None or not (called or had_hand == move.actor):
        return
    times = [s.message.time for s in (*before, line) if s.rank >= start.rank and s.message.time]
    silence = max((b - a).total_seconds() for a, b in pairwise(times))
    limit = settings.numbers["turn_seconds"]
    allowed, settle = limit + settings.numbers["typing_seconds"], None
    if called and silence <= allowed:
        # Chatter does not stop the clock; only the referee's word starts it again.
        last = next(said for said in reversed(before) if said.by_referee)
        silence = (times[-1] - (last.message.time or times[-1])).total_seconds()
        own = [s for s in before if s.rank > last.rank and s.speaker == line.speaker]
        settle = MAYBE_DECIDED() if any(map(_may_declare, own)) else None
    if silence > allowed:
        text = TOO_SLOW(
            actor=move.actor, seconds=int((times[-1] - times[0]).total_seconds()), limit=limit
        )
        paused = any("down" in s.kinds and s.by_referee for s in before[-2:] if s is not start)
        minutes.accuse("slow-turn", move.actor, line, text, [start], settle, harmless=paused)


def _calls_on(line: Line, actor: str) -> bool:
    by_name = bool(line.clauses) and [t.value for t in line.clauses[-1].tokens] == [actor]
    return by_name or ("hand" in line.kinds and line.names[-1:] in ([], [actor]))


def _may_declare(line: Line) -> bool:
    """More than a word or two of hesitation, and not a question."""
    return any(not c.talk and (c.names() or len(c.tokens) > 2) for c in line.clauses)
