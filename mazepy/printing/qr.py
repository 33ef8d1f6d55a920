"""A link as a QR code."""

import re
from typing import NamedTuple

_MASK = 2  # any of the eight is valid, and trying them all takes ten times as long
_LONGEST = 1100  # bytes; more would not fit on a sheet in squares that a phone can read


class Code(NamedTuple):
    side: int  # in squares
    path: str  # SVG path data for the dark ones


def qr_code(link: str) -> Code | None:
    """Return the link's code, or None if there is no link or it is too long."""
    data = link.encode()
    if not 0 < len(data) <= _LONGEST:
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
