import json
import shlex

import pytest

from rimward.cli import main


class Shell:
    def __init__(self, capsys):
        self.capsys = capsys

    def text(self, line):
        status = main(shlex.split(line))
        out, err = self.capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    def json(self, line):
        return json.loads(self.text(f"{line} --json"))

    def complaint(self, line):
        status = main(shlex.split(line))
        out, err = self.capsys.readouterr()
        assert (status, out, len(err.splitlines())) == (2, "", 1)
        assert len(err) < 500
        return err


@pytest.fixture
def shell(capsys):
    return Shell(capsys)
