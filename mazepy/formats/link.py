"""Share links: a maze and the page's settings, in a URL fragment.

    #m1.ROWSxCOLS.START.GOAL.FLAGS.CELLS[/name=value...]/crc=CHECKSUM
    #m2.ROWSxCOLS.START.GOAL.TILING.DOORS[/name=value...]/crc=CHECKSUM

Version 1 holds a grid of blocks, and version 2 a maze of rooms over a tiling.
The checksum comes last and covers all the rest, so a link that was cut off anywhere is refused.
"""

import binascii
import re
import reprlib
import zlib
from collections.abc import Mapping
from math import isfinite
from numbers import Integral
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import Maze, check_size, has_terrain
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze, check_any_maze
from mazepy.rooms.tiling import adjacency
from mazepy.rooms.tilings import stored_tiling

VERSION, ROOMS_VERSION = 1, 2
LONGEST_PRACTICAL = 16_000  # browsers take far more, but mail and chat programs do not
MAX_LENGTH = 12_000_000  # a 4096 x 4096 maze of random terrain takes under 11 million
LONGEST_TEXT = 100_000  # characters of code, or of a task
TEXT_SETTINGS = ("code", "task", "convention", "files")  # any text, so they are packed
_MOST_SETTINGS = 63

_OPENING = re.compile(r"(?:(?:[a-zA-Z][a-zA-Z0-9+.-]*://[^\s#]*|[\w./-]*)#)?m[0-9]{1,4}\.")
_FRAGMENT = r"#m[0-9]++\.[0-9]++x[0-9]++\."
_AFTER_ANY_BASE = re.compile(rf'[^\s#"]*+{_FRAGMENT}')
_IN_A_SENTENCE = re.compile(rf"[^\n#{{]*+{_FRAGMENT}.*+\s*+\Z")
_WORDS_AFTER = re.compile(r"(?<=/crc=[0-9a-f]{8})[^\w\n].*+\s*+\Z")
_WEB_ADDRESS = re.compile(r"https?://\S*\Z")
_MAZE = re.compile(
    r"m[12]\.([0-9]{1,9})x([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})\.([a-z]{1,20})\.([A-Za-z0-9_-]+)"
)
_ROOMS_OPENING = re.compile(rf"m{ROOMS_VERSION}\.[0-9]")
_FLAGS = re.compile(r"[bt]z?d?")
_SETTING = re.compile(r"([a-z]{1,20})=([A-Za-z0-9_.-]{1,600000})")
_TO_DIGITS = {"b": bytes.maketrans(bytes(range(2)), b"01")}
_TO_DIGITS["t"] = bytes.maketrans(bytes(range(10)), b"0123456789")
_FROM_DIGITS = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))
_TO_URL, _FROM_URL = bytes.maketrans(b"+/", b"-_"), bytes.maketrans(b"-_", b"+/")
_PUNCTUATION = ".,;:!?)]>\"'"  # of the sentence around a link
_DAMAGED = msg("this link is damaged or cut off; ask for it again and copy all of it")


class Shared(NamedTuple):
    """What a link holds. The settings mean something only to the page."""

    maze: AnyMaze
    settings: dict[str, str]


def link(
    maze: AnyMaze, base: str = "", *, settings: Mapping[str, str | float | bool] | None = None
) -> str:
    """Return the share link of `maze` on the site at `base`; with no base, just the fragment.

    `settings` are the page's, such as {"view": "meet", "step": 4}. Give "code" and "task" as text.
    """
    check_any_maze(maze)
    if not isinstance(base, str):
        kind = type(base).__name__
        raise MazeError(msg("a link's base is the site's address as text, not {kind}", kind=kind))
    settings = {} if settings is None else settings
    if not isinstance(settings, Mapping) or len(settings) > _MOST_SETTINGS:
        problem = msg("a link's settings are a dict of up to {most} entries", most=_MOST_SETTINGS)
        raise MazeError(problem)
    spelt = {name: _spelt(name, value) for name, value in settings.items()}
    return f"{base.partition('#')[0]}#{seal(encode_maze(maze), spelt)}"


