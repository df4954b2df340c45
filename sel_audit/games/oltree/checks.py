"""The codes of Oltréé!, each with a legal and an illegal log."""

from sel_audit.events import Check, Phrase
from sel_audit.replay.checks import shared_check
from sel_audit.replay.examples import chat

_SHEETS = (
    "Odile: je suis le MJ. En face, un ogre : 3 DV, 25 PV, CA 12",
    "Anseau: Soldat 2, Guerrier 1, 16 PV, CA 13, épée +2",
    "Berthe: Soldat 1, Archer 2, 12 PV, CA 11, arc +1",
    "Odile: Tour 1, initiative",
)
_ROLLS = ("Anseau 7", "Berthe 5", "Odile 1", "Odile: Anseau 9, Berthe 6, ogre 4")
_STRIKE = "Anseau: je frappe l'ogre à l'épée"
_MISS = (_STRIKE, "Anseau 2 3", "Anseau: 7, raté")
_SHOT = ("Berthe: je tire sur l'ogre", "Berthe 3 4", "Berthe: 8, raté")
_MAULED = (*_MISS, *_SHOT, "Odile: L'ogre frappe Anseau", "Odile 8 5")
_WOUNDED = (*_MAULED, "Odile: 16, touché, 12 dégâts")
_ROUND_TWO = ("Odile: Tour 2, initiative", *_ROLLS)
_MARK = ("Anseau: je marque l'ogre et je le frappe", *_MISS[1:], *_SHOT)


def _opening(*rows: str) -> str:
    return chat(*_SHEETS, *rows, die=8)


def _round(*rows: str) -> str:
    """Anseau plays at 9, Berthe at 6 and the ogre at 4."""
    return _opening(*_ROLLS, *rows)


