// What must happen before Python runs: the theme, the downloads, news of them, the service worker.
(() => {
  const root = document.documentElement;
  const SLOW_MS = 30000;
  const EXPECTED_BYTES = 12.6e6; // only paces the bar

  // Pyodide switches stacks wherever it can. We never need that, and it crashes the tab in those
  // sessions in which Chromium happens to sample its heap.
  delete globalThis.WebAssembly?.Suspending;

  let theme = null;
  try {
    theme = localStorage.getItem("mazepy.theme");
  } catch {
    // Storage is denied: follow the system.
  }
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = theme ?? (systemIsDark ? "dark" : "light");

  const byId = (id) => document.getElementById(id);
  const isLoading = () => !("ready" in root.dataset || "failed" in root.dataset);
  const whenParsed = (action) =>
    document.readyState === "loading" ? addEventListener("DOMContentLoaded", action) : action();
  const say = (text) => whenParsed(() => (byId("loading-text").textContent = text));

  function fail(cause) {
    if (!isLoading()) return;
    root.dataset.failed = "";
    say(`mazepy could not start: ${cause}. Check your connection, then reload the page.`);
  }
  const failToFetch = (url) => fail(`${url.split("/").pop()} did not load`);

  // Left to itself, PyScript would ask for its files one after another. They wait for the first
  // screen, whose few small files would otherwise share the line with megabytes.
  addEventListener("DOMContentLoaded", () => {
    for (const href of JSON.parse(byId("preloads").textContent)) {
      const kind = /\.m?js$/.test(href)
        ? { rel: "modulepreload" }
        : { rel: "preload", as: "fetch", crossOrigin: "anonymous" };
      document.head.append(Object.assign(document.createElement("link"), { ...kind, href }));
    }
  });

  let arrived = 0;
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) {
      if (entry.responseStatus >= 400) failToFetch(entry.name);
      arrived += entry.decodedBodySize;
    }
    whenParsed(() => (byId("loading-bar").value = Math.min(0.9, arrived / EXPECTED_BYTES)));
  }).observe({ type: "resource", buffered: true });

  addEventListener("py:progress", ({ detail }) => {
    if (isLoading() && detail === "Loaded interpreter") say("Starting the laboratory…");
  });
  addEventListener(
    "error",
    ({ target, message }) => (target.src ? failToFetch(target.src) : message && fail(message)),
    true,
  );
  addEventListener("unhandledrejection", ({ reason }) => fail(reason?.message ?? reason));
  addEventListener("mazepy:failed", ({ detail }) => fail(detail));
  if (!globalThis.WebAssembly) fail("this browser has no WebAssembly");
  if (location.protocol === "file:") fail("it needs a web server, such as python build.py --serve");
  setTimeout(() => {
    if (!isLoading()) return;
    say("Still loading Python (5 MB, once). If the connection is not slow, the server may be " +
      "withholding a file, or not sending .wasm as application/wasm.");
  }, SLOW_MS);

  // Caching waits until the page is ready, so that it never competes with start-up.
  addEventListener("mazepy:ready", async () => {
    try {
      const { serviceWorker } = navigator;
      const introduce = () => serviceWorker.controller?.postMessage(root.dataset.build);
      serviceWorker.addEventListener("controllerchange", introduce);
      introduce();
      await (await serviceWorker.register("sw.js")).update();
    } catch {
      // Offline, plain HTTP or denied storage: the page works, but is not cached anew.
    }
  });
})();
