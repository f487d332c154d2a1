"""The base of each card of the rules editor."""

from dataclasses import replace
from typing import Any

from rimward.operations.campaigns import change_rules
from rimward.rules.text import counted
from rimward.ui.kit.widgets.layout import Card
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.parts.context import Context

NAMES_TOLD = 6


class Panel(Card):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context

    def refresh(self) -> None:
        raise NotImplementedError

    def change(self, step: str, **changes: Any) -> None:
        """Stores changes to the rules as one undo step, and says whose level that raised."""
        raised = change_rules(self.context.campaign, replace(self.context.book, **changes), step)
        if more := len(raised[NAMES_TOLD:]):
            raised[NAMES_TOLD:] = [f"Levels also rose for {counted(more, 'other character')}."]
        if raised:
            tell(self.window(), "\n".join(raised))
