from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from rimward.rules.rolling.dice import Die, Symbol
from rimward.ui.kit.theme import glyphs, tokens

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(params=[tokens.DARK, tokens.LIGHT], ids=["dark", "light"])
def theme(request, monkeypatch):
    monkeypatch.setattr(tokens, "_current", request.param)
    return request.param


def greys(side, ground, paint, *what, turn=0, **options):
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(side / 2, side / 2)
        painter.rotate(turn)
        paint(painter, *what, QRectF(-side / 2, -side / 2, side, side), **options)
    return [image.pixelColor(x, y).lightnessF() for x in range(side) for y in range(side)]


def pixels_apart(one, other):
    return sum(abs(a - b) > 0.25 for a, b in zip(one, other, strict=True))


def luminance(colour):
    channels = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF())
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722, 0), channels, strict=True))


def contrast(one, other):
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("symbol", Symbol)
def test_a_symbol_fills_the_unit_box(symbol):
    box = glyphs.symbol_path(symbol).boundingRect()
    assert QRectF(-0.501, -0.501, 1.002, 1.002).contains(box)
    assert min(box.width(), box.height()) > 0.7


def test_small_symbols_differ_by_shape_at_any_rotation():
    def seen(symbol, turn):
        return greys(13, "black", glyphs.paint_symbol, symbol, turn=turn, colour=QColor("white"))

    turned = {symbol: [seen(symbol, turn) for turn in range(0, 360, 15)] for symbol in Symbol}
    for one, other in combinations(Symbol, 2):
        assert min(pixels_apart(turned[one][0], each) for each in turned[other]) >= 15, (one, other)


def test_symbols_stand_out_on_a_card(theme):
    for symbol in Symbol:
        assert contrast(glyphs.symbol_colour(symbol), QColor(theme.card)) >= 4.5, symbol


@pytest.mark.parametrize("die", Die)
def test_the_ink_stands_out_on_its_die(die):
    assert contrast(glyphs.die_ink(die), glyphs.die_colour(die)) >= 4.5


@pytest.mark.parametrize("die", [Die.SETBACK, Die.FORCE])
def test_black_and_white_dice_keep_their_outline(theme, die):
    picture = greys(28, theme.card, glyphs.paint_die, die)
    top_rows = picture[: 28 * 5]
    assert pixels_apart(top_rows, [QColor(theme.card).lightnessF()] * len(top_rows)) >= 10
