"""Plain text, broken into lines. Only its dice are taken for markup."""

import re
from dataclasses import replace
from functools import cache, partial
from typing import Any, cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGlyphRun,
    QImage,
    QPainter,
    QRawFont,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from rimward.frozen import frozen
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.markup import DiceMark, is_mark, with_marks
from rimward.ui.kit.theme.glyphs import paint_die, paint_symbol
from rimward.ui.printing.strips import INK, QUIET, Strip, stacked

# Fonts come in whole pixels, so text is set this much larger and scaled down.
_FINE = 10
# Room for a die or a symbol, which no line break splits.
_GAP = "\u00a0" * 4


@frozen
class Style:
    size: float = 8
    bold: bool = False
    ink: str = INK
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft

    @property
    def centred(self) -> "Style":
        return replace(self, align=Qt.AlignmentFlag.AlignHCenter)


BODY, STRONG, SMALL = Style(), Style(bold=True), Style(6.5, ink=QUIET)


@cache
def _font(size: float, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(round(size * _FINE))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Any spacing turns off ligatures, which would be copied and searched for as one strange letter.
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.05)
    return font


def lines(text: str, width: float, style: Style = BODY, lead: str = "") -> list[Strip]:
    """The text as a strip for each line.

    `lead` goes before the text, in bold. Several empty lines become one, to spare the paper.
    """
    text = re.sub(r"\n\s*\n", "\n\n", text)
    strips = []
    for place, paragraph in enumerate(f"{lead}  {text}".strip().splitlines()):
        strips += _paragraph(paragraph, width, style, "" if place else lead)
    return strips


def words(text: str, width: float, style: Style = BODY) -> Strip:
    """The text as one strip, for names and labels, which are short enough to stay on one page."""
    return stacked(lines(text, width, style))


def fitted(text: str, width: float, style: Style) -> Strip:
    """The text as one strip, in smaller type if that keeps it on one line."""
    needed = words(text, 10_000, Style(style.size, style.bold)).width
    size = style.size * min(max(0.97 * width / max(needed, 1), 0.6), 1)
    return words(text, width, replace(style, size=int(size * _FINE) / _FINE))


def _paragraph(text: str, width: float, style: Style, lead: str) -> list[Strip]:
    text, marks = _with_gaps(text.replace("\t", "    "))
    layout = QTextLayout(text, _font(style.size, style.bold))
    layout.setCacheEnabled(True)
    option = QTextOption(style.align | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    if lead:
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        layout.setFormats([_bold(lead)])
    layout.setTextOption(option)
    strips: list[Strip] = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * _FINE)
        paint = partial(_paint, layout, len(strips), style.ink, marks)
        height = max(line.height() / _FINE, style.size * 1.28)
        strips.append(Strip(height, paint, width=line.naturalTextWidth() / _FINE))
    layout.endLayout()
    return strips


def _with_gaps(text: str) -> tuple[str, dict[int, DiceMark]]:
    """The text with a gap for each die or symbol that it names, and those by where their gaps begin."""
    plain, marks = "", {}
    for part in with_marks(text):
        if is_mark(part):
            marks[_length(plain)] = part
        plain += _GAP if is_mark(part) else part
    return plain, marks


def _length(text: str) -> int:
    # Qt counts an emoji as two.
    return len(text.encode("utf-16-le")) // 2


def _bold(lead: str) -> QTextLayout.FormatRange:
    look = QTextCharFormat()
    look.setFontWeight(QFont.Weight.Bold)
    # PySide's stubs lack its fields.
    span: Any = QTextLayout.FormatRange()
    span.start, span.length, span.format = 0, _length(lead), look
    return cast(QTextLayout.FormatRange, span)


def _paint(layout: QTextLayout, place: int, ink: str, marks: dict[int, DiceMark], painter: QPainter) -> None:
    painter.scale(1 / _FINE, 1 / _FINE)
    painter.setPen(QColor(ink))
    painter.translate(0, 4)
    line = layout.lineAt(place)
    line.draw(painter, QPointF())
    for at, mark in marks.items():
        if 0 <= at - line.textStart() < line.textLength():
            left, right = sorted(cast(Any, line.cursorToX(each))[0] for each in (at, at + len(_GAP)))
            rect = QRectF(left, 0, right - left, line.height())
            if isinstance(mark, Die):
                paint_die(painter, mark, rect)
            else:
                paint_symbol(painter, mark, rect, QColor(ink))
    if not layout.text().isascii():
        for run in line.glyphRuns():
            if _is_pictures(run.rawFont()):
                _paint_as_picture(painter, run)


def _is_pictures(font: QRawFont) -> bool:
    return any(cast(Any, font).fontTable(table).size() for table in ("CBLC", "sbix"))


def _paint_as_picture(painter: QPainter, run: QGlyphRun) -> None:
    """Paints glyphs by way of an image.

    Emoji fonts that consist of pictures have no outlines, and would leave a gap in a PDF.
    """
    spare = run.rawFont().pixelSize() / 4
    area = run.boundingRect().adjusted(-spare, -spare, spare, spare).toAlignedRect()
    picture = QImage(area.size(), QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as inner:
        inner.drawGlyphRun(-QPointF(area.topLeft()), run)
    painter.drawImage(area, picture)
