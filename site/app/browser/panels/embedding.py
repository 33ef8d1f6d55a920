"""The snippet that puts the board in another site's page, and the way back from there."""

from html import escape

from app.browser import device, dom
from app.browser.location import site_address
from app.browser.page import Page, Panel
from app.state.address import Address, address_of
from app.state.settings import EMBEDDED
from app.words import worded
from mazepy.errors import MazeError
from mazepy.messages import msg

WIDTH, HEIGHT = 700, 450


class Embedding(Panel):
    def __init__(self, page: Page) -> None:
        self._session = page.session
        page.on_click("embed", self._show)
        page.on_click("embed-copy", lambda: page.tasks.run("link", msg("Copying…"), self._copy))

    def render(self) -> None:
        dom.put("snippet", value=self._session.fields.get("snippet", ""))
        if self._session.settings[EMBEDDED] and not self._session.clock.playing:
            dom.put("full-page", href=_url(self._address(embedded=False)))

    def _address(self, *, embedded: bool) -> Address:
        settings = self._session.shared_settings.for_others().changed(EMBEDDED, embedded)
        return address_of(self._session.own_drawing.maze, settings)

    def _show(self) -> None:
        dom.by_id("save-dialog").close()
        if (address := self._address(embedded=True)).hidden:
            raise MazeError(msg("this maze is too large for a link, so it cannot be embedded"))
        title = escape(worded(msg("A maze")))
        self._session.fields["snippet"] = (
            f'<iframe src="{escape(_url(address))}" width="{WIDTH}" height="{HEIGHT}" '
            f'title="{title}" loading="lazy" '
            'style="max-width: 100%; border: 0"></iframe>'
        )
        dom.by_id("embed-dialog").showModal()

    async def _copy(self) -> None:
        if await device.copy_text(self._session.fields["snippet"]):
            dom.by_id("embed-dialog").close()
            self._session.tell_briefly(msg("Copied. Paste it into your page’s HTML."))
        else:
            dom.by_id("snippet").select()


def _url(address: Address) -> str:
    return f"{site_address()}#{address.whole}"
