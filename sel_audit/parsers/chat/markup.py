"""Removes the game's escape codes: colours, links, icons and grammar marks."""

import re

_CODE = re.compile(
    r"\|(?:(?P<pipe>\|)|c[0-9a-fA-F]{8}|cn\w{1,40}:|r|H[a-zA-Z]{2,30}:[^|]{0,500}\|h|h"
    r"|T[^|]{1,300}\|t|A:[^|]{1,300}\|a|(?P<account>K[^|]{1,60}\|k)"
    r"|3-\d\((?P<declined>[^)|]{1,60})\)|4(?P<singular>[^:;|]{1,30}):[^;|]{1,60};)"
)


def strip_codes(text: str) -> str:
    return _CODE.sub(_shown, text) if "|" in text else text


def _shown(code: re.Match[str]) -> str:
    if code["account"]:
        return "Battle.net"
    return code["pipe"] or code["declined"] or code["singular"] or ""
