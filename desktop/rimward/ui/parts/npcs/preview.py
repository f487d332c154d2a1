"""A sheet that is not stored yet, at a glance."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.item import Item
from rimward.rules.characters.sheet import ratings, usual_characteristic
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.checks.check import Check
from rimward.rules.rulebook import Rulebook, Skill
from rimward.rules.text import counted, shortened
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import Run, pool_runs, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.editors.words import summary

_LONGEST = 400
_STORY_SHOWN = 160
_WEAPONS_SHOWN = 12


class _Figure(QWidget):
    """A number over its name."""

    def __init__(self) -> None:
        super().__init__()
        self.number, self.name = Label(size=18, bold=True), Label(ink="quiet", size=11)
        for label in (self.number, self.name):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.number, self.name, gap=0))


class Preview(QWidget):
    """Shows the dice as the characteristics and ranks alone give them."""

    def __init__(self) -> None:
        super().__init__()
        self._kind, self._story = Label(ink="quiet"), Label(ink="quiet", wrap=True)
        scores, derived, skills, weapons = row(gap=2), row(gap=2), Flow(gap=6), column(gap=4)
        self._talents, self._gear = Label(wrap=True), Label(wrap=True)
        self._groups = [
            boxed(column(heading(title), part, gap=3))
            for title, part in (
                ("Skills", skills),
                ("Weapons", weapons),
                ("Talents and abilities", self._talents),
                ("Gear", self._gear),
            )
        ]
        self.setLayout(column(self._kind, scores, derived, *self._groups, self._story, STRETCH, gap=8))
        self._scores, self._derived = (Repeater(each, lambda _: _Figure()) for each in (scores, derived))
        self._skills = Repeater(skills, lambda _: _spaced_line())
        self._weapons = Repeater(weapons, lambda _: Line(wrap=True))

    def show_sheet(self, who: Character, book: Rulebook) -> None:
        self._kind.setText(_what(who, book))
        scores = [
            (each.name, book.game.written(totals.characteristic(who, each.key).value))
            for each in book.characteristics
        ]
        for figures, values in ((self._scores, scores), (self._derived, _derived(who, book))):
            for figure, (name, number) in figures.pair(values):
                figure.name.setText(name)
                figure.number.setText(number)
        trained = [each for each in book.skills if each.key in (*who.ranks, *who.group_skills)]
        for line, skill in self._skills.pair(trained):
            line.set_runs(*_skill_runs(who, book, skill))
        weapons = [each for each in who.items if each.weapon][:_WEAPONS_SHOWN]
        brawn = totals.characteristic(who, totals.BRAWN).value
        for line, item in self._weapons.pair(weapons):
            line.set_runs(strong(_counted(item)), quiet(summary(item, book, brawn), 12))
        talents = [
            each.name + f" {each.ranks}" * (each.ranks > 1 or each.key == "ADV") for each in who.talents
        ]
        talents += [f"Force power: {each.name}" for each in who.powers]
        gear = [_counted(each) for each in who.items if each not in weapons]
        gear += [f"{who.credits:,} credits"] if who.credits else []
        self._talents.setText(_joined(talents))
        self._gear.setText(_joined(gear))
        for group, contents in zip(self._groups, (trained, weapons, talents, gear), strict=True):
            group.setVisible(bool(contents))
        self._story.setText(shortened(" ".join(f"{who.story} {who.notes}".split()), _STORY_SHOWN))


def _spaced_line() -> Line:
    line = Line()
    line.setMinimumHeight(18)
    return line


def _joined(words: Sequence[str]) -> str:
    return shortened(", ".join(words), _LONGEST)


def _counted(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.name} ×{item.count}"


def _what(who: Character, book: Rulebook) -> str:
    tier = who.kind.capitalize() if book.game.has_tiers else "NPC"
    tier = counted(who.group_size, "minion") if who.kind is Kind.MINION and who.group_size > 1 else tier
    return " · ".join(filter(None, [tier, f"Level {who.level}" * book.gated, who.species, who.concept]))


def _derived(who: Character, book: Rulebook) -> list[tuple[str, str]]:
    def total(stat: Stat) -> str:
        return str(totals.stat(who, stat).value)

    if not book.game.has_combat_rules:
        return [("Health", total(Stat.WOUND_THRESHOLD))]
    return [
        ("Soak", total(Stat.SOAK)),
        ("Wounds", total(Stat.WOUND_THRESHOLD)),
        *([("Strain", total(Stat.STRAIN_THRESHOLD))] if who.has_strain else []),
        ("M/R defence", " | ".join(map(total, DEFENCES))),
        *([("Force rating", force)] if (force := total(Stat.FORCE_RATING)) != "0" else []),
    ]


def _skill_runs(who: Character, book: Rulebook, skill: Skill) -> list[Run]:
    rated = ratings(who, book, skill.key, usual_characteristic(who, book, skill.key))
    pool = book.game.pools(Check(rated))[0].pool
    return [f"{skill.name} {rated.rank or ''}".strip(), *pool_runs(replace(pool, target=None), 13), " "]
