"""The base of each card of the rules editor."""

from dataclasses import replace
from typing import Any

from rimward.operations.campaigns import change_rules
from rimward.rules.text import counted
from rimward.ui.desk import Desk
from rimward.ui.widgets.layout import Card
from rimward.ui.widgets.messages import tell

NAMES_TOLD = 6


class Panel(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def refresh(self) -> None:
        raise NotImplementedError

    def change(self, step: str, **changes: Any) -> None:
        """One undo step. Says whose level it raised."""
        raised = change_rules(self.desk.campaign, replace(self.desk.book, **changes), step)
        if more := len(raised[NAMES_TOLD:]):
            raised[NAMES_TOLD:] = [f"Levels also rose for {counted(more, 'other character')}."]
        if raised:
            tell(self.window(), "\n".join(raised))
