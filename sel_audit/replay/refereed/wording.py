"""What such games say and ask alike."""

from sel_audit.events import Phrase, Topic

ROUND = Phrase("round {number}", "tour {number}")
SILENT_ROUND = Phrase("round {number}, not announced", "tour {number}, non annoncé")
ON = Phrase("{what} on {target}", "{what} sur {target}")
OUT = Phrase("out of the fight", "hors combat")
ACTS_WHILE_OUT = Phrase(
    "{actor} acts while out of the fight.", "{actor} agit en étant hors combat."
)
STANDING = Topic(
    "standing",
    "Was {name} still in the fight, or back in it, at line {line}?",
    "{name} était-il encore, ou de nouveau, en état de combattre ligne {line} ?",
)
GAVE_WAY = Topic(
    "gave_way",
    "Had {other} acted or given up their place before line {line}?",
    "{other} avait-il agi ou cédé sa place avant la ligne {line} ?",
)
OTHER_ORDER = Topic(
    "other_order",
    "Was the order of play at line {line} another one?",
    "L'ordre de jeu était-il différent ligne {line} ?",
)
NO_ACTION = Topic(
    "no_action",
    "Was line {line} something that takes no action of its own, or only a plan?",
    "La ligne {line} était-elle sans coût en action, ou une simple intention ?",
)
NEW_ROUND = Topic(
    "new_round",
    "Had a new round begun at line {line}?",
    "Un nouveau tour avait-il commencé ligne {line} ?",
)
