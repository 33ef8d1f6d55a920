// The sandbox's worker. It has no network, so the page sends it the files that Python is made of.
const MOST_MEMORY = 1 << 30;
const PAGE_BYTES = 1 << 16;
const FOLDER = "https://sandbox.invalid/"; // never asked: `fetch` is replaced below
const FIRST_IMPORTS = `
import sys
sys.path.insert(0, "/tmp/app.zip")
from app import archives
archives.attach()
from app.workers.sandbox import start
start()`;

// So that a runaway program gets a MemoryError, with its line, before the tab runs out.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY) throw new RangeError("no memory");
  return grow.call(this, pages);
};
delete WebAssembly.Suspending; // as in boot.js

const textOf = (bytes) => new TextDecoder().decode(bytes);
const importFrom = (bytes) => import(`data:text/javascript,${encodeURIComponent(textOf(bytes))}`);

async function start(files) {
  const realFetch = fetch;
  globalThis.fetch = async (url) => {
    const name = `${url}`.slice(FOLDER.length);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[`pyodide/${name}`], { headers: { "Content-Type": type } });
  };
  const { loadPyodide } = await importFrom(files["pyodide/pyodide.mjs"]);
  const pyodide = await loadPyodide({
    indexURL: FOLDER,
    createPyodideModule: (await importFrom(files["pyodide/pyodide.asm.mjs"])).default,
    lockFileContents: textOf(files["pyodide/pyodide-lock.json"]),
    env: { PYTHONHASHSEED: "0" }, // as in `mazepy check`: a set of strings always has one order
    jsglobals: {},
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
  console.error = () => {}; // a program's crash is reported to the page, and is no fault of the site
  globalThis.fetch = realFetch; // which the policy refuses
  return pyodide;
}

// The page sends Pyodide's files, then our first archives, and then requests with any more of them.
onmessage = ({ data: files }) => {
  const starting = start(files);
  let serve = null;
  onmessage = async ({ data: { archives, request } }) => {
    try {
      const pyodide = await starting;
      for (const [name, bytes] of Object.entries(archives)) {
        pyodide.FS.writeFile(`/tmp/${name}`, new Uint8Array(bytes));
      }
      serve ??= pyodide.runPython(FIRST_IMPORTS);
      postMessage(`reply ${request ? serve(request, (text) => postMessage(`note ${text}`)) : ""}`);
    } catch (error) {
      if (!serve) console.warn(error);
      postMessage("crash");
    }
  };
};
