"""Where a user's files live. RIMWARD_HOME moves all of it into one folder, as for a portable copy."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder for settings and whatever else the app keeps for itself."""
    return Path(os.environ.get("RIMWARD_HOME") or platformdirs.user_data_path("Rimward", appauthor=False))


def campaigns_folder() -> Path:
    home = os.environ.get("RIMWARD_HOME")
    return Path(home, "Campaigns") if home else platformdirs.user_documents_path() / "Rimward"
