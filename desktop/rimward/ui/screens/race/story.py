"""The race so far, told from the start, with its newest lines kept in view."""

from PySide6.QtGui import QResizeEvent

from rimward.rules.race.state import Line, Race
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong, symbol_runs


class Story(RunList[list[Run]]):
    def __init__(self) -> None:
        super().__init__("The race so far", list, wrap=True)

    def show_race(self, race: Race) -> None:
        # Only news moves the list, so that the GM can read back while somebody declares.
        if (rows := _rows(race)) != self.values:
            self.set_values(rows)
            self.scrollToBottom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        was_at_the_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if was_at_the_end:
            self.doItemsLayout()
            self.scrollToBottom()


def _rows(race: Race) -> list[list[Run]]:
    """A heading for each stage so far, and under it a paragraph for each roll with what came of it."""
    rows: list[list[Run]] = []
    for at, stage in enumerate(race.scenario.stages[: race.stage + 1]):
        rows.append([strong(f"{at + 1}  {stage.name}", "accent_text", 14)])
        lines = [line for line in race.story if line.stage == at]
        for first, *rest in _paragraphs(lines, is_over=at < race.stage or race.finished):
            followed = (run for line in rest for run in (BREAK, quiet(line.text)))
            rows.append([first.text, BREAK, *symbol_runs(first.symbols, 13), *followed])
    return rows


def _paragraphs(lines: list[Line], *, is_over: bool) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for at, line in enumerate(lines, 1):
        if line.is_roll or line.symbols or not paragraphs or (is_over and at == len(lines)):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs
