"""Gets a worker ready while the page is idle, so that the first count need not wait for one."""

import asyncio
from contextlib import suppress

import js

from app.browser.page import Page
from app.state.settings import EMBEDDED
from app.workers.jobs import WorkerError

IDLE_SECONDS = 0.3
LEAST_GIGABYTES = 4


async def warm_up(page: Page) -> None:
    with suppress(WorkerError):  # whatever needs these will try again, and say what is wrong
        await page.load_rest()
        await asyncio.sleep(IDLE_SECONDS)
        if _can_afford_it() and not page.session.settings[EMBEDDED]:
            page.pool.warm_up(1)


def _can_afford_it() -> bool:
    """Not on a metered connection, nor on a small device."""
    connection = getattr(js.navigator, "connection", None)
    if getattr(connection, "saveData", False) or getattr(connection, "type", "") == "cellular":
        return False
    if hasattr(js.navigator, "deviceMemory"):
        return bool(js.navigator.deviceMemory >= LEAST_GIGABYTES)
    return bool(js.matchMedia("(pointer: fine)").matches)  # else it may be a phone
