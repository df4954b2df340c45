"""A wound is called by the band of its damage roll, and lies where its victim chose."""

from collections.abc import Sequence

from sel_audit.events import ACTOR, Act, join
from sel_audit.games.d100.rules import wording
from sel_audit.games.d100.rules.body import Distance, distance, place_name
from sel_audit.games.d100.rules.table import BANDS, Post, Table, Wound
from sel_audit.replay.refereed.record import WAS_UNDONE

_OPEN = BANDS[BANDS.index("open_wound") :]
_STRIKING = ("hand", "foot", "arm")  # as likely to deal a blow as to take it
_MOST_AT_ONCE = 12  # wounds of one post that stay open


def is_recalled(table: Table, value: int, victim: str | None) -> bool:
    """Whether the figure is an earlier damage roll, said again."""
    has_rolled = table.last_roll is not None and not table.last_roll.is_will
    known = [*table.wounds, *(c.wound for c in table.characters.values() if c.wound)]
    repeats = any(wound.value == value and victim in (None, wound.victim) for wound in known)
    return repeats and not (has_rolled and victim)


def inflict(
    table: Table, post: Post, act: Act, victim: str | None, value: int, is_sure: bool
) -> Wound:
    chosen = list(table[victim].chosen) if victim else []
    doubt = None if is_sure or not victim else wording.ANOTHERS_WOUND(act.at, name=victim)
    last = table[victim].wound if victim else None
    riposted = bool(last and last.riposte and victim == table.hand)
    wound = Wound(act.confirmed(ACTOR), post, victim, value, chosen, riposted, doubt)
    beside = [old for old in table.wounds if old.post is post and old.victim != victim]
    table.wounds, table.winner = [*beside[-_MOST_AT_ONCE:], wound], table.opponent(victim)
    if victim:
        if last and table[victim].out is last.act:  # the game master keeps them in the fight
            table[victim].out = None
        table[victim].wound = wound
        if table.bands(value) == ["mortal"]:
            table[victim].out, table[victim].has_told_fall = wound.act, False
    else:
        table.cannot_check(wording.NO_VICTIM())
        for character in table.characters.values():  # it may have replaced anybody's
            character.wound = None
    return wound


def check_names(table: Table, post: Post, acts: Sequence[Act]) -> None:
    for wound in table.wounds:
        due = table.bands(wound.value)
        names = [act for act in acts if _named_wound(table, post, act) is wound and due]
        right = [act for act in names if _fits(act, due)]
        wrong = [act for act in names if act not in right and _contradicts(post, act, wound, due)]
        fitting = next((act for act in right if act.word("band") != "open"), None)
        if fitting:
            wound.called = fitting.word("band")
        act = max(wrong, key=lambda act: act.is_sure, default=None)
        if act is None or (
            wound.called in due and not act.is_sure and (fitting or post.by_referee)
        ):
            continue
        band = (act.word("band") or "") if act.word("band") != "open" else "open_wound"
        bands = join([wording.WOUNDS[name]() for name in due], " / ")
        text = wording.WRONG_WOUND(roll=wound.value, named=wording.WOUNDS[band](), due=bands)
        mended = WAS_UNDONE(fitting.at) if fitting else None
        table.report("wrong-wound", act, text, wound.act, opens=[mended, wound.guess])
        if post.by_referee and act.is_sure and not fitting:
            wound.called = band
            if wound.victim and table[wound.victim].out is wound.act:
                table[wound.victim].out = None


def _named_wound(table: Table, post: Post, act: Act) -> Wound | None:
    if value := act.number("value"):
        return next((wound for wound in table.wounds if wound.value == value), None)
    theirs = [w for w in table.wounds if w.victim == (act.actor or post.author)]
    unnamed = [w for w in table.wounds if not (act.actor and w.victim)]
    wound = next(reversed(theirs or unnamed), None)
    return wound if wound and (not post.by_referee or post.rank - wound.post.rank <= 2) else None


def _fits(act: Act, due: Sequence[str]) -> bool:
    return act.word("band") in due or (act.word("band") == "open" and due[-1] in _OPEN)


def _contradicts(post: Post, act: Act, wound: Wound, due: Sequence[str]) -> bool:
    """A loose word may name a lesser mark beside the wound; and any open wound bleeds."""
    band = act.word("band")
    if band is None or band == wound.called or (band == "open" and wound.called in _OPEN):
        return False
    if act.is_sure or band == "open":
        return True
    is_milder = BANDS.index(band) < BANDS.index(due[0])
    is_its_name = act.number("value") or (post.by_referee and act.at == wound.act.at)
    if band in ("open_wound", "bleeding") and due[-1] in _OPEN and not is_its_name:
        return False
    return not is_milder or act.flag("only") or post.by_referee


