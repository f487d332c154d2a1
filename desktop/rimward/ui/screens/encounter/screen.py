"""The Encounter screen: the fight if there is one, and otherwise the prepared encounters."""

from rimward.queries.encounters import running_encounter
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.layout import column
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.encounter.fight import Fight
from rimward.ui.screens.encounter.preparation import Preparation
from rimward.ui.screens.encounter.spoils import SpoilsOffer


class EncounterScreen(View):
    topics = (Topic.ENCOUNTERS,)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.preparation, self.fight = Preparation(context), Fight(context, self._done)
        self.spoils = SpoilsOffer(context)
        self.setLayout(column(self.spoils, (self.preparation, 1), (self.fight, 1), gap=0))
        self.fight.hide()

    @property
    def buttons(self) -> RollButtons | None:
        return self.fight.buttons

    def refresh(self) -> None:
        if running := running_encounter(self.campaign):
            self.fight.ended = None
        self.spoils.setVisible(not running)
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
