"""Whose post it is: the order of declaration, initiative, and edits made too late."""

from sel_audit.events import Message, Text
from sel_audit.games.zanki import wording as say
from sel_audit.games.zanki.actions import Deed
from sel_audit.games.zanki.arena import Arena, Declaration, Fighter
from sel_audit.parsers.lexicon import NAME, NUMBER
from sel_audit.replay.forum.prose import Post, Sentence, Words, is_whole

_ORDINALS = "premier deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme"
_BEHIND = ("sur", "contre", "devant", "avant", "que", "apres", "face a")
_HOUSE_RULE = 3  # turns running in one order, after which it is the table's way


def turn_numbers(words: Words) -> list[tuple[int, int]]:
    """Each "tour 2", "T2" or "deuxième tour", as its rank and its number."""
    found = []
    for rank, token in enumerate(words):
        number = rank + 1 + 2 * (words.value(rank + 2) == "°")
        if (token.kind == "round" or token.raw == "T") and is_whole(words, number):
            found.append((rank, words.value(number)))
        elif token.kind == "round" and words.value(rank - 1) in _ORDINALS.split():
            found.append((rank - 1, _ORDINALS.split().index(words.value(rank - 1)) + 1))
        elif token.kind == "round" and words.value(rank - 1) in ("e", "eme", "er", "nd"):
            found += [(rank - 2, words.value(rank - 2))] if is_whole(words, rank - 2) else []
    return found


def opens_turn(post: Post, number: int) -> bool:
    return any(
        sentence.words.has("new_round")
        or any(
            found == number and sentence.words.value(rank - 1) not in ("au", "le", "avant")
            for rank, found in turn_numbers(sentence.words)
        )
        for sentence in post.sentences
    )


