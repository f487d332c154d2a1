from PySide6.QtWidgets import QWidget

from rimward.operations.log import add_note, set_note
from rimward.ui.kit.widgets.layout import Flow, boxed, column
from rimward.ui.parts.log.panel import LogPanel
from tests.helpers.driving import click_row, settle


def test_a_row_of_the_log_is_measured_again_when_it_is_rewritten_opened_or_widened(show, campaign):
    note = add_note(campaign, "Short")
    panel = show(LogPanel, campaign)

    def height():
        settle()
        return panel.list.visualRect(panel.list.model().index(0, 0)).height()

    short = height()
    set_note(campaign, note.id, "A long story. " * 40)
    rewritten = height()
    click_row(panel.list, "A long story")
    opened = height()
    panel.setFixedWidth(900)
    assert short < rewritten < opened > height()


def test_a_flow_follows_its_widgets_as_they_grow_and_hide(qtbot):
    parts = [QWidget(), QWidget()]
    for part in parts:
        part.setFixedSize(40, 10)
    flow = Flow(*parts, gap=0)
    qtbot.addWidget(window := boxed(column(flow)))
    window.show()
    assert flow.heightForWidth(100) == 10
    parts[1].setFixedWidth(70)
    settle()
    assert flow.heightForWidth(100) == 20
    parts[1].hide()
    settle()
    assert flow.heightForWidth(100) == 10
