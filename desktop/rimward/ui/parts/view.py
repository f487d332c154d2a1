"""The base of every widget that shows stored things."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.storage.notice import Notice, Topic
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.parts.context import Context


class View(QWidget):
    """A widget that shows what is stored, and keeps up with it.

    `refresh` runs when one of its `topics` changes, but not while it is hidden or dice are rolling.
    """

    topics: tuple[Topic, ...] = (Topic.CAMPAIGN, Topic.CHARACTERS, Topic.PORTRAITS, Topic.VEHICLES)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.campaign = context.campaign
        self._stale = True
        # The topics that have changed since the last refresh.
        self.noticed: set[str] = set(self.topics)
        context.presenter.changed.connect(self._noticed)
        context.presenter.released.connect(self._catch_up)
        context.game_data_changed.connect(self.refresh_if_shown)
        context.settings.look_changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_if_shown(self) -> None:
        self._stale = not self.isVisible() or self.context.presenter.is_holding
        if not self._stale:
            try:
                self.refresh()
                self.noticed = set()
            except Refusal as refusal:
                tell(self, str(refusal), refused=True)

    def _noticed(self, notice: Notice) -> None:
        if notice.touches(*self.topics):
            self.noticed |= {topic for topic, _ in notice.rows}
            self.refresh_if_shown()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._catch_up()

    def _catch_up(self) -> None:
        if self._stale:
            self.refresh_if_shown()
