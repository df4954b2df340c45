"""Hands a file of saved variables to the add-on's reader."""

import re

from sel_audit.events import Channel, InputError, Phrase, Text
from sel_audit.parsers.addons import elephant, listener
from sel_audit.parsers.addons.lua import read_lua
from sel_audit.parsers.chat import gaps
from sel_audit.parsers.chat.roster import Roster
from sel_audit.parsers.source import Part, Source

NO_CHAT = Phrase(
    "{name} holds an add-on's saved variables ({variable}), but no chat that can be audited. "
    "Elephant, Listener and Eavesdropper are read: look for their file in the other "
    "SavedVariables folder (the account's or the character's), or use the game's log (/chatlog).",
    "{name} contient les variables d'un add-on ({variable}), mais aucun chat à vérifier. "
    "Elephant, Listener et Eavesdropper sont lus : cherchez leur fichier dans l'autre dossier "
    "SavedVariables (du compte ou du personnage), ou prenez le journal du jeu (/chatlog).",
)
CUT_SHORT = Phrase(
    "{name} is cut short or damaged at line {line}; what follows, which may be all the rolls or "
    "all the speech, was not read. Quit the game, then copy the file again.",
    "{name} est tronqué ou abîmé à la ligne {line} ; la suite, qui peut contenir tous les jets ou "
    "toutes les paroles, n'a pas été lue. Quittez le jeu, puis recopiez le fichier.",
)

_ASSIGNMENT = re.compile(r"^([A-Za-z_]\w{0,80}) ?= ?(?:\{|nil$)", re.MULTILINE)
_TITLE_LINES = 5
_READERS = {
    **dict.fromkeys(elephant.VARIABLES, ("elephant", elephant.read_lines)),
    "ListenerChatHistory": ("listener", listener.read_lines),
    "EavesdropperCharDB": ("eavesdropper", listener.read_lines),
}


def recognises(start: str) -> bool:
    first = _ASSIGNMENT.search(start)
    return first is not None and len(start[: first.start()].strip().splitlines()) <= _TITLE_LINES


def read(part: Part, text: str) -> Source:
    first = next(_ASSIGNMENT.finditer(text))
    variables, stopped = read_lua(text, part.name, first.start())
    warnings: list[Text] = [CUT_SHORT(name=part.name, line=stopped)] if stopped else []
    for variable, (format_, read_lines) in _READERS.items():
        if variable in variables.items and (lines := read_lines(variables)):
            if hidden := next((line for line in lines if line.channel is Channel.GAP), None):
                warnings.append(gaps.HIDDEN_CHAT(line=hidden.number))
            gaps.mark(lines, warnings)
            messages = list(gaps.one_sided(Roster(warnings).read(lines), part.name, warnings))
            return Source(
                part.name,
                format_,
                messages.__iter__,
                tells_forgeries=True,
                warnings=warnings,
                parts=(part,),
            )
    if warnings and first[1] in _READERS:
        raise InputError(warnings[0])
    raise InputError(NO_CHAT(name=part.name, variable=first[1]))
