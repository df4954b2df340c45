"""`compare`: two logs side by side, in a terminal or as JSON."""

from sel_audit.events import Message, Phrase, Text, join
from sel_audit.pipeline.compare import Comparison, Difference
from sel_audit.reports import data, findings, wording
from sel_audit.reports.origin import FORGERIES_UNSEEN, Origin, short_place
from sel_audit.reports.screen import Screen, Span
from sel_audit.reports.wording import Plural

MOST_UNHEARD = 12
SHARED = Phrase(
    "{n} lines in common, {rolls} of them rolls: lines {first} of A and {second} of B.",
    "{n} lignes en commun, dont {rolls} jets : lignes {first} de A et {second} de B.",
)
NO_PLAY = Phrase(
    "Neither log holds a roll or a declaration.",
    "Aucun des deux journaux ne contient de jet ni de déclaration.",
)
AHEAD = Phrase("B's clock is {seconds} s ahead.", "L'horloge de B avance de {seconds} s.")
BEHIND = Phrase("B's clock is {seconds} s behind.", "L'horloge de B retarde de {seconds} s.")
KINDS = {
    "changed": Phrase("{what} changed", "{what} : les journaux diffèrent"),
    "dropped": Phrase("{what} dropped: in A only", "{what} : dans A seulement"),
    "added": Phrase("{what} added: in B only", "{what} : dans B seulement"),
}
ROLL = Phrase("Roll", "Jet")
DECLARATION = Phrase("Declaration", "Déclaration")
ABSENT = Phrase("(absent)", "(absent)")
UNHEARD = Phrase(
    "Not counted, since the other player may have been away or out of earshot:",
    "Non compté, car l'autre joueur était peut-être absent ou hors de portée :",
)
UNSAVED = Phrase(
    "Not counted, since the other save may be older, or lack a page:",
    "Non compté, car l'autre sauvegarde est peut-être plus ancienne, ou incomplète :",
)
SAVES_AGREE = Phrase(
    "No discrepancy in the dice and declarations of the posts that both saves cover.",
    "Aucun écart dans les dés et les déclarations des messages que couvrent les deux sauvegardes.",
)
EDITED = Phrase(
    "The thread was edited between the two saves.",
    "Le sujet a été modifié entre les deux sauvegardes.",
)
MORE = Phrase(
    "... and {n} more, listed by --format json.", "... et {n} de plus, que liste --format json."
)
AGREE = Phrase(
    "No discrepancy in the dice and declarations that both players could hear.",
    "Aucun écart dans les dés et les déclarations que les deux joueurs pouvaient entendre.",
)
DISAGREE = Plural(
    Phrase("{n} discrepancy.", "{n} écart."), Phrase("{n} discrepancies.", "{n} écarts.")
)
WHO_IS_RIGHT = Phrase(
    "Two logs cannot tell which of them is right; a third player's can.",
    "Deux journaux ne disent pas lequel a raison ; celui d'un troisième joueur le peut.",
)


def show_comparison(screen: Screen, comparison: Comparison, origins: list[Origin]) -> None:
    for letter, origin in zip("AB", origins, strict=True):
        screen.paragraph(origin.heading, "faint", (f"{letter}  ", "strong"))
        if not origin.tells_forgeries:
            screen.paragraph(FORGERIES_UNSEEN(), "faint", ("   ", ""))
    screen.paragraph(_overlap(comparison) if comparison.shared else NO_PLAY())
    for difference in comparison.discrepancies:
        what = ROLL() if difference.message.roll else DECLARATION()
        screen.line()
        screen.paragraph(KINDS[difference.kind](what=what), "violation")
        _show_sides(screen, difference, "")
    if comparison.unheard:
        screen.line()
        screen.paragraph(UNSAVED() if comparison.of_threads else UNHEARD(), "unsure")
    for difference in comparison.unheard[:MOST_UNHEARD]:
        _show_sides(screen, difference, "faint")
    if len(comparison.unheard) > MOST_UNHEARD:
        screen.paragraph(MORE(n=len(comparison.unheard) - MOST_UNHEARD), "faint")
    screen.line()
    if comparison.discrepancies:
        screen.paragraph(DISAGREE(len(comparison.discrepancies)), "violation")
        screen.paragraph(EDITED() if comparison.of_threads else WHO_IS_RIGHT(), "faint")
    else:
        screen.paragraph(SAVES_AGREE() if comparison.of_threads else AGREE(), "clean")


def _overlap(comparison: Comparison) -> Text:
    shared = comparison.shared
    first, second = (
        f"{short_place(a)}-{short_place(b)}" for a, b in zip(shared[0], shared[-1], strict=True)
    )
    rolls = sum(line.is_true_roll for line, _ in shared)
    sentences = [SHARED(n=len(shared), rolls=rolls, first=first, second=second)]
    if seconds := _drift_seconds(comparison):
        sentences.append((AHEAD if seconds > 0 else BEHIND)(seconds=abs(seconds)))
    return join(sentences, " ")


def _drift_seconds(comparison: Comparison) -> int | None:
    return None if comparison.drift is None else round(comparison.drift.total_seconds())


def _show_sides(screen: Screen, difference: Difference, style: str) -> None:
    def side(letter: str, message: Message | None) -> list[Span]:
        if message is None:
            return [(ABSENT(), "faint")]
        said = findings.clipped(screen.plain(wording.quoted(message)), findings.LONGEST_QUOTE)
        return [(f"{letter} {short_place(message)}  {said}", style)]

    screen.side_by_side(("  ", ""), side("A", difference.first), side("B", difference.second))


def comparison_data(comparison: Comparison, origins: list[Origin]) -> data.Data:
    return {
        "schema": data.SCHEMA,
        "sources": [data.origin_data(origin) for origin in origins],
        "shared_lines": len(comparison.shared),
        "drift_seconds": _drift_seconds(comparison),
        "discrepancies": [_difference_data(each) for each in comparison.discrepancies],
        "unheard": [_difference_data(each) for each in comparison.unheard],
    }


def _difference_data(difference: Difference) -> data.Data:
    return {
        "kind": difference.kind,
        "what": "roll" if difference.message.roll else "declaration",
        "actor": difference.message.speaker,
        "a": difference.first and data.message_data(difference.first),
        "b": difference.second and data.message_data(difference.second),
    }
