import pytest
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

from rimward.ui.kit.theme.narrowing import ROOM, SAMPLE, narrow


@pytest.mark.parametrize("bold", [False, True])
def test_a_font_is_narrowed_only_if_it_is_too_wide(qapp, bold):
    usual = {"DejaVu Sans", "Noto Sans", "Verdana", "Segoe UI", "Helvetica Neue"}
    families = usual & set(QFontDatabase.families())
    assert families
    for family in families:
        font = QFont(family)
        font.setPixelSize(13)
        font.setBold(bold)
        before = QFontMetricsF(font).horizontalAdvance(SAMPLE)
        narrow(font)
        after = QFontMetricsF(font).horizontalAdvance(SAMPLE)
        assert after == before if before <= ROOM[bold] else 0.9 * ROOM[bold] < after <= ROOM[bold], family
