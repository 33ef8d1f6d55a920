// Downloads the site's own files, each only once, by the names that the build knows them by.
globalThis.mazepyFiles = (() => {
  const STALLED_MS = 20000;
  const { fetch } = globalThis; // boot.js replaces it
  const json = (id) => JSON.parse(document.getElementById(id).textContent);
  const [published, needs] = [json("files"), json("needs")];
  const [downloads, arrived] = [new Map(), new Set()];
  const progress = { bytes: 0 };

  // A name may lead into a folder, as "pyodide/pyodide.mjs" does.
  const urlOf = (name) => new URL(name.replace(/^[^/]+/, (it) => published[it]), location).href;

  async function readAll(response, onPart) {
    const [reader, parts] = [response.body.getReader(), []];
    for (let part; !(part = await reader.read()).done; onPart()) {
      parts.push(part.value);
      progress.bytes += part.value.length;
    }
    const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole.buffer;
  }

  // Gives an ArrayBuffer; or an error whose name is the cause, and whose message is the file.
  // A download may be slow, but one that stops is given up.
  async function downloadAgain(name, onResponse) {
    const controller = new AbortController();
    let [timer, cause] = [null, "missing"];
    const beginWaiting = () => {
      clearTimeout(timer);
      timer = setTimeout(() => controller.abort(), STALLED_MS);
    };
    try {
      beginWaiting();
      const response = await fetch(urlOf(name), { signal: controller.signal });
      if (response.ok) {
        onResponse?.(response.clone());
        const bytes = await readAll(response, beginWaiting);
        arrived.add(name);
        return bytes;
      }
    } catch {
      cause = controller.signal.aborted ? "stalled" : "failed";
    } finally {
      clearTimeout(timer);
    }
    throw Object.assign(new Error(name), { name: cause });
  }

  function download(name, onResponse) {
    if (!downloads.has(name)) {
      downloads.set(name, downloadAgain(name, onResponse));
      downloads.get(name).catch(() => downloads.delete(name)); // so that it can be tried again
    }
    return downloads.get(name);
  }

  // Gives an object with the ArrayBuffer of each name.
  async function downloadAll(names) {
    const entry = async (name) => [name, await download(name)];
    return Object.fromEntries(await Promise.all(names.map(entry)));
  }

  return { published, needs, arrived, progress, urlOf, download, downloadAgain, downloadAll };
})();
