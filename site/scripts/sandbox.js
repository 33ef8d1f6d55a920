// Starts the sandbox in which users' code runs: see sandbox/frame.html. This is not in Python, so
// that the sandbox can start while the page's own Python does.
globalThis.mazepySandbox = (() => {
  const { needs, urlOf, downloadAll } = mazepyFiles;
  const FILES = [
    ...["sandbox/frame.html", "sandbox/loader.js"], // a frame would not say why it is empty
    ...["pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs"],
    ...["pyodide/pyodide.asm.wasm", "pyodide/pyodide-lock.json", "pyodide/python_stdlib.zip"],
  ];

  // At first it is only an empty frame. What is posted to `port` waits until the frame is there.
  class Sandbox {
    constructor() {
      const { port1, port2 } = new MessageChannel();
      const frame = Object.assign(document.createElement("iframe"), { id: "sandbox", hidden: true });
      // The braces matter: after a tail call, WebKit names the frame itself as the sender.
      frame.onload = () => {
        frame.contentWindow.postMessage(null, location.origin, [port2]);
      };
      frame.src = urlOf("sandbox/frame.html");
      document.body.append(frame);
      Object.assign(this, { frame, port: port1 });
    }

    // Pyodide starts at once, and our modules follow. The sandbox replies when it has them.
    start() {
      this.hasPyodide ??= downloadAll(FILES).then((files) => this.port.postMessage(files));
      this.hasAll ??= this.hasPyodide
        .then(() => downloadAll(needs.code))
        .then((archives) => this.port.postMessage({ archives, longest: 100 }));
      this.hasAll.catch(() => {}); // Python reports it
      return this;
    }
  }

  let first = null;
  let isTaken = false;
  return {
    FILES,
    // The first sandbox, to be made or started ahead of need; or null, once Python has taken it.
    early: () => (isTaken ? null : (first ??= new Sandbox())),
    take() {
      const sandbox = this.early() ?? new Sandbox();
      isTaken = true;
      return sandbox.start();
    },
  };
})();
