"""Reads two logs and sets them side by side."""

from dataclasses import replace

from sel_audit.api.auditing import Audit, Reading, Request
from sel_audit.events import InputError, Phrase
from sel_audit.pipeline.compare import Comparison, Log, compare_logs

NOT_ONE_LOG = Phrase(
    "{name} holds several logs; compare takes two, one from each player.",
    "{name} contient plusieurs journaux ; compare en prend deux, un par joueur.",
)
NOTHING_IN_COMMON = Phrase(
    "{first} and {second} have too little in common. Are they of the same evening?",
    "{first} et {second} ont trop peu en commun. Datent-ils de la même soirée ?",
)


def compare_files(request: Request) -> tuple[Comparison, list[Reading]]:
    """One fight, if asked for, is sought in the first log: the second numbers its own."""
    one, other = request.files
    first, first_log = _side(request.of([one]))
    period = replace(request.selection, fight=None)
    second, second_log = _side(replace(request, files=[other], selection=period))
    forgeries_show = first.source.tells_forgeries and second.source.tells_forgeries
    comparison = compare_logs(first_log, second_log, forgeries_show=forgeries_show)
    if comparison is None:
        raise InputError(NOTHING_IN_COMMON(first=first.source.name, second=second.source.name))
    return comparison, [first, second]


def _side(request: Request) -> tuple[Reading, Log]:
    audit = Audit(request)
    readings = audit.readings()
    audit.require_one()
    if len(readings) > 1:
        raise InputError(NOT_ONE_LOG(name=request.files[0]))
    (reading,) = readings
    log = Log(reading.messages(), reading.fights)
    audit.require_one()
    return reading, log
