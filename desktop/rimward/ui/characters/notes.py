"""The tabs of free text."""

from rimward.rules.characters.character import Character
from rimward.ui.characters.section import Section
from rimward.ui.desk import Desk
from rimward.ui.widgets.fields import TextField
from rimward.ui.widgets.layout import Card, column


class _Page(Section):
    def __init__(self, desk: Desk, name: str, field: str, placeholder: str) -> None:
        super().__init__(desk)
        self._stored_in = field
        what = field.replace("_", " ").replace("gm", "GM")
        self._field = TextField(
            name, lambda text: self.edit(what, merge=True, **{field: text}), placeholder=placeholder
        )
        self.setLayout(column(Card(column(self._field))))

    def refresh(self) -> None:
        self._field.set_value(getattr(self.character, self._stored_in))


class Notes(_Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Notes", "notes", "Looks, manner and debts. What you type is saved as you go.")


class GmNotes(_Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "GM notes", "gm_notes", "For your eyes only. These never leave the campaign.")

    def suits(self, character: Character) -> bool:
        return not self.desk.for_player


class ImportNotes(_Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Import notes", "import_notes", "What an import did not understand.")

    def suits(self, character: Character) -> bool:
        return bool(character.import_notes)
