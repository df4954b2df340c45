"""The system and the sheets, as a table tells them before it starts.

A line becomes its shape, one letter a word that matters. A number takes its role from the shape of
its phrase, in which it is `@`, and from its size beside the die.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from sel_audit.events import UNREAD, Act, Value
from sel_audit.french.figures import DIE
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Token
from sel_audit.french.line import Line
from sel_audit.french.retouches import is_starred

_KINDS = {
    "#": NUMBER,
    "N": NAME,
    "w": WORD,
    "Z": DIE,
    "J": "dice",
    "f": "faces",
    "H": "hp",
    "p": "points",
    "D": "damage fewer",
    "Y": "lose suffer",
    "A": "attack",
    "E": "defend dodged parried",
    "T": "hit to_hit",
    "M": "miss",
    "C": "critical natural",
    "2": "double",
    "Q": "tie",
    "R": "reroll",
    "o": "opposed",
    "V": "versus",
    ">": "at_least threshold",
    "^": "above",
    "<": "below",
    "l": "at_most",
    "X": "everyone",
    "m": "me myself mine",
    "y": "you yourself",
    "!": "negation",
    "i": "instead",
    "I": "initiative fumble heal regains",
    "S": "starts",
    "U": "measure minutes seconds metres round ordinal times",
    "b": "bonus",
    "+": "adds",
    "~": "supposing",
}
_WORDS = {
    "/": "par",
    "a": "a des",
    "s": "sur",
    "u": "un une chaque",
    "e": "en",
    "|": "ou",
    "&": "et",
    ",": "mais",
    "k": "touches coups blessures",
    "X": "vous",
    "i": "sinon si",
    "g": "faut",
    "Q": "egal",
}
_MARKS = dict.fromkeys(".;!", ".") | dict.fromkeys(",()/|", ",") | {m: m for m in "?+-:"}
_BY_KIND = {kind: letter for letter, kinds in _KINDS.items() for kind in kinds.split()}
_BY_WORD = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_BY_WORD |= {"plus que": "^", "plus qu": "^"}
#: Rewritten, letter for letter, before a shape is cut into phrases. `_` counts for nothing.
_REWRITES = (
    (r"u(?=/|[pD])|(?<=[Yi])u(?=[,.&]|$)", "1"),
    (r"[Nm][V&]_*[Nm]", "X"),
    (r"(?<=#)(?:[|&]_*\+(?!_*#)|\+(?!b|#(?![DH])))", ">"),
    (r"(?<![NmHDCQJAEb>]):", ","),
    (r":", "_"),
)
#: The first that fits gives a number its role.
_ROLES = (
    ("idle", r"I|S.*@(?![HpDk])|@.*S|@U|U@|@V#|#V@|^[uX]?@A|m.*@k|\+@.*u#"),
    ("bonus", r"\+@|-@e?[AEb]|^[Nmy]?[AEb]-@|[Nm]a?-@(?![HpD/])|@p?e[AE]|b@|@p?b|^(?:[Nm]A|m?E)@$"),
    ("blows", r"@k"),
    ("loss", r"@p?D|^Dw?@|Y@|-@|@[Hpw]?/|u[TA]+w?@"),
    ("loss", r"^[^o]*[TAC].*@[Hp](?!X)|#.*@[Hp].*i|@[Hp].*(?:C|[u>^]#)"),
    ("hp", r"@[Hp]|^[NmX]?H@|@w?X$|^Xe@$"),
)
_TIES = (
    ("reroll", r"R"),
    ("attacker", r"E[TY]|E[!M]|!E"),
    ("defender", r"[AT]w?[!MY]|![AT]|[EM]"),
    ("attacker", r"[AT]"),
)
_DICE = (4, 6, 8, 10, 12, 20, 30, 50, 100, 1000)
_LOW, _RARE = 0.25, 0.8  # of the die's faces: a threshold lies between, a critical above
_CHATTY = 3  # unknown words


class _Phrase(Struct, eq=False):
    shape: str
    tokens: list[Token]
    sentence: int
    doubt: str | None

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.shape))


def terms_of(
    line: Line, fighters: Sequence[str], faces: int, earlier: Sequence[Act], damage: int
) -> list[Act]:
    """`faces` are those of the die that is rolled most; `damage` is the campaign's."""
    system = [act for act in earlier if act.kind == "system"]
    lays_down = any(act.at.speaker == line.message.speaker for act in system)
    mends = is_starred(line) or line.has("sorry", "retouch", "take_back")
    terms = _Terms(line, fighters, faces, speaks_for_all=lays_down or mends)
    for phrase in terms.phrases:
        terms.read(phrase)
    return terms.acts(next(filter(None, (a.number("damage") for a in reversed(system))), damage))


