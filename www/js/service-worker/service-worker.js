// Keeps whole versions of the page on the device, each in a cache of its own.
//
// The oldest whole version is the one served. A newer one is only stored, even after every tab was
// closed, until the user accepts it; accepting deletes the older.
import { FILES, VERSION } from "@built/settings";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
// Several copies of the site can share an origin, and with it the caches.
const prefix = `bondline ${scope} `;
const latest = prefix + VERSION;
// Lists a version's files, and is written last.
const CONTENTS = "contents.json";

const storedVersions = async () => (await caches.keys()).filter((name) => name.startsWith(prefix));

/** @param {string} cacheName */
async function isWhole(cacheName) {
  /** @type {string[] | undefined} */
  const paths = await (await caches.match(CONTENTS, { cacheName }))?.json();
  if (!paths) return false;
  const stored = new Set(
    (await (await caches.open(cacheName)).keys()).map((request) => request.url),
  );
  return paths.every((path) => stored.has(new URL(path, scope).href));
}

async function servedVersion() {
  for (const name of await storedVersions()) if (await isWhole(name)) return name;
}

/** @param {(string | undefined)[]} kept */
async function deleteAllBut(...kept) {
  for (const name of await storedVersions()) if (!kept.includes(name)) await caches.delete(name);
}

/**
 * Fetches a file and proves that it is of this version. Hosts may add to HTML, so that has no hash.
 * @param {string} path
 */
async function download(path) {
  const response = await fetch(path, { integrity: FILES[path], cache: "no-cache" });
  const body = await response.blob();
  if (!response.ok || (!FILES[path] && !(await body.text()).includes(VERSION))) {
    throw new Error(`${path} is not of version ${VERSION}.`);
  }
  return new Response(body, { headers: response.headers });
}

/** Stores all of this version, or none of it. */
async function store() {
  if (await isWhole(latest)) return;
  const paths = Object.keys(FILES);
  const responses = await Promise.all(paths.map(download));
  if (await isWhole(latest)) return;
  // A cache that WebKit has emptied takes nothing more, so it is made anew.
  await caches.delete(latest);
  const cache = await caches.open(latest);
  try {
    await Promise.all(paths.map((path, i) => cache.put(path, responses[i])));
    await cache.put(CONTENTS, new Response(JSON.stringify(paths)));
  } catch (error) {
    await caches.delete(latest);
    throw error;
  }
}

/** @param {{ request: "status" | "accept", running: string }} message */
async function answer({ request, running }) {
  // Fills the cache again if the browser has emptied it.
  await store().catch(() => {});
  const hasLatest = await isWhole(latest);
  if (request === "accept" && hasLatest) await deleteAllBut(latest);
  const served = await servedVersion();
  return {
    ready: served !== undefined,
    update: hasLatest && (served !== latest || running !== VERSION),
  };
}

/** @param {Request} request */
async function storedResponse(request) {
  const cacheName = await servedVersion();
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname === `${scope}index.html` ? scope : origin + pathname;
  return cacheName ? caches.match(address, { cacheName, ignoreVary: true }) : undefined;
}

worker.addEventListener("install", (event) =>
  event.waitUntil(store().then(() => worker.skipWaiting())),
);

worker.addEventListener("activate", (event) =>
  event.waitUntil(
    servedVersion().then((served) =>
      Promise.all([deleteAllBut(served, latest), worker.clients.claim()]),
    ),
  ),
);

worker.addEventListener("message", (event) =>
  event.waitUntil(
    answer(event.data)
      .catch(() => ({ ready: false, update: false }))
      .then((status) => event.ports[0].postMessage(status)),
  ),
);

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const stored = storedResponse(request).catch(() => undefined);
  event.respondWith(stored.then((response) => response ?? fetch(request)));
});
