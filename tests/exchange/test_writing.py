import errno
import os
import sys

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


@pytest.mark.skipif(sys.platform != "win32", reason="Other systems replace a file that is open")
def test_a_file_that_another_program_has_open_is_refused_and_stays(tmp_path):
    write_file(path := tmp_path / "sheet.pdf", b"first")
    with path.open("rb"), pytest.raises(Refusal, match="open in another program"):
        write_file(path, b"second")
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"sheet.pdf": b"first"}