def _spelt(name: str, value: Any) -> str:
    text = ""
    if getattr(value, "shape", None) == ():  # a NumPy scalar, told without importing NumPy
        value = value.item()
    if name in TEXT_SETTINGS:
        text = pack_text(value) if isinstance(value, str) and len(value) <= LONGEST_TEXT else ""
    elif isinstance(value, str | Integral):
        text = value if isinstance(value, str) else str(int(value))
    elif isinstance(value, float) and isfinite(value):
        text = repr(float(value)).removesuffix(".0")
    if name == "crc" or not isinstance(name, str) or not _SETTING.fullmatch(f"{name}={text}"):
        problem = msg(
            "a link cannot hold the setting {name}={value}: a name is lower-case letters, and a "
            "value is letters, digits, '.', '-' and '_', or for code and task any {most:,} "
            "characters",
            name=reprlib.repr(name),
            value=reprlib.repr(value),
            most=LONGEST_TEXT,
        )
        raise MazeError(problem)
    return text


def pack_text(text: str) -> str:
    return _base64(zlib.compress(text.encode(errors="replace"), 9, wbits=-15))


def unpack_text(packed: str) -> str | None:
    """Return None for what `pack_text` cannot have written. Never inflate far past the limit."""
    inflater = zlib.decompressobj(wbits=-15)
    try:
        text = inflater.decompress(_from_base64(packed), 4 * LONGEST_TEXT + 1).decode()
    except (ValueError, zlib.error):
        return None
    return text if inflater.eof and len(text) <= LONGEST_TEXT else None


def is_link(text: str) -> bool:
    """Tell whether `text` is meant as a link, even a damaged one."""
    opening = text.lstrip()[:4096].lstrip("<(\"'")
    if _WEB_ADDRESS.match(opening.rstrip()) or _AFTER_ANY_BASE.match(opening):
        return True
    if _IN_A_SENTENCE.match(opening):
        return True
    match = _OPENING.match(opening)
    return match is not None and ("#" in match[0] or _MAZE.match(opening) is not None)


