"""What befalls a campaign's file: other computers, failing disks, permissions and flipped bits."""

import ctypes
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from rimward.storage.campaign import Campaign

moves_an_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nothing delete, rename or replace an open SQLite file"
)
needs_a_read_only_folder = pytest.mark.skipif(
    sys.platform == "win32", reason="On Windows, chmod does nothing to a folder"
)
_CAPABILITIES_VERSION_3, _OVERRIDE_PERMISSIONS = 0x20080522, 1 << 1


def from_another_computer(path, change):
    """The bytes of the file once `change` has been made to a copy of it."""
    with TemporaryDirectory() as folder:
        with Campaign(copy := Path(shutil.copy(path, folder))) as other:
            change(other)
        return copy.read_bytes()


def overwrite(path, data):
    with path.open("r+b") as stream:
        stream.write(data)
        stream.truncate()


def replace_by_rename(path, data):
    (arriving := path.with_name("arriving.tmp")).write_bytes(data)
    arriving.replace(path)


ARRIVALS = [overwrite, pytest.param(replace_by_rename, marks=moves_an_open_file)]


def rescued_beside(path):
    return sorted(path.parent.glob(f"{path.stem} (rescued *.rimward"))


def flip_a_bit(path, inside, word):
    """Flips the lowest bit of the first letter of `word`, in each stored value that has `inside`."""
    data = bytearray(path.read_bytes())
    assert inside in data
    at = -1
    while (at := data.find(inside, at + 1)) >= 0:
        data[data.index(word, at)] ^= 1
    overwrite(path, data)


def fail_writes(campaign, failing=True):
    """Has SQLite refuse every write, as on a disk that has gone read-only, or mends that."""
    campaign.file.opened.database.execute(f"PRAGMA query_only = {int(failing)}")


@contextmanager
def read_only(path):
    """Makes a file or folder read-only for a while, for root too."""
    mode = path.stat().st_mode
    path.chmod(mode & ~0o222)
    try:
        with _bound_by_permissions():
            yield
    finally:
        path.chmod(mode)


@contextmanager
def _bound_by_permissions():
    """Has this thread do without root's right to ignore permissions."""
    if sys.platform == "win32" or os.geteuid() != 0:
        yield
        return
    if sys.platform != "linux":
        pytest.skip("root ignores permissions")
    libc, header = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION_3, 0)
    usual = (ctypes.c_uint32 * 6)()
    assert libc.capget(header, usual) == 0
    fewer = (ctypes.c_uint32 * 6)(usual[0] & ~_OVERRIDE_PERMISSIONS, *usual[1:])
    assert libc.capset(header, fewer) == 0
    try:
        yield
    finally:
        assert libc.capset(header, usual) == 0
