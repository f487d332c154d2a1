from dataclasses import replace
from importlib.resources import files

from rimward.operations.characters import edit_character, set_portrait
from rimward.operations.damage import hurt
from rimward.operations.pages import add_page, add_picture, share_page, write_page
from rimward.rules.characters.item import Item
from tests.browser.browsing import expect
from tests.journeys.test_phones import ask

MARKUP = "<img src=x onerror=alert(1)><b>Kessa</b> &amp; " + "W" * 24
PICTURE = files("rimward_resources") / "samples/the-long-debt/Tonight/Bay Nine.png"
PAGE = f"""# Bay Nine
The dock is **dark**, and {"very" * 30} long.

> Read this aloud.

- One
  - Two

| {" | ".join(["Consignment"] * 7)} |
|{"---|" * 7}
|{" crates |" * 7}

![The bay](<Bay.png>)
"""


def furnish(campaign, who):
    """A name and gear that look like markup, a portrait, and a page with something of every kind."""
    edit_character(campaign, who, "name", lambda old: replace(old, name=MARKUP, items=(Item(MARKUP),)))
    set_portrait(campaign, who, PICTURE.read_bytes())
    page = add_page(campaign, "Bay Nine again")
    add_picture(campaign, page.id, "Bay.png", PICTURE.read_bytes())
    write_page(campaign, page.id, PAGE)
    share_page(campaign, page.id, True)


def test_every_tab_fits_and_can_be_read_and_tapped(browse, served, window):
    who, link = served.who("Kessa"), served.link("Kessa")
    ask(window)
    furnish(window.campaign, who)
    phone = browse(link)

    def looks_right():
        for width, theme in ((360, "light"), (390, "dark")):
            phone.turn_into(width, theme)
            assert not phone.flaws()

    expect(phone.page.locator("header h1")).to_have_text(MARKUP)
    for tab in ("Now", "Skills", "Gear", "Talents", "Log"):
        phone.turn_to(tab)
        looks_right()
    phone.tap("Pages")
    phone.tap("Bay Nine again")
    expect(phone.page.get_by_role("columnheader")).to_have_count(7)
    expect(phone.page.get_by_alt_text("The bay")).not_to_have_js_property("naturalWidth", 0)
    phone.button("Enlarge The bay").tap()
    looks_right()
    assert phone.page.locator("img").count() == 2


def test_a_new_view_keeps_the_scroll_and_a_call_does_not_interrupt_typing(browse, served, window):
    phone, who = browse(served.link("Kessa"), 360), served.who("Kessa")
    phone.turn_to("Skills")
    phone.page.evaluate("scrollTo(0, 500)")
    hurt(window.campaign, who, 4)
    phone.shows("Wounds 7/")
    assert phone.page.evaluate("scrollY") == 500

    phone.page.get_by_role("searchbox").tap()
    phone.page.keyboard.type("PILO")
    expect(phone.page.locator(".row")).to_have_count(2)
    ask(window)
    expect(phone.button("Now: something waits")).to_be_visible()
    phone.page.keyboard.type("ting spa")
    expect(phone.page.locator(".row")).to_have_count(1)
    phone.shows("Piloting (Space)", ".row")
    phone.is_on("Skills")
