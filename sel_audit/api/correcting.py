"""Makes corrections from what a referee says, and refuses those that cannot be read."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from sel_audit.api.setup import Setup
from sel_audit.events import (
    DIE,
    REFEREE,
    Act,
    Choice,
    Correction,
    Fight,
    InputError,
    Message,
    Phrase,
    Question,
    Text,
    Transcript,
)
from sel_audit.events.question import place_of
from sel_audit.parsers.folding import fold
from sel_audit.transcript.editing import corrected_row
from sel_audit.transcript.printing import Printer, rows_of
from sel_audit.transcript.validation import RowReader

NO_SUCH_FIGHTER = Phrase(
    '"{name}" is not in this fight. The fighters are: {known}.',
    "« {name} » n'est pas de ce combat. Les combattants sont : {known}.",
)
IN_NO_FIGHT = Phrase(
    "Line {place} is in no fight of this game. `sel-audit transcript` shows the lines of one.",
    "La ligne {place} n'est dans aucun combat de ce jeu. `sel-audit transcript` montre les lignes "
    "d'un combat.",
)
NO_SUCH_QUESTION = Phrase(
    '{source} asks no question "{id}". `sel-audit audit`, with the same flags, shows those that '
    "are open.",
    "{source} ne pose aucune question « {id} ». `sel-audit audit`, avec les mêmes options, montre "
    "celles qui restent.",
)
NO_SUCH_CHOICE = Phrase(
    '"{key}" is no choice of question {id}. Its choices are: {keys}.',
    "« {key} » n'est pas un choix de la question {id}. Ses choix sont : {keys}.",
)
RANKS = Phrase("{keys}, or 1 to {last}", "1 à {last}, soit {keys}")
NO_DIE = Phrase("Line {place} holds no die.", "La ligne {place} ne contient aucun dé.")
SEVERAL_DICE = Phrase(
    "Line {place} holds several dice: say what each was for with --act.",
    "La ligne {place} contient plusieurs dés : dites à quoi sert chacun avec --act.",
)
BAD_COUNT = Phrase(
    "{flag} takes a number from 0 to {most}.", "{flag} attend un nombre de 0 à {most}."
)
NO_PA = Phrase(
    "{game} counts no PA: --pool changes nothing.",
    "{game} ne compte pas de PA : --pool ne change rien.",
)
NO_HP = Phrase(
    "{game} counts no hit points: --hp 0 puts a fighter out, and any other figure only says that "
    "they still fight.",
    "{game} ne compte pas de PV : --hp 0 met hors combat, et tout autre nombre dit seulement que "
    "le personnage se bat encore.",
)
BAD_ROW = Phrase("Line {place}: {error}", "Ligne {place} : {error}")
LARGEST_COUNT = 1_000_000


def find_question(
    fights: Iterable[Fight], question_id: str, key: str, source: str
) -> tuple[Fight, Question, Choice]:
    for fight in fights:
        for question in fight.all_questions:
            if question.id == question_id:
                return fight, question, _choice(question, key)
    raise InputError(NO_SUCH_QUESTION(source=source, id=question_id))


def _choice(question: Question, key: str) -> Choice:
    """By its key, its rank, or its label in either language."""
    has_ranks = not any(choice.key.isdecimal() for choice in question.choices)
    for rank, choice in sorted(enumerate(question.choices, 1), key=lambda one: one[1].key != key):
        names = choice.key, choice.label.render("en"), choice.label.render("fr")
        if fold(key) in map(fold, names) or (has_ranks and key == str(rank)):
            return choice
    keys = ", ".join(choice.key for choice in question.choices)
    listed = RANKS(keys=keys, last=len(question.choices)) if has_ranks else keys
    raise InputError(NO_SUCH_CHOICE(key=key, id=question.id, keys=listed))


def checked(
    given: Iterable[tuple[Correction, Fight | None]], setup: Setup
) -> Iterator[tuple[Correction, Fight | None]]:
    """With their names as the fight spells them, and each tied to a line of its fight."""
    readers: dict[str, RowReader] = {}  # by fight: one row may name the creature of another
    for correction, fight in given:
        yield _checked(correction, fight, setup, readers), fight


def _checked(
    correction: Correction, fight: Fight | None, setup: Setup, readers: dict[str, RowReader]
) -> Correction:
    for flag, count in (("--pool", correction.pool), ("--hp", correction.hp)):
        if count is not None and not 0 <= count <= LARGEST_COUNT:
            raise InputError(BAD_COUNT(flag=flag, most=LARGEST_COUNT))
    if fight and correction.actor:
        correction = replace(correction, actor=fighter_called(correction.actor, fight))
    needs_fight = (correction.acts, correction.adds, correction.hp) != (None, None, None)
    if not (needs_fight or (fight and fight.transcript and correction.pool is not None)):
        return correction
    place = place_of(correction)
    transcript = _transcript(fight, place)
    assert fight
    if fight.id not in readers:
        readers[fight.id] = setup.row_reader(transcript)
    try:
        corrected_row([], correction, place, readers[fight.id])
    except InputError as error:
        raise InputError(BAD_ROW(place=place, error=error.text)) from None
    if correction.outside or place in map(place_of, transcript.messages):
        return correction
    heart = _heart(transcript)
    return replace(correction, line=heart.line, post=heart.post, outside=place)


def uncounted(corrections: Sequence[Correction], setup: Setup) -> Iterator[Text]:
    """A warning for each count that is set, and that the game does not keep."""
    kinds = setup.game.notation(setup.settings).kinds
    kept = {role for name, kind in kinds.items() if name != "sets" for role in kind.roles}
    if "pa" not in kept and any(correction.pool is not None for correction in corrections):
        yield NO_PA(game=setup.game.title)
    if "hp" not in kept and any(correction.hp for correction in corrections):
        yield NO_HP(game=setup.game.title)


def fighter_called(name: str, fight: Fight) -> str:
    """Whatever its case and accents, or by its start."""
    known = {fold(state.name): state.name for state in fight.fighters}
    starts = [key for key in known if name.strip() and f" {fold(name)}" in f" {key}"]
    if fold(name) not in known and len(starts) != 1:
        raise InputError(NO_SUCH_FIGHTER(name=name, known=", ".join(known.values())))
    return known.get(fold(name)) or known[starts[0]]


def result_of(fight: Fight, winners: Sequence[str], setup: Setup) -> Correction:
    heart = _heart(_transcript(fight, place_of(fight.messages[-1])))
    names = tuple(dict.fromkeys(fighter_called(name, fight) for name in winners))
    row = Printer(setup.notation).row([Act(heart, "result", None, names)])
    return Correction(heart.line, heart.post, adds=row, outside=Correction.END)


def die_for(die: Message, purpose: Message, fight: Fight | None, setup: Setup) -> Correction:
    """The die of one line was rolled for the act of another."""
    place = place_of(die)
    acts = _transcript(fight, place).acts
    dice = [act for act in acts if act.kind == DIE and place_of(act.at) == place]
    if len(dice) != 1:
        raise InputError((SEVERAL_DICE if dice else NO_DIE)(place=place))
    figures = {
        role: v for role, v in dice[0].figures.items() if role not in ("aside", "initiative")
    }
    act = replace(dice[0].confirmed(), figures=figures, answers=purpose)
    return Correction(die.line, die.post, adds=Printer(setup.notation).row([act]))


def with_counts_kept(row: str, line: Message, fight: Fight | None, setup: Setup) -> str:
    """New acts take a line's whole row, where a referee may have set a count or the result."""
    place = place_of(line)
    transcript = _transcript(fight, place)
    own = rows_of(transcript).get(place, [])
    settled = [act for act in own if act.by == REFEREE and act.kind in ("sets", "result")]
    if not settled:
        return row
    new = setup.row_reader(transcript).row(place, row, REFEREE)
    named = {(act.kind, act.actor) for act in new}
    return Printer(setup.notation).row(
        [*new, *(a for a in settled if (a.kind, a.actor) not in named)]
    )


def _transcript(fight: Fight | None, place: str) -> Transcript:
    if not (fight and fight.transcript):
        raise InputError(IN_NO_FIGHT(place=place))
    return fight.transcript


def _heart(transcript: Transcript) -> Message:
    """The line likeliest to be in every copy of the fight, even one that starts late."""
    lines = [m for m in transcript.messages if m.is_true_roll] or [
        m for m in transcript.messages if m.speaker and m.text
    ]
    return lines[len(lines) // 2]
