"""`selftest --size` refuses what is no size, before it opens a window."""

import pytest

from rimward.cli import main


@pytest.mark.parametrize(
    ("size", "complaint"),
    [("wide", "such as 1090x560"), ("800x600", "at least 1090x560"), ("99999x560", "at most 8192")],
)
def test_a_bad_size_is_named(qapp, capsys, size, complaint):
    assert main(["selftest", "--size", size]) == 2
    assert complaint in capsys.readouterr().err
