"""What each system is told about the app. Run as a script, it prints the version."""

from pathlib import Path
from runpy import run_path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
NAME = "Rimward"
VERSION: str = run_path(str(ROOT / "desktop/rimward/__init__.py"))["__version__"]
BUNDLE_ID = "app.rimward.Rimward"


class Document(NamedTuple):
    extension: str
    kind: str

    @property
    def title(self) -> str:
        return f"{NAME} {self.kind}"

    @property
    def type_id(self) -> str:
        return f"{BUNDLE_ID}.{self.kind}"


DOCUMENTS = (Document("rimward", "campaign"), Document("rimchar", "character"))


def info_plist() -> dict[str, object]:
    return {
        "CFBundleVersion": VERSION,
        "LSMinimumSystemVersion": "12.0",
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "Rimward serves your players' sheets and dice to their phones.",
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": each.title,
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "rimward.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [each.type_id],
            }
            for each in DOCUMENTS
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": each.type_id,
                "UTTypeDescription": each.title,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": [each.extension]},
            }
            for each in DOCUMENTS
        ],
    }


if __name__ == "__main__":
    print(VERSION)
