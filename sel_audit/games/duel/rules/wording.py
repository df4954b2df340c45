"""What a duel's findings, questions and steps say."""

from sel_audit.events import Phrase, Topic

WRONG_OUTCOME = Phrase("{actor} says {said}, but {dice}.", "{actor} annonce {said}, mais {dice}.")
WRONG_HP = Phrase(
    "{actor} says that {name} has {said} hit points; the hits leave {due}.",
    "{actor} annonce {said} PV pour {name} ; les coups en laissent {due}.",
)
WRONG_LOSS = Phrase(
    "{actor} says that {name} loses {said} hit points; the loss due is {due}.",
    "{actor} annonce que {name} perd {said} PV ; la perte due est de {due}.",
)
OUTCOMES = {
    True: Phrase("a hit", "touché"),
    False: Phrase("a miss", "raté"),
    None: Phrase("no known outcome", "issue inconnue"),
}
DICE = Phrase(
    "{attack} against {defence} is {outcome}", "{attack} contre {defence} donne : {outcome}"
)
ALONE = Phrase("{attack}: {outcome}", "{attack} : {outcome}")
ATTACKS = Phrase("attacks: {dice}", "attaque : {dice}")
HEALS, PASSES = Phrase("heals", "soigne"), Phrase("passes", "passe")
PURPOSES = {
    "attack": Phrase("attack: {sum}", "attaque : {sum}"),
    "defence": Phrase("defence: {sum}", "défense : {sum}"),
    "initiative": Phrase("initiative: {sum}", "initiative : {sum}"),
    "void": Phrase("does not count: {sum}", "ne compte pas : {sum}"),
}
MOVES = Phrase("attack", "attaquer"), Phrase("pass", "passer")
UNCHECKED = Phrase(
    "what depends on {names}, which neither the log nor the campaign file gives",
    "ce qui dépend de {names}, que ni le journal ni le fichier de campagne ne donne",
)

ONLY_TRIED = Topic(
    "only_tried",
    "Does line {line} only name the defence that was tried?",
    "La ligne {line} ne fait-elle que nommer la défense tentée ?",
)
OTHER_SYSTEM = Topic(
    "other_system",
    "Does this table play by other rules, bonuses or numbers than those that were read?",
    "Cette table joue-t-elle avec d'autres règles, bonus ou chiffres que ceux qui ont été lus ?",
)
