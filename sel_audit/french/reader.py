"""Messages to lines. The package's docstring is the guide."""

from collections.abc import Sequence

from sel_audit.campaign import Settings
from sel_audit.events import Channel, Message
from sel_audit.french.actions import actions_of
from sel_audit.french.cast import Cast, under_one_name
from sel_audit.french.clauses import Clause, clauses_of
from sel_audit.french.creatures import Gist, peopled
from sel_audit.french.dialect import Dialect
from sel_audit.french.figures import figures_of, fill_ellipses
from sel_audit.french.glosses import glosses
from sel_audit.french.lexicon import MARK, NAME, NUMBER, WORD, Lexicon, Token, split
from sel_audit.french.line import UNEXPLAINED, Line
from sel_audit.french.posts import Layout
from sel_audit.french.remarks import figure_remarks, remarks_of
from sel_audit.french.retouches import link_retouches
from sel_audit.french.story import story_of
from sel_audit.french.subjects import Subjects
from sel_audit.french.sums import plain_sums
from sel_audit.french.vocabulary import SMALL, lexicon_of
from sel_audit.parsers.folding import fold, words_of

_NOT_SAID = (Channel.QUOTE, Channel.SIGNATURE, Channel.EDIT, Channel.POST_START)
_LONGEST_LINE = 1500  # pieces; of a longer line only the end is read, and the rest is unknown
_SHORTEST_VERB = 5
_LONGEST_ABBREVIATION = 4


