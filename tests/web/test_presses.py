from rimward.queries.log import latest
from rimward.ui.shell.screens import TABLE
from tests.helpers.driving import click
from tests.helpers.phones import Phone
from tests.helpers.serving import Events, fetch, outcome, send_press, until


def ask_kessa(served):
    """Gives the key of her Roll button."""
    click(served.window.go(TABLE).party, "Kessa")
    click(served.window, "Ask")
    return Phone(served.hub, "Kessa").key("Roll")


def rolls(served):
    return len(latest(served.window.campaign, 99))


def test_a_phone_hears_of_the_question_reads_it_and_rolls(served):
    link = served.link("Kessa")
    events = Events(link)
    key = ask_kessa(served)
    until(lambda: events.names.count("changed") > 1)
    assert key in fetch(f"{link}/view?tab=now").body.decode()
    assert outcome(send_press(link, key)).status == 200
    assert rolls(served) == 1