class Order:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.announced: dict[int, tuple[list[str], Message]] = {}  # who may open, by turn
        self.sequence: list[str] = []  # a whole order, for this turn
        self.unclear: dict[int, Message] = {}
        self.openers: dict[int, str] = {}
        self.holder: tuple[str, Message] | None = None  # of the first turn's initiative
        self.wronged: str | None = None  # last given initiative by mistake
        self.is_free = False

    def hear(self, post: Post) -> None:
        heard: dict[int, list[str]] = {}
        subject = None
        for place, sentence in enumerate(post.sentences):
            words = sentence.words
            following = post.sentences[place + 1 : place + 3]
            self.is_free = self.is_free or words.has("same_order")
            turn = self._turn_meant(post, sentence)
            if holder := self._holder(post, sentence, following):
                self._check_initiative(post, sentence, holder, turn)
            if words.has("declares") and turn >= self.arena.turn:
                if opener := self._opener(post, sentence, holder or subject, following):
                    heard.setdefault(turn, []).append(opener)
                    self.announced[turn] = (heard[turn], sentence.at)
                elif _speaks_of_order(sentence) and turn not in heard:
                    self.unclear[turn] = sentence.at
            elif words.has("you") and self.arena.named(words.names) and not words.has(NUMBER):
                self.unclear.setdefault(turn, sentence.at)
            subject = holder or next(iter(self.arena.named(words.names)), subject)

    def _turn_meant(self, post: Post, sentence: Sentence) -> int:
        earlier = post.sentences[: post.sentences.index(sentence) + 1]
        numbers = [n for s in earlier if s.at is sentence.at for _, n in turn_numbers(s.words)]
        is_next = any(
            t.value in ("prochain tour", "tour prochain", "tour suivant") for t in sentence.words
        )
        under_way = is_next and (bool(self.arena.declared) or not self.arena.resolving)
        return numbers[-1] if numbers else self.arena.turn + under_way

    def _fighters(self, words: Words) -> list[int]:
        return [rank for rank in words.ranks(NAME) if words.value(rank) in self.arena.fighters]

    def _holder(self, post: Post, sentence: Sentence, following: list[Sentence]) -> str | None:
        words = sentence.words
        rank = next(iter(words.asserts("initiative")), None)
        if rank is None or words.has("unchanged") or words.clause(rank).has("loses"):
            return None
        start, end = words.span(rank)
        names = [r for r in self._fighters(words) if words.value(r - 1) not in _BEHIND]
        lead = words.between(start, rank)
        before = [r for r in names if r < rank and words.value(r - 1) not in ("de", "d")]
        if lead.has("me") or any(
            token.value in ("jai", "moi") for token in words.between(start, end)
        ):
            own = self.arena.own_fighter(post)
            claims = lead.has("keeps") or words.clause(rank).names == []
            if own and claims and not words.clause(rank).has("you"):
                return own.name
        has_it = lead.has("keeps", "gains") or any(t.value in ("a", "as", "aura") for t in lead)
        after = [r for r in names if r > rank]
        if after and (after[0] < end or (words.value(end) in (":", ">", "/", "(") and not has_it)):
            is_table = len(after) > 1 and words.between(after[0], after[1]).has(NUMBER)
            is_ranked = is_table and words.value(after[1] - 1) in ("puis", ">")
            return None if is_table and not is_ranked else str(words.value(after[0]))
        if (
            before
            and has_it
            and (before[-1] >= start or (len(before) == 1 and not lead.has("me", "you")))
        ):
            return str(words.value(before[-1]))
        if not names and words.value(len(words) - 1) == ":" and following:
            return next(iter(self.arena.named(following[0].words.names)), None)
        return None

    def _opener(
        self, post: Post, sentence: Sentence, subject: str | None, following: list[Sentence]
    ) -> str | None:
        words = sentence.words
        names = self._fighters(words)
        for rank in words.ranks("declares"):
            start, end = words.span(rank)
            clause, lead = words.between(start, end), words.between(start, rank)
            if (
                words.denies(rank)
                or clause.has("second", "out")
                or not _is_about_order(words, rank)
            ):
                continue
            after = [r for r in names if r > rank and words.value(r - 1) not in _BEHIND]
            before = [r for r in names if r < rank]
            is_heading = words.value(rank + 1) == ":" and words.value(rank).endswith(
                ("tion", "ordre")
            )
            if before and before[-1] >= start and not (is_heading and after):
                is_second = words.value(rank + 1) == "apres"
                return None if is_second else str(words.value(before[-1]))
            if after and (after[0] < end or words.value(end) in (":", ">", "(")):
                self.sequence = [words.value(r) for r in after]
                return str(words.value(after[0]))
            if words.value(rank) in ("a toi", "ton tour") and after and not before:
                return str(words.value(after[0]))
            if lead.has("me") and (own := self.arena.own_fighter(post)):
                return own.name
            if before and (lead.value(0) == "qui" or lead.has("you") or not lead.has("they")):
                return str(words.value(before[-1]))
            if lead.has("they"):
                return subject
            if not names and words.value(len(words) - 1) == ":" and following:
                return next(iter(self.arena.named(following[0].words.names)), None)
        return None

    def _check_initiative(self, post: Post, sentence: Sentence, name: str, turn: int) -> None:
        arena, holder = self.arena, self.arena.fighters[name]
        arena.record.step(sentence.at, name, say.INITIATIVE(name=name), "initiative")
        if not self.openers:
            self.holder = (name, sentence.at)
        grounds = {
            f.name: f.grounds | (f.trodden if turn < arena.turn or arena.declared else set())
            for f in arena.fighters.values()
        }
        own = arena.speeds(holder, grounds[name], None)
        foes = [
            (arena.speeds(foe, grounds[foe.name], None), foe)
            for foe in arena.foes(name)
            if not foe.out_at
        ]
        if not own or not all(speeds for speeds, _ in foes):
            arena.record.not_checked(say.NO_VIT())
        faster = [
            (min(speeds), foe) for speeds, foe in foes if own and speeds and min(speeds) > max(own)
        ]
        if not faster or self.wronged == name:
            self.wronged = self.wronged if faster else None
            return
        self.wronged = name
        speed, foe = faster[0]
        arena.record.report(
            "wrong-initiative",
            post.author,
            sentence.at,
            say.WRONG_INITIATIVE(name=name, vit=max(own), foe=foe.name, foe_vit=speed),
            holder.sheet_at,
            foe.sheet_at,
            settle=say.TECHNIQUE_ON_PACE() if self._may_be_altered(holder, foe, sentence) else None,
        )

    def _may_be_altered(self, holder: Fighter, foe: Fighter, sentence: Sentence) -> bool:
        secret = any(
            made.owner == holder.name and made.does(Deed.DISCREET, Deed.INVISIBLE)
            for made in self.arena.resolving
        )
        words = sentence.words
        explained = words.has("earlier", "technique", "discreet", "invisible", "pace", "change")
        return holder.altered or foe.altered or secret or explained

    def check(self, made: Declaration) -> None:
        """Called before the declaration joins the turn."""
        arena, turn = self.arena, self.arena.turn
        if arena.declared:
            self._check_sequence(made)
            return
        due, proof = self._due(turn)
        self.openers[turn] = made.owner
        standing = [name for name in due if not arena.fighters[name].out_at]
        if not standing or made.owner in due:
            return
        settle = say.ORDER_UNCLEAR() if turn in self.unclear or not made.sure else None
        self.report(
            made, say.OUT_OF_TURN(name=made.owner, due=standing[0], turn=turn), proof, settle
        )

    def _due(self, turn: int) -> tuple[list[str], Message | None]:
        """Who may open the turn. After a swap, the table may alternate from either order."""
        names = list(self.arena.fighters)
        if turn in self.announced:
            return self.announced[turn]
        if turn == 1:
            return ([self.holder[0]], self.holder[1]) if self.holder else ([], None)
        if len(names) != 2 or self.is_free or turn - 1 not in self.openers:
            return [], None
        other = dict(zip(names, reversed(names), strict=True))
        firsts = [self.openers[1], *self._due(1)[0]] if 1 in self.openers else []
        by_parity = [name if turn % 2 else other[name] for name in firsts]
        return [other[self.openers[turn - 1]], *by_parity], None

    def _check_sequence(self, made: Declaration) -> None:
        arena = self.arena
        if arena.turn not in self.announced or set(self.sequence) != set(arena.fighters):
            return
        ahead = self.sequence[: self.sequence.index(made.owner)]
        skipped = [n for n in ahead if n not in arena.declared and not arena.fighters[n].out_at]
        in_order = list(arena.declared) == self.sequence[: len(arena.declared)]
        if skipped and in_order:
            message = say.OUT_OF_TURN(name=made.owner, due=skipped[0], turn=arena.turn)
            self.report(made, message, self.announced[arena.turn][1], None)

    def report(
        self, made: Declaration, message: Text, proof: Message | None, settle: Text | None
    ) -> None:
        at = made.actions[0].at
        self.arena.record.report("out-of-turn", made.owner, at, message, proof, settle=settle)

    def is_house_order(self) -> bool:
        """The same fighter opened every turn, and the referee never asked for anything else."""
        openers = set(self.openers.values())
        obeyed = all(
            self.openers.get(turn, names[0]) in names for turn, (names, _) in self.announced.items()
        )
        return len(self.openers) >= _HOUSE_RULE and len(openers) == 1 and obeyed


def _is_about_order(words: Words, rank: int) -> bool:
    """Verbs that also tell a story count only where the sentence is short or names the turn."""
    if words.value(rank).startswith(("decl", "post", "a toi", "ton tour")):
        return (
            words.value(rank + 1) not in ("le", "la", "forfait")
            or words.kind(rank + 2) in ("ordinal", "")
            or words.value(rank + 2) == "premiere"
        )
    return len(words) <= 8 or words.has("round", "initiative", "ordinal")


def _speaks_of_order(sentence: Sentence) -> bool:
    words = sentence.words
    is_general = any(
        t.value in ("alternance", "habituel", "habituelle", "chaque", "inverse") for t in words
    )
    return not is_general and any(
        words.value(rank) != "a vous" and _is_about_order(words, rank)
        for rank in words.ranks("declares")
    )


def check_edit(arena: Arena, made: Declaration, later: list[Declaration]) -> None:
    edit = made.post.edit
    answer = next((other.post.start for other in later if other.owner != made.owner), None)
    if edit and answer and not (edit.time and answer.time and edit.time <= answer.time):
        message = say.EDITED(name=made.owner)
        arena.record.report(
            "edited-post", made.owner, edit, message, answer, settle=say.WHAT_EDIT()
        )
