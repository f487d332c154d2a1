"""Sets a page's blocks in a Qt document, piece by piece, so that none of its text is taken for HTML."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, cast

from PySide6.QtCore import QObject, QPoint, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrame,
    QTextFrameFormat,
    QTextImageFormat,
    QTextLength,
    QTextListFormat,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.rules.pages.blocks import (
    Aside,
    Block,
    Dice,
    Divider,
    Drawn,
    Emphasis,
    EncounterCard,
    Inlines,
    Items,
    Link,
    LootCard,
    PageCheck,
    PageTable,
    Paragraph,
    Passage,
    Picture,
    TextSpan,
    words_of_span,
)
from rimward.ui.kit.theme.mark_images import mark_image
from rimward.ui.kit.widgets.text import as_tip, colour, font
from rimward.ui.parts.pages.tables import least_width

# Stands for a button, which is a real one laid over this gap.
_GAP = "gap"
_MOST_BUTTONS = 300
_HEADINGS = {1: 1.55, 2: 1.25, 3: 1.1}
_TALLEST_PICTURE = 420


class Playing:
    """What makes a page more than text. As it is, it has no buttons, which is how players see a page."""

    def button(self, span: PageCheck | Dice) -> QWidget | None:
        return None

    def card(self, block: EncounterCard | LootCard) -> QWidget | None:
        return None

    def show_button(self, block: Passage | Picture) -> QWidget | None:
        return None


@frozen
class Placed:
    """A widget and the place of its gap. One that `fills` is as wide as its line."""

    widget: QWidget
    at: int
    fills: bool


class PageDocument(QTextDocument):
    """A page in type of `size`, for a view of this `width`. A link's address is its place in `links`."""

    def __init__(
        self,
        parent: QObject,
        blocks: Sequence[Block],
        images: Mapping[str, QImage],
        size: int,
        playing: Playing,
        width: int,
    ) -> None:
        super().__init__(parent)
        self.links: list[Link] = []
        self.placed: list[Placed] = []
        self.passages: list[QTextFrame] = []
        self._pictures: list[tuple[int, QImage]] = []
        self._images, self._size, self._playing = images, size, playing
        # The width that each table needs for its columns.
        self._width, self._needed = width, list[float]()
        self._stored: dict[str, QImage] = {_GAP: QImage(1, 1, QImage.Format.Format_ARGB32)}
        self._stored[_GAP].fill(Qt.GlobalColor.transparent)
        self.setUndoRedoEnabled(False)
        self.setDefaultFont(font(size))
        self.setDocumentMargin(2)
        self._cursor, self._is_empty = QTextCursor(self), True
        self._cursor.beginEditBlock()
        self._blocks(blocks, 0, Emphasis.PLAIN)
        self._cursor.endEditBlock()

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        # Never Qt's own, which would read a file.
        return self._stored.get(QUrl(name).toString(), self._stored[_GAP])

    def suits(self, width: int) -> bool:
        """Whether the same tables have room for their columns at this width."""
        return all((each > width) == (each > self._width) for each in self._needed)

    def fit(self, width: int, height: int, density: float) -> None:
        """Sizes the pictures and the gaps for a view of this size, with so many pixels to the point."""
        cursor = QTextCursor(self)
        cursor.beginEditBlock()
        for at, image in self._pictures:
            most = QSize(self._room(at, width), min(height, _TALLEST_PICTURE))
            size = image.size().scaled(most.boundedTo(image.size()), Qt.AspectRatioMode.KeepAspectRatio)
            # Qt would scale it coarsely, and at every paint.
            sharp = image.scaled(size * density, mode=Qt.TransformationMode.SmoothTransformation)
            self.addResource(self.ResourceType.ImageResource, QUrl(f"picture{at}"), sharp)
            self._resize(at, size)
        for each in self.placed:
            room, hint = self._room(each.at, width), each.widget.sizeHint()
            wide = room if each.fills else min(hint.width(), room)
            tall = each.widget.heightForWidth(wide) if each.widget.hasHeightForWidth() else hint.height()
            tall = min(tall, each.widget.maximumHeight())
            each.widget.resize(wide, tall)
            self._resize(each.at, QSize(wide, tall + 2))
        cursor.endEditBlock()

    def corner_of(self, placed: Placed) -> QPoint:
        block = self.findBlock(placed.at)
        corner = self.documentLayout().blockBoundingRect(block).topLeft()
        line = block.layout().lineForTextPosition(at := placed.at - block.position())
        left = min(cast(Any, line.cursorToX(each))[0] for each in (at, at + 1))
        return (corner + QPointF(left, line.y() + (line.height() - placed.widget.height()) / 2 - 3)).toPoint()

    def _room(self, at: int, width: int) -> int:
        block, frame = self.findBlock(at), self.frameAt(at)
        room = width - 2 * self.documentMargin() - block.blockFormat().indent() * self.indentWidth() - 2
        room -= block.textList().format().indent() * self.indentWidth() if block.textList() else 0
        while frame and frame is not self.rootFrame():
            room, frame = room - 2 * frame.frameFormat().padding(), frame.parentFrame()
        return max(int(room), 40)

    def _resize(self, at: int, size: QSize) -> None:
        cursor = QTextCursor(self)
        cursor.setPosition(at)
        cursor.setPosition(at + 1, QTextCursor.MoveMode.KeepAnchor)
        look = cursor.charFormat().toImageFormat()
        look.setWidth(size.width())
        look.setHeight(size.height())
        cursor.setCharFormat(look)

    def _blocks(self, blocks: Iterable[Block], depth: int, emphasis: Emphasis) -> None:
        for block in blocks:
            match block:
                case Paragraph():
                    self._line(depth, above=self._size * bool(block.level))
                    scale = _HEADINGS.get(block.level, 1)
                    self._spans(block.spans, Emphasis.BOLD if block.level else emphasis, scale)
                case Passage():
                    self._passage(block, depth)
                case Items():
                    self._items(block, depth, emphasis)
                case PageTable():
                    self._table(block)
                case _:
                    self._line(depth)
                    self._alone(block, is_shown=Emphasis.ITALIC in emphasis)

    def _alone(self, block: Picture | Divider | Aside | EncounterCard | LootCard, *, is_shown: bool) -> None:
        if isinstance(block, Picture):
            self._picture(block, is_shown=is_shown)
        elif isinstance(block, Divider):
            look = QTextBlockFormat()
            look.setProperty(QTextFormat.Property.BlockTrailingHorizontalRulerWidth, 1)
            look.setBackground(colour("edge"))
            self._cursor.mergeBlockFormat(look)
        elif isinstance(block, Aside):
            self._text(block.text, Emphasis.ITALIC, 0.9, "threat")
        elif not self._place(partial(self._playing.card, block), fills=True):
            self._text(f"Loot: {block.words}" if isinstance(block, LootCard) else block.encounter.name)

    def _line(self, depth: int, above: int = 0) -> None:
        look = QTextBlockFormat()
        look.setIndent(depth)
        look.setTopMargin(above if self._cursor.position() else 0)
        look.setBottomMargin(self._size * (0.25 if depth else 0.6))
        look.setLineHeight(self._size * 0.25, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        if self._is_empty:
            self._cursor.mergeBlockFormat(look)
        else:
            self._cursor.insertBlock(look, QTextCharFormat())
        self._is_empty = False

    def _passage(self, passage: Passage, depth: int) -> None:
        look = QTextFrameFormat()
        look.setPadding(self._size * 0.7)
        look.setBottomMargin(self._size * 0.8)
        self._make_way(look)
        frame = self._cursor.insertFrame(look)
        self.passages.append(frame)
        self._is_empty = True
        self._blocks(passage.blocks, 0, Emphasis.ITALIC)
        self._own_line(partial(self._playing.show_button, passage))
        self._leave(frame)

    def _make_way(self, look: QTextFrameFormat) -> None:
        """Parts a frame from the text above it, or else hides the empty line that Qt keeps there."""
        if not self._is_empty:
            look.setTopMargin(self._size * 0.6)
        elif not self._cursor.blockFormat().indent():
            flat = QTextBlockFormat()
            flat.setLineHeight(0, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
            self._cursor.setBlockFormat(flat)

    def _leave(self, frame: QTextFrame) -> None:
        self._cursor.setPosition(frame.lastPosition() + 1)
        self._cursor.setBlockFormat(QTextBlockFormat())
        self._is_empty = True

    def _items(self, items: Items, depth: int, emphasis: Emphasis) -> None:
        look, made = QTextListFormat(), None
        look.setStyle(look.Style.ListDisc if items.first is None else look.Style.ListDecimal)
        look.setStart(1 if items.first is None else items.first)
        look.setIndent(depth + 1)
        self.setIndentWidth(self._size * 1.7)
        for item in items.items:
            self._line(depth + 1)
            head, self._is_empty = self._cursor.block(), True
            self._blocks(item, depth + 1, emphasis)
            self._is_empty = False
            at_its_head, plain = QTextCursor(head), QTextBlockFormat()
            plain.setIndent(0)
            at_its_head.mergeBlockFormat(plain)
            if made:
                made.add(head)
            else:
                made = at_its_head.createList(look)

    def _table(self, table: PageTable) -> None:
        look = QTextTableFormat()
        look.setBorderCollapse(True)
        look.setBorder(0)
        look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        ruled = QTextTableCellFormat()
        ruled.setBottomBorder(1)
        ruled.setBottomBorderStyle(look.BorderStyle.BorderStyle_Solid)
        ruled.setBottomBorderBrush(colour("edge"))
        ruled.setVerticalAlignment(ruled.VerticalAlignment.AlignMiddle)
        look.setCellPadding(self._size * 0.4)
        look.setBottomMargin(self._size * 0.8)
        look.setTopMargin(0 if self._is_empty else self._size * 0.4)
        self._needed.append(least_width(table, self._size))
        head, *body = table.rows
        is_stacked = bool(body) and self._needed[-1] > self._width
        down, across = (len(body), 1) if is_stacked else (len(table.rows), len(head))
        made = self._cursor.insertTable(down, across, look)
        for row, column in product(range(down), range(across)):
            made.cellAt(row, column).setFormat(ruled)
            self._cursor.setPosition(made.cellAt(row, column).firstPosition())
            if is_stacked:
                self._stacked(head, body[row])
            else:
                self._spans(table.rows[row][column], Emphasis.PLAIN if row else Emphasis.BOLD)
        self._leave(made)

    def _stacked(self, head: Sequence[Inlines], cells: Sequence[Inlines]) -> None:
        """A row's cells below each other, each after its heading."""
        filled = (each for each in zip(head, cells, strict=True) if each[1])
        for at, (heading, spans) in enumerate(filled):
            label = "".join(map(words_of_span, heading))
            self._text("\n" * bool(at) + f"{label}  " * bool(label), Emphasis.BOLD, 0.85, "quiet")
            self._spans(spans, Emphasis.PLAIN)

    def _picture(self, picture: Picture, *, is_shown: bool) -> None:
        if not (image := self._images.get(picture.name)):
            self._text(f"No picture: {picture.caption or picture.name}", Emphasis.ITALIC, ink="quiet")
            return
        self._pictures.append((self._cursor.position(), image))
        self._image(f"picture{self._cursor.position()}", image, 1, picture.caption)
        self._line(0)
        if not is_shown and self._place(partial(self._playing.show_button, picture)):
            self._text("  ")
        self._text(picture.caption, Emphasis.ITALIC, 0.9, "quiet")

    def _own_line(self, make: Callable[[], QWidget | None]) -> None:
        if len(self.placed) < _MOST_BUTTONS and (widget := make()):
            self._line(0)
            self._place(lambda: widget)

    def _spans(self, spans: Inlines, emphasis: Emphasis, scale: float = 1) -> None:
        for span in spans:
            if isinstance(span, TextSpan):
                self._text(span.text, span.style | emphasis, scale)
            elif isinstance(span, Drawn):
                name = f"{type(span.mark).__name__.lower()}-{span.mark}"
                self._image(name, mark_image(span.mark), (self._size + 2) * scale, span.mark.label)
            elif isinstance(span, Link):
                look = self._look(emphasis, scale, "advantage" if span.thing else "quiet")
                look.setAnchor(True)
                look.setAnchorHref(str(len(self.links)))
                look.setUnderlineStyle(look.UnderlineStyle.DotLine)
                self.links.append(span)
                self._cursor.insertText(span.words, look)
            elif not self._place(partial(self._playing.button, span)):
                self._text(words_of_span(span), emphasis, scale)

    def _text(
        self, text: str, emphasis: Emphasis = Emphasis.PLAIN, scale: float = 1, ink: str = "text"
    ) -> None:
        # A line separator keeps the lines of a paragraph together.
        self._cursor.insertText(text.replace("\n", "\u2028"), self._look(emphasis, scale, ink))

    def _look(self, emphasis: Emphasis, scale: float, ink: str) -> QTextCharFormat:
        look = QTextCharFormat()
        look.setFont(font(round(self._size * scale), Emphasis.BOLD in emphasis, Emphasis.ITALIC in emphasis))
        look.setForeground(colour("accent_text" if Emphasis.MARKED in emphasis else ink))
        look.setFontStrikeOut(Emphasis.STRUCK in emphasis)
        if emphasis & (Emphasis.CODE | Emphasis.MARKED):
            look.setBackground(colour("raised"))
        return look

    def _image(self, name: str, image: QImage, side: float, words: str) -> None:
        self._stored[name] = image
        look = QTextImageFormat()
        look.setName(name)
        look.setFont(font(self._size))
        look.setWidth(side)
        look.setHeight(side)
        look.setVerticalAlignment(look.VerticalAlignment.AlignMiddle)
        look.setToolTip(as_tip(words))
        self._cursor.insertImage(look)

    def _place(self, make: Callable[[], QWidget | None], *, fills: bool = False) -> bool:
        if len(self.placed) >= _MOST_BUTTONS or not (widget := make()):
            return False
        self.placed.append(Placed(widget, self._cursor.position(), fills))
        self._image(_GAP, self._stored[_GAP], 1, "")
        return True
