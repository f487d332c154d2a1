"""Choosing a character's picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter
from PySide6.QtWidgets import QFileDialog

from rimward.errors import Refusal
from rimward.operations.characters import set_portrait
from rimward.storage.file import explained
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section

SIDE = 512
MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 60
_FORMATS = ("png", "jpeg", "jpg", "webp", "gif", "bmp")


def read_portrait(path: Path) -> bytes:
    """Reads a picture file, and gives it upright and small enough to store."""
    with explained(path, "open"):
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise Refusal(f"{path.name} is too large: a picture can take at most {MAX_MEGABYTES} MB.")
        source = QBuffer()
        source.setData(path.read_bytes())
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if bytes(reader.format().data()).decode() not in _FORMATS:
        raise Refusal(f"{path.name} is not a picture. Choose a PNG, JPEG, WebP, GIF or BMP file.")
    if reader.size().width() * reader.size().height() > MAX_MEGAPIXELS * 1_000_000:
        raise Refusal(f"{path.name} is too large: a picture can have at most {MAX_MEGAPIXELS} megapixels.")
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{path.name} is damaged, and cannot be read as a picture.")
    if (scale := SIDE / max(image.width(), image.height())) < 1:
        size = (image.size() * scale).expandedTo(QSize(1, 1))
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    stored = QBuffer()
    writer = QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg")
    writer.setQuality(-1 if image.hasAlphaChannel() else 90)
    writer.write(image)
    return bytes(stored.data().data())


class Portrait(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._avatar = Avatar(56)
        self._button = Chip(on_click=self._clicked, look=Look.FLAT, name="Portrait", tip="Choose a picture")
        self._button.setLayout(row(self._avatar, margin=3))
        self._button.setFixedSize(62, 62)
        self.setLayout(row(self._button))

    def refresh(self) -> None:
        self._avatar.set_value(self.character.name, self.context.portrait(self.character.id))

    def _clicked(self) -> None:
        if not self.context.portrait(self.character.id):
            self._choose()
            return
        popover = Popover(self._button)
        another = Chip("Choose another picture…", on_click=popover.close, look=Look.FLAT)
        another.clicked.connect(self._choose)
        remove = Chip("Remove the picture", on_click=popover.then_close(self._remove), look=Look.FLAT)
        popover.open(column(another, remove, gap=2), margin=6)

    def _choose(self) -> None:
        patterns = " ".join(f"*.{ending}" for ending in _FORMATS)
        name, _ = QFileDialog.getOpenFileName(self, "Choose a portrait", "", f"Pictures ({patterns})")
        if name:
            with refusals(self._button):
                set_portrait(self.campaign, self.character.id, read_portrait(Path(name)))

    def _remove(self) -> None:
        set_portrait(self.campaign, self.character.id, None)
