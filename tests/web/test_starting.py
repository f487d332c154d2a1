import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from rimward.cli import main
from rimward.operations.characters import edit_character
from rimward.queries.characters import party
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from tests.helpers.serving import request

PROGRAM = [sys.executable, "-m", "rimward"]
WITH_THE_PHONES_OFF = """
import sys
from pathlib import Path
from rimward import app
from rimward.ui.shell.screens import SCREENS

window = app._start(Path(sys.argv[1]))
window.settings.change(animate=False)
window.roll_buttons().roll.click()
for screen in SCREENS:
    window.go(screen)
window.workspace.audience.open_phones().close()
window.close()
print(*sys.modules)
"""


@pytest.fixture
def sample(sample_file):
    return sample_file(GameKey.NARRATIVE, "sample.rimward")


def refusal(*words):
    done = subprocess.run([*PROGRAM, *words], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = (each for each in done.stderr.splitlines() if not each.startswith("This plugin"))
    return line


def test_with_the_phones_off_nothing_of_them_is_loaded(sample):
    loaded = subprocess.check_output([sys.executable, "-c", WITH_THE_PHONES_OFF, sample], text=True).split()
    theirs = ("rimward.web", "rimward.live.phones", "fastapi", "starlette", "uvicorn", "jinja2", "segno")
    assert "rimward.ui.shell.phones.panel" in loaded
    assert not [each for each in loaded if each.startswith(theirs)]


def test_the_window_starts_with_the_phones_on_and_prints_each_link(sample):
    campaign = Campaign(sample)
    edit_character(campaign, party(campaign)[0].id, "name", lambda old: replace(old, name="<b>Brakka</b>"))
    names = [each.name for each in party(campaign)]
    campaign.close()
    command = [*PROGRAM, sample, "--phones", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            links = dict(program.stdout.readline().rstrip("\n").split("\t") for _ in names)
            assert [request(f"{each}/view").json["name"] for each in links.values()] == list(links) == names
        finally:
            program.kill()


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("0.0.0.0:8642", "one private address"),
        ("203.0.113.5:8642", "one private address"),
        ("table:8642", "not an IPv4 address"),
        *((each, "with a port from 0 to 65535") for each in ("", ":8642", "127.0.0.1", "127.0.0.1:65536")),
    ],
)
def test_a_place_that_will_not_do_is_refused_before_the_window_opens(campaign, capsys, place, cause):
    assert main([str(campaign.path), "--phones", place]) == 2
    assert cause in capsys.readouterr().err


def test_a_port_that_is_taken_and_a_campaign_that_is_not_there_to_serve_are_refused(sample, campaign):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "is taken" in refusal(sample, "--phones", f"127.0.0.1:{other.getsockname()[1]}")
    assert "needs a campaign" in refusal("--phones", "127.0.0.1:0")
    assert "open" in refusal(campaign.path, "--phones", "127.0.0.1:0")
