"""What Zanki says, in English and in French."""

from collections.abc import Sequence

from sel_audit.events import Phrase, Text, join

DEEDS = {
    "close_in": Phrase("close in", "aller au corps à corps"),
    "move_away": Phrase("move away", "s'éloigner"),
    "move": Phrase("move", "se déplacer"),
    "blow": Phrase("melee blow", "coup au corps à corps"),
    "throw": Phrase("throw or shot", "lancer ou tir"),
    "attack": Phrase("attack", "attaque"),
    "technique": Phrase("technique", "technique"),
    "hide": Phrase("hide", "se cacher"),
    "come_out": Phrase("come out of hiding", "sortir de sa cachette"),
    "search": Phrase("search", "chercher"),
    "find": Phrase("find", "trouver"),
    "climb": Phrase("climb a rock", "monter sur un rocher"),
    "dodge": Phrase("dodge", "esquive"),
    "parry": Phrase("parry", "parade"),
    "discreet": Phrase("discreet action (AD)", "action discrète (AD)"),
    "invisible": Phrase("invisible action (ADI)", "action invisible (ADI)"),
    "reserve": Phrase("reserve action", "action de réserve"),
    "enter_water": Phrase("enter the water", "entrer dans l'eau"),
    "swim": Phrase("swim", "nager"),
    "surface": Phrase("come up for air", "refaire surface"),
    "leave_water": Phrase("leave the water", "sortir de l'eau"),
    "idle": Phrase("nothing that counts", "rien qui compte"),
    "other": Phrase("other action", "autre action"),
}
ROLES = {
    "attack": Phrase("attack", "attaque"),
    "defence": Phrase("defence", "défense"),
    "dodge": Phrase("dodge", "esquive"),
}
POOLS = {"hp": Phrase("HP", "PV"), "mana": Phrase("mana", "mana")}
STANCES = {
    "hidden": Phrase("hidden", "caché"),
    "shallow": Phrase("in shallow water", "en eau basse"),
    "deep": Phrase("in deep water", "en eau profonde"),
}

# Steps
_ACTION = Phrase("{deed}, {cost} PA", "{deed}, {cost} PA")
INITIATIVE = Phrase("{name} has the initiative", "{name} a l'initiative")
REPLACED = Phrase("{name} takes back this turn's actions", "{name} reprend ses actions de ce tour")
TOTAL = Phrase("{role}: {sum}", "{role} : {sum}")
BALANCE = Phrase("{name} has {amount} {pool}", "{name} a {amount} {pool}")

# Findings
OVERSPEND = Phrase(
    "{name} uses {spent} PA and has {allowed}, {reserves} of them from last turn's reserves.",
    "{name} utilise {spent} PA et en a {allowed}, dont {reserves} de réserve du tour précédent.",
)
TOO_MANY_HIDDEN = Phrase(
    "{name} takes {discreet} AD and {reserve} reserve action(s); Adr + Vit allows {each} of a "
    "kind and {in_all} in all.",
    "{name} prend {discreet} AD et {reserve} action(s) de réserve ; Adr + Vit en permet {each} "
    "par sorte et {in_all} en tout.",
)
ILLEGAL_ADI = Phrase(
    "{name} declares an ADI while nobody is hidden.",
    "{name} déclare une ADI alors que personne n'est caché.",
)
HIDES_IN_THE_OPEN = Phrase(
    "{name} hides on a terrain that has no cover.", "{name} se cache sur un terrain sans cachette."
)
HIDES_IN_SHALLOWS = Phrase("{name} hides in shallow water.", "{name} se cache en eau basse.")
HIDES_IN_MELEE = Phrase(
    "{name} hides in melee, without moving away first.",
    "{name} se cache au corps à corps, sans s'éloigner d'abord.",
)
HIDES_TOO_LONG = Phrase(
    "{name} stays hidden under water for {turns} turns running; the most is {limit}.",
    "{name} se cache sous l'eau {turns} tours de suite ; le maximum est {limit}.",
)
FINDS_WITHOUT_SEARCH = Phrase(
    "{name} uses Trouver with no Chercher before it.", "{name} utilise Trouver sans Chercher avant."
)
PARALYSES = Phrase(
    "{name} uses a total paralysis on turn 1.", "{name} utilise une paralysie totale au tour 1."
)
THROWS_FROM_DEEP = Phrase(
    "{name} throws from deep water.", "{name} lance une arme depuis l'eau profonde."
)
STRIKES_FROM_AFAR = Phrase(
    "{name} moves away, then strikes a melee blow.",
    "{name} s'éloigne, puis porte un coup de corps à corps.",
)
THROWS_IN_MELEE = Phrase(
    "{name} closes in, then throws or shoots, which needs range.",
    "{name} va au corps à corps, puis lance ou tire, ce qui ne se fait qu'à distance.",
)
OUT_OF_TURN = Phrase(
    "{name} posts ahead of {due}, who declares first on turn {turn}.",
    "{name} poste avant {due}, qui déclare d'abord au tour {turn}.",
)
POSTS_TWICE = Phrase(
    "{name} posts actions twice on turn {turn}.",
    "{name} poste deux fois ses actions au tour {turn}.",
)
WRONG_INITIATIVE = Phrase(
    "The initiative is given to {name} (Vit {vit}) over {foe} (Vit {foe_vit}).",
    "L'initiative est donnée à {name} (Vit {vit}) plutôt qu'à {foe} (Vit {foe_vit}).",
)
BAD_SUM = Phrase('"{sum}": the terms make {value}.', "« {sum} » : les termes font {value}.")
WRONG_FORMULA = Phrase(
    "The {role} is stated as {total}; the book's formula gives {due}.",
    "Le total annoncé ({role}) est {total} ; la formule du livre donne {due}.",
)
WRONG_DODGE = Phrase(
    "A dodge of {dodge} against an attack of {attack} is given the wrong result; it succeeds "
    "only when it is higher.",
    "Une esquive de {dodge} contre une attaque de {attack} reçoit le mauvais résultat ; elle ne "
    "réussit que si elle est supérieure.",
)
WRONG_HP = Phrase(
    "{name} is said to have {stated} HP, after {before} HP and stated damage of {losses}.",
    "{stated} PV sont annoncés pour {name}, après {before} PV et des dégâts annoncés de {losses}.",
)
WRONG_MANA = Phrase(
    "{name} is said to have {stated} mana; the stated spending leaves {due}.",
    "Le mana annoncé pour {name} est {stated} ; les dépenses annoncées en laissent {due}.",
)
ACTS_WHILE_OUT = Phrase(
    "{name} is knocked out ({hp} HP, {mana} mana) and posts actions.",
    "{name} est KO ({hp} PV, {mana} mana) et poste des actions.",
)
DROWNED = Phrase(
    "{name} acts after {limit} whole turns under water.",
    "{name} agit après {limit} tours entiers sous l'eau.",
)
PARTIAL_REFEREE = Phrase(
    "{name} both fights and referees, in a fight with stakes.",
    "{name} combat et arbitre à la fois, dans un combat à enjeu.",
)
EDITED = Phrase(
    "{name}'s action post was edited after the opponent answered.",
    "{name} a un message d'actions édité après la réponse de l'adversaire.",
)

