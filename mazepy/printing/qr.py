"""A link as a QR code."""

import re

_MASK = 2  # any of the eight is valid, and trying them all takes ten times as long
_LONGEST = 2953  # bytes; no QR code holds more


def qr_svg(link: str, module: float, largest: float) -> str:
    """Draw the code with squares `module` mm wide; or return "" if it is over `largest` mm."""
    from qrcodegen import QrCode, QrSegment  # type: ignore[import-untyped]

    data = link.encode()
    if not 0 < len(data) <= _LONGEST:
        return ""
    code = QrCode.encode_segments([QrSegment.make_bytes(data)], QrCode.Ecc.LOW, mask=_MASK)
    size = code.get_size()
    if size * module > largest:
        return ""
    rows = (bytes(code.get_module(x, y) for x in range(size)) for y in range(size))
    path = "".join(
        f"M{first} {y}H{end}v1H{first}z"
        for y, row in enumerate(rows)
        for first, end in map(re.Match.span, re.finditer(b"\1+", row))
    )
    side = f"{size * module:.1f}mm"
    return (
        f'<svg class="qr" viewBox="0 0 {size} {size}" width="{side}" height="{side}" '
        f'aria-hidden="true"><path d="{path}" fill="#000"/></svg>'
    )
