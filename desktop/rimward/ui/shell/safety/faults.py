"""An exception that nothing expected is logged and shown, and play goes on."""

import faulthandler
import logging
import sys
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QWidget

from rimward import __version__
from rimward.errors import Refusal
from rimward.storage.folders import data_folder
from rimward.ui.kit.widgets.messages import current_message, tell

_LARGEST_LOG = 1_000_000
_log = logging.getLogger("rimward")


def log_path() -> Path:
    return data_folder() / "rimward.log"


def start_logging() -> None:
    # A full or read-only disk must not stop the app from starting.
    with suppress(OSError):
        path = log_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        handler = logging.FileHandler(path, encoding="utf-8", errors="backslashreplace")
        handler.setFormatter(logging.Formatter(f"%(asctime)s Rimward {__version__}: %(message)s"))
        _log.addHandler(handler)
        assert handler.stream
        faulthandler.enable(handler.stream)


def log_fault(error: BaseException) -> None:
    _log.error("Unexpected error", exc_info=error)


def show_faults_in(window: QWidget) -> None:
    def hook(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        words = str(error)
        if not isinstance(error, Refusal):
            cause = f"{kind.__name__}: {error}"[:200]
            words = (
                f"Something went wrong ({cause}). Every finished step is saved. Details are in {log_path()}."
            )
        where = QApplication.activeModalWidget() or window
        # A fault in painting comes again with each repaint, the message's own included.
        if current_message(where) != words:
            log_fault(error)
            tell(where, words, refused=True)

    sys.excepthook = hook
