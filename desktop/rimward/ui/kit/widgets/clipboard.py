"""Copying what is painted: as plain words, by key or from a menu."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from rimward.rules.rolling.markup import markup_of
from rimward.ui.kit.theme.sheets import Sheet, dress
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.runs import Glyph, Run, Words, in_lines

# The property with what a widget is copied as, in place of all that it shows.
COPIED_AS = "copied_as"
# Words and glyphs are set apart, but a full stop follows its die at once.
_LOOSE = re.compile(r"(?<=\]) (?=[.,;:!?)](?!\d))|(?<=\() (?=\[)")


def written(runs: Sequence[Run]) -> str:
    """The runs as plain text, with dice and symbols in words: `Hard [2 Ability, 3 Difficulty]`."""
    lines = (" ".join(filter(None, _parts(line))) for line in in_lines(runs, wraps=False))
    return "\n".join(_LOOSE.sub("", line) for line in lines if line)


def _parts(line: Sequence[Words | Glyph]) -> list[str]:
    parts = []
    for _, alike in groupby(line, lambda run: type(run.mark) if isinstance(run, Glyph) else Words):
        runs = list(alike)
        marks = Counter(run.mark for run in runs if isinstance(run, Glyph))
        if not marks:
            parts += [run.text.strip() for run in runs if isinstance(run, Words)]
        elif len(runs) == 1:
            parts += map(markup_of, marks)
        else:
            counts = (f"{count} {markup_of(mark).strip('[]')}" for mark, count in marks.items())
            parts.append(f"[{', '.join(counts)}]")
    return parts


def copy_as(widget: QWidget, text: str) -> None:
    """Has the widget copied as this text, in place of what it shows. An empty one leaves it out."""
    widget.setProperty(COPIED_AS, text)


def copy(widget: QWidget, text: str) -> None:
    """Puts the text on the clipboard, and says so. With none, what is there stays."""
    if text:
        QApplication.clipboard().setText(text)
        tell(widget, "Copied.")


def open_menu(widget: QWidget, at: QPoint, items: Mapping[str, Callable[[], object]]) -> None:
    menu = QMenu(widget.window())
    dress(menu, Sheet.MENUS)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for label, run in items.items():
        menu.addAction(label).triggered.connect(lambda _=False, run=run: run())
    menu.popup(at)
