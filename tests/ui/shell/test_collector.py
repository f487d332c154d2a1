import gc
import time
import weakref
from functools import partial

from PySide6.QtCore import QObject

from rimward.ui.shell.collector import IdleCollector


class Ring:
    def __init__(self):
        self.next = self


def test_old_garbage_is_collected_when_idle_and_not_while_busy(qapp, request):
    request.addfinalizer(partial(gc.set_threshold, *gc.get_threshold()))
    collector = IdleCollector(owner := QObject())
    assert collector.parent() is owner
    gone = weakref.ref(ring := Ring())
    for _ in range(10):
        gc.collect(1)
    del ring
    busy_until = time.thread_time() + 0.02
    while time.thread_time() < busy_until:
        pass
    collector.look()
    assert gone()
    collector.look()
    assert not gone()
