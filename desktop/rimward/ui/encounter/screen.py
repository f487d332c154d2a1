"""The Encounter screen: the fight if there is one, and otherwise the prepared encounters."""

from rimward.queries.encounters import running_encounter
from rimward.storage.notice import Topic
from rimward.ui.check.pool_row import RollButtons
from rimward.ui.desk import Desk, View
from rimward.ui.encounter.fight import Fight
from rimward.ui.encounter.preparation import Preparation
from rimward.ui.widgets.layout import column


class EncounterScreen(View):
    topics = (Topic.ENCOUNTERS,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.preparation, self.fight = Preparation(desk), Fight(desk, self._done)
        self.setLayout(column(self.preparation, self.fight))
        self.fight.hide()

    @property
    def buttons(self) -> RollButtons | None:
        return self.fight.buttons

    def refresh(self) -> None:
        if running := running_encounter(self.campaign):
            self.fight.ended = None
        fighting = bool(running or self.fight.ended)
        shown, other = (self.fight, self.preparation) if fighting else (self.preparation, self.fight)
        self.setFocusProxy(shown)
        if shown.isHidden():
            other.hide()
            shown.show()
            shown.setFocus()

    def _done(self) -> None:
        self.fight.ended = None
        self.refresh()
