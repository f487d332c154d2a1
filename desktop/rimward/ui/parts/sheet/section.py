"""The base of every part of a sheet."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.belongings import Belonging, SheetList, save_belonging
from rimward.operations.characters import edit_character
from rimward.queries.characters import find_character
from rimward.queries.checks import ready_check
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.rolling.pool import Pool
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner


class Section(QWidget):
    """A part of a sheet, which shows and edits one character.

    Its fields get their texts from `owner`, so typing cannot land on another sheet.
    """

    # For a tab: it has turned to another page, and the character as its chosen purchase would leave them.
    turned = Signal()
    previewed = Signal(object)
    # For a tab: whether the bands shrink to one line for it in a low window.
    needs_height = False
    character: Character

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.campaign = context.campaign

    def set_character(self, character: Character) -> None:
        self.character = character
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    @property
    def wants_room(self) -> bool:
        """Whether the bands shrink to one line for it, if it is a tab."""
        return False

    def came_forward(self) -> None:
        """Follows a click on its title, if it is a tab."""

    def edit(self, what: str, *, merge: bool = False, **changes: Any) -> None:
        edit_character(
            self.campaign, self.character.id, what, lambda old: replace(old, **changes), merge=merge
        )

    @property
    def owner(self) -> Owner[Character]:
        campaign, who = self.campaign, self.character.id
        return Owner(
            self.context.drafts,
            who,
            self.character.name,
            self.character,
            lambda: find_character(campaign, who),
            lambda new, what: edit_character(campaign, who, what, lambda _: new, merge=True),
        )

    def owner_of(self, sheet_list: SheetList, entry: Belonging) -> Owner[Any]:
        campaign, who = self.campaign, self.character.id
        return replace(
            self.owner.entry(sheet_list, entry),
            store=lambda new, _: save_belonging(campaign, who, sheet_list, new),
        )

    def pool_of(self, plan: CheckPlan) -> Pool | None:
        """The pool of a check, or None if modifiers make it too large.

        The sheet must still show, so that they can be mended.
        """
        try:
            return ready_check(self.campaign, plan).pools[0].pool
        except Refusal:
            return None

    def start_check(self, skill: str | None, characteristic: str | None = None) -> None:
        commit_typing(self.window())
        approach = Approach(self.character.id, skill, characteristic)
        self.context.check_wanted.emit(CheckPlan(approach, self.context.game.usual_difficulty))


MakeSection: TypeAlias = Callable[[Context], Section]
