import re
from itertools import combinations

import pytest
from PySide6.QtGui import QFontMetricsF

from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.runs import typeset
from tests.helpers.driving import settle


def test_wrapped_rows_keep_their_heights_when_the_scrollbar_comes(qtbot, settings):
    qtbot.addWidget(rows := RunList("Story", lambda each: [each], wrap=True))
    rows.resize(200, 2000)
    rows.set_values(["i " * n for n in range(15, 45)])
    rows.show()
    settle()
    before = rows.verticalScrollBar().isVisible(), [rows.page_height(at) for at in range(30)]
    rows.resize(200, 100)
    settle()
    assert (before[0], rows.verticalScrollBar().isVisible()) == (False, True)
    assert [rows.page_height(at) for at in range(30)] == before[1]


@pytest.mark.parametrize("width", [40, 90, 250])
@pytest.mark.parametrize(
    "text",
    ["Add [BO] to 😀😀 all checks, " * 4, "W" * 60 + " [SE] " + "😀" * 30, "plain\twords " * 12 + "x" * 70],
)
def test_wrapping_loses_nothing_and_overlaps_nothing(settings, text, width):
    page = typeset(tuple(prose_runs(text)), width, True)
    words = list(page.word_places())
    assert "".join(run for run, _ in words if isinstance(run, str)) == re.sub(r"\[\w+\]|\s", "", text)
    assert all(rect.right() <= width and rect.bottom() <= page.size.height() for _, rect in words)
    assert not any(
        one.intersects(other.adjusted(1, 1, -1, -1)) for (_, one), (_, other) in combinations(words, 2)
    )


@pytest.mark.parametrize("word", ["Kessa →", "ကေဆာ", "ཀེ་ས", "كيسا"])
def test_wrapped_words_from_another_font_get_the_height_that_they_are_drawn_at(settings, word):
    ((words, place),) = typeset((f"{word} " * 20,), 90, True).placed
    assert "\n" in words.text
    assert place.height() == QFontMetricsF(words.font).size(0, words.text).height()
