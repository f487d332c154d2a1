"""Style sheets for the controls that Qt draws.

Each goes on its control alone. A sheet on the application, or on a container, would double the time that
every widget under it takes to make and lay out.
"""

from dataclasses import asdict
from enum import Enum
from functools import cache
from string import Template

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.theme.tokens import Tokens, tokens

_WORN = "worn_sheet"
_MENU = """
QMenu { background: $card; color: $text; border: 1px solid $edge; padding: 4px; font-size: 12px; }
QMenu::item { padding: 3px 20px 3px 12px; border-radius: 4px; }
QMenu::item:selected { background: $raised; color: $text; }
QMenu::item:disabled { color: $quiet; }
QMenu::separator { height: 1px; background: $line; margin: 2px 8px; }
"""
_MENU_BAR = """
QMenuBar { background: $bar; color: $quiet; padding-left: 6px; font-size: 12px; }
QMenuBar::item { padding: 3px 10px; border-radius: 4px; }
QMenuBar::item:selected { background: $raised; color: $text; }
"""
_SCROLL_BAR = """
QScrollBar { background: transparent; border: 0; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $edge; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 24px; }
QScrollBar::handle:vertical { min-width: 0; }
QScrollBar::handle:horizontal { min-height: 0; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""
_FIELD = """
QLineEdit, QPlainTextEdit {
    background: $ground; color: $text; border: 1px solid $edge; border-radius: 8px; padding: 5px 8px;
    selection-background-color: $accent; selection-color: $on_accent; placeholder-text-color: $quiet;
}
QLineEdit:focus, QPlainTextEdit:focus { border-color: $accent; }
"""
_BARE = """
QLineEdit { background: transparent; border-color: transparent; padding: 1px 3px; }
QLineEdit:hover { border-color: $edge; }
QLineEdit:focus { border-color: $accent; }
"""
_LIST = """
QAbstractItemView { background: transparent; color: $text; border: 0; outline: 0; }
QAbstractItemView::item { padding: 4px 6px; border-radius: 6px; }
QAbstractItemView::item:hover, QAbstractItemView::item:selected { background: $raised; color: $text; }
"""
_TABLE = """
QTableView, QHeaderView, QTableCornerButton::section { background: $card; border: 0; outline: 0; }
QHeaderView::section {
    background: $card; color: $text; border: 0; border-bottom: 1px solid $line; padding: 0 6px;
}
QHeaderView::section:horizontal { font-weight: bold; }
"""
_PROGRESS = """
QProgressBar { background: $line; border: 0; border-radius: 4px; max-height: 8px; color: transparent; }
QProgressBar::chunk { background: $accent; border-radius: 4px; }
"""


class Sheet(Enum):
    MENUS = _MENU + _MENU_BAR
    SCROLL_BAR = _SCROLL_BAR
    LINE = _FIELD + _MENU
    # A line that looks like a label until it is pointed at.
    BARE_LINE = _FIELD + _BARE + _MENU
    TEXT = _FIELD + _SCROLL_BAR + _MENU
    PAGE = "QTextBrowser { background: transparent; border: 0; }" + _SCROLL_BAR + _MENU
    LIST = _LIST + _SCROLL_BAR
    COMPLETIONS = _LIST + _SCROLL_BAR + "QListView { background: $card; border: 1px solid $edge; }"
    TABLE = _TABLE + _SCROLL_BAR
    PROGRESS = _PROGRESS


def dress(control: QWidget, sheet: Sheet) -> None:
    control.setProperty(_WORN, sheet.name)
    control.setStyleSheet(_filled(sheet, tokens()))


def dress_again(widget: QWidget) -> None:
    """Brings the widget's sheet, if it has one, up to the present theme."""
    if worn := widget.property(_WORN):
        dress(widget, Sheet[worn])


@cache
def _filled(sheet: Sheet, theme: Tokens) -> str:
    return Template(sheet.value).substitute(asdict(theme))
