// The sandbox's worker. It has no network, so the page sends it the files that Python is made of.
const MOST_MEMORY = 1 << 30;
const PAGE_BYTES = 1 << 16;
const FOLDER = "https://sandbox.invalid/"; // never asked: `fetch` is replaced below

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
  for (const name of ["app.zip", "rest.zip", "numpy.zip"]) {
    pyodide.FS.writeFile(`/tmp/${name}`, new Uint8Array(files[name]));
  }
  return pyodide.runPython(`
import sys
sys.path.insert(0, "/tmp/app.zip")
from app.browser import rest
rest.attach()
from app.workers.sandbox import start
start()`);
}

onmessage = async ({ data: files }) => {
  const serve = await start(files).catch((error) => console.warn(error));
  onmessage = ({ data }) => {
    try {
      postMessage(`reply ${serve(data, (text) => postMessage(`note ${text}`))}`);
    } catch {
      postMessage("crash");
    }
  };
  postMessage(serve ? "reply " : "crash");
};
