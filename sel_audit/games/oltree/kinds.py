"""The families of actions, which the reader and the rules both know."""

RANKS = ("soldat", "voyageur", "guerrier", "archer", "hit_dice")
STATE = ("hp", "armour", "armour_class")  # what a fight wears down
MELEE = ("attack", "engage", "charge", "relieve", "grab")
STRIKES = (*MELEE, "shoot", "throw", "cast")
SIMPLE = ("disengage", "move", "cover", "stand", "rouse", "draw", "drink", "aid", "escape", "pin")
#: The complex actions that hold a simple action of one's choice.
WRAPPERS = ("defend", "mark", "press", "secure")
DEEDS = (*STRIKES, *SIMPLE, *WRAPPERS, "heal", "step", "test", "delay", "pass")
