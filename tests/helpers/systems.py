"""What Qt needs to draw text offscreen on Windows and macOS."""

import os
import sys
from pathlib import Path

import pytest

from rimward.ui.kit.theme.offscreen import name_a_real_font

if sys.platform == "win32":
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(scope="session")
def qapp(qapp):
    name_a_real_font()
    return qapp