def encode_maze(maze: AnyMaze) -> str:
    """Write the maze's part of a fragment. For a large maze this is the slow part."""
    start, goal = (row * maze.cols + col for row, col in (maze.start, maze.goal))
    frame = f"{maze.rows}x{maze.cols}.{start}.{goal}"
    if isinstance(maze, RoomMaze):
        return f"m{ROOMS_VERSION}.{frame}.{maze.tiling.name}.{_base64(_packed_rooms(maze))}"
    kind = "t" if has_terrain(maze) else "b"
    digits = maze.cells.translate(_TO_DIGITS[kind])
    if kind == "t":
        packed = binascii.unhexlify(digits + b"0" * (len(digits) % 2))
    else:
        packed = (int(digits, 2) << -len(digits) % 8).to_bytes((len(digits) + 7) // 8)
    if len(deflated := _deflated(packed)) < len(packed):
        packed, kind = deflated, kind + "z"
    flags = f"{kind}d" if maze.diagonal else kind
    return f"m{VERSION}.{frame}.{flags}.{_base64(packed)}"


def _packed_rooms(maze: RoomMaze) -> bytes:
    """Deflate the cells, then the doors. A door is kept only in the earlier of its two rooms."""
    kinds, ways = adjacency(maze.tiling)
    onward = [sum(1 << way.side for way in each if way.stride > 0) for each in ways]
    doors = bytes(doors & onward[kind] for doors, kind in zip(maze.doors, kinds, strict=True))
    return _deflated(maze.cells + doors)


def _deflated(data: bytes) -> bytes:
    return zlib.compress(data, 9 if len(data) < 20_000 else 1, wbits=-15)


def seal(encoded_maze: str, settings: Mapping[str, str]) -> str:
    """Finish a fragment: add the settings, then the checksum."""
    body = "/".join([encoded_maze, *(f"{name}={value}" for name, value in settings.items())])
    return f"{body}/crc={_checksum(body)}"


def decode(text: str) -> Shared:
    """Read a link or a bare fragment, even after a mail program has wrapped or escaped it."""
    if len(text) > MAX_LENGTH:
        raise MazeError(
            msg("this link is too long: the limit is {most:,} characters", most=MAX_LENGTH)
        )
    fragment = text.rpartition("#")[2]
    if after := _WORDS_AFTER.match(fragment, fragment.find("/crc=") + len("/crc=12345678")):
        fragment = fragment[: after.start()]
    fragment = "".join(fragment.split()).rstrip(_PUNCTUATION)
    fragment = fragment.replace("%2F", "/").replace("%3D", "=")
    version = re.match(r"m([0-9]{1,4})\.", fragment)
    if version is None:
        raise MazeError(msg("this link holds no maze: the part after # is missing or damaged"))
    if int(version[1]) > VERSION and not _ROOMS_OPENING.match(fragment):
        raise MazeError(
            msg("this link has format {version}, which needs a newer mazepy", version=version[1])
        )
    body, _, checksum = fragment.rpartition("/crc=")
    if not body.isascii() or checksum != _checksum(body):
        raise MazeError(_DAMAGED)
    encoded_maze, *pairs = body.split("/", _MOST_SETTINGS + 1)
    settings = [_SETTING.fullmatch(pair) for pair in pairs]
    if not all(settings):
        raise MazeError(_DAMAGED)
    return Shared(_decode_maze(encoded_maze), {pair[1]: pair[2] for pair in settings if pair})


def _base64(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).translate(_TO_URL, b"=").decode()


def _from_base64(text: str) -> bytes:
    return binascii.a2b_base64(text.encode().translate(_FROM_URL) + b"==")


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"


def _decode_maze(text: str) -> AnyMaze:
    match = _MAZE.fullmatch(text)
    if match and text.startswith(f"m{ROOMS_VERSION}."):
        return _decode_rooms(match)
    if match is None or not _FLAGS.fullmatch(match[5]):
        raise MazeError(_DAMAGED)
    rows, cols = check_size(int(match[1]), int(match[2]))
    flags, size = match[5], rows * cols
    length = (size + 1) // 2 if "t" in flags else (size + 7) // 8
    packed = _unpack(match[6], length, deflated="z" in flags)
    if "t" in flags:
        digits = binascii.hexlify(packed)
    else:
        digits = f"{int.from_bytes(packed):0{length * 8}b}".encode()
    start, goal = divmod(int(match[3]), cols), divmod(int(match[4]), cols)
    return Maze(rows, cols, digits[:size].translate(_FROM_DIGITS), start, goal, "d" in flags)


def _decode_rooms(match: re.Match[str]) -> RoomMaze:
    tiling = stored_tiling(match[5], int(match[1]), int(match[2]))
    size = tiling.rows * tiling.cols
    packed = _unpack(match[6], 2 * size, deflated=True)
    (kinds, ways), doors = adjacency(tiling), bytearray(packed[size:])
    for at, kind in enumerate(kinds):
        for stride, side, back, _ in ways[kind]:
            if stride > 0 and doors[at] >> side & 1:
                doors[at + stride] |= 1 << back
    start, goal = divmod(int(match[3]), tiling.cols), divmod(int(match[4]), tiling.cols)
    return RoomMaze(tiling, packed[:size], bytes(doors), start, goal)


def _unpack(text: str, length: int, *, deflated: bool) -> bytes:
    """Return exactly `length` bytes, never inflating more than one byte past that."""
    try:
        packed = _from_base64(text)
        if deflated:
            packed = zlib.decompressobj(wbits=-15).decompress(packed, length + 1)
    except (binascii.Error, zlib.error):
        raise MazeError(_DAMAGED) from None
    if len(packed) != length:
        raise MazeError(msg("this link is damaged: its cells do not fit the size that it states"))
    return packed
