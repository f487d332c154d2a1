"""Files that are dropped on a window, and the dialogs that answer them."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog

from rimward.queries.characters import party
from tests.helpers.driving import settle, shown


def dialog(window):
    (only,) = shown(window, QDialog)
    return only


def drop(window, *paths, over=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    place = over.mapTo(window, over.rect().center()) if over else QPoint(300, 300)
    QApplication.sendEvent(window.windowHandle(), entering := QDragEnterEvent(place, *how))
    assert entering.isAccepted()
    QApplication.sendEvent(window.windowHandle(), QDropEvent(QPointF(place), *how))
    settle()


def named(window, name):
    return next(each for each in party(window.campaign) if each.name == name)
