"""Opening the guide of a game."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rimward.operations.advancement import today
from rimward.operations.characters import add_character, unused_name
from rimward.queries.library import catalogue
from rimward.rules.games import GameKey
from rimward.ui.parts.context import Context
from rimward.ui.parts.creation.d20 import D20Guide
from rimward.ui.parts.creation.guide import Guide, GuideOptions
from rimward.ui.parts.creation.narrative import NarrativeGuide

_GUIDES: dict[GameKey, Callable[[QWidget, GuideOptions], Guide]] = {
    GameKey.NARRATIVE: NarrativeGuide,
    GameKey.D20: D20Guide,
}


def open_guide(parent: QWidget, guide_options: GuideOptions) -> None:
    _GUIDES[guide_options.book.game_key](parent, guide_options)


def guide_into_campaign(parent: QWidget, context: Context) -> None:
    campaign = context.campaign
    guide_options = GuideOptions(
        context.book,
        catalogue(campaign),
        today(campaign),
        lambda made: context.sheet_wanted.emit(add_character(campaign, made).id),
        unused_name(campaign, "New character"),
    )
    open_guide(parent, guide_options)
