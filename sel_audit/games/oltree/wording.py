"""The names of the actions and states, as a replay shows them."""

from sel_audit.events import Phrase

DEEDS = {
    "attack": Phrase("attack", "attaquer"),
    "shoot": Phrase("shoot", "tirer"),
    "throw": Phrase("throw", "lancer"),
    "cast": Phrase("cast a spell", "lancer un sort"),
    "engage": Phrase("engage", "engager"),
    "disengage": Phrase("disengage", "se dégager"),
    "move": Phrase("move", "se déplacer"),
    "step": Phrase("step", "faire quelques pas"),
    "cover": Phrase("take cover", "se mettre à couvert"),
    "stand": Phrase("stand up", "se relever"),
    "rouse": Phrase("rouse an ally", "secouer un allié"),
    "draw": Phrase("draw or change a weapon", "sortir un objet ou changer d'arme"),
    "drink": Phrase("use a preparation", "utiliser une préparation"),
    "aid": Phrase("aid", "aider"),
    "escape": Phrase("try to break free", "tenter de se libérer"),
    "charge": Phrase("Charger", "Charger"),
    "defend": Phrase("Défendre", "Défendre"),
    "pin": Phrase("Immobiliser", "Immobiliser"),
    "mark": Phrase("Marquer", "Marquer"),
    "press": Phrase("Presser", "Presser"),
    "relieve": Phrase("Renforcer", "Renforcer"),
    "grab": Phrase("Saisir", "Saisir"),
    "secure": Phrase("Sécuriser", "Sécuriser"),
    "delay": Phrase("delay", "retarder"),
    "wait": Phrase("wait", "attendre"),
    "pass": Phrase("pass", "passer"),
    "test": Phrase("test", "test"),
    "free_attack": Phrase("free attack", "attaque gratuite"),
}
EXPOSED = Phrase("en danger", "en danger")
WEAKENED = Phrase("affaibli", "affaibli")
HIT = Phrase("hits", "touche")
MISS = Phrase("misses", "rate")
DAMAGE = Phrase("{amount} damage", "{amount} dégâts")
