"""The Print button in a sheet's header."""

from rimward.ui.characters.section import Section
from rimward.ui.desk import Desk
from rimward.ui.widgets.chip import Chip
from rimward.ui.widgets.layout import row
from rimward.ui.widgets.text import set_tip


class PrintButton(Section):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chip = Chip("Print", on_click=self._ask)
        self.setLayout(row(self._chip))

    def refresh(self) -> None:
        set_tip(self._chip, f"Make a PDF of this {'sheet' if self.character.is_pc else 'stat card'}")

    def _ask(self) -> None:
        from rimward.ui.exporting import ask_sheet

        ask_sheet(self._chip, self.desk, self.character.id)