def _letter(token: Token) -> str:
    if token.kind == MARK:
        return _MARKS.get(token.value, "_")
    return _BY_WORD.get(token.value) or _BY_KIND.get(token.kind, "_")


def _phrases(tokens: Sequence[Token], faces: int) -> Iterator[_Phrase]:
    shape = "".join(map(_letter, tokens))
    for pattern, letter in _REWRITES:
        shape = re.sub(pattern, lambda found, new=letter: new.ljust(len(found[0]), "_"), shape)  # type: ignore[misc]
    tokens = [Token(NUMBER, 1, "1") if s == "1" else t for s, t in zip(shape, tokens, strict=True)]
    shape = shape.replace("1", "#")
    for run in re.finditer(r"#(?:,#)*[-a|]u?#(?![HpD/])", shape):  # "19-20", "4, 5 ou 6"
        low, high = tokens[run.start()].value, tokens[run.end() - 1].value
        if low < high <= faces and (run[0].count("#") in (2, high - low + 1)):
            short = "#>" if low > 1 else "J#" if high == faces else "l#"
            shape = shape[: run.start()] + short.ljust(len(run[0]), "_") + shape[run.end() :]
            tokens[run.start() + 1] = tokens[run.end() - 1]
    for cut in re.finditer(r"([^,.?&]+)(.?)", shape):
        kept = [rank for rank in range(*cut.span(1)) if shape[rank] != "_"]
        letters = "".join(shape[rank] for rank in kept)
        doubt = "aside" if cut[2] == "?" or "~" in letters else None
        doubt = doubt or ("wordy" if letters.count("w") > _CHATTY else None)
        sentence = len(re.findall(r"[.?]", shape[: cut.start()]))
        if letters:
            yield _Phrase(letters, [tokens[rank] for rank in kept], sentence, doubt)


