"""Django settings for mypy and `make migrations`, which need no database."""

from smallprint.store.opening import COMMON_SETTINGS

globals().update(COMMON_SETTINGS)
