"""What the d100 game says, in English and in French."""

from collections.abc import Sequence

from sel_audit.events import Phrase, Text, join

WOUNDS = {
    "bruise": Phrase("bruise", "hématome"),
    "scratches": Phrase("scratches", "égratignures"),
    "open_wound": Phrase("open wound, not fatal", "plaie ouverte non mortelle"),
    "bleeding": Phrase("heavy bleeding", "plaie qui saigne à flots"),
    "organ": Phrase("organ hit", "organe touché"),
    "permanent": Phrase("permanent injury", "séquelle définitive"),
    "mortal": Phrase("mortal wound", "blessure mortelle"),
}
_WEAPONS = {"blade": Phrase("blade", "arme blanche"), "firearm": Phrase("firearm", "arme à feu")}
_UNSKILLED = Phrase("{weapon} without the skill", "{weapon} non maîtrisée")

# Steps
FIRST = Phrase("{name} attacks first", "{name} attaque en premier")
LEVEL = Phrase("{weapon}: {amount} level(s)", "{weapon} : {amount} niveau(x)")
CHOICE = Phrase("{name} chooses a wound: {place}", "{name} choisit sa blessure : {place}")
RIPOSTE = Phrase("{name} ripostes after a {roll}", "{name} riposte après un {roll}")
OUT = Phrase("{name} is out of the fight", "{name} est hors de combat")
OWN_ROLL = Phrase("a player's own roll: {roll}", "jet d'un joueur : {roll}")
_DAMAGE = Phrase("damage {roll}: {wound}", "dégâts {roll} : {wound}")
_TEST = Phrase("roll", "jet")
_WILL = Phrase("willpower", "volonté")
_HIDDEN = Phrase("{what} {roll}, target not published", "{what} {roll}, seuil non publié")
_PASSED = Phrase("{what} {roll} < {target}: success", "{what} {roll} < {target} : réussite")
_FAILED = Phrase("{what} {roll} >= {target}: failure", "{what} {roll} >= {target} : échec")

# Findings
SLOWER_FIRST = Phrase(
    "{name} (Vitesse {speed}) is given the first attack over {foe} (Vitesse {foe_speed}).",
    "{name} (Vitesse {speed}) attaque avant {foe} (Vitesse {foe_speed}).",
)
WRONG_LEVEL = Phrase(
    "The adjustment stated is {amount}; the rules give {due} ({weapon}).",
    "L'ajustement annoncé est {amount} ; les règles donnent {due} ({weapon}).",
)
WRONG_WOUND = Phrase(
    'The damage roll of {roll} is called "{named}"; its band is "{due}".',
    "Le jet de dégâts de {roll} est annoncé comme « {named} » ; sa tranche est « {due} ».",
)
WRONG_PLACE = Phrase(
    '{victim} chose "{chosen}" for the wound; it is put at "{place}".',
    "{victim} avait choisi « {chosen} » pour sa blessure ; elle est placée à « {place} ».",
)
TOO_HURT = Phrase(
    "{name} ripostes after a damage roll of {roll}; above {limit} nobody can.",
    "{name} riposte après un jet de dégâts de {roll} ; au-delà de {limit}, personne ne le peut.",
)
NOT_TOUGH = Phrase(
    "{name} ripostes after a damage roll of {roll}; above {free} only the very tough can.",
    "{name} riposte après un jet de dégâts de {roll} ; au-delà de {free}, seul un personnage "
    "très résistant le peut.",
)
NO_WILL = Phrase(
    "{name} ripostes after a damage roll of {roll}, with no willpower roll.",
    "{name} riposte après un jet de dégâts de {roll}, sans jet de volonté.",
)
WILL_FAILED = Phrase(
    "{name} ripostes after a damage roll of {roll}, although the willpower roll failed.",
    "{name} riposte après un jet de dégâts de {roll}, alors que le jet de volonté a échoué.",
)
PLAYER_ROLL = Phrase(
    "{name} rolls a {roll} for themselves and plays it; only the game master rolls.",
    "{name} tire soi-même un {roll} et le joue ; seul le MJ lance le dé.",
)
WRONG_OUTCOME = Phrase(
    "{name} tells of a success, but the roll was {roll} and had to be under {target}.",
    "{name} raconte une réussite, mais le dé a donné {roll} et il fallait moins de {target}.",
)
ACTS_WHILE_OUT = Phrase(
    "{name} is out of the fight and acts, with no heal or ruling in between.",
    "{name} est hors de combat et agit, sans soin ni décision du MJ entre-temps.",
)

