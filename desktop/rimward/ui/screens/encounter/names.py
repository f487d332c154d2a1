"""Names that give up whole words when they lack room."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from rimward.ui.kit.widgets.text import Label, font, set_tip


def fitting(forms: Sequence[str], width: int, size: int) -> str:
    """The longest of a name's forms that fits in bold type, or else the last."""
    metrics = QFontMetrics(font(size, bold=True))
    return next((each for each in forms if metrics.horizontalAdvance(each) <= width), forms[-1])


class NameLabel(Label):
    def __init__(self) -> None:
        super().__init__(bold=True)
        self._forms: Sequence[str] = ("",)
        # Copies differ only in the number at the end.
        self.elide = Qt.TextElideMode.ElideMiddle
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_name(self, forms: Sequence[str]) -> None:
        self._forms = forms
        set_tip(self, forms[0])
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setText(fitting(self._forms, self.width(), self.font().pixelSize()))
