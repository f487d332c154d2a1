"""The Print button in a sheet's header."""

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section


class PrintButton(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._chip = Chip("Print", on_click=self._ask)
        self.setLayout(row(self._chip))

    def refresh(self) -> None:
        set_tip(self._chip, f"Make a PDF of this {'sheet' if self.character.is_pc else 'stat card'}")

    def _ask(self) -> None:
        self.context.print_wanted.emit(self._chip, self.character.id)
