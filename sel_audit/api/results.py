"""An audit, gathered into the JSON of `audit` and `fights`."""

from sel_audit.api.auditing import Audit
from sel_audit.events import Language
from sel_audit.reports.data import SCHEMA, Data, fight_data, finding_data, origin_data


def audit_data(audit: Audit, lang: Language) -> Data:
    sources, fights, findings = [], [], []
    for reading in audit.readings():
        for fight in reading.fights:
            fights.append(fight_data(fight, lang))
            findings += [finding_data(finding, fight, lang) for finding in fight.findings]
        warnings = [text.render(lang) for text in reading.warnings()]
        sources.append(origin_data(reading.origin) | {"warnings": warnings})
    return {
        "schema": SCHEMA,
        "sources": sources,
        "fights": fights,
        "findings": findings,
        "errors": [text.render(lang) for text in audit.errors],
    }
