"""How a brawl opens: who attacks first, and what the weapons are worth."""

from msgspec.structs import replace

from sel_audit.events import Severity, Text, join, verbatim
from sel_audit.games.d100 import wording as say
from sel_audit.games.d100.levels import WEAPONS, Adjustment, adjustments, stated_skill
from sel_audit.games.d100.sheets import weapon_kinds
from sel_audit.games.d100.table import Character, Table
from sel_audit.parsers.lexicon import NAME, WORD
from sel_audit.replay.forum.prose import Post, Sentence
from sel_audit.replay.forum.words import Words

_OBJECT_MARKS = ("que", "qu", "sur", "contre", "avant", "devant", "face", "de", "d", "malgre")
_OF_SUBJECT = ("vitesse", "donc", "riposte")  # "la vitesse de Jeanne lui donne..."
_BARE_CUES = (
    "le premier",
    "la premiere",
    "en premier",
    "en premiere",
    "en 1",
    "en 1 er",
    "en 1 ere",
    "priorite",
    "passe devant",
)


def read_first_attacker(table: Table, post: Post, sentence: Sentence) -> None:
    words, by_referee = sentence.words, table.thread.by_referee(post)
    cues = [rank for rank in words.asserts("first") if _gives_attack(words, rank)]
    if words.has("faster") and not cues:  # "Jeanne, plus rapide, ouvre."
        cues = [
            r
            for r in words.asserts("attack")
            if len(words.clause(r)) <= 3 and words.breaks_at(r + 1)
        ]
    rank = next(iter(cues), None)
    if rank is None or words.has("tries", "may"):
        return
    name = _attacker(table, post, sentence, rank)
    if name is None:
        if by_referee and words.clause(rank).has("attack") and not table.wounds:
            table.record.not_read(sentence.at)
        return
    if not by_referee and (table.record.hand == name or not sentence.aside or table.wounds):
        return
    foes = _foes(table, post, sentence, name)
    is_riposte = _is_riposte(table, post, table.character(name))
    if by_referee:
        if table.brawlers[:1] == [name] and table.record.hand == name:
            return
        table.brawlers, table.record.hand = [name, *foes], name
        table.record.step(sentence.at, name, say.FIRST(name=name), "first_attack")
    if not is_riposte and not (by_referee and _answers_claim(table, name)):
        _check_speed(table, post, sentence, table.character(name), foes)


def _answers_claim(table: Table, name: str) -> bool:
    """Whether the game master only follows a player's claim. A claim overruled becomes a note."""
    findings = table.record.journal.findings
    claims = [f for f in findings if f.rule == "wrong-first-attacker" and f.actor in table.waiting]
    for claim in claims:
        if claim.actor != name:
            findings[findings.index(claim)] = replace(claim, severity=Severity.NOTE, settle=None)
    return any(claim.actor == name for claim in claims)


def _gives_attack(words: Words, rank: int) -> bool:
    """ "Le premier" alone may be the first of anything, and "l'initiative" that of anything."""
    cue, clause = words.value(rank), words.clause(rank)
    if cue in _BARE_CUES:
        is_adjective = words.kind(rank + 1) == WORD and cue[0] == "l"
        return not is_adjective and (clause.has("attack") or words.has("speed", "faster"))
    if cue == "initiative" and words.value(rank + 1) in ("de", "d"):
        return words.kind(rank + 2) == NAME
    is_time = words.value(rank - 1) in ("du", "des") or cue.startswith("au ")
    return not is_time and not clause.has("hit")


