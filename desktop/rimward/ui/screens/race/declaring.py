"""The grid of speeds and stances, each with its pool and its odds."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.race import engine
from rimward.rules.race.pilot import Danger, Option
from rimward.rules.race.state import Race
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.odds import success_chance
from rimward.rules.rolling.pool import Pool
from rimward.rules.text import percent
from rimward.rules.vehicles.vehicle import Stance
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, pool_runs, quiet, strong
from rimward.ui.kit.widgets.text import Label, set_tip

_HELPFUL = (Die.PROFICIENCY, Die.ABILITY, Die.BOOST)
_SPEED_WIDTH = 60
_KEY = "Expected score, and the chance of a Despair."


def _helpful(pool: Pool) -> tuple[Die, ...]:
    return tuple(die for die in pool.dice if die in _HELPFUL)


class _Cell(Chip):
    def __init__(self) -> None:
        super().__init__()
        self.dice, self.odds = Line(), Line(align=Qt.AlignmentFlag.AlignRight)
        layout = row((self.dice, 1), self.odds, gap=4)
        layout.setContentsMargins(9, 0, 9, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part in (self.dice, self.odds):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)


class _Speed(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label, self.cells = Label(), [_Cell() for _ in Stance]
        self.label.setFixedWidth(_SPEED_WIDTH)
        self.setLayout(row(self.label, *((cell, 1) for cell in self.cells), gap=6))


class DeclarationGrid(QWidget):
    """A chip for each speed and stance that a racer can declare.

    Above a stance's column stand its own dice and any chance of being hit. Each choice has the rest of its
    pool.
    """

    def __init__(self) -> None:
        super().__init__()
        self.chosen: engine.Declaration | None = None
        self._asked: object = None
        self._cells: dict[engine.Declaration, _Cell] = {}
        self._corner, self._heads = Label(), [Line() for _ in Stance]
        self._corner.setFixedWidth(_SPEED_WIDTH)
        for head in self._heads:
            head.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        rows = column(gap=4)
        self._speeds = Repeater(rows, lambda _: _Speed())
        # What the figures mean. It is for the owner to place, where the rows cannot push it out of view.
        self.key = Label(ink="quiet", size=11, wrap=True)
        heads = row(self._corner, *((head, 1) for head in self._heads), gap=6)
        self.setLayout(column(heads, scrolling(column(rows, STRETCH, gap=4)), gap=4))

    def ask(self, race: Race, who: int, *, show_odds: bool) -> None:
        scenario, options = race.scenario, engine.options(race, who)
        self._cells = {}
        self._corner.setVisible(scenario.vehicles)
        danger = engine.coming_shot(race, who)
        key = [_KEY * show_odds, _danger_words(race, who, danger) if danger else ""]
        self.key.setText(" ".join(filter(None, key)))
        tops = options[: len(Stance)]
        for head, top in zip(self._heads, tops, strict=True):
            risk = f"{percent(danger.hit[top.stance])} to be hit" if danger and show_odds else ""
            dice = pool_runs(Pool(_helpful(top.pool)), 13)
            head.set_runs(strong(scenario.stance_name(top.stance)), strong(risk, "bad"), BREAK, *dice)
        speeds = [options[at : at + len(Stance)] for at in range(0, len(options), len(Stance))]
        for line, pair in self._speeds.pair(speeds):
            line.label.setText(f"Speed {pair[0].speed}")
            line.label.setVisible(scenario.vehicles)
            for cell, option, top in zip(line.cells, pair, tops, strict=True):
                declaration = engine.Declaration(who, option.speed, option.stance)
                speed = f" at speed {option.speed}" if scenario.vehicles else ""
                cell.setAccessibleName(scenario.stance_name(option.stance) + speed)
                cell.on_click = partial(self._choose, declaration)
                _fill(cell, option, _helpful(top.pool), show_odds)
                self._cells[declaration] = cell
        asked, self._asked = self._asked, (race.stage, who)
        # The automatic pilot's pick would give hidden odds away.
        usual = engine.suggested(race, who) if show_odds else next(iter(self._cells))
        self._choose(self.chosen if asked == self._asked and self.chosen in self._cells else usual)

    def _choose(self, chosen: engine.Declaration | None) -> None:
        self.chosen = chosen
        for declaration, cell in self._cells.items():
            cell.set_chosen(declaration == chosen)


def _danger_words(race: Race, who: int, danger: Danger) -> str:
    field, stance = race.scenario.field, race.scenario.stance_name(race.lanes[danger.shooter].stance)
    assumed = "" if danger.shooter in race.declared else f", reckoned on {stance}"
    cost = "" if field[who].is_pc else " A hit ends this ship's race."
    return f"{field[danger.shooter].name} will fire{assumed}.{cost}"


def _fill(cell: _Cell, option: Option, above: tuple[Die, ...], show_odds: bool) -> None:
    pool = option.pool
    rest = replace(pool, dice=pool.dice[len(above) :]) if _helpful(pool) == above else pool
    cell.dice.set_runs(*pool_runs(rest, 13) or [quiet("Nothing against", 12)])
    cell.odds.set_runs(*[strong(f"+{option.score:.1f}"), quiet(percent(option.despair), 12)] * show_odds)
    odds = [f"{percent(success_chance(pool))} to succeed"] if show_odds else []
    set_tip(cell, "\n".join([*odds, *(f"{each.source}: {each}" for each in option.check.modifiers)]))
