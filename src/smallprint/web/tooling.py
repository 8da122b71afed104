"""Django settings for mypy and `make migrations`, which need no database."""

from smallprint.store.opening import COMMON_SETTINGS
from smallprint.web.settings import WEB_SETTINGS

globals().update(COMMON_SETTINGS | WEB_SETTINGS, SECRET_KEY="never used to serve")
