"""The codes of Zanki, each with a legal and an illegal thread."""

from sel_audit.events import Check, Phrase
from sel_audit.replay.checks import shared_check
from sel_audit.replay.examples import thread

_SHEETS = (
    "Aiko : Vit 16, Adr 12, For 10, Con 9, armure 2, 100 PV, 60 mana.\n"
    "Brann : Vit 12, Adr 16, For 14, Con 11, armure 5, 120 PV, 40 mana."
)
_CLOSE, _PUNCH, _AWAY = "va au corps à corps", "coup de poing", "s'éloigne"


def _opening(terrain: str = "forêt", first: str = "Aiko") -> tuple[str, str]:
    return "Arbitre", f"Terrain : {terrain}.\n{_SHEETS}\nInitiative : {first}."


def _summary(name: str, *actions: str) -> tuple[str, str]:
    return name, "\n".join(f"Action {n} : {action}" for n, action in enumerate(actions, 1))


def _first_turn(*actions: str, terrain: str = "forêt") -> str:
    return thread(_opening(terrain), _summary("Aiko", *actions), _summary("Brann", "parade"))


def _resolved(sums: str, *more: tuple[str, str]) -> str:
    turn = (_summary("Aiko", _CLOSE, _PUNCH), _summary("Brann", "esquive"))
    return thread(_opening(), *turn, ("Arbitre", sums), *more)


def _refereed_by_aiko(kind: str) -> str:
    opening = ("Aiko", f"Combat {kind}, j'arbitre. Terrain : forêt.\n{_SHEETS}")
    return thread(opening, _summary("Aiko", _CLOSE), _summary("Brann", "parade"))


def _edited(author: str) -> str:
    notice = f"\nDernière édition par {author} le Lun 2 Mar 2026 - 21:30, édité 1 fois"
    posts = (_summary("Aiko", _CLOSE), _summary("Brann", "parade"))
    return thread(_opening(), *((name, text + notice * (name == author)) for name, text in posts))


def _check(
    code: str, title: Phrase, rule: Phrase, legal: str, illegal: str, *options: str
) -> Check:
    return Check(code, title(), rule(), legal, illegal, options)


