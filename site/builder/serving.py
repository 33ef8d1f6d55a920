"""A static host on loopback, to try a build on."""

import contextlib
import http.server
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from builder.tools import BuildError


class Handler(http.server.SimpleHTTPRequestHandler):
    """Serves files quietly, with types that do not depend on the Windows registry."""

    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a cancelled worker drops its downloads
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(folder: Path, port: int) -> None:
    handler = partial(Handler, directory=str(folder))
    try:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise BuildError(f"cannot serve on port {port} ({error}); pick one with --port") from None
    print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl-C stops the server)", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
