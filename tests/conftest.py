import gc
import os
import sys

import pytest
from hypothesis import settings

from rimward.cli import load_window

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Or each worker, and each program that a test starts, would compile all of Rimward again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# As the program does, so that the tests run on what it runs on, and start sooner.
load_window()
gc.set_threshold(200_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")

pytest_plugins = [f"tests.helpers.{each}" for each in ("fixtures", "qt_fixtures", "painting", "systems")]


@pytest.fixture(scope="session")
def qapp_args():
    from rimward.ui.kit.theme.style import STYLE

    return ["rimward", *STYLE]


def pytest_collection_finish():
    """The tests and all that they import live to the end, so garbage collections may pass them over."""
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as some tests wait for a browser or a timer."""
    return (os.cpu_count() or 1) + 1
