"""What fills a roleplayer's log between fights: talk, adverts, loot and stray dice."""

from itertools import accumulate, product
from random import Random
from string import Formatter

NAMES = [
    "".join(parts)
    for parts in product(
        ("Al", "Bér", "Cor", "Dra", "Él", "Fen", "Gor", "Hal", "Is", "Kaë", "Mor", "Syl", "Thé"),
        ("an", "dri", "ev", "il", "mo", "ra", "un"),
        ("dor", "wen", "ia", "ic", "ys", "gar", "ne"),
    )
]
_REALMS = ("KirinTor", "LesSentinelles", "ConseildesOmbres", "CultedelaRivenoire")
_PHRASES = {
    "thing": "la lanterne|une chope|le vieux grimoire|sa cape trempée|un sac de farine|la carte"
    "|l’épée de son père|une lettre cachetée|le tonneau|son bouclier|un bouquet fané|la clé",
    "place": "près du port|à l’auberge|dans la vieille ville|sous les remparts|au marché"
    "|derrière la forge|à la cathédrale|sur la route du sud|au bord du lac|dans les égouts",
    "when": "ce soir|demain|avant l'aube|après le raid|mardi|depuis trois jours|vers {n}h"
    "|dans {n} minutes|la semaine prochaine|tout à l'heure",
    "does": "pose|observe|range|cherche|soulève|examine|tend|repousse|essuie|désigne|oublie",
    "how": "sans un mot|en soupirant|d'un air las|avec précaution|en riant|du bout des doigts",
    "tale": "J'ai laissé {thing} {place}.|On dit que {name} a vendu {thing} {place}."
    "|Retrouvez-moi {place} {when}.|{name} ne reviendra pas, croyez-moi…"
    "|Qui a pris {thing} ?|La garde attaque les contrebandiers {place} {when}."
    "|Je vous en donne {n} pièces, pas une de plus !|Il pleut {place}, et {name} s'en moque.",
    "talk": "qqn a vu {name} ?|on se retrouve {place} {when}|mdr {name}|je reviens {when}"
    "|il me manque {n} po pour {item}|ok pour {when}|ça lag {place}|go donjon {when} ?"
    "|le boss frappe fort, j'ai fini à {n}%|merci {name} :)|je fais un tour {place}",
    "aside": "afk {n} min|pardon, mauvais canal {name}|hrp : je dois filer {when}"
    "|re, on en était à {thing}|désolé pour l'attente {name}|mon chat sur le clavier, {n} fautes",
    "item": "[Étoffe de givre]|[Minerai de cobalt]|[Potion de soins]|[Bottes du guetteur]"
    "|[Anneau terni]|[Cuir épais]|[Lame ébréchée]|[Poussière étrange]|[Sac en soie]",
}
_CHOICES = {slot: phrases.split("|") for slot, phrases in _PHRASES.items()}
PARTY = "|Hchannel:PARTY|h[Groupe]|h {who} : "
RAID = "|Hchannel:RAID|h[Raid]|h {who} : "
SAY = "{who} dit : "
_GUILD = "|Hchannel:GUILD|h[Guilde]|h {who} : "
_LINES = {
    SAY + "{tale}": 12,
    SAY + "{tale} {tale}": 10,
    "{who} {does} {thing} {how}.": 8,
    "{who} {does} {thing} {place}, puis {does} {thing} {how}. « {tale} »": 6,
    "{who} crie : {tale}": 1,
    PARTY + "{talk}": 8,
    RAID + "{talk}": 5,
    "[Avertissement raid] {who} : {talk}": 1,
    "|Hchannel:INSTANCE_CHAT|h[Instance]|h {who} : {talk}": 2,
    _GUILD + "{talk}": 12,
    "|Hchannel:OFFICER|h[Officier]|h {who} : {talk}": 1,
    "[5. Taverne] {who} : {talk}": 3,
    "[1. Général] {stranger} : {talk}": 4,
    "[2. Commerce] {stranger} : Vends {item} x{n}, {n} po, livraison {place} (mp)": 9,
    "[4. RechercheDeGroupe] {stranger} : cherche soigneur {when}, niveau ({n}-{n})": 1,
    "{stranger} chuchote : {talk}": 3,
    "À {stranger} : {talk}": 3,
    "Vous recevez le butin : {item}x{n}.": 4,
    "Butin : {name} (Cupidité - {n}) a gagné : {item}": 1,
    "{stranger} vient de se connecter.": 3,
    "Votre réputation auprès de la faction Hurlevent a augmenté de {n} points.": 1,
}
_TEMPLATES, _WEIGHTS = list(_LINES), list(accumulate(_LINES.values()))
_COMPANY = 25  # players within earshot on one evening


def with_realm(name: str) -> str:
    return f"{name}-{_REALMS[sum(name.encode()) % len(_REALMS)]}"


def roll_line(name: str, value: int, faces: int) -> str:
    return f"{name} obtient un {value} (1-{faces})."


class Chatter:
    """One evening's company. `asides` is the share of lines that are in brackets."""

    def __init__(self, random: Random, asides: float) -> None:
        self._random = random
        self._asides = asides
        self.company = random.sample(NAMES, _COMPANY)

    def line(self) -> str:
        random = self._random
        if random.random() < self._asides:
            return self._filled(random.choice((PARTY, SAY, RAID)) + "({aside})")
        return self._filled(random.choices(_TEMPLATES, cum_weights=_WEIGHTS)[0])

    def dice(self) -> list[str]:
        """Mostly a lone roll; else a share of loot, or a tavern game."""
        random = self._random
        call, players, faces = random.choices(
            [
                (None, 1, random.choice((100, 100, 100, 100, 20, 6, 10, 1000))),
                (PARTY + "rand pour {item}", random.randint(2, 5), 100),
                (SAY + "Le plus petit dé paie {thing}.", random.randint(2, 4), 6),
                (SAY + "Je mise {n} pièces, au plus haut.", 2, random.choice((20, 100))),
            ],
            (80, 12, 4, 4),
        )[0]
        rollers = random.sample(self.company, players)
        rolls = [roll_line(name, random.randint(1, faces), faces) for name in rollers]
        return [self._filled(call), *rolls] if call else rolls

    def _filled(self, template: str) -> str:
        return "".join(
            text + (self._value(slot) if slot else "")
            for text, slot, _, _ in Formatter().parse(template)
        )

    def _value(self, slot: str) -> str:
        random = self._random
        match slot:
            case "n":
                return str(random.randint(2, 60))
            case "name":
                return random.choice(self.company)
            case "who":
                return with_realm(random.choice(self.company))
            case "stranger":
                return with_realm(random.choice(NAMES))
        return self._filled(random.choice(_CHOICES[slot]))
