"""Writes Discord's messages as DiscordChatExporter's JSON."""

import json


def user(id_, name, nickname=None, *, bot=False, tag="0000"):
    return {
        "id": str(id_),
        "name": name,
        "discriminator": tag,
        "nickname": nickname or name,
        "isBot": bot,
    }


AUDE, ENORA = user(1, "brume_77", "Aude"), user(2, "lutrine", "Énora")
AVRAE, MAIDEN, ROLLEM, DICELETTE = (
    user(id_, name, bot=True, tag=f"40{id_}")
    for id_, name in enumerate(["Avrae", "Dice Maiden", "Rollem", "Dicelette"], 10)
)


def sent(author, content, **more):
    return {"author": author, "content": content, **more}


def export(*messages):
    """A message's id is its rank, and so is its second."""
    filled = [
        {"id": str(rank), "timestamp": f"2026-05-09T22:10:{rank:02}.5+02:00"} | message
        for rank, message in enumerate(messages)
    ]
    whole = {"guild": {"name": "Le Gué"}, "channel": {"name": "arène"}, "messages": filled}
    return json.dumps(whole, ensure_ascii=False, indent=1).encode()
