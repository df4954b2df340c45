"""Short chat logs and threads for the examples of a game's checks."""


def chat(*rows: str, die: int) -> str:
    """A row is "Name: words", or "Name 5 7" for that speaker's rolls, or else a line as it is."""
    lines = []
    for row in rows:
        speaker, colon, words = row.partition(": ")
        name, *values = row.split()
        if colon:
            lines.append(f"[Groupe] [{speaker}] : {words}")
        elif all(value.isdigit() for value in values):
            lines += [f"{name} obtient un {value} (1-{die})." for value in values]
        else:
            lines.append(row)
    return "\n".join(lines)


def thread(*posts: tuple[str, str]) -> str:
    """BBCode, one quote a post, from pairs of author and text."""
    return "\n".join(f'[quote="{author}"]{text}[/quote]' for author, text in posts)
