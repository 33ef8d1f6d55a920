"""Moved to app.browser.importing."""

from app.browser.importing.opening import Opening

__all__ = ["Opening"]
