"""Mazes out of the page."""

import mazepy
from mazepy.formats import EXTENSIONS, render
from tests.helpers import tower


def test_every_format_downloads_as_the_package_writes_it(tab):
    for extension, name in EXTENSIONS.items():
        tab["save"].click()
        tab["format"].select_option(extension)
        tab["with-answer"].set_checked(name == "svg")
        with tab.page.expect_download() as download:
            tab["download"].click()
        assert download.value.suggested_filename == f"maze-50x9{extension}"
        data = download.value.path().read_bytes()
        if name == "png":  # zlib's output varies by build
            assert mazepy.read(data).maze == tower()
        else:
            assert data == render(mazepy.solve(tower()) if name == "svg" else tower(), name).data
