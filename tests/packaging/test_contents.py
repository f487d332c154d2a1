import plistlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from identity import DOCUMENTS, ROOT, info_plist
from notices import notices
from pruning import QT_LIBRARIES, UNUSED_MODULES, is_wanted
from windows.installer import removals

from rimward import __version__
from rimward.storage.file import CHARACTER_SUFFIX, SUFFIX


def test_finder_is_told_the_version_and_both_kinds_of_file():
    plist = plistlib.loads(plistlib.dumps(info_plist()))
    endings = {
        each["UTTypeIdentifier"]: each["UTTypeTagSpecification"]["public.filename-extension"]
        for each in plist["UTExportedTypeDeclarations"]
    }
    opened = [endings[each["LSItemContentTypes"][0]] for each in plist["CFBundleDocumentTypes"]]
    assert opened == [[SUFFIX[1:]], [CHARACTER_SUFFIX[1:]]]
    assert plist["CFBundleVersion"] == __version__
    assert "phones" in plist["NSLocalNetworkUsageDescription"]


def test_linux_is_told_of_the_same_kinds_of_file():
    types, entry = (
        (ROOT / "packaging/linux" / name).read_text() for name in ("rimward.xml", "rimward.desktop")
    )
    assert re.findall(r'pattern="\*\.(\w+)"', types) == [each.extension for each in DOCUMENTS]
    assert all(f"{name};" in entry for name in re.findall(r'mime-type type="(.+)"', types))


def test_every_part_of_qt_that_the_app_imports_is_kept():
    source = "".join(each.read_text(encoding="utf-8") for each in ROOT.glob("desktop/**/*.py"))
    assert {"Core"} <= set(re.findall(r"PySide6\.Qt(\w+)", source)) <= QT_LIBRARIES


def test_the_phones_server_loads_without_what_a_build_leaves_out():
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({UNUSED_MODULES})); import rimward.web.server, segno"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        (r"PySide6\Qt6Widgets.dll", True),
        (r"PySide6\plugins\platforms\qwindows.dll", True),
        (r"PySide6\plugins\platforminputcontexts\qtvirtualkeyboardplugin.dll", False),
        (r"PySide6\Qt6QuickTimeline.dll", False),
        (r"PySide6\opengl32sw.dll", False),
        ("PySide6/Qt/lib/libQt6WaylandCompositor.so.6", False),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtVirtualKeyboard.framework/Resources", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("QtQml", False),
        ("rimward_resources/games/d20.json", True),
    ],
)
def test_only_the_listed_parts_of_qt_are_kept(path, wanted):
    assert is_wanted(path) is wanted


def test_the_notices_are_those_of_what_is_in_the_build():
    text = notices([numpy.__file__])
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert "Python Software Foundation" in text
    assert "NumPy Developers" in text
    assert "\nhypothesis " not in text


def test_the_notices_hold_the_licences_of_what_is_within_qt():
    text = notices(["PySide6/Qt/lib/libicuuc.so.73"])
    for words in ("The FreeType Project LICENSE", "PNG Reference Library License", "ICU 1.8.1 to ICU 57.1"):
        assert words in text
    assert "ICU 1.8.1" not in notices([])


def test_a_licence_that_debian_only_names_is_added():
    if not (library := next(Path("/usr/lib").glob("*/libssl.so.3"), None)) or not shutil.which("dpkg-query"):
        pytest.skip("needs Debian's OpenSSL")
    assert "=\n/usr/share/common-licenses/Apache-2.0\n=" in notices([str(library)])


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path: Path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/$TEMP.dll").touch()
    assert list(removals(tmp_path)) == [r'Delete "$INSTDIR\parts\$$TEMP.dll"', r'RMDir "$INSTDIR\parts"']
