"""A link as a QR code."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

_MASK = 2  # any of the eight is valid, and trying them all takes ten times as long
_LONGEST = 1100  # bytes; more would not fit on a sheet in squares that a phone can read


class Code(NamedTuple):
    side: int  # in squares
    path: str  # SVG path data for the dark ones


def leads_elsewhere(link: str) -> bool:
    """Tell whether a link names another computer than the one that opens it, as a phone needs."""
    try:
        parts = urlsplit(link if "//" in link or link.startswith("file:") else f"//{link}")
    except ValueError:
        return False
    host = (parts.hostname or "").removesuffix(".")
    if parts.scheme == "file" or not host or host.rpartition(".")[2] == "localhost":
        return False
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:  # it is a name
        return True
    return not (address.is_loopback or address.is_unspecified)


def qr_code(link: str) -> Code | None:
    """Return the link's code, or None if it is too long or a phone could not open it."""
    data = link.encode()
    if len(data) > _LONGEST or not leads_elsewhere(link):
        return None
    from qrcodegen import QrCode, QrSegment  # type: ignore[import-untyped]

    code = QrCode.encode_segments([QrSegment.make_bytes(data)], QrCode.Ecc.LOW, mask=_MASK)
    side = code.get_size()
    rows = (bytes(code.get_module(x, y) for x in range(side)) for y in range(side))
    path = "".join(
        f"M{first} {y}H{end}v1H{first}z"
        for y, row in enumerate(rows)
        for first, end in map(re.Match.span, re.finditer(b"\1+", row))
    )
    return Code(side, path)
