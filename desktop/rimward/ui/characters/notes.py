"""The Notes tab."""

from rimward.ui.characters.section import Section
from rimward.ui.desk import Desk
from rimward.ui.widgets.fields import TextField
from rimward.ui.widgets.layout import Card, column


class Notes(Section):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._field = TextField(
            "Notes",
            lambda text: self.edit("notes", merge=True, notes=text),
            placeholder="Looks, manner, debts and secrets. What you type is saved as you go.",
        )
        self.setLayout(column(Card(column(self._field))))

    def refresh(self) -> None:
        self._field.set_value(self.character.notes)
