// Keeps one whole build in a cache, so that the page works offline after one visit.
// The build fills in its hash and its lists of files.
const BUILD = "$build";
const FILES = $files;
const ON_DEMAND = $on_demand; // kept only once a page has used them
const PAGE = registration.scope;
const PREFIX = "mazepy " + PAGE + " ";
const CACHE = PREFIX + BUILD;
const PATIENCE_MS = 3000;

// Other sites on this origin have caches too, and none of their entries is ours to serve.
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
// A file with no hash in its name may be stale in the browser's own cache.
const request = (name) => new Request(name, /-[0-9a-f]{12}/.test(name) ? {} : { cache: "no-cache" });
const unhashed = (url) => new URL(url, PAGE).href.replace(/-[0-9a-f]{12}/, "");

async function precache() {
  const earlier = new Set();
  for (const name of await ourCaches()) {
    for (const { url } of await (await caches.open(name)).keys()) earlier.add(unhashed(url));
  }
  const page = await fetch(PAGE, { cache: "no-cache" });
  // Halfway through a deployment, the page and this file may be of different builds.
  if (!(await page.clone().text()).includes(BUILD)) throw new Error("the page is of another build");
  const cache = await caches.open(CACHE);
  const usedBefore = ON_DEMAND.filter((name) => earlier.has(unhashed(name)));
  await cache.addAll([...FILES, ...usedBefore].map(request));
  await cache.put(PAGE, page);
  await skipWaiting();
}

// The page names every other file, so it is asked for afresh.
async function newestPage() {
  const cached = await caches.match(PAGE, { cacheName: CACHE });
  const fresh = fetch(PAGE, { cache: "no-cache" });
  if (!cached) return fresh;
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), timeout]);
  return response?.ok ? response : cached;
}

// Some hosts redirect x.html to x, and index.html to its folder. Such addresses get bookmarked.
async function cachedFile(wanted, path) {
  const names = wanted.mode === "navigate" ? [path, path + ".html", path + "index.html"] : [wanted];
  for (const cacheName of new Set([CACHE, ...(await ourCaches())])) {
    for (const name of names) {
      const hit = await caches.match(name, { cacheName });
      if (hit) return hit;
    }
  }
  return fetch(wanted);
}

// A response remembers that it came through a redirect, and a browser refuses it as a document.
const asDocument = (response) =>
  response.redirected ? new Response(response.body, response) : response;

async function keep(used) {
  const cache = await caches.open(CACHE);
  for (const name of ON_DEMAND) {
    if (used.includes(PAGE + name) && !(await cache.match(name))) await cache.add(name);
  }
}

// A tab that still runs an older build needs that build's files to start a worker.
async function dropOlderBuilds() {
  const tabs = await clients.matchAll({ type: "window" });
  if (tabs.length > 1 || registration.installing) return;
  for (const name of await ourCaches()) if (name !== CACHE) await caches.delete(name);
}

async function greet({ data: { build, used }, source }) {
  if (build !== BUILD) return;
  await keep(used);
  source.postMessage(BUILD); // the page is now ready for offline use
  await dropOlderBuilds();
}

addEventListener("install", (event) => event.waitUntil(precache()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  if (event.data === "activate") event.waitUntil(skipWaiting());
  else event.waitUntil(event.data === "claim" ? clients.claim() : greet(event));
});
addEventListener("fetch", (event) => {
  if (event.request.method !== "GET") return;
  const path = event.request.url.split(/[?#]/)[0];
  const isPage = path === PAGE || path === PAGE + "index.html";
  const response = isPage ? newestPage() : cachedFile(event.request, path);
  event.respondWith(event.request.mode === "navigate" ? response.then(asDocument) : response);
});
