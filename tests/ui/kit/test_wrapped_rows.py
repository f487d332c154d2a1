from rimward.ui.kit.widgets.lists import RunList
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
