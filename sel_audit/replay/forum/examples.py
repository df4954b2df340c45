"""Short threads for the examples of a game's checks."""


def thread(*posts: tuple[str, str]) -> str:
    """BBCode, one quote a post, from pairs of author and text."""
    return "\n".join(f'[quote="{author}"]{text}[/quote]' for author, text in posts)
