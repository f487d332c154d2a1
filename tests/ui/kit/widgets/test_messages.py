from rimward.ui.kit.widgets.messages import Message, tell


def test_the_first_message_has_room_for_its_text(window):
    tell(window, "The first thing said")
    message = window.findChild(Message)
    assert message.contentsRect().height() >= message.fontMetrics().height()
