"""A list of things that a character has, each with its buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rimward.operations.belongings import Belonging
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import colour, heading, set_tip

_TEXT_SHOWN = 300


@dataclass(frozen=True)
class Button:
    """A button on an entry's row.

    `run` gets the entry as it is when clicked, after any typing has been stored.
    """

    name: str
    runs: Sequence[Run]
    run: Callable[..., object]
    chosen: bool = False
    tip: str = ""


@dataclass(frozen=True)
class Listed:
    """An entry as the list shows it. `marks` follow the name, and `summary` is the line of figures."""

    entry: Belonging
    group: str
    marks: Sequence[Run] = ()
    summary: str = ""
    buttons: Sequence[Button] = ()


class EntryList(QWidget):
    """A row for each entry, under the heading of its group.

    With `on_open`, a click on a name asks for that entry's editor.
    """

    def __init__(self, on_open: Callable[[str], object] | None = None) -> None:
        super().__init__()
        layout = column(gap=0)
        self.setLayout(layout)
        self._rows = Repeater(layout, lambda _: _Row(on_open))

    def set_values(self, values: Sequence[Listed], opened: str | None = None) -> None:
        group = ""
        for each, listed in self._rows.pair(values):
            each.set_value(listed, listed.group != group, listed.entry.id == opened)
            group = listed.group


class _Row(QWidget):
    _listed: Listed

    def __init__(self, on_open: Callable[[str], object] | None) -> None:
        super().__init__()
        self._heading, self._about = heading(""), Line(wrap=True)
        self._heading.setContentsMargins(5, 8, 0, 2)
        self._title: Chip | Line = Line()
        about = row((self._about, 1))
        if on_open:
            self._title = Chip(look=Look.FLAT, padding=5, on_click=lambda: on_open(self._listed.entry.id))
            self._title.setFixedHeight(24)
            about.setContentsMargins(5, 0, 0, 0)
        else:
            self._heading.setContentsMargins(0, 8, 0, 2)
        buttons = row(gap=6)
        words = column(row(self._title, STRETCH), about, gap=1)
        layout = column(self._heading, row((words, 1), buttons), gap=0)
        layout.setContentsMargins(0, 3, 4, 6)
        self.setLayout(layout)
        self._buttons = Repeater(buttons, lambda at: Chip(padding=8, on_click=lambda: self._press(at)))

    def set_value(self, listed: Listed, first: bool, opened: bool) -> None:
        self._listed, entry = listed, listed.entry
        self._heading.setText(listed.group)
        self._heading.setVisible(first)
        name = strong(entry.name, "accent_text" if opened else "text")
        if isinstance(self._title, Chip):
            self._title.set_runs(name, *listed.marks, quiet("›"))
            self._title.setAccessibleName(f"Edit {entry.name}")
            set_tip(self._title, "Edit")
        else:
            self._title.set_runs(name, *listed.marks)
        text = " ".join(entry.text[:_TEXT_SHOWN].split()) + ("…" if len(entry.text) > _TEXT_SHOWN else "")
        self._about.set_runs(Words(listed.summary, size=12), BREAK, quiet(text, 12))
        for chip, button in self._buttons.pair(listed.buttons):
            chip.set_runs(*button.runs)
            chip.setAccessibleName(f"{button.name} {entry.name}")
            chip.set_chosen(button.chosen)
            set_tip(chip, button.tip)

    def _press(self, at: int) -> None:
        commit_typing(self.window())
        if at < len(self._listed.buttons):
            self._listed.buttons[at].run(self._listed.entry)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, colour("line"))
