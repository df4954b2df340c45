"""What Zanki says, in English and in French."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from sel_audit.events import Finding, Open, Phrase, Text, Topic, join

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
ACTION = Phrase("{deed}, {cost} PA", "{deed}, {cost} PA")
INITIATIVE = Phrase("{name} has the initiative", "{name} a l'initiative")
REPLACED = Phrase("{name} takes back this turn's actions", "{name} reprend ses actions de ce tour")
TOTAL = Phrase("{role}: {sum}", "{role} : {sum}")
BALANCE = Phrase("{name} has {amount} {pool}", "{name} a {amount} {pool}")
SPENDS = Phrase("{name} spends {amount} mana", "{name} dépense {amount} mana")
DEALT = Phrase("{amount} damage to {name}", "{amount} dégâts à {name}")
NO_DICE = Phrase("a die that no rule asks for", "un dé qu'aucune règle ne demande")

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
FINDS_UNSOUGHT = Phrase(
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
BAD_SUM = Phrase(
    "The total is stated as {total}, but {terms}.", "Le total annoncé est {total}, or {terms}."
)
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
    "{name} is said to have {stated} HP, after {before}; the stated damage leaves {due}.",
    "{stated} PV sont annoncés pour {name}, après {before} ; les dégâts en laissent {due}.",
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

# Questions
STATS_CHANGED = Topic(
    "stats_changed",
    "Did a technique or the ground change a stat that counts at line {line}?",
    "Une technique ou le terrain a-t-il changé une caractéristique qui compte ligne {line} ?",
)
ONE_ACTION = Topic(
    "one_action",
    "Is one of the actions up to line {line} free, or part of another?",
    "Une action jusqu'à la ligne {line} est-elle gratuite, ou comprise dans une autre ?",
)
SOMEONE_HIDDEN = Topic(
    "someone_hidden",
    "Was anybody hidden at line {line}?",
    "Quelqu'un était-il caché ligne {line} ?",
)
WERE_APART = Topic(
    "were_apart",
    "Was the fighter out of melee at line {line}?",
    "Le combattant était-il hors du corps à corps ligne {line} ?",
)
RIGHT_RANGE = Topic(
    "right_range",
    "Was the target at the right range at line {line}?",
    "La cible était-elle à la bonne portée ligne {line} ?",
)
ONLY_A_GESTURE = Topic(
    "only_a_gesture",
    "Is line {line} something else than a blow or a shot?",
    "La ligne {line} est-elle autre chose qu'un coup ou un tir ?",
)
SEARCHED = Topic(
    "searched",
    "Did a technique or an ally do the searching for line {line}, or was none needed?",
    "Une technique ou un allié a-t-il cherché pour la ligne {line}, ou était-ce inutile ?",
)
MAY_SHOOT = Topic(
    "may_shoot",
    "The book forbids throwing in deep water. Is the shot of line {line} allowed?",
    "Le livre interdit de lancer en eau profonde. Le tir de la ligne {line} est-il permis ?",
)
ONLY_PARTIAL = Topic(
    "only_partial",
    "Is the paralysis of line {line} only partial?",
    "La paralysie de la ligne {line} n'est-elle que partielle ?",
)
FEWER_TURNS = Topic(
    "fewer_turns",
    "Is the first or the last of those turns left out of the count, at line {line}?",
    "Le premier ou le dernier de ces tours est-il hors du compte, ligne {line} ?",
)
ANY_COVER = Topic(
    "any_cover",
    "Does the terrain offer the cover of line {line}?",
    "Le terrain offre-t-il la cachette de la ligne {line} ?",
)
OTHER_ORDER = Topic(
    "other_order",
    "Did the referee set another order for the turn of line {line}?",
    "L'arbitre a-t-il fixé un autre ordre pour le tour de la ligne {line} ?",
)
HOUSE_ORDER = Topic(
    "house_order",
    "The same fighter opens every turn. Is that the table's own rule?",
    "Le même combattant ouvre chaque tour. Est-ce la règle de cette table ?",
)
SECOND_POST = Topic(
    "second_post",
    "Does line {line} replace the first post, or begin a new turn?",
    "La ligne {line} remplace-t-elle le premier message, ou ouvre-t-elle un nouveau tour ?",
)
EXTRA_TERM = Topic(
    "extra_term",
    "Does a bonus or a skill account for the difference at line {line}?",
    "Un bonus ou une compétence explique-t-il l'écart ligne {line} ?",
)
OTHER_VALUE = Topic(
    "other_value",
    "Is the weapon, technique or skill of line {line} worth another figure than this?",
    "L'arme, la technique ou la compétence de la ligne {line} a-t-elle une autre valeur ?",
)
OTHER_ATTACK = Topic(
    "other_attack",
    "Does line {line} bear on another attack, or another kind of attack?",
    "La ligne {line} porte-t-elle sur une autre attaque, ou une autre sorte d'attaque ?",
)
OTHER_EFFECT = Topic(
    "other_effect",
    "Does an effect, or a figure that did not count, account for the balance of line {line}?",
    "Un effet, ou un chiffre qui ne compte pas, explique-t-il le solde de la ligne {line} ?",
)
OWN_COUNT = Topic(
    "own_count",
    "This count differs from ours more than once. Is line {line} right by the table's own way?",
    "Ce compte diffère du nôtre plus d'une fois. La ligne {line} suit-elle un usage de la table ?",
)
LOOSE_FIGURE = Topic(
    "loose_figure",
    "A figure of line {line} was not understood. Does it account for the difference?",
    "Un chiffre de la ligne {line} n'a pas été compris. Explique-t-il l'écart ?",
)
MISSING_PART = Topic(
    "missing_part",
    "Is a part of the total of line {line} worth nothing, or counted elsewhere?",
    "Un terme du total de la ligne {line} est-il nul, ou compté ailleurs ?",
)
PUT_RIGHT = Topic(
    "put_right",
    "Does line {line} put that figure right?",
    "La ligne {line} corrige-t-elle ce chiffre ?",
)
RULED = Topic(
    "ruled",
    "Does line {line} allow, refuse or correct it?",
    "La ligne {line} l'autorise-t-elle, le refuse-t-elle ou le corrige-t-elle ?",
)
NO_STAKES = Topic(
    "no_stakes",
    "Is nothing at stake for the character who referees at line {line}?",
    "Le personnage qui arbitre ligne {line} est-il sans enjeu dans ce combat ?",
)
HARMLESS_EDIT = Topic(
    "harmless_edit",
    "Did the edit of line {line} leave the actions as they were?",
    "L'édition de la ligne {line} a-t-elle laissé les actions intactes ?",
)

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


def asking(finding: Finding, point: Open) -> Finding:
    return replace(finding, opens=(*finding.opens, point))


def sum_of(terms: Sequence[float], total: float | None = None) -> str:
    written = " + ".join(f"{term:g}" for term in terms).replace("+ -", "- ")
    return f"{written} = {sum(terms) if total is None else total:g}"


def stance(hidden: bool, grounds: Collection[str]) -> Text | None:
    keys = ["hidden"] * hidden + [g for g in grounds if len(grounds) == 1 and g in STANCES]
    return join([STANCES[key]() for key in keys]) if keys else None


def known(value: int | None) -> int | str:
    return "?" if value is None else value
