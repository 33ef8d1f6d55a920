"""The part of PyScript that the site ships, with its use of site data taken out.

PyScript opens a database at every start, in workers too, to cache packages that we never ask it
for, and a broadcast channel for blocking calls that we never make. Where site data is blocked,
those throw, and nothing starts.
"""

import re
from pathlib import Path

from builder.tools import BuildError

# PyScript fetches all of these at start-up, even for plug-ins that are switched off.
CHUNKS = ("core", "error", "deprecations", "donkey", "py-editor", "py-game", "py-terminal")
# Each is there twice: for the page, and in the source of its workers.
CHANGES = {
    r"indexedDB\.open\(": "(()=>new EventTarget)(",  # a request that is never answered
    r"new BroadcastChannel\(": "(()=>new EventTarget)(",
    r'await \w+\.sync\(\),(?=\w+\("Loaded Storage"\))': "",
    r"await \w+\.close\(\),(?=\w+\.lockFileURL)": "",
}


def pyscript_files(runtime: Path, scratch: Path) -> list[Path]:
    dist = runtime / "node_modules/@pyscript/core/dist"
    paths = [path for name in CHUNKS for path in dist.glob(f"{name}*.js")]
    texts = {scratch / path.name: path.read_text("utf-8") for path in paths}
    for pattern, replacement in CHANGES.items():
        if sum(len(re.findall(pattern, text)) for text in texts.values()) != 2:
            raise BuildError(f"this PyScript does not have {pattern} twice; see {__file__}")
        texts = {path: re.sub(pattern, replacement, text) for path, text in texts.items()}
    for path, text in texts.items():
        path.write_text(text, "utf-8")
    return list(texts)
