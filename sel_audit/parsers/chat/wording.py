"""What the game's client and the chat add-ons write around players' words, in each language."""

import re

from sel_audit.events import Channel


def _by_word(words: dict[Channel, str]) -> dict[str, Channel]:
    return {word.strip(): channel for channel, row in words.items() for word in row.split(",")}


#: Labels between brackets, in lower case. The shortest are Prat's, ElvUI's and Listener's.
LABELS = _by_word(
    {
        Channel.PARTY: """groupe, chef de groupe, chef du groupe, guide du donjon, party, group,
            party leader, dungeon guide, gruppe, gruppenanführer, grupo, líder del grupo,
            líder do grupo, gruppo, capogruppo, группа, лидер группы, 파티, 파티장, 小队, 队长,
            隊伍, 隊長, p, pl, pg, gr, cg""",
        Channel.RAID: """raid, chef de raid, chef du raid, raid leader, schlachtzug,
            schlachtzugsleiter, banda, líder de banda, líder de la banda, incursione,
            capoincursione, raide, líder do raide, рейд, лидер рейда, 공격대, 공격대장, 团队,
            团队领袖, 團隊, 團隊隊長, r, rl, cr""",
        Channel.WARNING: """avertissement raid, avertissement de raid, alerte raid, raid warning,
            schlachtzugswarnung, alerta de banda, alerta de la banda, avviso incursione,
            aviso do raide, объявление рейду, 공격대 경보, 团队通知, 團隊警告, rw, ar""",
        Channel.INSTANCE: """instance, chef d'instance, instance leader, champ de bataille,
            chef de bataille, battleground, battleground leader, instanz, estancia, istanza,
            instância, подземелье, 인스턴스, 副本, i, il, bg, bgl""",
        Channel.GUILD: """guilde, guild, gilde, hermandad, gilda, guilda, гильдия, 길드, 公会, 公會,
            g""",
        Channel.SAY: "dire, say, s",
        Channel.YELL: "crier, cri, yell, y",
        Channel.EMOTE: "emote, émote, e",
        Channel.WHISPER: """chuchoter, chuchotement, whisper, w, w to, w from, to, from, de, à, mp,
            officier, officer, offizier, oficial, ufficiale, офицер, 관리자, 길드관리자, 官员,
            幹部, 理事, o""",
    }
)

#: The keys of channel links, which are the same in every language.
LINK_KEYS = _by_word(
    {
        Channel.PARTY: "party",
        Channel.RAID: "raid",
        Channel.INSTANCE: "instance_chat, battleground",
        Channel.GUILD: "guild",
        Channel.WHISPER: "officer, o",
    }
)

VERBS = _by_word(
    {
        Channel.SAY: "dit, says, sagt, dice, diz, говорит, 说, 說",
        Channel.YELL: "crie, yells, schreit, grita, urla, кричит, 님의 외침, 喊道, 大喊",
        Channel.WHISPER: """chuchote, vous chuchote, whispers, flüstert, susurra, sussurra, шепчет,
            님의 귓속말, 님에게 귓속말, 悄悄地说, 悄悄地說""",
    }
)

SENT_WHISPER = r"(?:À|A|To|An|Para|Вы шепчете) |发送给|發送給"

#: Words of a heading that make it private, however an add-on frames them.
PRIVATE = re.compile(
    r"\b(?:chuchot|murmur|susurr|sussurr|whisp|flüster|шеп|priv[ée]|privat|secret|offi[cz]i?er"
    r"|battle\.?net|bnet|aparté)\w*"
    r"|\b(?:mp|pm|dm|tells?|souffle|confie|répond|écrit|(?:vous|te) (?:dit|glisse|envoie))\b",
    re.IGNORECASE,
)

SYSTEM_LABELS = ("système", "systeme", "system", "sys")

#: What is shown beside a name, and says nothing of the channel.
TAGS = frozenset(
    {"mj", "gm", "hrp", "ooc", "rp", "ic", "arbitre", "afk", "dnd", "abs", "npd", "absent"}
    | {"occupé", "away", "busy", *SYSTEM_LABELS}
)

#: The answer that the game whispers for a player who is away or busy, after the name.
AWAY = re.compile(
    r"""(?:(?:est\ (?:maintenant\ )?(?:absent|occupé|ABS|AFK)
    |ne\ (?:veut|souhaite)\ pas\ être\ dérangé
    |is\ (?:away|AFK|busy)|does\ not\ wish\ to\ be
    |ist\ (?:nicht\ an\ der|AFK|abwesend|beschäftigt)|(?:möchte|will)\ nicht\ gestört
    |está\ (?:ausente|ocupad|LDT)|no\ (?:quiere|desea)\ (?:que|ser)|não\ (?:quer|deseja)\ ser
    |è\ (?:assente|occupat)|non\ (?:vuole|desidera)\ essere
    |отсутствует|отош[её]?л|просит\ не|не\ хочет,)[^:：]{0,30}
    |.{0,12}(?:자리|용무|暂离|离开|暫離|離開|打扰|打擾|勿扰|勿擾).{0,12})[:：]""",
    re.VERBOSE | re.IGNORECASE,
)

#: The numbered channels that the game opens itself.
PUBLIC_CHANNEL = re.compile(
    r"g[ée]n[ée]ral|commerc|d[ée]fense|recherche|recrutement|services|monde|nouveaux|trade|local"
    r"|world|looking|lfg|guildrecruit|newcomer|allgemein|handel|lokale|suche|comercio|comércio"
    r"|geral|buscar|общий|торговля|оборона|поиск|공개|거래|综合|交易|綜合",
    re.IGNORECASE,
)

