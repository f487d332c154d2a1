"""Dresses the application in a theme."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from rimward.ui.kit.theme.narrowing import narrow
from rimward.ui.kit.theme.sheets import dress_again
from rimward.ui.kit.theme.tokens import DARK, LIGHT, Tokens, tokens, use_tokens

FONT_PIXELS = 13
# For the application's arguments. `setStyle` would have PySide make the hundreds of enums of QStyle.
STYLE = ("-style", "Fusion")
# The property under which the application keeps the font that it started with.
SYSTEM_FONT = "system_font"

_Role = QPalette.ColorRole
# Where the palette keeps the tokens that Qt's own widgets draw in, so that they follow a change of theme.
ROLES = {
    "text": _Role.WindowText,
    "quiet": _Role.PlaceholderText,
    "accent_text": _Role.Link,
    "good": _Role.LinkVisited,
    "bad": _Role.BrightText,
    "threat": _Role.Accent,
    "line": _Role.Midlight,
}


def apply_theme(choice: str) -> None:
    """Gives the whole application a theme's colours. `choice` is "dark", "light" or "system"."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_light = app.styleHints().colorScheme() is Qt.ColorScheme.Light
    theme = LIGHT if choice == "light" or (choice == "system" and system_is_light) else DARK
    if app.property(SYSTEM_FONT) is None:
        font = app.font()
        app.setProperty(SYSTEM_FONT, QFont(font))
        font.setPixelSize(FONT_PIXELS)
        narrow(font)
        app.setFont(font)
    elif theme is tokens():
        return
    use_tokens(theme)
    app.setPalette(palette := _palette(theme))
    QToolTip.setPalette(palette)
    for widget in app.allWidgets():
        dress_again(widget)
        # Not `widget.update()`, which a list has another meaning for.
        QWidget.update(widget)


def _palette(theme: Tokens) -> QPalette:
    palette = QPalette(QColor(theme.raised), QColor(theme.ground))
    colours = {role: getattr(theme, token) for token, role in ROLES.items()} | {
        _Role.Text: theme.text,
        _Role.ButtonText: theme.text,
        # Also the colour of a tip's frame.
        _Role.ToolTipText: theme.quiet,
        _Role.ToolTipBase: theme.raised,
        _Role.Base: theme.card,
        _Role.AlternateBase: theme.card,
        _Role.Highlight: theme.accent,
        _Role.HighlightedText: theme.on_accent,
    }
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    return palette
