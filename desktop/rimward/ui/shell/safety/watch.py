"""Watches the open campaign's file and its unsaved text, and says what is amiss along the window's foot."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from rimward.rules.text import counted
from rimward.ui.kit.widgets.banner import Banner
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.messages import keep_messages_above, tell
from rimward.ui.kit.widgets.popover import close_popovers
from rimward.ui.parts.context import Context

_POLL_MS = 1_000


class Watch(QWidget):
    # The campaign has gone on in another file.
    moved = Signal()
    # A file to open in place of the campaign.
    file_wanted = Signal(Path)

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._file = context, context.campaign.file
        self._about_file, self._about_text = Banner("The campaign's file"), Banner("Unsaved text")
        self.setLayout(column(self._about_file, self._about_text, gap=0))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.poll)
        self._timer.start(_POLL_MS)
        # A rescue is named until it is dismissed, even if the file is reloaded again meanwhile.
        self._rescued: Path | None = None
        self._file.on_news = self._heard
        context.drafts.changed.connect(self._show_drafts)
        context.drafts.saved_late.connect(self._say_saved)
        self._show_file()

    def poll(self) -> None:
        # A dialog counts on the campaign staying as it is. Its own write will find the change.
        if not QApplication.activeModalWidget() and not self._context.presenter.is_holding:
            self._file.poll()

    def stop(self) -> None:
        self._timer.stop()
        self._file.on_news = lambda: None
        keep_messages_above(self.window(), 0)
        self.hide()
        self.deleteLater()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        keep_messages_above(self.window(), self.height())

    def _heard(self) -> None:
        news = self._file.news
        if not (news and news.is_stranded):
            self._context.drafts.retry_soon()
        if news and not news.is_stranded:
            # A popover may hold values from before the reload. Later, as this may be within its own click.
            QTimer.singleShot(0, self, close_popovers)
            if not news.rescued and self._rescued:
                tell(self.window(), news.words)
                return
        self._show_file()

    def _show_file(self) -> None:
        news, name = self._file.news, self._file.path.name
        self._rescued = None
        if news and news.is_stranded:
            carry_on = "Carry on in the renamed file" if news.renamed else "Carry on in a copy"
            words = f"{news.words} Nothing can be changed until the file is back, or you carry on in another."
            self._about_file.say(words, {carry_on: self._carry_on}, urgent=True)
        elif news:
            buttons: dict[str, Callable[[], object]] = {}
            if rescued := news.rescued:
                self._rescued = rescued
                buttons["Open what was here"] = lambda: self.file_wanted.emit(rescued)
            self._about_file.say(news.words, buttons | {"Dismiss": self._dismiss}, urgent=False)
        elif not self._file.opened.is_writable:
            words = f"{name} is open for reading only, as the file or its folder is read-only."
            self._about_file.say(words, {"Carry on in a copy": self._carry_on}, urgent=False)
        else:
            self._about_file.hide()

    def _dismiss(self) -> None:
        self._file.news = None
        self._show_file()

    def _carry_on(self) -> None:
        try:
            self._file.carry_on_elsewhere()
        finally:
            self.moved.emit()
        tell(self.window(), f"Carrying on in {self._file.path}.")

    def _show_drafts(self) -> None:
        if not (drafts := list(self._context.drafts)):
            self._about_text.hide()
            return
        more = f", and {counted(len(drafts) - 1, 'other text')}" if drafts[1:] else ""
        words = f"Not saved yet, but kept: “{drafts[0].of.title}”{more}. {drafts[0].why}"
        self._about_text.say(words, {"Review…": self._review}, urgent=True)

    def _say_saved(self, title: str) -> None:
        tell(self.window(), f"Saved “{title}”.")

    def _review(self) -> None:
        from rimward.ui.shell.safety.unsaved import review_drafts

        self._context.drafts.retry()
        if list(self._context.drafts):
            review_drafts(self, self._context)