class Reader:
    def __init__(self, settings: Settings, dialect: Dialect, lexicon: Lexicon | None = None):
        """A game whose kinds of word clash with table_talk.toml's brings its own `lexicon`."""
        self.settings = settings
        self.campaign = settings.campaign
        self.dialect = dialect
        self.lexicon = lexicon or lexicon_of(settings, sorted(dialect.actions))

    def scene(self, messages: Sequence[Message]) -> tuple[Cast, list[Line]]:
        """Reads one scene. Where no sheet does, its words tell who referees and whom they play."""
        messages = under_one_name(self.campaign, messages)
        cast = Cast(self.campaign, messages)
        lines = self.lines(messages, cast)
        reader, is_refereed = self, self.dialect.creature_labels is not None
        if is_refereed and (
            own := glosses(lines, {"hp", *self.dialect.units, *self.dialect.labels})
        ):
            reader = Reader(self.settings, self.dialect)
            reader.lexicon.learn(own)
            lines = reader.lines(messages, cast)
        whole, _ = peopled(
            cast, [_gist(line) for line in lines], self.dialect, reader.lexicon.knows
        )
        if is_refereed:
            whole.leave_to_referee({name for line in lines for name in line.names})
            whole.allow_typos({t.value for line in lines for t in line.tokens if t.kind == WORD})
        return whole, reader.lines(messages, whole) if is_refereed or whole is not cast else lines

    def lines(self, messages: Sequence[Message], cast: Cast) -> list[Line]:
        layout, subjects = Layout(), Subjects(cast, self.dialect.actions)
        lines: list[Line] = []
        for message in messages:
            line = Line(message)
            if message.speaker:
                line.speaker = cast.character(message.speaker)
                line.by_referee = message.speaker in cast.referees
                if not message.roll and message.channel not in _NOT_SAID:
                    self._cut(line, *layout.parts(message), cast)
                    subjects.follow(message.speaker, line.clauses)
                    self._understand(line, lines)
            lines.append(line)
        return lines

    def _cut(self, line: Line, text: str, aside: str, cast: Cast) -> None:
        line.aside = bool(aside)
        pieces = split(text)
        if aside:
            marked = [Token(t.kind, t.value, t.raw, True) for t in split(aside)]
            pieces += [Token(MARK, "(", "(", True), *marked]
        line.unknown = max(0, len(pieces) - _LONGEST_LINE)
        line.is_cut = line.unknown > 0
        pieces = [self._in_the_present(piece) for piece in pieces[-_LONGEST_LINE:]]
        tokens = self.lexicon.classify(pieces, cast.names)
        if line.message.channel in (Channel.POST, Channel.EMOTE) and not text.islower():
            tokens = [_no_nickname(token) for token in tokens]
        tokens = plain_sums(self._without_false_stops(tokens), line.message.text)
        line.clauses = clauses_of(tokens, self.dialect)
        line.tokens = line.clauses[0].line if line.clauses else tokens
        story = story_of(line.message, line.clauses, line.by_referee, self.dialect)
        if line.message.channel is Channel.EMOTE:
            story = {clause.sentence for clause in line.clauses if not clause.tagged}
        story -= {clause.sentence for clause in line.clauses if self._counts(clause)}
        for clause in line.clauses:
            clause.story = clause.sentence in story

    def _counts(self, clause: Clause) -> bool:
        """Whether it gives a figure of the game in digits, which a story does not."""
        digits = any(t.kind == NUMBER and t.raw[0].isdigit() for t in clause.tokens)
        labels = ("hp", "damage", "dice", "versus", "threshold", MARK, *self.dialect.labels)
        return digits and (not clause.unknown or clause.has(*labels))

    def _in_the_present(self, piece: Token) -> Token:
        """A story may be told in the past historic: "il frappa"."""
        word = piece.raw
        if piece.kind != WORD or len(word) < _SHORTEST_VERB or not word.islower():
            return piece
        forms = [word.removesuffix(past) + now for past, now in SMALL.tenses if word.endswith(past)]
        if forms and not self.lexicon.knows(word):
            word = next(filter(self.lexicon.knows, forms), word)
        return Token(WORD, fold(word), word, piece.tagged)

    def _without_false_stops(self, tokens: list[Token]) -> list[Token]:
        """The full stop of "dég. 7" ends no sentence."""
        labels = {"damage", "initiative", *self.dialect.labels}
        return [
            token
            for rank, token in enumerate(tokens)
            if token.raw != "."
            or not 0 < rank < len(tokens) - 1
            or tokens[rank - 1].kind not in labels
            or len(tokens[rank - 1].raw) > _LONGEST_ABBREVIATION
            or (rank > 1 and tokens[rank - 2].kind == NUMBER)
            or not (tokens[rank + 1].kind == NUMBER or tokens[rank + 1].value == ":")
        ]

    def _understand(self, line: Line, earlier: Sequence[Line]) -> None:
        for clause in line.clauses:
            line.actions += actions_of(line.message, clause, self.dialect)
            line.figures += figures_of(line.message, clause, line.speaker, self.dialect)
            line.remarks += remarks_of(line, clause)
            line.unknown += clause.unknown
        line.known = sum(token.kind not in (WORD, MARK) for token in line.tokens)
        fill_ellipses(line.figures, self.dialect)
        link_retouches(line, earlier)
        line.remarks += figure_remarks(line)
        line.remarks.sort(key=lambda remark: remark.clause.places[remark.rank])
        loose = sum(figure.role == UNEXPLAINED for figure in line.figures)
        line.known, line.unknown = line.known - loose, line.unknown + loose


def _no_nickname(token: Token) -> Token:
    """In prose, a short lower-case word is a word, though a name may start the same way."""
    if token.kind != NAME or token.raw[0].isupper():
        return token
    word, name = fold(token.raw), words_of(token.value)
    cut_short = word not in name and any(part.startswith(word) for part in name)
    return Token(WORD, word, token.raw, token.tagged) if cut_short else token


def _gist(line: Line) -> Gist:
    calls = [remark.kind for remark in line.says("round", "end")]
    calls += ["initiative"] * bool(line.says("initiative") and not line.figures)
    calls += ["ruling"] * bool(line.says("leave", "free") or (line.says("fall") and line.names))
    calls += ["verdict"] * bool(line.figures or line.says("hit", "miss"))
    return Gist(line.message, line.tokens, tuple(calls), bool(line.done), bool(line.done))
