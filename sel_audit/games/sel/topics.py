"""What the SEL's rules may have to ask. "Yes" always clears the finding."""

from sel_audit.events import Topic

HOUSE_RULE = Topic(
    "house_rule",
    "Is this a house rule? If so, write {key} in the campaign file.",
    "Est-ce une règle maison ? Si oui, écrivez {key} dans le fichier de campagne.",
)
OTHER_TIMES = Topic(
    "other_times",
    "Is {spell} (line {line}) quicker at this table than in the built-in table? The campaign file "
    "can give its times under [spells].",
    "{spell} (ligne {line}) est-il plus rapide à cette table que dans la table fournie ? Le "
    "fichier de campagne peut donner ses temps sous [spells].",
)
OTHER_CREATURE = Topic(
    "other_creature",
    "Is line {line} another of the referee's creatures than {actor}?",
    "La ligne {line} est-elle celle d'une autre créature de l'arbitre que {actor} ?",
)
SPELLBOUND = Topic(
    "spellbound",
    "Had a spell cost {actor} their turn by line {line}?",
    "Un sort avait-il privé {actor} de son tour à la ligne {line} ?",
)
NEW_ROUND = Topic(
    "new_round",
    "Had a new round begun at line {line}?",
    "Un nouveau tour avait-il commencé ligne {line} ?",
)
SAME_ROUND = Topic(
    "same_round",
    "Does line {line} still belong to the round before?",
    "La ligne {line} appartient-elle encore au tour précédent ?",
)
MERE_TALK = Topic(
    "mere_talk",
    "Was line {line} mere talk, and no action?",
    "La ligne {line} n'était-elle qu'une parole, et non une action ?",
)
PLAYED = Topic(
    "played",
    "Was line {line} played as an action ({action})?",
    "La ligne {line} a-t-elle été jouée comme une action ({action}) ?",
)
CHEAPER = Topic(
    "cheaper",
    "The action of line {line} is not named. Was it a cheaper one than {action}?",
    "L'action de la ligne {line} n'est pas nommée. Coûtait-elle moins que {action} ?",
)
STILL_STANDING = Topic(
    "still_standing",
    "Was {actor} still standing after line {line}?",
    "{actor} était-il encore debout après la ligne {line} ?",
)
ALREADY_DOWN = Topic(
    "already_down",
    "Was {actor} already at 0 hit points at line {line}?",
    "{actor} était-il déjà à 0 point de vie ligne {line} ?",
)
ANNOUNCED = Topic(
    "announced",
    "Was the Précision of line {line} announced before the roll, in words that were not read?",
    "La Précision de la ligne {line} était-elle annoncée avant le jet, en des mots non compris ?",
)
MISSED_ANYWAY = Topic(
    "missed_anyway",
    "Did the attack of line {line} miss by itself? shot_threshold in the campaign file would tell.",
    "L'attaque de la ligne {line} a-t-elle raté d'elle-même ? shot_threshold, dans le fichier de "
    "campagne, le dirait.",
)
OTHER_BONUS = Topic(
    "other_bonus",
    "Does line {line} count a rightful modifier that was not read?",
    "La ligne {line} compte-t-elle un modificateur légitime qui n'a pas été lu ?",
)
RESTED = Topic(
    "rested",
    "Had {actor} rested before line {line}, in a round of which nothing was read?",
    "{actor} avait-il pris du repos avant la ligne {line}, dans un tour dont rien n'a été lu ?",
)
IDLE_WOUND = Topic(
    "idle_wound",
    "Nobody says that it hit. Was the wound die of line {line} left without effect?",
    "Personne ne dit qu'elle touche. Le dé de blessure (ligne {line}) est-il resté sans effet ?",
)
NO_EFFECT = Topic(
    "no_effect",
    "Was the cast of line {line} left without effect?",
    "Le lancement de la ligne {line} est-il resté sans effet ?",
)
ROLLED_ELSEWHERE = Topic(
    "rolled_elsewhere",
    "Was the action of line {line} rolled where this log does not show it?",
    "L'action de la ligne {line} a-t-elle été tirée là où ce journal ne le montre pas ?",
)
MOSTLY_GUESSED = Topic(
    "mostly_guessed",
    "{guessed} of {attacks} attacks were guessed from the dice. Were they other actions than "
    "those shown?",
    "{guessed} attaques sur {attacks} sont devinées d'après les dés. Étaient-ce d'autres actions "
    "que celles affichées ?",
)
EXCUSED = Topic(
    "excused",
    "Does the referee's line {other} allow what is done at line {line}?",
    "La ligne {other} de l'arbitre autorise-t-elle ce qui est fait ligne {line} ?",
)
GRANTED = Topic(
    "granted",
    "Did the referee mean to give {actor} more PA at line {line}?",
    "L'arbitre voulait-il accorder des PA à {actor} ligne {line} ?",
)
NO_PRECISION = Topic(
    "no_precision",
    "Is the {bonus:+} of line {line} another modifier than Précision, and free?",
    "Le {bonus:+} de la ligne {line} est-il un autre modificateur que la Précision, et gratuit ?",
)
NO_PRICE = Topic(
    "no_price",
    "Is the {value} of line {line} something else than the price of {action}?",
    "Le {value} de la ligne {line} est-il autre chose que le prix de {action} ?",
)
IGNORES_ARMOUR = Topic(
    "ignores_armour",
    "Does the spell of line {line} ignore armour? The campaign file can say so under [spells].",
    "Le sort de la ligne {line} ignore-t-il l'armure ? Le fichier de campagne peut le dire sous "
    "[spells].",
)
OTHER_COUNT = Topic(
    "other_count",
    "Is the figure of line {line} something else than what this wound leaves {actor}?",
    "Le chiffre de la ligne {line} est-il autre chose que ce que cette blessure laisse à {actor} ?",
)
OTHER_ORDER = Topic(
    "other_order",
    "Several blows were rolled together at line {line}. Do their dice pair up otherwise?",
    "Plusieurs coups ont été tirés ensemble ligne {line}. Leurs dés s'apparient-ils autrement ?",
)
OTHER_ROLL = Topic(
    "other_roll",
    "A die was rolled again at line {line}. Does the outcome rest on the other of the two rolls?",
    "Un dé a été relancé ligne {line}. Le résultat repose-t-il sur l'autre des deux jets ?",
)
NEW_ATTACK = Topic(
    "new_attack",
    "Was the die of line {line} a new action, and no second try?",
    "Le dé de la ligne {line} était-il une nouvelle action, et non un second essai ?",
)
CHANGED_COUNT = Topic(
    "changed_count",
    "Does line {line} change the hit points of {actor}?",
    "La ligne {line} change-t-elle les points de vie de {actor} ?",
)
NO_BALANCE = Topic(
    "no_balance",
    "Is the {value} of line {line} something else than the PA that are left?",
    "Le {value} de la ligne {line} est-il autre chose que les PA restants ?",
)
RECOUNT = Topic(
    "recount",
    "Was it right that {actor} had {value} PA at line {line}?",
    "Était-il juste que {actor} ait {value} PA ligne {line} ?",
)
RETOUCHED = Topic(
    "retouched",
    "Does line {line} correct the figure of line {other}?",
    "La ligne {line} corrige-t-elle le chiffre de la ligne {other} ?",
)
OWN_PRICE = Topic(
    "own_price",
    "Does the action of line {line} cost {value} PA at this table?",
    "L'action de la ligne {line} coûte-t-elle {value} PA à cette table ?",
)
A_BLOW = Topic(
    "a_blow",
    "Was the attack of line {line} a blow in mêlée, and not one more shot?",
    "L'attaque de la ligne {line} était-elle un coup en mêlée, et non un tir de plus ?",
)
OUTSIDER = Topic(
    "outsider",
    "Nobody fights {actor}. Is line {line} a bystander's joke?",
    "Personne n'affronte {actor}. La ligne {line} est-elle la plaisanterie d'un spectateur ?",
)
HABIT = Topic(
    "habit",
    "The same slip recurs from line {line} on. Is it how this table plays, or writes?",
    "Le même écart revient à partir de la ligne {line}. Est-ce la façon de jouer, ou d'écrire, "
    "de cette table ?",
)
OTHER_GAME = Topic(
    "other_game",
    "Nobody counts PA, and wounds come with no d6. Is this another game? --rules duel may suit it.",
    "Personne ne compte de PA, et les blessures viennent sans d6. Est-ce un autre jeu ? --rules "
    "duel lui convient peut-être.",
)
