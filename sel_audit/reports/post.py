"""A report to paste: BBCode for a forum, Markdown for Discord."""

import re
from collections.abc import Iterator, Sequence

from sel_audit.events import Finding, Language, Phrase, Text, join
from sel_audit.reports import wording
from sel_audit.reports.excerpt import Excerpt
from sel_audit.reports.origin import place_of, short_place
from sel_audit.reports.safe import printable
from sel_audit.reports.timeline import Row
from sel_audit.reports.verdict import verdict_of

DECISION = Phrase("Referee's decision", "Décision de l'arbitre")
NO_DECISION = Phrase("none yet", "aucune pour l'instant")
VERDICT = Phrase("Audit of the whole fight: {text}.", "Audit du combat entier : {text}.")
ZERO_WIDTH = "\u200b"


class BBCode:
    """Only tags that Forumactif and phpBB share."""

    def text(self, words: str) -> str:
        # BBCode has no escape: a mark of no width keeps a tag from opening. Forumactif also
        # takes HTML.
        return re.sub(r"[\[<&](?=\S)", rf"\g<0>{ZERO_WIDTH}", words)

    def strong(self, words: str) -> str:
        return f"[b]{self.text(words)}[/b]"

    def aside(self, words: str) -> str:
        return f"[i]{self.text(words)}[/i]"

    def listing(self, lines: Sequence[str]) -> str:
        # Nothing is a tag in there, save its own end.
        safe = (re.sub(r"\[(?=\s*/?\s*code)", f"[{ZERO_WIDTH}", x, flags=re.I) for x in lines)
        return "[code]" + "\n".join(safe) + "[/code]"


class Markdown:
    """Discord's dialect: no tables, and a name after @ would ring."""

    def text(self, words: str) -> str:
        escaped = re.sub(r"[\\`*_~|<>\[\]&]|^[#+-]|:(?=[a-z/])", r"\\\g<0>", words)
        return escaped.replace("@", f"@{ZERO_WIDTH}")

    def strong(self, words: str) -> str:
        return f"**{self.text(words.strip())}**"

    def aside(self, words: str) -> str:
        return f"*{self.text(words.strip())}*"

    def listing(self, lines: Sequence[str]) -> str:
        safe = (re.sub("`(?=`)|@", rf"\g<0>{ZERO_WIDTH}", line) for line in lines)
        return "\n".join(["```", *safe, "```"])


class Post:
    def __init__(self, excerpt: Excerpt, markup: BBCode | Markdown, lang: Language) -> None:
        self._excerpt = excerpt
        self._markup = markup
        self._lang = lang

    def render(self) -> str:
        excerpt = self._excerpt
        blocks = [self._decisions(), self._verdict(), *map(self._finding, excerpt.findings)]
        if not excerpt.focus.finding:
            blocks += [self._round(number, rows) for number, rows in excerpt.rounds()]
        return "\n\n".join("\n".join(block) for block in [*blocks, self._footer()]) + "\n"

    def _said(self, text: Text) -> str:
        return printable(text.render(self._lang))

    def _decisions(self) -> Iterator[str]:
        decisions = [join([d.text, " (", d.subject, ")"], "") for d in self._excerpt.decisions()]
        for decision in decisions or [NO_DECISION()]:
            yield self._markup.strong(self._said(wording.LABELLED(label=DECISION(), text=decision)))

    def _verdict(self) -> Iterator[str]:
        fight, part = self._excerpt.fight, self._excerpt.focus.title
        verdict = verdict_of(fight)
        title = wording.fight_title(fight)
        yield self._markup.strong(self._said(join([title, part], " · ") if part else title))
        facts = wording.fight_facts(fight), VERDICT(text=verdict.headline)
        unchecked = (wording.NOT_CHECKED(text=text) for text in fight.unchecked)
        for text in (*facts, verdict.understanding.text, *unchecked):
            yield self._markup.text(self._said(text))

    def _finding(self, finding: Finding) -> Iterator[str]:
        game, markup = self._excerpt.timeline.origin.game, self._markup
        grade = join([wording.grade_of(finding), f"({finding.rule})"], " ")
        title = wording.LABELLED(label=grade, text=wording.finding_title(finding, game))
        place = wording.round_title(finding.round), place_of(finding.at)
        where = join(["", *place, f"id {finding.id}"], " · ")
        yield markup.strong(self._said(title)) + markup.text(self._said(where))
        yield markup.text(self._said(finding.message))
        yield markup.listing(
            [
                f"{'>' if line is finding.at else ' '}{short_place(line):>4}  "
                + self._said(wording.quoted(line))
                for line in wording.proof_of(finding)
            ]
        )
        settle = finding.settle and wording.TO_SETTLE(text=finding.settle)
        for text in filter(None, (wording.rule_of(finding, game), settle)):
            yield markup.aside(self._said(text))

    def _round(self, number: int, rows: list[Row]) -> Iterator[str]:
        timeline = self._excerpt.timeline
        lines = []
        for row in rows:
            glosses = [text for text, _ in timeline.glosses(row)]
            glosses += [join([wording.grade_of(f), f"({f.rule})"], " ") for f in row.findings]
            if glosses or row.is_evidence or timeline.has_other_chat:
                said = self._said(wording.quoted(row.message))
                lines.append(f"{short_place(row.message):>5}  {said}")
                lines += [f"{'':9}= {self._said(join(glosses, ' · '))}"] if glosses else []
        yield self._markup.strong(self._said(wording.round_title(number)))
        yield from [self._markup.listing(lines)] if lines else []
        if number and (states := wording.states_text(timeline.state_after_round(number))):
            yield self._markup.text(self._said(wording.ROUND_ENDS(text=states)))

    def _footer(self) -> Iterator[str]:
        origin = self._excerpt.timeline.origin
        for text in (join(["sel-audit", origin.heading], " · "), *origin.caveats):
            yield self._markup.aside(self._said(text))
