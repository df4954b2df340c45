"""The names of the actions and states, as a replay shows them."""

from sel_audit.events import Phrase

DEEDS = {
    "attack": Phrase("attack", "attaque"),
    "shoot": Phrase("shot", "tir"),
    "throw": Phrase("throw", "lancer"),
    "cast": Phrase("spell", "sort"),
    "engage": Phrase("Engager", "Engager"),
    "disengage": Phrase("disengaging", "dégagement"),
    "move": Phrase("move", "déplacement"),
    "step": Phrase("a few paces", "quelques pas"),
    "cover": Phrase("taking cover", "mise à couvert"),
    "stand": Phrase("standing up", "se relever"),
    "rouse": Phrase("Secouer", "Secouer"),
    "draw": Phrase("drawing a weapon or an item", "sortir une arme ou un objet"),
    "drink": Phrase("alchemical preparation", "préparation alchimique"),
    "aid": Phrase("Aider", "Aider"),
    "escape": Phrase("trying to break free", "tenter de se libérer"),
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
CHOICES = (
    Phrase("one simple action", "une action simple"),
    Phrase("one complex action", "une action complexe"),
    DEEDS["delay"],
    DEEDS["pass"],
)
EXPOSED = Phrase("en danger", "en danger")
WEAKENED = Phrase("affaibli", "affaibli")
HIT = Phrase("hits", "touche")
MISS = Phrase("misses", "rate")
DAMAGE = Phrase("{amount} damage", "{amount} dégâts")
