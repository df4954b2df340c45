"""After a published failure, the player may not tell of a success."""

from sel_audit.events import KIND, Act
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.body import Distance, distance
from sel_audit.games.d100.rules.table import ActionRoll, Post, Table

_CROWD = 8  # rolls of one post, whose wounds may be another pair's


def check_outcome(table: Table, post: Post) -> None:
    """Only their first post that tells anything is about that roll."""
    author = table[post.author]
    roll = author.untold
    if roll is None or not post.of_kind("success", "failure", "wins", "blow", "attempt", "talk"):
        return
    author.untold = None
    if roll.target is None:
        table.cannot_check(wording.NO_TARGET())
    if roll.value is None or roll.target is None or roll.verdict or roll.value < roll.target:
        return
    told = _victories(table, post, roll) if roll.is_opposed else post.of_kind("success", "wins")
    if roll.is_guessed:
        told = [act for act in told if not is_silent(act)]
    if not told:
        table.unread += [] if roll.is_opposed else [act.at for act in post.of_kind("talk")]
        return
    act, at = max(told, key=lambda act: act.is_sure), roll.proof[-1].at
    table.report(
        "wrong-outcome",
        act.doubted("story") if act.is_sure and post.of_kind("failure") else act,
        wording.WRONG_OUTCOME(name=author.name, roll=roll.value, target=roll.target),
        *roll.proof,
        opens=[
            wording.EQUAL_ROLL(at) if roll.value == roll.target else None,
            wording.ANOTHERS_ROLL(at) if roll.is_guessed else None,
        ],
    )


def is_silent(act: Act) -> bool:
    """A story that is taken for a success only because it shows no failure."""
    return act.doubts.get(KIND) == "silent"


def _victories(table: Table, post: Post, roll: ActionRoll) -> list[Act]:
    """The loser tells of winning, or of wounding an opponent who took no wound."""
    wound = table[post.author].wound
    if wound and wound.post.rank >= roll.post.rank and post.of_kind("riposte"):
        return []  # that blow is a new one
    hurt = {wound.victim for wound in table.wounds if wound.post.rank >= roll.post.rank}
    foes = [table[name] for name in table.brawlers if name not in (post.author, *hurt)]
    blows = [
        blow.doubted("story")
        for blow in post.of_kind("blow")
        for foe in foes
        if blow.target == foe.name
        or (
            not blow.target
            and blow.actor != foe.name
            and _is_foes_place(table, post, blow, foe.name)
        )
    ]
    chosen = table[post.author].chosen
    if not (blows or hurt or post.of_kind("failure")):  # no place, or no name, shows whose
        wounding = (blow for blow in post.of_kind("blow") if not blow.flag("knock"))
        blows = [b.doubted("story") for b in wounding if distance(b, chosen) is Distance.FAR]
        blows += [act for act in post.of_kind("riposte") if not (act.is_sure or wound)]
    places = post.of_kind("blow", "mention")
    if not (blows or hurt or any(distance(act, chosen) is Distance.SAME for act in places)):
        others = [name for name in table.characters if name != post.author]
        theirs = (a for a in places for name in others if _is_foes_place(table, post, a, name))
        blows = [act.doubted("place") for act in theirs]  # whatever the verb
    is_crowded = any(r.post is roll.post and r.who != roll.who for r in table.rolls[-_CROWD:])
    is_open = not hurt - {post.author} or (is_crowded and roll.foe not in hurt)
    told = [
        a
        for a in post.of_kind("success")
        if a.is_sure
        or (is_open and not (is_silent(a) and (hurt or places or post.of_kind("wound"))))
    ]
    return [*post.of_kind("wins"), *told, *blows]


def _is_foes_place(table: Table, post: Post, blow: Act, foe: str) -> bool:
    is_own = distance(blow, table[post.author].chosen) is not Distance.FAR
    return distance(blow, table[foe].chosen) is Distance.SAME and not is_own
