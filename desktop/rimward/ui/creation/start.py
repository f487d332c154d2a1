"""Opening the guide of a game."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rimward.operations.advancement import today
from rimward.operations.characters import add_character, unused_name
from rimward.queries.library import library_talents
from rimward.rules.games import GameKey
from rimward.ui.creation.d20 import D20Guide
from rimward.ui.creation.guide import Commission, Guide
from rimward.ui.creation.narrative import NarrativeGuide
from rimward.ui.desk import Desk

_GUIDES: dict[GameKey, Callable[[QWidget, Commission], Guide]] = {
    GameKey.NARRATIVE: NarrativeGuide,
    GameKey.D20: D20Guide,
}


def open_guide(parent: QWidget, commission: Commission) -> None:
    _GUIDES[commission.book.game_key](parent, commission)


def guide_into_campaign(parent: QWidget, desk: Desk) -> None:
    campaign = desk.campaign
    commission = Commission(
        desk.book,
        library_talents(campaign),
        today(campaign),
        lambda made: desk.sheet_wanted.emit(add_character(campaign, made).id),
        unused_name(campaign, "New character"),
    )
    open_guide(parent, commission)