#: What stands between the roller's name and the number.
ROLLS = (
    r"\s+obtient(?:\s+un)?\s+|\s+rolls\s+|\s+würfelt\.\s+Ergebnis:\s+"
    r"|\s+tira(?:\s+los\s+dados\s+y\s+obtiene)?\s+|\s+выбрасывает\s+"
    r"|\s*님이\s+주사위를\s+굴려\s+|掷出|擲出"
)
AFTER_KOREAN_ROLL = r"(?:\|1이;가;|이|가|이\(가\))\s+나왔습니다"

#: What may part a name from its emote. The pipes are Total RP 3's mark for a creature's lines.
BEFORE_EMOTE = " ,:|"

#: What the game says of a player, after the name. An emote has the same shape.
SYSTEM_PREDICATE = re.compile(
    r"""(?:reçoit\ (?:le\ butin|un\ objet|l'objet|un\ butin|du\ butin)|a\ gagné\ ?:
    |crée\ ?:|crée\ [A-ZÉ]|a\ (?:choisi\ (?:Besoin|Cupidité|Désench)|passé\ (?:pour|automatiq))
    |(?:a\ )?(?:rejoint|quitté?e?)\ (?:le\ (?:groupe|raid|canal)|la\ guilde|votre\ groupe)
        (?:\ de\ raid|\ d'instance)?\.?$
    |vient\ de\ se\ (?:dé)?connecter|s'est\ (?:dé)?connecté
    |est\ (?:désormais|maintenant)\ (?:le\ )?
        (?:chef|responsable|maître\ du\ butin|en\ ligne|hors\ ligne)
    |est\ déjà\ dans\ un\ groupe|n'est\ pas\ prêt\S*$|est\ mort\.$
    |a\ (?:accompli|obtenu|réalisé)\ le\ haut\ fait|a\ (?:lancé|commencé)\ un\ appel
    |vous\ (?:a\ invité|invite)\S*\ à\ rejoindre|(?:refuse|décline)\ votre\ invitation
    |a\ (?:promu|rétrogradé)\ |a\ (?:vaincu|fui)\ .{1,40}\ duel|a\ atteint\ le\ niveau
    |(?:semble\ (?:retrouver\ ses\ esprits|pompette)
        |a\ l'air\ (?:ivre|d'avoir\ pris\ un\ coup\ de\ masse))\.$
    |semble\ (?:sobre|un\ peu\ pompette)\ après\ cette\ |s'enivre\ à\ force\ d
    |vous\ a\ défiée?\ en\ duel|s'enfuit\ de\ son\ duel|n'est\ plus\ absente?\.$
    |(?:seems\ (?:to\ be\ sobering\ up|a\ little\ tipsy)|looks\ (?:tipsy|drunk|completely\ smashed))
    |a\ lancé\ \d+x\ ?d|a\ eu\ un\ total\ de\ -?\d+\ pour\ le\ jet
    |receives\ (?:loot|item|bonus)|won:|creates:?\ |has\ (?:selected|joined|left|earned
        |come\ online|gone\ offline
        |invited|promoted|demoted|initiated|defeated|fled|died|reached)
    |(?:automatically\ )?passed\ on|(?:joins|leaves)\ the\ (?:party|raid)|(?:joined|left)\ channel
    |is\ (?:now\ the|already\ in|not\ ready)|declines\ your
    |rolled\ \d+x\ ?d|got\ a\ total\ of|rolls\ \d.*\(\d*[dD]\d
    |(?:bekommt|erhält)\ Beute|gewinnt:|ist\ jetzt\ o
    |recibe\ el\ botín|ha\ ricevuto|recebe\ o\ saque
    |получает\ (?:добычу|предмет)|выигрывает:|создает:|присоединяется\ к|покидает\ (?:рейд|групп)
    |входит\ в\ игровой|выходит\ из\ игрового)""",
    re.VERBOSE,
)

#: First words of the game's most frequent lines.
ADDRESSES_PLAYER = frozenset({"Vous", "Votre", "Butin", "You", "Your", "Ihr", "Вы"})

#: Words that open a sentence of the game's, or a heading, and are nobody's name.
NOT_NAMES = frozenset(
    re.findall(
        r"\S+",
        """vous votre vos le la les un une des ce cet cette ces il elle ils elles on je tu nous
        au aux du de en dans pour par sur avec sans et mais puis aucun aucune tout tous toutes
        jet butin quête quêtes réputation expérience compétence rejoint quitte canal message
        bienvenue impossible découverte félicitations difficulté niveau reçu temps objet mode
        log total lancer journal tour round combat fin début note date lieu titre sujet source
        you your the a an this that no not all quest reputation experience skill joined left
        changed channel welcome discovered congratulations dungeon raid party guild loot looting
        received greed need disenchant level time rolled chat combat gained cannot player
        ihr euer eure der die das wurf beute вы ваш ваша ваше ваши разыгрывается получено""",
    )
)

#: French-speaking and roleplay realms. Other realms are known by the company they keep.
REALM = re.compile(
    r"[A-Z]\w*[a-z][A-Z0-9].*|Hyjal|Dalaran|Archimonde|Elune|Ysondre|Sargeras|Illidan|Uldaman"
    r"|Medivh|Suramar|Garona|Arathi|Varimathras|Eitrigg|Krasus|Naxxramas|Sinstralis|Rashgarroth"
    r"|Auberdine|Sulfuron|Amnennar|Finkle|Moonglade|\w+'\w+"
)
