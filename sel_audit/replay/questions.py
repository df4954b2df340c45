"""Turns what a finding depends on into a question that is answered by choosing."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sel_audit.campaign import Settings
from sel_audit.events import (
    ACTOR,
    KIND,
    TALK,
    TARGET,
    UNREAD,
    Act,
    Choice,
    Open,
    Phrase,
    Question,
    TableAnswer,
    Text,
    Transcript,
    join,
    verbatim,
)
from sel_audit.events.question import place_of
from sel_audit.replay.notation import Notation

WHAT_WAS_DONE = Phrase("What does line {line} do?", "Que fait la ligne {line} ?")
WHO_DID = Phrase("Who acts at line {line}?", "Qui agit ligne {line} ?")
ON_WHOM = Phrase("Who is the target at line {line}?", "Qui est visé ligne {line} ?")
IS_FIGURE = Phrase("Does {figure} hold at line {line}?", "Faut-il retenir {figure} ligne {line} ?")
BECAUSE = Phrase("{question} (Unsure: {reason}.)", "{question} (Incertain : {reason}.)")
WHICH_MEANING = Phrase(
    'What does "{word}" mean at this table?', "Que veut dire « {word} » à cette table ?"
)
ON = Phrase("{act}, on {names}", "{act}, sur {names}")
BY = Phrase("{name}: {act}", "{name} : {act}")
YES, NO = Phrase("yes", "oui"), Phrase("no", "non")

_MOST_CHOICES = 9  # one key each


class Asker:
    def __init__(self, transcript: Transcript, notation: Notation, settings: Settings) -> None:
        self._transcript = transcript
        self._notation = notation
        self._settings = settings

    def ask(self, point: Open, accused: str | None = None) -> Question:
        if point.act:
            return self._about(point.act, accused)
        if point.text is None:
            return self._option(point)
        choices = tuple(
            Choice(key, label(), (Act(point.at, "answers", figures={key: (point.topic,)}),))
            for key, label in (("no", NO), ("yes", YES))
        )
        return Question(point.topic, point.at, point.text, choices)

    def _option(self, point: Open) -> Question:
        name, values = point.topic, self._settings.book.options[point.topic]
        choices = []
        for value in sorted(values, key=lambda value: value != point.option):
            key = str(value).lower()
            label = self._notation.label("values", value)
            choices.append(Choice(key, label, setting=TableAnswer("options", name, value)))
        in_the_file = Phrase(f" (option {name})", "")()  # an English word
        text = join([self._notation.label("options", name), in_the_file], "")
        return Question(f"option {name}", point.at, text, tuple(choices))

    def _about(self, act: Act, accused: str | None) -> Question:
        if word := act.word("spelt"):
            return self._word(act, word)
        field, reason = next(iter(act.doubts.items()), (KIND, ""))
        line = place_of(act.at)
        if act.alternatives or field == KIND:
            text, choices = WHAT_WAS_DONE(line=line), self._kinds(act, accused)
        elif field in (ACTOR, TARGET):
            text = (WHO_DID if field == ACTOR else ON_WHOM)(line=line)
            choices = self._people(act, field)
        else:
            text = IS_FIGURE(figure=_figure(field, act.figures, self._notation), line=line)
            choices = self._with_or_without(act, field)
        if (why := self._notation.reasons.get(reason)) and why.en:
            text = BECAUSE(question=text, reason=why.text)
        return Question(f"{act.kind} {field}", act.at, text, _distinct(choices), act)

    def _kinds(self, act: Act, accused: str | None) -> Iterator[Choice]:
        sure, kinds = act.confirmed(), self._notation.kinds
        talk = Act(act.at, TALK, act.actor)
        is_mute = act.kind in (UNREAD, TALK)
        yield self._choice(talk if is_mute else sure)
        yield from (self._choice(other.confirmed()) for other in act.alternatives)
        yield self._choice(talk)
        if not is_mute:
            yield from (self._choice(replace(sure, kind=kind)) for kind in kinds[act.kind].rivals)
        elif act.actor in {referee.actor for referee in self._transcript.of_kind("referee")}:
            whom = (accused,) if accused else ()
            yield from (self._choice(Act(act.at, kind, act.actor, whom)) for kind in _RULINGS)
            yield self._choice(Act(act.at, "round"))
        else:
            yield from (self._choice(Act(act.at, kind, act.actor)) for kind in _OWN_WORDS)

    def _people(self, act: Act, field: str) -> Iterator[Choice]:
        sure = act.confirmed(field)
        everyone = (other.actor for other in self._transcript.acts if other.kind in _PRESENT)
        for name in filter(None, (act.actor if field == ACTOR else act.target, *everyone)):
            named = replace(sure, actor=name) if field == ACTOR else replace(sure, targets=(name,))
            yield Choice(name, verbatim(name), (named,))
        yield self._choice(Act(act.at, TALK, act.actor))

    def _with_or_without(self, act: Act, role: str) -> Iterator[Choice]:
        sure = act.confirmed(role)
        others = {name: value for name, value in act.figures.items() if name != role}
        yield Choice("yes", YES(), (sure,))
        yield Choice("no", NO(), (replace(sure, figures=others),))

    def _word(self, act: Act, word: str) -> Question:
        meanings = self._notation.meanings
        notes = (note for note in self._transcript.of_kind("word") if note.word("spelt") == word)
        first = next(notes, act)
        choices = tuple(
            Choice(kind, meanings[kind], setting=TableAnswer("words", kind, word))
            for kind in sorted(meanings, key=lambda kind: kind != (first.word("means") or "filler"))
        )
        return Question(f"word {word}", first.at, WHICH_MEANING(word=word), choices)

    def _choice(self, act: Act) -> Choice:
        return Choice(act.kind, describe(act, self._notation), (act,))


def describe(act: Act, notation: Notation) -> Text:
    figures = [_figure(role, act.figures, notation) for role in act.figures]
    text = join([notation.kinds[act.kind].text, *figures])
    text = ON(act=text, names=", ".join(act.targets)) if act.targets else text
    is_own = act.actor in (None, act.at.speaker) or act.kind == TALK
    return text if is_own else BY(name=act.actor, act=text)


def _figure(role: str, figures: Mapping[str, object], notation: Notation) -> Text:
    name = Phrase(role.replace("_", " "), notation.roles[role].french.replace("_", " "))()
    value, section = figures.get(role, True), "words" if role == "means" else "values"
    if value is True:
        return name
    values = value if isinstance(value, tuple) else (value,)
    return join([name, join(notation.label(section, one) for one in values)], " ")


_RULINGS = ("grant", "refusal")
_OWN_WORDS = ("pass", "take_back")
_PRESENT = ("die", "creature", "sheet")


def _distinct(choices: Iterator[Choice]) -> tuple[Choice, ...]:
    """Each reading once, under a key of its own."""
    kept: dict[str, Choice] = {}
    for choice in choices:
        if not any(choice.acts[0].says_the_same(other.acts[0]) for other in kept.values()):
            key = f"{choice.key}-{len(kept) + 1}" if choice.key in kept else choice.key
            kept[key] = replace(choice, key=key)
    return tuple(kept.values())[:_MOST_CHOICES]
