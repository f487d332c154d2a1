import errno
import os

import pytest

from rimward.errors import Refusal
from rimward.exchange.writing import write_file


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "sheet.pdf"
    write_file(path, b"first")
    write_file(path, b"second")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match=r"sheet\.pdf: no space left"):
        write_file(path, b"third")
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"sheet.pdf": b"second"}
