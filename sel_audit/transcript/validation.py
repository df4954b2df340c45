"""One row's text to acts, checked against the game's notation and the log's own lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

import pyparsing as pp
from msgspec.structs import replace

from sel_audit.events import (
    ACTOR,
    DIE,
    HEAD,
    KIND,
    READER,
    TARGET,
    Act,
    Channel,
    InputError,
    Message,
    Phrase,
    Text,
    Transcript,
    Value,
)
from sel_audit.events.question import place_of
from sel_audit.parsers.folding import fold
from sel_audit.replay.notation import Notation, Role
from sel_audit.replay.second_reading import second_of
from sel_audit.transcript.grammar import BARE, NOBODY, NUMBER, QUOTED, acts_grammar, unquoted

LONGEST_ROW = 4000  # characters
TOO_LONG = Phrase("the row is over {limit} characters.", "la rangée dépasse {limit} caractères.")
UNREADABLE = Phrase('cannot read "{rest}".', "impossible de lire « {rest} ».")
NEAREST = Phrase(
    'there is no {what} "{word}". Did you mean "{nearest}"?',
    "il n'y a pas {what} « {word} ». Vouliez-vous dire « {nearest} » ?",
)
AN_ACT, A_NAME = Phrase("act", "d'acte"), Phrase("character", "de personnage")
A_ROLE, A_WORD = (
    Phrase("figure of {kind} called", "pour {kind} de valeur"),
    Phrase("word", "de mot"),
)
NO_LINE = Phrase("this fight has no line {place}.", "ce combat n'a pas de ligne {place}.")
NO_DIE = Phrase(
    "line {place} holds no such die, and a transcript cannot add or alter one.",
    "la ligne {place} ne contient pas ce dé, et une transcription ne peut ni en ajouter ni en "
    "modifier.",
)
BAD_VALUE = Phrase("write {role} like this: {example}", "écrivez {role} ainsi : {example}")

_EXAMPLES = {"int": "=20", "number": "=2.5", "word": "=…", "flag": "", "ints": "=1,3,5"}
_WHO = re.compile(rf"\s*({QUOTED}|{BARE}|\*)(?:\s+(?![\s:=>;|?])|\s*$)")
_LARGEST = 1_000_000


class Words:
    """Finds a word whatever its case, accents or language."""

    def __init__(self, what: Text, spellings: Iterable[tuple[str, str]]) -> None:
        self._what = what
        self._exact = dict(spellings)
        self._known = {_key(spelling): spelling for spelling in self._exact}

    def get(self, word: str) -> str | None:
        return self._exact.get(word) or self._exact.get(self._known.get(_key(word), ""))

    def loosely(self, word: str) -> str:
        """Also by the start of one of its words."""
        starts = {known for key, known in self._known.items() if f"_{_key(word)}" in f"_{key}"}
        return self(starts.pop() if len(starts) == 1 and not self.get(word) else word)

    def add(self, word: str) -> None:
        self._exact[word], self._known[_key(word)] = word, word

    def __call__(self, word: str) -> str:
        if found := self.get(word):
            return found
        nearest = get_close_matches(_key(word), self._known, n=1, cutoff=0)
        shown = self._known[nearest[0]] if nearest else NOBODY
        raise InputError(NEAREST(what=self._what, word=word[:40], nearest=shown))


def _key(word: str) -> str:
    return re.sub(r"[-\s]", "_", fold(word))


class RowReader:
    """Reads rows for one fight. `names` are characters whom its own acts may not name yet."""

    def __init__(self, transcript: Transcript, notation: Notation, names: Iterable[str] = ()):
        self._notation = notation
        self._lines: dict[str, list[Message]] = {}
        for line in (HEAD, *transcript.lines):
            self._lines.setdefault(place_of(line), []).append(line)
        acts = [one for act in transcript.acts for one in (act, *act.alternatives)]
        known = [*(m.speaker for m in transcript.lines), *names]
        known += [name for act in acts for name in (act.actor, *act.targets)]
        self.names = Words(A_NAME(), ((name, name) for name in known if name))
        self._kinds = Words(AN_ACT(), _bilingual({k: v.french for k, v in notation.kinds.items()}))
        self._reasons = Words(
            A_WORD(), _bilingual({k: v.french for k, v in notation.reasons.items()})
        )
        self._actors = {act.at.speaker: act.actor for act in reversed(acts) if act.kind == DIE}

    def lines_at(self, place: str) -> list[Message]:
        if place not in self._lines:
            raise InputError(NO_LINE(place=place))
        return self._lines[place]

    def actor_of(self, line: Message) -> str | None:
        """The character that its speaker plays."""
        return self._actors.get(line.speaker, line.speaker)

    def row(self, place: str, text: str, by: str) -> list[Act]:
        """`text` is what follows the place. Its actor may be left out, if it is the speaker."""
        if len(text) > LONGEST_ROW:
            raise InputError(TOO_LONG(limit=LONGEST_ROW))
        lines = self.lines_at(place)
        dice = [line for line in lines if line.roll]
        spoken = [m for m in lines if not m.roll and m.channel is not Channel.POST_START]
        at = (spoken or dice or lines)[0]
        try:
            actor, text = self._actor(text, at)
            parsed = acts_grammar().parse_string(text)
            acts = []
            for readings in parsed:
                line = self._die(readings[0], dice, place) if "high" in readings[0] else at
                act, *others = (self._act(one, line, actor, by) for one in readings)
                if any((other.kind == DIE) != (act.kind == DIE) for other in others):
                    raise InputError(NO_DIE(place=place))
                act = replace(act, alternatives=tuple(others))
                acts.append(replace(act, by=READER) if second_of(act) else act)
        except pp.ParseBaseException as error:
            raise InputError(UNREADABLE(rest=(text[error.loc :] or text).strip()[:40])) from None
        except ValueError:  # a bad escape between quotes
            raise InputError(UNREADABLE(rest=text.strip()[:40])) from None
        return acts

    def _actor(self, text: str, at: Message) -> tuple[str | None, str]:
        match = _WHO.match(text)
        if not match:
            return self.actor_of(at), text
        word, rest = unquoted(match[1]), text[match.end() :]
        if word == NOBODY:
            return None, rest
        following = self._kinds.get(re.split(r"[\s?;|]", rest, maxsplit=1)[0])
        if following == "creature":
            self.names.add(self.names.get(word) or word)
        is_name = self.names.get(word) and (following or not self._kinds.get(word))
        if is_name or (following and not self._kinds.get(word)) or re.match(r"[dD]\d", rest):
            return self.names(word), rest
        return self.actor_of(at), text

    def _die(self, parsed: pp.ParseResults, dice: list[Message], place: str) -> Message:
        """Takes from `dice` the one that the row names."""
        named = int(parsed["value"]), int(parsed.get("low") or 1), int(parsed["high"])
        for line in dice:
            if line.roll and (line.roll.value, line.roll.low, line.roll.high) == named:
                dice.remove(line)
                return line
        raise InputError(NO_DIE(place=place))

    def _act(self, parsed: pp.ParseResults, at: Message, actor: str | None, by: str) -> Act:
        kind = DIE if "high" in parsed else self._kinds(unquoted(parsed["kind"]))
        if kind == DIE and "high" not in parsed:
            raise InputError(NO_DIE(place=place_of(at)))
        marks = {KIND: parsed.get("doubt")}
        if who := parsed.get("actor"):
            name = unquoted(who["name"])
            if kind == "creature" and not self.names.get(name):
                self.names.add(name)
            actor, marks[ACTOR] = None if name == NOBODY else self.names(name), who.get("doubt")
        targets = []
        for target in parsed.get("targets", ()):
            targets.append(self.names(unquoted(target["name"])))
            marks[TARGET] = target.get("doubt") or marks.get(TARGET)
        figures = {}
        for figure in parsed.get("figures", ()):
            role = self._role(kind, unquoted(figure["role"]))
            values = [unquoted(value) for value in figure.get("values", ())]
            figures[role], marks[role] = (
                _value(role, self._notation.roles[role], values),
                figure.get("doubt"),
            )
        doubts = {
            field: self._reasons(mark[1:] or "unsure") for field, mark in marks.items() if mark
        }
        answers = self.lines_at(parsed["answers"])[-1] if parsed.get("answers") else None
        return Act(at, kind, actor, tuple(targets), figures, answers, doubts, by=by)

    def _role(self, kind: str, word: str) -> str:
        roles = {
            role: self._notation.roles[role].french for role in self._notation.kinds[kind].roles
        }
        return word if word in roles else Words(A_ROLE(kind=kind), _bilingual(roles))(word)


def _bilingual(french: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """English wins where a French name is another English one."""
    yield from ((name, key) for key, name in french.items())
    yield from ((key, key) for key in french)


def _value(name: str, role: Role, words: list[str]) -> Value:
    if role.allowed:
        words = list(map(Words(A_WORD(), ((word, word) for word in role.allowed)), words))
    numbers = [float(word) for word in words if re.fullmatch(NUMBER, word)]
    are_numbers = len(numbers) == len(words) and all(abs(n) <= _LARGEST for n in numbers)
    are_whole = are_numbers and all(number.is_integer() for number in numbers)
    match role.type, len(words):
        case "flag", 0:
            return True
        case "word", 1:
            return words[0]
        case "words", count if count:
            return tuple(words)
        case "int" | "number", 1 if are_whole:
            return int(numbers[0])
        case "number", 1 if are_numbers:
            return numbers[0]
        case "ints", count if count and are_whole:
            return tuple(map(int, numbers))
        case "numbers", count if count and are_numbers:
            return tuple(numbers)
    raise InputError(BAD_VALUE(role=name, example=name + _EXAMPLES.get(role.type, "=…,…")))


class _Anyone(Words):
    def __init__(self, kinds: Words) -> None:
        self._kinds = kinds

    def get(self, word: str) -> str | None:
        return None if self._kinds.get(word) else word

    def add(self, word: str) -> None:
        pass

    def __call__(self, word: str) -> str:
        return word


class LoneRowReader(RowReader):
    """Reads a stored row with no fight at hand, so it takes any name, line and die on trust."""

    def __init__(self, notation: Notation) -> None:
        super().__init__(Transcript("", (), ()), notation)
        self.names = _Anyone(self._kinds)

    def lines_at(self, place: str) -> list[Message]:
        post, _, line = place.rpartition(".")
        return [replace(HEAD, line=int(line), post=int(post) if post else None)]

    def _die(self, parsed: pp.ParseResults, dice: list[Message], place: str) -> Message:
        return HEAD
