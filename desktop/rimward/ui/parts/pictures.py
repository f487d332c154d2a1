"""Reading the pictures that users bring."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter
from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.errors import Refusal
from rimward.storage.file import explained

MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 60
_FORMATS = ("png", "jpeg", "jpg", "webp", "gif", "bmp")


def read_picture(path: Path, side: int, is_stored: Callable[[bytes], bool] = lambda _: False) -> bytes:
    """Reads a picture file, and gives it upright and at most `side` long, or as it is if it `is_stored`."""
    with explained(path, "open"):
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise Refusal(f"{path.name} is too large: a picture can take at most {MAX_MEGABYTES} MB.")
        data = path.read_bytes()
    return data if is_stored(data) else picture_from(data, path.name, side)


def picture_from(data: bytes, name: str, side: int) -> bytes:
    """The bytes of a picture file as they are stored. A refusal calls it `name`."""
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if bytes(reader.format().data()).decode() not in _FORMATS:
        raise Refusal(f"{name} is not a picture. Choose a PNG, JPEG, WebP, GIF or BMP file.")
    if reader.size().width() * reader.size().height() > MAX_MEGAPIXELS * 1_000_000:
        raise Refusal(f"{name} is too large: a picture can have at most {MAX_MEGAPIXELS} megapixels.")
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{name} is damaged, and cannot be read as a picture.")
    return stored_picture(image, side)


def stored_picture(image: QImage, side: int) -> bytes:
    """A picture as PNG or JPEG, at most `side` long, and without a camera's notes of where it was taken."""
    if (scale := side / max(image.width(), image.height())) < 1:
        size = (image.size() * scale).expandedTo(QSize(1, 1))
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    stored = QBuffer()
    writer = QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg")
    writer.setQuality(-1 if image.hasAlphaChannel() else 90)
    writer.write(image)
    return bytes(stored.data().data())


def ask_for_picture(parent: QWidget, title: str) -> Path | None:
    patterns = " ".join(f"*.{ending}" for ending in _FORMATS)
    name, _ = QFileDialog.getOpenFileName(parent, title, "", f"Pictures ({patterns})")
    return Path(name) if name else None
