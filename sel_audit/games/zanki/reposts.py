"""A fighter's second list of actions in a turn: a repeat, a correction, or a true second post."""

from sel_audit.games.zanki.arena import Arena, Declaration
from sel_audit.replay.forum.prose import Post

_AMENDING = (
    *("rappel", "recapitul", "repet", "repost", "recopi", "redonn", "precis", "clarifi", "corrig"),
    *("correct", "rectifi", "errat", "edit", "remplac", "modifi", "version", "finalement"),
    *("plutot", "erreur", "tromp", "oubli", "desol", "pardon", "demande"),
)


def takes_back(post: Post) -> bool:
    return any(
        sentence.words.has("take_back")
        and (sentence.aside or sentence.words.has("me", "mine", "action"))
        for sentence in post.sentences
    )


def amends(made: Declaration) -> bool:
    """It speaks of correcting or recalling, or redoes only the later actions."""
    own = {action.at.index for action in made.actions}
    first = made.actions[0].slots
    return bool(first and first[0] > 1) or any(
        str(token.value).startswith(_AMENDING)
        for sentence in made.post.sentences
        if sentence.at.index < min(own) or (sentence.aside and sentence.at.index not in own)
        for token in sentence.words
    )


def repeats(earlier: Declaration, made: Declaration) -> bool:
    """Its actions are among those already declared, at the same prices."""
    if len(made.actions) > len(earlier.actions):
        return False
    return all(
        new.deeds == old.deeds and new.mana in (None, old.mana)
        for old, new in zip(earlier.actions, made.actions, strict=False)
    )


def spoke_between(arena: Arena, start: int, made: Declaration) -> list[Post]:
    """The posts of others, from the line `start` on, in which no action was read."""
    known = [other.post for other in (*arena.declared.values(), *arena.resolving)]
    return [
        post
        for post in arena.thread.posts
        if start < post.start.index < made.post.start.index
        and post.author != made.post.author
        and all(post is not other for other in known)
    ]
