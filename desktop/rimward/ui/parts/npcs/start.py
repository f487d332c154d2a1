"""Opening the popovers. Their code is imported late, to keep the start quick."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, row
from rimward.ui.parts.context import Context


def quick_npc(over: QWidget, context: Context) -> None:
    from rimward.ui.parts.npcs.quick import QuickNpc

    commit_typing(over)
    QuickNpc(over, context)


def paste_stat_block(over: QWidget, context: Context) -> None:
    from rimward.ui.parts.npcs.pasting import PasteStatBlock

    commit_typing(over)
    PasteStatBlock(over, context)


def npc_buttons(screen: QWidget, context: Context) -> QHBoxLayout:
    """A button for each popover, which opens over the screen."""
    quick = Chip("Quick NPC…", on_click=lambda: quick_npc(screen, context), tip="From a tier and a few words")
    paste = Chip(
        "Paste…",
        on_click=lambda: paste_stat_block(screen, context),
        name="Paste a stat block",
        tip="Paste a stat block from a PDF, or type one",
    )
    return row(quick, paste, STRETCH)
