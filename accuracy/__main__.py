import argparse
from pathlib import Path

from accuracy.cases import Case, cases_in
from accuracy.forms import is_answered, with_answers, write_forms
from accuracy.garbling import trials
from accuracy.scoring import Score
from sel_audit.api.transcripts import transcript_text


def main() -> None:
    parser = argparse.ArgumentParser("python -m accuracy", description="Scores labelled fights.")
    parser.add_argument("paths", nargs="+", type=Path, help=".case files, or folders of them")
    parser.add_argument("--quiet", action="store_true", help="print the totals alone")
    parser.add_argument("--show", action="store_true", help="print how each fight was read")
    parser.add_argument("--garble", type=int, metavar="N", help="make N lines unreadable, in turn")
    parser.add_argument("--forms", type=Path, metavar="DIR", help="write each assistant's form")
    parser.add_argument("--answers", type=Path, metavar="DIR", help="merge the filled forms")
    parser.add_argument("--alone", action="store_true", help="the same fights, without the answers")
    arguments = parser.parse_args()
    cases = cases_in(*arguments.paths)
    if arguments.garble:
        _garble(cases, arguments.garble)
        return
    if arguments.forms:
        write_forms(cases, arguments.forms)
        return
    if arguments.answers:
        cases = [case for case in cases if is_answered(case, arguments.answers)]
    if arguments.answers and not arguments.alone:
        cases = [with_answers(case, arguments.answers) for case in cases]
    for rules in sorted({case.rules for case in cases}):
        score = Score()
        for case in (case for case in cases if case.rules == rules):
            fights = case.fights()
            score.add(case, fights)
            for fight in fights if arguments.show else ():
                print(transcript_text(fight, *case.setup(), "en"))
        print(*([] if arguments.quiet else sorted(score.remarks)), f"{rules}: {score}", sep="\n")


def _garble(cases: list[Case], count: int) -> None:
    results = list(trials(cases, count))
    for line, findings in results:
        for finding in findings[:1]:
            print(f"{line}\n    {finding.at.line} {finding.rule}: {finding.message.render('en')}")
    print(f"{sum(bool(new) for _, new in results)} of {len(results)} lines bring a new violation")


main()
