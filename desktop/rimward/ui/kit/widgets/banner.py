"""A strip across the window, for what stays true until it is dealt with."""

from collections.abc import Callable, Mapping

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Repeater, row
from rimward.ui.kit.widgets.surface import Strip
from rimward.ui.kit.widgets.text import Label


class Banner(Strip):
    def __init__(self, name: str) -> None:
        super().__init__("raised", "accent", head=2)
        self.setAccessibleName(name)
        self._words, buttons = Label(wrap=True), row(gap=6)
        layout = row((self._words, 1), buttons, gap=16)
        layout.setContentsMargins(16, 6, 12, 6)
        self.setLayout(layout)
        self._buttons = Repeater(buttons, lambda _: Chip())
        self.hide()

    def say(self, words: str, buttons: Mapping[str, Callable[[], object]], *, urgent: bool) -> None:
        self._words.setText(words)
        self.setAccessibleDescription(words)
        self.edge = "bad" if urgent else "accent"
        self.update()
        for chip, (label, on_click) in self._buttons.pair(list(buttons.items())):
            chip.set_runs(label)
            chip.on_click = on_click
        self.show()
