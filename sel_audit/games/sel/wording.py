"""What the SEL's replay says, in French and English."""

from datetime import timedelta

from sel_audit.events import Phrase, Text, verbatim

_NAMES = {
    key: Phrase(en, fr)()
    for key, (en, fr) in {
        "item": ("Objet", "Objet"),
        "melee": ("Mêlée", "Mêlée"),
        "shot": ("Tir", "Tir"),
        "throw": ("Lancer", "Lancer"),
        "charge": ("Charge", "Charge"),
        "snap_shot": ("Tir dégainé", "Tir dégainé"),
        "arc": ("Arc de cercle", "Arc de cercle"),
        "disarm": ("Désarmer", "Désarmer"),
        "feint": ("Feinte", "Feinte"),
        "sigh": ("Soupir", "Soupir"),
        "delay": ("Délai", "Délai"),
        "fatality": ("Fatalité", "Fatalité"),
        "precision": ("Précision", "Précision"),
        "dodge": ("Esquive", "Esquive"),
        "parry": ("Parade", "Parade"),
        "resist": ("resistance", "résistance"),
        "defend": ("defence", "défense"),
        "ambush": ("ambush", "embuscade"),
        "move": ("move", "déplacement"),
        "rest": ("rest", "repos"),
        "spell": ("spell", "sort"),
        "upkeep": ("upkeep", "maintien"),
        "pass": ("passes", "passe"),
        "cover": ("cover", "couvert"),
        "leave_cover": ("leaving cover", "sortie du couvert"),
        "neutral_stance": ("neutral stance", "posture neutre"),
        "combat_stance": ("combat stance", "posture de combat"),
        "shooting_stance": ("shooting stance", "posture de tir"),
        "defensive_stance": ("defensive stance", "posture défensive"),
        "berserker_stance": ("berserker stance", "posture berserker"),
        "trance": ("trance", "transe"),
        "unaimed": ("no shooting stance", "sans posture de tir"),
        "weapon": ("weapon", "arme"),
        "stated": ("as stated", "annoncé"),
        "ruling": ("ruling", "arbitrage"),
        "charge_drain": ("Charge taken", "Charge subie"),
        "mace_drain": ("mace blow taken", "coup de masse subi"),
        "feint_drain": ("Feinte lost", "Feinte perdue"),
        "critical": ("critical", "critique"),
        "fumble": ("fumble", "échec critique"),
        "hit": ("hit", "touché"),
        "miss": ("miss", "raté"),
        "open": ("the table decides", "la table décide"),
    }.items()
}
_NAMES |= {"missed-critical": _NAMES["critical"], "missed-fumble": _NAMES["fumble"]}
STANCES: dict[str | None, Text] = {
    key: text for key, text in _NAMES.items() if key.endswith("_stance") or key == "trance"
}


def name_of(key: str) -> Text:
    """A home-made action goes by the name that its campaign gave it."""
    return _NAMES.get(key) or verbatim(key)


def spell_name(spell: str | None) -> Text | str:
    return spell or _NAMES["spell"]


