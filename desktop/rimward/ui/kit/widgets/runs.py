"""Words mixed with dice and symbols, laid out and painted. The only markup is that for dice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from math import ceil
from typing import TypeAlias

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from rimward.frozen import frozen
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.markup import has_markup, is_mark, with_marks
from rimward.rules.rolling.pool import Pool
from rimward.ui.kit.theme.glyphs import paint_mark
from rimward.ui.kit.theme.style import FONT_PIXELS
from rimward.ui.kit.widgets.text import colour, font

_WORD_GAP, _GLYPH_GAP, _LINE_GAP = 5, 2, 3


@frozen
class Words:
    """A run of text in one colour and font."""

    text: str
    ink: str = "text"
    bold: bool = False
    size: int = FONT_PIXELS
    italic: bool = False
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight
    # Prose flows round its glyphs. On one line it loses its end, and not the middle of its longest run.
    is_prose: bool = False

    @property
    def font(self) -> QFont:
        return font(self.size, self.bold, self.italic)


@frozen
class Glyph:
    """A run that draws one die or symbol."""

    mark: Die | Symbol
    size: int = 15
    tip: str = ""


@frozen
class Break:
    """A run that starts a new line."""


BREAK = Break()
Run: TypeAlias = str | Words | Glyph | Break
_Row: TypeAlias = list[tuple[Words | Glyph, QRectF]]


def quiet(text: str, size: int = FONT_PIXELS) -> Words:
    return Words(text, "quiet", size=size)


def strong(text: str, ink: str = "text", size: int = FONT_PIXELS) -> Words:
    return Words(text, ink, bold=True, size=size)


def as_name(words: Words) -> Words:
    """The words, set to lose their middle when short of room.

    Names such as "Imperial Army Officer" and "… Trooper 2" differ at the end.
    """
    return replace(words, elide=Qt.TextElideMode.ElideMiddle)


def symbol_runs(symbols: str, size: int = 15) -> list[Run]:
    return [Glyph(Symbol(letter), size, Symbol(letter).label) for letter in symbols]


def pool_runs(pool: Pool, size: int = 15, sources: Sequence[str] = ()) -> list[Run]:
    """A pool as runs. A d20 and its bonus are written out; narrative dice and fixed symbols are drawn."""
    runs: list[Run] = [
        Glyph(die, size, f"{die.label}: {source}" if source else die.label)
        for die, source in zip_longest(pool.dice, sources[: len(pool.dice)])
        if die.is_narrative
    ]
    if pool.has_numbers:
        numbered = replace(pool, dice=tuple(die for die in pool.dice if not die.is_narrative))
        runs.append(Words(str(numbered).replace("-", "−"), bold=size > 16, size=max(size - 2, FONT_PIXELS)))
    return runs + symbol_runs(pool.fixed, size)


def spoken(runs: Sequence[Run]) -> str:
    """The runs as plain words, for screen readers."""
    drawn = (run for line in in_lines(runs, wraps=False) for run in line)
    return " ".join(run.mark.label if isinstance(run, Glyph) else run.text for run in drawn)


@frozen
class Typeset:
    """Runs that have been laid out: the place of each, and the size of the whole."""

    placed: tuple[tuple[Words | Glyph, QRectF], ...]
    size: QSize

    def paint(self, painter: QPainter, origin: QPointF, ink: str | None = None) -> None:
        """Paints the runs from `origin`. `ink` overrides the colour of all the words."""
        for run, place in self.placed:
            rect = place.translated(origin)
            if isinstance(run, Words):
                painter.setFont(run.font)
                painter.setPen(colour(ink or run.ink))
                painter.drawText(rect, Qt.TextFlag.TextDontClip, run.text)
            else:
                paint_mark(painter, run.mark, rect)

    def word_places(self) -> Iterator[tuple[Run, QRectF]]:
        """Each word and glyph, with its place."""
        for run, place in self.placed:
            if isinstance(run, Glyph):
                yield run, place
                continue
            metrics, lines = QFontMetricsF(run.font), run.text.split("\n")
            height = place.height() / len(lines)
            for at, line in enumerate(lines):
                for word in re.finditer(r"\S+", line):
                    left, top = metrics.horizontalAdvance(line[: word.start()]), at * height
                    rect = QRectF(left, top, metrics.horizontalAdvance(word[0]), height)
                    yield word[0], rect.translated(place.topLeft())

    def tip_at(self, point: QPointF) -> str:
        return next(
            (run.tip for run, rect in self.placed if isinstance(run, Glyph) and rect.contains(point)), ""
        )


@lru_cache(maxsize=1024)
def typeset(runs: tuple[Run, ...], width: int = 1 << 20, wrap: bool = False) -> Typeset:
    """Lays runs out in lines at most `width` wide.

    Without `wrap`, a line that is too long has its longest words elided, or else its glyphs overlapped.
    """
    placed: list[tuple[Words | Glyph, QRectF]] = []
    top = 0.0
    for line in in_lines(runs, wraps=wrap):
        for part in _wrapped(line, width) if wrap else [_squeezed(line, width)]:
            height = max(rect.height() for _, rect in part)
            placed += [(run, rect.translated(0, top + (height - rect.height()) / 2)) for run, rect in part]
            top += height + _LINE_GAP
    right = max((rect.right() for _, rect in placed), default=0)
    return Typeset(tuple(placed), QSize(ceil(right), ceil(max(top - _LINE_GAP, 0))))


def in_lines(runs: Sequence[Run], *, wraps: bool) -> list[list[Words | Glyph]]:
    """The runs between breaks, with glyphs in place of their markup and without what is empty."""
    lines: list[list[Words | Glyph]] = [[]]
    for run in (part for each in runs for part in _drawn(each, wraps)):
        if isinstance(run, Break):
            lines.append([])
        elif isinstance(run, Glyph):
            lines[-1].append(run)
        elif (words := _words(run)).text:
            lines[-1].append(words)
    return [line for line in lines if line]


def with_dice(line: Words, *, wraps: bool) -> Iterator[Run]:
    """One line of words, with glyphs in place of its dice markup."""
    parts = with_marks(line.text)
    for part in parts:
        if is_mark(part):
            yield Glyph(part, line.size + 1, part.label)
        else:
            has_glyphs = len(parts) > 1
            if text := " ".join(part.split()) if has_glyphs else part:
                yield replace(line, text=text, is_prose=has_glyphs or not wraps)


def _drawn(run: Run, wraps: bool) -> Iterator[Run]:
    if isinstance(run, Glyph | Break) or not has_markup((words := _words(run)).text):
        yield run
        return
    for at, line in enumerate(words.text.splitlines()):
        yield from [BREAK] * bool(at)
        yield from with_dice(replace(words, text=line), wraps=wraps)


def _words(run: Run) -> Words:
    return run if isinstance(run, Words) else Words(str(run))


def _box(run: Words | Glyph) -> QRectF:
    if isinstance(run, Glyph):
        return QRectF(0, 0, run.size, run.size)
    size = QFontMetricsF(run.font).size(0, run.text)
    return QRectF(0, 0, ceil(size.width()) + 1, size.height())


def _gap(before: Words | Glyph, after: Words | Glyph) -> float:
    if isinstance(before, Words) and isinstance(after, Words) and before.is_prose and after.is_prose:
        # One space, counting what the box of the words has to spare.
        return QFontMetricsF(before.font).horizontalAdvance(f"{before.text} ") - _box(before).width()
    return _GLYPH_GAP if isinstance(before, Glyph) and isinstance(after, Glyph) else _WORD_GAP


def _in_a_row(line: Sequence[Words | Glyph]) -> _Row:
    row: _Row = []
    for run in line:
        row.append((run, _box(run).translated(_next_left(row, run), 0)))
    return row


def _next_left(row: _Row, run: Words | Glyph) -> float:
    return row[-1][1].right() + _gap(row[-1][0], run) if row else 0


def _wrapped(line: Sequence[Words | Glyph], width: int) -> list[_Row]:
    """Prose runs on from where the last run ended. Any other run that lacks room starts a row."""
    rows: list[_Row] = [[]]
    for run in line:
        box, left = _box(run), _next_left(rows[-1], run)
        if left + box.width() <= width:
            rows[-1].append((run, box.translated(left, 0)))
        elif isinstance(run, Words) and run.is_prose:
            first_word = replace(run, text=run.text.partition(" ")[0])
            if left + _box(first_word).width() > width:
                rows.append([])
                left = 0
            first, *rest = (replace(run, text=each) for each in _broken(run.text, run.font, width, left))
            rows[-1].append((first, _box(first).translated(left, 0)))
            rows += [[(each, _box(each))] for each in rest]
        elif isinstance(run, Words) and box.width() > width:
            # Measured as it is drawn, since a letter from another font can make its line taller.
            lines = replace(run, text="\n".join(_broken(run.text, run.font, width)))
            rows.append([(lines, QRectF(0, 0, width, _box(lines).height()))])
        else:
            rows.append([(run, box)])
    return [row for row in rows if row]


def _broken(text: str, face: QFont, width: int, indent: float = 0) -> list[str]:
    """The lines into which Qt breaks a text: between words, or within one that is wider than a line."""
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    text = text.replace("\n", "\u2028").replace("\t", " ")
    layout = QTextLayout(text, face)
    layout.setTextOption(option)
    # Qt counts in UTF-16, in which an emoji is two.
    units = text.encode("utf-16-le", "surrogatepass")
    lines: list[str] = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width - 1 - (0 if lines else indent))
        start, end = line.textStart(), line.textStart() + line.textLength()
        lines.append(units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass").rstrip())
    layout.endLayout()
    return lines


def _cut_short(part: _Row, width: int) -> list[Words | Glyph]:
    """The runs of a line up to the words in which it must end."""
    starts = [
        at for at, (run, rect) in enumerate(part) if isinstance(run, Words) and rect.left() + 16 < width
    ]
    if not starts:
        return [run for run, _ in part]
    last, rect = part[starts[-1]]
    assert isinstance(last, Words)
    text = QFontMetricsF(last.font).elidedText(last.text + "…", last.elide, width - rect.left() - 2)
    return [*(run for run, _ in part[: starts[-1]]), replace(last, text=text)]


def _squeezed(line: list[Words | Glyph], width: int) -> _Row:
    part = _in_a_row(line)
    if part[-1][1].right() > width and any(isinstance(run, Words) and run.is_prose for run in line):
        part = _in_a_row(line := _cut_short(part, width))
    words = [(rect.width(), place, run) for place, (run, rect) in enumerate(part) if isinstance(run, Words)]
    for room, place, run in sorted(words, reverse=True, key=lambda each: each[0]):
        if (excess := part[-1][1].right() - width) <= 0:
            break
        kept = max(room - excess - 2, min(room, 36))
        line[place] = replace(run, text=QFontMetricsF(run.font).elidedText(run.text, run.elide, kept))
        part = _in_a_row(line)
    last = part[-1][1]
    if last.right() <= width or not last.left():
        return part
    scale = max(width - last.width(), 0) / last.left()
    return [(run, rect.translated(rect.left() * (scale - 1), 0)) for run, rect in part]
