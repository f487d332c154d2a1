from PySide6.QtGui import QTextDocument

from rimward.rules.rolling.dice import Die, Symbol
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.runs import Glyph
from rimward.ui.kit.widgets.text import as_tip


def test_markup_is_drawn_in_prose_and_in_tooltips_where_the_rest_stays_text(qapp):
    text = "<b>Add</b> [SE], :boost: and [Threat] to a [Hard] check"
    marks = [each.mark for each in prose_runs(text) if isinstance(each, Glyph)]
    assert marks == [Die.SETBACK, Die.BOOST, Symbol.THREAT, *[Die.DIFFICULTY] * 3]
    (tip := QTextDocument()).setHtml(as_tip(text))
    assert tip.toPlainText() == "<b>Add</b> \ufffc, \ufffc and \ufffc to a Hard \ufffc\ufffc\ufffc check"
