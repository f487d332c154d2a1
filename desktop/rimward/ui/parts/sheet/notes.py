"""The tabs of free text."""

from rimward.ui.kit.widgets.fields import TextField
from rimward.ui.kit.widgets.layout import Card, column
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section


class _Page(Section):
    def __init__(self, context: Context, name: str, field: str, placeholder: str) -> None:
        super().__init__(context)
        self._stored_in = field
        self._what = field.replace("_", " ").replace("gm", "GM")
        self._field = TextField(name, placeholder=placeholder)
        self.setLayout(column(Card(column(self._field))))

    def refresh(self) -> None:
        self._field.show_text(self.owner.field(self._stored_in, self._what))


class Notes(_Page):
    def __init__(self, context: Context) -> None:
        super().__init__(
            context, "Notes", "notes", "Looks, manner and debts. What you type is saved as you go."
        )


class GmNotes(_Page):
    def __init__(self, context: Context) -> None:
        super().__init__(
            context, "GM notes", "gm_notes", "For your eyes only. These never leave the campaign."
        )


class ImportNotes(_Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Import notes", "import_notes", "What an import did not understand.")