def _attacker(table: Table, post: Post, sentence: Sentence, rank: int) -> str | None:
    words = sentence.words
    start, end = words.span(rank)
    named = [r for r in words.ranks(NAME) if table.is_character(words.value(r))]
    subjects = [r for r in named if _is_subject(words, r)]
    if not table.thread.by_referee(post):
        author = table.author(post).name
        lead = words.between(start, rank)
        is_own = lead.has("me") or "moi" in (t.value for t in lead) or lead.names[:1] == [author]
        return author if is_own else None
    if before := [r for r in subjects if start <= r < rank]:
        return str(words.value(before[-1]))
    after = [r for r in named if rank < r <= end + 1 and words.value(r - 1) not in _OBJECT_MARKS]
    is_heading = words.value(rank).startswith(
        ("premier", "init", "priorite", "ordre")
    ) or words.value(rank).endswith(("coup", "attaque", "assaut"))
    if after and (is_heading or words.value(after[0] - 1) in ("pour", ":")):
        return str(words.value(after[0]))
    lead = words.between(start, rank)
    if any(
        token.kind == WORD and lead.value(r - 1) in ("le", "la", "l")
        for r, token in enumerate(lead)
    ):
        return None  # someone whose name we do not know
    earlier = [r for r in subjects if r < rank]
    if len(earlier) > 1 or (earlier and words.has("slower")):
        return None
    if earlier:
        return str(words.value(earlier[0]))
    before_it = post.sentences[: post.sentences.index(sentence)][-1:]
    if (
        before_it
        and before_it[0].words.has("faster", "speed")
        and not before_it[0].words.has("slower")
    ):
        told = before_it[0].words
        quick = [told.value(r) for r in told.ranks(NAME) if _is_subject(told, r)]
        if len(table.names(quick)) == 1 and not lead.has("you"):
            return table.names(quick)[0]
    return table.waiting[0] if lead.has("you") and len(table.waiting) == 1 else None


def _is_subject(words: Words, rank: int) -> bool:
    is_struck = words.kind(rank - 1) in ("attack", "hit") and words.value(rank - 2) != "premiere"
    is_object = words.value(rank - 1) in _OBJECT_MARKS and words.value(rank - 2) not in _OF_SUBJECT
    return not is_struck and not is_object


def _foes(table: Table, post: Post, sentence: Sentence, name: str) -> list[str]:
    """The narrowest circle that names an opponent: the sentence, the figures, the post."""
    later = [s for s in post.sentences if s.at.index >= sentence.at.index]
    until = next((n for n, s in enumerate(later) if s.words.has("damage")), len(later))
    circles = (
        sentence.words.names,
        [other for s in later[until : until + 1] for other in s.words.names],
        [other for s in post.sentences if s.words.has("level") for other in s.words.names],
        [other for s in later[: until + 1] for other in s.words.names],
        post.names,
        [
            *table.waiting,
            *(c.name for c in table.characters.values() if c.is_creature and not c.out_at),
        ],
    )
    for circle in circles:
        if foes := [other for other in dict.fromkeys(table.names(circle)) if other != name]:
            return foes
    return []


def _is_riposte(table: Table, post: Post, attacker: Character) -> bool:
    wound = attacker.wound
    if wound and (wound.claim or wound in table.wounds):
        return True
    unknown_victim = any(wound.victim is None for wound in table.wounds)
    said = any(s.words.asserts("riposte", "to_riposte") for s in post.sentences)
    return unknown_victim or (said and bool(table.wounds or wound))


def _check_speed(
    table: Table, post: Post, sentence: Sentence, first: Character, foes: list[str]
) -> None:
    others = [table.character(name) for name in foes]
    if first.speed is None or not others or any(other.speed is None for other in others):
        table.record.not_checked(say.NO_SPEED())
        return
    slowest = min(others, key=lambda other: other.speed or 0)
    if (slowest.speed or 0) <= first.speed:
        return
    message = say.SLOWER_FIRST(
        name=first.name, speed=first.speed, foe=slowest.name, foe_speed=slowest.speed
    )
    by_referee = table.thread.by_referee(post)
    nearby = [s for s in post.sentences if abs(s.at.index - sentence.at.index) <= 1]
    excused = any(s.words.asserts("surprise") for s in nearby) or _is_knowing(sentence.words)
    table.record.report(
        "wrong-first-attacker",
        post.author if by_referee else first.name,
        sentence.at,
        message,
        first.sheet_at,
        slowest.sheet_at,
        note=excused and by_referee,
        settle=say.ONLY_CLAIMED() if excused else None,
    )


