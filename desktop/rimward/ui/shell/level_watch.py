"""Says what a new level opens, whatever raised it: XP, a received file, an import or a click."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from rimward.queries.characters import party
from rimward.rules.characters.levels import group_level_words
from rimward.storage.notice import Notice, Topic
from rimward.ui.kit.widgets.messages import current_message, tell
from rimward.ui.parts.context import Context


class LevelWatch(QObject):
    def __init__(self, context: Context, window: QWidget) -> None:
        super().__init__(context)
        self._context, self._window = context, window
        self._levels = {each.id: each.level for each in party(context.campaign)}
        context.presenter.changed.connect(self._noticed)

    def _noticed(self, notice: Notice) -> None:
        if not notice.touches(Topic.CHARACTERS):
            return
        book, pcs, old = self._context.book, party(self._context.campaign), self._levels
        self._levels = {each.id: each.level for each in pcs}
        raised = [each for each in pcs if book.gated and each.level > old.get(each.id, each.level)]
        if words := group_level_words(book, [(each, old[each.id]) for each in raised]):
            # After whatever the cause has to say for itself.
            QTimer.singleShot(0, self, partial(self._say, words))

    def _say(self, words: str) -> None:
        said = current_message(self._window)
        if words not in said:
            tell(self._window, f"{said}\n{words}".strip())