# What would settle a doubt
TECHNIQUE_ON_PACE = Phrase(
    "A technique may have changed Vit or Adr: by how much?",
    "Une technique a pu changer la Vit ou l'Adr : de combien ?",
)
LIST_UNCLEAR = Phrase(
    "The summary is not numbered: is each line an action?",
    "Le résumé n'est pas numéroté : chaque ligne est-elle une action ?",
)
SOMEONE_HIDDEN = Phrase(
    "Was anybody hidden at that moment of the turn?",
    "Quelqu'un était-il caché à ce moment du tour ?",
)
RANGE_UNCLEAR = Phrase(
    "Who stood in melee with whom at that moment?",
    "Qui était au corps à corps avec qui à ce moment ?",
)
SEARCHED_OTHERWISE = Phrase(
    "Did a technique or an ally do the searching?", "Une technique ou un allié a-t-il cherché ?"
)
GUN_IN_WATER = Phrase(
    "The book forbids throwing there; does the referee count a shot as a throw?",
    "Le livre y interdit de lancer ; l'arbitre compte-t-il un tir comme un lancer ?",
)
HOW_PARALYSED = Phrase("Is the paralysis total?", "La paralysie est-elle totale ?")
ENTRY_TURN = Phrase("Does the turn of going under count?", "Le tour de l'immersion compte-t-il ?")
ORDER_UNCLEAR = Phrase(
    "Did the referee set another order for this turn?",
    "L'arbitre a-t-il fixé un autre ordre pour ce tour ?",
)
HOUSE_ORDER = Phrase(
    "The same fighter opens every turn: is that the table's own rule?",
    "Le même combattant ouvre chaque tour : est-ce la règle de cette table ?",
)
EXTRA_TERM = Phrase(
    "Does a bonus or a technique account for the difference?",
    "Un bonus ou une technique explique-t-il l'écart ?",
)
WHICH_ATTACK = Phrase("Which attack does it answer?", "À quelle attaque répond-elle ?")
IS_BALANCE = Phrase(
    "Is this figure what is left, and was every cost and gain read rightly?",
    "Ce chiffre est-il bien un solde, et chaque coût ou gain a-t-il été bien lu ?",
)
REALLY_OUT = Phrase("Was the fighter really knocked out?", "Le combattant était-il vraiment KO ?")
SECOND_POST = Phrase(
    "Does this post replace the first one, or begin a new turn?",
    "Ce message remplace-t-il le premier, ou ouvre-t-il un nouveau tour ?",
)
ANY_COVER = Phrase("Does this terrain offer any cover?", "Ce terrain offre-t-il une cachette ?")
IS_TOTAL = Phrase("Is this figure the whole total?", "Ce chiffre est-il bien le total ?")
WHOSE_BALANCE = Phrase("Whose balance is this?", "De qui est ce solde ?")
OTHER_EFFECT = Phrase(
    "Does an effect, or a blow that did not count, account for the difference?",
    "Un effet, ou un coup qui ne compte pas, explique-t-il l'écart ?",
)
ANY_STAKES = Phrase(
    "Is anything at stake for the referee's own character?",
    "Y a-t-il un enjeu pour le personnage de l'arbitre ?",
)
WHAT_EDIT = Phrase("What did the edit change?", "Qu'est-ce que l'édition a changé ?")

# What could not be checked
NO_AGILITY = Phrase(
    "{name}'s exact PA, AD and reserves: Adr or Vit is missing (stats in the campaign file).",
    "{name} : PA, AD et réserves exacts, car il manque l'Adr ou la Vit (stats du fichier de "
    "campagne).",
)
NO_VIT = Phrase(
    "Initiative: a Vit is missing (stats in the campaign file).",
    "L'initiative : il manque une Vit (stats du fichier de campagne).",
)
NO_VALUES = Phrase(
    "Totals given without their terms, where a stat or a value is missing (stats, skills, "
    "tables.weapons and tables.techniques in the campaign file).",
    "Les totaux donnés sans leurs termes, quand il manque une caractéristique ou une valeur "
    "(stats, skills, tables.weapons et tables.techniques du fichier de campagne).",
)
NO_DAMAGE = Phrase("Hit points lost with no damage stated.", "Les PV perdus sans dégâts annoncés.")
NO_START = Phrase(
    "The file begins after the fight did: earlier reserves, hiding and losses are unknown.",
    "Le fichier commence après le combat : les réserves, cachettes et pertes d'avant sont "
    "inconnues.",
)
NO_KIND = Phrase(
    "Whether a fighter may referee: the kind of fight is not stated.",
    "Si un combattant peut arbitrer : le type de combat n'est pas indiqué.",
)


def action_reading(deed: str, cost: int) -> Text:
    return _ACTION(deed=DEEDS[deed](), cost=cost)


def stance(hidden: bool, grounds: Sequence[str]) -> Text | None:
    keys = ["hidden"] * hidden + [g for g in grounds if len(grounds) == 1 and g in STANCES]
    return join([STANCES[key]() for key in keys]) if keys else None


def known(value: int | None) -> int | str:
    return "?" if value is None else value
