"""The app's one drawing as a Windows or a macOS icon."""

from pathlib import Path

from identity import ROOT
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QImageReader

_SIDE = 1024


def write_icon(path: Path) -> Path:
    """The ending, .ico or .icns, chooses the format. Pillow adds the smaller sizes."""
    reader = QImageReader(str(ROOT / "resources/icons/rimward.svg"))
    reader.setScaledSize(QSize(_SIDE, _SIDE))
    drawn = reader.read().convertToFormat(QImage.Format.Format_RGBA8888)
    Image.frombytes("RGBA", (_SIDE, _SIDE), bytes(drawn.constBits())).save(path)
    return path
