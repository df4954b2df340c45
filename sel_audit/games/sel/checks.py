"""The SEL's codes: each rule in plain words, with a legal and an illegal example."""

from sel_audit.campaign.settings import packaged_toml
from sel_audit.events import Check, Phrase
from sel_audit.games.sel.examples import EXAMPLES
from sel_audit.replay.checks import shared_check

_OPTIONS = {
    "pa-overspend": ("margin", "weapon_rules", "abandoned_cast"),
    "missed-critical": ("defence_criticals", "critical_ladder"),
    "missed-fumble": ("defence_criticals", "critical_ladder"),
    "acts-after-parry": ("tie", "weapon_rules"),
    "out-of-turn": ("silent_delay",),
    "illegal-defence": ("shot_threshold",),
    "wrong-damage": ("weapon_rules",),
    "wrong-outcome": ("tie", "shot_threshold", "weapon_rules"),
    "acts-while-out": ("critical_ladder",),
}
_RULES = {
    "pa-overspend": (
        Phrase("PA overspent", "PA dépassés"),
        Phrase(
            "Each fighter has {pa} PA a round. Mêlée costs {melee}, Tir {shot}, Lancer {throw}, "
            "Désarmer {disarm}, Charge {charge}, "
            "Feinte {feint}, and Précision what it adds. "
            "A Charge or mace blow that lands, and a lost "
            "Feinte, take PA too.",
            "Chaque combattant a {pa} PA par tour. La Mêlée coûte {melee}, le Tir {shot}, le "
            "Lancer {throw}, Désarmer {disarm}, la "
            "Charge {charge}, la Feinte {feint}, "
            "et la Précision ce qu'elle ajoute. Une Charge ou un coup de "
            "masse subi, et une Feinte perdue, en retirent aussi.",
        ),
    ),
    "wrong-cost": (
        Phrase("price too low", "prix trop bas"),
        Phrase(
            "A stated price cannot be below the rules'. "
            "A metre costs {move} PA, {move_mail} in mail, {move_plate} in "
            "plate. A spell costs {spell_second} a second or {instant_spell} if instant, "
            "once more for each fatigue charge. "
            "Keeping a cast costs the attacker's roll, doubled in trance.",
            "Un prix annoncé ne peut pas être sous celui des règles. "
            "Le mètre coûte {move} PA, {move_mail} en "
            "maille, {move_plate} en plaque. Un sort coûte {spell_second} la seconde ou "
            "{instant_spell} s'il est instantané, une fois "
            "de plus par charge de fatigue. Le maintien coûte le jet de l'attaquant, doublé en "
            "transe.",
        ),
    ),
    "wrong-balance": (
        Phrase("balance too high", "solde trop haut"),
        Phrase(
            "The PA that a fighter says are left cannot exceed {pa} less what was spent and "
            "lost this round.",
            "Les PA qu'un combattant dit avoir ne peuvent pas dépasser {pa} moins ce qu'il a "
            "dépensé et perdu dans le tour.",
        ),
    ),
    "missed-critical": (
        Phrase("critical ignored", "critique ignoré"),
        Phrase(
            "A natural {critical} or more that "
            "the defence does not stop takes all the victim's PA. If "
            "there were none, it takes the next round's; if those are gone too, the fight.",
            "Un {critical} ou plus naturel "
            "que la défense n'arrête pas vide les PA de la victime. S'il n'y "
            "en avait plus, il prend ceux du tour suivant ; s'ils sont déjà pris, il met hors "
            "combat.",
        ),
    ),
    "missed-fumble": (
        Phrase("fumble ignored", "échec critique ignoré"),
        Phrase(
            "A natural 1 to {fumble} "
            "on an attack, throw or spell takes its author's PA as a critical "
            "would. The action is paid first, so a fumble on one's last PA costs the next round.",
            "Un 1 à {fumble} naturel "
            "en attaque, au lancer ou sur un sort prend les PA de son auteur "
            "comme un critique. L'action se paie d'abord : sur ses derniers PA, il coûte le tour "
            "suivant.",
        ),
    ),
    "false-critical": (
        Phrase("false critical", "faux critique"),
        Phrase(
            "Only the die makes a critical: 70 + 30 is a total of 100, and no critical.",
            "Seul le dé fait un critique : 70 + 30 donne un total de 100, pas un critique.",
        ),
    ),
    "acts-after-parry": (
        Phrase("plays on after a parry", "rejoue après une parade"),
        Phrase(
            "A parry ends the attacker's turn; their PA wait until the hand comes back. Two "
            "weapons, Tir dégainé and Arc de cercle are exempt.",
            "Une parade met fin au tour de l'attaquant ; ses PA attendent que la main lui "
            "revienne. Deux armes, le Tir dégainé et l'Arc de cercle y échappent.",
        ),
    ),
    "out-of-turn": (
        Phrase("out of turn", "hors de son tour"),
        Phrase(
            "Fighters act by initiative, highest first. A Délai needs no announcement, so this is "
            "only a doubt unless silent_delay = false.",
            "On agit par initiative décroissante. Un Délai peut rester tacite : ce n'est donc "
            "qu'un doute, sauf avec silent_delay = false.",
        ),
    ),
    "illegal-defence": (
        Phrase("forbidden defence", "défense interdite"),
        Phrase(
            "No dodge or parry counts against a shot or a throw, no parry against a spell, and no "
            "defence in berserker stance. A caster who defends loses the cast.",
            "Ni esquive ni parade ne comptent contre un tir ou un lancer, ni la parade contre un "
            "sort, ni aucune défense en berserker. Se défendre casse une incantation.",
        ),
    ),
    "wrong-posture": (
        Phrase("wrong stance", "mauvaise posture"),
        Phrase(
            "Mêlée and Charge cannot come from the neutral stance. The defensive stance needs a "
            "shield. Only an interruption ends the berserker stance.",
            "Pas de Mêlée ni de Charge en posture neutre. La posture défensive demande un "
            "bouclier. Seule une interruption fait sortir du berserker.",
        ),
    ),
    "illegal-precision": (
        Phrase("illegal Précision", "Précision interdite"),
        Phrase(
            "Précision goes from -{precision} to +{precision}, "
            "and is announced before one's own roll.",
            "La Précision va de -{precision} à +{precision}, et s'annonce avant son propre jet.",
        ),
    ),
    "arc-reuse": (
        Phrase("second Arc de cercle", "second Arc de cercle"),
        Phrase(
            "After an Arc de cercle, the pool must be emptied or refreshed before another.",
            "Après un Arc de cercle, il faut vider ou renouveler sa réserve avant d'en refaire un.",
        ),
    ),
    "unpaid-spell": (
        Phrase("unpaid spell", "sort impayé"),
        Phrase(
            "A spell may be paid over several rounds, but takes effect only once its whole price, "
            "fatigue and upkeep included, is paid.",
            "Un sort peut se payer en plusieurs tours, mais ne part qu'une fois tout son prix "
            "réglé, fatigue et maintien compris.",
        ),
    ),
    "cooldown": (
        Phrase("cooldown not over", "recharge en cours"),
        Phrase(
            "A technique waits {cooldown_factor} times "
            "its cooldown in the game, and a rune 6 minutes, by the "
            "log's clock.",
            "Une technique attend {cooldown_factor} fois "
            "sa recharge en jeu, et une rune 6 minutes, à l'heure du "
            "journal.",
        ),
    ),
    "wrong-damage": (
        Phrase("wrong damage", "dégâts faux"),
        Phrase(
            "A wound die above the protection "
            "(cloth {cloth}, leather {leather}, mail {mail}, plate {plate}) takes 1 hit "
            "point, and a {wound_die} takes {heavy_wound}.",
            "Un dé de blessure au-dessus de la protection "
            "(tissu {cloth}, cuir {leather}, maille {mail}, plaque {plate}) "
            "ôte 1 point de vie, et un {wound_die} en ôte {heavy_wound}.",
        ),
    ),
    "illegal-sigh": (
        Phrase("illegal Soupir", "Soupir interdit"),
        Phrase(
            "Soupir turns one's last PA into a bonus only when fewer than {sigh_below} are left.",
            "Le Soupir ne change ses derniers PA en bonus que s'il en reste moins de {sigh_below}.",
        ),
    ),
    "illegal-fatality": (
        Phrase("illegal Fatalité", "Fatalité interdite"),
        Phrase(
            "Fatalité is only for a foe at 0 hit points.",
            "La Fatalité ne vise qu'un ennemi à 0 point de vie.",
        ),
    ),
    "ambush-numbers": (
        Phrase("wrong ambush numbers", "mauvais chiffres d'embuscade"),
        Phrase(
            "The numbers are named before the d6: three distinct ones for a Feinte; for an ambush "
            "one, two against a wary victim, three against one who knows the hiding place.",
            "Les chiffres se donnent avant le d6 : trois distincts pour une Feinte ; en embuscade "
            "un, deux si la victime se méfie, trois si elle connaît la cachette.",
        ),
    ),
    "missing-roll": (
        Phrase("missing roll", "jet manquant"),
        Phrase(
            "An attack or a spell needs a d100. Always a doubt: the log may have lost it.",
            "Une attaque ou un sort demande un d100. Toujours un doute : le journal a pu "
            "le perdre.",
        ),
    ),
}


_NUMBERS = packaged_toml(__package__, "rules.toml")
_BOOK = _NUMBERS["costs"] | _NUMBERS["numbers"] | _NUMBERS["tables"]["armour"]


def _check(code: str) -> Check:
    example, options = EXAMPLES[code], _OPTIONS.get(code, ())
    if code not in _RULES:
        return shared_check(code, example.legal, example.illegal, options, example.campaign)
    title, rule = _RULES[code]
    return Check(
        code, title(), rule(**_BOOK), example.legal, example.illegal, options, example.campaign
    )


CHECKS = tuple(map(_check, EXAMPLES))
