"""A list of things that a character has, each with its buttons."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.operations.belongings import Belonging
from rimward.rules.characters.talent import Upgrade
from rimward.rules.text import folded, shortened
from rimward.rules.trees.words import in_one_line, under_its_power
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineEdit, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.pager import PAGE, Pager
from rimward.ui.kit.widgets.prose import line_runs
from rimward.ui.kit.widgets.ruled import Ruled
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.editors.words import description

_TEXT_SHOWN = 300
_INDENT = 22
Entry: TypeAlias = Belonging | Upgrade


@frozen
class Button:
    """A button on an entry's row.

    `run` gets the entry as it is when clicked, after any typing has been stored, and the button's chip.
    """

    name: str
    runs: Sequence[Run]
    run: Callable[[Any, QWidget], object]
    chosen: bool = False
    tip: str = ""
    # What it shows when ticked and when not, so that it keeps one width.
    states: tuple[tuple[Run, ...], ...] = ()


@frozen
class Listed:
    """An entry as the list shows it. `marks` follow the name, and `summary` is the line of figures."""

    entry: Entry
    group: str
    marks: Sequence[Run] = ()
    summary: str = ""
    buttons: Sequence[Button] = ()
    tip: str = ""
    warning: str = ""


class EntryList(QWidget):
    """A list of belongings, which `describe` makes rows of. A long one has pages, and can be searched.

    With `on_open`, a click on a name asks for that entry's editor.
    """

    def __init__(
        self, describe: Callable[[Any], Listed], on_open: Callable[[str], object] | None = None
    ) -> None:
        super().__init__()
        self._describe = describe
        self._entries: Sequence[Entry] = ()
        self._opened: str | None = None
        self._search, self._pager = LineEdit(), Pager("entries", self._show)
        self._search.setPlaceholderText("Find in this list")
        self._search.setAccessibleName("Find in this list")
        self._search.textEdited.connect(self._show)
        rows = column(gap=0)
        self.setLayout(column(row((self._search, 1), self._pager), rows, gap=2))
        self._rows = Repeater(rows, lambda _: _Row(on_open))

    def set_values(self, entries: Sequence[Entry], opened: str | None = None) -> None:
        is_long = len(entries) > PAGE
        is_new = opened != self._opened and all(each.id != opened for each in self._page())
        self._entries, self._opened = entries, opened
        if not is_long or (opened and is_new):
            self._search.clear()
            self._pager.turn_to(next((at for at, each in enumerate(entries) if each.id == opened), 0))
        self._search.setVisible(is_long)
        self._show()

    def _page(self) -> Sequence[Entry]:
        words = folded(self._search.text()).split()
        return self._pager.page_of(
            [each for each in self._entries if all(word in folded(each.name) for word in words)]
        )

    def _show(self) -> None:
        group = ""
        for each, entry in self._rows.pair(self._page()):
            listed = self._describe(entry)
            each.set_value(listed, listed.group != group, entry.id == self._opened)
            group = listed.group


class _Row(Ruled):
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
        words = column(row(self._title, STRETCH, buttons), about, gap=1)
        layout = column(self._heading, words, gap=0)
        layout.setContentsMargins(0, 3, 4, 6)
        self.setLayout(layout)
        self._words = words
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
        self._words.setContentsMargins(_INDENT if isinstance(entry, Upgrade) else 0, 0, 0, 0)
        whole = under_its_power(entry) if isinstance(entry, Upgrade) else description(entry)
        text = shortened(in_one_line(whole[: 2 * _TEXT_SHOWN]), _TEXT_SHOWN)
        figures = line_runs(shortened(listed.summary, 2 * _TEXT_SHOWN), size=12)
        self._about.set_runs(
            *figures, strong(listed.warning, "bad", 12), BREAK, *line_runs(text, "quiet", 12)
        )
        set_tip(self._about, listed.tip)
        for chip, button in self._buttons.pair(listed.buttons):
            chip.set_runs(*button.runs)
            chip.hold_room_for(*button.states)
            chip.setAccessibleName(f"{button.name} {entry.name}")
            chip.set_chosen(button.chosen)
            set_tip(chip, button.tip)

    def _press(self, at: int) -> None:
        commit_typing(self.window())
        if at < len(self._listed.buttons):
            self._listed.buttons[at].run(self._listed.entry, self._buttons.shown[at])
