"""Drafts a campaign file from the sheets that a table states."""

from collections.abc import Callable, Iterable

from sel_audit.campaign import Campaign, Character
from sel_audit.replay.tabletop.table import Table

Sheet = Callable[[Table, str, dict[str, int]], Character]


def draft_campaign(rules: str, tables: Iterable[Table], sheet: Sheet) -> Campaign:
    """`sheet` makes a character of a name and of the values stated for it."""
    characters: dict[str, Character] = {}
    referees: dict[str, None] = {}
    for table in tables:
        stated = table.sheets([line for line in table.lines if table.is_sheet(line)])
        referees |= dict.fromkeys(sorted(table.cast.referees) if stated else ())
        for name, values in stated.items():
            characters[name] = sheet(table, name, {role: v.value for role, v in values.items()})
    return Campaign(rules=rules, referees=tuple(referees), characters=characters)
