import os
import shutil
import subprocess
import sys

import pytest
from identity import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="runs Linux's shell tools")
CREDENTIALS = {"APPLE_ID": "id", "APPLE_TEAM_ID": "team", "APPLE_APP_PASSWORD": "word"}


def run(*command, **environment):
    environment = {"PATH": os.environ["PATH"], **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("script", sorted(ROOT.glob("packaging/**/*.sh")), ids=lambda path: path.name)
def test_the_script_parses(script):
    assert run("bash", "-n", script).returncode == 0


@pytest.fixture
def disk_image(tmp_path):
    """Runs the script with stand-ins for Apple's tools, which print how they were called."""
    for tool in ("codesign", "hdiutil", "xcrun"):
        (tmp_path / tool).write_text(f'#!/bin/sh\necho {tool} "$@"\n')
        (tmp_path / tool).chmod(0o755)
    app = tmp_path / "Rimward.app"
    (app / "Contents/Frameworks/QtCore.framework").mkdir(parents=True)
    script, path = ROOT / "packaging/macos/disk-image.sh", f"{tmp_path}:{os.environ['PATH']}"
    return lambda **environment: run(script, app, "out.dmg", PATH=path, **environment)


def test_without_credentials_the_app_is_signed_ad_hoc(disk_image):
    parts, app, verify, image = disk_image().stdout.splitlines()
    assert parts.startswith("codesign --force --sign - /") and parts.endswith("QtCore.framework")
    assert app.startswith("codesign --force --sign - --deep")
    assert verify.startswith("codesign --verify") and image.startswith("hdiutil create")


def test_with_credentials_the_app_is_hardened_and_the_image_notarized(disk_image):
    calls = disk_image(MACOS_SIGNING_IDENTITY="Studio", **CREDENTIALS).stdout.splitlines()
    assert all("--sign Studio --timestamp --options runtime" in each for each in calls[:2])
    assert calls[-2].startswith("xcrun notarytool submit out.dmg --wait")
    assert calls[-1] == "xcrun stapler staple out.dmg"


def test_half_of_the_credentials_are_refused_before_anything_is_signed(disk_image):
    done = disk_image(MACOS_SIGNING_IDENTITY="Studio")
    assert (done.returncode, done.stdout) == (1, "")
    assert "APPLE_ID" in done.stderr


def test_the_menu_entry_names_this_copy_and_can_be_removed(tmp_path):
    copy = shutil.copytree(ROOT / "packaging/linux", tmp_path / "My games")
    shutil.copy(ROOT / "resources/icons/rimward.svg", copy)
    entry = tmp_path / ".local/share/applications/rimward.desktop"
    run(copy / "add-to-menu.sh", HOME=tmp_path)
    assert f'Exec="{copy}/rimward" %f' in entry.read_text().splitlines()
    run(copy / "add-to-menu.sh", "--remove", HOME=tmp_path)
    assert not entry.exists()
