// Runs a Python script in Pyodide under Node, with one folder of the host mounted at /host.
// Usage: node python.mjs PYODIDE_FOLDER HOST_FOLDER SCRIPT [ARGUMENT...]
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, host, ...argv] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// Bytecode compiled here keeps its line numbers but not its columns, which makes it a sixth smaller.
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.mkdir("/host");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: host }, "/host");
process.exit(pyodide.runPython(`
import json, os, runpy, sys
os.chdir("/host")
sys.argv = json.loads(${JSON.stringify(JSON.stringify(argv))})
status = 0
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except SystemExit as exit:
    status = int(exit.code or 0)
status
`));