def addition(terms: tuple[int, ...]) -> str:
    signed = (f"{'-' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    return " ".join([str(terms[0]), *signed])


def duration(span: timedelta) -> str:
    minutes, seconds = divmod(int(span.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    parts = ((hours, "h"), (minutes, "min"), (0 if hours else seconds, "s"))
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"


def _both(template: str) -> Phrase:
    return Phrase(template, template)


# Arithmetic.
TERM = _both("- {amount} ({cause}, l. {line})")
POOL = _both("{pool} PA")
POOL_SUM = _both("{start} {terms} = {pool} PA")
MODIFIER = _both("{sign} {amount} ({cause})")
TOTAL = _both("{natural} {terms} = {total}")
WITH_PRECISION = _both("{action}, Précision {value:+}")
WITH_METRES = _both("{action}, {metres:g} m")
SPELL_PRICE = _both("{spell} ({base} x {times})")
MOVE_PRICE = Phrase(
    "A move of {metres:g} m ({each} PA a metre)",
    "Un déplacement de {metres:g} m ({each} PA le mètre)",
)

# What each line was taken for.
INITIATIVE = Phrase("initiative: {order}", "initiative : {order}")
INITIATIVE_ROLL = Phrase("initiative: {value}", "initiative : {value}")
ROUND_CALLED = Phrase("round {round} is called", "le tour {round} est annoncé")
ROUND_INFERRED = Phrase("round {round} begins unannounced", "le tour {round} commence sans annonce")
PAID = Phrase("{action}: {cost} PA, {left} left", "{action} : {cost} PA, reste {left}")
CAST = Phrase(
    "{spell}: {paid} of {price} PA paid, {left} left",
    "{spell} : {paid} PA payés sur {price}, reste {left}",
)
CAST_DROPPED = Phrase("the cast is dropped", "l'incantation est abandonnée")
WITHDRAWN = Phrase("{action}, taken back", "{action}, annulé")
ROLL = Phrase("{action}: {total}", "{action} : {total}")
SET_ASIDE = Phrase("set aside", "écarté")
OPPOSED = Phrase("{attack} against {defence}: {verdict}", "{attack} contre {defence} : {verdict}")
UNOPPOSED = Phrase("{attack}, unopposed: {verdict}", "{attack}, sans défense : {verdict}")
WOUND = Phrase("wound die {value}: {loss} HP lost", "dé de blessure {value} : {loss} PV en moins")
CONTEST_FOUND = Phrase("{value} is among {numbers}: foiled", "{value} est parmi {numbers} : déjoué")
CONTEST_MISSED = Phrase("{value} is not among {numbers}", "{value} n'est pas parmi {numbers}")
STATES_PA = Phrase("{actor} is said to have {value} PA", "{actor} est annoncé à {value} PA")
STATES_HP = Phrase("{actor} is said to have {value} HP", "{actor} est annoncé à {value} PV")
STATES_FATIGUE = Phrase(
    "{actor}'s fatigue is set to {value}", "la fatigue de {actor} est fixée à {value}"
)
IS_OUT = Phrase("{actor} is out of the fight", "{actor} est hors combat")
LEAVES = Phrase("{actor} leaves the fight", "{actor} quitte le combat")
GRANTED = Phrase("the referee grants {actor} a favour", "l'arbitre accorde une faveur à {actor}")

# Findings.
MENDED = Phrase(
    "{fault} Mended or allowed at line {line}.", "{fault} Réparé ou permis ligne {line}."
)
GIFT = Phrase("{price}; nothing was paid.", "{price} ; rien n'a été payé.")
OVERSPEND = Phrase("{sum}; {action} costs {cost}.", "{sum} ; {action} coûte {cost}.")
COSTS = Phrase("{action} costs {cost}", "{action} coûte {cost}")
CLAIMS = Phrase("{value} PA are claimed", "{value} PA sont revendiqués")
CASTS = Phrase("{spell} is cast all the same", "{spell} est incanté quand même")
CRITICAL_BY = Phrase(
    "The critical (natural {value}, l. {line})", "Le critique ({value} naturel, l. {line})"
)
FUMBLE_BY = Phrase(
    "The fumble (natural {value}, l. {line})", "L'échec critique ({value} naturel, l. {line})"
)
LOST_THIS_ROUND = Phrase(
    "{cause} took {actor}'s PA for this round: {sum}; {what}.",
    "{cause} a pris les PA de {actor} pour ce tour : {sum} ; {what}.",
)
LOST_NEXT_ROUND = Phrase(
    "{cause} found {actor}'s pool empty, so it took this round's: {sum}; {what}.",
    "{cause} a trouvé la réserve de {actor} vide, et a donc pris celle de ce tour : "
    "{sum} ; {what}.",
)
WRONG_COST = Phrase(
    "{action} costs {cost} PA, not {stated}.", "{action} coûte {cost} PA, pas {stated}."
)
WRONG_BALANCE = Phrase("{sum}, not {stated}.", "{sum}, pas {stated}.")
AFTER_PARRY = Phrase(
    "{actor} was parried (l. {line}), which ended their turn, and plays on while {other} is due.",
    "La parade subie (l. {line}) a mis fin au tour de {actor}, qui rejoue alors que "
    "c'est à {other}.",
)
OUT_OF_TURN = Phrase(
    "{actor} acts ahead of {other}, who has neither played, passed nor delayed.",
    "{actor} agit avant {other}, qui n'a ni joué, ni passé, ni pris de Délai.",
)
ACTS_WHILE_OUT = Phrase(
    "{actor} has been out of the fight since line {line}, with no heal or ruling since.",
    "{actor} est hors combat depuis la ligne {line}, sans soin ni décision depuis.",
)
PRECISION_RANGE = Phrase(
    "Précision {value:+} is outside -{limit} to +{limit}.",
    "Précision {value:+} sort de la plage -{limit} à +{limit}.",
)
LATE_PRECISION = Phrase(
    "{actor} first announces Précision {value:+} after rolling {natural} (l. {line}), "
    "and counts it.",
    "{actor} n'annonce Précision {value:+} qu'après avoir tiré {natural} (l. {line}), et "
    "la compte.",
)
ARC_REUSE = Phrase(
    "{actor} used Arc de cercle at line {line}, and the pool is not yet empty: {sum}.",
    "{actor} a déjà fait un Arc de cercle ligne {line}, et sa réserve n'est pas vide : {sum}.",
)
FATALITY = Phrase(
    "{victim} has {hp} HP and is still fighting.", "{victim} a {hp} PV et se bat encore."
)
FROM_NEUTRAL = Phrase(
    "{actor} is in neutral stance; {action} needs the combat stance.",
    "{actor} est en posture neutre ; {action} demande la posture de combat.",
)
NO_SHIELD = Phrase(
    "The defensive stance needs a shield, and {actor}'s sheet has none.",
    "La posture défensive demande un bouclier, et la fiche de {actor} n'en a pas.",
)
LEAVES_BERSERK = Phrase(
    "{actor} leaves the berserker stance with no interruption.",
    "{actor} quitte la posture berserker sans interruption.",
)
KEPT_CAST = Phrase(
    "{actor} defended (l. {line}), which breaks a cast, and keeps {spell}.",
    "La défense de {actor} (l. {line}) casse l'incantation, mais {spell} est conservé.",
)
UNPAID = Phrase(
    "{spell} takes effect with {paid} of its {price} PA paid (fatigue: {fatigue}).",
    "{spell} prend effet avec {paid} PA payés sur {price} (fatigue : {fatigue}).",
)
COOLDOWN = Phrase(
    "{spell} needs {seconds:g} s x {factor} = {wait}; it was cast {waited} earlier (l. {line}).",
    "{spell} demande {seconds:g} s x {factor} = {wait} ; il a été lancé {waited} plus "
    "tôt (l. {line}).",
)
RUNES = Phrase(
    "{actor} uses {used} runes within {wait}, and has {owned}.",
    "{actor} utilise {used} runes en moins de {wait}, et n'en a que {owned}.",
)
MISSING_ROLL = Phrase("{action} takes effect with no d100.", "{action} prend effet sans d100.")
ILLEGAL_SIGH = Phrase(
    "Soupir needs fewer than {limit} PA; it is made with {value}, and counted at line {line}.",
    "Le Soupir demande moins de {limit} PA ; il est fait avec {value}, et compté ligne {line}.",
)
ILLEGAL_DEFENCE = {
    "missile": Phrase(
        "{actor} takes the benefit of a defence ({defence}) against a shot or a throw.",
        "{actor} profite d'une défense ({defence}) contre un tir ou un lancer.",
    ),
    "spell": Phrase(
        "{actor} takes the benefit of a defence ({defence}) that cannot stop a spell.",
        "{actor} profite d'une défense ({defence}) qui n'arrête pas un sort.",
    ),
    "berserker": Phrase(
        "{actor} takes the benefit of a defence ({defence}) in berserker stance.",
        "{actor} profite d'une défense ({defence}) en posture berserker.",
    ),
}
WRONG_SUM = Phrase("{sum} = {total}, not {stated}.", "{sum} = {total}, pas {stated}.")
NO_DISARM = Phrase(
    "The attack ({attack}) does not beat {bar} by {due}, yet it is said to disarm.",
    "L'attaque ({attack}) ne dépasse pas {bar} de {due}, et pourtant elle est dite désarmer.",
)
WRONG_HIT = Phrase(
    "The attack ({attack}) does not beat {bar}, yet it is played as a hit.",
    "L'attaque ({attack}) ne dépasse pas {bar}, mais elle est jouée comme une touche.",
)
WRONG_MISS = Phrase(
    "The attack ({attack}) beats the defence ({bar}), yet it is played as stopped.",
    "L'attaque ({attack}) bat la défense ({bar}), mais elle est jouée comme arrêtée.",
)
FALSE_CRITICAL = Phrase(
    "A critical is claimed on {total}; the natural roll is {natural}, and it takes "
    "{lowest} or more.",
    "Un critique est annoncé sur {total} ; le jet naturel est {natural}, et il faut "
    "{lowest} ou plus.",
)
WRONG_DAMAGE = Phrase(
    "A {value} on the wound die{armour} takes {loss} HP from {victim}; {stated}.",
    "Un {value} au dé de blessure{armour} ôte {loss} PV à {victim} ; {stated}.",
)
AGAINST_ARMOUR = Phrase(" against protection {armour}", " contre une protection de {armour}")
STATED_LOSS = Phrase("a loss of {value} is stated", "une perte de {value} est annoncée")
STATED_HP = Phrase(
    "of {before}, {due} are due and {value} are stated",
    "sur {before}, il doit en rester {due}, et {value} sont annoncés",
)
NUMBERS_LATE = Phrase(
    "The numbers ({numbers}) are named after the d6 (l. {line}).",
    "Les chiffres ({numbers}) sont donnés après le d6 (l. {line}).",
)
FEINT_NUMBERS = Phrase(
    "A Feinte takes {due} distinct numbers; {numbers} makes {count}.",
    "Une Feinte demande {due} chiffres distincts ; {numbers} en fait {count}.",
)
AMBUSH_NUMBERS = Phrase(
    "{victim}'s caution (l. {line}) calls for {due} ambush numbers, not {count}.",
    "La prudence de {victim} (l. {line}) impose {due} chiffres d'embuscade, pas {count}.",
)
HOUSE_POOL = Phrase(
    "The table plays with {value} PA, not {usual}; the replay follows it.",
    "La table joue à {value} PA, pas {usual} ; le rejeu la suit.",
)
HOUSE_PRICE = Phrase(
    "The table pays {value} PA for {action}, not {usual}; the replay follows it.",
    "La table paie {value} PA pour {action}, pas {usual} ; le rejeu la suit.",
)

# What was not checked.
NO_ARMOUR = Phrase(
    "light wounds of {names}: armour unknown", "blessures légères de {names} : armure inconnue"
)
NO_THRESHOLD = Phrase(
    "whether shots hit: no shot_threshold", "réussite des tirs : pas de shot_threshold"
)
NO_CLOCK = Phrase(
    "cooldowns: the log has no clock", "temps de recharge : le journal n'a pas d'heure"
)
NO_CREATURE_SHEETS = Phrase(
    "the PA of the referee's creatures: no sheet tells them apart",
    "PA des créatures de l'arbitre : aucune fiche ne les distingue",
)
