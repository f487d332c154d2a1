"""One folder build for Windows, macOS and Linux. PyInstaller supplies the names that are not imported."""

import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

from icon import write_icon
from identity import BUNDLE_ID, NAME, ROOT, VERSION, info_plist
from notices import notices
from pruning import LINUX_LIBRARIES, UNUSED_MODULES, is_wanted

work, source, resources = Path(workpath), ROOT / "desktop", ROOT / "resources"

analysis = Analysis(
    [str(ROOT / "packaging/start.py")],
    pathex=[str(source)],
    # Every module, since some are imported by name.
    hiddenimports=[
        ".".join(each.relative_to(source).with_suffix("").parts)
        for each in sorted(source.glob("rimward/**/[!_]*.py"))
    ],
    datas=[
        (str(each), str("rimward_resources" / each.parent.relative_to(resources)))
        for each in resources.rglob("*.*")
        if each.suffix != ".pyc"
    ],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(LINUX_LIBRARIES)
files = [each for each in analysis.binaries + analysis.datas if is_wanted(each[0])]

notice = work / "third-party-notices.txt"
notice.write_text(notices(each[1] for each in files + analysis.pure + analysis.scripts), encoding="utf-8")
files.append((notice.name, str(notice), "DATA"))

modules = PYZ(analysis.pure)


def program(name, **options):
    # A folder name of our own, so that installing beside other programs overwrites nothing of theirs.
    return EXE(
        modules,
        analysis.scripts,
        name=name,
        exclude_binaries=True,
        contents_directory="rimward-files",
        upx=False,
        **options,
    )


if sys.platform == "win32":
    from windows.version import version_info

    look = {"icon": str(write_icon(work / "rimward.ico")), "version": version_info()}
    console = program("console", **look)
    # File names ignore case, so the two differ by their endings. A terminal tries .com before .exe.
    files.append(("rimward.com", console.name, "EXECUTABLE"))
    COLLECT(program(NAME, console=False, **look), files, name=NAME)
elif sys.platform == "darwin":
    BUNDLE(
        COLLECT(program(NAME, console=False), files, name=NAME),
        name=f"{NAME}.app",
        icon=str(write_icon(work / "rimward.icns")),
        bundle_identifier=BUNDLE_ID,
        version=VERSION,
        info_plist=info_plist(),
    )
else:
    COLLECT(program("rimward"), files, name="rimward")
