// What happens before Python runs: the order of the downloads, news of them, and the tabs.
globalThis.mazepyBoot = (() => {
  const root = document.documentElement;
  const { needs, progress, urlOf, download } = mazepyFiles;
  const [WASM, STDLIB] = ["pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip"];
  const VITAL = /\/(pyodide|pyscript|main)-[0-9a-f]{12}/; // the addresses that Python cannot lack
  const SLOW_MS = 30000;
  const QUIET_MS = 1000; // by then the first screen is drawn
  const BAR_EVERY_MS = 200;
  const EXPECTED_BYTES = 12e6; // only paces the bar
  const AMPLE_GIGABYTES = 4;

  // Pyodide switches stacks wherever it can. We never need that, and it crashes the tab in those
  // sessions in which Chromium happens to sample its heap.
  delete globalThis.WebAssembly?.Suspending;

  const byId = (id) => document.getElementById(id);
  const isLoading = () => !("ready" in root.dataset || "failed" in root.dataset);
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const never = new Promise(() => {});

  // News. The words for each state are in the markup, where they are translated.

  async function say(state, detail = "") {
    await parsed;
    for (const each of byId("loading-text").children) each.hidden = each.dataset.state !== state;
    byId("loading-detail").textContent = detail;
  }

  function fail(state, detail) {
    // A missing file is the cause of any other fault, though news of it may come second.
    if ("ready" in root.dataset || root.dataset.failed === "missing") return;
    if (!isLoading() && state !== "missing") return;
    root.dataset.failed = state;
    say(state, detail);
  }
  const failToFetch = (url) => fail("missing", url.split("/").pop());

  new PerformanceObserver((list) => {
    for (const { name, responseStatus } of list.getEntries()) {
      if (responseStatus >= 400 && VITAL.test(name)) failToFetch(name);
    }
  }).observe({ type: "resource", buffered: true });
  addEventListener(
    "error",
    ({ target: { src, href }, message }) =>
      src || href ? failToFetch(src || href) : message && fail("fault", message),
    true,
  );
  addEventListener("unhandledrejection", ({ reason }) => fail("fault", reason?.message ?? reason));
  addEventListener("mazepy:failed", ({ detail }) => fail("fault", detail));
  if (!globalThis.WebAssembly) fail("no-webassembly");
  if (location.protocol === "file:") fail("no-server", "python build.py --serve");
  if (!isLoading()) return {};

  parsed.then(function moveTheBar() {
    byId("loading-bar").value = Math.max(progress.bytes / EXPECTED_BYTES, 0.02);
    if (isLoading()) setTimeout(moveTheBar, BAR_EVERY_MS);
  });
  let ifSlow = "slow-download";
  setTimeout(() => isLoading() && say(ifSlow), SLOW_MS);

  // Downloads. They share one line, so each waits for those that the visitor needs sooner.

  const vital = (name, onResponse) =>
    download(name, onResponse).catch(() => (failToFetch(urlOf(name)), never));
  const ahead = (names) => Promise.allSettled(names.map((name) => download(name)));
  const wantedView = () => root.dataset.picked ?? root.dataset.view;
  const prepareFor = (view) => view === "code" && mazepySandbox.early()?.start();

  // Tells whether to start things ahead of need: not on a metered connection or a small device.
  function canSpare() {
    const { connection, deviceMemory } = navigator;
    if (connection?.saveData || connection?.type === "cellular") return false;
    if ("embedded" in root.dataset) return false;
    return deviceMemory ? deviceMemory >= AMPLE_GIGABYTES : matchMedia("(pointer: fine)").matches;
  }

  // Left to itself, PyScript would ask for its files one after another.
  function preload(href) {
    const kind = /\.m?js$/.test(href)
      ? { rel: "modulepreload" }
      : { rel: "preload", as: "fetch", crossOrigin: "anonymous" };
    document.head.append(Object.assign(document.createElement("link"), kind, { href }));
  }
  const wasmResponse = new Promise((resolve) => vital(WASM, resolve));

  // Python blocks this thread as it starts. So first set going all that can go on meanwhile.
  async function loadPython() {
    await parsed; // so that the first screen's small files go first
    JSON.parse(byId("preloads").textContent).forEach(preload);
    await vital(WASM); // which is compiled while the standard library arrives
    if (wantedView() === "code") ahead(mazepySandbox.FILES);
    const stdlib = await vital(STDLIB);
    vital("app.zip");
    ifSlow = "slow-start";
    if (isLoading()) say("starting");
    await prepareFor(wantedView())?.hasPyodide?.catch(() => {});
    return new Response(stdlib);
  }
  const stdlibResponse = loadPython();
  const app = stdlibResponse.then(() => vital("app.zip"));
  const allCode = app.then(async () => {
    await ahead(needs[wantedView()]);
    await ahead([...needs.code, ...mazepySandbox.FILES, "editor.js"]);
    await ahead(needs.all);
  });

  // The sandbox's empty frame is made while the page only waits, so that Run need not wait for it.
  parsed.then(() =>
    setTimeout(() => (wantedView() === "code" || canSpare()) && mazepySandbox.early(), QUIET_MS),
  );

  // Pyodide's own requests for its two large files are answered from these downloads.
  const answers = { [urlOf(WASM)]: wasmResponse, [urlOf(STDLIB)]: stdlibResponse };
  const { fetch } = globalThis;
  globalThis.fetch = (url, options) => answers[url] ?? fetch(url, options);
  addEventListener("mazepy:ready", () => (globalThis.fetch = fetch));

  // A tab can be picked at any time. Python opens its view as soon as it can.
  addEventListener("click", ({ target }) => {
    const tab = target.closest?.("#tabs button");
    if (!tab) return;
    stdlibResponse.then(() => prepareFor(tab.value));
    if (!isLoading()) return;
    root.dataset.picked = tab.value;
    for (const each of tab.parentElement.children) each.ariaSelected = each === tab;
  });

  return { firstFiles: Promise.all([app, mazepyLanguage.messages]), allCode, canSpare };
})();
