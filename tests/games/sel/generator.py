"""Writes legal fights in the tests' notation, with its own count of PA, and may plant one fault."""

from dataclasses import dataclass
from random import Random

NAMES = ["Aude", "Brieuc", "Célian", "Doria"]
CAMPAIGN = "spells.Semonce = { cast = 0 }"
FAULTS = ["pa-overspend", "missed-critical", "missed-fumble", "acts-after-parry", "wrong-die"]
PRICES = {"melee": 40, "charge": 80, "shot": 40, "spell": 20}
WORDS = {
    "melee": ["mêlée sur {}", "j'attaque {}", "cac sur {}", "je frappe {}"],
    "charge": ["je charge {}", "charge sur {}"],
    "shot": ["je tire sur {}", "tir sur {}"],
    "spell": ["semonce sur {}", "j'incante semonce sur {}"],
    "precision": [" précision +{}", ", prec {}", " avec {} de précision"],
    "dodge": ["esquive", "j'esquive", "esq"],
    "parry": ["parade", "je pare"],
    "pass": ["je passe", "fini", "fin de mon tour"],
    "balance": ["il me reste {} PA", "reste {} pa"],
}


@dataclass
class Fighter:
    name: str
    pa: int = 100
    fatigue: int = 0
    lost_to: str | None = None  # the code that playing on would earn
    has_played: bool = False
    spellbound: bool = False  # a spell's effect is unknown: it may cost its target a turn


class Table:
    """No critical lands on an empty pool, so that nobody loses a round or the fight."""

    def __init__(self, seed, fault=None):
        self.random = Random(seed)
        self.fault = fault
        self.fighters = [Fighter(name) for name in NAMES[: self.random.randint(2, 4)]]
        self.random.shuffle(self.fighters)
        self.calls = self.random.choice(["tour {}", "nouveau tour", None])
        self.frame = self.random.choice(["{}", "({})"])
        self.entries = []

    def play(self, rounds=3):
        dice = sorted(self.random.sample(range(1, 21), len(self.fighters)), reverse=True)
        initiative = [f"{f.name} {die}/20" for f, die in zip(self.fighters, dice, strict=True)]
        self.entries += self.random.sample(initiative, len(initiative))
        for number in range(1, rounds + 1):
            if self.calls and (number > 1 or "{}" in self.calls):
                self.say(self.fighters[0], self.calls.format(number))
            for fighter in self.fighters:
                fighter.pa, fighter.lost_to, fighter.has_played = 100, None, False
            for fighter in self.fighters:
                self.take_turn(fighter)
        return "\n".join(self.entries)

    def take_turn(self, fighter):
        if fighter.lost_to and self.someone_is_due(fighter):
            self.cheat(fighter, fighter.lost_to)
        fighter.has_played, fighter.spellbound, parried = True, False, False
        while not parried and (affordable := self.affordable(fighter)):
            parried = self.attack(fighter, self.random.choice(affordable))
            if fighter.pa and self.random.random() < 0.2:
                self.say(fighter, self.words("balance", fighter.pa))
            if self.random.random() < 0.2:
                break
        if self.someone_is_due(fighter):
            if parried and fighter.pa >= 40:
                self.cheat(fighter, "acts-after-parry")
            elif not parried and fighter.pa < 40:
                self.cheat(fighter, fighter.lost_to or "pa-overspend")
        if not parried and self.affordable(fighter):
            self.say(fighter, self.words("pass"))

    def someone_is_due(self, besides):
        """While so, no unannounced round can excuse a fault."""
        others = (fighter for fighter in self.fighters if fighter is not besides)
        return any(f.pa == 100 and not (f.has_played or f.spellbound) for f in others)

    def price(self, fighter, action):
        return PRICES[action] * (1 + fighter.fatigue if action == "spell" else 1)

    def affordable(self, fighter):
        return [action for action in PRICES if self.price(fighter, action) <= fighter.pa]

    def attack(self, fighter, action):
        """Plays one attack, and tells whether it was parried."""
        foe = self.foe_of(fighter)
        fighter.pa -= self.price(fighter, action)
        if action == "spell":
            fighter.fatigue, foe.spellbound = fighter.fatigue + 1, True
        bonus = self.random.choice([0, 0, 10, 20]) if action == "melee" and fighter.pa >= 20 else 0
        fighter.pa -= bonus
        precision = self.words("precision", bonus) if bonus else ""
        self.say(fighter, self.words(action, foe.name) + precision)
        die = self.attack_die(fighter, foe)
        defence = self.random.choice(["dodge", "parry"]) if action in ("melee", "charge") else None
        if defence:
            self.say(foe, self.words(defence))
        self.roll_attack(fighter, die)
        margin = die + bonus - self.defend(foe, die + bonus) if defence else die
        if margin > 0 and action == "charge":
            foe.pa = max(0, foe.pa - margin)
        if die >= 96:
            foe.pa, foe.lost_to = 0, "missed-critical"
        if die <= 5:
            fighter.pa, fighter.lost_to = 0, "missed-fumble"
        elif margin > 0 and self.random.random() < 0.5:
            self.entries.append(f"{fighter.name} {self.random.randint(1, 5)}/6")
        return defence == "parry" and margin < 0 and die > 5

    def attack_die(self, fighter, foe):
        luck = self.random.random()
        if luck < 0.12 and foe.pa == 100:
            return self.random.randint(96, 100)
        if luck > 0.9 and fighter.pa:
            return self.random.randint(1, 5)
        return self.random.randint(6, 95)

    def roll_attack(self, fighter, die):
        loaded = self.fault == "wrong-die" and die >= 30 and self.random.random() < 0.3
        self.entries.append(f"{fighter.name} {die}" + "/30-100 [!wrong-die]" * loaded)
        self.fault = None if loaded else self.fault

    def defend(self, foe, against):
        die = self.random.choice([die for die in range(6, 96) if die != against])
        self.entries.append(f"{foe.name} {die}")
        return die

    def cheat(self, fighter, code):
        """One more blow, dodged, if that is the fault to plant."""
        if self.fault == code:
            foe, self.fault = self.foe_of(fighter), None
            self.say(fighter, self.words("melee", foe.name))
            self.entries[-1] += f" [!{code}]"
            self.entries.append(f"{foe.name} esquive")
            fighter.pa, fighter.has_played = max(0, fighter.pa - 40), True

    def foe_of(self, fighter):
        return self.random.choice([other for other in self.fighters if other is not fighter])

    def words(self, kind, *values):
        return self.random.choice(WORDS[kind]).format(*values)

    def say(self, fighter, text):
        self.entries.append(f"{fighter.name}: {self.frame.format(text)}")