CHECKS = (
    Check(
        "wrong-initiative",
        Phrase("wrong initiative", "initiative fausse")(),
        Phrase(
            "Initiative is one d8 plus Soldat, or plus hit dice for a creature.",
            "L'initiative vaut un d8 plus Soldat, ou plus les dés de vie pour une créature.",
        )(),
        _opening("Anseau 4", "Anseau: init 6", "Berthe 2", "Odile 1", *_MISS),
        _opening("Anseau 4", "Anseau: init 8", "Berthe 2", "Odile 1", *_MISS),
    ),
    Check(
        "stale-initiative",
        Phrase("initiative not rolled again", "initiative non relancée")(),
        Phrase(
            "Initiative is rolled at the start of every round.",
            "L'initiative se relance au début de chaque tour.",
        )(),
        _round(*_WOUNDED, *_ROUND_TWO, *_MISS),
        _round(*_WOUNDED, "Odile: Tour 2", *_MISS),
    ),
    Check(
        "out-of-turn",
        Phrase("out of turn", "hors de son tour")(),
        Phrase(
            "The highest initiative plays first, and on a tie patrollers play before their foes. "
            "Whoever delays plays last, with +2.",
            "La plus haute initiative joue d'abord ; à égalité, les patrouilleurs précèdent leurs "
            "adversaires. Qui retarde son action joue en dernier, avec +2.",
        )(),
        _round(*_MISS, *_SHOT),
        _round(*_SHOT, *_MISS),
    ),
    Check(
        "extra-action",
        Phrase("two actions", "deux actions")(),
        Phrase(
            "One action on each initiative. Drawing a weapon, standing up and moving each take it. "
            "Défendre, Marquer, Presser and Sécuriser include one simple action.",
            "Une action par initiative. Dégainer, se relever ou se déplacer la consomme. Défendre, "
            "Marquer, Presser et Sécuriser comprennent une action simple.",
        )(),
        _round("Anseau: je presse l'ogre et je le frappe", *_MISS[1:]),
        _round("Anseau: je dégaine et je frappe l'ogre", *_MISS[1:]),
    ),
    Check(
        "illegal-action",
        Phrase("illegal action", "action interdite")(),
        Phrase(
            "Aider helps only an ally who has yet to act. Immobiliser needs a foe who is held. "
            "Sécuriser gives nothing after a move. Saisir deals no damage. Whoever is held cannot "
            "move.",
            "Aider ne vaut que pour un allié qui n'a pas encore agi. Immobiliser exige un "
            "adversaire saisi. Sécuriser ne donne rien après un déplacement. Saisir n'inflige "
            "aucun dégât. Qui est saisi ne peut pas se déplacer.",
        )(),
        _round("Anseau: j'aide Berthe", *_SHOT),
        _round(*_MISS, "Berthe: j'aide Anseau"),
    ),
    Check(
        "ignored-mark",
        Phrase("ignored mark", "marque ignorée")(),
        Phrase(
            "A marked foe must aim its next attack at whoever marked it.",
            "Un adversaire marqué doit viser de sa prochaine attaque celui qui l'a marqué.",
        )(),
        _round(*_MARK, "Odile: L'ogre frappe Anseau", "Odile 1 2", "Odile: 6, raté"),
        _round(*_MARK, "Odile: L'ogre frappe Berthe", "Odile 1 2", "Odile: 6, raté"),
    ),
    Check(
        "wrong-soak",
        Phrase("wrong sacrifice of armour", "sacrifice d'armure faux")(),
        Phrase(
            "Each armour point given up cancels 5 damage and lowers armour class by 1. A shield "
            "cancels 10, once.",
            "Chaque point d'armure sacrifié annule 5 dégâts et baisse la classe d'armure de 1. Un "
            "bouclier en annule 10, une seule fois.",
        )(),
        _round(*_WOUNDED, "Anseau: je sacrifie 2 points d'armure, ça annule 10 dégâts"),
        _round(*_WOUNDED, "Anseau: je sacrifie 2 points d'armure, ça annule 12 dégâts"),
    ),
    Check(
        "wrong-damage",
        Phrase("wrong damage", "dégâts faux")(),
        Phrase(
            "Damage is the Maîtrise die, plus the weapon's bonus, plus Guerrier in melee or Archer "
            "at range. It is taken off hit points.",
            "Les dégâts valent le dé de Maîtrise, plus le bonus de l'arme, plus Guerrier au "
            "contact ou Archer à distance. Ils sont retirés des points de vie.",
        )(),
        _round(_STRIKE, "Anseau 5 7", "Anseau: 14, touché, 8 dégâts"),
        _round(_STRIKE, "Anseau 5 7", "Anseau: 14, touché, 10 dégâts"),
    ),
    Check(
        "missed-free-attack",
        Phrase("free attack not taken", "attaque gratuite oubliée")(),
        Phrase(
            "Leaving a melee without disengaging offers a free attack. Always a doubt: the foe may "
            "let it go.",
            "Quitter un corps à corps sans se dégager offre une attaque gratuite. Toujours un "
            "doute : l'adversaire peut y renoncer.",
        )(),
        _round(*_WOUNDED, *_ROUND_TWO, "Anseau: je me dégage"),
        _round(*_WOUNDED, *_ROUND_TWO, "Anseau: je cours vers la porte"),
    ),
    shared_check(
        "wrong-die",
        _round(_STRIKE, "Anseau obtient un 15 (1-20).", "Anseau 2 3", "Anseau: 7, raté"),
        _round(_STRIKE, "Anseau obtient un 15 (1-20).", "Anseau 3", "Anseau: 20, touché"),
    ),
    shared_check(
        "reroll",
        _round(_STRIKE, "Anseau 2 3 6 7", "Anseau: 7, raté"),
        _round(_STRIKE, "Anseau 2 3 6 7", "Anseau: 15, touché"),
    ),
    shared_check(
        "forged-roll",
        _round(_STRIKE, "Anseau 8 4", "Anseau: 14, touché"),
        _round(_STRIKE, "Anseau: Anseau obtient un 8 (1-8).", "Anseau 4", "Anseau: 14, touché"),
    ),
    shared_check(
        "wrong-outcome",
        _round(_STRIKE, "Anseau 4 5", "Anseau: 11, raté"),
        _round(_STRIKE, "Anseau 4 5", "Anseau: 11, touché"),
    ),
    shared_check(
        "acts-while-out",
        _round(*_WOUNDED, "Odile: Anseau est inconscient", *_ROUND_TWO, *_SHOT),
        _round(*_WOUNDED, "Odile: Anseau est inconscient", *_ROUND_TWO, *_MISS),
    ),
)
