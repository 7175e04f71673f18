// The service worker. It keeps one version of the site, whole, so that the page works offline.
// A browser fetches this file at each visit. If it has changed, the new version is kept in the background, and serves the next visit.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** The site's generator fills this in. It also names the cache, since one host may have several sites. */
const folder = `${scope}FOLDER/`;

async function keepAll() {
  const list = `${folder}contents.json`, names = Object.keys(await (await fetch(list)).json());
  // These files never change, so what the page has just downloaded will do.
  const requests = [list, ...names.map((name) => folder + name)].map((url) => new Request(url, { cache: "force-cache" }));
  await (await caches.open(folder)).addAll(requests);
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope}verdict-`) && name.length === folder.length && name !== folder);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * To the page, a storage that fails is one that is empty.
 * @param {RequestInfo} request
 */
const lookUp = (request) => caches.match(request, { ignoreVary: true }).catch(() => undefined);

/** @param {FetchEvent} event */
async function openPage(event) {
  const kept = await lookUp(`${folder}index.html`);
  // An older version stays until now, since a page of it may still have been loading. A newer one that is being kept is left alone.
  if (!worker.registration.installing && !worker.registration.waiting) event.waitUntil(kept ? dropOlder() : keepAll());
  // A host may have redirected the request for it, and a browser refuses such a response for a page.
  return kept ? new Response(kept.body, { headers: kept.headers }) : fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event, { origin, pathname } = new URL(request.url);
  if ([scope, `${scope}index.html`].includes(origin + pathname)) event.respondWith(openPage(event));
  else if (request.url.startsWith(`${scope}verdict-`)) event.respondWith(lookUp(request).then((kept) => kept ?? fetch(request)));
});
