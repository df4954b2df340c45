"""What a game's settings are called, from its `labels.toml`. A key with none reads as itself."""

from importlib.resources import files

from sel_audit.campaign import Settings
from sel_audit.campaign.settings import everyday_kinds, packaged_toml
from sel_audit.events import Choice, Phrase, Question, Text, join, verbatim
from sel_audit.replay.game import Game

_VALUES = {
    "true": ("yes", "oui"),
    "false": ("no", "non"),
    "defender": ("the defender", "le défenseur"),
    "attacker": ("the attacker", "l'attaquant"),
    "reroll": ("both roll again", "on relance"),
    "knockout": ("a knock-out", "un K.-O."),
    "forfeit": ("a forfeit", "un forfait"),
    "decision": ("a decision", "une décision"),
    "draw": ("a draw", "un match nul"),
}


class Labels:
    def __init__(self, game: Game, settings: Settings) -> None:
        package = f"sel_audit.games.{game.name}"
        has_labels = files(package).joinpath("labels.toml").is_file()
        self._labels = packaged_toml(package, "labels.toml") if has_labels else {}
        self._notation = game.notation(settings)
        self._armours = settings.tables.get("armour", {})
        self._kinds_of_word = {*game.rulebook.words, *everyday_kinds()}

    def __call__(self, section: str, key: object) -> Text:
        """`section` is a table of the campaign file, or `values` for what a setting may be."""
        name = str(key).lower() if isinstance(key, bool) else str(key)
        if pair := self._labels.get(section, {}).get(name) or (
            _VALUES.get(name) if section == "values" else None
        ):
            return Phrase(*pair)()
        if section == "words" and name in self._notation.meanings:
            return self._notation.meanings[name]
        if section in ("costs", "words", "values") and name in self._notation.kinds:
            return self._notation.kinds[name].text
        return verbatim(name.replace("_", " "))

    def kinds_of_word(self) -> tuple[list[str], list[str]]:
        """Those that name an act, for which tables have most words of their own; and the rest."""
        named = dict.fromkeys([*self._notation.kinds, *self._notation.meanings])
        usual = [kind for kind in named if kind in self._kinds_of_word]
        return usual, sorted(self._kinds_of_word - set(usual))

    def uses(self, key: str) -> bool:
        """Whether the game has any use for this key of a sheet, or this table."""
        return key in self._labels.get("uses", [key])

    def armours(self) -> Text:
        return join(join([self("values", name), str(n)], " ") for name, n in self._armours.items())

    def question(self, question: Question) -> Text:
        """One about an option is asked in words, and not by its key."""
        setting = question.choices[0].setting
        is_known = (
            setting
            and setting.section == "options"
            and setting.key in self._labels.get("options", ())
        )
        return self("options", setting.key) if setting and is_known else question.text

    def choice(self, choice: Choice) -> Text:
        setting = choice.setting
        return (
            self("values", setting.value)
            if setting and setting.section == "options"
            else choice.label
        )