CHECKS = (
    _check(
        "pa-overspend",
        Phrase("too many PA", "trop de PA"),
        Phrase(
            "Adr + Vit gives 2 PA up to 25, 3 from 26, 4 from 40 and 5 from 55; each reserve "
            'action adds one to the next turn. "Action 1,2" is two, as is leaving deep water.',
            "Adr + Vit donne 2 PA jusqu'à 25, 3 dès 26, 4 dès 40 et 5 dès 55 ; chaque action de "
            "réserve en ajoute un au tour suivant. « Action 1,2 » en vaut deux, comme sortir de "
            "l'eau profonde.",
        ),
        _first_turn(_CLOSE, _PUNCH, _PUNCH),
        _first_turn(_CLOSE, _PUNCH, _PUNCH, _PUNCH),
    ),
    _check(
        "too-many-hidden",
        Phrase("too many AD or reserves", "trop d'AD ou de réserves"),
        Phrase(
            "In a turn, by Adr + Vit: one AD or one reserve up to 12, one of each up to 20, two "
            "in all up to 30, two of each above.",
            "Par tour, selon Adr + Vit : une AD ou une réserve jusqu'à 12, une de chaque jusqu'à "
            "20, deux en tout jusqu'à 30, deux de chaque au-delà.",
        ),
        _first_turn("AD", "action de réserve"),
        _first_turn("AD", "AD", "action de réserve"),
    ),
    _check(
        "illegal-adi",
        Phrase("ADI with nobody hidden", "ADI sans personne de caché"),
        Phrase(
            "An invisible action needs one of the fighters to be hidden.",
            "Une action invisible demande qu'un des combattants soit caché.",
        ),
        _first_turn("se cache", "ADI"),
        _first_turn(_CLOSE, "ADI"),
    ),
    _check(
        "illegal-hide",
        Phrase("illegal hiding", "cachette interdite"),
        Phrase(
            "Nobody hides in melee, on bare ground or in shallow water, nor under water for more "
            "than three turns running.",
            "On ne se cache ni au corps à corps, ni en terrain nu, ni en eau basse, ni sous l'eau "
            "plus de trois tours de suite.",
        ),
        _first_turn("se cache"),
        _first_turn("se cache", terrain="neige"),
    ),
    _check(
        "find-without-search",
        Phrase("finds without searching", "trouve sans chercher"),
        Phrase("Trouver needs a Chercher before it.", "Trouver demande un Chercher avant lui."),
        thread(_opening(), _summary("Aiko", "se cache"), _summary("Brann", "cherche", "trouve")),
        thread(_opening(), _summary("Aiko", "se cache"), _summary("Brann", "trouve Aiko")),
    ),
    _check(
        "illegal-action",
        Phrase("illegal action", "action interdite"),
        Phrase(
            "No total paralysis on turn 1, no throwing from deep water, no melee blow after "
            "moving away and no throw after closing in.",
            "Pas de paralysie totale au tour 1, pas de lancer depuis l'eau profonde, pas de coup "
            "après s'être éloigné ni de lancer après être allé au corps à corps.",
        ),
        _first_turn(_CLOSE, _PUNCH, _AWAY),
        _first_turn(_CLOSE, _AWAY, _PUNCH),
    ),
    _check(
        "out-of-turn",
        Phrase("posts out of turn", "poste hors de son tour"),
        Phrase(
            "One action post each a turn. Whoever has the initiative declares first on turn 1, "
            "and the order changes every turn, unless the referee says otherwise.",
            "Un message d'actions chacun par tour. Qui a l'initiative déclare d'abord au tour 1, "
            "puis l'ordre change à chaque tour, sauf avis de l'arbitre.",
        ),
        _first_turn(_CLOSE),
        thread(_opening(), _summary("Brann", "parade"), _summary("Aiko", _CLOSE)),
    ),
    _check(
        "wrong-initiative",
        Phrase("wrong initiative", "mauvaise initiative"),
        Phrase("The higher Vit has the initiative.", "La plus haute Vit a l'initiative."),
        _first_turn(_CLOSE),
        thread(_opening(first="Brann"), _summary("Brann", "parade"), _summary("Aiko", _CLOSE)),
    ),
    _check(
        "wrong-formula",
        Phrase("wrong formula", "formule fausse"),
        Phrase(
            "An attack, defence or dodge total follows the book's formula, with Vit -6 in deep "
            "water, -4 in shallow water, and a dodge bonus that halves at each use.",
            "Un total d'attaque, de défense ou d'esquive suit la formule du livre, avec Vit -6 en "
            "eau profonde, -4 en eau basse, et un bonus d'esquive réduit de moitié à chaque usage.",
        ),
        _resolved("Attaque d'Aiko : 5 + 16 + 10 = 31"),
        _resolved("Attaque d'Aiko : 5 + 16 + 12 = 33"),
        "dodge_decay",
    ),
    _check(
        "wrong-balance",
        Phrase("wrong balance", "solde faux"),
        Phrase(
            "The mana or hit points said to be left follow from the stated spending or damage.",
            "Le mana ou les PV annoncés découlent des dépenses ou des dégâts annoncés.",
        ),
        _resolved("Brann perd 3 PV. Il reste 117 PV à Brann."),
        _resolved("Brann perd 3 PV. Il reste 107 PV à Brann."),
    ),
    shared_check(
        "wrong-outcome",
        _resolved("Esquive de Brann : 12 + 16 + 6 + 4 = 38 contre 31, réussie."),
        _resolved("Esquive de Brann : 12 + 16 + 6 + 4 = 38 contre 31, ratée."),
    ),
    shared_check(
        "acts-while-out",
        _resolved("Brann : 40 PV.", _summary("Brann", _PUNCH)),
        _resolved("Brann : 0 PV.", _summary("Brann", _PUNCH)),
    ),
    _check(
        "partial-referee",
        Phrase("fighter as referee", "arbitre juge et partie"),
        Phrase(
            "A fighter may referee only a training bout or a friendly one.",
            "Un combattant ne peut arbitrer qu'un entraînement ou un combat amical.",
        ),
        _refereed_by_aiko("amical"),
        _refereed_by_aiko("à mort"),
    ),
    _check(
        "edited-post",
        Phrase("edited post", "message édité"),
        Phrase(
            "An action post edited after the opponent's answer is always a doubt.",
            "Un message d'actions édité après la réponse de l'adversaire est toujours un doute.",
        ),
        _edited("Brann"),
        _edited("Aiko"),
    ),
)
