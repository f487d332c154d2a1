import shutil

import pytest

from tests.browser.browsing import Browsing, launched
from tests.helpers.serving import serve, served  # noqa: F401


@pytest.fixture(scope="package")
def browser(qapp):
    if not (program := shutil.which("chromium")):
        pytest.skip("The phones' page is tested in Chromium, and there is no `chromium` on the PATH.")
    with launched(program) as started:
        yield started


@pytest.fixture
def browse(browser):
    """`browse(link, width, theme)` opens a link on a phone of its own."""
    phones = []

    def opened(*args, **options):
        phones.append(Browsing(browser, *args, **options))
        return phones[-1]

    yield opened
    for each in phones:
        each.context.close()
    assert not [error for each in phones for error in each.errors]
