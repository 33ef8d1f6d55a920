"""The part of PyScript that the site ships, with its use of site data taken out.

PyScript opens a database at every start, in workers too, to cache packages that we never ask it
for, and a broadcast channel for blocking calls that we never make. Where site data is blocked,
those throw, and nothing starts. It also compiles its Python modules at every start, though only
starting a worker needs them.
"""

import re
from pathlib import Path

from builder.tools import BuildError

# PyScript fetches all of these at start-up, even for plug-ins that are switched off.
CHUNKS = ("core", "error", "deprecations", "donkey", "py-editor", "py-game", "py-terminal")
# A pattern, how often it is there, and what replaces it. Most are in the workers' source too.
CHANGES = [
    (r"indexedDB\.open\(", 2, "(()=>new EventTarget)("),  # a request that is never answered
    (r"new BroadcastChannel\(", 2, "(()=>new EventTarget)("),
    (r'await \w+\.sync\(\),(?=\w+\("Loaded Storage"\))', 2, ""),
    (r"await \w+\.close\(\),(?=\w+\.lockFileURL)", 2, ""),
    (r"import pyscript as _pyscript", 1, "_pyscript = None"),
]


def pyscript_files(runtime: Path, scratch: Path) -> list[Path]:
    dist = runtime / "node_modules/@pyscript/core/dist"
    paths = [path for name in CHUNKS for path in dist.glob(f"{name}*.js")]
    texts = {scratch / path.name: path.read_text("utf-8") for path in paths}
    for pattern, times, replacement in CHANGES:
        if sum(len(re.findall(pattern, text)) for text in texts.values()) != times:
            raise BuildError(f"this PyScript has changed at {pattern}; see {__file__}")
        texts = {path: re.sub(pattern, replacement, text) for path, text in texts.items()}
    for path, text in texts.items():
        path.write_text(text, "utf-8")
    return list(texts)
