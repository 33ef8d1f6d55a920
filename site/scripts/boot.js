// What must happen before Python runs: starting its download, and news of how that goes.
(() => {
  const root = document.documentElement;
  const SLOW_MS = 30000;
  const EXPECTED_BYTES = 12.6e6; // only paces the bar

  // Pyodide switches stacks wherever it can. We never need that, and it crashes the tab in those
  // sessions in which Chromium happens to sample its heap.
  delete globalThis.WebAssembly?.Suspending;

  const byId = (id) => document.getElementById(id);
  const isLoading = () => !("ready" in root.dataset || "failed" in root.dataset);
  const whenParsed = (action) =>
    document.readyState === "loading" ? addEventListener("DOMContentLoaded", action) : action();

  // The words for each state are in the markup, where they are translated.
  function say(state, detail = "") {
    whenParsed(() => {
      for (const each of byId("loading-text").children) each.hidden = each.dataset.state !== state;
      byId("loading-detail").textContent = detail;
    });
  }

  function fail(state, detail) {
    // A missing file is the cause of any other fault, though news of it may come second.
    if ("ready" in root.dataset || root.dataset.failed === "missing") return;
    if (!isLoading() && state !== "missing") return;
    root.dataset.failed = state;
    say(state, detail);
  }
  const failToFetch = (url) => fail("missing", url.split("/").pop());

  // Left to itself, PyScript would ask for its files one after another. They wait for the first
  // screen, whose few small files would otherwise share the line with megabytes.
  let awaited = Infinity;
  addEventListener("DOMContentLoaded", () => {
    const files = JSON.parse(byId("preloads").textContent);
    awaited = files.length;
    for (const href of files) {
      const kind = /\.m?js$/.test(href)
        ? { rel: "modulepreload" }
        : { rel: "preload", as: "fetch", crossOrigin: "anonymous" };
      const onload = () => awaited--;
      document.head.append(Object.assign(document.createElement("link"), kind, { href, onload }));
    }
  });

  let arrived = 0;
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) {
      if (entry.responseStatus >= 400 && !entry.name.includes("/language-")) failToFetch(entry.name);
      arrived += entry.decodedBodySize;
    }
    whenParsed(() => (byId("loading-bar").value = Math.min(0.9, arrived / EXPECTED_BYTES)));
  }).observe({ type: "resource", buffered: true });

  addEventListener("py:progress", ({ detail }) => {
    if (isLoading() && detail === "Loaded interpreter") say("starting");
  });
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
  setTimeout(() => isLoading() && say(awaited ? "slow-download" : "slow-start"), SLOW_MS);
})();
