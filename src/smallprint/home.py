"""Where the user's data lives."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    chosen = os.environ.get("SMALLPRINT_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("smallprint")
