"""The wording of the codes that several games share. Each game brings its own examples."""

from sel_audit.events import Check, Phrase

_SHARED = {
    "wrong-die": (
        Phrase("wrong die", "mauvais dé"),
        Phrase(
            "The roll that counts must use the range that is due. Rolling again with the right "
            "die mends it.",
            "Le jet qui compte doit être tiré sur la bonne plage. Relancer avec le bon dé répare "
            "l'erreur.",
        ),
    ),
    "reroll": (
        Phrase("second roll kept", "second jet gardé"),
        Phrase(
            "One action, one roll. The first counts, unless leave is given to roll again.",
            "Une action, un jet. Le premier compte, sauf autorisation de relancer.",
        ),
    ),
    "forged-roll": (
        Phrase("forged roll", "faux jet"),
        Phrase(
            "Only the game's own dice count, not text or an emote that looks like them.",
            "Seuls comptent les dés du jeu, pas un texte ou une emote qui les imite.",
        ),
    ),
    "wrong-outcome": (
        Phrase("wrong outcome", "résultat faux"),
        Phrase(
            "A stated total, success or winner must follow from the dice and their modifiers.",
            "Un total, une réussite ou un vainqueur annoncé doit découler des dés et de leurs "
            "modificateurs.",
        ),
    ),
    "acts-while-out": (
        Phrase("acts while out", "agit hors combat"),
        Phrase(
            "A character who is out of the fight cannot act before a heal or a ruling.",
            "Un personnage hors combat ne peut pas agir avant un soin ou une décision d'arbitre.",
        ),
    ),
}


def shared_check(
    code: str, legal: str, illegal: str, options: tuple[str, ...] = (), campaign: str = ""
) -> Check:
    title, rule = _SHARED[code]
    return Check(code, title(), rule(), legal, illegal, options, campaign)
