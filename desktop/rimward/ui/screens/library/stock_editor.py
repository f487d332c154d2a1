"""Editing a stock adversary's sheet, without taking it out of the bestiary."""

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.character import Character
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.sheet import Sheet

_HINT = "This is the bestiary's original. Changes reach the copies that you make from now on."


def edit_stock(anchor: QWidget, context: Context, entry: Character) -> None:
    dialog, sheet = Dialog(anchor, f"{entry.name}, in the bestiary"), Sheet(context)
    done = Chip("Done", on_click=dialog.accept, look=Look.PRIMARY)
    dialog.set_main_button(done)
    dialog.setLayout(column((sheet, 1), row((Label(_HINT, ink="quiet"), 1), done), margin=12))
    dialog.finished.connect(lambda: commit_typing(dialog))
    # A click on a skill sets a check up on the Table, which the dialog would cover.
    context.check_wanted.connect(dialog.accept)
    sheet.show_character(entry.id)
    dialog.resize(anchor.window().size().boundedTo(dialog.screen().availableSize()) * 0.92)
    dialog.open()
    done.setFocus()
