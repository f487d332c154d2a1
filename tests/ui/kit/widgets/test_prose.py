from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel

from rimward.ui.kit.widgets.prose import line_runs
from rimward.ui.kit.widgets.runs import Glyph, Words, quiet, typeset
from rimward.ui.kit.widgets.text import Label


def test_a_line_that_is_too_long_keeps_its_start_and_loses_its_end(qapp):
    line = (
        "Soak +1 · Melee defence 1 · Adds [Boost][Boost] against cold; removes [Setback] "
        + "in a storm " * 20
    )
    for width in range(200, 900, 37):
        page = typeset(tuple(line_runs(line, wraps=False)), width)
        words = [run.text for run, _ in page.placed if isinstance(run, Words)]
        assert words[0].startswith("Soak +1 · Melee")
        assert ["…" in each for each in words] == [*[False] * (len(words) - 1), True]
        assert page.size.width() <= width


def test_dice_markup_is_drawn_in_any_words(qapp):
    for wrap in (True, False):
        placed = typeset(("Mod", quiet("Adds [BO]\nor :threat: [Light]")), 400, wrap).placed
        read = [run.tip if isinstance(run, Glyph) else run.text for run, _ in placed]
        assert read == ["Mod", "Adds", "Boost", "or", "Threat", "[Light]"]


def test_a_label_draws_dice_and_keeps_html_as_text(qapp):
    label, page = Label(text := "<b>Adds</b> [SE]", wrap=True), QTextDocument()
    page.setHtml(QLabel.text(label))
    assert (label.text(), page.toPlainText()) == (text, "<b>Adds</b> \ufffc")
