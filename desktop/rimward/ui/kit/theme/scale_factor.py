"""Changes Qt's scale factor while the app runs.

The factor scales every size, font and drawing together, and no widget is made again. Qt's public way to it
is QT_SCALE_FACTOR, which is read only at the start, so this calls two functions that QtGui exports and
PySide does not wrap. The self-test zooms, to show that a build still has them.
"""

import ctypes
import sys
from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import QSize, qInstallMessageHandler
from PySide6.QtGui import QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import getCppPointer

from rimward.errors import Refusal

# QHighDpiScaling::setGlobalFactor and QWindowSystemInterface::handleWindowDevicePixelRatioChanged.
if sys.platform == "win32":
    _LIBRARY = "Qt6Gui.dll"
    _SET_FACTOR = "?setGlobalFactor@QHighDpiScaling@@SAXN@Z"
    _TELL_WINDOW = (
        "??$handleWindowDevicePixelRatioChanged@USynchronousDelivery@QWindowSystemInterface@@"
        "@QWindowSystemInterface@@SAXPEAVQWindow@@@Z"
    )
else:
    _LIBRARY = QtGui.__file__
    _SET_FACTOR = "_ZN15QHighDpiScaling15setGlobalFactorEd"
    _TELL_WINDOW = (
        "_ZN22QWindowSystemInterface35handleWindowDevicePixelRatioChanged"
        "INS_19SynchronousDeliveryEEEvP7QWindow"
    )


def set_scale_factor(factor: float) -> None:
    """Sets the factor. Each open window keeps its place on the monitor, and is laid out again."""
    set_factor = _function(_SET_FACTOR, ctypes.c_double)
    tell_window = _function(_TELL_WINDOW, ctypes.c_void_p)
    # Qt warns that open windows will not follow, which is seen to below.
    handler = qInstallMessageHandler(lambda *_: None)
    try:
        set_factor(factor)
    finally:
        qInstallMessageHandler(handler)
    for window in QApplication.topLevelWidgets():
        if window.internalWinId():
            tell_window(getCppPointer(window.windowHandle())[0])
            _lay_out_again(window)


def _function(name: str, argument: type[ctypes.c_double | ctypes.c_void_p]) -> Callable[[float], None]:
    try:
        # PyDLL keeps hold of the interpreter, which the events that Qt sends meanwhile need.
        function = ctypes.PyDLL(_LIBRARY)[name]
    except (OSError, AttributeError) as error:
        raise Refusal("This build of Qt cannot zoom. Set QT_SCALE_FACTOR before starting instead.") from error
    function.argtypes, function.restype = [argument], None
    return function


def _lay_out_again(window: QWidget) -> None:
    handle = window.windowHandle()
    place, least = handle.geometry(), window.minimumSize()
    QApplication.sendEvent(handle, QMoveEvent(place.topLeft(), window.geometry().topLeft()))
    QApplication.sendEvent(handle, QResizeEvent(place.size(), window.size()))
    # The system holds the minimum in its own pixels, and hears of it only when it changes.
    handle.setMinimumSize(QSize(0, 0))
    handle.setMinimumSize(least)
    window.update()
