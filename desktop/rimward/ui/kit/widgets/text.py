"""Labels and tooltips that never take a user's text for markup."""

from functools import cache
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from rimward.rules.rolling.markup import DiceMark, has_markup, is_mark, with_marks
from rimward.ui.kit.theme.narrowing import narrow
from rimward.ui.kit.theme.style import FONT_PIXELS, ROLES
from rimward.ui.kit.theme.tokens import tokens

_TIP_LINE = 80
_MARK, _KEPT_WHOLE = 14, 64


@cache
def font(size: int = FONT_PIXELS, bold: bool = False, italic: bool = False) -> QFont:
    chosen = QFont()
    chosen.setPixelSize(size)
    chosen.setBold(bold)
    chosen.setItalic(italic)
    narrow(chosen)
    return chosen


def colour(ink: str) -> QColor:
    """The colour of the theme's token named `ink`."""
    return QColor(getattr(tokens(), ink))


def _as_html(text: str, style: str = "white-space: pre-wrap") -> str:
    parts = (_image(each) if is_mark(each) else escape(each) for each in with_marks(text))
    return f'<p style="{style}">{"".join(parts)}</p>'


def _image(mark: DiceMark) -> str:
    # Late, as the Table starts without it.
    from rimward.ui.kit.theme.mark_images import mark_address

    return f'<img src="{mark_address(mark, _MARK)}" width={_MARK} height={_MARK}>'


def as_tip(text: str) -> str:
    """A tooltip that shows the text as it is, but for its dice markup, which is drawn."""
    if not text:
        return ""
    # Qt would break even a short line, to make the tip more square.
    spaces = "pre" if max(map(len, text.split("\n"))) <= _TIP_LINE else "pre-wrap"
    words = _as_html(text, f"white-space: {spaces}; color: palette(text)")
    return f'<body style="margin: 4px">{words}</body>'


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(as_tip(text))
    widget.setAccessibleDescription(text)


class Label(QLabel):
    """One line that is elided when it lacks room, or with `wrap` as many as it takes, with dice drawn."""

    def __init__(
        self,
        text: str = "",
        *,
        ink: str = "text",
        size: int = FONT_PIXELS,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.elide = Qt.TextElideMode.ElideRight
        self.set_ink(ink)
        self.setFont(font(size, bold))
        self.setWordWrap(wrap)
        self.setText(text)

    def setText(self, text: str) -> None:
        self._text, is_drawn = text, self.wordWrap() and has_markup(text)
        self.setTextFormat(Qt.TextFormat.RichText if is_drawn else Qt.TextFormat.PlainText)
        super().setText(_as_html(text) if is_drawn else text)

    def text(self) -> str:
        return self._text

    def clear(self) -> None:
        self.setText("")

    def set_ink(self, ink: str) -> None:
        self.setForegroundRole(ROLES[ink])

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), _KEPT_WHOLE), hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        if self.wordWrap() or self.fontMetrics().horizontalAdvance(self.text()) <= room.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            elided = self.fontMetrics().elidedText(self.text(), self.elide, room.width())
            painter.drawText(room, self.alignment() | Qt.TextFlag.TextSingleLine, elided)


def heading(text: str) -> Label:
    """The small capitals above a list or a group."""
    label = Label(text, ink="quiet")
    spaced = QFont(font(11, bold=True))
    spaced.setCapitalization(QFont.Capitalization.AllUppercase)
    spaced.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.8)
    label.setFont(spaced)
    return label
