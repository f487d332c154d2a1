"""What every screen is given."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QPixmap
from PySide6.QtWidgets import QWidget

from rimward.live.table import LiveTable
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import portrait
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.record import Attempt
from rimward.rules.games import Game
from rimward.rules.rulebook import Rulebook
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Notice, Topic
from rimward.ui.kit.widgets.drafts import Drafts
from rimward.ui.parts.presenter import Presenter
from rimward.ui.parts.secret_switch import remember_secret, was_left_in_secret
from rimward.ui.parts.settings import Settings

if TYPE_CHECKING:
    from rimward.live.phones.desk import Desk

_PORTRAITS_KEPT = 64


class Context(QObject):
    """An open campaign, and the requests that one screen makes of another."""

    check_wanted = Signal(CheckPlan)
    # The id of a character or of a vehicle.
    sheet_wanted = Signal(str)
    # Opens a `Thing` on its own screen.
    thing_wanted = Signal(object)
    # Turns to the fight if there is one, or else to the Table.
    play_wanted = Signal()
    dice_wanted = Signal(object)
    player_screen_wanted = Signal()
    # Another page, or none, is open beside the Table and the fight.
    beside_changed = Signal()
    # The plans to roll on the Contest screen; with none, it only shows the latest contest.
    contest_wanted = Signal(object)
    # For the dialogs that the window owns: the control to open by, and a character's id.
    print_wanted = Signal(QWidget, str)
    send_wanted = Signal(QWidget, str)
    import_wanted = Signal()
    bestiary_wanted = Signal()
    # The check on offer or the Secret switch has changed.
    offer_changed = Signal()
    # A player answers the check on offer with a talent, so many times.
    offer_taken = Signal(object, int)
    # The phones have been switched on or off, or what waits on them has changed.
    phones_changed = Signal()
    # The computer's copy of the game data has.
    game_data_changed = Signal()

    def __init__(
        self, campaign: Campaign, settings: Settings, parent: QObject, *, for_player: bool = False
    ) -> None:
        super().__init__(parent)
        # In a player's own file, nothing that is the GM's is shown.
        self.for_player = for_player
        self.campaign = campaign
        self.settings = settings
        campaign.in_secret = was_left_in_secret(campaign, settings.now)
        self.drafts = Drafts(self)
        # There while the phones are on.
        self.desk: Desk | None = None
        self.page_beside: str | None = None
        self.live = LiveTable(campaign)
        self.live.offer_changed.add(self.offer_changed.emit)
        self.live.offer_taken.add(self.offer_taken.emit)
        self.presenter = Presenter(self.live, self)
        self.menu_items: dict[str, QAction] = {}
        self._portraits: dict[str, QPixmap | None] = {}
        self.presenter.changed.connect(self._forget_portraits)
        # One write that works is a sign that others will.
        self.presenter.changed.connect(self.drafts.retry_soon)

    @property
    def book(self) -> Rulebook:
        return rulebook(self.campaign)

    @property
    def game(self) -> Game:
        return self.book.game

    def is_asked_for(self, notice: Notice) -> bool:
        """Whether a change is of the user's own doing, so that a screen may turn to it."""
        return not (
            self.drafts.is_retrying or self.live.player_changed_last or notice.touches(Topic.CAMPAIGN)
        )

    def toggle_secret(self) -> None:
        self.live.set_secret(not self.campaign.in_secret)
        remember_secret(self.campaign, self.settings)

    def rolled_ahead(self, attempts: Sequence[Attempt]) -> list[int]:
        """The places of those among the rollers whose dice have landed already, on their phones."""
        return [
            at
            for at, each in enumerate(attempts)
            if self.desk and each.character_id in self.desk.rolled_ahead
        ]

    def set_desk(self, desk: "Desk | None") -> None:
        self.desk = desk
        if desk:
            desk.changed.add(self.phones_changed.emit)
        self.phones_changed.emit()

    def keep_beside(self, page_id: str | None) -> None:
        self.page_beside = page_id
        self.beside_changed.emit()

    def portrait(self, character_id: str) -> QPixmap | None:
        if character_id not in self._portraits:
            if len(self._portraits) >= _PORTRAITS_KEPT:
                del self._portraits[next(iter(self._portraits))]
            picture, image = QPixmap(), portrait(self.campaign, character_id)
            self._portraits[character_id] = picture if image and picture.loadFromData(image) else None
        return self._portraits[character_id]

    def _forget_portraits(self, notice: Notice) -> None:
        for character_id in notice.ids(Topic.PORTRAITS):
            self._portraits.pop(character_id, None)
