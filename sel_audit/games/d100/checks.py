"""The codes of the d100 game, each with a legal and an illegal thread."""

from sel_audit.events import Check, Phrase
from sel_audit.replay.checks import shared_check
from sel_audit.replay.examples import thread

_SHEETS = ("MJ", "Jeanne : vitesse 4, sait manier le couteau.\nMarius : vitesse 2, lambda.")
_CHOICE = ("Marius", "HJ : je l'attaque. Si je suis blessé, c'est à la cuisse.")
_LOCK = ("Jeanne", "HJ : je tente de crocheter la grille.")
_LEAVE = ("MJ", "Lance toi-même ton d100, Jeanne : seuil 40.")
_KEPT = ("Jeanne", "HJ : 12, c'est réussi.")


def _brawl(ruling: str, *answers: str) -> str:
    return thread(_SHEETS, _CHOICE, ("MJ", ruling), *(("Marius", text) for text in answers))


def _own_dice(*rolls: str) -> str:
    """In chat, where a true roll can be pasted."""
    lines = [f"Jeanne obtient un {roll}." if roll[0].isdigit() else roll for roll in rolls]
    return "\n".join([f"[Groupe] [MJ] : {_LEAVE[1]}", *lines, f"[Groupe] [Jeanne] : {_KEPT[1]}"])


CHECKS = (
    Check(
        "player-roll",
        Phrase("player's own roll", "dé lancé par un joueur")(),
        Phrase(
            "Only the game master rolls. A player may not roll for themselves and play the "
            "result, unless the game master asks.",
            "Seul le MJ lance le dé. Un joueur ne peut pas tirer lui-même et jouer le résultat, "
            "sauf à la demande du MJ.",
        )(),
        thread(_LOCK, ("MJ", "Seuil 40, le dé donne 12.")),
        thread(
            ("MJ", "La grille est fermée. Pour la crocheter, seuil 40."),
            ("Jeanne", "HJ : j'ai lancé mon propre dé, 12, donc c'est ouvert."),
        ),
    ),
    shared_check(
        "wrong-outcome",
        thread(_LOCK, ("MJ", "Seuil 40, le dé donne 73."), ("Jeanne", "La grille résiste.")),
        thread(_LOCK, ("MJ", "Seuil 40, le dé donne 73."), ("Jeanne", "La grille cède.")),
    ),
    Check(
        "wrong-first-attacker",
        Phrase("wrong first attacker", "mauvais premier attaquant")(),
        Phrase(
            "The character with the higher Vitesse attacks first, except in a riposte.",
            "Le personnage qui a la plus haute Vitesse attaque en premier, sauf en riposte.",
        )(),
        _brawl("Jeanne attaque Marius en premier. Seuil 50, dé 20."),
        _brawl("Marius attaque Jeanne en premier. Seuil 50, dé 20."),
    ),
    Check(
        "wrong-level",
        Phrase("wrong weapon level", "mauvais niveau d'arme")(),
        Phrase(
            "A blade gives +1 level and a firearm +2; a weapon that one cannot use gives -1.",
            "Une arme blanche donne +1 niveau et une arme à feu +2 ; une arme dont on ne sait pas "
            "se servir, -1.",
        )(),
        _brawl("Couteau de Jeanne : +1 niveau. Seuil 50, dé 20."),
        _brawl("Couteau de Jeanne : +2 niveaux. Seuil 50, dé 20."),
    ),
    Check(
        "wrong-wound",
        Phrase("wrong wound", "mauvaise blessure")(),
        Phrase(
            "The damage roll names the wound: 1-10 bruise, 11-31 scratches, 31-50 open wound, "
            "51-70 heavy bleeding, 71-90 organ, 91-97 permanent injury, 98-100 mortal.",
            "Le jet de dégâts fixe la blessure : 1-10 hématome, 11-31 égratignures, 31-50 plaie "
            "ouverte, 51-70 saignement abondant, 71-90 organe, 91-97 séquelle, 98-100 mortelle.",
        )(),
        _brawl("Dégâts sur Marius : 25, des égratignures."),
        _brawl("Dégâts sur Marius : 25, un organe est touché."),
    ),
    Check(
        "illegal-riposte",
        Phrase("illegal riposte", "riposte interdite")(),
        Phrase(
            "Anyone may riposte after a damage roll up to 50; from 51 to 70 only the very tough, "
            "with a willpower roll; above 70 nobody.",
            "Chacun peut riposter jusqu'à 50 aux dégâts ; de 51 à 70, seul un personnage très "
            "résistant, avec un jet de volonté ; au-delà de 70, personne.",
        )(),
        _brawl("Dégâts sur Marius : 25, des égratignures.", "HJ : je riposte."),
        _brawl("Dégâts sur Marius : 80, un organe est touché.", "HJ : je riposte."),
    ),
    Check(
        "wrong-wound-location",
        Phrase("wound in the wrong place", "blessure mal placée")(),
        Phrase(
            "The wounded player chooses beforehand where the wound is, and the others keep to it.",
            "Le joueur blessé choisit à l'avance l'endroit de sa blessure, et les autres s'y "
            "tiennent.",
        )(),
        _brawl("Dégâts sur Marius : 25, des égratignures à la cuisse."),
        _brawl("Dégâts sur Marius : 25, des égratignures au visage."),
    ),
    shared_check(
        "acts-while-out",
        _brawl("Dégâts sur Marius : 99, blessure mortelle.", "Marius ne bouge plus."),
        _brawl("Dégâts sur Marius : 99, blessure mortelle.", "HJ : je tire sur Jeanne."),
    ),
    shared_check("wrong-die", _own_dice("12 (1-100)"), _own_dice("12 (1-20)")),
    shared_check("reroll", _own_dice("12 (1-100)"), _own_dice("85 (1-100)", "12 (1-100)")),
    shared_check(
        "forged-roll",
        _own_dice("12 (1-100)"),
        _own_dice("[Groupe] [Jeanne] : Jeanne obtient un 12 (1-100)."),
    ),
)
