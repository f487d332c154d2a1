"""Does ahead of time what would hold up the first roll, or the first key in the command bar."""

from importlib import import_module
from random import Random

from PySide6.QtGui import QImage, QPainter

from rimward import operations
from rimward.json_values import prepare
from rimward.rules.log import Entry
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.tray.painting import paint_scene
from rimward.ui.kit.tray.scene import Scene


def warm_up() -> None:
    for name in operations.__all__:
        getattr(operations, name)
    import_module("rimward.queries.command_line")
    prepare(Entry)
    # Painting one die of each kind works out its solid and its shades.
    scene = Scene([(die, 0) for die in Die], "", 160 + 90j, Random(0))
    scene.set_moving([0])
    image = QImage(160, 90, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_scene(painter, scene, 1)
