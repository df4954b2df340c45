"""SEL duels, played by the rules in one of several wordings, with a fault now and then."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from benchmarks.chatter import PARTY, RAID, SAY, roll_line, with_realm

_FRAMES = (PARTY + "({})", PARTY + "{}", RAID + "[{}]", SAY + "(({}))")
_WORDS = {
    "melee": "j'attaque|mêlée|je frappe {foe}|attaque au cac sur {foe}|jte tape|mêlée, 40 PA"
    "|j'attaque {foe} (40 PA)|à moi, je frappe|bon, j'attaque {foe}",
    "precise": "mêlée précision +{n}|j'attaque {foe} avec précision +{n}|je frappe, +{n} de préci",
    "charge": "je charge|charge sur {foe}|charge, 80 PA|je charge {foe} !",
    "dodge": "esquive|j'esquive|je tente l'esquive|esquive !",
    "parry": "parade|je pare|je tente une parade",
    "hit": "touché|aïe|ça passe|bien joué {foe}",
    "miss": "raté|ouf|loupé|pas cette fois {foe}",
    "hp": "{n} pv|il me reste {n} pv|plus que {n} pv|je suis à {n} PV",
    "balance": "il me reste {n} PA|reste {n} pa|plus que {n} PA",
    "round": "tour {n}|Tour {n} !|nouveau tour",
    "terms": "duel au SEL, {n} pv chacun, cuir tous les deux, déjà en garde"
    "|{n} pv, cuir tous les deux, on est déjà en garde",
    "end": "fin du combat|gg, fin du combat",
}
_MOVES = ("recule d'un pas", "serre les dents", "reprend son souffle", "crache dans la poussière")
_LOOKS = ("les yeux sur {}", "en défiant {} du regard", "tandis que {} ricane", "face à {}")
FIGHT = "fight"
_COSTS = {"melee": 40, "charge": 80}
_LEATHER = 2
_FAULTY_DUELS = 0.3
_FAULTY_TURNS = 0.15


class Marked(str):
    """A line that an audit must find: a fight's first die, or the line of a fault."""

    what: str  # FIGHT, or the fault's code
    actor: str


def _marked(line: str, what: str, actor: str) -> Marked:
    marked = Marked(line)
    marked.what, marked.actor = what, actor
    return marked


@dataclass
class _Fighter:
    name: str
    hp: int


class Duel:
    """Goes on until one of the two has lost `hp` hit points."""

    def __init__(self, random: Random, names: list[str], hp: int, *, faulty: bool | None = None):
        self._random = random
        self._first, self._second = (_Fighter(name, hp) for name in random.sample(names, 2))
        self._frame = random.choice(_FRAMES)
        self._calls_rounds = random.random() < 0.5
        self._faulty = random.random() < _FAULTY_DUELS if faulty is None else faulty

    def __iter__(self) -> Iterator[str]:
        first, second, random = self._first, self._second, self._random
        yield self._says(first, "terms", first.hp)
        yield _marked(roll_line(first.name, random.randint(11, 20), 20), FIGHT, first.name)
        yield roll_line(second.name, random.randint(1, 10), 20)
        number = 0
        while first.hp and second.hp:
            number += 1
            if self._calls_rounds:
                yield self._says(first, "round", number)
            yield from self._turn(first, second)
            yield from self._turn(second, first)
        yield self._says(first, "end")

    def _turn(self, actor: _Fighter, foe: _Fighter) -> Iterator[str]:
        random, pool = self._random, 100
        plan = [("melee", random.choice((0, 0, 10, 20))), ("melee", 0)]
        if actor is self._second and random.random() < 0.3:
            plan = [("charge", 0)]
        if self._slips():
            plan.append(("melee", 0))
        for rank, (action, bonus) in enumerate(plan, 1):
            if not (actor.hp and foe.hp):
                return
            pool -= _COSTS[action] + bonus
            line = self._says(actor, "precise" if bonus else action, bonus)
            yield _marked(line, "pa-overspend", actor.name) if pool < 0 else line
            may_parry = rank == len(plan) and action == "melee"
            yield self._says(foe, "parry" if may_parry and random.random() < 0.4 else "dodge")
            yield from self._clash(actor, foe, bonus)
            if pool > 0 and random.random() < 0.2:
                yield self._says(actor, "balance", pool)

    def _clash(self, actor: _Fighter, foe: _Fighter, bonus: int) -> Iterator[str]:
        random = self._random
        attack = random.randint(6, 95)
        defence = random.choice([value for value in range(6, 96) if value != attack + bonus])
        yield roll_line(actor.name, attack, 100)
        yield roll_line(foe.name, defence, 100)
        hits = attack + bonus > defence
        if random.random() < 0.3:
            yield self._says(foe, "hit" if hits else "miss")
        if hits:
            wound = random.choice((1, 3, 4, 5, 6))
            yield roll_line(actor.name, wound, 6)
            if wound > _LEATHER:
                due = max(foe.hp - (2 if wound == 6 else 1), 0)
                foe.hp = foe.hp - 1 if wound == 6 and self._slips() else due
                line = self._says(foe, "hp", foe.hp)
                yield line if foe.hp == due else _marked(line, "wrong-damage", foe.name)
        if random.random() < 0.3:
            look = random.choice(_LOOKS).format(actor.name)
            yield f"{with_realm(foe.name)} {random.choice(_MOVES)}, {look}."

    def _slips(self) -> bool:
        return self._faulty and self._random.random() < _FAULTY_TURNS

    def _says(self, speaker: _Fighter, what: str, number: int = 0) -> str:
        foe = self._second if speaker is self._first else self._first
        words = self._random.choice(_WORDS[what].split("|")).format(foe=foe.name, n=number)
        return self._frame.format(words, who=with_realm(speaker.name))
