"""The checks that any XML passes before a library reads it."""

import io

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from mazepy.errors import MazeError
from mazepy.formats.limits import MAX_DEPTH
from mazepy.messages import msg


def check_xml(text: str | bytes, most_elements: int) -> None:
    """Refuse XML that is damaged, declares entities, or is too deep or too long."""
    if (text.count("<") if isinstance(text, str) else text.count(b"<")) > 2 * most_elements:
        raise MazeError(
            msg("this file is too large: the limit is {limit:,} elements", limit=most_elements)
        )
    file = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    depth = 0
    try:
        for event, element in iterparse(file, ("start", "end")):
            depth += 1 if event == "start" else -1
            element.clear()
            if depth > MAX_DEPTH:
                break
    except DefusedXmlException:
        raise MazeError(msg("this XML declares entities, which mazepy does not expand")) from None
    except (ParseError, ValueError, LookupError):
        raise MazeError(msg("this XML is damaged or cut off")) from None
    if depth:
        raise MazeError(
            msg("this is nested too deeply: the limit is {limit} levels", limit=MAX_DEPTH)
        )
