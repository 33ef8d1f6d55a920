// Keeps one whole build in a cache, so that the page works offline after one visit.
// The build fills in the build's hash and its list of files.
const BUILD = "$build";
const FILES = $files;
const PREFIX = "mazepy " + registration.scope + " ";
const PAGE = registration.scope;
const PATIENCE_MS = 3000;

async function precache() {
  const cache = await caches.open(PREFIX + BUILD);
  const page = await fetch(PAGE, { cache: "no-cache" });
  // Halfway through a deployment, the page and this file may be of different builds.
  if (!(await page.clone().text()).includes(BUILD)) throw new Error("the page is of another build");
  await cache.addAll(FILES);
  await cache.put(PAGE, page);
  await skipWaiting();
}

// The page is the only file whose name holds no hash, so only it is asked for afresh.
async function newestPage() {
  const cached = await caches.match(PAGE, { cacheName: PREFIX + BUILD });
  const fresh = fetch(PAGE, { cache: "no-cache" });
  if (!cached) return fresh;
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), timeout]);
  return response?.ok ? response : cached;
}

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

// Other sites on this origin have caches too, and none of their entries is ours to serve.
async function cachedFile(request) {
  for (const cacheName of await ourCaches()) {
    const hit = await caches.match(request, { cacheName });
    if (hit) return hit;
  }
}

// A tab that still runs an older build needs that build's files to start a worker.
async function dropOlderBuilds() {
  const tabs = await clients.matchAll({ type: "window" });
  if (tabs.length > 1) return;
  for (const name of await ourCaches()) {
    if (name !== PREFIX + BUILD) await caches.delete(name);
  }
}

addEventListener("install", (event) => event.waitUntil(precache()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  if (event.data === BUILD && !registration.installing) event.waitUntil(dropOlderBuilds());
});
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const path = request.url.split(/[?#]/)[0];
  if (path === PAGE || path === PAGE + "index.html") event.respondWith(newestPage());
  else event.respondWith(cachedFile(request).then((hit) => hit ?? fetch(request)));
});