class _Terms:
    def __init__(self, line: Line, fighters: Sequence[str], faces: int, speaks_for_all: bool):
        self.line, self.fighters, self.faces = line, fighters, faces
        self.speaks_for_all = speaks_for_all
        self.phrases = list(_phrases(line.tokens, faces))
        self.system: dict[str, tuple[Value, _Phrase]] = {}
        self.sheets: list[Act] = []
        self.losses: list[tuple[int, _Phrase]] = []
        self.loose: list[tuple[int, _Phrase]] = []

    def read(self, phrase: _Phrase) -> None:
        for role, value in self._options(phrase):
            self.system[role] = value, phrase
        for rank, token in enumerate(phrase.tokens):
            if token.kind == DIE and not phrase.has("[ISD]"):
                self.system["die"] = int(token.value.split("d")[1]), phrase
            elif phrase.shape[rank] == "#":
                self._number(phrase, rank, int(token.value))

    def _options(self, phrase: _Phrase) -> Iterator[tuple[str, Value]]:
        if phrase.has("[IS]|!o"):
            return
        if beats := re.search(r"E[^#]*[>^][^#]*A|[>^][^#]*E", phrase.shape):
            is_enough = ">" in beats[0]  # to equal the other
            yield "tie", "defender" if is_enough == (beats[0][0] == "E") else "attacker"
        if beats or phrase.has(r"o|[JZA].*V.*[JZE]"):
            yield "resolution", "opposed"
        if phrase.has("!C"):
            yield "critical", 0
        if phrase.has("Q"):
            near = (p for p in self._beside(phrase, 0, 1, -1) if p.has("[RAETM]"))
            said = next((p.shape.replace("Q", "") for p in near), "").removeprefix(
                "!" * phrase.has("!R.*Q")
            )
            said = said.replace("!R", "")
            yield from [("tie", side) for side, signs in _TIES if re.search(signs, said)][:1]

    def _beside(self, phrase: _Phrase, *steps: int) -> list[_Phrase]:
        """Within its sentence."""
        ranks = (self.phrases.index(phrase) + step for step in steps)
        near = (self.phrases[rank] for rank in ranks if 0 <= rank < len(self.phrases))
        return [other for other in near if other.sentence == phrase.sentence]

    def _number(self, phrase: _Phrase, rank: int, value: int) -> None:
        shape = f"{phrase.shape[:rank]}@{phrase.shape[rank + 1 :]}"
        role = next((role for role, signs in _ROLES if re.search(signs, shape)), None)
        is_a_die = re.search(r"J[asu]?@(?![>^l])|@f|[>^]#s@|#>s@|T[as]?#s@", shape)
        is_a_die = None if phrase.has("[CIS2]") else is_a_die
        is_a_gloss = phrase.tokens[0].tagged and any(
            p.has("[TC]") and p.has("#") and not p.tokens[0].tagged
            for p in self._beside(phrase, -1)
        )
        if is_a_die and value in _DICE and (value == self.faces or not phrase.has("[TM]")):
            self.system["die"] = value, phrase
        elif role == "bonus":
            is_a_malus = "-@" in shape or any(token.value == "malus" for token in phrase.tokens)
            self._bonus(phrase, shape, -value if is_a_malus else value)
        elif role == "idle" or not value:
            return
        elif role == "blows" and not self.line.has("hp"):
            self.system |= {"hp": (value, phrase), "damage": (1, phrase)}
        elif role == "loss" or (role == "hp" and is_a_gloss):
            self.losses.append((value, phrase))
        elif role == "hp" and "@p" in shape and phrase.has("[AE]"):
            self.loose.append((value, phrase))
        elif role == "hp" or (self.sheets and re.fullmatch("[Nmy]a?@", shape)):
            self._hit_points(phrase, value)
        elif role is None and not self._is_a_roll(phrase, shape, value):
            if re.search(r"[TACk#i]|Ye?@", shape) or any(
                p.has("C") for p in self._beside(phrase, -1, -2)
            ):
                self.losses.append((value, phrase))
            elif value > 1:
                self.loose.append((value, phrase))

    def _is_a_roll(self, phrase: _Phrase, shape: str, value: int) -> bool:
        """Notes the critical, the threshold or the die that it gives."""
        if not self.faces * _LOW <= value <= self.faces:
            return False
        is_bound = re.search(r"[>^<lV]u?@|@[>^l]|[as]u?@|u@", shape)
        is_beside = "#" in shape and not is_bound  # "25 à partir de 95"
        least = value + bool(re.search(r"\^u?@|l@|@l", shape))
        near = "".join(p.shape for p in self._beside(phrase, 0, 1))
        is_rare = value > self.faces * _RARE
        is_least = all(value <= token.value for token in phrase.tokens if token.kind == NUMBER)
        near += "".join(p.shape for p in self._beside(phrase, -1) if p.has("C$"))
        cues = re.search("[C2]", near) or phrase.has("#.*#") or "u@" in shape
        if is_rare and (cues or (re.search("[>^]", shape) and not phrase.has("T"))):
            self.system["critical"] = least, phrase
        elif value == self.faces:
            self.system["die"] = value, phrase
        elif (is_least and re.search(r"@[>^]u?#", shape)) or (is_beside and not phrase.has("[TM]")):
            return False
        elif phrase.has("C"):
            if not (is_bound and value * 2 > self.faces):
                return False
            self.system["critical"] = least, phrase
        elif phrase.has("M|[<l]"):
            if phrase.has("[<l]") and "M" in near:
                self.system.setdefault("threshold", (least, phrase))
        elif phrase.has("[T>^Vg]") and (is_bound or "resolution" not in self.system):
            self.system["threshold"] = least, phrase
        else:
            return False
        return True

    def _owner(self, phrase: _Phrase) -> str | None:
        """By a word of its own, or of the phrase that opens a sheet: "Bob : +2, 5 pv"."""
        others = [name for name in self.fighters if name != self.line.speaker]
        for letter, token in zip(phrase.shape, phrase.tokens, strict=True):
            if letter in "Nm" or (letter == "y" and len(others) == 1):
                return {"N": token.value, "m": self.line.speaker}.get(letter) or others[0]
        before = self._beside(phrase, -1)
        if before and not phrase.has("X") and before[0].has(r"^V?[Nmy]$|[-+AE]#|#H|^[Nmy].*#"):
            return self._owner(before[0])
        return None

    def _hit_points(self, phrase: _Phrase, value: int) -> None:
        at, who = self.line.message, None if phrase.has("X") else self._owner(phrase)
        is_theirs = self.line.speaker in self.fighters and not (who or phrase.has("X"))
        sheet = Act(at, "sheet", who or self.line.speaker, figures={"hp": value})
        if who or (is_theirs and any(p.has(r"\+#") for p in self.phrases[:2])):
            self.sheets.append(sheet.doubted(phrase.doubt) if phrase.doubt else sheet)
            return
        if is_theirs and len(self.phrases) == 1 and not self.speaks_for_all:  # "4 pv": whose?
            phrase.doubt = phrase.doubt or "unsure"
            self.sheets.append(sheet.doubted(phrase.doubt))
        if self.system.get("hp", (value,))[0] != value and not self.speaks_for_all:
            self.system["hp"][1].doubt = "unsure"  # the second may be a stranger's
        else:
            self.system["hp"] = value, phrase

    def _bonus(self, phrase: _Phrase, shape: str, value: int) -> None:
        leads = re.match(r"[^#@]*[AE]", shape)
        said = re.search(r"([AE])[^#]*@" if leads else r"@[^#]*?([AET])", shape)
        if not said and re.fullmatch(r"[Nmy]?a?\+@", shape):  # "+1/+2": attack, then defence
            sides = [p.has(r"^[Nmy]?\+#$") for p in self._beside(phrase, 1)]
            is_second = not phrase.has("[Nmy]") and any(
                p.has(r"^[Nmy]?\+#$") for p in self._beside(phrase, -1)
            )
            roles = ["defence"] if is_second else ["attack"] if any(sides) else None
        else:
            roles = said and ["defence" if said[1] == "E" else "attack"]
        who = self._owner(phrase)
        for name in self.fighters if phrase.has("X") and not who else [who or self.line.speaker]:
            figures = dict.fromkeys(roles or ("attack", "defence"), value)
            act = Act(self.line.message, "sheet", name, figures=figures)
            doubt = phrase.doubt or (
                None if said or phrase.has("[XJ]") or self.line.has("bonus") else "wordy"
            )
            if name not in self.fighters:
                self.loose += [] if who else [(value, phrase)]
            else:
                self.sheets.append(act.doubted(doubt) if doubt else act)

    def acts(self, damage: int) -> list[Act]:
        at, system = self.line.message, self.system
        losses = sorted(dict(self.losses).items())
        rare = [p for p in self.phrases if p.has("(?<!!)C")] + [
            p for role, (value, p) in system.items() if role == "critical" and value
        ]
        if rare and losses:
            is_extra = any(p in rare for p in self._beside(losses[-1][1], 0, -1, -2))
            is_doubled = self.line.has("double")
            if len(losses) > 1 or (is_extra and not is_doubled):
                system["critical_damage"] = losses.pop()
        if losses:
            system["damage"] = losses[0]
            damage = losses[0][0]
            self.loose += losses[1:]
        if rare and damage and self.line.has("double"):
            system.setdefault("critical_damage", (2 * damage, rare[0]))
        if "threshold" in system:
            system["resolution"] = "threshold", system["threshold"][1]
        acts = [sheet for sheet in self.sheets if sheet.actor in self.fighters]
        for role, (value, phrase) in system.items():
            act = Act(at, "system", figures={role: value})
            acts.append(act.doubted(phrase.doubt) if phrase.doubt else act)
        has_a_say = acts or self.line.by_referee or self.line.speaker in self.fighters
        is_loose = any(phrase.doubt != "aside" for _, phrase in self.loose) and "?" not in at.text
        return acts + [Act(at, UNREAD, self.line.speaker)] * bool(is_loose and has_a_say)
