"""What the d100 game says, in English and in French."""

from collections.abc import Sequence

from sel_audit.events import Phrase, Text, Topic, join

WOUNDS = {
    "bruise": Phrase("bruise", "hématome"),
    "scratches": Phrase("scratches", "égratignures"),
    "open_wound": Phrase("open wound, not fatal", "plaie ouverte non mortelle"),
    "bleeding": Phrase("heavy bleeding", "plaie qui saigne à flots"),
    "organ": Phrase("organ hit", "organe touché"),
    "permanent": Phrase("permanent injury", "séquelle définitive"),
    "mortal": Phrase("mortal wound", "blessure mortelle"),
}
ZONES = {
    "head": Phrase("head", "tête"),
    "skull": Phrase("skull", "crâne"),
    "face": Phrase("face", "visage"),
    "eye": Phrase("eye or brow", "œil ou arcade"),
    "jaw": Phrase("cheek, nose or jaw", "joue, nez ou mâchoire"),
    "neck": Phrase("neck", "cou"),
    "shoulder": Phrase("shoulder", "épaule"),
    "arm": Phrase("arm", "bras"),
    "forearm": Phrase("forearm", "avant-bras"),
    "hand": Phrase("hand", "main"),
    "chest": Phrase("chest", "poitrine"),
    "flank": Phrase("flank", "flanc"),
    "belly": Phrase("belly", "ventre"),
    "back": Phrase("back", "dos"),
    "hip": Phrase("hip", "hanche"),
    "leg": Phrase("leg", "jambe"),
    "thigh": Phrase("thigh", "cuisse"),
    "knee": Phrase("knee", "genou"),
    "shin": Phrase("shin or calf", "tibia ou mollet"),
    "foot": Phrase("foot or ankle", "pied ou cheville"),
}
SIDES = {
    "left": Phrase("{zone}, left side", "{zone}, à gauche"),
    "right": Phrase("{zone}, right side", "{zone}, à droite"),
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
IDLE_DIE = Phrase("a die with no stated purpose: {roll}", "un dé sans objet annoncé : {roll}")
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

# Questions
SURPRISE = Topic(
    "surprise",
    "Did the game master grant the surprise claimed at line {line}?",
    "Le MJ a-t-il accordé la surprise invoquée ligne {line} ?",
)
OTHER_FOE = Topic(
    "other_foe",
    "Is the attack of line {line} on someone other than {name}?",
    "L'attaque de la ligne {line} vise-t-elle un autre que {name} ?",
)
A_RIPOSTE = Topic(
    "a_riposte",
    "Is the attack of line {line} a riposte?",
    "L'attaque de la ligne {line} est-elle une riposte ?",
)
UNUSED_WEAPON = Topic(
    "unused_weapon",
    "At line {line}, was the weapon left unused?",
    "Ligne {line}, l'arme est-elle restée inutilisée ?",
)
UNSKILLED = Topic(
    "unskilled",
    "At line {line}, is the weapon one that its holder cannot use?",
    "Ligne {line}, s'agit-il d'une arme dont son porteur ne sait pas se servir ?",
)
HOUSE_RULE = Topic(
    "house_rule",
    "The game master departs from the book here more than once. Is line {line} a house rule?",
    "Le MJ s'écarte du livre plusieurs fois sur ce point. La ligne {line} est-elle une règle "
    "maison ?",
)
LATER_ROLL = Topic(
    "later_roll",
    "Was the roll of line {line} for willpower, or did it open a new exchange?",
    "Le jet de la ligne {line} était-il de volonté, ou ouvrait-il un nouvel échange ?",
)
BENT = Topic(
    "bent",
    "Some words of line {line} were not understood. Do they allow it, or change the ruling?",
    "Certains mots de la ligne {line} n'ont pas été compris. L'autorisent-ils, ou changent-ils "
    "la décision ?",
)
MASTERS_DIE = Topic(
    "masters_die",
    "The game master may bend any die. Was that of line {line} meant?",
    "Le MJ peut arranger ses dés. Celui de la ligne {line} était-il voulu ?",
)
FORUMS_DIE = Topic(
    "forums_die",
    "A player's words follow the die of line {line} in its post. Did the forum roll it even so?",
    "Un joueur écrit sous le dé de la ligne {line}, dans le même message. Vient-il bien du forum ?",
)
ANOTHERS_ROLL = Topic(
    "anothers_roll",
    "Was the roll of line {line} for another character, or against another target?",
    "Le jet de la ligne {line} valait-il pour un autre personnage, ou contre un autre seuil ?",
)
ANOTHERS_WOUND = Topic(
    "anothers_wound",
    "Is the damage of line {line} taken by someone other than {name}?",
    "Les dégâts de la ligne {line} sont-ils subis par un autre que {name} ?",
)
NEAR_ENOUGH = Topic(
    "near_enough",
    "Is the place of line {line} near enough to the one chosen?",
    "L'endroit de la ligne {line} est-il assez proche de celui qui était choisi ?",
)
OTHER_BLOW = Topic(
    "other_blow",
    "Is line {line} about another blow than the one that wounds {name}?",
    "La ligne {line} parle-t-elle d'un autre coup que celui qui blesse {name} ?",
)
NO_DAMAGE = Topic(
    "no_damage",
    "Was the die of line {line} for something other than damage?",
    "Le dé de la ligne {line} servait-il à autre chose qu'aux dégâts ?",
)
RETOLD = Topic(
    "retold",
    "Does line {line} only tell an earlier riposte, or one that was not {name}'s own choice?",
    "La ligne {line} ne fait-elle que raconter une riposte passée, ou non voulue par {name} ?",
)
HIDDEN_WILL = Topic(
    "hidden_will",
    "Was willpower rolled in secret for the riposte of line {line}?",
    "La volonté a-t-elle été tirée en secret pour la riposte de la ligne {line} ?",
)
DROPPED = Topic(
    "dropped",
    "Was the riposte of line {line} dropped once the willpower roll had failed?",
    "La riposte de la ligne {line} a-t-elle été abandonnée après l'échec du jet de volonté ?",
)
UNUSED_ROLL = Topic(
    "unused_roll",
    "Was the roll of line {line} left unplayed?",
    "Le jet de la ligne {line} est-il resté sans effet ?",
)
STILL_INVITED = Topic(
    "still_invited",
    "At line {line}, did the game master's earlier leave to roll still hold?",
    "Ligne {line}, l'autorisation de lancer donnée plus tôt par le MJ valait-elle encore ?",
)
EQUAL_ROLL = Topic(
    "equal_roll",
    "The roll of line {line} equals its target. Does this table count that as a success?",
    "Le dé de la ligne {line} égale son seuil. Cette table y voit-elle une réussite ?",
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
