// The service worker, which keeps one version of the site for when there is no network.
const family = `scree ${registration.scope} `;
const version = `${family}@FOLDER@`;
const parts = "@FILES@".split(";").map((name) => `@FOLDER@/${name}`);
const patience = 4000;

async function keepTheSite() {
  const cache = await caches.open(version);
  await cache.addAll([new Request("./", { cache: "no-cache" }), "notices.txt", ...parts]);
  await skipWaiting();
}

async function dropOlderVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(family) && name !== version) await caches.delete(name);
  }
}

/** The front page comes from the network if it can, since it names the newest version. */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  const kept = await caches.match(address, { cacheName: version });
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  const late = new Promise((resolve) => setTimeout(resolve, patience, kept));
  const fresh = fetch(request).then((response) => (response.status < 500 ? response : kept), () => kept);
  return Promise.race([fresh, late]);
}

addEventListener("install", (event) => event.waitUntil(keepTheSite()));
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