# What would settle a doubt
ONLY_CLAIMED = Phrase(
    "The player claims surprise: does the game master grant it?",
    "Le joueur invoque la surprise : le MJ l'accorde-t-il ?",
)
WEAPON_USED = Phrase("Was the weapon used?", "L'arme a-t-elle servi ?")
MASTERS_DIE = Phrase(
    "The game master may bend any die: was this one meant?",
    "Le MJ peut arranger ses dés : celui-ci était-il voulu ?",
)
ONLY_STORY = Phrase(
    "The word comes in the story, where it may be a figure of speech.",
    "Le mot vient dans le récit, où il peut n'être qu'une image.",
)
SAME_WOUND = Phrase(
    "Is this {victim}'s wound, and is it too far from the place chosen?",
    "Est-ce bien {victim} qui est touché, et trop loin de l'endroit choisi ?",
)
WHOSE_RIPOSTE = Phrase(
    "Is this a new riposte, and {name}'s own choice?",
    "Est-ce une nouvelle riposte, et voulue par {name} ?",
)
HIDDEN_WILL = Phrase(
    "The game master may have rolled willpower in secret.",
    "Le MJ a pu tirer la volonté en secret.",
)
BEFORE_WILL = Phrase(
    "The riposte was written before the willpower roll: did the table let it stand?",
    "La riposte a été écrite avant le jet de volonté : la table l'a-t-elle gardée ?",
)
ROLL_USED = Phrase("Was the result played?", "Le résultat a-t-il été joué ?")
EQUAL_ROLL = Phrase(
    "The roll equals the target: does this table count that as a success?",
    "Le dé égale le seuil : cette table y voit-elle une réussite ?",
)
STORY_UNCLEAR = Phrase(
    "Does the story tell of this very action succeeding?",
    "Le récit raconte-t-il bien la réussite de cette action-là ?",
)
BEFORE_FALL = Phrase(
    "The post may tell what happened before the fall.",
    "Le message raconte peut-être ce qui précède la chute.",
)

# What could not be checked
NO_SPEED = Phrase(
    "Who attacks first: a Vitesse is missing (stats in the campaign file).",
    "Qui attaque en premier : il manque une Vitesse (stats du fichier de campagne).",
)
NO_TARGET = Phrase(
    "Rolls whose target was not published (tables.targets in the campaign file).",
    "Les jets dont le seuil n'est pas publié (tables.targets du fichier de campagne).",
)
NO_VICTIM = Phrase(
    "The place and the riposte of a wound whose victim is not named.",
    "L'endroit et la riposte d'une blessure dont la victime n'est pas nommée.",
)
NO_TOUGHNESS = Phrase(
    "Whether a character who ripostes is very tough (traits in the campaign file).",
    "Si celui qui riposte est très résistant (traits du fichier de campagne).",
)

# Legal moves
ATTEMPT = Phrase(
    "describe an action, and let the game master roll",
    "décrire une action, et laisser le MJ lancer le dé",
)
ATTACK = Phrase(
    "start a brawl, naming the weapon and the place of a wound",
    "engager une bagarre, en nommant l'arme et l'endroit d'une blessure",
)
MAY_RIPOSTE = Phrase("riposte", "riposter")
MAY_RIPOSTE_IF_TOUGH = Phrase(
    "riposte, if very tough and after a willpower roll",
    "riposter, si très résistant et après un jet de volonté",
)


def weapon(kind: str, skilled: bool | None) -> Text:
    return _UNSKILLED(weapon=_WEAPONS[kind]()) if skilled is False else _WEAPONS[kind]()


def damage_reading(roll: int, bands: Sequence[str]) -> Text:
    return _DAMAGE(roll=roll, wound=join([WOUNDS[band]() for band in bands], " / "))


def test_reading(roll: int, target: int | None, will: bool) -> Text:
    phrase = _HIDDEN if target is None else _PASSED if roll < target else _FAILED
    return phrase(what=(_WILL if will else _TEST)(), roll=roll, target=target)
