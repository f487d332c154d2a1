"""Chromium as a player's phone, beside the real window.

Playwright blocks, and the window answers only while its event loop runs. So Playwright gets its own thread.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import expect as expecting
from playwright.sync_api import sync_playwright

from tests.helpers.serving import outcome

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    # Imitating one takes longer than drawing without.
    "--disable-gpu",
]
_PATIENCE_MS = 15_000
_thread = ThreadPoolExecutor(1, "browser")


def _there(call, *args, **kwargs):
    given = outcome(_thread.submit(call, *args, **kwargs), 60)
    return Remote(given) if type(given).__module__.startswith("playwright") else given


class Remote:
    """One of Playwright's objects, whose calls are made on its thread while the window goes on."""

    def __init__(self, real):
        self.real = real

    def __getattr__(self, name):
        found = getattr(self.real, name)
        if callable(found):
            return lambda *args, **kwargs: _there(found, *args, **kwargs)
        return _there(lambda: found)


def expect(locator):
    return _there(expecting, locator.real)


@contextmanager
def launched(program):
    expecting.set_options(timeout=_PATIENCE_MS)
    playwright = _there(lambda: sync_playwright().start())
    try:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)
    finally:
        playwright.stop()


# What is wrong with the page as it stands: its width, the size of its targets and the contrast of its text.
_FLAWS = """(width) => {
  const flaws = [], all = (selector) => [...document.querySelectorAll(selector)];
  if (document.documentElement.scrollWidth > width) flaws.push("scrolls sideways");
  for (const each of all("button, input, a")) {
    const box = each.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.99) flaws.push(`small: ${each.textContent}`);
    if (box.right > width + 0.5 && !each.closest(".scrolls")) flaws.push(`cut off: ${each.textContent}`);
    if (!(each.textContent || each.ariaLabel || each.labels.length)) flaws.push(`no name: ${each.outerHTML}`);
  }
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((each) => each / 255)
    .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4))
    .reduce((sum, each, at) => sum + each * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = (each) => {
    const colour = getComputedStyle(each).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(each.parentElement) : colour;
  };
  for (const each of all("body *:not(svg *, noscript)")) {
    if (![...each.childNodes].some((node) => node.data?.trim())) continue;
    const ratio = light(getComputedStyle(each).color) / light(behind(each));
    if (Math.max(ratio, 1 / ratio) < 4.5) flaws.push(`faint: ${each.textContent}`);
  }
  return [...flaws, ...all("[style*=':']").map((each) => `styled: ${each.outerHTML}`)];
}"""


class Browsing:
    """One phone. `errors` has what the page threw, and whatever its security policy had to stop."""

    def __init__(self, browser, link, width=390, theme="dark", **options):
        self.width, self.errors = width, []
        self.context = browser.new_context(
            viewport={"width": width, "height": 740},
            color_scheme=theme,
            is_mobile=True,
            has_touch=True,
            **options,
        )
        self.context.set_default_timeout(_PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda said: "Security Policy" in said.text and self.errors.append(said.text))
        self.page.goto(link)

    def turn_into(self, width, theme):
        self.width = width
        self.page.set_viewport_size({"width": width, "height": 740})
        self.page.emulate_media(color_scheme=theme)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def tap(self, name):
        """Taps, and waits as a player would: for the answer, and too long for a double tap."""
        self.button(name).tap()
        self.page.wait_for_timeout(400)
        self.settle()

    def settle(self):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def turn_to(self, label):
        self.page.get_by_role("navigation").get_by_role("button", name=label).tap()
        self.is_on(label)

    def is_on(self, label):
        expect(self.page.locator("nav [aria-current]")).to_have_text(label)

    def shows(self, words, within="body"):
        expect(self.page.locator(within)).to_contain_text(words)

    def flaws(self):
        return self.page.evaluate(_FLAWS, self.width)