def _is_knowing(words: Words) -> bool:
    """The game master says that the slower one goes first all the same."""
    return words.has("speed", "slower", "faster") and words.says(
        "malgre", "quand meme", "pourtant", "beau", "meme"
    )


def read_levels(table: Table, post: Post, sentence: Sentence) -> None:
    line = [s for s in post.sentences if s.at is sentence.at]
    before = line[: line.index(sentence)]
    for adjustment in adjustments(sentence.words, any(s.words.has("level") for s in line)):
        words = adjustment.words
        about = before[-1].words if before and not words.has(*WEAPONS, "weapon") else words
        if about is not words and (words.names or len(words) > 8 or about.has("level")):
            continue
        if words.has("other_level") or not about.has(*WEAPONS, "weapon"):
            continue
        holder = _holder(table, post, sentence, about)
        kinds = weapon_kinds(about) or (holder.weapons if holder else set())
        if len(kinds) == 1 and not words.has("bare_hands"):
            skills = [stated_skill(words), stated_skill(about)]
            skill = next((skill for skill in skills if skill is not None), None)
            _check_level(table, post, sentence, adjustment, holder, min(kinds), skill)


def _holder(table: Table, post: Post, sentence: Sentence, words: Words) -> Character | None:
    names = table.names(words.names)
    if not names and not table.thread.by_referee(post):
        return table.author(post) if words.has("me", "mine") else None
    if len(names) == 1:
        return table.character(names[0])
    weapons = {words.value(rank) for rank in words.ranks(*WEAPONS)}
    owners = [
        name
        for name, sheet in table.thread.settings.campaign.characters.items()
        if any(t.value in weapons for w in sheet.weapons for t in table.thread.reader.words(w))
    ]
    return table.character(owners[0]) if len(owners) == 1 else None


def _check_level(
    table: Table,
    post: Post,
    sentence: Sentence,
    stated: Adjustment,
    holder: Character | None,
    kind: str,
    skill: bool | None,
) -> None:
    if skill is None and holder:
        skill = holder.skills.get(kind)
    levels = {True: table.numbers[kind], False: table.numbers["unskilled"]}
    due = list(levels.values()) if skill is None else [levels[skill]]
    weapon = say.weapon(kind, skill)
    name = holder.name if holder else None
    reading = say.LEVEL(weapon=weapon, amount=f"{stated.amount:+}")
    table.record.step(sentence.at, name, reading, "weapon")
    if stated.amount in due or (not stated.signed and abs(stated.amount) in map(abs, due)):
        return
    is_heard = table.thread.by_referee(post) or sentence.aside
    if not is_heard or _follows_table(table, post, stated, name):
        return
    shown: Text = join([verbatim(f"{level:+}") for level in due], " / ")
    table.record.report(
        "wrong-level",
        post.author if table.thread.by_referee(post) else table.author(post).name,
        sentence.at,
        say.WRONG_LEVEL(amount=f"{stated.amount:+}", weapon=weapon, due=shown),
        holder.sheet_at if holder else None,
        settle=say.WEAPON_USED() if stated.amount == 0 and skill is not False else None,
    )


def _follows_table(table: Table, post: Post, stated: Adjustment, holder: str | None) -> bool:
    """The same slip, said again, is still one slip."""
    amount = f"{stated.amount:+}"
    return any(
        finding.rule == "wrong-level"
        and finding.at.index < post.start.index
        and any(
            step.at is finding.at
            and step.reading.values.get("amount") == amount
            and (holder is None or step.actor in (holder, None))
            for step in table.record.journal.steps
        )
        for finding in table.record.journal.findings
    )
