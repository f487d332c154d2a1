"""What a build leaves out. Qt's parts are listed by what stays, so that no GPL-only one can slip in."""

import re

# All under the LGPL. The second row is what the platform plugins link to.
QT_LIBRARIES = {
    *("Core", "Gui", "Widgets", "Svg", "SvgWidgets"),
    *("DBus", "OpenGL", "XcbQpa"),
}
_QT_PLUGINS = {
    *("qwindows", "qcocoa", "qxcb", "qoffscreen"),
    *("qgif", "qjpeg", "qsvg", "qsvgicon", "qwebp"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin", "qxdgdesktopportal"),
}
# Software OpenGL, Qt's translations, and the C runtime that is part of Windows 10.
_UNUSED = re.compile(r"opengl32sw|pyside6qml|PySide6/(Qt/)?translations/|^api-ms-win-|^ucrtbase")

# Libraries import these only if they are there. readline is under the GPL.
UNUSED_MODULES = [
    *("PIL", "hypothesis", "mypy", "pytest", "setuptools", "tkinter", "readline", "curses"),
    *("_hashlib", "PySide6.QtNetwork", "PySide6.QtDBus", "numpy.f2py"),
    *("pygments", "rich", "uvloop", "httptools", "watchfiles", "websockets", "wsproto"),
]

# What a Linux desktop may lack. The rest, such as fontconfig and the C++ runtime, must be the system's own.
LINUX_LIBRARIES = [
    *("libbz2*", "libexpat*", "libffi*", "liblzma*", "libsqlite3*"),
    # The phones use no TLS, but uvicorn does not load without it.
    *("libssl.*", "libcrypto.*"),
    *(f"libxcb-{part}.*" for part in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
]


def is_wanted(destination: str) -> bool:
    """For a file's path inside the build, on any of the three systems."""
    path = destination.replace("\\", "/")
    if plugin := re.search(r"PySide6/(?:Qt/)?plugins/.*/(?:lib)?([^/.]+)[^/]*$", path):
        return plugin[1] in _QT_PLUGINS
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)", path):
        return library[1] in QT_LIBRARIES
    return not _UNUSED.search(path)
