"""Dresses the application in a theme."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from rimward.ui.kit.theme.narrowing import narrow
from rimward.ui.kit.theme.tokens import DARK, LIGHT, Tokens, use_tokens

FONT_PIXELS = 13
# The property under which the application keeps the font that it started with.
SYSTEM_FONT = "system_font"

_SHEET = Template("""
QMainWindow, QDialog { background: $ground; }
QFrame[role="card"] { background: $card; border: 1px solid $line; border-radius: 10px; }
QFrame[role="card"][chosen="true"] { border-color: $accent; }
QFrame[role="popover"] { background: $card; border: 1px solid $edge; }
QFrame[role="bar"] { background: $bar; border: 0; border-bottom: 1px solid $line; }
QFrame[role="banner"] { background: $raised; border: 0; border-top: 2px solid $accent; }
QFrame[role="banner"][urgent="true"] { border-top-color: $bad; }
QFrame[role="rule"] { background: $line; border: 0; min-height: 1px; max-height: 1px; }
QLabel { color: $text; }
QLabel[ink="quiet"] { color: $quiet; }
QLabel[ink="accent_text"] { color: $accent_text; }
QLabel[ink="good"] { color: $good; }
QLabel[ink="bad"] { color: $bad; }
QLabel[role="message"] { background: $raised; border: 1px solid $edge; border-radius: 8px; padding: 8px; }
QLabel[role="message"][refused="true"] { background: $card; border: 2px solid $bad; }
QLineEdit, QPlainTextEdit {
    background: $ground; color: $text; border: 1px solid $edge; border-radius: 8px; padding: 5px 8px;
    selection-background-color: $accent; selection-color: $on_accent; placeholder-text-color: $quiet;
}
QLineEdit[role="bare"] { background: transparent; border-color: transparent; padding: 1px 3px; }
QLineEdit[role="bare"]:hover { border-color: $edge; }
QLineEdit:focus, QLineEdit[role="bare"]:focus, QPlainTextEdit:focus { border-color: $accent; }
QLineEdit[role="number"] { background: transparent; border: 0; padding: 0; }
QTextBrowser, QScrollArea, QScrollArea > QWidget#qt_scrollarea_viewport, QWidget[role="clear"] {
    background: transparent; border: 0;
}
QAbstractItemView { background: transparent; color: $text; border: 0; outline: 0; gridline-color: $line; }
QAbstractItemView::item { padding: 4px 6px; border-radius: 6px; }
QAbstractItemView::item:hover, QAbstractItemView::item:selected { background: $raised; color: $text; }
QHeaderView, QHeaderView::section, QTableCornerButton::section {
    background: $card; color: $quiet; border: 0;
}
QHeaderView::section { padding: 4px 8px; }
QScrollBar { background: transparent; border: 0; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $edge; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 24px; }
QScrollBar::handle:vertical { min-width: 0; }
QScrollBar::handle:horizontal { min-height: 0; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QMenuBar { background: $bar; color: $quiet; padding-left: 6px; font-size: 12px; }
QMenuBar::item { padding: 3px 10px; border-radius: 4px; }
QMenuBar::item:selected, QMenu::item:selected { background: $raised; color: $text; }
QMenu { background: $card; color: $text; border: 1px solid $edge; padding: 4px; font-size: 12px; }
QMenu::item { padding: 3px 20px 3px 12px; border-radius: 4px; }
QMenu::item:disabled { color: $quiet; }
QMenu::separator { height: 1px; background: $line; margin: 2px 8px; }
QToolTip { background: $raised; color: $text; border: 1px solid $edge; padding: 5px; }
QProgressBar { background: $line; border: 0; border-radius: 4px; max-height: 8px; color: transparent; }
QProgressBar::chunk { background: $accent; border-radius: 4px; }
""")


def apply_theme(choice: str) -> None:
    """Gives the whole application a theme's colours. `choice` is "dark", "light" or "system"."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_light = app.styleHints().colorScheme() is Qt.ColorScheme.Light
    theme = LIGHT if choice == "light" or (choice == "system" and system_is_light) else DARK
    sheet = _SHEET.substitute(asdict(theme))
    if app.styleSheet() == sheet:
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        font = app.font()
        app.setProperty(SYSTEM_FONT, QFont(font))
        font.setPixelSize(FONT_PIXELS)
        narrow(font)
        app.setFont(font)
    use_tokens(theme)
    app.setPalette(_palette(theme))
    app.setStyleSheet(sheet)


def _palette(theme: Tokens) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.ground))
    colours = {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.card: (role.Base, role.AlternateBase),
        theme.quiet: (role.PlaceholderText,),
        theme.accent: (role.Highlight,),
        theme.on_accent: (role.HighlightedText,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette
