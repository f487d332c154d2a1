from rimward.operations.damage import hurt
from rimward.queries.characters import character
from tests.browser.browsing import Remote, expect

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def wound(served):
    """Gives Kessa a wound, and gives the words by which her phone shows it."""
    campaign, who = served.window.campaign, served.who("Kessa")
    hurt(campaign, who, 1)
    return f"Wounds {character(campaign, who).wounds}/"


def wait_for(phone, condition):
    """Playwright calls its listeners only while it is being called."""
    for _ in range(500):
        if condition():
            return
        phone.page.wait_for_timeout(30)
    raise AssertionError("waited in vain")


def test_a_phone_comes_back_by_itself_until_its_link_is_revoked(browse, served):
    phone = browse(served.link("Kessa"))
    touch = phone.page.locator("#touch")
    phone.turn_to("Gear")

    phone.context.set_offline(True)
    phone.shows("Out of touch")
    assert not phone.flaws()
    now = wound(served)
    phone.context.set_offline(False)
    phone.shows(now)
    expect(touch).to_be_empty()

    phone.page.evaluate(HIDE, True)
    wait_for(phone, lambda: not served.serving.connected)
    now = wound(served)
    phone.page.evaluate(HIDE, False)
    phone.shows(now)

    phone.page.reload()
    phone.is_on("Gear")

    port = served.serving.server.port
    served.switch.switch_off()
    phone.shows("switched the phones off")
    serving = served.switch.switch_on_at("127.0.0.1", port)
    expect(touch).to_be_empty()

    serving.revoke(served.who("Kessa"))
    phone.shows("This link does not work, or no longer does")
    assert "Kessa" not in phone.page.content() and not phone.flaws()
    phone.page.reload()
    phone.shows("Ask the GM for your link")
    assert not phone.flaws()


def test_a_stream_that_falls_silent_is_replaced(browse, served):
    phone = browse("about:blank")
    phone.page.clock.install()
    phone.page.route("**/events", lambda route: None, times=1)
    phone.page.goto(served.link("Kessa"))
    phone.shows("Reaching the table")
    phone.page.clock.fast_forward(5000)
    phone.shows("Kessa Varn")
    expect(phone.page.locator("#touch")).to_be_empty()
    phone.shows(wound(served))


def test_each_tap_on_a_gauge_counts_once_though_an_answer_is_lost(browse, served, window):
    phone, who, ids = browse(served.link("Kessa")), served.who("Kessa"), []
    before = character(window.campaign, who).wounds

    def lose_the_first(route):
        answer = route.fetch()
        route.fulfill(response=answer) if ids else route.abort()
        ids.append(route.request.post_data_json["id"])

    phone.page.route("**/press", lose_the_first)
    phone.button("Wounds: one more").click(click_count=3)
    wait_for(phone, lambda: len(ids) == 4)
    assert ids[0] == ids[1] and len(set(ids)) == 3
    assert character(window.campaign, who).wounds == before + 3


def test_a_late_view_does_not_replace_a_newer_one(browse, served):
    phone, late = browse(served.link("Kessa")), []
    phone.is_on("Now")
    phone.page.route("**/view?tab=now", lambda route: late.append((route, route.fetch())), times=1)
    wound(served)
    wait_for(phone, lambda: late)
    now = wound(served)
    phone.turn_to("Gear")
    Remote(late[0][0]).fulfill(response=late[0][1])
    phone.page.wait_for_timeout(200)
    assert now in phone.page.inner_text("header") and phone.page.inner_text("[aria-current]") == "Gear"
