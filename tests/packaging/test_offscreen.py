import sys

import pytest

from rimward.ui.kit.theme.offscreen import name_a_real_font


@pytest.mark.parametrize(("system", "family"), [("darwin", "Helvetica Neue"), ("win32", "Segoe UI")])
def test_offscreen_text_has_a_font_that_the_system_has(qapp, monkeypatch, system, family):
    if qapp.platformName() != "offscreen":
        pytest.skip("A screen brings its own font")
    usual = qapp.font()
    try:
        with monkeypatch.context() as elsewhere:
            elsewhere.setattr(sys, "platform", system)
            name_a_real_font()
        assert qapp.font().families() == [family]
    finally:
        qapp.setFont(usual)
