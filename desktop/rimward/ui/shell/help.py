"""The shortcut sheet and the About box."""

from collections.abc import Mapping

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from rimward import __version__
from rimward.ui.kit.widgets.layout import STRETCH, column, row, scrolling
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import Label, heading

_COLUMNS = 3


def show_shortcuts(anchor: QWidget, menus: Mapping[str, Mapping[str, str]]) -> None:
    """Lists, for each menu's title, its actions' labels with their keys."""
    columns = [column(gap=5) for _ in range(_COLUMNS)]
    for title, shortcuts in menus.items():
        shortest = min(columns, key=lambda each: each.count())
        shortest.addWidget(heading(title))
        for label, shortcut in shortcuts.items():
            keys = QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)
            shortest.addLayout(row(Label(label), STRETCH, Label(keys, ink="accent_text")))
        shortest.addSpacing(10)
    for each in columns:
        each.addStretch()
    sheet = scrolling(row(*((each, 1) for each in columns), gap=28))
    sheet.setMinimumHeight(min(sheet.widget().sizeHint().height() + 4, anchor.height() - 100))
    Popover(anchor).open(
        column(Label("Keyboard shortcuts", size=17, bold=True), sheet, gap=12), width=1040, margin=20
    )


def show_about(anchor: QWidget) -> None:
    words = (
        "An unofficial fan tool, neither made nor endorsed by the games' publishers.\n\n"
        f"Built with Qt {qVersion()} and PySide6, which are used under the GNU LGPL, version 3."
    )
    title = Label(f"Rimward {__version__}", size=17, bold=True)
    Popover(anchor).open(column(title, Label(words, wrap=True)), width=420, margin=20)
