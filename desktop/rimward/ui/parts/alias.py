"""Asking for the name that the players know an NPC by."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rimward import operations
from rimward.queries.characters import character
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.context import Context

ANOTHER_NAME = "Another name for the players…"


def ask_alias(context: Context, anchor: QWidget, who: str) -> None:
    popover, sheet = Popover(anchor), character(context.campaign, who)
    name = LineField(
        "Name for the players",
        partial(operations.characters.set_alias, context.campaign, who),
        placeholder=sheet.name,
    )
    name.set_value(sheet.alias)
    name.returnPressed.connect(popover.close)
    popover.open(column(heading("What the players see"), name), width=320, focus=name)