def choose(table: Table, post: Post) -> None:
    """A later choice replaces an earlier one. If unsure, or made after the roll, it only adds."""
    for name in dict.fromkeys(act.actor for act in post.of_kind("choice") if act.actor):
        acts = [act for act in post.of_kind("choice") if act.actor == name]
        character = table[name]
        kept = [] if any(act.is_sure for act in acts) else character.chosen[:_MOST_AT_ONCE]
        acts = [*kept, *sorted(acts, key=lambda act: not act.is_sure)]
        chosen = character.chosen = acts if all(act.word("zone") for act in acts) else []
        if character.wound and character.wound.chosen:
            character.wound.chosen = chosen and [*character.wound.chosen[:1], *chosen]
        if chosen:
            reading = wording.CHOICE(name=name, place=join(map(place_name, chosen), " / "))
            table.step(acts[-1].at, name, reading)


def check_places(table: Table, post: Post, acts: Sequence[Act]) -> None:
    for wound in table.wounds:
        if not wound.chosen or wound.is_misplaced or post.author in (wound.victim, *wound.tellers):
            continue
        kept = [act for act in acts if distance(act, wound.chosen) is Distance.SAME]
        wound.placed = ([act for act in kept if act.kind == "blow"] or wound.placed)[:1]
        if kept and not post.by_referee:
            wound.tellers.add(post.author)
        blows = [act for act in acts if act.kind == "blow" and _may_be(table, act, wound)]
        if _has_dealt(table, post, wound) and not (blows or kept or wound.placed):
            blows = _told_places(table, post, acts, wound)
        if blows and not any(act.kind == "blow" for act in kept):
            blow = max(blows, key=lambda act: (act.is_sure, distance(act, wound.chosen)))
            _report_place(table, post, blow, wound, is_mentioned=bool(kept))


def _has_dealt(table: Table, post: Post, wound: Wound) -> bool:
    return post.author == (table.winner or table.likely_opponent(wound.victim))


def _told_places(table: Table, post: Post, acts: Sequence[Act], wound: Wound) -> list[Act]:
    """The winner's first story, by whatever verb, names another place than the chosen one."""
    is_first = all(p.author != post.author for p in table.posts[wound.post.rank : post.rank])
    places = (act for act in acts if act.kind == "mention" and is_first and not wound.tellers)
    own = table[post.author].chosen
    return [
        act.doubted("place")
        for act in places
        if act.word("zone") not in _STRIKING
        and not act.flag("own")
        and distance(act, own) is not Distance.SAME
    ]


def _may_be(table: Table, blow: Act, wound: Wound) -> bool:
    if not blow.word("zone") or (blow.flag("knock") and wound.placed):
        return False
    if blow.target:
        return blow.target == wound.victim
    others = (c.wound for c in table.characters.values() if c.wound and c.wound is not wound)
    taken = (act for other in others for act in (*other.chosen, *other.placed))
    return blow.actor != wound.victim and distance(blow, taken) is not Distance.SAME


def _report_place(table: Table, post: Post, blow: Act, wound: Wound, is_mentioned: bool) -> None:
    is_party = post.by_referee or post.author in table.brawlers or len(table.brawlers) < 2
    is_near = distance(blow, wound.chosen) is Distance.NEAR
    is_dealer = post.by_referee or _has_dealt(table, post, wound)
    is_alone = blow.target or (len(table.wounds) == 1 and is_dealer) or blow.at == wound.act.at
    is_its_blow = is_party and is_alone and not is_mentioned
    wound.is_misplaced, wound.placed = True, [blow]
    chosen = place_name(wound.chosen[0])
    table.report(
        "wrong-wound-location",
        blow,
        wording.WRONG_PLACE(victim=wound.victim, chosen=chosen, place=place_name(blow)),
        wound.chosen[0],
        wound.act,
        opens=[
            wound.guess,
            wording.NEAR_ENOUGH(blow.at) if is_near else None,
            None if is_its_blow else wording.OTHER_BLOW(blow.at, name=wound.victim),
            wound.doubt if not blow.target and _suits_another(table, blow, wound) else None,
        ],
    )


def _suits_another(table: Table, blow: Act, wound: Wound) -> bool:
    """Whether the place is right if the wound is the opponent's."""
    foes = [table[name] for name in table.brawlers] or table.characters.values()
    return any(
        distance(blow, foe.chosen) is not Distance.FAR if foe.chosen else bool(table.brawlers)
        for foe in foes
        if foe.name != wound.victim
    )
