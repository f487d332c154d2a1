"""The dialogs for closing a campaign whose file no longer holds it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.text import Label
from rimward.ui.shell.safety.copying import ask_save_copy


def ask_where_to_rescue(
    window: QWidget, campaign: Campaign, trouble: str, close_anyway: Callable[[], object]
) -> None:
    """Holds up the closing of a campaign that is in no file, and for which no usual folder has room."""
    dialog = Dialog(window, "Not saved")

    def close() -> None:
        dialog.accept()
        close_anyway()

    def save() -> None:
        if ask_save_copy(dialog, campaign):
            close()

    words = (
        f"{campaign.path.name} no longer holds what is open, and no rescued file could be written. {trouble}"
    )
    agree = Chip("Save a copy…", on_click=save, look=Look.PRIMARY)
    stay = Chip("Keep the campaign open", on_click=dialog.reject)
    _ask(
        dialog, "The campaign is not saved", words, Chip("Close without saving", on_click=close), stay, agree
    )


def say_before_quitting(window: QWidget, words: str) -> None:
    """Says where a campaign was rescued to, which a closed window could not, and then closes the window."""
    dialog = Dialog(window, "Rescued")
    dialog.finished.connect(window.close)
    _ask(dialog, "Nothing is lost", words, Chip("Quit", on_click=dialog.accept, look=Look.PRIMARY))


def _ask(dialog: Dialog, title: str, words: str, *buttons: Chip) -> None:
    parts = Label(title, size=17, bold=True), Label(words, wrap=True), row(STRETCH, *buttons)
    dialog.setLayout(column(*parts, gap=12, margin=20))
    dialog.setFixedWidth(560)
    dialog.open()
    buttons[-1].setFocus()
