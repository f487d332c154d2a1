from PySide6.QtCore import QTimer

from rimward.queries.characters import party
from rimward.queries.log import latest
from rimward.ui.kit.tray.tray import Tray
from tests.browser.browsing import expect
from tests.helpers.driving import click
from tests.helpers.serving import until
from tests.journeys.test_phones import ask

PIXELS = "(tray) => [tray.getBoundingClientRect().toJSON(), tray.toDataURL()]"


def roll_button(phone):
    return phone.page.get_by_role("button", name="Roll", exact=True)


def test_a_double_tap_rolls_once_and_the_dice_lie_where_they_landed(browse, served, window, settings, dice):
    settings.change(animate=True)
    phone = browse(served.link("Kessa"))
    phone.page.evaluate("() => { navigator.vibrate = () => { window.buzzed = true; }; }")
    phone.turn_to("Skills")
    ask(window)
    phone.shows("Hard Astrogation", "#spoken")
    assert phone.page.evaluate("window.buzzed")
    expect(phone.page.get_by_role("img", name="2 Proficiency dice, 1 Ability die, 3 Diff")).to_be_visible()
    sent = []
    phone.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    dice.load("yygppp", "ss aa s - f -")
    roll_button(phone).evaluate("(roll) => { roll.click(); roll.click(); }")
    until(lambda: window.context.live.results.is_holding)
    # The laptop's dice stay in the air for as long as this takes.
    trays = [tray for tray in window.findChildren(Tray) if tray.isVisible()]
    for timer in (each for tray in trays for each in tray.findChildren(QTimer)):
        timer.stop()
    expect(tumbling := phone.page.get_by_role("img", name="The dice are rolling")).to_be_visible()
    phone.page.wait_for_timeout(1500)
    landed = tumbling.evaluate(PIXELS)
    assert "Hard Astrogation" in (text := phone.page.inner_text("main")) and "2 Advantage" not in text
    for tray in trays:
        tray.skip()
    phone.shows("2 Success · 2 Advantage")
    assert phone.page.get_by_role("img", name="Proficiency: 2 Success; Prof").evaluate(PIXELS) == landed
    phone.shows("Astrogation. Success", "#spoken")
    assert len(sent) == len(latest(window.campaign, 9)) == 1 and not phone.flaws()


def test_real_dice_and_a_suggestion_outlast_new_views(browse, served, window):
    ask(window)
    phone, who = browse(served.link("Kessa"), 360, "light"), served.who("Kessa")
    # The second tap falls on a key of the pad, which has taken the button's place.
    phone.button("I rolled real dice").dblclick(position={"x": 40, "y": 40})
    phone.shows("Nothing yet")
    phone.page.wait_for_timeout(400)
    phone.button("Add Success").dblclick()
    phone.button("Add Advantage").tap()
    phone.tap("Spend Destiny")
    expect(phone.button("Spend Destiny")).to_have_attribute("aria-pressed", "true")
    assert not phone.flaws()
    phone.tap("Send")
    phone.shows("2 Success · 1 Advantage")

    phone.button("Suggest something").tap()
    phone.page.keyboard.type("A short")
    field = phone.page.get_by_role("textbox")
    top = field.bounding_box()["y"]
    served.desk.whisper(who, "You know the guard.")
    phone.shows("You know the guard.")
    expect(phone.button("Now: something waits")).to_be_visible()
    assert abs(field.bounding_box()["y"] - top) < 1
    phone.page.keyboard.type("cut\n")
    phone.shows("Waiting for the GM")
    assert [each.words for each in served.desk.wishes] == ["A shortcut"]


def test_a_d20_is_entered_as_a_number(browse, serve, d20_window):
    phone = browse(serve(d20_window).link(party(d20_window.campaign)[0].name), 360)
    phone.turn_to("Skills")
    phone.page.locator(".row").first.tap()
    phone.is_on("Now")
    phone.page.wait_for_timeout(400)
    phone.button("I rolled real dice").tap()
    phone.page.keyboard.type("99\n")
    expect(phone.page.locator("form [role=alert]")).not_to_be_empty()
    phone.settle()
    expect(field := phone.page.get_by_role("textbox")).to_have_value("99")
    assert not phone.flaws() and not latest(d20_window.campaign, 1)
    field.fill("17")
    field.press("Enter")
    expect(field).to_have_count(0)
    assert latest(d20_window.campaign, 1)[0].record


def test_an_answer_to_a_withdrawn_question_is_refused_kindly(browse, served, window):
    ask(window)
    phone = browse(served.link("Kessa"))
    phone.shows("Hard Astrogation")
    held = []
    phone.page.route("**/press", lambda route: held.append(route))
    roll_button(phone).tap()
    phone.page.wait_for_timeout(100)
    click(served.table.waiting, "Withdraw")
    phone.page.unroute("**/press")
    phone.shows("withdrawn or settled", "#toast")
    expect(roll_button(phone)).to_have_count(0)
    assert not latest(window.campaign, 1)
