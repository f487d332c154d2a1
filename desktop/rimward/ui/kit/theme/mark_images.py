"""Dice and symbols as small pictures, for text that Qt lays out."""

from base64 import b64encode
from functools import lru_cache

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter

from rimward.rules.rolling.markup import DiceMark
from rimward.ui.kit.theme.glyphs import paint_mark
from rimward.ui.kit.theme.tokens import Tokens, tokens

# Enough for a dense screen, and for the player screen on a large television.
_PIXELS = 96


def mark_image(mark: DiceMark) -> QImage:
    return _drawn(mark, tokens(), _PIXELS)


def mark_address(mark: DiceMark, size: int) -> str:
    """The picture as an address that holds it, for a tooltip."""
    stored = QBuffer()
    QImageWriter(stored, b"png").write(_drawn(mark, tokens(), 2 * size))
    return f"data:image/png;base64,{b64encode(stored.data().data()).decode()}"


@lru_cache(maxsize=64, typed=True)
def _drawn(mark: DiceMark, _theme: Tokens, pixels: int) -> QImage:
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint_mark(painter, mark, QRectF(image.rect()))
    return image
