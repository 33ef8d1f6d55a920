// Registers the service worker after all other downloads, so that its cache slows none of them.
addEventListener("mazepy:loaded", async () => {
  const root = document.documentElement;
  try {
    const { serviceWorker } = navigator;
    if (!serviceWorker) return; // as over plain HTTP
    const used = new Set();
    // The service worker keeps a language only once this page has used it.
    const report = () =>
      serviceWorker.controller?.postMessage({ build: root.dataset.build, used: [...used] });
    new PerformanceObserver((list) => {
      const before = used.size;
      for (const entry of list.getEntries()) used.add(entry.name);
      if (used.size > before) report();
    }).observe({ type: "resource", buffered: true });
    serviceWorker.addEventListener("controllerchange", report);
    serviceWorker.onmessage = ({ data }) => {
      if (data !== root.dataset.build || "offline" in root.dataset) return;
      root.dataset.offline = "";
      dispatchEvent(new CustomEvent("mazepy:offline", { detail: isFirstVisit }));
    };
    const isFirstVisit = !serviceWorker.controller;
    if ("embedded" in root.dataset) return;
    const registration = await serviceWorker.register("sw.js");
    if (!registration) return; // as in an automated browser that blocks service workers
    // If a fetch comes just as a new worker takes over, Chromium leaves it waiting: ask it again.
    // And a page that was still loading when the first worker took over has been left out.
    setInterval(() => {
      registration.waiting?.postMessage("activate");
      if (!serviceWorker.controller) registration.active?.postMessage("claim");
    }, 3000);
    await registration.update();
  } catch {
    // Offline, or denied storage: the page works, but is not cached anew.
  }
});
