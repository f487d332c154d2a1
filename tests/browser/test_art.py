import re

import pytest

from tests.browser.window_art import FOLDER, WRITTEN

_NUMBER = re.compile(r"(?<![#\w])-?\d+(?:\.\d+)?|(?<=[MLC])-?[\d.]+")


@pytest.mark.parametrize("name", WRITTEN)
def test_the_page_has_the_windows_colours_symbols_and_dice(qapp, name):
    kept, now = (FOLDER / name).read_text(encoding="utf-8"), WRITTEN[name]()
    advice = "Run `python -m tests.browser.window_art`."
    assert _NUMBER.split(kept) == _NUMBER.split(now), advice
    # Processors round the last place differently.
    numbers = [[float(each) for each in _NUMBER.findall(text)] for text in (kept, now)]
    assert numbers[0] == pytest.approx(numbers[1], abs=0.0015), advice


def test_the_page_is_small_and_sets_no_markup():
    files = [each.read_bytes() for each in FOLDER.iterdir()]
    assert sum(map(len, files)) < 150_000
    assert not [each for each in files if re.search(rb"(inner|outer|Adjacent)HTML|document\.write", each)]
